//go:build !linux

package readers

import (
	"io"
	"os"
)

func livePipe(file *os.File) io.Reader { return file }

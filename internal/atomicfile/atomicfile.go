// Package atomicfile replaces files whole: after an error, a full disk or a
// kill, a path holds its old content or its new one, never a part.
package atomicfile

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"percept/internal/paths"
)

// A draft is the hidden file that is filled and then renamed.
const (
	draftPrefix = ".percept-"
	draftSuffix = ".partial"
)

// IsDraft reports whether a file name is that of an unfinished file, which only
// a killed process leaves behind.
func IsDraft(name string) bool {
	return strings.HasPrefix(name, draftPrefix) && strings.HasSuffix(name, draftSuffix)
}

// drafts has the name of each draft that this process is filling.
var drafts sync.Map

// RemoveDrafts deletes the unfinished files of a process that is about to end. Their paths keep the old content.
func RemoveDrafts() {
	for name := range drafts.Range {
		os.Remove(name.(string))
	}
}

// WriteFile replaces the file at path with data.
func WriteFile(path string, data []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Create is WriteFile after making any folders that the path lacks.
func Create(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return failure(path, err)
	}
	return WriteFile(path, data)
}

// Write replaces the file at path with what fill writes, through a buffer. If
// fill fails, the path is left as it was. The folder must exist.
//
// A link is followed and a file keeps its permissions. A device or pipe, such
// as /dev/stdout, cannot be replaced and is written in place.
func Write(path string, fill func(io.Writer) error) error {
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return replace(path, path, nil, fill)
	case err != nil:
		return failure(path, err)
	case isStdout(old):
		// Opening it again would lose the position, and with it what a shell's >> keeps.
		return fillBuffered(namedWriter{os.Stdout, path}, fill)
	case !old.Mode().IsRegular():
		return writeInPlace(path, fill)
	}
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return failure(path, err)
	}
	return replace(path, target, old, fill)
}

func isStdout(file fs.FileInfo) bool {
	stdout, err := os.Stdout.Stat()
	return err == nil && os.SameFile(file, stdout)
}

func replace(path, target string, old fs.FileInfo, fill func(io.Writer) error) (err error) {
	// os.CreateTemp would ignore the umask. The name is random because
	// processes on several machines may share the folder.
	name := filepath.Join(filepath.Dir(target), draftPrefix+strconv.FormatUint(rand.Uint64(), 36)+draftSuffix)
	draft, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return failure(path, err)
	}
	drafts.Store(name, nil)
	defer drafts.Delete(name)
	defer func() {
		if err != nil {
			draft.Close()
			os.Remove(name)
		}
	}()
	if old != nil {
		draft.Chmod(old.Mode().Perm()) // some file systems have no permissions to keep
	}
	if err := fillBuffered(namedWriter{draft, path}, fill); err != nil {
		return err
	}
	if err := draft.Close(); err != nil {
		return failure(path, err)
	}
	return failure(path, os.Rename(name, target))
}

func writeInPlace(path string, fill func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return failure(path, err)
	}
	if err := fillBuffered(namedWriter{file, path}, fill); err != nil {
		file.Close()
		return err
	}
	return failure(path, file.Close())
}

func fillBuffered(w io.Writer, fill func(io.Writer) error) error {
	buffer := bufio.NewWriterSize(w, 64<<10)
	if err := fill(buffer); err != nil {
		return err
	}
	return buffer.Flush()
}

// namedWriter reports errors under the caller's path, not the draft's.
type namedWriter struct {
	file *os.File
	path string
}

// Write goes a piece at a time, since RemoveDrafts has to wait for any write under way.
func (w namedWriter) Write(p []byte) (written int, err error) {
	for piece := range slices.Chunk(p, 4<<20) {
		n, err := w.file.Write(piece)
		written += n
		if err != nil {
			return written, failure(w.path, err)
		}
	}
	return written, nil
}

// failure restates an operating system's error for path. It keeps nil.
func failure(path string, err error) error {
	if err == nil {
		return nil
	}
	return &fs.PathError{Op: "cannot write", Path: path, Err: paths.Cause(err)}
}

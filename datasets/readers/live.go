package readers

import (
	"bufio"
	"bytes"
	"io"
	"io/fs"
	"os"

	"percept/datasets/table"
)

// Arrival is some rows of live text that came together. They are not yet parsed, and last until the next arrival.
type Arrival interface {
	// Chunks parses the rows. Its error is that of the first bad one.
	Chunks() ([]*table.Chunk, error)
	// Halves divides the rows. It returns nil for a single one.
	Halves() []Arrival
}

// IsLive reports whether a path is stdin, a named pipe or the like, whose rows should be read as they arrive.
func IsLive(path string) bool {
	if path == os.Stdin.Name() {
		return true
	}
	info, err := os.Stat(path)
	return err == nil && info.Mode()&(fs.ModeNamedPipe|fs.ModeCharDevice) != 0
}

// peekStart returns the bytes that tell a file's format. Of live input, a line of text will do.
func peekStart(in *bufio.Reader, request Request) ([]byte, error) {
	for size := 1; request.Live && size < magicBytes; size = in.Buffered() + 1 {
		if _, err := in.Peek(size); err != nil {
			break
		}
		start, _ := in.Peek(min(in.Buffered(), magicBytes))
		mayBeUTF16 := request.Encoding != "" || bytes.HasPrefix(start, []byte("\xff\xfe")) || bytes.HasPrefix(start, []byte("\xfe\xff"))
		if (isPlainText(start) || mayBeUTF16) && bytes.IndexByte(start, '\n') >= 0 {
			return start, nil
		}
	}
	return in.Peek(magicBytes)
}

// readArrived waits for some bytes, and then takes as many more as need no waiting.
func (t *textReader) readArrived(source io.Reader, into []byte) (read int, err error) {
	for err == nil && read < len(into) && (read == 0 || t.arrived.Buffered() > 0) {
		var n int
		n, err = source.Read(into[read:])
		read += n
	}
	return read, err
}

// readLiveText tells the format from as few lines as will do.
func readLiveText(text *textReader, request Request) (*File, error) {
	if err := text.readHead(func() bool { return liveFormat(text.head(), request) != "" }); err != nil {
		return nil, err
	}
	isUnused := request.MaybeJSON && len(bytes.TrimSpace(text.rest)) == 0 // a worker that was asked nothing
	if isUnused || liveFormat(text.head(), request) == JSONLines {
		return readLiveJSON(text, request)
	}
	if err := text.checkHead(); err != nil {
		return nil, err
	}
	if isARFF(text.rest) {
		return readARFF(text, request)
	}
	return readDelimited(text, request)
}

// liveFormat returns the format of text that starts with some whole lines, or "" if it takes more to tell.
func liveFormat(head []byte, request Request) Format {
	start := bytes.TrimSpace(head)
	switch {
	case len(start) == 0:
		return ""
	case isJSON(head), request.MaybeJSON && start[0] == '{':
		return JSONLines
	case isARFF(head):
		return ARFF
	}
	found, err := sniff(head, request)
	switch {
	case err == nil && (found.layout.expected > 0 || request.NameColumns != nil):
		return Delimited
	case request.MaybeJSON && bytes.Contains(head, []byte("\n{")):
		return JSONLines
	case err == nil && found.layout.agreeing > 1: // a table, though not of the expected columns
		return Delimited
	case request.MaybeJSON:
		return JSONLines
	}
	return ""
}

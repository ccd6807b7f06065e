package readers

import (
	"bufio"
	"bytes"
	"io"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"percept/datasets/table"
)

// readText reads JSON Lines, ARFF or delimited text.
func readText(source *bufio.Reader, request Request) (*File, error) {
	text := &textReader{path: request.Path, line: 1}
	var decoder transform.Transformer = transform.Nop
	if named, _ := htmlindex.Get(request.encodingName()); named != unicode.UTF8 {
		decoder, text.decoded = named.NewDecoder(), true
	}
	text.source = transform.NewReader(source, unicode.BOMOverride(decoder))
	if request.Live {
		text.arrived = source
		return readLiveText(text, request)
	}
	if err := text.readHead(func() bool { return false }); err != nil {
		return nil, err
	}
	if err := text.checkHead(); err != nil {
		return nil, err
	}
	if isJSON(text.rest) {
		return readJSONLines(text, request)
	}
	if isARFF(text.rest) {
		return readARFF(text, request)
	}
	return readDelimited(text, request)
}

// textReader cuts UTF-8 text into pieces of whole rows.
type textReader struct {
	path    string
	source  io.Reader
	decoded bool   // from a named encoding, whose invalid bytes became U+FFFD
	rest    []byte // read, but in no piece yet
	line    int    // of the start of rest
	ended   bool   // source has no more

	arrived *bufio.Reader // of live text: what source is decoded from; else nil
}

// piece is some whole rows.
type piece struct {
	data []byte
	line int  // of its start
	last bool // the text ends with it
}

const pieceBytes = 1 << 20

// fill reads up to n more bytes onto the end of data.
func (t *textReader) fill(data []byte, n int) ([]byte, error) {
	data = slices.Grow(data, n)
	readSome := io.ReadFull
	if t.arrived != nil {
		readSome = t.readArrived
	}
	read, err := readSome(t.source, data[len(data):len(data)+n])
	if t.ended = err == io.EOF || err == io.ErrUnexpectedEOF; t.ended {
		err = nil
	}
	return data[:len(data)+read], readError(t.path, err)
}

// readHead reads enough into rest to tell how the text is laid out, or less if that suffices.
func (t *textReader) readHead(suffices func() bool) (err error) {
	for size := 16 << 10; !t.ended && countLines(t.rest) <= 2*sampleRows && len(t.rest) <= maxRowBytes; size = min(len(t.rest), maxRowBytes/4) {
		if t.rest, err = t.fill(t.rest, size); err != nil || suffices() {
			return err
		}
	}
	return nil
}

// checkHead refuses a start that is not text.
func (t *textReader) checkHead() error {
	firstEnd := bytes.IndexAny(t.rest, "\r\n")
	if firstEnd < 0 {
		firstEnd = len(t.rest)
	}
	switch {
	case firstEnd > maxRowBytes:
		return rowTooLong(t.path, 1)
	case bytes.IndexByte(t.rest[:firstEnd], 0) >= 0:
		return refuseBinary(t.path, t.rest)
	case t.arrived != nil: // a later line must not cost those above it their answers
		return t.check(piece{data: t.rest[:firstEnd], line: 1})
	}
	return t.check(piece{data: t.head(), line: 1})
}

// head returns the whole lines of rest.
func (t *textReader) head() []byte {
	if t.ended {
		return t.rest
	}
	return t.rest[:lastLineEnd(t.rest)]
}

// skip passes over the first n bytes of rest.
func (t *textReader) skip(n int) {
	t.line += countLines(t.rest[:n])
	t.rest = t.rest[n:]
}

// next returns the next piece, in buffer if that is large enough. The piece is
// empty at the end. rowsEnd says how many of some bytes are whole rows.
func (t *textReader) next(buffer []byte, rowsEnd func([]byte) int) (p piece, err error) {
	data, end := append(buffer[:0], t.rest...), 0
	if t.arrived != nil {
		end = rowsEnd(data)
	}
	for end == 0 && !t.ended {
		if data, err = t.fill(data, max(pieceBytes-len(data), len(data)/4)); err != nil {
			return p, err
		}
		if end = rowsEnd(data); end == 0 && len(data) > maxRowBytes {
			return p, rowTooLong(t.path, t.line)
		}
	}
	if t.ended {
		end = len(data)
	}
	p = piece{data[:end], t.line, t.ended}
	t.rest = append(t.rest[:0], data[end:]...)
	t.line += countLines(p.data)
	return p, nil
}

// check refuses a piece that is not valid text.
func (t *textReader) check(p piece) error {
	if utf8.Valid(p.data) && !(t.decoded && bytes.Contains(p.data, []byte("\ufffd"))) {
		return nil
	}
	where := place(t.path, p.line+countLines(p.data[:bytes.IndexRune(p.data, utf8.RuneError)]))
	if !t.decoded && p.line == 1 && !isPlainText(p.data[:min(len(p.data), magicBytes)]) {
		return refuseBinary(t.path, p.data)
	}
	if t.decoded {
		return table.Errorf(where, "this line is not valid in the encoding that dataset.encoding names").Fix("dataset.encoding", "")
	}
	return table.Errorf(where, "this line is not valid UTF-8. Name the file's encoding; for one saved by Excel in Western Europe or America:").
		Fix("dataset.encoding", "windows-1252")
}

// countLines counts line ends: LF, CRLF or CR.
func countLines(data []byte) int {
	lines := bytes.Count(data, []byte{'\n'})
	for {
		at := bytes.IndexByte(data, '\r')
		if at < 0 {
			return lines
		}
		if data = data[at+1:]; len(data) == 0 || data[0] != '\n' {
			lines++
		}
	}
}

// lastLineEnd returns the length of data's whole lines. A CR at the very end may be half of a CRLF.
func lastLineEnd(data []byte) int {
	for i := len(data) - 1; i >= 0; i-- {
		if data[i] == '\n' || data[i] == '\r' && i < len(data)-1 {
			return i + 1
		}
	}
	return 0
}

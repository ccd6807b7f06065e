package readers

import (
	"bufio"
	"bytes"
	"io"

	"github.com/klauspost/compress/gzip"

	"percept/datasets/table"
)

const bufferBytes = 64 << 10

// unpack returns a file's bytes, decompressed if it is gzipped.
func unpack(source io.Reader, path string, buffer int) (*bufio.Reader, error) {
	packed := &countingReader{Reader: source}
	in := bufio.NewReaderSize(packed, buffer)
	magic, err := in.Peek(2)
	if err != nil && err != io.EOF {
		return nil, readError(path, err)
	}
	if !bytes.Equal(magic, []byte{0x1f, 0x8b}) {
		return in, nil
	}
	unpacked, err := gzip.NewReader(in)
	if err != nil {
		return nil, readError(path, err)
	}
	return bufio.NewReaderSize(&ratioReader{countingReader{Reader: unpacked}, packed, path}, buffer), nil
}

type countingReader struct {
	io.Reader
	count int64
}

func (r *countingReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	r.count += int64(n)
	return n, err
}

// ratioReader reads unpacked bytes until they are past the limit on the compression ratio.
type ratioReader struct {
	unpacked countingReader
	packed   *countingReader
	path     string
}

func (r *ratioReader) Read(p []byte) (int, error) {
	if err := checkRatio(r.path, r.packed.count, r.unpacked.count, "save it uncompressed"); err != nil {
		return 0, err
	}
	n, err := r.unpacked.Read(p)
	if err != nil && err != io.EOF {
		err = table.Errorf(r.path, "the gzip data is cut short or damaged: %v", err)
	}
	return n, err
}

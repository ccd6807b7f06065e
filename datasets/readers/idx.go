package readers

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"io"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"percept/datasets/table"
	"percept/internal/phrase"
)

// idxSizes gives the bytes of a value for each type code.
var idxSizes = [...]int{0x08: 1, 0x09: 1, 0x0b: 2, 0x0c: 4, 0x0d: 4, 0x0e: 8}

func isIDX(magic []byte) bool {
	return len(magic) == 4 && magic[0] == 0 && magic[1] == 0 && int(magic[2]) < len(idxSizes) && idxSizes[magic[2]] > 0 && magic[3] > 0
}

// idx is an open file in the format of MNIST. Its first dimension is the rows.
type idx struct {
	path        string
	in          *bufio.Reader
	code        byte
	rows, width int
	buffer      []byte
}

func openIDX(in *bufio.Reader, path string) (*idx, error) {
	var magic [4]byte
	if _, err := io.ReadFull(in, magic[:]); err != nil || !isIDX(magic[:]) {
		return nil, table.Errorf(path, "this is not an IDX file")
	}
	sizes := make([]uint32, magic[3])
	if err := binary.Read(in, binary.BigEndian, sizes); err != nil {
		return nil, table.Errorf(path, "the IDX header is cut short")
	}
	if sizes[0] > table.MaxRows {
		return nil, table.Errorf(path, "the IDX header promises %d rows, past the limit of %d", sizes[0], table.MaxRows)
	}
	x := &idx{path: path, in: in, code: magic[2], rows: int(sizes[0]), width: 1}
	for _, size := range sizes[1:] {
		if x.width *= int(size); x.width == 0 {
			return nil, table.Errorf(path, "the IDX header has a dimension of size 0")
		}
		if err := checkWidth(path, x.width); err != nil {
			return nil, err
		}
	}
	return x, nil
}

// read returns the columns of the next rows. Memory follows the bytes that are there, not the header.
func (x *idx) read(rows int) ([]table.Cells, error) {
	if size := rows * x.width * idxSizes[x.code]; len(x.buffer) != size {
		x.buffer = make([]byte, size)
	}
	if _, err := io.ReadFull(x.in, x.buffer); err == io.EOF || err == io.ErrUnexpectedEOF {
		return nil, table.Errorf(x.path, "the IDX header promises %d rows of %s, past the limit of the file's size: it is cut short or damaged",
			x.rows, phrase.Count(x.width, "value"))
	} else if err != nil {
		return nil, readError(x.path, err)
	}
	columns := make([]table.Cells, x.width)
	if x.code == 0x08 {
		all := make([]uint8, len(x.buffer))
		for i := range columns {
			values := all[i*rows:][:rows]
			for r := range values {
				values[r] = x.buffer[r*x.width+i]
			}
			columns[i] = table.ByteCells(values)
		}
		return columns, nil
	}
	for i := range columns {
		values := make([]float64, rows)
		for r := range values {
			values[r] = x.value(r*x.width + i)
		}
		columns[i] = table.FloatCells(values)
	}
	return columns, nil
}

func (x *idx) value(i int) float64 {
	switch b := x.buffer[i*idxSizes[x.code]:]; x.code {
	case 0x09:
		return float64(int8(b[0]))
	case 0x0b:
		return float64(int16(binary.BigEndian.Uint16(b)))
	case 0x0c:
		return float64(int32(binary.BigEndian.Uint32(b)))
	case 0x0d:
		return float64(math.Float32frombits(binary.BigEndian.Uint32(b)))
	default:
		return math.Float64frombits(binary.BigEndian.Uint64(b))
	}
}

// checkEnd refuses bytes that the header does not account for. It also makes gzip verify its checksum.
func (x *idx) checkEnd() error {
	switch _, err := x.in.ReadByte(); err {
	case io.EOF:
		return nil
	case nil:
		return table.Errorf(x.path, "the file goes on after the %d rows that its IDX header promises", x.rows)
	default:
		return readError(x.path, err)
	}
}

func readIDX(in *bufio.Reader, request Request) (*File, error) {
	images, err := openIDX(in, request.Path)
	if err != nil {
		return nil, err
	}
	file, parts := &File{Format: IDX}, []*idx{images}
	for i := range images.width {
		file.Names = append(file.Names, "pixel"+strconv.Itoa(i+1))
	}
	if path := cmp.Or(request.LabelsPath, LabelsBeside(request.Path)); path != "" {
		labels, err := openLabels(path, images, file)
		if err != nil {
			file.Close()
			return nil, err
		}
		file.Labels = cmp.Or(request.LabelsName, "label")
		file.Names, parts = append(file.Names, file.Labels), append(parts, labels)
	}
	if file.Names, err = checkNames(request.Path, file.Names); err != nil {
		file.Close()
		return nil, err
	}
	file.Chunks = func(yield func(*table.Chunk, error) bool) {
		step := max(1, 2*blockCells/images.width)
		for first := 0; first < images.rows; first += step {
			chunk, err := readIDXChunk(parts, first, min(step, images.rows-first))
			if !yield(chunk, err) || err != nil {
				return
			}
		}
	}
	return file, nil
}

// readIDXChunk reads the same rows of the images and their labels.
func readIDXChunk(parts []*idx, first, rows int) (*table.Chunk, error) {
	var columns []table.Cells
	for _, part := range parts {
		more, err := part.read(rows)
		if err == nil && first+rows == part.rows {
			err = part.checkEnd()
		}
		if err != nil {
			return nil, err
		}
		columns = append(columns, more...)
	}
	return table.NewChunk(parts[0].path, first+1, columns), nil
}

// openLabels opens the labels of images. They stay open as long as file does.
func openLabels(path string, images *idx, file *File) (*idx, error) {
	source, err := openFile(path)
	if err != nil {
		return nil, err
	}
	file.closers = append(file.closers, source)
	in, err := unpack(source, path, bufferBytes)
	if err != nil {
		return nil, err
	}
	labels, err := openIDX(in, path)
	if err == nil && (labels.rows != images.rows || labels.width != 1) {
		err = table.Errorf(path, "the IDX header promises %d rows of %s, but %s needs one label for each of the %d images in its header",
			labels.rows, phrase.Count(labels.width, "value"), images.path, images.rows)
	}
	return labels, err
}

// LabelsBeside returns the labels that go with images named as MNIST's are, or "" if there is no such file.
func LabelsBeside(images string) string {
	folder, name := filepath.Split(images)
	labels := folder + strings.NewReplacer("images", "labels", "idx3", "idx1").Replace(name)
	if _, err := os.Stat(labels); err != nil || !strings.Contains(name, "images") {
		return ""
	}
	return labels
}

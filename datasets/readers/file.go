package readers

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"slices"

	"percept/datasets/table"
)

// Request says which file to read, and what the caller expects of it.
type Request struct {
	Path string
	Options

	LabelsPath string // of IDX images; if empty, labels are looked for beside them
	LabelsName string // the column for those labels; "label" if empty

	Expected []string // names that help to find the header
	Spelled  []string // columns whose long numbers must keep their spelling

	// Predicting says that each row needs an answer, so one of empty cells is a row,
	// and that no columns matter but those of Expected and Spelled.
	Predicting bool

	// Live asks for each row of delimited text or JSON Lines as soon as it has arrived,
	// since its writer may be waiting for an answer. It goes with Predicting.
	Live bool
	// MaybeJSON says that live text which starts with no header is JSON Lines with a bad first line.
	MaybeJSON bool
	// Required are the keys that each line of live JSON must have.
	Required []string

	// NameColumns names the columns of a file without a header. If nil, they are c1, c2, ...
	NameColumns func(width int) ([]string, error)
}

// Format is a kind of file.
type Format string

// The formats.
const (
	Delimited Format = "delimited text"
	XLSX      Format = "xlsx"
	Parquet   Format = "Parquet"
	JSONLines Format = "JSON Lines"
	ARFF      Format = "ARFF"
	IDX       Format = "IDX"
)

// File is an open table.
type File struct {
	Names      []string
	Declared   []table.Field // what the format says of each column; or nil
	RowNames   []int         // the columns that the writer kept as an index, apart from the data
	Unnamed    bool          // the header has no name for the first column, which may be such an index
	Headerless bool
	Separator  string // of delimited text, as dataset.separator would name it
	Labels     string // the column of IDX labels, if there is one
	Format     Format
	Remarks    []string // what was passed over, as sentences; Chunks may add to them

	// Absent lists the expected names that were taken for columns and that no row has. It is
	// set once Chunks has ended, for a format in which any row may bring a new column.
	Absent []string

	// Chunks yields the rows in order. It can be used once.
	Chunks iter.Seq2[*table.Chunk, error]
	// Arrivals stands in for Chunks in live JSON Lines and delimited text, where a bad row must not cost the others their answers.
	Arrivals iter.Seq2[Arrival, error]

	closers []io.Closer
}

// mostRemarks bounds the columns and files that are named as passed over.
const mostRemarks = 20

func (f *File) remark(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); len(f.Remarks) < mostRemarks && !slices.Contains(f.Remarks, text) {
		f.Remarks = append(f.Remarks, text)
	}
}

func (f *File) passOverNested(name string) {
	f.remark("Column %s holds lists or records, and is passed over.", table.Show(name))
}

// Close releases the file.
func (f *File) Close() {
	for _, closer := range f.closers {
		closer.Close() // it was only read
	}
}

// Open reads as far as a file's first rows. Its contents, not its name, tell the format.
// A folder is read as one table of the Parquet files in it.
func Open(request Request) (*File, error) {
	if faults := request.Check(); faults != nil {
		return nil, errors.Join(faults...)
	}
	if request.Path == os.Stdin.Name() { // which may be a socket, and so cannot be opened again
		return Read(os.Stdin, request)
	}
	if info, err := os.Stat(request.Path); err == nil && info.IsDir() {
		return readParquetFolder(request)
	}
	source, err := openFile(request.Path)
	if err != nil {
		return nil, err
	}
	file, err := Read(source, request)
	if err != nil {
		source.Close()
		return nil, err
	}
	file.closers = append(file.closers, source)
	return file, nil
}

func openFile(path string) (*os.File, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, table.Errorf(path, "no such file")
	}
	return file, readError(path, err)
}

// Read is Open for bytes from anywhere. The request's path only names them.
func Read(source io.Reader, request Request) (*File, error) {
	buffer := bufferBytes
	if file, ok := source.(*os.File); ok && request.Live {
		source, buffer = livePipe(file), pieceBytes
	}
	in, err := unpack(source, request.Path, buffer)
	if err != nil {
		return nil, err
	}
	start, err := peekStart(in, request)
	if err != nil && err != io.EOF {
		return nil, readError(request.Path, err)
	}
	switch {
	case bytes.HasPrefix(start, []byte("PK\x03\x04")):
		return readXLSX(in, request)
	case isIDX(start[:min(len(start), 4)]):
		return readIDX(in, request)
	case bytes.HasPrefix(start, []byte(parquetMagic)) && !isPlainText(start):
		return readParquet(in, request)
	}
	if err := refuseForeign(request.Path, start); err != nil {
		return nil, err
	}
	return readText(in, request)
}

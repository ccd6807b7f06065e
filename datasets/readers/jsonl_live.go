package readers

import (
	"bytes"
	"slices"
	"strings"

	"percept/datasets/table"
)

// liveJSON reads JSON Lines as they arrive. Its columns are those that the request names.
type liveJSON struct {
	jsonLines
	text     *textReader
	required []int  // the columns that each line needs a key for
	hasKey   []bool // for each column, on the current line

	single *storedWriter // for one line at a time, which is how most come
}

// jsonArrival has no blank lines.
type jsonArrival struct {
	reader *liveJSON
	lines  []numberedLine
}

type numberedLine struct {
	text   string
	number int
}

func readLiveJSON(text *textReader, request Request) (*File, error) {
	file := &File{Format: JSONLines}
	j := &liveJSON{text: text, jsonLines: jsonLines{request: request, file: file, columns: map[string]int{}, settled: true}}
	for _, name := range request.Expected {
		j.addColumn(name)
	}
	expected := table.NewNames(file.Names)
	for _, name := range slices.Concat(request.Spelled, request.Numeric) {
		if _, added := j.columns[name]; !added && expected.Index(name) < 0 {
			j.addColumn(name)
		}
	}
	for _, name := range request.Required {
		j.required = append(j.required, j.columns[name])
	}
	j.aliases, j.hasKey = new(table.NewNames(file.Names)), make([]bool, len(file.Names))
	j.single = newStoredWriter(file, request, table.CellsFor(1, len(file.Names)))
	file.Arrivals = func(yield func(Arrival, error) bool) {
		for !text.ended || len(text.rest) > 0 {
			arrival, err := j.await()
			if (err != nil || len(arrival.lines) > 0) && !yield(arrival, err) || err != nil {
				return
			}
		}
	}
	return file, nil
}

// await returns the whole lines that have arrived, once there is one or the text has ended.
func (j *liveJSON) await() (arrival jsonArrival, err error) {
	t := j.text
	for searched := 0; !t.ended && bytes.IndexByte(t.rest[searched:], '\n') < 0; {
		searched = min(len(t.rest), maxRowBytes+1) // enough of a line to know that it is too long
		if t.rest, err = t.fill(t.rest[:searched], pieceBytes); err != nil {
			return arrival, err
		}
	}
	end := len(t.rest)
	if !t.ended {
		end = bytes.LastIndexByte(t.rest, '\n') + 1
	}
	arrival.reader = j
	for line := range strings.Lines(string(t.rest[:end])) {
		if len(line) <= maxRowBytes {
			line = strings.Trim(line, linePadding+"\n")
		}
		if line != "" {
			arrival.lines = append(arrival.lines, numberedLine{line, t.line})
		}
		t.line++
	}
	t.rest = append(t.rest[:0], t.rest[end:]...)
	return arrival, nil
}

func (a jsonArrival) Halves() []Arrival {
	if half := len(a.lines) / 2; half > 0 {
		return []Arrival{jsonArrival{a.reader, a.lines[:half]}, jsonArrival{a.reader, a.lines[half:]}}
	}
	return nil
}

func (a jsonArrival) Chunks() ([]*table.Chunk, error) {
	j, w := a.reader, a.reader.single
	if len(a.lines) > 1 {
		w = newStoredWriter(j.file, j.request, table.CellsFor(len(a.lines), len(j.file.Names)))
	}
	for _, line := range a.lines {
		if err := j.parse(line); err != nil {
			return nil, err
		}
		w.write(storedRow{j.cells, line.number})
	}
	chunk, err := w.Flush()
	if err != nil { // the writer still holds its rows
		j.single = newStoredWriter(j.file, j.request, table.CellsFor(1, len(j.file.Names)))
	}
	return []*table.Chunk{chunk}, err
}

// parse reads one line into the cells.
func (j *liveJSON) parse(line numberedLine) error {
	path := j.request.Path
	if len(line.text) > maxRowBytes {
		return rowTooLong(path, line.number)
	}
	if err := j.text.check(piece{data: []byte(line.text), line: line.number}); err != nil {
		return err
	}
	if err := j.readObject(line.text); err != nil {
		return table.Errorf(place(path, line.number), "cannot be read as %s: %v", JSONLines, err)
	}
	clear(j.hasKey)
	for _, column := range j.named {
		j.hasKey[column] = true
	}
	var lacking []string
	for _, column := range j.required {
		if !j.hasKey[column] {
			lacking = append(lacking, j.file.Names[column])
		}
	}
	if lacking != nil {
		return table.Errorf(place(path, line.number), "the line lacks %s, which every training row had; write null for a missing value", table.ShowAll(lacking))
	}
	return nil
}

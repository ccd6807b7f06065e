package readers

import (
	"bytes"
	"iter"
	"runtime"
	"sync"
	"sync/atomic"

	"percept/datasets/table"
	"percept/internal/phrase"
)

// maxParsers bounds the memory of pieces in flight. One reader cannot feed more.
const maxParsers = 8

func readDelimited(text *textReader, request Request) (*File, error) {
	found, err := sniff(text.head(), request)
	if err != nil {
		return nil, err
	}
	file, err := found.layout.file(request)
	if err != nil {
		return nil, err
	}
	file.Format, file.Separator = Delimited, separatorName(found.separator)
	text.skip(found.dataStart(request.Predicting))
	d := &delimited{text: text, separator: found.separator, spelled: request.spelled(file), required: found.layout.required}
	d.backslashes, d.keepEmpty = found.backslashes, request.Predicting
	if found.rowNames {
		file.RowNames = []int{0}
	}
	if request.Live {
		file.Arrivals = (&liveDelimited{delimited: d}).arrivals
	} else {
		file.Chunks = d.chunks(file)
	}
	return file, nil
}

// delimited parses the pieces of one file side by side.
type delimited struct {
	text        *textReader
	separator   byte
	spelled     []bool // one for each column
	required    int    // the cells that every row must have
	backslashes bool   // as for a scanner
	keepEmpty   bool   // a row of empty cells is a row

	// blockCells follows from the first piece, so that where a chunk ends does not depend on which parser took it.
	blockCells int

	emptyRows atomic.Int64 // those that were passed over, less blank lines
}

// parsed is what came of one piece.
type parsed struct {
	chunks []*table.Chunk
	err    error
}

// chunks yields the file's chunks in order. The parsers take turns to read a
// piece and to book its place in the queue, whose length bounds the memory.
func (d *delimited) chunks(file *File) iter.Seq2[*table.Chunk, error] {
	return func(yield func(*table.Chunk, error) bool) {
		parsers := min(runtime.GOMAXPROCS(0), maxParsers)
		if d.text.ended {
			parsers = 1
		}
		queue, stop := make(chan chan parsed, 2*parsers), make(chan struct{})
		defer close(stop)
		var turn sync.Mutex
		var working sync.WaitGroup
		for range parsers {
			working.Go(func() { d.work(&turn, queue, stop) })
		}
		go func() {
			working.Wait()
			close(queue)
		}()
		for booked := range queue {
			result := <-booked
			if result.err != nil {
				yield(nil, result.err)
				return
			}
			for _, chunk := range result.chunks {
				if !yield(chunk, nil) {
					return
				}
			}
		}
		if empty := int(d.emptyRows.Load()); empty > 0 {
			file.remark("%s with nothing but separators passed over.", phrase.Count(empty, "row"))
		}
	}
}

func (d *delimited) work(turn *sync.Mutex, queue chan<- chan parsed, stop <-chan struct{}) {
	var block *table.Block
	var buffer []byte
	for {
		booked := make(chan parsed, 1)
		p, ok, err := d.take(turn, buffer, booked, queue, stop)
		if !ok {
			return
		}
		var chunks []*table.Chunk
		if err == nil {
			if block == nil {
				block = table.NewBlock(d.text.path, d.spelled, d.blockCells)
			}
			chunks, err = d.parse(p, block)
		}
		if booked <- (parsed{chunks, err}); err != nil {
			return
		}
		buffer = p.data
	}
}

// take reads the next piece and books its place. It is not ok at the end of the file, or once nobody listens.
func (d *delimited) take(turn *sync.Mutex, buffer []byte, booked chan parsed, queue chan<- chan parsed, stop <-chan struct{}) (p piece, ok bool, err error) {
	turn.Lock()
	defer turn.Unlock()
	p, err = d.text.next(buffer, d.rowsEnd)
	if err == nil && len(p.data) == 0 {
		return p, false, nil
	}
	if d.blockCells == 0 {
		d.blockCells = max(1, min(len(p.data)/2, 2*blockCells))
	}
	select {
	case queue <- booked:
		return p, true, err
	case <-stop:
		return p, false, nil
	}
}

// rowsEnd returns the length of the whole rows in data.
func (d *delimited) rowsEnd(data []byte) int {
	return (&scanner{separator: d.separator, backslashes: d.backslashes}).rowsEnd(data)
}

func (d *delimited) parse(p piece, block *table.Block) (chunks []*table.Chunk, err error) {
	if err := d.text.check(p); err != nil {
		return nil, err
	}
	s := &scanner{path: d.text.path, separator: d.separator, backslashes: d.backslashes, data: p.data, line: p.line}
	if p.last { // blank lines at the end are no rows, even of a table of one column
		s.data = bytes.TrimRight(s.data, "\r\n")
	}
	for waiting := false; !s.done(); {
		line := s.line
		kept, err := d.parseRow(s, block)
		if err != nil {
			return nil, err
		}
		full := kept && block.EndRow(line)
		if waiting = waiting || kept; full || waiting && s.done() {
			chunk, err := block.Flush()
			if err != nil {
				return nil, err
			}
			chunks, waiting = append(chunks, chunk), false
		}
	}
	return chunks, nil
}

// parseRow adds one row's cells to the block, unless the row is blank.
func (d *delimited) parseRow(s *scanner, block *table.Block) (kept bool, err error) {
	line, width := s.line, len(d.spelled)
	beyond, overflows := 0, false // cells past the last column, and whether any has something in it
	s.sawQuotes = false
	for last := false; !last; {
		if s.at, last = block.ScanNumbers(s.data, s.at, s.separator); last {
			s.endLine()
			break
		}
		var cell []byte
		switch cell, last, err = s.cell(); {
		case err != nil:
			return false, err
		case cell == nil:
		case block.Count() < width:
			block.Add(cell)
		default:
			beyond++
			overflows = overflows || len(table.Trim(cell)) > 0
		}
	}
	// Writers quote the empty cell of a one-column table to tell it from a blank line.
	isRow := width == 1 && s.sawQuotes || d.keepEmpty && block.Count() >= d.required
	if block.Blank() && !overflows && !isRow {
		if block.Count() > 1 {
			d.emptyRows.Add(1)
		}
		block.DropRow()
		return false, nil
	}
	if overflows || block.Count() < d.required {
		return false, wrongWidth(s.path, line, block.Count()+beyond, width)
	}
	return true, nil
}

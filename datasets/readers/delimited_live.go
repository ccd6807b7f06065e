package readers

import (
	"bytes"
	"runtime"

	"percept/datasets/table"
	"percept/internal/parallel"
)

// liveDelimited reads delimited text as it arrives, on the caller's goroutine unless much arrives at once.
type liveDelimited struct {
	*delimited
	blocks [maxParsers]*table.Block
}

type delimitedArrival struct {
	reader *liveDelimited
	piece
}

func (d *liveDelimited) arrivals(yield func(Arrival, error) bool) {
	var p piece
	for {
		var err error
		p, err = d.text.next(p.data, d.settledEnd)
		if err == nil && len(p.data) == 0 || !yield(delimitedArrival{d, p}, err) || err != nil {
			return
		}
	}
}

// settledEnd is rowsEnd, except that blank lines at the end of a table
// of one column wait, for they are rows only if another follows.
func (d *liveDelimited) settledEnd(data []byte) int {
	end := d.rowsEnd(data)
	if d.required > 1 {
		return end
	}
	s := &scanner{data: data}
	if s.at = len(bytes.TrimRight(data[:end], "\r\n")); s.at > 0 {
		s.endLine()
	}
	return s.at
}

// cut divides a piece after the last row that ends within size bytes. The first part is empty if there is none.
func (d *liveDelimited) cut(p piece, size int) (first, rest piece) {
	size = min(size, len(bytes.TrimRight(p.data, "\r\n"))) // blank lines at the end stay with the last row
	first = piece{data: p.data[:d.rowsEnd(p.data[:size])], line: p.line}
	return first, piece{p.data[len(first.data):], p.line + countLines(first.data), p.last}
}

func (a delimitedArrival) Halves() []Arrival {
	for left := len(a.data) / 2; left > 0; left /= 2 {
		if first, rest := a.reader.cut(a.piece, len(a.data)-left); len(first.data) > 0 {
			return []Arrival{delimitedArrival{a.reader, first}, delimitedArrival{a.reader, rest}}
		}
	}
	return nil
}

func (a delimitedArrival) Chunks() (chunks []*table.Chunk, err error) {
	const leastShare = 32 << 10 // bytes
	d, pieces := a.reader, []piece{a.piece}
	for parsers := min(len(a.data)/leastShare, runtime.GOMAXPROCS(0), maxParsers); parsers > 1; parsers-- {
		last := len(pieces) - 1
		first, rest := d.cut(pieces[last], len(pieces[last].data)/parsers)
		pieces = append(pieces[:last], first, rest)
	}
	results := make([]parsed, len(pieces))
	parallel.For(len(pieces), len(pieces), func(i int) {
		if d.blocks[i] == nil {
			d.blocks[i] = table.NewBlock(d.text.path, d.spelled, blockCells/4)
		}
		if results[i].chunks, results[i].err = d.parse(pieces[i], d.blocks[i]); results[i].err != nil {
			d.blocks[i] = nil // it still holds some rows
		}
	})
	for _, result := range results {
		if result.err != nil {
			return nil, result.err
		}
		chunks = append(chunks, result.chunks...)
	}
	return chunks, nil
}

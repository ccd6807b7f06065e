package readers

import (
	"bytes"
	"cmp"
	"strings"

	"percept/datasets/table"
)

// sample is the start of delimited text as one separator splits it.
type sample struct {
	separator    byte
	starts, ends []int // of each row of the layout
	layout       layout
	rowNames     bool // the header is one cell short, as R's write.table leaves it
	backslashes  bool // as for a scanner
}

// noSeparator splits nothing, for a table of one column.
const noSeparator = 0x1f

// sniff chooses the separator under which the head of a file looks most like a table.
func sniff(head []byte, request Request) (*sample, error) {
	if separator, stated := request.separator(); stated {
		return takeSample(head, separator, request)
	}
	var best *sample
	var firstErr error
	for _, separator := range []byte{'\t', ';', '|', ',', ' ', noSeparator} { // the earlier wins a tie
		if separator != noSeparator && bytes.IndexByte(head, separator) < 0 {
			continue
		}
		s, err := takeSample(head, separator, request)
		if err != nil {
			firstErr = cmp.Or(firstErr, err)
		} else if best == nil || s.beats(best) {
			best = s
		}
	}
	if best == nil || firstErr != nil && best.layout.width == 1 {
		return nil, firstErr
	}
	return best, nil
}

func (s *sample) beats(other *sample) bool {
	a, b := &s.layout, &other.layout
	switch {
	case a.expected != b.expected:
		return a.expected > b.expected
	case s.separator == noSeparator:
		return 2*b.agreeing <= len(b.rows) && b.expected == 0 || b.width == 1 || !b.headerFits() && a.expected > 0
	case a.width == 1 || b.width == 1:
		return a.width > 1 && 2*a.agreeing > len(a.rows)
	case a.headerFits() != b.headerFits():
		return a.headerFits()
	case s.separator == ' ':
		return a.agreeing > 2*b.agreeing || a.agreeing >= b.agreeing && b.hidesColumns()
	}
	return a.agreeing > b.agreeing
}

// hidesColumns reports whether most rows have a cell that is itself numbers with spaces between them.
func (l *layout) hidesColumns() bool {
	hiding := 0
	for _, r := range l.rows {
		for _, cell := range r.cells {
			if holdsTwoNumbers(cell) {
				hiding++
				break
			}
		}
	}
	return 2*hiding > len(l.rows)
}

func holdsTwoNumbers(cell string) bool {
	numbers := 0
	for word := range strings.FieldsSeq(cell) {
		if _, ok := table.ParseNumber(word); ok {
			numbers++
		}
	}
	return numbers >= 2 && !table.IsValue(cell)
}

// takeSample splits the first rows that are not blank.
func takeSample(head []byte, separator byte, request Request) (*sample, error) {
	const enoughCells = 8 << 10
	s := &scanner{path: request.Path, separator: separator, backslashes: separator == ' ', data: head, line: 1}
	var rows []row
	var starts, ends []int
	for cells := 0; !s.done() && len(rows) < sampleRows && (cells < enoughCells || len(rows) < sampleRows/4); {
		start := s.at
		r, err := scanRow(s)
		if err != nil && len(rows) == 0 || len(r.cells) > table.MaxColumns {
			return nil, cmp.Or(err, checkWidth(place(request.Path, r.line), len(r.cells)))
		} else if err != nil {
			break // parsing will meet it again if it is real
		}
		if filled(r.cells) > 0 {
			rows, starts, ends = append(rows, r), append(starts, start), append(ends, min(s.at, len(head)))
			cells += len(r.cells)
		}
	}
	if len(rows) == 0 {
		return nil, table.Errorf(request.Path, "the file is empty")
	}
	found := &sample{separator: separator, starts: starts, ends: ends, backslashes: s.backslashes}
	quoted := len(rows) > 1 && head[starts[0]] == '"' && head[starts[1]] == '"'
	if request.Header != NoHeader && (quoted || separator == ' ' || separator == '\t') && hasRowNames(rows, quoted) {
		rows[0].cells = append([]string{""}, rows[0].cells...)
		found.rowNames, found.backslashes = true, true
	}
	found.layout = findLayout(rows, request)
	return found, nil
}

// hasRowNames reports whether each row has one cell more than the header, and starts with a name of its own.
func hasRowNames(rows []row, quoted bool) bool {
	if len(rows) < 2 || filled(rows[0].cells) < len(rows[0].cells) {
		return false
	}
	names, lastFilled := map[string]bool{}, false
	for _, r := range rows[1:] {
		name := r.cells[0]
		if len(r.cells) != len(rows[0].cells)+1 || name == "" || names[name] || table.IsPlainNumber(name) && strings.Contains(name, ".") {
			return false
		}
		names[name], lastFilled = true, lastFilled || r.cells[len(r.cells)-1] != ""
	}
	// Without quotes, a title above the header may have just so many words.
	return lastFilled && (quoted || countValues(rows[0].cells) == 0 && countValues(rows[1].cells) > 0 && !strings.HasPrefix(rows[0].cells[0], "#"))
}

func scanRow(s *scanner) (row, error) {
	r := row{line: s.line}
	for len(r.cells) <= table.MaxColumns {
		cell, last, err := s.cell()
		if cell != nil {
			r.cells = append(r.cells, string(table.Trim(cell)))
		}
		if last {
			return r, err
		}
	}
	return r, nil
}

// dataStart returns where the rows of data start. Rows of empty cells at the top are among them if each row needs an answer.
func (s *sample) dataStart(predicting bool) int {
	switch {
	case s.layout.header:
		return s.ends[s.layout.first]
	case predicting && s.layout.first == 0:
		return 0
	}
	return s.starts[s.layout.first]
}

func separatorName(separator byte) string {
	switch separator {
	case '\t':
		return "tab"
	case ' ':
		return "whitespace"
	case noSeparator:
		return ""
	}
	return string(separator)
}

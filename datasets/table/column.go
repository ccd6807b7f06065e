package table

import (
	"math"
	"slices"
	"sync"
)

// Kind is what a column holds.
type Kind string

// The kinds.
const (
	Number   Kind = "number"
	Category Kind = "category"
	Date     Kind = "date"
)

// Notation is how a column's numbers or dates are written. A later file is read by that of the training file.
type Notation struct {
	Unit       string   // written beside the numbers, such as "$", "%" or "kg"
	Decimal    string   // the decimal mark, if a later file that shows none would need it
	Magnitudes bool     // letters stand for millions and more, as in 1.2M
	Duration   Duration // if the numbers are lengths of time, in seconds
	DateFormat string   // of dates whose parts could be in another order
	Numeric    bool     // strays count as missing
}

// Field is a column's name and how its cells are read.
type Field struct {
	Name string
	Kind Kind
	Notation
	NotMissing []string // usual spellings of a missing value that are categories here
	Largest    float64  // the size of the largest number in training, for a later file; else 0
}

// Column is one column of a table.
type Column struct {
	Field

	// Fault says why some cell is not of the column's kind. It matters only to
	// those who read the column as numbers or dates.
	Fault *Error
	// Unusable says why the column cannot be read as any kind.
	Unusable *Error
	// Absent names an appended file that lacks the column.
	Absent string
	Strays Strays

	table   *Table
	cells   []*Cells // one for each chunk
	missing *missing

	once   sync.Once
	levels Levels

	onlyTexts [2]string // the space of the levels in a table of one row
	onlyCode  [1]int32
}

// Levels are a column read as categories.
type Levels struct {
	Texts []string // each different cell as spelled, in order of appearance, after "" for a missing one
	Codes []int32  // each row's index in Texts
}

// Gather writes the selected rows of a number or date column to dst.
func (c *Column) Gather(dst []float64, rows Selection) {
	for _, r := range rows {
		c.cells[r.chunk].gather(dst[:r.count], r)
		dst = dst[r.count:]
	}
}

// Numbers returns the rows of a number or date column, with NaN for a missing
// value. A date is in seconds since 1970.
func (c *Column) Numbers(rows []int32) []float64 {
	values := make([]float64, len(rows))
	c.Gather(values, c.table.Select(rows))
	return values
}

// Texts returns the rows' cells as spelled, with "" for a missing one.
func (c *Column) Texts(rows []int32) []string {
	levels, texts := c.Levels(), make([]string, len(rows))
	for i, row := range rows {
		texts[i] = levels.Texts[levels.Codes[row]]
	}
	return texts
}

// Spelling returns one cell as it was written.
func (c *Column) Spelling(row int) string {
	chunk := c.table.chunkOf(int32(row))
	return c.cells[chunk].spelling(row - int(c.table.starts[chunk]))
}

// IsStoredNumber reports whether the file declares a cell to be a number.
func (c *Column) IsStoredNumber(row int) bool {
	chunk := c.table.chunkOf(int32(row))
	cells, place := c.cells[chunk], row-int(c.table.starts[chunk])
	if cells.packed.count > 0 && cells.packed.at(place).isText() {
		return cells.typeOf(cells.packed.at(place).digits()) == StoredNumber
	}
	return cells.stored
}

// HasPaddedCodes reports whether some cell is like 007.
func (c *Column) HasPaddedCodes() bool {
	padded := func(text string) bool { return len(text) > 1 && text[0] == '0' && countDigits(text) == len(text) }
	return slices.ContainsFunc(c.cells, func(cells *Cells) bool { return slices.ContainsFunc(cells.texts, padded) })
}

// Levels reads a column of any kind as categories. Callers must not change the result.
func (c *Column) Levels() Levels {
	c.once.Do(func() {
		if c.table.Rows == 1 && len(c.cells) == 1 {
			c.levels = c.onlyLevel()
			return
		}
		d := dictionary{column: c, byText: map[string]int32{}, byCell: map[packed]int32{}}
		d.Levels = Levels{Texts: []string{""}, Codes: make([]int32, 0, c.table.Rows)}
		for _, cells := range c.cells {
			d.add(cells)
		}
		c.levels = d.Levels
	})
	return c.levels
}

// onlyLevel spares a table of one row, which a worker makes all the time, the maps of a dictionary.
func (c *Column) onlyLevel() Levels {
	text := Tidy(c.cells[0].spelling(0))
	if c.isMissing(text, c.cells[0].stored) {
		return Levels{Texts: c.onlyTexts[:1], Codes: c.onlyCode[:]}
	}
	c.onlyTexts[1], c.onlyCode[0] = text, 1
	return Levels{Texts: c.onlyTexts[:], Codes: c.onlyCode[:]}
}

// Relabel renames some of the column's categories. Call it before the table is shared.
func (c *Column) Relabel(rename func(text string) string) {
	old := c.Levels()
	d := dictionary{column: c, byText: map[string]int32{}, Levels: Levels{Texts: []string{""}, Codes: old.Codes}}
	codes := make([]int32, len(old.Texts))
	for i, text := range old.Texts[1:] {
		codes[i+1] = d.code(rename(text), true)
	}
	for row, code := range d.Codes {
		d.Codes[row] = codes[code]
	}
	c.levels = d.Levels
}

// Counts returns how many of the rows hold each text.
func (l Levels) Counts(rows []int32) []int {
	counts := make([]int, len(l.Texts))
	for _, row := range rows {
		counts[l.Codes[row]]++
	}
	return counts
}

// IsEmpty reports whether all of the first rows, up to the end of a chunk, are missing.
func (c *Column) IsEmpty(rows int) bool {
	for i, cells := range c.cells {
		if int(c.table.starts[i]) >= rows {
			break
		}
		if len(cells.bytes) > 0 || slices.ContainsFunc(cells.floats, func(x float64) bool { return !math.IsNaN(x) }) ||
			cells.packed.hasNumber() ||
			slices.ContainsFunc(cells.texts, func(text string) bool { return !c.isMissing(text, cells.stored) }) {
			return false
		}
	}
	return true
}

// dictionary numbers the different spellings of a column.
type dictionary struct {
	Levels
	column *Column
	byText map[string]int32
	byCell map[packed]int32
	byByte [256]int32 // the code plus one
}

func (d *dictionary) add(c *Cells) {
	for i, value := range c.bytes {
		if d.byByte[value] == 0 {
			d.byByte[value] = d.code(c.spelling(i), c.stored) + 1
		}
		d.Codes = append(d.Codes, d.byByte[value]-1)
	}
	for i := range c.floats {
		d.Codes = append(d.Codes, d.code(c.spelling(i), c.stored))
	}
	byIndex := make([]int32, len(c.texts)) // the code plus one
	for cell := range c.packed.all() {
		if cell.isText() {
			if byIndex[cell.digits()] == 0 {
				byIndex[cell.digits()] = d.code(c.texts[cell.digits()], c.stored) + 1
			}
			d.Codes = append(d.Codes, byIndex[cell.digits()]-1)
			continue
		}
		code, known := d.byCell[cell]
		if !known {
			code = d.code(cell.spelling(), c.stored)
			d.byCell[cell] = code
		}
		d.Codes = append(d.Codes, code)
	}
}

func (d *dictionary) code(text string, stored bool) int32 {
	text = Tidy(text)
	code, known := d.byText[text]
	if known && !IsUsualMissing(text) { // such a text may be a value in one file and missing in another
		return code
	}
	if d.column.isMissing(text, stored) {
		return 0
	}
	if !known {
		code, d.Texts = int32(len(d.Texts)), append(d.Texts, text)
		d.byText[text] = code
	}
	return code
}

func missingCells(rows int) *Cells {
	cells := RepeatedCells("", rows)
	cells.values = []float64{math.NaN()}
	return &cells
}

// Later returns how a later file must read the column.
func (c *Column) Later() Field {
	field := c.Field
	if c.Kind != Category && field.Largest == 0 {
		field.Largest = c.largest()
	}
	for _, cells := range c.cells {
		for _, text := range cells.texts {
			if IsUsualMissing(text) && !c.isMissing(text, cells.stored) && !slices.Contains(field.NotMissing, text) {
				field.NotMissing = append(slices.Clip(field.NotMissing), text)
			}
		}
	}
	return field
}

func (c *Column) largest() (size float64) {
	var values []float64
	for chunk := range c.cells {
		rows := c.cells[chunk].rows()
		values = slices.Grow(values[:0], rows)[:rows]
		c.cells[chunk].gather(values, run{})
		for _, value := range values {
			if math.Abs(value) > size {
				size = math.Abs(value)
			}
		}
	}
	return size
}

func (c *Column) chunkNumbers(chunk int) []float64 {
	values := make([]float64, c.cells[chunk].rows())
	c.cells[chunk].gather(values, run{})
	return values
}

// placeOf returns where a chunk's text first occurs.
func (c *Column) placeOf(chunk, text int) string {
	return c.table.chunks[chunk].place(c.cells[chunk].packed.rowOfText(text))
}

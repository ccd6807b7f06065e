package table

import (
	"math"
	"slices"
	"strings"
)

// readNumbers gives a number column's texts their values.
func (c *Column) readNumbers(mark byte, r *reading) {
	foreign := uint16(commaForms)
	if mark == ',' {
		foreign = pointForms
	}
	// Where durations are first met, nothing says what a bare number among them counts.
	needsUnit := c.Duration != "" && !r.trained
	for chunk, cells := range c.cells {
		if needsUnit {
			cells.spellOut()
		}
		if cells.forms&foreign != 0 {
			cells.unpack(func(cell packed) bool { return foreign>>cell.form()&1 != 0 })
			if cells.floats != nil && c.Fault == nil {
				c.Fault = Errorf(c.table.chunks[chunk].place(0), "the numbers of column %s do not have %q as their decimal mark",
					Show(c.Name), string(mark)).Fix("dataset.decimal", "")
			}
		}
		c.readTexts(chunk, func(text string, t Type) (float64, bool) {
			if seconds, ok := c.duration(text, t); ok {
				return seconds, true
			}
			value, ok := c.number(text, t, mark)
			return value, ok && !(needsUnit && value != 0)
		})
	}
	// A later file is judged by the size of training's numbers, which older weights do not give.
	if c.Fault == nil && r.declared.Unit != "%" && (!r.trained || c.Largest > 0) {
		c.Fault = c.checkPerCent()
	}
}

// checkSeconds looks at the numbers that a later file has in place of training's durations, or the
// reverse. They are taken for seconds only if that gives them about the size that training had.
// Independent rows come from a program, which is told to write seconds, so they may be small.
func (c *Column) checkSeconds(r *reading, independent bool) *Error {
	const factor = 50 // minutes would be 60 times smaller
	if r.inSeconds || c.Largest == 0 || c.Unit != "" {
		return nil
	}
	largest, text, place := 0.0, "", ""
	for chunk, cells := range c.cells {
		if c.Duration == "" && !slices.Contains(cells.types, StoredDuration) {
			continue
		}
		at := -1
		for row, value := range c.chunkNumbers(chunk) {
			if math.Abs(value) > largest && (c.Duration == "" || cells.isBareNumber(row)) {
				largest, at = math.Abs(value), row
			}
		}
		if at >= 0 {
			text, place = cells.spelling(at), c.table.chunks[chunk].place(at)
		}
	}
	r.inSeconds = largest >= c.Largest/factor && largest <= c.Largest*factor
	switch {
	case r.inSeconds || largest == 0 || independent && largest < c.Largest:
		return nil
	case c.Duration == "":
		return Errorf(place, "column %s holds durations of up to %s seconds, but in training it had bare numbers up to %.6g, in some other unit. "+
			"Write it as training did", Show(c.Name), text, c.Largest)
	}
	return Errorf(place, "column %s holds %s with no unit, but in training it had durations of up to %.6g seconds. "+
		"Write the unit, as in 90 s or 90 min", Show(c.Name), Show(text), c.Largest)
}

func (c *Cells) isBareNumber(row int) bool {
	if c.packed.count == 0 || !c.packed.at(row).isText() {
		return true
	}
	_, isNumber := ParseNumber(c.spelling(row))
	return isNumber && c.typeOf(c.packed.at(row).digits()) != StoredDuration
}

// LargestShare returns how large a number without a sign may be in a column of
// per cents that reach a size. One that is larger is likelier to have lost its sign.
func LargestShare(largest float64) float64 {
	if largest <= 1 {
		return min(1, 3*largest)
	}
	return 2 * largest
}

// checkPerCent looks for a cell that a per cent sign, lost or gained, would make a hundred times too large or small.
func (c *Column) checkPerCent() *Error {
	if c.Unit != "%" {
		return c.findGainedSign()
	}
	largest := c.Largest
	for _, cells := range c.cells {
		for i, text := range cells.texts {
			if size := math.Abs(cells.values[i]); size > largest && hasPerCentSign(text) {
				largest = size
			}
		}
	}
	if largest == 0 {
		return nil
	} else if c.Largest == 0 { // in a training file, any share may stand among per cents
		largest = max(largest, 1)
	}
	for chunk, cells := range c.cells {
		for row, value := range c.chunkNumbers(chunk) {
			if math.Abs(value) > LargestShare(largest) {
				return Errorf(c.table.chunks[chunk].place(row), "column %s is in per cent, up to %.4g%%, but holds %s, which without a sign is %.6g%%. "+
					"Write the sign, or the share: 5%% or 0.05", Show(c.Name), 100*largest, Show(cells.spelling(row)), 100*value)
			}
		}
	}
	return nil
}

// findGainedSign looks for a per cent sign in a later file, where training had bare numbers too large to be shares.
func (c *Column) findGainedSign() *Error {
	const largestShare = 1.5
	if c.Largest <= largestShare {
		return nil
	}
	for chunk, cells := range c.cells {
		for i, text := range cells.texts {
			if !math.IsNaN(cells.values[i]) && hasPerCentSign(text) {
				return Errorf(c.placeOf(chunk, i), "column %s holds %s, which is %.6g, but in training it had numbers up to %.6g and no per cent sign. "+
					"Write it as training did", Show(c.Name), Show(text), cells.values[i], c.Largest)
			}
		}
	}
	return nil
}

func hasPerCentSign(text string) bool { return strings.ContainsAny(text, "%％") }

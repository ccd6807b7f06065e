package table

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
)

// sampled is one of a few cells that speak for their column.
type sampled struct {
	text string
	kind Type
}

// sample returns a few cells that are not missing or errors, from each third of the column,
// since a sorted file has all its strays at one end. Short numbers are among them only if asked for.
func (c *Column) sample(numbersToo bool) (sample []sampled) {
	const parts, size = 3, 9
	count := func(cells *Cells) int {
		if numbersToo {
			return cells.rows()
		}
		return len(cells.texts)
	}
	total := 0
	for _, cells := range c.cells {
		total += count(cells)
	}
	for part := range parts {
		from, end, full := part*total/parts, (part+1)*total/parts, len(sample)+size
		for _, cells := range c.cells {
			for i := max(from, 0); i < min(end, count(cells)) && len(sample) < full; i++ {
				var cell sampled
				if numbersToo {
					cell.text = cells.spelling(i)
				} else {
					cell = sampled{cells.texts[i], cells.typeOf(i)}
				}
				if !c.isGap(cell.text) && !IsErrorValue(cell.text) {
					sample = append(sample, cell)
				}
			}
			from, end = from-count(cells), end-count(cells)
		}
	}
	return sample
}

// readDates reads the column as dates if it must be, or if most of its cells are dates.
func (c *Column) readDates(stated string, trained, independent bool) bool {
	stated, statedYear := cutFirstYear(stated)
	recalled, recalledYear := cutFirstYear(c.DateFormat)
	c.DateFormat = recalled
	formats := []string{cmp.Or(stated, recalled)}
	if !independent {
		formats = c.dateFormats(stated)
	}
	if c.Kind == "" && !c.holdsDates(formats[0]) {
		return false
	}
	guessed := c.Kind == "" && !c.Numeric
	if c.Kind = Date; len(formats) == 1 {
		c.DateFormat = formats[0]
	}
	reader := newDateReader(formats[0])
	for chunk, cells := range c.cells {
		cells.spellOut()
		c.readTexts(chunk, func(text string, t Type) (float64, bool) { return c.date(text, t, reader) })
	}
	// The sample may have misled. Short dates such as 10.11.12 are easily taken for times or codes, and so must nearly all fit.
	if short := strings.Contains(formats[0], "%y"); guessed && (2*c.Strays.Count > c.table.Rows || short && c.straysLookAlike()) {
		c.Kind, c.DateFormat, c.Strays = "", "", Strays{}
		return false
	}
	switch {
	case len(formats) > 1:
		c.Fault = c.findAmbiguousDate(formats)
	case trained && c.Strays.Count > 0:
		c.Fault = c.findOtherOrder()
	case stated == "":
		c.Fault = c.findMixedOrders()
	}
	c.Fault = cmp.Or(c.Fault, c.findSwappedDates())
	firstYear := cmp.Or(statedYear, recalledYear)
	if firstYear == 0 && !trained {
		firstYear = c.findFirstYear(reader)
	}
	if firstYear != 0 {
		c.placeShortYears(reader, firstYear)
		c.DateFormat = withFirstYear(c.DateFormat, firstYear)
	}
	return true
}

// straysLookAlike reports whether a tenth of the rows are strays, and the first of them have the shape of the dates.
func (c *Column) straysLookAlike() bool {
	return 10*c.Strays.Count > c.table.Rows && !slices.ContainsFunc(c.Strays.Examples, func(text string) bool { return possibleOrders(text) == nil })
}

// dateFormats returns the format that the column is in, which is "" if it needs none, or several that fit equally well.
func (c *Column) dateFormats(stated string) []string {
	sample := c.sample(stated != "" || c.DateFormat != "")
	for _, format := range []string{stated, c.DateFormat} {
		if format != "" && mostlyDates(sample, format) {
			return []string{format}
		}
	}
	var formats []string
	for _, cell := range append(sample, c.firstUnordered()...) {
		for _, format := range ordersOf(cell.text) {
			if !slices.Contains(formats, format) && !slices.Contains(formats, swapSeparators.Replace(format)) {
				formats = append(formats, format)
			}
		}
	}
	known := cmp.Or(c.DateFormat, stated)
	switch {
	case len(formats) == 0 && c.Kind == Date:
		return []string{known}
	case len(formats) == 0:
		return []string{""}
	case c.Kind == Date && strings.Contains(known+swapSeparators.Replace(known), formats[0][2:3]): // rows that look alike are read alike
		return []string{known}
	}
	return c.breakTie(c.bestFormats(formats))
}

// firstUnordered returns, of a column known to hold dates, the first cell whose parts could be in several orders.
func (c *Column) firstUnordered() []sampled {
	if c.Kind != Date {
		return nil
	}
	for _, cells := range c.cells {
		for _, text := range cells.texts {
			if countDigits(text) < 4 && len(ordersOf(text)) > 0 {
				return []sampled{{text, Text}}
			}
		}
	}
	return nil
}

func mostlyDates(sample []sampled, format string) bool {
	reader, dates := newDateReader(format), 0
	for _, cell := range sample {
		if reader.reads(cell.text) {
			dates++
		}
	}
	return 2*dates > len(sample)
}

// holdsDates tells a date column from one of seasons such as 2011-12, and from
// one of numbers in which a spreadsheet turned a few cells into dates.
func (c *Column) holdsDates(format string) bool {
	texts := c.sample(false)
	if len(texts) > 1 && !slices.ContainsFunc(texts, func(cell sampled) bool { return !isSeason(cell.text) }) {
		return false
	}
	if format == "" && !slices.ContainsFunc(texts, func(cell sampled) bool { return IsDate(cell.text) }) {
		return false // which spares a column of numbers their spelling
	}
	return mostlyDates(c.sample(true), format)
}

// bestFormats returns the formats that read the most cells.
func (c *Column) bestFormats(formats []string) (best []string) {
	if len(formats) == 1 {
		return formats
	}
	fewest := c.table.Rows
	for _, format := range formats {
		if misses := c.misses(format, fewest); misses < fewest {
			best, fewest = []string{format}, misses
		} else if misses == fewest {
			best = append(best, format)
		}
	}
	return best
}

// misses counts the different texts that a format cannot read, and stops once past most.
func (c *Column) misses(format string, most int) int {
	reader, misses := newDateReader(format), 0
	for _, cells := range c.cells {
		for _, text := range cells.texts {
			if misses > most {
				return misses
			}
			if !c.isGap(text) && !reader.reads(text) {
				misses++
			}
		}
	}
	return misses
}

// breakTie drops the formats that custom or the cells speak against. Between
// points the day comes before the month. A year of two digits comes last between
// points and slashes, unless only the last part runs through the days of a month.
func (c *Column) breakTie(formats []string) []string {
	yearFirst := slices.IndexFunc(formats, func(format string) bool { return strings.HasPrefix(format, "%y") })
	if yearFirst >= 0 && len(formats) > 1 {
		others := slices.Delete(slices.Clone(formats), yearFirst, yearFirst+1)
		switch dayLast, yearLast := c.fillsMonths(formats[yearFirst]), slices.ContainsFunc(others, c.fillsMonths); {
		case dayLast && !yearLast:
			return formats[yearFirst:][:1]
		case yearLast && !dayLast || !strings.Contains(formats[yearFirst], "-"):
			formats = others
		}
	}
	if dayFirst := slices.IndexFunc(formats, func(format string) bool { return strings.HasPrefix(format, "%d.") }); dayFirst >= 0 {
		return formats[dayFirst:][:1]
	}
	return formats
}

// fillsMonths reports whether a format finds days from both ends of a month.
func (c *Column) fillsMonths(format string) bool {
	reader, early, late := newDateReader(format), false, false
	for _, cells := range c.cells {
		for _, text := range cells.texts {
			if moment, ok := reader.moment(text); ok {
				early, late = early || moment.Day() <= 3, late || moment.Day() >= 28
			}
			if early && late {
				return true
			}
		}
	}
	return false
}

// findAmbiguousDate looks for a cell that another format reads otherwise than the first one did.
func (c *Column) findAmbiguousDate(formats []string) *Error {
	for _, other := range formats[1:] {
		reader := newDateReader(other)
		for chunk, cells := range c.cells {
			for i, text := range cells.texts {
				if seconds, ok := reader.seconds(text, cells.typeOf(i)); ok && !c.isGap(text) && !math.IsNaN(cells.values[i]) && seconds != cells.values[i] {
					return Errorf(c.placeOf(chunk, i), "%s in column %s is ambiguous: every date there fits both %s and %s. For the first:",
						Show(text), Show(c.Name), formats[0], other).Fix("dataset.date_format", strconv.Quote(formats[0]))
				}
			}
		}
	}
	return nil
}

// findOtherOrder looks among a later file's strays for a date whose parts are
// in another order. The dates beside it would be read wrongly, and in silence.
func (c *Column) findOtherOrder() *Error {
	reader := newDateReader(c.DateFormat)
	for chunk, cells := range c.cells {
		for i, text := range cells.texts {
			if reader.reads(text) {
				continue
			}
			if formats := ordersOf(text); len(formats) > 0 {
				return Errorf(c.placeOf(chunk, i), "column %s holds %s, but its dates are read as %s. If this file has them as %s:",
					Show(c.Name), Show(text), cmp.Or(c.DateFormat, "%Y-%m-%d"), formats[0]).Fix("dataset.date_format", strconv.Quote(formats[0]))
			}
		}
	}
	return nil
}

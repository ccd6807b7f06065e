package table

import (
	"math"
	"strings"
)

// A column with no more than fewValues different cells may well be categories, whatever they look like.
const fewValues = 20

// survey is what a column's cells look like as numbers.
type survey struct {
	marks
	numbers int
	errors  int // spreadsheet errors and infinities
	words   int // the other cells that are not missing

	unit       string // that the numbers share
	magnitudes bool

	units   map[string]int // the number cells by unit, with "" for none
	letters map[string]int // the cells such as 1.2K by their letters, if they have no other unit
	spaced  int            // those of them such as 300 K
	amounts int            // the cells such as $1.2M
}

func (c *Column) survey() *survey {
	s, plain, texts := new(survey), 0, 0
	for _, cells := range c.cells {
		plain, texts = plain+cells.rows(), texts+len(cells.texts)
		s.marks.add(cells.marks())
	}
	if texts == 0 {
		s.numbers = plain
		return s
	}
	s.units, s.letters = map[string]int{}, map[string]int{}
	for _, cells := range c.cells {
		for i, count := range cells.textCounts() {
			switch text := cells.texts[i]; {
			case c.isGap(text):
			case IsErrorValue(text):
				s.errors += count
			case cells.typeOf(i) == Text:
				s.addText(text, count)
			case cells.typeOf(i) == StoredNumber:
				s.units[""] += count
			default:
				s.words += count
			}
			plain -= count
		}
	}
	s.units[""] += plain
	s.settleLetters()
	s.settleUnit()
	return s
}

func (s *survey) addText(text string, count int) {
	n, ok := splitNumeral(text)
	var point, comma bool
	if ok {
		_, point = n.value('.')
		_, comma = n.value(',')
	}
	switch {
	case !point && !comma:
		s.words += count
		return
	case !comma, point && (n.unit == "$" || n.unit == "£") && n.letters == "" && strings.Contains(n.body, ","):
		s.point += count
	case !point:
		s.comma += count
	}
	switch {
	case n.letters == "":
		s.units[n.unit] += count
	case n.unit != "":
		s.units[n.unit] += count
		s.amounts += count
	case n.spaced:
		s.spaced += count
		fallthrough
	default:
		s.letters[n.letters] += count
	}
}

// settleLetters decides whether the letters after numbers are magnitudes, as in
// 950 and 1.2K, or else units like any other, as in 300 K and 5m.
func (s *survey) settleLetters() {
	lettered := 0
	for _, count := range s.letters {
		lettered += count
	}
	thousands, common := s.letters["K"]+s.letters["k"] > 0, 10*lettered >= s.units[""]
	switch {
	case s.amounts > 0:
		s.magnitudes = true
	case len(s.letters) == 1 && s.spaced == lettered && s.units[""] == 0:
	default:
		s.magnitudes = thousands || common && (len(s.letters) > 1 || s.letters["M"] > 0)
	}
	for letters, count := range s.letters {
		if s.magnitudes {
			letters = ""
		}
		s.units[letters] += count
	}
}

// settleUnit finds the unit that the column's numbers share. Numbers with another count as words.
func (s *survey) settleUnit() {
	for unit, count := range s.units {
		if plural := unit + "s"; s.units[plural] > 0 && isPlural(plural, unit) {
			s.units[plural] += count
			delete(s.units, unit)
		}
	}
	total := 0
	for unit, count := range s.units {
		total += count
		fits := unit != "" && (IsSymbol(unit) || count > s.units[""])
		if fits && (s.unit == "" || count > s.units[s.unit] || count == s.units[s.unit] && unit < s.unit) {
			s.unit = unit
		}
	}
	s.numbers = s.units[""]
	if s.unit != "" {
		s.numbers += s.units[s.unit]
	}
	s.words += total - s.numbers
}

// kind tells a number column, even one with stray words, from a column of categories.
func (s *survey) kind(c *Column) Kind {
	const fewWords, manyValues = 2, 200
	lettered := s.unit != "" && !IsSymbol(s.unit) || s.magnitudes && s.amounts == 0
	switch {
	case c.Numeric:
		return Number
	case s.numbers == 0 && c.IsEmpty(c.table.Rows):
		return Number
	case s.numbers == 0:
		return Category
	case lettered && c.differentValues(fewValues/2) <= fewValues/2: // such as 1st, 4K or 36 months
		return Category
	case s.words == 0 && !s.magnitudes:
		return Number
	case c.holdsCodes(s.unit):
		return Category
	case s.words == 0, s.words <= fewWords && s.numbers > s.words:
		return Number
	case c.differentValues(fewValues) <= fewValues:
		return Category
	case s.numbers >= 4*s.words, c.differentWords(fewWords) <= fewWords:
		return Number
	case s.numbers > s.words && (c.hasFractions() || c.differentValues(manyValues) > manyValues):
		return Number
	}
	return Category
}

// differentValues counts the different cells, and stops once past most.
func (c *Column) differentValues(most int) int {
	seen, seenCells := map[string]bool{}, map[packed]bool{}
	for _, cells := range c.cells {
		for i := 0; i < cells.rows() && len(seen) <= most; i++ {
			if cells.packed.count > 0 && !cells.packed.at(i).isText() {
				if seenCells[cells.packed.at(i)] {
					continue
				}
				seenCells[cells.packed.at(i)] = true
			}
			seen[cells.spelling(i)] = true
		}
	}
	return len(seen)
}

// eachWord calls do with the texts that are not missing, errors or bare numbers, until it returns false.
func (c *Column) eachWord(do func(text string) bool) {
	for _, cells := range c.cells {
		for _, text := range cells.texts {
			value, isNumber := ParseNumber(text)
			if (!isNumber || math.Abs(value) > MaxMagnitude) && !c.isGap(text) && !IsErrorValue(text) && !do(text) {
				return
			}
		}
	}
}

// differentWords counts the different words, and stops once past most.
func (c *Column) differentWords(most int) int {
	seen := map[string]bool{}
	c.eachWord(func(text string) bool {
		seen[text] = true
		return len(seen) <= most
	})
	return len(seen)
}

func (c *Column) hasFractions() bool {
	for _, cells := range c.cells {
		for _, value := range cells.floats {
			if value-math.Floor(value) > 0 {
				return true
			}
		}
		for cell := range cells.packed.all() {
			if !cell.isText() && cell.value() != math.Floor(cell.value()) {
				return true
			}
		}
	}
	return false
}

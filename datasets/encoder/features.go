package encoder

import (
	"math"

	"percept/datasets/features"
	"percept/datasets/table"
	"percept/datasets/text"
	"percept/internal/kernel"
	"percept/internal/parallel"
)

// Compiled is an encoder that is ready to make the features of one form, for
// any number of tables. It is safe for concurrent use.
type Compiled struct {
	Encoder *Encoder
	Form    features.Form
	Layout  *features.Layout
	// PackFrom, if above 0, is the size in numbers from which a dense matrix is Packed where that pays.
	PackFrom int

	matchers []*Matcher       // for each input that is a category
	means    [][][]float32    // for each input, its Means.Tables
	texts    []*text.Compiled // for each input that is free text
}

// Compile prepares the encoder, which must not change afterwards.
func (e *Encoder) Compile(form features.Form) *Compiled {
	c := &Compiled{Encoder: e, Form: form, Layout: e.Layout()}
	c.matchers, c.means, c.texts = make([]*Matcher, len(e.Inputs)), make([][][]float32, len(e.Inputs)), make([]*text.Compiled, len(e.Inputs))
	for i := range e.Inputs {
		switch in := &e.Inputs[i]; in.Kind {
		case table.Category:
			c.matchers[i], c.means[i] = NewMatcher(in.Categories), in.Means.Tables()
		case Text:
			c.texts[i] = in.Text.Compile()
		}
	}
	return c
}

// Layout describes the blocks of every form.
func (e *Encoder) Layout() *features.Layout {
	layout := new(features.Layout)
	for i := range e.Inputs {
		e.Inputs[i].addTo(layout)
	}
	return layout
}

func (in *Input) addTo(l *features.Layout) {
	column := features.Column{Name: in.Name, Dense: features.Span{From: l.Inputs}, Numbers: features.Span{From: len(l.Numbers)}, Codes: features.Span{From: len(l.Codes)}}
	column.Terms.From = len(l.Terms)
	l.Inputs += in.Width()
	l.NonZero += in.Width()
	switch in.Kind {
	case Text:
		in.addTextTo(l)
	case table.Category:
		l.Codes = append(l.Codes, features.Category{Name: in.Name, Values: in.Categories})
		l.Measured += in.DenseMeans()
		l.NonZero -= in.Flags() - 1
		l.Numbers = append(l.Numbers, in.Means.names(in.Name)...)
	default:
		l.Measured += 1 + 2*len(in.Cycles)
		l.Numbers = append(l.Numbers, in.Name)
		for _, cycle := range in.Cycles {
			l.Numbers = append(l.Numbers, in.Name+" ("+cycle.part()+")")
		}
	}
	column.Dense.To, column.Numbers.To, column.Codes.To, column.Terms.To = l.Inputs, len(l.Numbers), len(l.Codes), len(l.Terms)
	l.Columns = append(l.Columns, column)
}

// Encode returns the features of some rows. It panics unless t has the input
// columns, as tables from package datasets do.
func (c *Compiled) Encode(t *table.Table, rows []int32) features.Set {
	return c.encode(c.sources(t), t, rows)
}

// EncodeFolds is Encode for training rows, each with a target and a fold.
// A row's Means come from the rows of the other folds.
func (c *Compiled) EncodeFolds(t *table.Table, rows []int32, folds []uint8) features.Set {
	type outcome struct {
		name  string
		prior float64
	}
	sources, known := c.sources(t), map[outcome][]float64{}
	residuals := make([][][]float64, len(sources))
	for i, s := range sources {
		for _, mean := range s.Means.Of {
			key := outcome{mean.Name, mean.Prior}
			if known[key] == nil {
				known[key] = subtract(c.Encoder.outcome(mean.Name, t, rows), mean.Prior)
			}
			residuals[i] = append(residuals[i], known[key])
		}
	}
	parallel.For(table.Threads(len(rows)*len(sources)), len(sources), func(i int) {
		if s := &sources[i]; s.Means.Counts != nil {
			cells := newCells(len(s.Categories), s.codes, s.column.Levels(), rows, folds)
			s.folds, s.foldMeans = folds, new(s.Means.crossFit(cells, residuals[i], len(c.Encoder.Classes) > 0))
		}
	})
	return c.encode(sources, t, rows)
}

func (c *Compiled) sources(t *table.Table) []source {
	sources := make([]source, len(c.Encoder.Inputs))
	for i := range sources {
		in := &c.Encoder.Inputs[i]
		s := source{Input: in, column: t.Column(in.Name), offset: c.Layout.Columns[i].Dense.From}
		if s.Kind == table.Category {
			s.codes, s.means = c.matchers[i].MatchLevels(s.column), c.means[i]
		}
		sources[i] = s
	}
	return sources
}

func (c *Compiled) encode(sources []source, t *table.Table, rows []int32) features.Set {
	set := c.Layout.Empty(c.Form)
	set.Rows = len(rows)
	for i, model := range c.texts {
		if model != nil {
			var terms []features.Terms
			sources[i].summaries, terms = model.Encode(sources[i].column.Texts(rows), c.Form.Terms)
			for j := range terms {
				set.Terms[c.Layout.Columns[i].Terms.From+j] = terms[j]
			}
		}
	}
	switch {
	case !c.Form.Dense:
	case c.Form.Precision == features.Float64:
		set.X64 = kernel.NewRows[float64](set.Rows, set.Inputs)
		encodeDense[float64](sources, t, rows, &set)
	case c.PackFrom > 0 && set.Rows*set.Inputs >= c.PackFrom && c.Layout.Packs(c.Form):
		set.Packed = features.NewPacked(set.Rows, set.Inputs, c.Layout.NonZero).Packed
		encodeDense[float32](sources, t, rows, &set)
	default:
		set.X32 = kernel.NewRows[float32](set.Rows, set.Inputs)
		encodeDense[float32](sources, t, rows, &set)
	}
	if c.Form.Numbers || c.Form.Codes {
		c.encodeColumns(sources, t, rows, &set)
	}
	return set
}

// encodeColumns fills the blocks that lie column by column.
func (c *Compiled) encodeColumns(sources []source, t *table.Table, rows []int32, set *features.Set) {
	selection := t.Select(rows)
	parallel.Workers(table.Threads(len(rows)*len(sources)), len(sources), func() func(int) {
		var values []float64
		return func(i int) {
			switch s, at := &sources[i], c.Layout.Columns[i]; {
			case s.Kind == table.Category:
				codes := s.codesOf(rows)
				if c.Form.Codes {
					set.Codes[at.Codes.From] = codes
				}
				if c.Form.Numbers {
					s.writeMeans(set.Numbers[at.Numbers.From:at.Numbers.To], codes)
				}
			case !c.Form.Numbers:
			case s.Kind == Text:
				s.writeTextNumbers(set.Numbers[at.Numbers.From:at.Numbers.To])
			default:
				if values == nil {
					values = make([]float64, len(rows))
				}
				s.column.Gather(values, selection)
				s.writeNumbers(set.Numbers[at.Numbers.From:at.Numbers.To], values)
			}
		}
	})
}

func (s *source) codesOf(rows []int32) []int32 {
	codes, levels := make([]int32, len(rows)), s.column.Levels().Codes
	for i, row := range rows {
		codes[i] = s.codes[levels[row]]
	}
	return codes
}

func (s *source) writeMeans(columns [][]float32, codes []int32) {
	for i := range columns {
		columns[i] = make([]float32, len(codes))
		for place, code := range codes {
			columns[i][place] = s.mean(i, place, code)
		}
	}
}

// writeNumbers gives a column as it is, and then for a date its place in each cycle.
func (s *source) writeNumbers(columns [][]float32, values []float64) {
	for i := range columns {
		columns[i] = make([]float32, len(values))
	}
	for row, value := range values {
		if math.Abs(value) > math.MaxFloat32 {
			value = math.Copysign(math.MaxFloat32, value)
		}
		columns[0][row] = float32(value)
	}
	for i, cycle := range s.Cycles {
		for row, value := range values {
			columns[1+i][row] = float32(cycle.phase(value) * cycle.Parts())
		}
	}
}

// Parts is how many days a year or a week has, or how many hours a day.
func (c Cycle) Parts() float64 {
	if c == Day {
		return 24
	}
	return c.Seconds() / daySeconds
}

// part names the place within a cycle. Weeks start as 1970 did.
func (c Cycle) part() string {
	return map[Cycle]string{Year: "day of the year", Week: "days since Thursday", Day: "hour"}[c]
}

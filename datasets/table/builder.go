package table

import (
	"cmp"
	"slices"

	"percept/internal/parallel"
)

// Rules say what cells alone cannot.
type Rules struct {
	// These are the keys of a spec's dataset.
	Decimal    string
	DateFormat string
	Missing    []string
	NotMissing []string
	Numeric    []string

	Targets []string // a column of clocks among them holds durations, for a time of day is no amount

	Predicting bool // the columns' kinds are those of a model, so no key can change them
	InSeconds  bool // a bare number in a column of durations is seconds, whatever its size

	// Independent rows may come from different writers. Each is read by training's decimal
	// mark and date format, and never by what other rows show.
	Independent bool

	// The separators of this file and of the training file hint at the decimal mark.
	Separator, TrainingSeparator string

	// Each list is nil or has an entry for each column.
	Declared []Field // what the file says of the column
	Fields   []Field // how the column must be read. One with no Kind is worked out.
}

// Builder turns the chunks of one file into tables. What it learns from some
// chunks about decimal marks and date formats holds for later ones.
type Builder struct {
	rules   Rules
	missing *missing
	names   Names
	columns []reading

	before []reading // the columns before the latest Build
}

// reading is what a builder knows of one column.
type reading struct {
	Field
	declared Field
	isTarget bool
	trained  bool   // Field came from a training file, or from a spec's task
	recalled string // the decimal mark that came with Field
	shown    marks  // by the cells so far
	used     byte   // the decimal mark that earlier rows depend on, or 0

	inSeconds bool // bare numbers that stand for durations are known to be seconds
}

// NewBuilder returns a builder for a file with the named columns.
func NewBuilder(names []string, rules Rules) *Builder {
	b := &Builder{rules: rules, missing: newMissing(rules.Missing), columns: make([]reading, len(names))}
	for i, field := range rules.Fields {
		b.columns[i] = reading{Field: field, trained: field.Kind != "", recalled: field.Decimal, inSeconds: rules.InSeconds}
	}
	for i, field := range rules.Declared {
		b.columns[i].declared = field
	}
	b.names = NewNames(names)
	for _, name := range rules.Numeric {
		if i := b.names.Index(name); i >= 0 {
			b.columns[i].Numeric = true
		}
	}
	for _, name := range rules.Targets {
		if i := b.names.Index(name); i >= 0 {
			b.columns[i].isTarget = true
		}
	}
	for i, name := range names {
		r := &b.columns[i]
		r.Name, r.NotMissing = name, slices.Concat(r.NotMissing, rules.NotMissing)
	}
	return b
}

// Build gives each column its kind and values. The chunks belong to the table from then on.
func (b *Builder) Build(chunks []*Chunk) *Table {
	b.before = append(b.before[:0], b.columns...)
	if b.rules.Independent {
		defer b.Undo()
	}
	columns := make([]*Column, len(b.columns))
	for i := range columns {
		columns[i] = &Column{Field: b.columns[i].Field, missing: b.missing, cells: make([]*Cells, len(chunks))}
		for j, chunk := range chunks {
			columns[i].cells[j] = &chunk.columns[i]
		}
	}
	t := newTable(chunks, columns, b.names)
	t.numeric, t.predicting = b.rules.Numeric, b.rules.Predicting
	each := func(do func(*Column, *reading)) {
		parallel.For(Threads(t.Rows*len(columns)), len(columns), func(i int) { do(columns[i], &b.columns[i]) })
	}

	each(b.chooseKind)
	file := b.fileMarks()
	each(func(c *Column, r *reading) {
		if c.Kind == Number {
			c.readNumbers(b.chooseMark(c, r, file), r)
			c.Fault = cmp.Or(c.Fault, c.checkSeconds(r, b.rules.Independent))
		}
		r.Field = c.Field
	})
	t.RefuseStrays()
	return t
}

// Undo forgets what the latest Build learned.
func (b *Builder) Undo() { copy(b.columns, b.before) }

// chooseKind settles a column's kind. It reads dates, and for numbers adds to what is known of their decimal mark.
func (b *Builder) chooseKind(c *Column, r *reading) {
	for _, cells := range c.cells {
		b.missing.expose(cells)
	}
	c.Unusable = c.findUncomputed()
	if c.Kind == "" && !(c.Numeric && r.declared.Kind == Category) {
		c.Kind = r.declared.Kind
	}
	if c.Kind == "" {
		if c.Duration = c.findDuration(r.isTarget); c.Duration != "" {
			c.Kind = Number
		}
	}
	if c.Kind == Category || c.Kind != Number && c.readDates(cmp.Or(r.declared.DateFormat, b.rules.DateFormat), r.trained, b.rules.Independent) {
		return
	}
	s := c.survey()
	if c.Kind == "" {
		if c.Kind = s.kind(c); c.Kind == Category {
			return
		}
		c.Unit, c.Magnitudes = cmp.Or(s.unit, r.declared.Unit), s.magnitudes
	}
	r.shown.add(s.marks)
}

package datasets

import (
	"iter"
	"os"
	"slices"

	"percept/datasets/encoder"
	"percept/datasets/readers"
	"percept/datasets/table"
	"percept/internal/phrase"
)

// Batch is some consecutive rows of a file.
type Batch struct {
	Table *table.Table // has the encoder's inputs, and its targets if the file does
	Kept  [][]string   // for each kept column, its cells as written

	// Independent rows are lines of live JSON. One that has no answer need not end the reading.
	Independent bool
}

// Stream reads source.Path for prediction, in batches typed by the encoder's
// columns. Delimited text takes constant memory. A file with a header and no
// rows gives one empty batch. Of source, only the path, the labels' path, the
// options, Relabel and MaybeJSON are used.
//
// From stdin or a pipe, rows come as soon as they have arrived. A bad line of JSON
// then gives a *RowError, and the sequence goes on. Any other error ends it, after the rows above.
func Stream(source Source, e *encoder.Encoder, keep []string) iter.Seq2[Batch, error] {
	return func(yield func(Batch, error) bool) {
		s := newStream(source, e, keep)
		if readers.IsLive(source.Path) {
			s.request.Live, s.request.MaybeJSON, s.request.Required = true, source.MaybeJSON, neverMissing(e)
		}
		file, err := readers.Open(s.request)
		if err != nil {
			yield(Batch{}, err)
			return
		}
		defer file.Close()
		if err := s.match(file); err != nil {
			yield(Batch{}, err)
			return
		}
		if file.Arrivals != nil {
			s.eachArrival(file, yield)
		} else {
			s.each(file, yield)
		}
	}
}

func (s *stream) each(file *readers.File, yield func(Batch, error) bool) {
	empty := true
	next, stop := iter.Pull2(file.Chunks)
	defer stop()
	for chunk, err, more := next(); more; chunk, err, more = next() {
		var batch Batch
		if empty = false; err == nil {
			batch, err = s.batch([]*table.Chunk{chunk})
		}
		if fault, ok := err.(*table.Error); ok && fault.Key == table.NumericKey {
			err = s.countStrays(batch.Table, next)
		}
		if !yield(batch, err) || err != nil {
			return
		}
	}
	if err := s.findColumns(file, slices.DeleteFunc(slices.Clone(file.Names), func(name string) bool { return slices.Contains(file.Absent, name) })); err != nil {
		yield(Batch{}, err)
	} else if empty {
		yield(s.batch(nil))
	}
}

// countStrays reads on from a batch that has strays, so that one message and one fix cover
// the whole file. It does not wait on a pipe, which may never end.
func (s *stream) countStrays(first *table.Table, next func() (*table.Chunk, error, bool)) error {
	info, err := os.Stat(s.request.Path)
	for ends := err == nil && (info.Mode().IsRegular() || info.IsDir()); ends; {
		chunk, err, more := next()
		if !more || err != nil {
			break
		}
		for i, column := range s.builder.Build([]*table.Chunk{chunk}).Columns {
			first.Columns[i].Strays.Add(column.Strays)
		}
	}
	first.RefuseStrays()
	at := slices.IndexFunc(first.Columns, func(c *table.Column) bool { return c.Fault != nil && c.Fault.Key == table.NumericKey })
	return first.Columns[at].Fault
}

// FromRecords types rows that are in memory by the encoder's columns, as Stream does for a file.
func FromRecords(header []string, records [][]string, e *encoder.Encoder) (*table.Table, error) {
	s := newStream(Source{Path: "records"}, e, nil)
	s.inSeconds = true
	file, err := readers.FromRecords(header, records, s.request)
	if err != nil {
		return nil, err
	}
	if err := s.match(file); err != nil {
		return nil, err
	}
	var chunks []*table.Chunk
	for chunk, err := range file.Chunks {
		if err != nil {
			return nil, err
		}
		chunks = append(chunks, chunk)
	}
	batch, err := s.batch(chunks)
	return batch.Table, err
}

// stream types the chunks of one file by an encoder.
type stream struct {
	encoder *encoder.Encoder
	relabel map[string]string
	keep    []string
	fields  []table.Field // the inputs, then the targets
	request readers.Request

	inSeconds   bool // a program gave the rows, and so keeps to the model's unit of time
	independent bool // as in Batch

	builder *table.Builder
	kept    []int // the columns that keep names
}

func newStream(source Source, e *encoder.Encoder, keep []string) *stream {
	s := &stream{encoder: e, relabel: source.Relabel, keep: keep, fields: encoderFields(e)}
	s.request = readers.Request{
		Path: source.Path, LabelsPath: source.LabelsPath, LabelsName: e.Targets[0].Name, Predicting: true,
		Options: remembered(source.Options, e), Spelled: slices.Concat(textNames(s.fields), keep),
	}
	for _, field := range s.fields {
		s.request.Expected = append(s.request.Expected, field.Name)
	}
	if e.FileColumns > 0 {
		s.request.NameColumns = s.nameColumns
	}
	return s
}

// nameColumns names the columns of a file without a header. It may have all the
// columns of the training file, all but the targets, or only the inputs.
func (s *stream) nameColumns(width int) ([]string, error) {
	all := make([]string, min(s.encoder.FileColumns, table.MaxColumns))
	for i := range all {
		all[i] = readers.NumberedName(i)
	}
	among := func(fields []table.Field) func(string) bool {
		names := map[string]bool{}
		for _, field := range fields {
			names[field.Name] = true
		}
		return func(name string) bool { return names[name] }
	}
	isInput, isTarget := among(s.fields[:len(s.encoder.Inputs)]), among(s.fields[len(s.encoder.Inputs):])
	for _, leftOut := range []func(string) bool{among(nil), isTarget, func(name string) bool { return !isInput(name) }} {
		if names := slices.DeleteFunc(slices.Clone(all), leftOut); len(names) == width {
			return names, nil
		}
	}
	return nil, table.Errorf(s.request.Path, "the file has no header and %s. The model needs the %d of its training file, with or without the target; or add a header with names such as c1",
		phrase.Count(width, "column"), len(all))
}

// match finds the inputs and the kept columns in the file.
func (s *stream) match(file *readers.File) error {
	if err := s.findColumns(file, file.Names); err != nil {
		return err
	}
	names := table.NewNames(file.Names)
	for _, name := range s.keep {
		s.kept = append(s.kept, names.Index(name))
	}
	rules := s.request.Rules()
	rules.TrainingSeparator, rules.Predicting, rules.InSeconds = s.encoder.Separator, true, s.inSeconds
	s.independent = s.request.Live && file.Format == readers.JSONLines
	rules.Independent = s.independent
	s.builder = newBuilder(file, rules, s.fields, table.Category)
	return nil
}

// findColumns makes sure that all the columns that are needed are among those present.
func (s *stream) findColumns(file *readers.File, present []string) error {
	names := table.NewNames(present)
	lacking := func(name, who string) error { return noSuchColumn(s.request.Path, file.Headerless, present, name, who) }
	var absent []string
	for _, in := range s.encoder.Inputs {
		if names.Index(in.Name) < 0 {
			absent = append(absent, in.Name)
		}
	}
	if len(absent) > 1 {
		return lacking(absent[0], "the model needs along with "+table.ShowAll(absent[1:]))
	} else if len(absent) == 1 {
		return lacking(absent[0], "the model needs")
	}
	isAbsent := func(name string) bool { return names.Index(name) < 0 }
	if at := slices.IndexFunc(s.keep, isAbsent); at >= 0 {
		return lacking(s.keep[at], "--keep names")
	}
	if at := slices.IndexFunc(s.request.Numeric, isAbsent); at >= 0 {
		return lacking(s.request.Numeric[at], table.NumericKey+" names")
	}
	return nil
}

func (s *stream) batch(chunks []*table.Chunk) (Batch, error) {
	batch := Batch{Kept: make([][]string, len(s.kept)), Independent: s.independent}
	for i, column := range s.kept {
		for _, chunk := range chunks {
			batch.Kept[i] = append(batch.Kept[i], chunk.Spellings(column)...)
		}
	}
	batch.Table = s.builder.Build(chunks)
	for _, field := range s.fields {
		if column := batch.Table.Column(field.Name); column != nil && checkColumn(column, field.Kind) != nil {
			return batch, checkColumn(column, field.Kind)
		}
	}
	if target := batch.Table.Column(s.encoder.Targets[0].Name); target != nil {
		relabel(target, s.relabel)
	}
	return batch, nil
}

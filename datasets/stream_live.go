package datasets

import (
	"slices"

	"percept/datasets/encoder"
	"percept/datasets/readers"
	"percept/datasets/table"
)

// RowError says why one row has no answer. The rows after it can still be read.
type RowError struct{ Err error }

func (e *RowError) Error() string { return e.Err.Error() }
func (e *RowError) Unwrap() error { return e.Err }

// neverMissing names the inputs that every training row had. A line of JSON that lacks one has likely misspelt it.
func neverMissing(e *encoder.Encoder) (names []string) {
	for i := range e.Inputs {
		in := &e.Inputs[i]
		hadNone := in.FlagMissing || in.Profile.Missing > 0 || slices.Contains(in.Categories, "") || in.Kind == table.Category && in.Profile.IsPooled("")
		if !hadNone {
			names = append(names, in.Name)
		}
	}
	return names
}

func (s *stream) eachArrival(file *readers.File, yield func(Batch, error) bool) {
	yieldRows := s.yieldEachLine
	if !s.independent {
		yieldRows = s.yieldUntilBad
		if !yield(s.batch(nil)) { // the header is answered too
			return
		}
	}
	for arrival, err := range file.Arrivals {
		if err != nil {
			yield(Batch{}, err)
			return
		}
		if !yieldRows(arrival, yield) {
			return
		}
	}
}

// try makes one batch of an arrival. If it fails, nothing is learned from the rows.
func (s *stream) try(arrival readers.Arrival) (Batch, error) {
	chunks, err := arrival.Chunks()
	if err != nil {
		return Batch{}, err
	}
	batch, err := s.batch(chunks)
	if err != nil {
		s.builder.Undo()
	}
	return batch, err
}

// yieldEachLine gives independent lines as one batch, or halves them until each bad one stands alone.
func (s *stream) yieldEachLine(lines readers.Arrival, yield func(Batch, error) bool) bool {
	batch, err := s.try(lines)
	if err == nil {
		return yield(batch, nil)
	}
	if halves := lines.Halves(); halves != nil {
		return s.yieldEachLine(halves[0], yield) && s.yieldEachLine(halves[1], yield)
	}
	return yield(Batch{}, &RowError{err})
}

// yieldUntilBad gives the rows above the first bad one, and then its error.
func (s *stream) yieldUntilBad(rows readers.Arrival, yield func(Batch, error) bool) bool {
	batches, err := s.goodRows(rows)
	for _, batch := range batches {
		if !yield(batch, nil) {
			return false
		}
	}
	if err != nil {
		yield(Batch{}, err)
	}
	return err == nil
}

// goodRows finds the first bad row by halving. If a fault shows only
// in several rows together, all of those count as bad.
func (s *stream) goodRows(rows readers.Arrival) (good []Batch, err error) {
	batch, wholeErr := s.try(rows)
	if wholeErr == nil {
		return []Batch{batch}, nil
	}
	for _, half := range rows.Halves() {
		more, err := s.goodRows(half)
		if good = append(good, more...); err != nil {
			return good, err
		}
	}
	return nil, wholeErr
}

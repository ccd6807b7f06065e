package predictor

import (
	"fmt"
	"iter"
	"math"
	"runtime"
	"slices"

	"percept/datasets"
	"percept/datasets/table"
	"percept/internal/detmath"
	"percept/models"
)

// Answer is the model's answer for one row.
type Answer struct {
	Class   string    // empty for regression
	Outputs []float64 // one for each of Predictor.Units

	Lower, Upper []float64 // the range of each output, for a model trained with decision.interval
}

// PredictRows answers for rows of text cells, spelt as in a CSV file. The header
// names their columns, in any order; columns that the model does not use are ignored.
func (p *Predictor) PredictRows(header []string, rows [][]string) ([]Answer, error) {
	t, err := datasets.FromRecords(header, rows, p.Encoder)
	if err != nil {
		return nil, err
	}
	answers := make([]Answer, 0, t.Rows)
	for batch := range p.batches(datasets.Batch{Table: t}) {
		if err := p.checkFinite(batch); err != nil {
			return nil, err
		}
		for i := range batch.Rows {
			answers = append(answers, batch.Answer(i))
		}
	}
	return answers, nil
}

// Batch is some consecutive rows of a file, with the answers for them.
type Batch struct {
	Table *table.Table // has the inputs, and the targets if the file does
	Rows  []int32      // the batch's rows in Table
	Kept  [][]string   // for each kept column, those rows' cells as written
	models.Predictions
	Added []float64 // rows x the columns that a Writer was told to add

	classes     []string
	independent bool // as in datasets.Batch
}

// Slice shares rows [from, to).
func (b *Batch) Slice(from, to int) *Batch {
	some, added := *b, len(b.Added)/max(1, len(b.Rows))
	some.Rows, some.Predictions, some.Added, some.Kept = b.Rows[from:to], b.Predictions.Slice(from, to), b.Added[from*added:to*added], nil
	for _, cells := range b.Kept {
		some.Kept = append(some.Kept, cells[from:to])
	}
	return &some
}

// Answer returns the answer for the batch's row of that index, from 0.
func (b *Batch) Answer(row int) Answer {
	end := (row + 1) * b.Units
	answer := Answer{Outputs: b.Outputs[end-b.Units : end : end]}
	if len(b.classes) > 0 {
		answer.Class = b.classes[b.Classes[row]]
	}
	if b.Lower != nil {
		answer.Lower, answer.Upper = b.Lower[end-b.Units:end:end], b.Upper[end-b.Units:end:end]
	}
	return answer
}

// PredictFile answers for every row of source.Path, a batch at a time, and
// passes on the cells of the columns to keep. Delimited text takes constant
// memory. From stdin or a pipe, rows are answered as they arrive. An error ends the
// sequence, unless it is the *datasets.RowError of a line of JSON that came so.
func (p *Predictor) PredictFile(source datasets.Source, keep ...string) iter.Seq2[*Batch, error] {
	return func(yield func(*Batch, error) bool) {
		for rows, err := range datasets.Stream(source, p.Encoder, keep) {
			if err != nil {
				if !yield(nil, err) {
					return
				}
				continue
			}
			for batch := range p.batches(rows) {
				if !p.YieldFinite(batch, yield) {
					return
				}
			}
		}
	}
}

// YieldFinite passes on a batch, and reports whether the sequence goes on. If some row's numbers
// overflow, it passes on the rows one by one, with an error for that one. For a line of live JSON that is a RowError.
func (p *Predictor) YieldFinite(batch *Batch, yield func(*Batch, error) bool) bool {
	switch err := p.checkFinite(batch); {
	case err == nil:
		return yield(batch, nil)
	case len(batch.Rows) > 1:
	case batch.independent:
		return yield(nil, &datasets.RowError{Err: err})
	default:
		yield(nil, err)
		return false
	}
	for row := range batch.Rows {
		if !p.YieldFinite(batch.Slice(row, row+1), yield) {
			return false
		}
	}
	return true
}

// batchNumbers bounds a batch's inputs and outputs. A few bytes of a file may
// stand for thousands of each, so the reader's own bound is not enough.
const batchNumbers = 1 << 20

// batches answers for a table's rows. A table with none gives one empty batch.
func (p *Predictor) batches(read datasets.Batch) iter.Seq[*Batch] {
	return func(yield func(*Batch) bool) {
		t, step := read.Table, max(1, batchNumbers/(p.Encoder.Width()+len(p.Units())))
		for first := 0; first < max(t.Rows, 1); first += step {
			end := min(first+step, t.Rows)
			batch := &Batch{Table: t, Rows: table.Range(first, end), classes: p.Encoder.Classes, independent: read.Independent}
			for _, cells := range read.Kept {
				batch.Kept = append(batch.Kept, cells[first:end])
			}
			batch.Predictions = p.Predict(t, batch.Rows, runtime.GOMAXPROCS(0))
			if !yield(batch) {
				return
			}
		}
	}
}

func (p *Predictor) checkFinite(b *Batch) error {
	overflow := func(row int) error {
		return fmt.Errorf("%s: this row's numbers are so far beyond those of training that the model's %s sums overflow",
			b.Table.Place(int(b.Rows[row])), p.Model.Features().Precision)
	}
	for i, score := range b.Scores {
		if math.IsNaN(score) || math.IsInf(b.Outputs[i], 0) {
			return overflow(i / b.Units)
		}
	}
	for _, numbers := range [][]float64{b.Lower, b.Upper, b.Added} {
		if i := slices.IndexFunc(numbers, func(x float64) bool { return !detmath.Finite(x) }); i >= 0 {
			return overflow(i / (len(numbers) / len(b.Rows)))
		}
	}
	return nil
}

// NewBatch returns a batch of answers that are known already, for a Writer.
func (p *Predictor) NewBatch(rows []int32, kept [][]string, answers models.Predictions) *Batch {
	return &Batch{Rows: rows, Kept: kept, Predictions: answers, classes: p.Encoder.Classes}
}

// Package linear is ridge and logistic regression on sparse inputs: a broken line
// for each number, a weight for each value of a category, and one for each term of a text.
//
// Its epochs walk from a strong penalty to a weak one, so that stopping early chooses the penalty.
package linear

import (
	"errors"
	"slices"

	"percept/datasets/features"
	"percept/internal/detmath"
	"percept/models"
	"percept/models/internal/scoring"
)

// Model is a trained linear model. With classes, a softmax follows its sums. The
// first of two classes has a sum of 0, so that they need only one column of weights.
type Model struct {
	Units  int // the classes or the targets
	Curves []Curve
	// Weights has a row for the bias; then for each curve a row for each knot and one
	// for a missing number; then a row for each code; then one for each term.
	Weights []float64
	Classes bool
}

// Curve says where one number's broken line bends. Beyond its ends the line is level.
type Curve struct {
	Number int       // the column in the block of numbers
	Knots  []float64 // two or more, rising
}

var form = features.Form{Precision: features.Float32, Numbers: true, Codes: true, Terms: true}

func (*Model) Family() string          { return "linear" }
func (*Model) Features() features.Form { return form }
func (m *Model) Outputs() models.Outputs {
	return models.Outputs{Units: m.Units, Probabilities: m.Classes}
}

func (m *Model) Numbers() (numbers [][]float64) {
	for _, curve := range m.Curves {
		numbers = append(numbers, curve.Knots)
	}
	return append(numbers, m.Weights)
}

// columnsFor returns the width of the weights.
func columnsFor(task models.Task) int {
	if task.Classes == 2 {
		return 1
	}
	return task.Classes + task.Targets
}

// offsets gives the first row of the weights for each curve, category and text.
type offsets struct {
	curves, codes, terms []int
	rows                 int
}

func offsetsOf(curves []Curve, layout *features.Layout) offsets {
	o := offsets{rows: 1}
	take := func(firsts *[]int, rows int) {
		*firsts = append(*firsts, o.rows)
		o.rows += rows
	}
	for _, curve := range curves {
		take(&o.curves, len(curve.Knots)+1)
	}
	for _, category := range layout.Codes {
		take(&o.codes, len(category.Values))
	}
	for _, terms := range layout.Terms {
		take(&o.terms, terms)
	}
	return o
}

// locate returns the knot before x, and x's share of the way to the next.
func (c *Curve) locate(x float64) (knot int, share float64) {
	for knot < len(c.Knots)-2 && c.Knots[knot+1] <= x {
		knot++
	}
	return knot, max(0, min(1, (x-c.Knots[knot])/(c.Knots[knot+1]-c.Knots[knot])))
}

// eachInput calls visit with the inputs of one row that are not 0, by their rows in the weights.
func eachInput(curves []Curve, at *offsets, set *features.Set, row int, visit func(input int, value float64)) {
	visit(0, 1)
	for i := range curves {
		curve := &curves[i]
		x := float64(set.Numbers[curve.Number][row])
		if x != x {
			visit(at.curves[i]+len(curve.Knots), 1)
			continue
		}
		knot, share := curve.locate(x)
		if share < 1 {
			visit(at.curves[i]+knot, 1-share)
		}
		if share > 0 {
			visit(at.curves[i]+knot+1, share)
		}
	}
	for i, first := range at.codes {
		if code := set.Codes[i][row]; code != features.Unseen {
			visit(first+int(code), 1)
		}
	}
	for i, first := range at.terms {
		indexes, values := set.Terms[i].Row(row)
		for j, index := range indexes {
			visit(first+int(index), float64(values[j]))
		}
	}
}

func (m *Model) Compile(shape models.Shape) (models.Scorer, error) {
	const chunkRows = 2048
	at := offsetsOf(m.Curves, shape.Layout)
	unsound := func(c Curve) bool { return c.Number >= len(shape.Layout.Numbers) || len(c.Knots) < 2 }
	if len(m.Weights) != at.rows*columnsFor(shape.Task) || slices.ContainsFunc(m.Curves, unsound) {
		return nil, errors.New("the linear model's weights do not fit its inputs")
	}
	return &scoring.Scorer{Model: scoring.Model{
		Task: shape.Task, Units: m.Units, ChunkRows: chunkRows,
		Check:     func(set *features.Set) error { return shape.Layout.Check(form, set) },
		NewWorker: func() scoring.Worker { return m.newWorker(shape.Task, &at) },
	}}, nil
}

func (m *Model) newWorker(task models.Task, at *offsets) scoring.Worker {
	columns := columnsFor(task)
	return func(set *features.Set, from, to int, into models.Predictions) {
		clear(into.Outputs)
		for row := from; row < to; row++ {
			outputs := into.Outputs[(row-from)*m.Units:][:m.Units]
			sums := outputs[m.Units-columns:]
			eachInput(m.Curves, at, set, row, func(input int, value float64) {
				for u, weight := range m.Weights[input*columns:][:columns] {
					sums[u] += float64(value * weight)
				}
			})
			if m.Classes {
				detmath.Softmax(outputs)
			}
		}
		into.Decide(task, 0.5)
	}
}

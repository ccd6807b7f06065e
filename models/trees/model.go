package trees

import (
	"fmt"
	"math"

	"percept/datasets/features"
	"percept/models"
	"percept/models/internal/scoring"
	"percept/models/trees/internal/forest"
	"percept/models/trees/internal/loss"
	"percept/models/trees/internal/rows"
)

// Model is a trained forest.
type Model struct {
	Forest  forest.Forest
	Classes int  // 0 for regression
	Compact bool // it is stored in the short text
}

func (*Model) Family() string          { return Family{}.Name() }
func (*Model) Features() features.Form { return form }

// Outputs has a unit for each class, though two classes share their trees.
func (m *Model) Outputs() models.Outputs {
	return models.Outputs{Units: max(m.Classes, len(m.Forest.Base)), Probabilities: m.Classes > 0}
}

// Numbers has the base, each table of target means, and each tree. A tree lists
// the column and the threshold or codes of each split, and then its leaves.
func (m *Model) Numbers() [][]float64 {
	all := [][]float64{appendWidened(nil, m.Forest.Base)}
	for _, mean := range m.Forest.Means {
		all = append(all, appendWidened(nil, mean.Values))
	}
	for _, tree := range m.Forest.Trees {
		numbers := make([]float64, 0, 3*len(tree.Leaves))
		for _, split := range tree.Splits {
			numbers = appendWidened(append(numbers, float64(split.Feature.Index)), split.Values)
			if split.Feature.Kind != forest.Category {
				numbers = append(numbers, min(float64(split.Threshold), math.MaxFloat32))
			}
		}
		all = append(all, appendWidened(numbers, tree.Leaves))
	}
	return all
}

func appendWidened[E int32 | float32](dst []float64, values []E) []float64 {
	for _, value := range values {
		dst = append(dst, float64(value))
	}
	return dst
}

func dataOf(set *features.Set) *forest.Data {
	return &forest.Data{Rows: set.Rows, Numbers: set.Numbers, Categories: set.Codes}
}

func shapeOf(layout *features.Layout, means []forest.TargetMean) forest.Shape {
	shape := forest.Shape{Numbers: len(layout.Numbers), Means: len(means)}
	for _, category := range layout.Codes {
		shape.Values = append(shape.Values, len(category.Values))
	}
	return shape
}

// Compile checks every tree, so that scoring need not.
func (m *Model) Compile(shape models.Shape) (models.Scorer, error) {
	f, outputs := &m.Forest, loss.Outputs(shape.Task)
	if m.Classes != shape.Task.Classes || len(f.Base) != outputs || len(f.Trees)%outputs != 0 {
		return nil, fmt.Errorf("the forest has %d trees for %d outputs, but the task takes rounds of %d", len(f.Trees), len(f.Base), outputs)
	}
	columns := shapeOf(shape.Layout, f.Means)
	for i, mean := range f.Means {
		if mean.Category < 0 || mean.Category >= len(columns.Values) || len(mean.Values) != 1+columns.Values[mean.Category] {
			return nil, fmt.Errorf("table %d of target means fits no category", i+1)
		}
	}
	for i := range f.Trees {
		if err := f.Trees[i].Check(columns); err != nil {
			return nil, fmt.Errorf("tree %d: %w", i+1, err)
		}
	}
	add := f.FastAdd()
	return &scoring.Scorer{Model: scoring.Model{
		Task: shape.Task, Units: m.Outputs().Units, ChunkRows: rows.Block,
		Check:     func(set *features.Set) error { return shape.Layout.Check(form, set) },
		NewWorker: func() scoring.Worker { return newWorker(shape.Task, f.Base, add) },
	}}, nil
}

func newWorker(task models.Task, base []float32, add forest.Adder) scoring.Worker {
	scores := make([][]float32, len(base)) // outputs x rows
	scoresOf := func(output int) []float32 { return scores[output] }
	var data forest.Data
	return func(set *features.Set, from, to int, into models.Predictions) {
		for output := range scores {
			scores[output] = scores[output][:0]
			for range to - from {
				scores[output] = append(scores[output], base[output])
			}
		}
		data = *dataOf(set)
		add(scoresOf, &data, rows.Span{From: from, To: to})
		data = forest.Data{} // an idle worker must not keep the rows alive
		answer(task, scores, 0, into)
	}
}

// answer fills predictions from scores, outputs x rows, that start at some row.
func answer(task models.Task, scores [][]float32, first int, into models.Predictions) {
	for row := range len(into.Outputs) / into.Units {
		loss.Answer(task, into.Outputs[row*into.Units:][:into.Units], scores, first+row)
	}
	into.Decide(task, 0.5)
}

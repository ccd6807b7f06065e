package perceptron

import (
	"fmt"
	"slices"

	"percept/datasets/features"
	"percept/internal/kernel"
	"percept/models"
	"percept/models/internal/nn"
	"percept/models/internal/scoring"
)

// NewScorer compiles a trained perceptron. It copies the weights.
func NewScorer(layer nn.Layer, precision features.Precision, task models.Task) (models.Scorer, error) {
	if err := layer.CheckShape(); err != nil {
		return nil, fmt.Errorf("layer 1: %w", err)
	}
	if !slices.Contains(Activations(), layer.Activation) {
		return nil, fmt.Errorf("layer 1: a perceptron has no activation %q", layer.Activation)
	}
	if precision == features.Float64 {
		return newScorer[float64](layer, task)
	}
	return newScorer[float32](layer, task)
}

func newScorer[T kernel.Float](layer nn.Layer, task models.Task) (models.Scorer, error) {
	units := newUnits[T](layer)
	newWorker := func() scoring.DenseWorker[T] {
		p := newPass(units, scoring.DenseRows)
		return func(x []T, rows int, into models.Predictions) {
			p.x(rows).CopyRows(x)
			p.run(rows)
			p.answer(task, rows, into)
		}
	}
	return scoring.NewDense(scoring.Dense[T]{Task: task, Inputs: layer.Sources(), Units: layer.Cols, OwnScores: true, NewWorker: newWorker})
}

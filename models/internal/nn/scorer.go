package nn

import (
	"percept/datasets/features"
	"percept/internal/kernel"
	"percept/models"
	"percept/models/internal/scoring"
)

// NewScorer compiles a trained network. It copies the weights.
func NewScorer(layers []Layer, precision features.Precision, task models.Task) (models.Scorer, error) {
	if err := CheckLayers(layers); err != nil {
		return nil, err
	}
	if precision == features.Float64 {
		return newScorer[float64](layers, task)
	}
	return newScorer[float32](layers, task)
}

func newScorer[T kernel.Float](layers []Layer, task models.Task) (models.Scorer, error) {
	network := Compile[T](layers)
	newWorker := func() scoring.DenseWorker[T] {
		forward := network.NewForward()
		return func(x []T, rows int, into models.Predictions) {
			forward.Inputs(rows).CopyRows(x)
			forward.Answer(task, rows, into)
		}
	}
	return scoring.NewDense(scoring.Dense[T]{Task: task, Inputs: network.Inputs(), Units: network.Units(), NewWorker: newWorker})
}

// Forward takes rows through a Network, for one goroutine. It keeps its buffers,
// and the program for each count of rows.
type Forward[T kernel.Float] struct {
	network  *Network[T]
	pass     *pass[T]
	programs []*kernel.Program // up to the last layer's sums, by the count of rows
	output   *Output[T]        // on those sums, in place
}

// NewForward allocates nothing until it is given rows.
func (n *Network[T]) NewForward() *Forward[T] { return &Forward[T]{network: n} }

// Inputs returns so many rows for the caller to fill.
func (f *Forward[T]) Inputs(rows int) kernel.Matrix[T] {
	if rows >= len(f.programs) {
		f.pass, f.programs = newPass(f.network, rows, false), make([]*kernel.Program, rows+1)
		last := len(f.network.layers) - 1
		f.output = outputOn(f.network.last().activation, f.pass.outputs(last), f.pass.slopes[last])
	}
	return f.pass.activations[0].values().SliceRows(0, rows)
}

func (f *Forward[T]) Run(rows int) kernel.Matrix[T] {
	f.sum(rows)
	f.output.Activate(rows)
	return f.output.Values(rows)
}

// Answer writes the outputs and the classes of those rows.
func (f *Forward[T]) Answer(task models.Task, rows int, into models.Predictions) {
	f.sum(rows)
	f.output.Answer(task, rows, into)
}

func (f *Forward[T]) sum(rows int) {
	if f.programs[rows] == nil {
		b := f.network.newBuilder(span{0, rows}, oneThread)
		f.pass.forward(b, keepSums[T], nil)
		f.programs[rows] = &b.stages[0][0]
	}
	f.programs[rows].Run()
}

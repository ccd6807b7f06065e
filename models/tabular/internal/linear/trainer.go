package linear

import (
	"encoding/binary"
	"slices"

	"percept/datasets/features"
	"percept/internal/detmath"
	"percept/models"
	"percept/models/internal/epochs"
	"percept/models/stored"
	"percept/models/tabular/internal/pooling"
)

// Learner trains a Model.
type Learner struct {
	ClassWeights []float64 // nil if all rows count alike
}

// Penalties is the length of the path. Each penalty is a third of the one before.
const Penalties = 13

const (
	firstPenalty          = 300     // on the squares of the parameters, beside the sum of the rows' losses
	leastSteps, mostSteps = 25, 300 // of L-BFGS for each penalty; more on a small table, where they are cheap
	mostInputs            = 4 << 20 // that are not 0, times the columns of the weights; so simple a model needs no more rows
	mostTextInputs        = 16 << 20
)

func (Learner) Traits() models.Traits { return models.Traits{Features: form, Probabilities: true} }

func (Learner) Cost(shape models.Shape, rows int) (models.Cost, error) {
	const copies = 20    // most of them L-BFGS's memory
	const inputTime = 30 // against a network's weight
	parameters := offsetsOf(nil, shape.Layout).rows * columnsFor(shape.Task)
	inputs := rowsUsed(shape, rows) * inputsPerRow(shape.Layout)
	return models.Cost{Parameters: parameters, Bytes: float64(8 * (inputs + copies*parameters)), Epoch: float64(inputTime * leastSteps * inputs * columnsFor(shape.Task))}, nil
}

func rowsUsed(shape models.Shape, rows int) int {
	const leastRows = 5000
	if len(shape.Layout.Terms) > 0 { // a text has so many terms that every row still helps
		return min(rows, max(leastRows, mostTextInputs/inputsPerRow(shape.Layout)))
	}
	return min(rows, max(leastRows, mostInputs/inputsPerRow(shape.Layout)/columnsFor(shape.Task)))
}

func inputsPerRow(layout *features.Layout) int {
	const perText = 100
	return 1 + 2*len(layout.Columns) + perText*len(layout.Terms)
}

// trainer fits the next penalty in each epoch, starting from the fit of the last.
type trainer struct {
	Learner
	job    models.Job
	curves []Curve
	design *design

	epoch, bestEpoch int
	parameters, best []float64
}

// NewTrainer takes the rows to be in random order.
func (l Learner) NewTrainer(job models.Job) models.Trainer {
	t := &trainer{Learner: l, job: job, curves: fitCurves(&job.Train.Set, job.Layout)}
	t.design = newDesign(&job.Train.Set, rowsUsed(job.Shape, job.Train.Rows), t.curves, job.Layout, columnsFor(job.Task))
	t.parameters = make([]float64, t.design.parameters())
	t.best = slices.Clone(t.parameters)
	return t
}

func (t *trainer) Epoch() (score models.Score, done bool) {
	penalty := float64(firstPenalty)
	for range t.epoch {
		penalty /= 3
	}
	d, rows := t.design, len(t.design.Starts)-1
	curvature := float64(rows) // of the loss, in a sum of variance 1
	if t.job.Task.Classes > 0 {
		curvature *= 0.25 / float64(t.job.Task.Classes)
	}
	inverse := make([]float64, len(t.parameters))
	for i := range inverse {
		inverse[i] = 1 / (float64(curvature*d.variance(i)) + penalty)
	}
	weights, gradients := make([]float64, d.at.rows*d.columns), make([]float64, d.at.rows*d.columns)
	penalized := func(parameters, gradient []float64) float64 {
		d.toWeights(weights, parameters)
		score = t.lossAndGradient(weights, gradients)
		d.toParameters(gradient, gradients)
		addScaled(gradient, penalty, parameters)
		return score.Loss + float64(penalty/2*dot(parameters, parameters))
	}
	const closeEnough = 1e-4 // of the loss
	start := penalized(t.parameters, make([]float64, len(t.parameters)))
	steps := min(max(leastSteps, mostInputs/max(1, len(d.Indexes)*d.columns)), mostSteps)
	minimize(penalized, t.parameters, inverse, steps, closeEnough*start)
	t.epoch++
	return score.Over(rows), true
}

// lossAndGradient returns the totals over the rows.
func (t *trainer) lossAndGradient(weights, gradient []float64) (total models.Score) {
	clear(gradient)
	task, n := t.job.Task, t.design.columns
	outputs := make([]float64, task.Classes+task.Targets)
	sums := outputs[len(outputs)-n:]
	for row := range len(t.design.Starts) - 1 {
		inputs, values := t.design.Row(row)
		clear(outputs)
		gather(sums, weights, inputs, values)
		for i, first := range t.design.at.terms {
			terms, values := t.design.texts[i].Row(row)
			gather(sums, weights[first*n:], terms, values)
		}
		if task.Classes > 0 {
			detmath.Softmax(outputs)
		}
		total = total.Plus(pooling.Residuals(outputs, t.job.Train, row, t.ClassWeights))
		scatter(gradient, sums, inputs, values)
		for i, first := range t.design.at.terms {
			terms, values := t.design.texts[i].Row(row)
			scatter(gradient[first*n:], sums, terms, values)
		}
	}
	return total
}

// gather adds a sparse row's product with the weights to sums.
func gather(sums, weights []float64, inputs []int32, values []float32) {
	values = values[:len(inputs)]
	if len(sums) > 1 {
		for i, input := range inputs {
			addScaled(sums, float64(values[i]), weights[int(input)*len(sums):])
		}
		return
	}
	sum := sums[0]
	for i, input := range inputs {
		sum += float64(float64(values[i]) * weights[input])
	}
	sums[0] = sum
}

// scatter is gather's way back.
func scatter(gradient, residuals []float64, inputs []int32, values []float32) {
	values = values[:len(inputs)]
	if n := len(residuals); n > 1 {
		for i, input := range inputs {
			addScaled(gradient[int(input)*n:][:n], float64(values[i]), residuals)
		}
		return
	}
	residual := residuals[0]
	for i, input := range inputs {
		gradient[input] += float64(float64(values[i]) * residual)
	}
}

// Model rounds the weights, so that they are short in a file.
func (t *trainer) Model() models.Model {
	task := t.job.Task
	m := &Model{Units: task.Classes + task.Targets, Classes: task.Classes > 0, Curves: t.curves, Weights: make([]float64, t.design.at.rows*t.design.columns)}
	t.design.toWeights(m.Weights, t.parameters)
	stored.Round(m.Weights, form.Precision)
	return m
}

func (t *trainer) Predict(examples *models.Examples) (models.Score, models.Predictions) {
	p := pooling.MustPredict(t.Model(), t.job.Shape, examples, t.job.Threads)
	return pooling.Score(p, examples, t.ClassWeights), p
}

func (t *trainer) Evaluate(examples *models.Examples) models.Score {
	score, _ := t.Predict(examples)
	return score
}

func (t *trainer) KeepBest()       { t.bestEpoch, t.best = t.epoch, slices.Clone(t.parameters) }
func (t *trainer) RestoreBest()    { t.epoch, t.parameters = t.bestEpoch, slices.Clone(t.best) }
func (t *trainer) ModelEpoch() int { return t.epoch }
func (t *trainer) Close()          {}

func (t *trainer) State() []byte {
	numbers := slices.Concat([]float64{float64(t.epoch), float64(t.bestEpoch)}, t.parameters, t.best)
	return stored.AppendBits(nil, numbers, features.Float64)
}

func (t *trainer) Resume(state []byte) error {
	count := len(t.parameters)
	numbers := make([]float64, 2+2*count)
	if size, err := binary.Decode(state, binary.LittleEndian, numbers); err != nil || size != len(state) {
		return epochs.ErrCheckpoint
	}
	t.epoch, t.bestEpoch, t.parameters, t.best = int(numbers[0]), int(numbers[1]), numbers[2:2+count], numbers[2+count:]
	return nil
}

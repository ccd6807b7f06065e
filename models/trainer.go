package models

import (
	"sync/atomic"

	"percept/internal/detmath"
	"percept/internal/kernel"
)

// Job is everything that decides a run's weights, and the means to run it.
type Job struct {
	Config    Config
	Training  Training
	Task      Task
	Train     *Examples
	Start     *Model      // starting weights, or nil to draw them
	MaxEpochs int         // the span of the schedule
	Key       detmath.Key // of the seed, repeat and fold

	Threads  int          // the most cores to use; never changes a result
	Pause    *atomic.Bool // if set and true, Epoch returns within moments
	OnUpdate func(*Model) // if set, a perceptron calls it after each update
}

// Score is a mean per row. For a perceptron both figures are the share of rows
// that call for an update.
type Score struct {
	Loss  float64
	Error float64 // mean |target - output| over rows and units
}

// Trainer trains one model, an epoch at a time. It is for one goroutine.
type Trainer interface {
	// Epoch trains to the end of the current epoch and returns the score taken
	// before each update. If Job.Pause cuts it short, done is false and the next
	// call carries on, also after a State and Resume.
	Epoch() (score Score, done bool)
	// Evaluate scores the current weights.
	Evaluate(examples *Examples) Score
	// Predict is Evaluate with the answer for each row.
	Predict(examples *Examples) (Score, Predictions)
	// KeepBest remembers the current weights, and RestoreBest returns to them.
	KeepBest()
	RestoreBest()
	// Model returns the current weights, which later training leaves alone.
	Model() *Model
	// ModelEpoch counts the epochs so far. A Tabular model keeps the epoch that
	// suits its own held-out rows: Model, Predict and ModelEpoch give that one.
	ModelEpoch() int
	// State returns a checkpoint, from which Resume continues the same job to
	// the same bytes on any processor.
	State() []byte
	Resume(state []byte) error
	// Close stops the trainer's threads.
	Close()
}

// NewTrainer prepares a job for its first epoch.
func NewTrainer(job Job) Trainer {
	if job.Config.Precision == Float64 {
		return newTrainer[float64](job)
	}
	return newTrainer[float32](job)
}

func newTrainer[T kernel.Float](job Job) Trainer {
	switch job.Config.Type {
	case Perceptron:
		return newLoop[T](job, span{}, newPerceptronLearner[T](job))
	case Tabular:
		return newEnsemble[T](job)
	}
	n := newNetwork[T](job.start().Layers, job.objective(), job.Threads, manyZeros[T](job.Train))
	return newLoop[T](job, span{}, newBackprop(job, job.Train.Rows, n))
}

// Bytes estimates the memory that a trainer needs beside its examples. It is a
// float so that absurd shapes cannot overflow it.
func Bytes(config Config, training Training, task Task, inputs, rows int) float64 {
	batch := float64(min(2*sliceRows, training.batchRows(rows)) + min(assessRows, rows))
	// Weights come with a transpose, a gradient, two moments, a best copy and a float64 Model.
	const weightCopies, rowCopies = 8, 3
	numbers, widths := 0.0, config.Widths(inputs, task)
	for i, targets := range widths[1:] {
		numbers += float64(weightCopies*float64(widths[i]+1)*float64(targets)) + float64(rowCopies*batch*float64(widths[i]+targets))
	}
	if config.Type == Tabular { // each member has a table, and all share a copy of the rows
		numbers = float64(float64(config.Members)*(numbers+float64(weightCopies*knotCount*float64(inputs)))) + float64(float64(rows)*float64(inputs))
	}
	if config.Precision == Float64 {
		return 8 * numbers
	}
	return 4 * numbers
}

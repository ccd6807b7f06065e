package models

import (
	"math"
	"testing"

	"percept/internal/detmath"
	"percept/internal/kernel"
)

var (
	hiddenActivations = []Activation{Identity, Sigmoid, Tanh, ReLU, LeakyReLU, SELU, GELU, Mish}
	precisions        = []Precision{Float32, Float64}
)

// examplesFor draws rows whose targets depend on their inputs, with noise.
func examplesFor(precision Precision, task Task, rows, inputs int) *Examples {
	e, stream := NewExamples(precision, rows, inputs), detmath.NewKey(7).Stream()
	for r := range rows {
		class := r % max(1, task.Classes)
		for i := range inputs {
			x := stream.Normal()
			if i%max(1, task.Classes) == class {
				x += 4 / math.Sqrt(float64(inputs))
			}
			if precision == Float64 {
				e.X64[r*inputs+i] = x
			} else {
				e.X32[r*inputs+i] = float32(x)
			}
			if i < task.Targets {
				e.Targets = append(e.Targets, x+x+stream.Uniform(-0.1, 0.1))
			}
		}
		if task.Classes > 0 {
			e.Labels = append(e.Labels, int32(class))
		}
	}
	return e
}

// newJob is a small classifier under the default rule, after the given edits.
func newJob(rows, inputs int, edits ...func(*Job)) Job {
	job := Job{
		Config: Config{Type: MLP, Hidden: []int{19, 5}, Activation: Tanh, OutputActivation: Softmax, Bias: true,
			Init: Init{Kind: Glorot}, Precision: Float32},
		Training: Training{Optimizer: SGD, LearningRate: 0.01, Momentum: 0.9, MomentumStyle: Classical, Beta1: 0.9, Beta2: 0.999,
			Epsilon: 1e-8, BatchSize: 16, Shuffle: true, Loss: CrossEntropy, Reduction: Mean, Schedule: Constant},
		Task: Task{Classes: 3, Positive: 1}, MaxEpochs: 3, Key: detmath.NewKey(1), Threads: 1,
	}
	for _, edit := range edits {
		edit(&job)
	}
	job.Train = examplesFor(job.Config.Precision, job.Task, rows, inputs)
	return job
}

func inFloat64(job *Job) { job.Config.Precision = Float64 }

func asPerceptron(job *Job) {
	job.Config = Config{Type: Perceptron, Activation: Step, Bias: true, Init: Init{Kind: Zeros}, Precision: job.Config.Precision}
}

func asTabular(job *Job) {
	job.Config.Type, job.Config.Members, job.Config.Embedding, job.Config.Roughness, job.Config.Dropout = Tabular, 2, 2, 1, 0.1
	job.Training.Optimizer, job.Training.LearningRate, job.Training.WeightDecay = Adam, 0.04, 0.02
}

// withZeros is wide enough for every product to leave out zeros, and for a pair. Half of its inputs are 0.
func withZeros(rows int, edits ...func(*Job)) Job {
	job := newJob(rows, 40, append([]func(*Job){func(job *Job) {
		job.Config.Hidden, job.Config.Activation, job.Training.BatchSize = []int{70, 66}, ReLU, 70
	}}, edits...)...)
	for i, x := range job.Train.X32 {
		job.Train.X32[i] = max(0, x)
	}
	for i, x := range job.Train.X64 {
		job.Train.X64[i] = max(0, x)
	}
	return job
}

// plainDescent makes one epoch one step of minus the gradient.
func plainDescent(job *Job) {
	job.Training.LearningRate, job.Training.Momentum, job.Training.BatchSize, job.MaxEpochs = 1, 0, FullBatch, 1
}

// outcome is everything that a run yields.
type outcome struct {
	Scores      []Score
	Model       *Model
	Predictions Predictions
}

func train(job Job) outcome { return finish(job, NewTrainer(job)) }

func finish(job Job, trainer Trainer) outcome {
	defer trainer.Close()
	var o outcome
	for range job.MaxEpochs {
		score, _ := trainer.Epoch()
		o.Scores = append(o.Scores, score)
	}
	score, predictions := trainer.Predict(job.Train)
	return outcome{append(o.Scores, score), trainer.Model(), predictions}
}

func learnerOf[T kernel.Float](trainer Trainer) *backprop[T] {
	return trainer.(*loop[T]).learner.(*backprop[T])
}

func flatten(m *Model) (values []float64) {
	for _, l := range m.Layers {
		values = append(values, l.Values...)
	}
	return values
}

func usePath(t testing.TB, name string) {
	t.Helper()
	before := kernel.Path()
	t.Cleanup(func() { _ = kernel.Select(before) })
	if err := kernel.Select(name); err != nil {
		t.Fatal(err)
	}
}

func assertClose(t *testing.T, got, want []float64, tolerance float64) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("got %d values, want %d", len(got), len(want))
	}
	for i := range want {
		if !(math.Abs(got[i]-want[i]) <= tolerance*max(1, math.Abs(want[i]))) {
			t.Fatalf("value %d is %v, want %v", i, got[i], want[i])
		}
	}
}

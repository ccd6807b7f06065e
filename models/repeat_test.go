package models

import (
	"fmt"
	"reflect"
	"sync/atomic"
	"testing"

	"percept/internal/kernel"
)

// variety has a job for every kernel, in both precisions.
func variety() map[string]Job {
	edits := map[string]func(*Job){
		"perceptron":   asPerceptron,
		"tabular":      asTabular,
		"no embedding": func(job *Job) { asTabular(job); job.Config.Embedding, job.Training.ClipNorm = 0, 1 },
		"nesterov":     func(job *Job) { job.Training.MomentumStyle, job.Training.Schedule = Nesterov, Cosine },
		"weight":       func(job *Job) { job.Training.MomentumStyle, job.Training.Momentum = WeightMomentum, 1 },
		"adam":         func(job *Job) { job.Training.Optimizer, job.Training.WeightDecay = Adam, 0.1 },
		"rmsprop":      func(job *Job) { job.Training.Optimizer, job.Training.Schedule = RMSprop, Multicycle },
		"rprop":        func(job *Job) { job.Training.Optimizer, job.Training.BatchSize = Rprop, FullBatch },
		"online":       func(job *Job) { job.Training.BatchSize, job.Config.Bias = 1, false },
		"linear":       func(job *Job) { job.Config.Hidden, job.Training.Schedule = nil, Linear },
		"dropout":      func(job *Job) { job.Config.Dropout, job.Training.ClipNorm = 0.2, 0.5 },
		"balanced":     func(job *Job) { job.Training.ClassWeight, job.Training.LabelSmoothing = Balanced, 0.1 },
		"shared":       func(job *Job) { job.Task.Classes, job.Config.OutputActivation = 2, Sigmoid },
		"softmax":      func(job *Job) { job.Task.Classes, job.Training.Loss = 18, SquaredError },
	}
	for _, activation := range hiddenActivations {
		edits[string(activation)] = func(job *Job) { job.Config.Activation = activation }
	}
	for _, loss := range []Loss{SquaredError, AbsoluteError, Huber} {
		edits[string(loss)] = func(job *Job) {
			job.Task, job.Config.OutputActivation, job.Training.Loss = Task{Targets: 2}, Identity, loss
		}
	}
	jobs := map[string]Job{}
	for name, edit := range edits {
		for _, precision := range precisions {
			jobs[fmt.Sprint(name, " ", precision)] = newJob(75, 21, func(job *Job) { job.Config.Precision = precision }, edit)
		}
	}
	jobs["zeros float32"], jobs["zeros float64"] = withZeros(75), withZeros(75, inFloat64)
	return jobs
}

func TestEveryJobLearnsAlikeOnEveryPath(t *testing.T) {
	for name, job := range variety() {
		t.Run(name, func(t *testing.T) {
			usePath(t, "go")
			want := train(job)
			if first, last := want.Scores[0].Loss, want.Scores[job.MaxEpochs].Loss; !(last < first) {
				t.Errorf("the loss went from %v to %v", first, last)
			}
			for _, path := range kernel.Paths() {
				usePath(t, path)
				if got := train(job); !reflect.DeepEqual(got, want) {
					t.Errorf("%s differs from go: scores %v, want %v", path, got.Scores, want.Scores)
				}
				if got := want.Model.Predict(job.Train, job.Task, 1); !reflect.DeepEqual(got, want.Predictions) {
					t.Errorf("on %s the saved model answers otherwise than its trainer", path)
				}
			}
		})
	}
}

func TestResumingAtEveryPauseChangesNothing(t *testing.T) {
	for name, job := range map[string]Job{
		"perceptron": newJob(2500, 3, asPerceptron),
		"adam":       newJob(300, 3, func(job *Job) { job.Training.Optimizer, job.Training.BatchSize, job.Config.Dropout = Adam, 2, 0.1 }),
		"full batch": newJob(65*sliceRows, 1, func(job *Job) { job.Training.BatchSize, job.Config.Hidden = FullBatch, []int{2} }),
	} {
		t.Run(name, func(t *testing.T) {
			want := train(job)
			job.Pause = new(atomic.Bool)
			job.Pause.Store(true)
			trainer, pauses := NewTrainer(job), 0
			for epoch := 0; epoch < job.MaxEpochs; {
				if score, done := trainer.Epoch(); !done {
					pauses++
				} else if epoch++; score != want.Scores[epoch-1] {
					t.Fatalf("epoch %d scores %v, want %v", epoch, score, want.Scores[epoch-1])
				} else {
					trainer.KeepBest()
				}
				state := trainer.State()
				trainer = NewTrainer(job)
				if trainer.Resume(state[:len(state)-1]) == nil {
					t.Fatal("a torn checkpoint was taken")
				}
				if err := trainer.Resume(state); err != nil {
					t.Fatal(err)
				}
			}
			trainer.Epoch()
			trainer.RestoreBest()
			if pauses == 0 || !reflect.DeepEqual(trainer.Model(), want.Model) {
				t.Errorf("the weights differ after %d pauses", pauses)
			}
		})
	}
}

func TestAnEpochAllocatesNothing(t *testing.T) {
	for name, job := range variety() {
		trainer := NewTrainer(job)
		if e, ok := trainer.(*ensemble[float32]); ok { // it starts goroutines for its members
			trainer, job.Train = e.members[0], e.members[0].heldOut
		} else if job.Config.Type == Tabular {
			continue
		}
		if allocations := testing.AllocsPerRun(2, func() { trainer.Epoch(); trainer.Evaluate(job.Train) }); allocations > 0 {
			t.Errorf("%s: %v allocations an epoch", name, allocations)
		}
	}
}

package nn

import (
	"fmt"
	"testing"

	"percept/models"
	"percept/models/internal/modeltest"
)

// variety has a job for every kernel, in both precisions.
func variety() map[string]Job {
	edits := map[string]func(*Job){
		"nesterov": func(job *Job) { job.Training.MomentumStyle, job.Training.Schedule = Nesterov, Cosine },
		"weight":   func(job *Job) { job.Training.MomentumStyle, job.Training.Momentum = WeightMomentum, 1 },
		"adam":     func(job *Job) { job.Training.Optimizer, job.Training.WeightDecay = Adam, 0.1 },
		"rmsprop":  func(job *Job) { job.Training.Optimizer, job.Training.Schedule = RMSprop, Multicycle },
		"rprop":    func(job *Job) { job.Training.Optimizer, job.Training.BatchSize = Rprop, FullBatch },
		"online":   func(job *Job) { job.Training.BatchSize, job.Config.Bias = 1, false },
		"linear":   func(job *Job) { job.Config.Hidden, job.Training.Schedule = nil, Linear },
		"dropout":  func(job *Job) { job.Config.Dropout, job.Training.ClipNorm = 0.2, 0.5 },
		"balanced": func(job *Job) { job.Training.ClassWeight, job.Training.LabelSmoothing = Balanced, 0.1 },
		"shared":   func(job *Job) { job.Task.Classes, job.Config.OutputActivation = 2, Sigmoid },
		"softmax":  func(job *Job) { job.Task.Classes, job.Training.Loss = 18, SquaredError },
	}
	for _, activation := range HiddenActivations() {
		edits[string(activation)] = func(job *Job) { job.Config.Activation = activation }
	}
	for _, loss := range []Loss{SquaredError, AbsoluteError, Huber} {
		edits[string(loss)] = func(job *Job) {
			job.Task, job.Config.OutputActivation, job.Training.Loss = models.Task{Targets: 2}, Identity, loss
		}
	}
	jobs := map[string]Job{}
	for name, edit := range edits {
		for _, precision := range modeltest.Precisions() {
			jobs[fmt.Sprint(name, " ", precision)] = newJob(75, 21, func(job *Job) { job.Config.Precision = precision }, edit)
		}
	}
	jobs["zeros float32"], jobs["zeros float64"] = withZeros(75), withZeros(75, inFloat64)
	return jobs
}

func TestEveryJobLearnsAlikeOnEveryPath(t *testing.T) {
	for name, job := range variety() {
		t.Run(name, runOf(job).CheckEveryPath)
	}
}

func TestResumingAtEveryPauseChangesNothing(t *testing.T) {
	for name, job := range map[string]Job{
		"adam":       newJob(300, 3, func(job *Job) { job.Training.Optimizer, job.Training.BatchSize, job.Config.Dropout = Adam, 2, 0.1 }),
		"online":     newJob(150, 3, func(job *Job) { job.Training.Optimizer, job.Training.BatchSize, job.Config.Hidden = Adam, 1, []int{20} }),
		"full batch": newJob((totalMaxSlices+1)*smallSliceRows, 1, func(job *Job) { job.Training.BatchSize, job.Config.Hidden = FullBatch, []int{2} }),
	} {
		t.Run(name, runOf(job).CheckResuming)
	}
}

func TestAnEpochAllocatesNothing(t *testing.T) {
	for name, job := range variety() {
		t.Run(name, func(t *testing.T) { modeltest.CheckNoAllocation(t, NewTrainer(job), job.Train) })
	}
}

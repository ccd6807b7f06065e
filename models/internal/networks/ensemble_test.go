package networks

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"

	"gonum.org/v1/gonum/diff/fd"

	"percept/datasets/features"
	"percept/internal/detmath"
	"percept/models"
	"percept/models/internal/modeltest"
	"percept/models/internal/nn"
)

// newJob is a small classifier, after the given edits.
func newJob(rows, inputs int, edits ...func(*Job)) Job {
	job := Job{Ensemble: Config{Members: 2, Folds: 5, Embedding: 2, Roughness: 1}, Job: nn.Job{
		Config: nn.Config{Hidden: []int{19, 5}, Activation: nn.Tanh, OutputActivation: nn.Softmax, Bias: true, Dropout: 0.1, Precision: features.Float32},
		Training: nn.Training{Optimizer: nn.Adam, LearningRate: 0.04, Beta1: 0.9, Beta2: 0.999, Epsilon: 1e-8, WeightDecay: 0.02,
			BatchSize: 16, Shuffle: true, Loss: nn.CrossEntropy, Reduction: nn.Mean, Schedule: nn.Constant},
		Task: models.Task{Classes: 3, Positive: 1}, MaxEpochs: 3, Key: detmath.NewKey(1), Threads: 1,
	}}
	for _, edit := range edits {
		edit(&job)
	}
	job.Train = modeltest.Examples(job.Config.Precision, job.Task, rows, inputs)
	return job
}

func runOf(job Job) modeltest.Run[*Model] {
	return modeltest.Run[*Model]{
		Train: job.Train, Epochs: job.MaxEpochs,
		NewTrainer: func(threads int, pause *atomic.Bool) models.TrainerOf[*Model] {
			job.Threads, job.Pause = threads, pause
			return NewTrainer(job)
		},
		NewScorer: func(m *Model) (models.Scorer, error) { return m.Compile(models.Shape{Task: job.Task}) },
	}
}

func TestLearnsAlikeOnEveryPath(t *testing.T) {
	for name, edit := range map[string]func(*Job){
		"classes":      func(*Job) {},
		"shared unit":  func(job *Job) { job.Task.Classes, job.Config.OutputActivation = 2, nn.Sigmoid },
		"no embedding": func(job *Job) { job.Ensemble.Embedding, job.Training.ClipNorm = 0, 1 },
		"numbers": func(job *Job) {
			job.Task, job.Config.OutputActivation, job.Training.Loss = models.Task{Targets: 2}, nn.Identity, nn.SquaredError
		},
	} {
		for _, precision := range modeltest.Precisions() {
			job := newJob(75, 21, edit, func(job *Job) { job.Config.Precision = precision })
			t.Run(fmt.Sprint(name, " ", precision), runOf(job).CheckEveryPath)
		}
	}
}

func TestGradientOfTheEmbeddingAndScale(t *testing.T) {
	job := newJob(12, 2, func(job *Job) {
		job.Config.Hidden, job.Config.Precision, job.Training.BatchSize = []int{3}, features.Float64, nn.FullBatch
	})
	m := newEnsemble[float64](job).members[0]
	start := m.State()
	// lossAt sets every parameter, and returns the loss of the first epoch.
	lossAt := func(values []float64) float64 {
		if err := m.Resume(start); err != nil {
			t.Fatal(err)
		}
		for _, w := range m.Weights() {
			w.Load(values, w.Cols)
			values = values[w.Rows*w.Cols:]
		}
		m.Refresh()
		score, _ := m.Epoch()
		return score.Loss
	}
	var values, got []float64
	stream := detmath.NewKey(4).Stream()
	for _, w := range m.Weights() {
		for range w.Rows * w.Cols {
			values = append(values, stream.Uniform(-1, 1))
		}
	}
	want := fd.Gradient(nil, lossAt, values, &fd.Settings{Formula: fd.Central, Step: 1e-6})
	lossAt(values)
	for i, w := range m.Weights() {
		gradient := make([]float64, w.Rows*w.Cols)
		m.Memory()[3*i].Store(gradient, w.Cols) // each is followed by two moments
		if slices.Max(gradient) < 1e-3 {
			t.Fatal("a gradient is too small to test")
		}
		got = append(got, gradient...)
	}
	modeltest.AssertClose(t, got, want, 1e-8)
}

func TestProbabilitiesAreCalibrated(t *testing.T) {
	job := newJob(3000, 4, func(job *Job) { job.Training.LabelSmoothing, job.Training.BatchSize = 0.4, 64 })
	p, confidence, right := runOf(job).Outcome().Predictions, 0.0, 0.0
	for r, class := range p.Classes {
		confidence += p.Outputs[r*p.Units+int(class)]
		if class == job.Train.Labels[r] {
			right++
		}
	}
	if math.Abs(confidence-right) > 0.02*3000 {
		t.Errorf("it expects %.0f rows right, and gets %.0f", confidence, right)
	}
}

func TestTrainsOnAnyNumberOfRows(t *testing.T) {
	for rows := 1; rows <= 6; rows++ {
		if o := runOf(newJob(rows, 2)).Outcome(); !detmath.Finite(o.Scores[3].Loss) {
			t.Errorf("%d rows give the scores %v", rows, o.Scores)
		}
	}
}

func TestResumingAtEveryPauseChangesNothing(t *testing.T) {
	runOf(newJob(100, 2, func(job *Job) { job.Training.BatchSize = 1 })).CheckResuming(t)
}

func TestAMembersEpochAllocatesNothing(t *testing.T) {
	m := newEnsemble[float32](newJob(75, 21)).members[0]
	modeltest.CheckNoAllocation(t, m.Loop, m.heldOut)
}

func TestOnlyTheStoredFormGrowsWithTheSquareOfTheClasses(t *testing.T) {
	const classes = 8000
	job := newJob(20, 2, func(job *Job) { job.Task.Classes, job.Config.Hidden = classes, []int{2} })
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	trainer := NewTrainer(job)
	trainer.Epoch()
	trainer.Predict(job.Train)
	runtime.ReadMemStats(&after)
	if bytes := after.TotalAlloc - before.TotalAlloc; bytes > 2*classes*classes {
		t.Errorf("training, calibration and answers took %d bytes", bytes)
	}
}

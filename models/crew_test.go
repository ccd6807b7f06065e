package models

import (
	"reflect"
	"testing"
	"time"
)

func TestCrewFollowsTheFastestFormation(t *testing.T) {
	c := newCrew(formation{16, true})
	for _, fastest := range []formation{{4, false}, {2, true}, {16, false}} { // as if the machine changed under the run
		const steps = 20_000
		atFastest := 0
		for range steps {
			spent := time.Duration(max(c.threads/fastest.threads, fastest.threads/c.threads)) * 100 * time.Microsecond
			if c.byColumns != fastest.byColumns {
				spent += spent / 4
			} else if c.formation == fastest {
				atFastest++
			}
			c.record(100, spent)
		}
		if atFastest < 0.8*steps {
			t.Errorf("%d of %d steps had the fastest formation, %v", atFastest, steps, fastest)
		}
	}
}

func TestFormationsChangeNothing(t *testing.T) {
	for batch, rows := range map[int]int{100: 230, 300: 300, FullBatch: 2*sliceRows + 30} {
		job := newJob(rows, 70, func(job *Job) {
			job.Config.Hidden, job.Config.Dropout, job.MaxEpochs = []int{270, 20, 250, 210}, 0.1, 2
			job.Training.Optimizer, job.Training.WeightDecay, job.Training.BatchSize = Adam, 0.1, batch
			if batch == FullBatch {
				job.Training.ClipNorm = 0.1
			}
			if batch != 300 {
				job.Config.Activation = ReLU
			}
		})
		want := train(job)
		for _, f := range []formation{{2, false}, {2, true}, {5, false}, {5, true}} {
			job.Threads = f.threads
			trainer := NewTrainer(job)
			learnerOf[float32](trainer).crew.formation = f
			if !reflect.DeepEqual(finish(job, trainer), want) {
				t.Errorf("batch size %d: %v gives another result than one thread", batch, f)
			}
		}
	}
}

// Between a pair's steps, its second side misses other formations' steps, short batches and restored weights.
func TestAPairKeepsInStep(t *testing.T) {
	for name, job := range map[string]Job{
		"short last batch": withZeros(3*70+9, func(job *Job) { job.Training.Optimizer, job.Config.Dropout = Adam, 0.1 }),
		"whole batches":    withZeros(3*70, func(job *Job) { job.Training.WeightDecay = 0.1 }),
		"clipped":          withZeros(2*70, func(job *Job) { job.Training.ClipNorm = 0.1 }),
		"one odd batch":    withZeros(131, func(job *Job) { job.Training.BatchSize, job.Config.Activation = FullBatch, Tanh }),
	} {
		wander := func(threads int) (outcome, *backprop[float32]) {
			job.Threads = threads
			trainer := NewTrainer(job)
			b := learnerOf[float32](trainer)
			for epoch, f := range []formation{{2, false}, {2, false}, {2, true}, {2, false}, {1, false}, {2, false}, {2, false}, {2, false}} {
				b.crew = newCrew(formation{threads, f.byColumns})
				b.crew.threads, b.crew.due = min(threads, f.threads), 1000
				if trainer.Epoch(); epoch == 1 {
					trainer.KeepBest()
				} else if epoch == 6 {
					trainer.RestoreBest()
				}
			}
			return finish(job, trainer), b
		}
		want, _ := wander(1)
		if got, b := wander(2); b.pair == nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: paired %v, scores %v, want %v", name, b.pair != nil, got.Scores, want.Scores)
		}
	}
}

package modeltest

import (
	"reflect"
	"runtime"
	"strings"
	"sync"
	"testing"

	"percept/datasets/features"
	"percept/models"
	"percept/models/internal/scoring"
)

func (r Run[M]) scorer(t testing.TB, model M) models.Scorer {
	t.Helper()
	scorer, err := r.NewScorer(model)
	if err != nil {
		t.Fatal(err)
	}
	return scorer
}

// CheckScorer holds the trained model's scorer to its models. The run should have a few hundred rows, in float32.
func (r Run[M]) CheckScorer(t *testing.T) {
	trained := r.Outcome()
	scorer, want, rows := r.scorer(t, trained.Model), trained.Predictions, r.Train.Rows

	t.Run("any rows from any goroutines", func(t *testing.T) {
		var callers sync.WaitGroup
		for caller := range 4 {
			callers.Go(func() {
				for _, count := range []int{1, 0, 7, scoring.DenseRows + 1, 2, rows - caller} {
					got, err := scorer.Predict(r.Train.Slice(caller, caller+count), 1+caller)
					if !reflect.DeepEqual(got, want.Slice(caller, caller+count)) {
						t.Errorf("%d rows on %d threads get other answers than all rows together (error %v)", count, 1+caller, err)
					}
				}
			})
		}
		callers.Wait()
	})

	t.Run("wrong shapes", func(t *testing.T) {
		inputs := r.Train.Inputs
		for _, c := range []struct {
			examples *models.Examples
			message  string
		}{
			{models.NewExamples(features.Float32, 3, inputs-1), "inputs, but the rows have"},
			{models.NewExamples(features.Float32, 3, inputs+1), "inputs, but the rows have"},
			{models.NewExamples(features.Float64, 3, inputs), "float32 numbers, but there are 0"},
			{&models.Examples{Set: features.Set{Rows: 2, Inputs: inputs, X32: make([]float32, inputs)}}, "2 rows of"},
		} {
			if _, err := scorer.Predict(c.examples, 1); err == nil || !strings.Contains(err.Error(), c.message) {
				t.Errorf("got the error %v, want one with %q", err, c.message)
			}
		}
	})

	t.Run("one row allocates only its answer", func(t *testing.T) {
		row := &models.Examples{Set: features.Set{Rows: 1, Inputs: r.Train.Inputs, X32: make([]float32, r.Train.Inputs)}} // with no room to spare
		const outputsScoresAndClasses = 3
		if allocations := testing.AllocsPerRun(5, func() { _, _ = scorer.Predict(row, 4) }); allocations > outputsScoresAndClasses {
			t.Errorf("%v allocations", allocations)
		}
	})
}

// BenchmarkScorer times the trained model on one row, and on a million with all threads. The run must be in float32.
func (r Run[M]) BenchmarkScorer(b *testing.B) {
	scorer := r.scorer(b, r.Outcome().Model)
	million := models.NewExamples(features.Float32, 1_000_000, r.Train.Inputs)
	for filled := 0; filled < len(million.X32); {
		filled += copy(million.X32[filled:], r.Train.X32)
	}
	predict := func(examples *models.Examples) func(*testing.B) {
		return func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := scorer.Predict(examples, runtime.GOMAXPROCS(0)); err != nil {
					b.Fatal(err)
				}
			}
		}
	}
	b.Run("one row", predict(million.Slice(0, 1)))
	b.Run("a million rows", predict(million))
}

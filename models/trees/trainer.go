package trees

import (
	"slices"
	"sync/atomic"

	"percept/internal/parallel"
	"percept/models"
	"percept/models/internal/epochs"
	"percept/models/trees/internal/binning"
	"percept/models/trees/internal/forest"
	"percept/models/trees/internal/grower"
	"percept/models/trees/internal/loss"
	"percept/models/trees/internal/rows"
)

// trainer adds a round of trees in each epoch.
type trainer struct {
	*booster
	job          models.Job
	compact      bool
	classWeights []float64 // nil if all rows count alike
	bestRounds   int

	// The latest first. Under folds, each epoch evaluates both the stopping and the validation rows.
	watched [2]watchedRows
}

// watchedRows has the scores of rows that were evaluated, so that the next time adds only the new trees.
type watchedRows struct {
	examples *models.Examples
	loss     *loss.Loss
	rounds   int
}

// NewTrainer bins the training rows.
func (l *learner) NewTrainer(job models.Job) models.Trainer {
	if job.Pause == nil {
		job.Pause = new(atomic.Bool)
	}
	t := &trainer{job: job, compact: l.Compact}
	if l.Balanced && job.Task.Classes > 0 {
		t.classWeights = job.Train.BalancedWeights(job.Task.Classes)
	}
	settings := grower.Settings{
		Leaves: l.Leaves, MinRows: l.MinRows, L2: l.L2, LearningRate: l.LearningRate, RowShare: l.RowShare, ColumnShare: l.ColumnShare,
		RandomThresholds: l.RandomThresholds, MaxLeaf: loss.MaxStep(job.Task),
	}
	if l.Compact {
		settings.LeafDigits = 2
	}
	truth, threads := loss.Truth{Task: job.Task, Examples: job.Train}, max(1, job.Threads)
	newTable := func() *binning.Table {
		return binning.New(*dataOf(&job.Train.Set), shapeOf(job.Layout, nil).Values, &truth, l.Bins, job.Key, threads)
	}
	t.booster = newBooster(newTable, t.lossOf(job.Train), settings, job.Key, threads)
	return t
}

func (t *trainer) lossOf(examples *models.Examples) *loss.Loss {
	return loss.New(loss.Truth{Task: t.job.Task, Examples: examples}, func(row int) float32 {
		if t.classWeights == nil {
			return 1
		}
		return float32(t.classWeights[examples.Labels[row]])
	})
}

// Epoch gives the score after the round, which is the next round's score before its update.
func (t *trainer) Epoch() (score models.Score, done bool) {
	done = t.boost(t.job.Pause)
	return t.mean, done
}

func (t *trainer) Evaluate(examples *models.Examples) models.Score {
	score, _ := t.score(examples)
	return score
}

func (t *trainer) Predict(examples *models.Examples) (models.Score, models.Predictions) {
	if examples == t.job.Train { // which ends a run, and needs room for the answers and their metrics
		t.release()
	}
	score, scores := t.score(examples)
	task, count := t.job.Task, examples.Rows
	all := models.NewPredictions(task, count, max(task.Classes, loss.Outputs(task)))
	parallel.For(t.job.Threads, rows.Blocks(count), func(block int) {
		span := rows.BlockOf(count, block).Within(count)
		answer(task, scores, span.From, all.Slice(span.From, span.To))
	})
	return score, all
}

// score returns the scores of whole rounds, outputs x rows, which last until the next call.
func (t *trainer) score(examples *models.Examples) (models.Score, [][]float32) {
	// Boosting has scored the training rows, unless by their own target means or with part of a round.
	if examples == t.job.Train && len(t.forest.Means) == 0 && !slices.ContainsFunc(t.round, isGrown) {
		t.catchUp()
		return t.mean, t.loss.Scores
	}
	w := &t.watched[0]
	if examples != w.examples {
		t.watched[0], t.watched[1] = t.watched[1], t.watched[0]
	}
	if examples != w.examples || w.rounds > t.forest.Rounds() {
		*w = watchedRows{examples: examples, loss: t.lossOf(examples)}
		w.loss.Reset(t.forest.Base)
	}
	addScores(w.loss.Scores, t.forest.Slice(w.rounds, t.forest.Rounds()), dataOf(&examples.Set), t.team)
	w.rounds = t.forest.Rounds()
	return w.loss.Mean(t.team), w.loss.Scores
}

func (t *trainer) KeepBest() { t.bestRounds = t.forest.Rounds() }

// RestoreBest leaves the watched scores alone: the same rounds would grow again.
func (t *trainer) RestoreBest() {
	if t.bestRounds < t.forest.Rounds() {
		t.replace(t.forest.Slice(0, t.bestRounds).Trees, make([]forest.Tree, len(t.round)))
	}
}

func (t *trainer) Model() models.Model {
	return &Model{Forest: *t.forest.Slice(0, t.forest.Rounds()), Classes: t.job.Task.Classes, Compact: t.compact}
}

func (t *trainer) ModelEpoch() int { return t.forest.Rounds() }
func (t *trainer) Close()          { t.team.Close() }

// checkpoint has whole trees only. One that a pause cut short grows again.
type checkpoint struct {
	Trees, Round []forest.Tree
	BestRounds   int
}

func (t *trainer) State() []byte {
	return epochs.Pack(checkpoint{t.forest.Trees, t.round, t.bestRounds})
}

func (t *trainer) Resume(state []byte) error {
	c, err := epochs.Unpack[checkpoint](state)
	if err != nil {
		return epochs.ErrCheckpoint
	}
	shape, outputs := shapeOf(t.job.Layout, t.forest.Means), len(t.forest.Base)
	damaged := func(tree forest.Tree) bool { return tree.Check(shape) != nil }
	switch {
	case len(c.Trees)%outputs != 0 || len(c.Round) != outputs || c.BestRounds < 0 || c.BestRounds > len(c.Trees)/outputs,
		slices.ContainsFunc(c.Trees, damaged),
		slices.ContainsFunc(c.Round, func(tree forest.Tree) bool { return isGrown(tree) && damaged(tree) }):
		return epochs.ErrCheckpoint
	}
	t.bestRounds, t.watched = c.BestRounds, [2]watchedRows{}
	t.replace(c.Trees, c.Round)
	return nil
}

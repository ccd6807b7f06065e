// Package trees is the family of gradient-boosted decision trees, grown leaf by leaf from histograms.
//
// Its internal packages follow the stages: binning turns columns into bytes, loss
// gives gradients, grower fits a tree to them, and forest holds the trees, scores
// rows and writes their text. boosting.go ties the stages together.
package trees

import (
	"fmt"

	"percept/datasets/features"
	"percept/internal/phrase"
	"percept/models"
	"percept/models/keys"
	"percept/models/trees/internal/binning"
	"percept/models/trees/internal/forest"
	"percept/models/trees/internal/loss"
)

// Family is model.type: trees.
type Family struct{}

func (Family) Name() string           { return "trees" }
func (Family) NewModel() models.Model { return new(Model) }

// The limits on a forest. That on trees keeps it within the values that a weights file may hold.
const (
	maxRounds = 100_000
	maxTrees  = 3_000_000
)

var (
	share = keys.Range{High: 1, OpenLow: true}

	leavesKey      = keys.Whole("model.leaves", 2, forest.MaxLeaves, "The most leaves in a tree.")
	minRowsKey     = keys.Whole("model.min_rows", 1, 1_000_000_000, "The fewest rows in a leaf, of those that its tree was given.")
	l2Key          = keys.Number("model.l2", keys.NonNegative, "The penalty on the squares of the leaves' values.")
	binsKey        = keys.Whole("model.bins", 2, binning.MaxBins, "The most ranges into which a number column is cut.")
	rowShareKey    = keys.Number("training.row_share", share, "The share of the rows that each tree is given, at random.")
	columnShareKey = keys.Number("training.column_share", share, "The share of the columns that each tree is given, at random.")
)

func (Family) Keys() []keys.Key {
	return []keys.Key{
		keys.Scale.Default("standard").IdleIf(keys.Classification).OrNeutral("standard"),

		leavesKey.Default("31"),
		minRowsKey.Default("20"),
		l2Key.Default("1"),
		binsKey.Default("255"),

		keys.LearningRate.Default("0.05"),
		rowShareKey.Default("0.8"),
		columnShareKey.Default("0.8"),
		keys.ClassWeight,

		keys.MaxEpochs.DefaultIf(keys.Watched, "1000").Default("200"),
		keys.TargetError,
		keys.Patience.Default("50"),
		keys.MinDelta,
	}
}

func (Family) Configure(s keys.Setting, task models.Task, _ *models.Start) models.Learner {
	rounds, outputs := keys.MaxEpochs.Whole(s), loss.Outputs(task)
	switch path := []string{keys.MaxEpochs.Path}; {
	case rounds > maxRounds:
		s.Refuse(path, "past the limit of %s rounds of trees", phrase.Thousands(maxRounds))
	case rounds*outputs > maxTrees:
		s.Refuse(path, "%s rounds of %s are past the limit of %s trees; use %d or fewer",
			phrase.Thousands(rounds), phrase.Count(outputs, "tree"), phrase.Thousands(maxTrees), maxTrees/outputs)
	}
	return Config{
		Leaves: leavesKey.Whole(s), MinRows: minRowsKey.Whole(s), L2: l2Key.Number(s), Bins: binsKey.Whole(s),
		LearningRate: keys.LearningRate.Number(s), RowShare: rowShareKey.Number(s), ColumnShare: columnShareKey.Number(s),
		Balanced: keys.ClassWeight.Word(s) == keys.Balanced, Rounds: rounds,
	}.Learner(task)
}

// Config is a setting of the family's keys. Each field must lie in its key's range.
type Config struct {
	Leaves, MinRows, Bins int
	L2                    float64
	LearningRate          float64
	RowShare, ColumnShare float64
	Balanced              bool // classes count equally
	Rounds                int  // the most that will be grown, for the estimate of the cost

	// These have no key. They serve a model that has many forests as its parts.
	RandomThresholds bool // a leaf tries one threshold of each column, and not all
	Compact          bool // leaves keep two digits, and trees are stored in a short text that is not meant to be read
}

// Learner returns the learner for a task.
func (c Config) Learner(task models.Task) models.Learner { return &learner{c, task} }

type learner struct {
	Config
	task models.Task
}

var form = features.Form{Precision: features.Float32, Numbers: true, Codes: true}

func (l *learner) Traits() models.Traits {
	return models.Traits{Features: form, Probabilities: l.task.Classes > 0, ScaledTargets: true} // float32 scores could not tell apart targets near 1e9
}

func (l *learner) Cost(shape models.Shape, rows int) (models.Cost, error) {
	outputs, leaves := loss.Outputs(shape.Task), max(1, min(l.Leaves, rows/max(1, l.MinRows)))
	columns := len(shape.Layout.Numbers)
	for _, category := range shape.Layout.Codes {
		columns += binning.ColumnsOf(len(category.Values), outputs)
	}
	const (
		splitBytes = 52
		rowBytes   = 32 // beside its bins and scores
		// Times, measured against a network's weight.
		cellTime, rowTime, histogramTime = 25, 400, 5000
	)
	ofForest := float64(l.Rounds) * float64(outputs*leaves*splitBytes)
	ofRows := float64(rows) * float64(rowBytes+2*columns+8*outputs)
	ofHistograms := min(histogramBytes, 8*(binning.MaxBins+1)*columns*leaves)
	cost := models.Cost{
		Outline:    fmt.Sprintf("%d-leaf trees", l.Leaves),
		Parameters: l.Rounds * outputs * (3*leaves - 2),
		Bytes:      float64(ofForest) + float64(ofRows) + float64(ofHistograms),
		Epoch:      float64(outputs) * float64(rows*(rowTime+cellTime*columns)+histogramTime*columns*leaves),
		SizeKey:    keys.MaxEpochs.Path, Advice: "grow fewer rounds, or fewer model.leaves",
	}
	if ofRows > ofForest {
		cost.SizeKey, cost.Advice = keys.TypePath, "use fewer rows, columns or classes"
	}
	return cost, nil
}

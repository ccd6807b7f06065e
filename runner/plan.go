// Package runner owns the running of an experiment: the epoch loop and its
// stopping rules, the workers, the search, the ranking and what is kept in the
// journal. It returns results and never prints.
//
// [Prepare] reads the data and validates everything, without writing. [Plan.Run]
// then trains whatever the journal lacks. A single run is a sweep of one setting.
// No result depends on the number of workers, on interruptions, or on which
// process trained a run.
//
// The work is divided among a few parts, a file each. The schedule decides which
// tasks come next, the store keeps their results, the pool's workers train them
// through the loop, the standings rank them, and the meter measures progress.
// A session joins the parts.
package runner

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"percept/datasets"
	"percept/datasets/encoder"
	"percept/datasets/features"
	"percept/datasets/notes"
	"percept/datasets/table"
	"percept/experiments/spec"
	"percept/models"
	"percept/runner/metrics"
)

// maxModelBytes bounds the memory for training one model. Fewer runs train at
// once if together they would need more.
const maxModelBytes = 8 << 30

// Plan is a validated experiment with its data. It may be run any number of times.
type Plan struct {
	Experiment *spec.Experiment
	Data       *datasets.Dataset
	Task       models.Task

	// Settings are those known before training: all, or under TPE the first round's.
	Settings []Setting
	// Runs counts those of every setting. Under TPE or racing it is the most that there may be.
	Runs int
	// Rows counts each Part of the first repeat and fold.
	Rows [len(Parts)]int
	// RankedOn is Validation, or Train if there are no validation rows.
	RankedOn Part
	// Resampled says that runs differ in their validation rows, and not by seed alone.
	Resampled bool

	Warnings []string // about the spec; Notes has those about the data
	// LoadTime is that of Prepare. A caller that has read the data before may add to it.
	LoadTime time.Duration

	starts      map[string]*start
	mutex       sync.Mutex                       // guards encoders
	encoders    map[inputChoice]*encoder.Encoder // of the first repeat and fold
	trials      *trials                          // nil without a search
	origin      digest                           // of what all runs share
	firstRepeat int                              // what its own first repeat is in the whole experiment
}

// Setting is a spec's setting with what the data makes of it.
type Setting struct {
	spec.Setting
	Cost models.Cost // in the first repeat and fold

	traits   models.Traits
	ownFolds bool // see addsOwnFolds
	choice   inputChoice
	columns  int     // of the table, that give its inputs
	rowBytes float64 // of a row's features
	key      digest  // of everything that decides its runs, but for the repeat and fold
}

// Probabilities reports whether the setting's outputs are the probabilities of classes.
func (s *Setting) Probabilities() bool { return s.traits.Probabilities }

// Prepare loads a spec's data and starting weights, and validates every setting.
func Prepare(s *spec.Spec) (*Plan, error) {
	began := time.Now()
	p := &Plan{encoders: map[inputChoice]*encoder.Encoder{}}
	if err := p.load(s); err != nil {
		return nil, locate(s, err)
	}
	if err := p.listSettings(); err != nil {
		return nil, locate(s, err)
	}
	if err := p.checkRanking(); err != nil {
		return nil, err
	}
	if err := p.checkDecidingRows(); err != nil {
		return nil, err
	}
	p.checkRace()
	p.LoadTime = time.Since(began)
	return p, nil
}

// locate gives an error about the data, if it has no place in a file, that of its key in the spec.
func locate(s *spec.Spec, err error) error {
	if fault, ok := errors.AsType[*table.Error](err); ok && fault.Place == "" {
		fault.Place = s.Locate(fault.Key)
	}
	return err
}

func (p *Plan) load(s *spec.Spec) (err error) {
	request := datasets.Request{Source: s.Source, Split: s.Split, Seed: s.Seed, Categorical: s.Categorical(), Inputs: s.InputChoices()}
	if p.starts, request.Encoder, err = loadStarts(s.WeightsFiles()); err != nil {
		return err
	}
	request.BareWeights = len(p.starts) > 0 && request.Encoder == nil
	if p.Data, err = datasets.Load(request); err != nil {
		return err
	}
	if err := p.Data.CheckSegments(s.Segments); err != nil {
		return err
	}
	if p.Data.Task == datasets.Classification {
		p.Task = models.Task{Classes: len(p.Data.Classes), Positive: p.Data.Positive}
	} else {
		p.Task = models.Task{Targets: len(p.Data.Targets)}
	}
	for part, rows := range rowsOf(p.Data.Partition(0, 0, false)) {
		p.Rows[part] = len(rows)
	}
	if p.Rows[Validation] > 0 {
		p.RankedOn = Validation
	}
	facts := spec.Facts{Task: p.Task, Rows: p.Rows[Train], Columns: len(p.Data.Table.Columns),
		Validation: p.Rows[Validation] > 0, Test: p.Rows[Test] > 0, Weights: map[string]spec.Weights{}}
	for path, start := range p.starts {
		facts.Weights[path] = spec.Weights{Start: &start.Start.Start, Encoder: start.Encoder}
	}
	if p.Experiment, err = s.Resolve(facts); err != nil {
		return err
	}
	p.Resampled = s.Split.Folds > 0 || p.repeatsDrawRows()
	p.Warnings = slices.Clone(p.Experiment.Warnings)
	p.origin = p.digestOrigin()
	return nil
}

// repeatsDrawRows reports whether each repeat has a partition of its own.
func (p *Plan) repeatsDrawRows() bool {
	s := p.Experiment.Split
	return s.Order == "" && (s.Folds > 0 || s.Validation > 0 && p.Rows[Validation] > 0)
}

// FirstRows returns a part's rows in the first repeat and fold.
func (p *Plan) FirstRows(part Part) []int32 { return rowsOf(p.Data.Partition(0, 0, false))[part] }

// Folds returns the number of folds in a repeat, which is 1 without split.folds.
func (p *Plan) Folds() int { return max(p.Experiment.Split.Folds, 1) }

// RunsPerSetting returns repeats times folds.
func (p *Plan) RunsPerSetting() int { return p.Experiment.Repeats * p.Folds() }

func (p *Plan) listSettings() (err error) {
	known := p.Experiment.Settings
	count := len(known)
	if search := p.Experiment.Search; search != nil {
		if _, err := p.complete(search.Corners); err != nil {
			return err
		}
		p.trials = newTrials(p.Experiment)
		if known, err = p.trials.next(nil); err != nil {
			return err
		}
		if len(known) == 0 {
			return fmt.Errorf("%s: every point that the search drew is excluded", p.Experiment.Locate("sweep.search"))
		}
		count = p.trials.expectedSettings()
	}
	p.Runs = count * p.RunsPerSetting()
	p.Settings, err = p.complete(known)
	return err
}

// complete works out each setting's shape and identity, and refuses one that cannot train.
func (p *Plan) complete(settings []spec.Setting) ([]Setting, error) {
	completed := make([]Setting, len(settings))
	layouts := map[*encoder.Encoder]*features.Layout{}
	for i := range settings {
		s := &completed[i]
		s.Setting = settings[i]
		s.choice = p.choiceOf(s)
		fitted, err := p.firstEncoder(s)
		if err != nil {
			return nil, err
		}
		if layouts[fitted] == nil {
			layouts[fitted] = fitted.Layout()
		}
		s.traits = s.Learner.Traits()
		if s.Cost, err = s.Learner.Cost(models.Shape{Task: p.Task, Layout: layouts[fitted]}, p.Rows[Train]); err != nil {
			return nil, err
		}
		if s.Cost.Bytes > maxModelBytes {
			return nil, fmt.Errorf("%s: the model (%s) needs about %.3g GiB to train, past the limit of %d GiB; %s",
				p.Experiment.Locate(s.Cost.SizeKey), s.Cost.Outline, s.Cost.Bytes/(1<<30), maxModelBytes>>30, s.Cost.Advice)
		}
		s.ownFolds = p.addsOwnFolds(s)
		if err := p.checkDecision(s); err != nil {
			return nil, err
		}
		s.columns, s.rowBytes, s.key = len(fitted.Inputs), layouts[fitted].RowBytes(s.traits.Features), p.digestSetting(s)
	}
	return completed, nil
}

// checkRanking makes sure that a sweep's settings can be told apart by its metric.
func (p *Plan) checkRanking() error {
	if p.Runs == p.RunsPerSetting() {
		return nil
	}
	if p.RankedOn == Train {
		p.Warnings = append(p.Warnings, "there are no validation rows, so settings are ranked on the rows that they were trained on; set split.validation or split.folds to rank them on others")
	}
	metric, rows := p.Experiment.Metric, p.FirstRows(p.RankedOn)
	lack := ""
	switch metric {
	case metrics.R2:
		if len(rows) < 2 {
			lack = "only one row"
		}
	case metrics.AUC, metrics.AveragePrecision:
		if labels := p.encoders[p.Settings[0].choice].Labels(p.Data.Table, rows); len(slices.Compact(labels)) < 2 {
			lack = "only one class"
		}
	case metrics.Precision, metrics.Recall:
		if labels := p.encoders[p.Settings[0].choice].Labels(p.Data.Table, rows); !slices.Contains(labels, int32(p.Task.Positive)) {
			lack = "no row of the positive class"
		}
	}
	if lack != "" {
		return fmt.Errorf("%s: %s cannot rank the settings, because the %s part has %s; choose another metric, or hold out more rows",
			p.Experiment.Locate("metric"), metric, p.RankedOn, lack)
	}
	return nil
}

// Notes describes the data as a setting sees it in the first repeat and fold.
func (p *Plan) Notes(s *Setting) []notes.Note {
	return p.Data.Notes(p.encoders[s.choice], p.Data.Partition(0, 0, s.choice.stopping))
}

// Repeat returns a plan that trains one repeat, from 0, of one of this plan's settings.
func (p *Plan) Repeat(setting *Setting, repeat int) *Plan {
	written, experiment := *p.Experiment.Spec, *p.Experiment
	written.Repeats, written.Refit, written.Prune, written.Expect = 1, false, spec.NoPruning, nil
	experiment.Spec, experiment.Search = &written, nil
	return &Plan{
		Experiment: &experiment, Data: p.Data, Task: p.Task, Settings: []Setting{*setting}, Runs: p.Folds(),
		Rows: p.Rows, RankedOn: p.RankedOn, Resampled: p.Resampled,
		starts: p.starts, encoders: p.encoders, origin: p.origin, firstRepeat: repeat,
	}
}

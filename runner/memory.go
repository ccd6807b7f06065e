package runner

import (
	"fmt"

	"percept/internal/memory"
	"percept/internal/phrase"
)

// footprint is an estimate of the bytes that one run needs beside the table.
type footprint struct {
	features float64 // the encoded rows, which runs with one view share
	model    float64 // the trainer, and the copies that store its weights
	answers  float64
}

func (f footprint) total() float64 { return f.features + f.model + f.answers }

func (p *Plan) footprintOf(s *Setting) footprint {
	const (
		storedWeightBytes = 32 // of a weight on its way to the journal and back
		answerBytes       = 12 // of an output, which is a float64, and its share of the metrics' lists
		rowBytes          = 64 // of a row's indexes, label and ranks
	)
	rows := float64(p.Rows[Train] + p.Rows[Validation] + p.Rows[Test])
	return footprint{
		features: float64(rows * s.rowBytes),
		model:    s.Cost.Bytes + float64(storedWeightBytes*float64(s.Cost.Parameters)),
		answers:  float64(rows * float64(rowBytes+answerBytes*(p.Task.Classes+p.Task.Targets))),
	}
}

// Memory estimates the bytes that one run of a setting needs beside the table.
func (p *Plan) Memory(s *Setting) float64 { return p.footprintOf(s).total() }

// CheckMemory returns the error that Run would, if it had to train a setting that cannot fit in the memory at hand.
func (p *Plan) CheckMemory() error {
	tasks := make([]*task, len(p.Settings))
	for i := range tasks {
		tasks[i] = &task{setting: &p.Settings[i]}
	}
	_, err := p.runsThatFit(tasks, 1, memory.AtHand())
	return err
}

// runsThatFit returns how many of the tasks, up to a most, can train at once.
// It is an error if one of them cannot even do so alone.
func (p *Plan) runsThatFit(tasks []*task, most int, limit memory.Limit) (int, error) {
	largest, oneView, largestModel := tasks[0].setting, true, 1.0
	for _, t := range tasks {
		if p.Memory(t.setting) > p.Memory(largest) {
			largest = t.setting
		}
		largestModel = max(largestModel, t.setting.Cost.Bytes)
		oneView = oneView && p.viewOf(t) == p.viewOf(tasks[0])
	}
	most = min(most, len(tasks), int(maxModelBytes/largestModel))
	need := p.footprintOf(largest)
	used := limit.InUse(float64(float64(most) * need.total()))
	if used+need.total() > limit.Bytes {
		return 0, p.shortage(largest, used, limit)
	}
	eachMore := need.total()
	if oneView {
		eachMore -= need.features
	}
	return int(min(float64(most), 1+(limit.Bytes-used-need.total())/eachMore)), nil
}

// shortage says what a setting needs, and what to change about the largest part of that.
func (p *Plan) shortage(s *Setting, used float64, limit memory.Limit) error {
	need, rows := p.footprintOf(s), phrase.Thousands(p.Rows[Train]+p.Rows[Validation]+p.Rows[Test])
	key, advice := "dataset", "use fewer rows, or leave columns out with dataset.drop"
	switch max(need.features, need.model, need.answers, used) {
	case need.model:
		key, advice = s.Cost.SizeKey, s.Cost.Advice
	case need.answers:
		advice = "use fewer rows, classes or targets"
	}
	return fmt.Errorf("%s: training needs about %s of memory, past %s: %s for the table, %s for %s encoded rows, %s for the model (%s) and %s for its answers; %s",
		p.Experiment.Locate(key), memory.Size(used+need.total()), limit, memory.Size(used), memory.Size(need.features), rows,
		memory.Size(need.model), s.Cost.Outline, memory.Size(need.answers), advice)
}

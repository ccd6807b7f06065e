package tabular

import (
	"errors"
	"fmt"
	"slices"

	"percept/datasets/features"
	"percept/internal/detmath"
	"percept/models"
	"percept/models/internal/scoring"
	"percept/models/tabular/internal/pooling"
)

// chunkRows is the fewest rows that trees score at their full speed.
const chunkRows = 1024

// voter is a compiled member of some part.
type voter struct {
	*scoring.Scorer
	share    float64 // of its part's weight
	logScale *LogScale
}

func (m *Model) Compile(shape models.Shape) (models.Scorer, error) {
	if own := m.alone(); own != nil {
		return own.Compile(shape)
	}
	var voters []voter
	wanted := models.Outputs{Units: shape.Task.Classes + shape.Task.Targets, Probabilities: shape.Task.Classes > 0}
	for i, part := range m.Parts {
		for _, member := range part.Members {
			compiled, err := member.Compile(shape)
			if err == nil && member.Outputs() != wanted {
				err = errors.New("a blend needs a probability for each class, or a number for each target")
			}
			if err != nil {
				return nil, fmt.Errorf("part %d: %w", i+1, err)
			}
			voters = append(voters, voter{compiled.(*scoring.Scorer), part.Weight / float64(len(part.Members)), part.LogScale})
		}
	}
	check := func(set *features.Set) error {
		for _, v := range voters {
			if err := v.Check(set); err != nil {
				return err
			}
		}
		return nil
	}
	return &scoring.Scorer{Model: scoring.Model{
		Task: shape.Task, Units: wanted.Units, ChunkRows: chunkRows, Check: check,
		NewWorker: func() scoring.Worker { return newWorker(shape.Task, voters) },
	}}, nil
}

func newWorker(task models.Task, voters []voter) scoring.Worker {
	workers := make([]scoring.Worker, len(voters))
	for i, v := range voters {
		workers[i] = v.NewWorker()
	}
	var room models.Predictions // for one member's answers
	return func(set *features.Set, from, to int, into models.Predictions) {
		if len(room.Outputs) < len(into.Outputs) {
			room = models.NewPredictions(task, to-from, into.Units)
		}
		answers := room.Slice(0, to-from)
		clear(into.Outputs)
		for i, v := range voters {
			v.InChunks(workers[i], set, from, to, answers)
			for j, vote := range votesOf(answers.Outputs, task, v.logScale) {
				into.Outputs[j] += float64(v.share * vote)
			}
		}
		if task.Classes > 0 {
			for row := range slices.Chunk(into.Outputs, into.Units) {
				detmath.Softmax(row)
			}
		}
		into.Decide(task, 0.5)
	}
}

// votesOf turns a member's outputs into votes, in place.
func votesOf(outputs []float64, task models.Task, scale *LogScale) []float64 {
	switch {
	case task.Classes > 0:
		for i, probability := range outputs {
			outputs[i] = pooling.Vote(probability)
		}
	case scale != nil:
		for i, output := range outputs {
			outputs[i] = scale.undo(output)
		}
	}
	return outputs
}

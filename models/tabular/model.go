// Package tabular is the default model for tables: a blend of networks, boosted trees and a
// linear model. All parts train on the same folds, and are weighted by their answers for the
// rows that they did not see.
//
// recipes.go says which parts there are, trainer.go trains them side by side, and
// review.go decides which go on. Package pooling has the mathematics of the weights.
package tabular

import (
	"encoding/gob"

	"percept/datasets/features"
	"percept/models"
	"percept/models/internal/networks"
	"percept/models/tabular/internal/linear"
	"percept/models/trees"
)

// Model is a trained blend. Its sums are the weighted votes of its parts, and for classes a softmax follows.
type Model struct {
	Precision features.Precision
	Parts     []Part

	// A weights file keeps neither of these.
	Tried []models.PartScore // every part that was trained, with or without weight
	Loss  float64            // of the blend, as in a PartScore
}

// Part is one kind of model, trained on each fold. Its vote is the mean of its members' votes.
type Part struct {
	Name     string
	Weight   float64
	LogScale *LogScale // nil if the members answer on the target's own scale
	Members  []models.Model
}

// newMember returns an empty member by the name of its family, or nil.
func newMember(family string) models.Model {
	return map[string]models.Model{networksPart: new(networks.Model), treesPart: new(trees.Model), linearPart: new(linear.Model)}[family]
}

func init() {
	for _, family := range allParts {
		gob.Register(newMember(family))
	}
}

// networksAlone is a model that answers just as its networks do.
func networksAlone(m *networks.Model) models.Model {
	return &Model{Precision: m.Precision, Parts: []Part{{Name: networksPart, Weight: 1, Members: []models.Model{m}}}}
}

// alone returns the networks of such a model, or else nil.
func (m *Model) alone() *networks.Model {
	if len(m.Parts) != 1 || m.Parts[0].Weight != 1 || m.Parts[0].LogScale != nil || len(m.Parts[0].Members) != 1 {
		return nil
	}
	own, _ := m.Parts[0].Members[0].(*networks.Model)
	return own
}

func (*Model) Family() string { return Family{}.Name() }

// PartScores makes the model a models.Blend.
func (m *Model) PartScores() (parts []models.PartScore, loss float64) { return m.Tried, m.Loss }

func (m *Model) Features() features.Form {
	form := features.Form{Precision: m.Precision}
	for _, part := range m.Parts {
		for _, member := range part.Members {
			form = form.With(member.Features())
		}
	}
	return form
}

func (m *Model) Outputs() models.Outputs { return m.Parts[0].Members[0].Outputs() }

func (m *Model) Numbers() (numbers [][]float64) {
	if own := m.alone(); own != nil {
		return own.Numbers()
	}
	for _, part := range m.Parts {
		numbers = append(numbers, append([]float64{part.Weight}, part.LogScale.numbers()...))
		for _, member := range part.Members {
			numbers = append(numbers, member.Numbers()...)
		}
	}
	return numbers
}

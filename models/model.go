package models

import (
	"slices"

	"percept/internal/detmath"
	"percept/internal/kernel"
)

// Layer is a matrix with a row per source neuron and a column per target
// neuron: out = f([1, x] W).
type Layer struct {
	Activation Activation
	Bias       bool // row 0 is the bias
	Rows, Cols int
	Values     []float64 // Rows x Cols; float32 weights are held exactly
}

// Sources returns the number of inputs that the layer takes.
func (l Layer) Sources() int { return l.Rows - biasRows(l.Bias) }

// Model is a set of weights, apart from the trainer that made it.
type Model struct {
	Type      Type
	Precision Precision
	Layers    []Layer

	// A Tabular model's Layers take the sum of its members' outputs.
	Grid    Grid
	Members []Member
}

// Member is one network of a Tabular model. Its inputs are the model's, each
// smoothly clipped, and then each embedded input's features.
type Member struct {
	// Table has a row per knot, and a group of columns per embedded input. An
	// input's features lie on the straight line between the rows of the knots around it.
	Table  Layer
	Layers []Layer
}

// Matrices lists all of the model's numbers, in the order of a weights file.
func (m *Model) Matrices() []Layer {
	var all []Layer
	if m.Type == Tabular {
		all = append(all, m.Grid.Knots)
	}
	for _, member := range m.Members {
		all = append(append(all, member.Table), member.Layers...)
	}
	return append(all, m.Layers...)
}

// Parameters counts all of the model's numbers.
func (m *Model) Parameters() (count int) {
	for _, l := range m.Matrices() {
		count += len(l.Values)
	}
	return count
}

// Finite reports whether every weight is a finite number.
func (m *Model) Finite() bool {
	return !slices.ContainsFunc(m.Matrices(), func(l Layer) bool {
		return slices.ContainsFunc(l.Values, func(v float64) bool { return !detmath.Finite(v) })
	})
}

// Predictions are a model's answers for some rows.
type Predictions struct {
	Units   int
	Outputs []float64 // rows x Units
	Scores  []float64 // rows x Units, to rank rows by: a perceptron's sums, or else Outputs
	Classes []int32   // each row's winning class; nil for regression
}

// Predict runs the model on up to threads cores. A row's answer depends on
// neither the other rows nor the threads.
func (m *Model) Predict(examples *Examples, task Task, threads int) Predictions {
	if m.Precision == Float64 {
		return predict[float64](m, examples, task, threads)
	}
	return predict[float32](m, examples, task, threads)
}

func predict[T kernel.Float](m *Model, examples *Examples, task Task, threads int) (p Predictions) {
	switch m.Type {
	case Perceptron:
		newPerceptron[T](m, task).assess(examples, false, &p)
		return p
	case Tabular:
		examples = sumMembers[T](m, examples, threads)
	}
	n := newNetwork[T](m.Layers, objective{task: task}, threads, false)
	defer n.close()
	n.assess(examples, false, &p)
	return p
}

// allocate makes room for the answers to some rows.
func (p *Predictions) allocate(rows, units int, task Task) {
	p.Units, p.Outputs = units, make([]float64, rows*units)
	p.Scores = p.Outputs
	if task.Classes > 0 {
		p.Classes = make([]int32, rows)
	}
}

// decide picks each row's class: that of the first largest score, or for a shared unit by a threshold.
func (p *Predictions) decide(task Task, threshold float64) {
	for row := range p.Classes {
		scores, class := p.Scores[row*p.Units:][:p.Units], 0
		for unit, score := range scores {
			if score > scores[class] {
				class = unit
			}
		}
		if task.shared(p.Units) {
			if class = task.Positive; !(scores[0] >= threshold) {
				class = 1 - class
			}
		}
		p.Classes[row] = int32(class)
	}
}

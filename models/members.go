package models

import (
	"math"

	"percept/internal/kernel"
	"percept/internal/parallel"
)

// saveMember copies a member's weights. Its scale goes into the first layer,
// and its output activation is left to the ensemble.
func saveMember[T kernel.Float](n *network[T]) Member {
	m := Member{Layers: n.model().Layers}
	if n.embedding.embedded > 0 {
		m.Table = layerOf(n.embedding.table)
	}
	first := m.Layers[0]
	for i, weight := range first.Values[biasRows(first.Bias)*first.Cols:] {
		first.Values[biasRows(first.Bias)*first.Cols+i] = float64(T(T(weight) * n.embedding.scale.Row(0)[i/first.Cols]))
	}
	m.Layers[len(m.Layers)-1].Activation = Identity
	return m
}

// sumMembers returns the examples with the sum of the members' outputs as their inputs.
func sumMembers[T kernel.Float](m *Model, examples *Examples, threads int) *Examples {
	return sumOutputs[T](m.Members, m.Grid, lift[T](m.Grid, examples, kernel.NewOrder(examples.Rows), threads), threads)
}

// sumOutputs is sumMembers for lifted examples.
func sumOutputs[T kernel.Float](members []Member, g Grid, lifted *Examples, threads int) *Examples {
	answers := make([]Predictions, len(members))
	parallel.For(threads, len(members), func(i int) {
		m := members[i]
		n := newNetwork[T](m.Layers, objective{}, 1, false)
		n.embedding = newEmbedding[T](g, lifted.Inputs-len(g.Inputs), m.Table.Cols/max(1, len(g.Inputs)))
		narrow(n.embedding.table, m.Table.Values, m.Table.Cols)
		n.assess(lifted, false, &answers[i])
	})
	sums := NewExamples(precisionOf[T](), lifted.Rows, answers[0].Units)
	sums.Labels, sums.Targets = lifted.Labels, lifted.Targets
	x := inputsOf[T](sums)
	for _, answer := range answers {
		for i, output := range answer.Outputs {
			x[i] += T(output)
		}
	}
	return sums
}

// finalLayer multiplies the members' sum by a gain, and applies the output activation.
func finalLayer[T kernel.Float](job Job, gain float64) []Layer {
	units := job.Config.Units(job.Task)
	l := Layer{Activation: job.Config.OutputActivation, Rows: units, Cols: units, Values: make([]float64, units*units)}
	for u := range units {
		l.Values[u*units+u] = float64(T(gain))
	}
	return []Layer{l}
}

// calibrate finds the gain, one over the temperature, under which the members'
// outputs have the least log loss on their held-out rows. It undoes label smoothing.
// The rows' targets keep the doubt of one more row, as in Platt's scaling, so
// that folds without a mistake do not give certainty.
func calibrate[T kernel.Float](job Job, heldOut []*Examples) float64 {
	o := job.objective()
	o.smoothing = 1 / float64(job.Train.Rows+1)
	lossAt := func(gain float64) (loss float64) {
		n := newNetwork[T](finalLayer[T](job, gain), o, 1, false)
		for _, sums := range heldOut {
			if sums.Rows > 0 {
				loss = math.FMA(n.assess(sums, true, nil).Loss, float64(sums.Rows), loss)
			}
		}
		return loss
	}
	// The loss is convex in the gain, so its slope says on which side the least lies.
	low, high := 1.0/8, 8.0
	for range 10 {
		if middle := math.Sqrt(low * high); lossAt(middle*1.01) < lossAt(middle/1.01) {
			low = middle
		} else {
			high = middle
		}
	}
	return math.Sqrt(low * high)
}

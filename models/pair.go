package models

import (
	"slices"

	"percept/internal/kernel"
)

// pair lets two threads train with nothing in common but the gradient. Each side has
// all the weights and takes half of a batch. It then adds the other half's gradient to
// its own, and so both make the same update. That moves the least between cores.
type pair[T kernel.Float] struct {
	sides [2]*backprop[T]
	// A gradient crosses in a box, which has a matrix for each layer. The sides swap
	// boxes at each step: between chips, it is far faster to write what one has just read.
	boxes   [2][]kernel.Matrix[T]
	aligned bool // the sides hold the same numbers
}

// leastPairRows repay the adding of two gradients, and the update that both sides make.
const leastPairRows = 64

// halves reports whether the gradient of a batch is the sum of its halves'
// gradients, as a pair has it. If so it is in every formation, to keep the bits.
func (b *backprop[T]) halves(rows int) bool {
	return rows >= leastPairRows && rows*b.size >= 2*productsPerThread && !b.large() && b.batch == b.rows && b.front == nil
}

func halvesOf(rows int) []span { return []span{share(rows, 1, 0, 2), share(rows, 1, 1, 2)} }

func newPair[T kernel.Float](b *backprop[T]) *pair[T] {
	n := &network[T]{layers: slices.Clone(b.layers), objective: b.objective, size: b.size}
	p := &pair[T]{}
	for i, l := range b.layers {
		n.layers[i].stack = transposable[T](l.stack.Rows, l.stack.Cols)
		for box := range p.boxes {
			p.boxes[box] = append(p.boxes[box], kernel.NewMatrix[T](l.stack.Rows, l.stack.Cols))
		}
	}
	// Buffers are its own too, or each core's prefetcher would reach into the other's rows.
	twin := &backprop[T]{pass: newPass(n, b.rows, b.drop != nil), optimizer: b.optimizer, drop: b.drop, clip: b.clip, batch: b.batch}
	if twin.feed, twin.head, twin.steady = b.feed, b.head, b.steady; b.steady {
		twin.signals[0] = b.signals[0]
	}
	twin.allocate()
	p.sides = [2]*backprop[T]{b, twin}
	return p
}

// follow readies the pair for a step, which it may or may not take.
func (p *pair[T]) follow(takes bool) {
	if takes && !p.aligned {
		for i, from := range p.sides[0].parameters {
			to := p.sides[1].parameters[i]
			to.values.CopyFrom(from.values)
			to.first.CopyFrom(from.first)
			to.second.CopyFrom(from.second)
		}
		p.sides[1].refresh()
	}
	p.aligned = takes
}

func (p *pair[T]) layOut(plan *plan) {
	sums, totals := make([]kernel.Program, 2), make([]kernel.Program, 2)
	updates := p.sides[0].updatesAfter(plan, totals)
	for t, side := range p.sides {
		d := &division[T]{formation: formation{threads: 1}, rows: halvesOf(plan.rows)[t], layers: side.layers}
		side.forward(d, side.drop, true)
		side.backward(d)
		sum := &d.stage()[0]
		for _, part := range d.partition() {
			l, compute := side.layers[part.layer], side.gradientOf(d, sum, part, []span{d.rows}, false)
			for panel := part.panels.from; panel < part.panels.to; panel++ {
				compute(panel)
				cut := func(m kernel.Matrix[T]) kernel.Matrix[T] { return rowsOf(l.panel(m, panel), part.rows(l.bias)) }
				gradient := cut(side.parameters[part.layer].gradient)
				sum.Add(kernel.Copy(cut(p.boxes[plan.box^t][part.layer]), gradient))
				totals[t].Add(kernel.Add(gradient, cut(p.boxes[plan.box^t^1][part.layer])))
				side.update(&updates[t], part, panel)
			}
		}
		sums[t] = *sum
	}
	plan.stages = [][]kernel.Program{sums, totals}
}

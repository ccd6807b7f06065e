package models

import (
	"iter"

	"percept/internal/kernel"
)

// plan is the work on one kind of slice.
type plan struct {
	rows        int
	formation   formation
	first, last bool
	paired      bool
	box         int // that a pair's first side fills
	stages      [][]kernel.Program
	update      []kernel.Program // follows the stages if the gradient is clipped
}

func (b *backprop[T]) planFor(s *slice) *plan {
	for i := range b.plans {
		p := &b.plans[i]
		if p.rows == len(s.order) && p.formation == b.crew.formation && p.first == s.first && p.last == s.last && (!p.paired || p.box == s.step%2) {
			return p
		}
	}
	return nil
}

func (b *backprop[T]) addPlan(s *slice) *plan {
	p := plan{rows: len(s.order), formation: b.crew.formation, first: s.first, last: s.last, box: s.step % 2}
	d := b.divide(p.rows, p.formation)
	if p.paired = b.halves(p.rows) && d.formation == (formation{threads: 2}); !p.paired {
		b.layOut(&p, d)
	} else {
		if b.pair == nil {
			b.pair = newPair(b)
		}
		p.stages = b.pair.stages(d.rows, p.box)
	}
	b.plans = append(b.plans, p)
	return &b.plans[len(b.plans)-1]
}

func (b *backprop[T]) layOut(p *plan, d *division[T]) {
	b.forward(d, b.drop, true)
	b.backward(d)
	gradients, sums := d.stage(), []span{d.rows}
	if b.halves(p.rows) {
		sums = []span{d.rows.share(0, 2), d.rows.share(1, 2)}
	}
	updates := gradients
	if p.last && b.clip != nil {
		p.update = make([]kernel.Program, d.threads)
		updates = p.update
	}
	for _, part := range d.partition() {
		for panel := range b.gradients(d, &gradients[part.thread], part, sums, !p.first) {
			if p.last {
				b.update(&updates[part.thread], part, panel)
			}
		}
	}
	p.stages = d.stages
}

// backward computes delta[i-1] = (delta[i] W[i]ᵀ) * slope[i-1], from the last layer down.
func (b *backprop[T]) backward(d *division[T]) {
	for i := len(b.layers) - 1; i > 0; i-- {
		l := b.layers[i]
		sparse := l.activation == ReLU && skipPays[T](l.targets, l.sources)
		for _, r := range d.regions(i - 1) {
			later, weights := rowsOf(b.deltas[i], r.rows), colsOf(b.transposed[i], r.cols)
			d.fetch(r.program, later, !sparse && (d.splits(i) || d.splits(i-1))) // marking fetches it too
			d.fetch(r.program, weights, weights.Rows*weights.Cols <= cachedWeights)
			product := kernel.Product[T]{C: within(b.deltas[i-1], r), A: later, Marks: markIf(sparse, r.program, later, false), B: weights}
			if b.slopes[i-1].Rows > 0 {
				product.Factor = within(b.slopes[i-1], r)
			} else {
				product.Gate = within(b.outputs(i-1), r)
			}
			r.program.Add(product.Ops()...)
		}
	}
	if b.front != nil {
		b.front.backward(d.regions(0)[0])
	}
}

// gradients computes [1, x]ᵀ delta for a part, and yields each panel as it is
// done. Each span of rows has a sum of its own, and those are then added.
func (b *backprop[T]) gradients(d *division[T], program *kernel.Program, p part, sums []span, accumulate bool) iter.Seq[int] {
	l, products := b.layers[p.layer], make([]kernel.Product[T], len(sums))
	for i, rows := range sums {
		inputs := colsOf(rowsOf(after(l.bias, b.signal(d, p.layer, p.thread)), rows), p.rows(l.bias))
		d.fetch(program, inputs, !d.splits(p.layer))
		sparse := l.sparse && skipPays[T](rows.length(), l.targets)
		products[i] = kernel.Product[T]{A: inputs, TransposeA: true, Marks: markIf(sparse, program, inputs, true)}
	}
	return func(yield func(panel int) bool) {
		for panel := p.panels.from; panel < p.panels.to; panel++ {
			gradient := b.band(p, panel, p.rows(l.bias)).gradient
			for i, product := range products {
				product.C, product.B = gradient, colsOf(rowsOf(b.deltas[p.layer], sums[i]), l.panels[panel])
				if i > 0 {
					product.C = b.scratchFor(p.thread, span{0, gradient.Rows}, gradient.Cols)
				} else if accumulate {
					product.Start = gradient
				}
				d.fetch(program, product.B, !d.splits(p.layer))
				if program.Add(product.Ops()...); i > 0 {
					program.Add(kernel.Add(gradient, product.C))
				}
			}
			if !yield(panel) {
				return
			}
		}
	}
}

// band views the numbers of one panel of a part. A large gradient that is used
// at once goes to a small matrix of the thread's own, and so never to memory.
func (b *backprop[T]) band(p part, panel int, rows span) parameter[T] {
	band := b.parameters[p.layer].band(b.layers[p.layer], panel, rows)
	if b.large() && b.clip == nil && b.batch == b.rows {
		top := p.rows(b.layers[p.layer].bias).from
		band.gradient = b.scratchFor(p.thread, span{rows.from - top, rows.to - top}, band.values.Cols)
	}
	return band
}

func (b *backprop[T]) scratchFor(thread int, rows span, cols int) kernel.Matrix[T] {
	for len(b.scratch) <= thread {
		widest := 0
		for _, l := range b.layers {
			widest = max(widest, l.stack.Cols)
		}
		b.scratch = append(b.scratch, kernel.NewMatrix[T](1+partSources, widest))
	}
	return rowsOf(b.scratch[thread], rows).SliceCols(0, cols)
}

// update steps the same weights while their gradient is still in the cache.
func (b *backprop[T]) update(program *kernel.Program, p part, panel int) {
	o, l := b.optimizer, b.layers[p.layer]
	rows := p.rows(l.bias)
	if b.clip != nil {
		program.Add(b.clip.op(b.band(p, panel, rows).gradient))
	}
	weights, biases := o.group(1, 1), o.group(1, 0)
	if b.front != nil {
		weights, biases = b.front.groups(l.sources)
	}
	if rows.from < l.bias && biases != weights {
		program.Add(o.ops(b.band(p, panel, span{0, l.bias}), biases)...)
		rows.from = l.bias
	}
	program.Add(o.ops(b.band(p, panel, rows), weights)...)
	b.transpose(program, p, panel)
}

func (b *backprop[T]) transpose(program *kernel.Program, p part, panel int) {
	if l := b.layers[p.layer]; b.transposed[p.layer].Rows > 0 {
		weights := l.panel(l.stack, panel).SliceRows(l.bias+p.sources.from, l.bias+p.sources.to)
		program.Add(kernel.Transpose(colsOf(rowsOf(b.transposed[p.layer], l.panels[panel]), p.sources), weights))
	}
}

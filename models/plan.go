package models

import "percept/internal/kernel"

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
		b.pair.layOut(&p)
	}
	b.plans = append(b.plans, p)
	return &b.plans[len(b.plans)-1]
}

func (b *backprop[T]) layOut(p *plan, d *division[T]) {
	b.forward(d, b.drop, true)
	b.backward(d)
	gradients, sums := d.stage(), []span{d.rows}
	if b.halves(p.rows) {
		sums = halvesOf(p.rows)
	}
	updates := b.updatesAfter(p, gradients)
	for _, part := range d.partition() {
		compute := b.gradientOf(d, &gradients[part.thread], part, sums, !p.first)
		for panel := part.panels.from; panel < part.panels.to; panel++ {
			if compute(panel); p.last {
				b.update(&updates[part.thread], part, panel)
			}
		}
	}
	p.stages = d.stages
}

// updatesAfter returns the programs that take the updates: those of the last stage, unless a norm must be measured first.
func (b *backprop[T]) updatesAfter(p *plan, last []kernel.Program) []kernel.Program {
	if p.last && b.clip != nil {
		p.update = make([]kernel.Program, len(last))
		return p.update
	}
	return last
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

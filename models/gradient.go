package models

import "percept/internal/kernel"

// scratch is a thread's room for the gradient of one panel of a part.
type scratch[T kernel.Float] struct {
	gradient kernel.Matrix[T] // (bias + sources) x targets
	flipped  kernel.Matrix[T] // targets x sources
}

func (b *backprop[T]) scratchOf(thread int) scratch[T] {
	for len(b.scratch) <= thread {
		widest := 0
		for _, l := range b.layers {
			widest = max(widest, l.stack.Cols)
		}
		b.scratch = append(b.scratch, scratch[T]{transposable[T](1+partSources, widest), transposable[T](widest, partSources)})
	}
	return b.scratch[thread]
}

// fleeting reports whether the gradient is large and used at once. It then goes to scratch, and so never to memory.
func (b *backprop[T]) fleeting() bool { return b.large() && b.clip == nil && b.batch == b.rows }

// band views the numbers of some rows in one panel of a part.
func (b *backprop[T]) band(p part, panel int, rows span) parameter[T] {
	band := b.parameters[p.layer].band(b.layers[p.layer], panel, rows)
	if b.fleeting() {
		top := p.rows(b.layers[p.layer].bias).from
		band.gradient = b.scratchOf(p.thread).gradient.SliceRows(rows.from-top, rows.to-top).SliceCols(0, band.values.Cols)
	}
	return band
}

// gradientOf readies a part's inputs, and returns a function that adds the Ops for one panel
// of [1, x]ᵀ delta. Each span of rows has a sum of its own, and those are then added.
func (b *backprop[T]) gradientOf(d *division[T], program *kernel.Program, p part, sums []span, accumulate bool) func(panel int) {
	l, products := b.layers[p.layer], make([]kernel.Product[T], len(sums))
	for i, rows := range sums {
		inputs := colsOf(rowsOf(after(l.bias, b.signal(d, p.layer, p.thread)), rows), p.rows(l.bias))
		d.fetch(program, inputs, !d.splits(p.layer))
		sparse := l.sparse && skipPays[T](rows.length(), l.targets)
		products[i] = kernel.Product[T]{A: inputs, TransposeA: true, Marks: markIf(sparse, program, inputs, true)}
	}
	flips := b.fleeting() && !l.sparse && l.activation == ReLU && skipPays[T](d.rows.length(), l.sources)
	return func(panel int) {
		gradient := b.band(p, panel, p.rows(l.bias)).gradient
		for i, product := range products {
			product.C, product.B = gradient, colsOf(rowsOf(b.deltas[p.layer], sums[i]), l.panels[panel])
			d.fetch(program, product.B, !d.splits(p.layer))
			switch {
			case flips:
				product = b.flip(program, p, product)
			case i > 0:
				product.C = b.scratchOf(p.thread).gradient.SliceRows(0, gradient.Rows).SliceCols(0, gradient.Cols)
			case accumulate:
				product.Start = gradient
			}
			if program.Add(product.Ops()...); i > 0 {
				program.Add(kernel.Add(gradient, product.C))
			}
		}
	}
}

// flip computes xᵀ delta as (deltaᵀ x)ᵀ, to leave out the zeros of delta where x has
// none. It returns what is left of the product, which is the row of the bias.
func (b *backprop[T]) flip(program *kernel.Program, p part, whole kernel.Product[T]) kernel.Product[T] {
	bias := span{0, whole.C.Rows - p.sources.length()}
	sources, room := span{bias.to, whole.C.Rows}, b.scratchOf(p.thread).flipped
	// The last rows have only zeros below them, and those become the gradient's padding.
	flipped := room.SliceRows(room.Rows-whole.C.Cols, room.Rows).SliceCols(0, sources.length())
	marks := markIf(true, program, whole.B, true)
	program.Add(kernel.Product[T]{C: flipped, A: whole.B, TransposeA: true, Marks: marks, B: colsOf(whole.A, sources)}.Ops()...)
	program.Add(kernel.Transpose(rowsOf(whole.C, sources), flipped))
	whole.C, whole.A = rowsOf(whole.C, bias), colsOf(whole.A, bias)
	return whole
}

package nn

import "percept/internal/kernel"

// In online learning a batch is one row, so a layer's gradient is the outer product [1, a]ᵀ delta.
// The optimizer forms each element as it needs it, and no gradient is stored. A layer with a few targets,
// whose rows would leave most of a vector empty, is updated as Wᵀ. Neither changes a bit.

// learnOnline prepares a replica for batches of one row.
func (r *replica[T]) learnOnline() {
	r.narrow = make([]parameter[T], len(r.layers))
	for i, l := range r.layers {
		if transposed := r.transposed[i]; transposed.Rows > 0 && 2*l.targets <= min(kernel.Block[T](), l.sources) {
			r.narrow[i] = r.optimizer.newParameter(transposed, transposed) // outer gives it a gradient
		}
	}
}

func (r *replica[T]) isOnline() bool { return r.narrow != nil }

// outer returns the parameter with the gradient columnᵀ row. Both are given as single rows.
func (p parameter[T]) outer(column, row kernel.Matrix[T]) parameter[T] {
	p.factors, p.gradient = column.AsColumn(), row.Repeat(column.Cols)
	return p
}

// updateOnline stands for a block's gradient and update.
func (r *replica[T]) updateOnline(program *kernel.Program, block block[T]) {
	i, sources, biasRows := block.layer, block.packed.sources, block.biasRows()
	inputs := colsOf(r.activations[i].withBias(block.packed.biasRows), block.rows())
	deltas := colsOf(r.deltas[i], block.targets())
	all := r.parameters[i].within(block).outer(inputs, deltas)
	if r.narrow[i].values.Rows == 0 {
		program.Add(r.optimizer.layerOps(all, biasRows, sources)...)
		program.Add(block.transpose(r.transposed[i]))
		return
	}
	transposed := r.narrow[i].view(func(m kernel.Matrix[T]) kernel.Matrix[T] { return colsOf(m, block.sources) })
	program.Add(r.optimizer.layerOps(transposed.outer(deltas, colsOf(r.activations[i].values(), block.sources)), 0, sources)...)
	program.Add(r.optimizer.layerOps(all.sliceRows(0, biasRows), biasRows, sources)...)
	program.Add(kernel.Transpose(all.values.SliceRows(biasRows, all.values.Rows), transposed.values))
}

package nn

import "percept/internal/kernel"

// This is the step of plain.go on whole matrices, with a row for each example.
// These functions compute nothing. They state the equations once to a builder,
// which writes the kernel calls that every step then runs.

// forward computes the activations of each layer, and the slopes f'(z) beside them.
// ending stands for the last layer's activation. That of a loss leaves the deltas, dLoss/dz, in place of the slopes.
func (p *pass[T]) forward(b *builder[T], ending elementwise[T], drop *dropout[T]) {
	last := len(p.layers) - 1
	for i, l := range p.layers {
		a, slopes := p.outputs(i), p.slopes[i]

		// z = [1, a[i]] W[i], in the place of a[i+1]
		b.weightedSums(i, a, p.activations[i])

		// a[i+1] = f(z)
		if i == last {
			b.apply(ending, a, slopes)
		} else {
			b.apply(activationOps[T](l.activation), a, slopes)
		}
		if i < last && drop != nil {
			b.apply(drop.ops(i), a, slopes)
		}
	}
}

// backward computes the deltas of each layer from those of the next.
func (r *replica[T]) backward(b *builder[T]) {
	for i := len(r.layers) - 1; i > 0; i-- {
		// delta[i-1] = (delta[i] W[i]ᵀ) * f'(z[i-1])
		product := kernel.Product[T]{C: r.deltas[i-1], A: r.deltas[i], B: r.transposed[i]}
		if r.keepsSlopes(i - 1) {
			product.Factor = r.slopes[i-1]
		} else {
			product.Gate = r.outputs(i - 1) // ReLU's slope is 1 where its output is above 0
		}
		b.backwardProduct(i, product)
	}
	if r.inputDeltas.Rows > 0 {
		// dLoss/da[0] = delta[0] W[0]ᵀ, for an embedding
		b.inputProduct(kernel.Product[T]{C: r.inputDeltas, A: r.deltas[0], B: r.transposed[0]})
	}
}

// step is the work on one slice of a batch. The batch's last slice also updates the weights.
func (r *replica[T]) step(b *builder[T], lastSlice bool) {
	r.forward(b, r.loss.ops, r.dropout)
	r.backward(b)
	for block := range b.weightBlocks() {
		if r.isOnline() {
			r.updateOnline(b.program(0), block)
			continue
		}
		i := block.layer

		// dLoss/dW[i] = [1, a[i]]ᵀ delta[i]
		b.gradient(block, r.parameters[i].gradient, r.activations[i], r.deltas[i])
		if lastSlice {
			r.update(b, block)
		}
	}
}

// update moves a block of weights against its gradient.
func (r *replica[T]) update(b *builder[T], block block[T]) {
	program, all := b.updateProgram(block), r.parameters[block.layer].within(block)
	if r.clip != nil {
		program.Add(r.clip.op(all.gradient))
	}
	program.Add(r.optimizer.layerOps(all, block.biasRows(), r.layers[block.layer].sources)...)
	program.Add(block.transpose(r.transposed[block.layer]))
}

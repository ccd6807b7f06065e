package models

import "percept/internal/kernel"

// pass holds what some rows make on their way through a network.
type pass[T kernel.Float] struct {
	*network[T]
	rows     int // the most
	feed     *kernel.Feed[T]
	steady   bool             // every pass has the same rows, which are in place already
	embedded kernel.Matrix[T] // rows x inputs, before their scale, if there is an embedding
	// signals[i] is the input of layer i, and the last is the network's output. Each
	// row follows a block that ends in 1, so the gradient's [1, x] is a view.
	signals []kernel.Matrix[T]
	copies  []kernel.Matrix[T] // of signals[0], for threads that each need all its rows
	slopes  []kernel.Matrix[T] // rows x targets; empty where the outputs of a ReLU tell them
	head    *head[T]
}

func newPass[T kernel.Float](n *network[T], rows int, drops bool) *pass[T] {
	p := &pass[T]{network: n, rows: rows, feed: new(kernel.Feed[T]), head: newHead[T](n.objective, n.last().activation, rows, n.last().targets)}
	p.signals = append(p.signals, newSignal[T](rows, n.layers[0].sources))
	if n.embedding != nil {
		p.embedded = kernel.NewMatrix[T](rows, n.layers[0].sources)
	}
	p.slopes = make([]kernel.Matrix[T], len(n.layers))
	for i, l := range n.layers {
		p.signals = append(p.signals, newSignal[T](rows, l.targets))
		if l.activation != ReLU || drops || i == len(n.layers)-1 {
			p.slopes[i] = kernel.NewMatrix[T](rows, l.targets)
		}
	}
	return p
}

func newSignal[T kernel.Float](rows, width int) kernel.Matrix[T] {
	signal := kernel.NewMatrix[T](rows, kernel.Block[T]()+width)
	signal.SliceCols(kernel.Block[T]()-1, kernel.Block[T]()).Fill(1)
	return signal
}

// after views a signal's values after so many 1s.
func after[T kernel.Float](count int, signal kernel.Matrix[T]) kernel.Matrix[T] {
	return signal.SliceCols(kernel.Block[T]()-count, signal.Cols)
}

func (p *pass[T]) outputs(i int) kernel.Matrix[T] { return after(0, p.signals[i+1]) }

// signal returns the input of layer i, as a thread sees it.
func (p *pass[T]) signal(d *division[T], i, thread int) kernel.Matrix[T] {
	if i > 0 || thread == 0 || !d.splits(0) || p.steady {
		return p.signals[i]
	}
	for len(p.copies) < thread {
		p.copies = append(p.copies, newSignal[T](p.rows, p.layers[0].sources))
	}
	return p.copies[thread-1]
}

// load names the rows of the next pass, and gather brings them in.
func (p *pass[T]) load(x []T, order []int32) {
	if p.embedding != nil {
		p.embedding.lookUp(p.embedded, x, order)
		return
	}
	p.feed.Point(x, order)
}

func (p *pass[T]) gather(signal kernel.Matrix[T], rows span) kernel.Op {
	inputs := rowsOf(after(0, signal), rows)
	if p.embedding != nil {
		return kernel.Multiply(inputs, rowsOf(p.embedded, rows), repeated(p.embedding.scale, inputs))
	}
	return kernel.Gather(inputs, p.feed, rows.from)
}

// forward computes out = f([1, x] W) layer by layer. If scored, it leaves the
// loss's gradient in the last layer's slopes.
func (p *pass[T]) forward(d *division[T], drop *dropout[T], scored bool) {
	for i, l := range p.layers {
		for _, r := range d.regions(i) {
			signal, values := p.signal(d, i, r.thread), within(p.outputs(i), r)
			if i == 0 && !p.steady {
				r.program.Add(p.gather(signal, r.rows))
			}
			inputs := rowsOf(after(0, signal), r.rows)
			d.fetch(r.program, inputs, !l.sparse && i > 0 && (d.splits(i-1) || d.splits(i))) // marking fetches them too
			product := kernel.Product[T]{A: inputs, Marks: markIf(l.sparse, r.program, inputs, false)}
			for panel := r.panels.from; panel < r.panels.to; panel++ {
				weights := l.panel(l.stack, panel)
				d.fetch(r.program, weights, !d.splits(i))
				product.C, product.B = colsOf(rowsOf(p.outputs(i), r.rows), l.panels[panel]), weights.SliceRows(l.bias, weights.Rows)
				product.Start = weights.Repeat(l.bias * inputs.Rows) // the bias, if there is one
				r.program.Add(product.Ops()...)
			}
			if p.slopes[i].Rows == 0 {
				r.program.Add(kernel.Rectify(values))
				continue
			}
			slopes, last := within(p.slopes[i], r), i == len(p.layers)-1
			if last && scored {
				r.program.Add(p.head.ops(values, slopes, r.rows)...)
			} else {
				r.program.Add(activate(l.activation, values, slopes)...)
			}
			if !last && drop != nil {
				r.program.Add(drop.op(i, values, slopes, r))
			}
		}
	}
}

// activate replaces sums with their activations, and writes the slopes.
func activate[T kernel.Float](f Activation, values, slopes kernel.Matrix[T]) []kernel.Op {
	if f == Softmax {
		return []kernel.Op{kernel.ShiftedExp(values, slopes), kernel.Softmax(values, slopes)}
	}
	kernels := map[Activation]func(values, slopes kernel.Matrix[T]) kernel.Op{
		Identity: kernel.Identity[T], Sigmoid: kernel.Sigmoid[T], Tanh: kernel.Tanh[T], ReLU: kernel.ReLU[T],
		LeakyReLU: kernel.LeakyReLU[T], SELU: kernel.SELU[T], GELU: kernel.GELU[T], Mish: kernel.Mish[T],
	}
	return []kernel.Op{kernels[f](values, slopes)}
}

package nn

import (
	"slices"

	"percept/internal/kernel"
)

// activations are the inputs of a layer, rows x width. A 1 stands just before
// each row, so [1, a] is a view, and one product gives the bias's gradient too.
type activations[T kernel.Float] struct {
	padded kernel.Matrix[T] // rows x (block + width)
	// feed is set if each pass must first gather these rows from the examples.
	feed   *kernel.Feed[T]
	copies []*activations[T] // for threads that each gather all rows
}

func newActivations[T kernel.Float](rows, width int) *activations[T] {
	block := kernel.Block[T]()
	padded := kernel.NewMatrix[T](rows, block+width)
	padded.SliceCols(block-1, block).Fill(1)
	return &activations[T]{padded: padded}
}

func (a *activations[T]) values() kernel.Matrix[T] { return a.withBias(0) }

// withBias views [1, a] for one row of bias, and a for none.
func (a *activations[T]) withBias(biasRows int) kernel.Matrix[T] {
	return a.padded.SliceCols(kernel.Block[T]()-biasRows, a.padded.Cols)
}

// pass holds the matrices that some rows fill on their way forward.
type pass[T kernel.Float] struct {
	*Network[T]
	rows        int                // the most
	activations []*activations[T]  // the inputs of each layer, and then the network's outputs
	slopes      []kernel.Matrix[T] // rows x targets of each layer; empty where a ReLU's outputs tell them
}

func newPass[T kernel.Float](n *Network[T], rows int, hasDropout bool) *pass[T] {
	p := &pass[T]{Network: n, rows: rows, slopes: make([]kernel.Matrix[T], len(n.layers))}
	p.activations = append(p.activations, newActivations[T](rows, n.Inputs()))
	for i, l := range n.layers {
		p.activations = append(p.activations, newActivations[T](rows, l.targets))
		if l.activation != ReLU || hasDropout || i == len(n.layers)-1 {
			p.slopes[i] = kernel.NewMatrix[T](rows, l.targets)
		}
	}
	return p
}

// outputs returns the activations that layer i gives.
func (p *pass[T]) outputs(i int) kernel.Matrix[T] { return p.activations[i+1].values() }

func (p *pass[T]) keepsSlopes(i int) bool { return p.slopes[i].Rows > 0 }

// load makes rows of x the inputs of the next pass: through the embedding if there is one, and else through the feed.
func (p *pass[T]) load(embedding Embedding[T], x []T, order []int32) {
	inputs := p.activations[0]
	if embedding != nil {
		embedding.Forward(inputs.values().SliceRows(0, len(order)), x, order)
	} else {
		inputs.feed.Point(x, order)
	}
}

// replica is a network with all that a training step reads and writes.
// A trainer has one, and a pair of threads has two.
type replica[T kernel.Float] struct {
	*pass[T]
	deltas      []kernel.Matrix[T] // rows x targets of each layer: dLoss/dz
	inputDeltas kernel.Matrix[T]   // rows x inputs; empty without an embedding
	parameters  []parameter[T]     // each layer's, laid out like its weights
	transposed  []kernel.Matrix[T] // Wᵀ of each layer that passes deltas back

	// narrow is nil unless learning is online. For each layer it has Wᵀ with its moments, or nothing if that is updated as W.
	narrow []parameter[T]

	// A pair's replicas share these. dropout and clip may be nil.
	loss      *lossLayer[T]
	optimizer *optimizer[T]
	dropout   *dropout[T]
	clip      *clipper[T]
}

func newReplica[T kernel.Float](p *pass[T], o *optimizer[T], hasEmbedding bool) *replica[T] {
	r := &replica[T]{pass: p, optimizer: o, transposed: make([]kernel.Matrix[T], len(p.layers))}
	r.deltas = slices.Clone(p.slopes) // the loss leaves the last layer's deltas in its slopes
	for i, l := range p.layers {
		gradient := kernel.NewMatrix[T](l.stack.Rows, l.stack.Cols)
		r.parameters = append(r.parameters, o.newParameter(l.stack, gradient))
		if i > 0 || hasEmbedding {
			r.transposed[i] = transposable[T](l.targets, l.sources)
		}
		if i > 0 {
			r.deltas[i-1] = kernel.NewMatrix[T](p.rows, l.sources)
		}
	}
	if hasEmbedding {
		r.inputDeltas = kernel.NewMatrix[T](p.rows, p.Inputs())
	}
	return r
}

// transposeWeights brings Wᵀ up to date, after anything but a step has written W.
func (r *replica[T]) transposeWeights() {
	var program kernel.Program
	for block := range r.newBuilder(span{0, 1}, oneThread).weightBlocks() {
		program.Add(block.transpose(r.transposed[block.layer]))
	}
	program.Run()
}

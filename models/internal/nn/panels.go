package nn

import "percept/internal/kernel"

// packedLayer is a Layer in the kernels' layout. Its columns are cut into panels, each
// as wide as one tile of a product, and the panels are stacked. So a product reads
// its weights in order, and a thread that keeps a panel shares no memory near it.
type packedLayer[T kernel.Float] struct {
	activation       Activation
	biasRows         int // 1 or 0
	sources, targets int
	sparse           bool             // its products leave out inputs that are 0
	panels           []span           // of the targets
	stack            kernel.Matrix[T] // the panels, each followed by the spare rows that kernel.Transpose needs
}

func packLayer[T kernel.Float](layer Layer, manyZeros bool) packedLayer[T] {
	l := packedLayer[T]{activation: layer.Activation, biasRows: layer.BiasRows(), sources: layer.Sources(), targets: layer.Cols}
	l.sparse = manyZeros && skipsZeros[T](l.sources, l.targets)
	blocks := panelBlocks
	if l.sparse {
		blocks = sparsePanelBlocks
	}
	count := kernel.DivideUp(l.targets, blocks*kernel.Block[T]())
	if count > 1 {
		count += count % 2 // for two threads to share evenly
	}
	widest := 0
	for i := range count {
		l.panels = append(l.panels, share(l.targets, kernel.Block[T](), i, count))
		widest = max(widest, l.panels[i].length())
	}
	l.stack = transposable[T](count*l.pitch()-kernel.Block[T](), widest)
	for i, targets := range l.panels {
		l.panel(l.stack, i).Load(layer.Values[targets.from:], l.targets)
	}
	return l
}

func (l *packedLayer[T]) unpack() Layer {
	rows := l.biasRows + l.sources
	layer := Layer{l.activation, l.biasRows == 1, rows, l.targets, make([]float64, rows*l.targets)}
	for i, targets := range l.panels {
		l.panel(l.stack, i).Store(layer.Values[targets.from:], l.targets)
	}
	return layer
}

// pitch is the count of rows from the top of one panel to the top of the next.
func (l *packedLayer[T]) pitch() int { return l.biasRows + l.sources + kernel.Block[T]() }

// panel views panel i, (bias + sources) x its targets, of the stack or a matrix like it.
func (l *packedLayer[T]) panel(stack kernel.Matrix[T], i int) kernel.Matrix[T] {
	top := i * l.pitch()
	return stack.SliceRows(top, top+l.biasRows+l.sources).SliceCols(0, l.panels[i].length())
}

// band is some sources of a layer, across some of its panels, and the thread that updates those weights.
type band[T kernel.Float] struct {
	layer           int
	packed          *packedLayer[T]
	sources, panels span
	thread          int
	products        []kernel.Product[T] // the side of the gradient's products that its panels share
}

// biasRows counts the band's rows of bias, which goes with the first sources.
func (b *band[T]) biasRows() int {
	if b.sources.from > 0 {
		return 0
	}
	return b.packed.biasRows
}

// rows returns the band's rows in a panel.
func (b *band[T]) rows() span {
	end := b.packed.biasRows + b.sources.to
	return span{end - b.sources.length() - b.biasRows(), end}
}

// block is the part of a band in one panel. A step updates it straight after
// computing its gradient, while that is still in the cache.
type block[T kernel.Float] struct {
	*band[T]
	panel int
}

func (b block[T]) targets() span { return b.packed.panels[b.panel] }

// of views the block in a matrix that is laid out like the layer's weights.
func (b block[T]) of(stack kernel.Matrix[T]) kernel.Matrix[T] {
	return rowsOf(b.packed.panel(stack, b.panel), b.rows())
}

func (p parameter[T]) within(b block[T]) parameter[T] { return p.view(b.of) }

// transpose copies the block's weights, less the bias, to their place in Wᵀ. It does nothing if Wᵀ has no rows.
func (b block[T]) transpose(transposed kernel.Matrix[T]) kernel.Op {
	if transposed.Rows == 0 {
		return kernel.Op{}
	}
	weights := b.of(b.packed.stack)
	return kernel.Transpose(colsOf(rowsOf(transposed, b.targets()), b.sources), weights.SliceRows(b.biasRows(), weights.Rows))
}

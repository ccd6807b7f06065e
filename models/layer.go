package models

import "percept/internal/kernel"

// layer is a Layer in the kernels' layout. Its columns are cut into panels, each
// as wide as one tile of a product, and the panels are stacked. So a product reads
// its weights in order, and a thread that keeps a panel shares no memory near it.
type layer[T kernel.Float] struct {
	activation       Activation
	bias             int // rows of bias: 1 or 0
	sources, targets int
	sparse           bool             // its products leave out inputs that are 0
	panels           []span           // of the targets
	stack            kernel.Matrix[T] // the panels, each followed by the spare rows that kernel.Transpose needs
}

// The most blocks across a panel. A sparse product takes one row at a time, so it needs a wider one.
const panelBlocks, sparsePanelBlocks = 4, 10

func newLayer[T kernel.Float](saved Layer, manyZeros bool) layer[T] {
	l := layer[T]{activation: saved.Activation, bias: biasRows(saved.Bias), sources: saved.Sources(), targets: saved.Cols}
	blocks := panelBlocks
	if l.sparse = manyZeros && skipPays[T](l.sources, l.targets); l.sparse {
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
		narrow(l.panel(l.stack, i), saved.Values[targets.from:], l.targets)
	}
	return l
}

func (l layer[T]) pitch() int { return l.bias + l.sources + kernel.Block[T]() }

// panel views panel i, (bias + sources) x its targets, of the stack or a matrix like it.
func (l layer[T]) panel(stack kernel.Matrix[T], i int) kernel.Matrix[T] {
	return stack.SliceRows(i*l.pitch(), i*l.pitch()+l.bias+l.sources).SliceCols(0, l.panels[i].length())
}

func (l layer[T]) saved() Layer {
	rows := l.bias + l.sources
	saved := Layer{l.activation, l.bias == 1, rows, l.targets, make([]float64, rows*l.targets)}
	for i, targets := range l.panels {
		widen(saved.Values[targets.from:], l.targets, l.panel(l.stack, i))
	}
	return saved
}

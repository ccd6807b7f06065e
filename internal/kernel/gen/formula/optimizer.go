package formula

import "slices"

var stepScalars = &Scalars{Name: "Step", Doc: "holds one step's settings for an optimizer.", Fields: []Field{
	{"Keep", "the share of each weight that decay leaves"},
	{"Rate", "minus the learning rate"},
	{"Momentum", "the share of the first state that stays"},
	{"Fresh", "Adam's 1 - Momentum"},
	{"SquareMomentum", "the share of the mean square that stays"},
	{"SquareFresh", "1 - SquareMomentum"},
	{"RootGain", "Adam's bias correction of the root mean square"},
	{"Epsilon", "added to that root"},
}}

// Adam, RMSprop and Rprop follow PyTorch's documented equations.
var optimizers = slices.Concat(
	[]Kernel{{Name: "Decay", Doc: "multiplies weights by Keep.", Scalars: stepScalars, Formula: func(g *Graph) {
		weights := g.matrix("weights")
		weights.store(flush(weights.load().mul(g.scalar("Keep"))))
	}}},
	optimizer("Descend", "is plain gradient descent.", func(gradient *Node, _, _ matrix) *Node { return gradient }),
	optimizer("Momentum", "keeps a velocity in first, and steps along it.", velocity),
	optimizer("Nesterov", "keeps a velocity in first, and steps along the next one.", func(gradient *Node, first, second matrix) *Node {
		return velocity(gradient, first, second).fma(gradient.graph.scalar("Momentum"), gradient)
	}),
	optimizer("Adam", "keeps the mean gradient in first and its mean square in second.", func(gradient *Node, first, second matrix) *Node {
		g := gradient.graph
		mean := gradient.fma(g.scalar("Fresh"), first.load().mul(g.scalar("Momentum")))
		first.store(flush(mean))
		return mean.div(rootMeanSquare(gradient, second).fma(g.scalar("RootGain"), g.scalar("Epsilon")))
	}),
	optimizer("RMSprop", "keeps the gradient's mean square in second.", func(gradient *Node, _, second matrix) *Node {
		return gradient.div(rootMeanSquare(gradient, second).add(gradient.graph.scalar("Epsilon")))
	}),
	optimizer("Rprop", "keeps the gradient's last sign in first and each weight's step size in second.", rprop),
)

// optimizer returns two kernels that add Rate direction to the weights. One reads the gradient, and the other forms it.
func optimizer(name, doc string, direction func(gradient *Node, first, second matrix) *Node) []Kernel {
	update := func(g *Graph, weights matrix, gradient *Node) {
		weights.store(direction(gradient, g.matrix("first"), g.matrix("second")).fma(g.scalar("Rate"), weights.load()))
	}
	return []Kernel{
		{Name: name, Doc: doc, Scalars: stepScalars, Formula: func(g *Graph) {
			update(g, g.matrix("weights"), g.matrix("gradients").load())
		}},
		{Name: "Outer" + name, Doc: "is " + name + " for a gradient that is a column of factors times rows.", Scalars: stepScalars, Formula: func(g *Graph) {
			weights, rows, factors := g.matrix("weights"), g.matrix("rows"), g.matrix("factors")
			update(g, weights, factors.read(RowFirst).fma(rows.load(), g.num(0))) // the bits of a product of one term
		}},
	}
}

// flush zeroes a number that is decaying towards the subnormal range, where many processors are slow.
func flush(x *Node) *Node {
	g := x.graph
	return x.abs().ifLess(g.num(by(g, 0x1p-110, 0x1p-1000)), g.num(0), x)
}

func velocity(gradient *Node, first, _ matrix) *Node {
	v := first.load().fma(gradient.graph.scalar("Momentum"), gradient)
	first.store(flush(v))
	return v
}

func rootMeanSquare(gradient *Node, second matrix) *Node {
	g := gradient.graph
	square := gradient.mul(g.scalar("SquareFresh")).fma(gradient, second.load().mul(g.scalar("SquareMomentum")))
	second.store(flush(square))
	return square.sqrt()
}

// rprop lengthens a step while its gradient keeps its sign. At a change of sign it halves it, and waits.
func rprop(gradient *Node, first, second matrix) *Node {
	g := gradient.graph
	agreement := gradient.sign().mul(first.load())
	growth := agreement.ifPositive(g.num(1.2), agreement.ifLess(g.num(0), g.num(0.5), g.num(1)))
	size := second.load().mul(growth).atLeast(1e-6).atMost(50)
	sign := agreement.ifLess(g.num(0), g.num(0), gradient.sign())
	first.store(sign)
	second.store(size)
	return sign.mul(size)
}

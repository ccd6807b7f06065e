package formula

var activations = []Kernel{
	activation("Identity", func(z *Node) (out, slope *Node) { return z, z.graph.num(1) }),
	activation("Sigmoid", sigmoid),
	activation("Tanh", tanh),
	activation("ReLU", relu),
	activation("LeakyReLU", leakyReLU),
	activation("SELU", selu),
	activation("GELU", gelu),
	activation("Mish", mish),
	{
		Name: "Rectify",
		Doc:  "is ReLU without the slopes, which a Product's Gate can do without.",
		Formula: func(g *Graph) {
			values := g.matrix("values")
			values.store(rectify(values.load()))
		},
	},
	{
		Name: "ShiftedExp",
		Doc:  "begins a softmax. It writes values less their row's largest to shifted, and replaces values with the exponentials of those.",
		Formula: func(g *Graph) {
			values, shifted := g.matrix("values"), g.matrix("shifted")
			z := values.load().sub(values.read(RowMax))
			shifted.store(z)
			values.store(boundedExp(z, 1, 0))
		},
	},
	{
		Name: "Softmax",
		Doc:  "follows ShiftedExp. It writes the probabilities to values, and to slopes.",
		Formula: func(g *Graph) {
			values, slopes := g.matrix("values"), g.matrix("slopes")
			p := softmax(values)
			values.store(p)
			slopes.store(p)
		},
	},
}

func activation(name string, f func(z *Node) (out, slope *Node)) Kernel {
	return Kernel{
		Name: name,
		Doc:  "replaces values with their activations, and writes its slopes there to slopes.",
		Formula: func(g *Graph) {
			values, slopes := g.matrix("values"), g.matrix("slopes")
			out, slope := f(values.load())
			values.store(out)
			slopes.store(slope)
		},
	}
}

func softmax(powers matrix) *Node { return powers.load().div(powers.read(RowSum)) }

func sigmoid(z *Node) (out, slope *Node) {
	one := z.graph.num(1)
	out = one.div(boundedExp(z, -1, 1))
	return out, out.mul(one.sub(out))
}

func tanh(z *Node) (out, slope *Node) {
	expm1 := boundedExp(z, 2, -1)
	out = expm1.div(expm1.plus(2))
	return out, out.neg().fma(out, z.graph.num(1))
}

func rectify(z *Node) *Node { return z.atLeast(0) }

func relu(z *Node) (out, slope *Node) {
	return rectify(z), z.ifPositive(z.graph.num(1), z.graph.num(0))
}

func leakyReLU(z *Node) (out, slope *Node) {
	slope = z.ifPositive(z.graph.num(1), z.graph.num(0.01))
	return z.mul(slope), slope
}

// selu has the constants of Klambauer et al., "Self-Normalizing Neural Networks" (2017).
func selu(z *Node) (out, slope *Node) {
	const scale, alpha = 1.0507009873554805, 1.6732632423543772
	below := boundedExp(z, 1, -1).times(scale * alpha)
	return z.ifPositive(z.times(scale), below), z.ifPositive(z.graph.num(scale), below.plus(scale*alpha))
}

func gelu(z *Node) (out, slope *Node) {
	cdf, density := normal(z)
	return z.mul(cdf), z.fma(density, cdf)
}

// mish is z tanh(softplus(z)). With e = exp(z) and n = e(e + 2), that tanh is
// n/(n + 2), and its slope is 4e(e + 1)/(n + 2)².
func mish(z *Node) (out, slope *Node) {
	held := z.atMost(20) // the tanh is 1 from here on
	e := boundedExp(held, 1, 0)
	n := e.mul(e.plus(2))
	share := z.graph.num(1).div(n.plus(2))
	t := n.mul(share)
	return z.mul(t), e.fma(e, e).mul(share).mul(share).fma(held.times(4), t)
}

var dropScalars = &Scalars{Name: "Drop", Doc: "holds one pass's settings for Dropout.", Fields: []Field{
	{"Key", "a RandomKey"},
	{"Rate", "the chance of dropping an output"},
	{"Gain", "the factor for the outputs that stay"},
}}

var regularisers = []Kernel{{
	Name: "Dropout",
	Doc: "zeroes outputs and their slopes at random. An element's fate is a hash of three RandomKeys: " +
		"the pass's, its row's (the first of rowKeys) and its column's.",
	Scalars: dropScalars,
	Formula: func(g *Graph) {
		outputs, slopes := g.matrix("outputs"), g.matrix("slopes")
		rowKey, columnKey := g.matrix("rowKeys").read(RowFirst), g.matrix("columnKeys").load()
		hash := g.scalar("Key").cast().xor(rowKey.cast()).xor(columnKey.cast()).mulInt32(g.integer(0x9e3779b1))
		hash = hash.xor(hash.shift(ShiftRight, 15)).mulInt32(g.integer(0x85ebca77))
		draw := toNumber(hash.shift(ShiftRight, 9), 0).times(0x1p-23)
		gain := draw.ifLess(g.scalar("Rate"), g.num(0), g.scalar("Gain"))
		outputs.store(outputs.load().mul(gain))
		slopes.store(slopes.load().mul(gain))
	},
}}

package nn

import (
	"math"

	"percept/internal/kernel"
)

// parameter is a matrix that training moves, with the optimizer's two moments for each element.
type parameter[T kernel.Float] struct {
	values, gradient, first, second kernel.Matrix[T]
	// factors may be a column. The gradient is then each row of gradient times its factor.
	factors kernel.Matrix[T]
}

// view cuts the same part from all four matrices.
func (p parameter[T]) view(cut func(kernel.Matrix[T]) kernel.Matrix[T]) parameter[T] {
	return parameter[T]{values: cut(p.values), gradient: cut(p.gradient), first: cut(p.first), second: cut(p.second)}
}

func (p parameter[T]) sliceRows(from, to int) parameter[T] {
	rows := p.view(func(m kernel.Matrix[T]) kernel.Matrix[T] { return m.SliceRows(from, to) })
	if p.factors.Rows > 0 {
		rows.factors = p.factors.SliceRows(from, to)
	}
	return rows
}

// group is a set of weights that share a learning rate and a decay.
type group[T kernel.Float] struct {
	Factors
	scalars kernel.Step[T]
}

// optimizer chooses the kernels of an update, and works out their scalars at each step.
// Their equations are in plain_formulas.go, and for the kernels in internal/kernel/gen/formula.
type optimizer[T kernel.Float] struct {
	Training
	steps        int // in the whole run
	fade         func(step, steps int) float64
	layerFactors func(sources int) (weights, biases Factors)

	groups []*group[T]
	stale  bool // the scalars must be set before the next update

	// Adam's betas, raised to a power.
	power                  int
	beta1Power, beta2Power float64
}

// rmspropMomentum is PyTorch's default alpha.
const rmspropMomentum = 0.99

func newOptimizer[T kernel.Float](t Training, steps int, extension Extension[T]) *optimizer[T] {
	return &optimizer[T]{
		Training: t, steps: steps, fade: extension.Fade, layerFactors: extension.LayerFactors,
		stale: true, beta1Power: 1, beta2Power: 1,
	}
}

func (o *optimizer[T]) newParameter(values, gradient kernel.Matrix[T]) parameter[T] {
	first := kernel.NewMatrix[T](values.Rows, values.Cols)
	second := first // which SGD never touches
	if o.Optimizer != SGD {
		second = kernel.NewMatrix[T](values.Rows, values.Cols)
	}
	if o.Optimizer == Rprop {
		second.Fill(T(o.LearningRate))
	}
	return parameter[T]{values: values, gradient: gradient, first: first, second: second}
}

// group returns the group with these factors.
func (o *optimizer[T]) group(factors Factors) *group[T] {
	if o.WeightDecay == 0 {
		factors.Decay = 0
	}
	for _, g := range o.groups {
		if g.Factors == factors {
			return g
		}
	}
	first, second := o.Momentum, rmspropMomentum
	if o.Optimizer == Adam {
		first, second = o.Beta1, o.Beta2
	}
	g := &group[T]{factors, kernel.Step[T]{
		Momentum: T(first), Fresh: T(1 - first), SquareMomentum: T(second), SquareFresh: T(1 - second), Epsilon: T(o.Epsilon),
	}}
	o.groups, o.stale = append(o.groups, g), true
	return g
}

// layerOps update rows of a layer that has so many sources. The first biasRows are its bias, which does not decay.
func (o *optimizer[T]) layerOps(p parameter[T], biasRows, sources int) []kernel.Op {
	weightFactors, biasFactors := Factors{Rate: 1, Decay: 1}, Factors{Rate: 1}
	if o.layerFactors != nil {
		weightFactors, biasFactors = o.layerFactors(sources)
	}
	weights, biases := o.group(weightFactors), o.group(biasFactors)
	if biases == weights {
		return o.ops(p, weights)
	}
	return append(o.ops(p.sliceRows(0, biasRows), biases), o.ops(p.sliceRows(biasRows, p.values.Rows), weights)...)
}

// ops decay a parameter, and then step it.
func (o *optimizer[T]) ops(p parameter[T], g *group[T]) (ops []kernel.Op) {
	if g.Decay != 0 || o.weightMomentum() != 1 {
		ops = append(ops, kernel.Decay(p.values, &g.scalars))
	}
	update, outerUpdate := kernel.Momentum[T], kernel.OuterMomentum[T]
	switch {
	case o.Optimizer == Adam:
		update, outerUpdate = kernel.Adam[T], kernel.OuterAdam[T]
	case o.Optimizer == RMSprop:
		update, outerUpdate = kernel.RMSprop[T], kernel.OuterRMSprop[T]
	case o.Optimizer == Rprop:
		update, outerUpdate = kernel.Rprop[T], kernel.OuterRprop[T]
	case o.MomentumStyle == WeightMomentum || o.Momentum == 0:
		update, outerUpdate = kernel.Descend[T], kernel.OuterDescend[T]
	case o.MomentumStyle == Nesterov:
		update, outerUpdate = kernel.Nesterov[T], kernel.OuterNesterov[T]
	}
	if p.factors.Rows > 0 {
		return append(ops, outerUpdate(p.values, p.gradient, p.factors, p.first, p.second, &g.scalars))
	}
	return append(ops, update(p.values, p.gradient, p.first, p.second, &g.scalars))
}

// weightMomentum is the m of w = m w - lr g.
func (o *optimizer[T]) weightMomentum() float64 {
	if o.Optimizer == SGD && o.MomentumStyle == WeightMomentum {
		return o.Momentum
	}
	return 1
}

// prepare sets the scalars for a step, counted from 0.
func (o *optimizer[T]) prepare(step int) {
	o.stale = o.Optimizer == Adam || o.Schedule != Constant || o.fade != nil
	schedule := o.Schedule.At(float64(step) / float64(o.steps))
	decay := o.WeightDecay * o.fadeAt(step)
	stepSize, rootCorrection := o.LearningRate*schedule, 1.0
	switch o.Optimizer {
	case Adam: // its correction for moments that start at 0
		o.raiseBetas(step + 1)
		stepSize /= 1 - o.beta1Power
		rootCorrection = 1 / math.Sqrt(1-o.beta2Power)
	case Rprop: // each weight has its own step size, which starts at the learning rate
		stepSize = schedule
	}
	for _, g := range o.groups {
		keep := 1 - float64(o.LearningRate*schedule*g.Rate*decay*g.Decay)
		g.scalars.Keep = T(o.weightMomentum() * keep)
		g.scalars.Rate = T(-stepSize * g.Rate)
		g.scalars.RootGain = T(rootCorrection)
	}
}

// fadeAt returns the factor of dropout and of weight decay at a step.
func (o *optimizer[T]) fadeAt(step int) float64 {
	if o.fade == nil {
		return 1
	}
	return o.fade(step, o.steps)
}

// raiseBetas multiplies step by step, so that a resumed run meets the same roundings.
func (o *optimizer[T]) raiseBetas(power int) {
	if power < o.power {
		o.power, o.beta1Power, o.beta2Power = 0, 1, 1
	}
	const negligible = 0x1p-60 // beside 1; going on would reach the subnormal numbers
	for ; o.power < power; o.power++ {
		o.beta1Power = max(negligible, o.beta1Power*o.Beta1)
		o.beta2Power = max(negligible, o.beta2Power*o.Beta2)
	}
}

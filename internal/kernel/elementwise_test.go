package kernel

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

func activationKernels[T Float]() map[string]func(values, slopes Matrix[T]) Op {
	return map[string]func(values, slopes Matrix[T]) Op{
		"Identity": Identity[T], "Sigmoid": Sigmoid[T], "Tanh": Tanh[T], "ReLU": ReLU[T], "LeakyReLU": LeakyReLU[T],
		"SELU": SELU[T], "GELU": GELU[T], "Mish": Mish[T],
	}
}

// elementwiseKernels makes each kernel's Op from a source of matrices of one shape.
func elementwiseKernels[T Float]() map[string]func(m func() Matrix[T]) Op {
	type maker = func() Matrix[T]
	keys := func(m Matrix[T]) Matrix[T] {
		for i := range m.Rows * m.Cols {
			m.Row(i / m.Cols)[i%m.Cols] = RandomKey[T](uint64(i) * 0x9e3779b97f4a7c15)
		}
		return m
	}
	all := map[string]func(maker) Op{
		"ShiftedExp":      func(m maker) Op { return ShiftedExp(m(), m()) },
		"Softmax":         func(m maker) Op { return Softmax(m(), m()) },
		"SoftmaxBackward": func(m maker) Op { return SoftmaxBackward(m(), m(), m()) },
		"AddProducts":     func(m maker) Op { return AddProducts(m(), m(), m()) },
		"Add":             func(m maker) Op { return Add(m(), m()) },
		"Copy":            func(m maker) Op { return Copy(m(), m()) },
		"Rectify":         func(m maker) Op { return Rectify(m()) },
		"Decay":           func(m maker) Op { return Decay(m(), &Step[T]{Keep: 0.9}) },
		"Multiply":        func(m maker) Op { return Multiply(m(), m(), m()) },
		"Dropout": func(m maker) Op {
			return Dropout(m(), m(), keys(m()), keys(m()), &Drop[T]{RandomKey[T](1 << 60), 0.4, 1.7})
		},
	}
	for name, k := range activationKernels[T]() {
		all[name] = func(m maker) Op { return k(m(), m()) }
	}
	for name, k := range map[string]func(_, _, _, _, _, _, _ Matrix[T], _ *Goal[T]) Op{
		"SoftmaxCrossEntropy": SoftmaxCrossEntropy[T], "SigmoidCrossEntropy": SigmoidCrossEntropy[T],
		"SquaredError": SquaredError[T], "AbsoluteError": AbsoluteError[T], "Huber": Huber[T],
	} {
		all[name] = func(m maker) Op { return k(m(), m(), m(), m(), m(), m(), m(), &Goal[T]{0.1, 0.9, 0.03}) }
	}
	for name, k := range map[string]func(_, _, _, _ Matrix[T], _ *Step[T]) Op{
		"Descend": Descend[T], "Momentum": Momentum[T], "Nesterov": Nesterov[T], "Adam": Adam[T], "RMSprop": RMSprop[T], "Rprop": Rprop[T],
	} {
		all[name] = func(m maker) Op { return k(m(), m(), m(), m(), &Step[T]{0.99, -0.01, 0.9, 0.1, 0.95, 0.05, 1.3, 1e-8}) }
	}
	for name, k := range map[string]func(_, _, _, _, _ Matrix[T], _ *Step[T]) Op{
		"OuterDescend": OuterDescend[T], "OuterMomentum": OuterMomentum[T], "OuterNesterov": OuterNesterov[T],
		"OuterAdam": OuterAdam[T], "OuterRMSprop": OuterRMSprop[T], "OuterRprop": OuterRprop[T],
	} {
		all[name] = func(m maker) Op {
			return k(m(), m(), m(), m(), m(), &Step[T]{0.99, -0.01, 0.9, 0.1, 0.95, 0.05, 1.3, 1e-8})
		}
	}
	return all
}

func TestElementwiseKernelsMatchGo(t *testing.T) {
	bothPrecisions(t, testElementwise[float32], testElementwise[float64])
}

func testElementwise[T Float](t *testing.T) {
	kernels := elementwiseKernels[T]()
	if want := idTranspose - idLeave - 1; len(kernels)+len(boostingKernels) != want {
		t.Fatalf("%d of the %d kernels are listed here", len(kernels)+len(boostingKernels), want)
	}
	matchGo(t, kernels)
}

// boostingKernels exist in float32 only.
var boostingKernels = func() map[string]func(m func() Matrix[float32]) Op {
	type maker = func() Matrix[float32]
	return map[string]func(maker) Op{
		"SquaredLoss":       func(m maker) Op { return SquaredLoss(m(), m(), m(), m(), m()) },
		"SquaredGradients":  func(m maker) Op { return SquaredGradients(m(), m(), m(), m(), m()) },
		"LogisticLoss":      func(m maker) Op { return LogisticLoss(m(), m(), m(), m(), m()) },
		"LogisticGradients": func(m maker) Op { return LogisticGradients(m(), m(), m(), m(), m()) },
		"Maximum":           func(m maker) Op { return Maximum(m(), m()) },
		"AddShiftedExp":     func(m maker) Op { return AddShiftedExp(m(), m(), m()) },
		"SoftmaxLoss":       func(m maker) Op { return SoftmaxLoss(m(), m(), m(), m(), m(), m()) },
		"SoftmaxGradients":  func(m maker) Op { return SoftmaxGradients(m(), m(), m(), m(), m(), m(), &Class[float32]{1}) },
		"MeasureGradients":  func(m maker) Op { return MeasureGradients(m(), m(), m(), m(), m(), m()) },
	}
}()

func TestBoostingKernelsMatchGo(t *testing.T) { matchGo(t, boostingKernels) }

func matchGo[T Float](t *testing.T, kernels map[string]func(m func() Matrix[T]) Op) {
	for name, k := range kernels {
		t.Run(name, func(t *testing.T) {
			for cols := 1; cols <= 2*Block[T]()+1; cols++ {
				// A logarithm reads its argument's bits, so there a NaN's would show.
				sameOnEveryPath(t, name != "SoftmaxCrossEntropy" && name != "SoftmaxLoss", func(b *bench[T]) []Op {
					return []Op{k(func() Matrix[T] { return b.matrix(3, cols) })}
				})
			}
		})
	}
}

func TestActivationsAreAccurate(t *testing.T) {
	bothPrecisions(t, testAccuracy[float32], testAccuracy[float64])
}

func testAccuracy[T Float](t *testing.T) {
	tolerance := map[int]float64{4: 4e-7, 8: 1e-15}[sizeOf[T]()]
	for name, f := range map[string]func(float64) float64{
		"Sigmoid": func(z float64) float64 { return 1 / (1 + math.Exp(-z)) },
		"Tanh":    math.Tanh,
		"SELU": func(z float64) float64 {
			return 1.0507009873554805 * (max(z, 0) + 1.6732632423543772*math.Expm1(min(z, 0)))
		},
		"GELU": func(z float64) float64 { return z * math.Erfc(-z/math.Sqrt2) / 2 },
		"Mish": func(z float64) float64 { return z * math.Tanh(math.Log1p(math.Exp(z))) },
	} {
		points := []T{0, 1e-12, -1e-12, 90, -90, 1000, -1000, 1e30, -1e30}
		for z := T(-30); z < 30; z += 0.0113 {
			points = append(points, z)
		}
		values, slopes := NewMatrix[T](1, len(points)), NewMatrix[T](1, len(points))
		copy(values.Row(0), points)
		run(activationKernels[T]()[name](values, slopes))
		for i, z := range points {
			got, want, slope := float64(values.Row(0)[i]), f(float64(z)), float64(slopes.Row(0)[i])
			if !(math.Abs(got-want) <= tolerance*max(min(1, 8*math.Abs(float64(z))), math.Abs(want))) || !(math.Abs(slope) < 2) {
				t.Fatalf("%s(%v) = %v with slope %v, want %v", name, z, got, slope, want)
			}
		}
	}
}

func TestDecayingStateReachesZeroWithoutSubnormals(t *testing.T) {
	weights, first, second := NewMatrix[float32](1, 1), NewMatrix[float32](1, 1), NewMatrix[float32](1, 1)
	state := []Matrix[float32]{weights, first, second}
	for _, m := range state {
		m.Fill(1)
	}
	for range 2000 {
		step := &Step[float32]{Keep: 0.9, Momentum: 0.9, SquareMomentum: 0.9, RootGain: 1, Epsilon: 1e-8}
		run(Decay(weights, step), Adam(weights, NewMatrix[float32](1, 1), first, second, step))
		for i, m := range state {
			if x := m.Row(0)[0]; x != 0 && x < 0x1p-126 {
				t.Fatalf("matrix %d holds %v", i, x)
			}
		}
	}
	if sum := weights.Drain(0, 1) + first.Drain(0, 1) + second.Drain(0, 1); sum != 0 {
		t.Errorf("%v is left", sum)
	}
}

func TestFMA32RoundsOnce(t *testing.T) {
	random, twice := rand.New(rand.NewPCG(3, 4)), 0
	for range 50_000 {
		// Short factors put many products halfway between two float32 numbers.
		scale := []float32{1, 0x1p-74}[random.IntN(2)]
		a, b := float32(4097+2*random.IntN(800))*scale, float32(4097+2*random.IntN(800))*scale
		c := float32(math.Ldexp(random.Float64()-0.5, -random.IntN(60))) * scale * scale
		exact := new(big.Float).SetPrec(500).Mul(big.NewFloat(float64(a)), big.NewFloat(float64(b)))
		want, _ := exact.Add(exact, big.NewFloat(float64(c))).Float32()
		if got := fma32(a, b, c); got != want {
			t.Fatalf("fma32(%v, %v, %v) = %v, want %v", a, b, c, got, want)
		}
		if float32(math.FMA(float64(a), float64(b), float64(c))) != want {
			twice++
		}
	}
	if twice == 0 {
		t.Error("no case would show a second rounding")
	}
}

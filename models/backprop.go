package models

import (
	"slices"
	"time"

	"percept/internal/kernel"
)

// backprop trains a network by gradient descent. Shape alone decides
// how each sum is cut, so the number of threads changes no result.
type backprop[T kernel.Float] struct {
	*pass[T]
	train      *Examples
	x          []T
	optimizer  *optimizer[T]
	parameters []parameter[T]     // each layer's, and then the front's
	transposed []kernel.Matrix[T] // targets x sources of each layer but the first, for the way back
	deltas     []kernel.Matrix[T] // rows x targets: the loss's gradient by each layer's sums
	scratch    []scratch[T]       // for each thread
	front      *front[T]          // trains the embedding, if there is one
	drop       *dropout[T]
	dropRate   float64
	clip       *clipper[T]
	batch      int // rows
	batchRows  int // of the latest slice
	crew       crew
	pair       *pair[T] // once a step has needed it
	plans      []plan
}

// newBackprop trains a network on so many of the job's rows.
func newBackprop[T kernel.Float](job Job, rows int, n *network[T]) *backprop[T] {
	batch, most := job.Training.batchRows(rows), sliceRows
	if n.large() {
		most *= 2
	}
	b := &backprop[T]{
		pass:  newPass(n, kernel.DivideUp(batch, kernel.DivideUp(batch, most)), job.Config.Dropout > 0),
		train: job.Train, x: inputsOf[T](job.Train), dropRate: job.Config.Dropout, batch: batch,
		optimizer: newOptimizer[T](job.Training, job.MaxEpochs*kernel.DivideUp(rows, batch)),
	}
	b.allocate()
	if n.embedding != nil {
		b.front = newFront(b, job)
	}
	if b.dropRate > 0 {
		b.drop = newDropout[T](job.Key.For("dropout"), b.rows, job.Config.Hidden)
	}
	if job.Training.ClipNorm > 0 {
		b.clip = newClipper(job.Training.ClipNorm, b.parameters)
	}
	b.crew = newCrew(formation{n.threadsFor(b.rows), !b.halves(b.rows)})
	if b.steady = b.rows == rows && b.front == nil; b.steady {
		var program kernel.Program
		b.prepareRows(kernel.NewOrder(rows))
		program.Add(b.gather(b.signals[0], span{0, rows}))
		program.Run()
	}
	b.refresh()
	return b
}

func (b *backprop[T]) pace() pace {
	// A float32 total keeps its digits over 64 terms. Large slices drain sooner, so that a pause comes soon.
	return pace{b.batch, b.rows, max(1, min(64, 2e9/(b.rows*b.size)))}
}

func (b *backprop[T]) allocate() {
	b.transposed, b.deltas = make([]kernel.Matrix[T], len(b.layers)), slices.Clone(b.slopes)
	for i, l := range b.layers {
		b.parameters = append(b.parameters, b.optimizer.newParameter(l.stack))
		if i > 0 || b.embedding != nil {
			b.transposed[i] = transposable[T](l.targets, l.sources)
		}
		if i > 0 {
			b.deltas[i-1] = kernel.NewMatrix[T](b.rows, l.sources)
		}
	}
}

func (b *backprop[T]) prepareRows(order []int32) {
	b.load(b.x, order)
	b.head.aim(b.train, 0, order)
}

func (b *backprop[T]) learn(s *slice) {
	p := b.planFor(s)
	if p == nil {
		p = b.addPlan(s)
	}
	if !b.steady {
		b.prepareRows(s.order)
	}
	if s.batchRows != b.batchRows && b.optimizer.Reduction == Mean {
		b.batchRows, b.head.goal.Share = s.batchRows, 1/T(s.batchRows)
	}
	if b.drop != nil {
		b.drop.prepare(s, b.dropRate*b.optimizer.restraint(s.step))
	}
	if s.last && b.optimizer.varies {
		b.optimizer.prepare(s.step)
	}
	if s.first && b.front != nil {
		b.front.begin()
	}
	if b.crew.most == 1 {
		p.stages[0][0].Run()
	} else {
		if b.pair != nil {
			b.pair.follow(p.paired)
		}
		began := time.Now()
		for _, stage := range p.stages {
			b.run(stage)
		}
		b.crew.record(p.rows, time.Since(began))
	}
	if b.front != nil {
		b.front.collect(b.x, s)
	}
	if p.update != nil {
		b.clip.measure()
		b.run(p.update)
	}
	if s.last && b.front != nil {
		b.front.update()
	}
}

func (b *backprop[T]) refresh() {
	if b.pair != nil {
		b.pair.aligned = false
	}
	var program kernel.Program
	for _, p := range b.divide(1, formation{threads: 1}).partition() {
		for panel := p.panels.from; panel < p.panels.to; panel++ {
			b.transpose(&program, p, panel)
		}
	}
	if program.Run(); b.front != nil {
		b.front.tabulate.Run()
	}
}

func (b *backprop[T]) weights() []kernel.Matrix[T] {
	weights := make([]kernel.Matrix[T], len(b.parameters))
	for i, p := range b.parameters {
		weights[i] = p.values
	}
	return weights
}

func (b *backprop[T]) drain() Score { return b.head.drain(span{0, b.rows}) }

// memory includes the gradient, since a pause may fall between the slices of a batch.
func (b *backprop[T]) memory() (matrices []kernel.Matrix[T]) {
	for _, p := range b.parameters {
		matrices = append(matrices, p.gradient, p.first, p.second)
	}
	if b.front != nil {
		matrices = append(matrices, b.front.tableGradient)
	}
	return matrices
}

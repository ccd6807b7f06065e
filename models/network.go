package models

import (
	"percept/internal/kernel"
	"percept/internal/parallel"
)

// network is a multilayer network that can answer and be scored.
type network[T kernel.Float] struct {
	layers    []layer[T]
	embedding *embedding[T] // before the layers, in a member of a Tabular model
	objective objective
	size      int // the count of weights
	threads   int
	team      *kernel.Team // started by the first work that is worth sharing

	assessing *pass[T]
	inOrder   []int32
	programs  map[assessment][]kernel.Program
}

type assessment struct {
	rows   int
	scored bool
}

// assessRows is how many rows each thread assesses at a time.
const assessRows = 96

func newNetwork[T kernel.Float](layers []Layer, o objective, threads int, sparseInputs bool) *network[T] {
	n := &network[T]{objective: o, threads: max(1, threads)}
	for _, l := range layers {
		n.size += l.Rows * l.Cols
	}
	if n.layers = make([]layer[T], len(layers)); !n.large() {
		threads = 1
	}
	parallel.For(threads, len(layers), func(i int) {
		n.layers[i] = newLayer[T](layers[i], i == 0 && sparseInputs || i > 0 && layers[i-1].Activation == ReLU)
	})
	return n
}

// cachedWeights, with their optimizer's numbers, fill a core's own cache.
const cachedWeights = 1 << 16

func (n *network[T]) large() bool { return n.size > cachedWeights }

func (n *network[T]) last() layer[T] { return n.layers[len(n.layers)-1] }

func (n *network[T]) model() *Model {
	m := &Model{Type: MLP, Precision: precisionOf[T]()}
	for _, l := range n.layers {
		m.Layers = append(m.Layers, l.saved())
	}
	return m
}

// Below these shares of a pass, a thread costs more in moving weights between caches than it saves.
const (
	productsPerThread = 200_000
	rowsPerThread     = 12
)

// threadsFor says how many threads are worth giving to a pass over some rows.
func (n *network[T]) threadsFor(rows int) int {
	return max(1, min(n.threads, rows/rowsPerThread, rows*n.size/productsPerThread))
}

// run runs one program a thread.
func (n *network[T]) run(programs []kernel.Program) {
	if len(programs) == 1 {
		programs[0].Run()
		return
	}
	if n.team == nil || n.team.Size() < len(programs) {
		n.close()
		n.team = kernel.NewTeam(len(programs))
	}
	n.team.Run(programs)
}

func (n *network[T]) close() {
	if n.team != nil {
		n.team.Close()
		n.team = nil
	}
}

func (n *network[T]) divide(rows int, f formation) *division[T] {
	f.threads = min(f.threads, n.threadsFor(rows))
	return &division[T]{formation: f, rows: span{0, rows}, layers: n.layers}
}

func (n *network[T]) assess(examples *Examples, scored bool, into *Predictions) (total Score) {
	most := assessRows * n.threadsFor(min(examples.Rows, assessRows*n.threads))
	if rows := min(examples.Rows, most); n.assessing == nil || n.assessing.rows < rows {
		n.assessing, n.inOrder, n.programs = newPass(n, rows, false), kernel.NewOrder(rows), map[assessment][]kernel.Program{}
	}
	p, units := n.assessing, n.last().targets
	if into != nil {
		into.allocate(examples.Rows, units, n.objective.task)
	}
	for first := 0; first < examples.Rows; first += most {
		rows := min(most, examples.Rows-first)
		p.load(inputsOf[T](examples)[first*examples.Inputs:], n.inOrder[:rows])
		if scored {
			p.head.aim(examples, first, n.inOrder[:rows])
		}
		n.run(n.assessor(assessment{rows, scored}))
		for from := 0; scored && from < rows; from += assessRows { // in groups that the threads do not decide
			total = total.plus(p.head.drain(span{from, min(rows, from+assessRows)}))
		}
		if into != nil {
			widen(into.Outputs[first*units:], units, p.outputs(len(n.layers)-1).SliceRows(0, rows))
		}
	}
	if into != nil {
		into.decide(n.objective.task, 0.5)
	}
	return total.over(examples.Rows)
}

func (n *network[T]) assessor(a assessment) []kernel.Program {
	if n.programs[a] == nil {
		d := n.divide(a.rows, formation{threads: n.threads})
		n.assessing.forward(d, nil, a.scored)
		n.programs[a] = d.stages[0]
	}
	return n.programs[a]
}

package models

import (
	"bytes"
	"encoding/gob"
	"math"
	"slices"

	"percept/internal/kernel"
	"percept/internal/parallel"
)

// leastFolds keeps a small ensemble from holding out more than a fifth of the rows.
const leastFolds = 5

// trainingShare is the weight of the training loss, beside the held-out loss, in the choice of an epoch.
// Part of the gap between the two is each member's own noise, which the ensemble averages away.
const trainingShare = 0.2

// ensemble is the Trainer of a Tabular model. Each member trains on all but its
// own fold of the training rows. Together those folds choose the epoch whose
// weights are kept, and the temperature of the probabilities.
type ensemble[T kernel.Float] struct {
	job         Job
	grid        Grid
	members     []member[T]
	heldOutRows int // of all members
	ensembleState

	kept         *Model    // of the best epoch, once made
	seen, lifted *Examples // the latest that Evaluate was given, and the same lifted
}

type member[T kernel.Float] struct {
	*loop[T]
	network *network[T]
	heldOut *Examples
}

// ensembleState is what a checkpoint stores. The fields are exported for gob.
type ensembleState struct {
	Epochs, Best int
	BestFault    float64
	Turns        []turn
}

// turn is a member's part in the current epoch.
type turn struct {
	Done  bool
	Score Score
	Fault float64 // over its held-out rows
	State []byte  // only in a checkpoint
}

func newEnsemble[T kernel.Float](job Job) *ensemble[T] {
	count, plain := job.Config.Members, job.Train.Inputs
	order, folds := deal(job, max(leastFolds, count))
	e := &ensemble[T]{job: job, members: make([]member[T], count), ensembleState: ensembleState{BestFault: math.Inf(1), Turns: make([]turn, count)}}
	if job.Config.Embedding > 0 {
		e.grid = fitGrid(inputsOf[T](job.Train), order, plain, job.Threads)
	}
	job.Train = lift[T](e.grid, job.Train, order, job.Threads)
	e.heldOutRows = folds[count-1].to
	parallel.For(job.Threads, count, func(i int) {
		job, rows := job, job.Train.Rows-folds[i].length()
		// Equal batches, since a last one of a few rows would be a large step in a random direction.
		job.Training.BatchSize = kernel.DivideUp(rows, kernel.DivideUp(rows, job.Training.batchRows(rows)))
		job.Key = job.Key.For("member").At(i)
		embedding := newEmbedding[T](e.grid, plain, job.Config.Embedding)
		n := newNetwork[T](job.memberStart(embedding.scale.Cols), job.objective(), 1, false)
		n.embedding = embedding
		e.members[i] = member[T]{newLoop[T](job, folds[i], newBackprop(job, rows, n)), n, job.Train.view(folds[i])}
	})
	return e
}

// memberStart draws hidden layers that keep their inputs' variance, and starts the last at 0.
func (job Job) memberStart(inputs int) []Layer {
	job.Train, job.Config.Init = &Examples{Inputs: inputs}, Init{Kind: LeCun}
	layers, stream := job.start().Layers, job.Key.For("biases").Stream()
	for _, l := range layers {
		for i := range biasRows(l.Bias) * l.Cols {
			l.Values[i] = stream.Normal()
		}
	}
	clear(layers[len(layers)-1].Values)
	return layers
}

func (e *ensemble[T]) each(do func(i int, m member[T])) {
	parallel.For(e.job.Threads, len(e.members), func(i int) { do(i, e.members[i]) })
}

func (e *ensemble[T]) Epoch() (Score, bool) {
	e.each(func(i int, m member[T]) {
		if t := &e.Turns[i]; !t.Done {
			if t.Score, t.Done = m.Epoch(); t.Done && m.heldOut.Rows > 0 {
				t.Fault = m.Evaluate(m.heldOut).Loss * float64(m.heldOut.Rows)
			}
		}
	})
	total, fault := Score{}, 0.0
	for _, t := range e.Turns {
		if !t.Done {
			return Score{}, false
		}
		total, fault = total.plus(t.Score), fault+t.Fault
	}
	clear(e.Turns)
	total = total.over(len(e.members))
	fault = math.FMA(trainingShare, total.Loss, (1-trainingShare)*fault/float64(max(1, e.heldOutRows)))
	if e.Epochs++; fault <= e.BestFault {
		e.Best, e.BestFault, e.kept = e.Epochs, fault, nil
		e.each(func(_ int, m member[T]) { m.KeepBest() })
	}
	return total, true
}

// Evaluate is the mean score of the members as they now stand.
func (e *ensemble[T]) Evaluate(examples *Examples) (total Score) {
	if examples != e.seen {
		e.seen, e.lifted = examples, lift[T](e.grid, examples, kernel.NewOrder(examples.Rows), e.job.Threads)
	}
	scores := make([]Score, len(e.members))
	e.each(func(i int, m member[T]) { scores[i] = m.Evaluate(e.lifted) })
	for _, score := range scores {
		total = total.plus(score)
	}
	return total.over(len(scores))
}

// Predict answers as the kept model does.
func (e *ensemble[T]) Predict(examples *Examples) (Score, Predictions) {
	m := e.Model()
	var p Predictions
	score := newNetwork[T](m.Layers, e.job.objective(), 1, false).assess(sumMembers[T](m, examples, e.job.Threads), true, &p)
	return score, p
}

// Model returns the weights of the best epoch so far.
func (e *ensemble[T]) Model() *Model {
	if e.kept != nil {
		return e.kept
	}
	m := &Model{Type: Tabular, Precision: precisionOf[T](), Grid: e.grid, Members: make([]Member, len(e.members))}
	heldOut := make([]*Examples, len(e.members))
	e.each(func(i int, member member[T]) {
		member.swapBest()
		m.Members[i] = saveMember(member.network)
		member.swapBest()
		heldOut[i] = sumOutputs[T](m.Members[i:i+1], e.grid, member.heldOut, 1)
	})
	gain := 1.0
	if e.job.Training.Loss == CrossEntropy {
		gain = calibrate[T](e.job, heldOut)
	}
	m.Layers, e.kept = finalLayer[T](e.job, gain/float64(len(e.members))), m
	return m
}

func (e *ensemble[T]) ModelEpoch() int { return e.Best }

// KeepBest and RestoreBest do nothing, since the members' own folds choose the best.
func (e *ensemble[T]) KeepBest()    {}
func (e *ensemble[T]) RestoreBest() {}
func (e *ensemble[T]) Close()       {}

func (e *ensemble[T]) State() []byte {
	state := e.ensembleState
	state.Turns = slices.Clone(e.Turns)
	e.each(func(i int, m member[T]) { state.Turns[i].State = m.State() })
	var buffer bytes.Buffer
	if err := gob.NewEncoder(&buffer).Encode(state); err != nil {
		panic(err)
	}
	return buffer.Bytes()
}

func (e *ensemble[T]) Resume(saved []byte) error {
	var state ensembleState
	if gob.NewDecoder(bytes.NewReader(saved)).Decode(&state) != nil || len(state.Turns) != len(e.members) {
		return errCheckpoint
	}
	for i, m := range e.members {
		if err := m.Resume(state.Turns[i].State); err != nil {
			return err
		}
		state.Turns[i].State = nil
	}
	e.ensembleState, e.kept = state, nil
	return nil
}

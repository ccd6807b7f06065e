package nn

import (
	"time"

	"percept/datasets/features"
	"percept/internal/kernel"
	"percept/models"
	"percept/models/internal/epochs"
)

// trainer is the epochs.Learner of a network. Shapes alone decide how each
// sum is cut, so the number of threads changes no result.
type trainer[T kernel.Float] struct {
	*replica[T]
	train     *models.Examples
	x         []T // its dense matrix, unless that is packed
	window    features.Window[T]
	picked    epochs.Slice // the latest, with its rows numbered as the window has them
	batchRows int          // of a whole batch
	meanRows  int          // that the loss now averages over
	sameRows  bool         // every slice is all the rows, which are in place once and for all

	embedding       Embedding[T]   // may be nil
	allParameters   []parameter[T] // the layers', and then the embedding's
	updateEmbedding kernel.Program

	evaluator *evaluator[T]
	team      *team
	tuner     tuner
	pair      *pair[T] // once a step has needed it
	plans     []plan
}

// newTrainer trains on so many of the job's rows.
func newTrainer[T kernel.Float](job Job, extension Extension[T], rows int) *trainer[T] {
	embedding, inputs := extension.Embedding, job.Train.Inputs
	if embedding != nil {
		inputs, job.Threads = embedding.Width(), 1
	}
	t := &trainer[T]{
		train: job.Train, x: features.Matrix[T](&job.Train.Set), batchRows: job.Training.BatchRows(rows),
		embedding: embedding, team: &team{limit: max(1, job.Threads)},
	}
	network := pack[T](job.startingLayers(inputs), embedding == nil && manyZeros[T](job.Train), job.Threads)
	pass := newPass(network, sliceRows(t.batchRows, network.size), job.Config.Dropout > 0)
	optimizer := newOptimizer(job.Training, job.MaxEpochs*kernel.DivideUp(rows, t.batchRows), extension)
	objective := job.Objective()

	t.replica = newReplica(pass, optimizer, embedding != nil)
	t.loss = newLossLayer[T](objective, job.Config.OutputActivation, t.rows, network.Units())
	t.allParameters = append(t.allParameters, t.parameters...)
	if embedding != nil {
		t.addEmbeddingParameters()
	} else {
		t.connectInputs()
	}
	if job.Config.Dropout > 0 {
		t.dropout = newDropout[T](job.Config.Dropout, job.Key.For("dropout"), t.rows, job.Config.Hidden)
	}
	if job.Training.ClipNorm > 0 {
		t.clip = newClipper(job.Training.ClipNorm, t.allParameters)
	} else if t.batchRows == 1 {
		t.learnOnline()
	}
	if embedding != nil {
		t.compileEmbeddingUpdate()
	}
	t.evaluator = &evaluator[T]{network: network, embedding: embedding, objective: objective, team: t.team}
	t.tuner = newTuner(strategy{threads: t.threadsFor(t.rows, t.team.limit), byColumns: !t.sumsHalves(t.rows)})
	t.Refresh()
	return t
}

func (t *trainer[T]) addEmbeddingParameters() {
	for _, given := range t.embedding.Parameters() {
		t.allParameters = append(t.allParameters, t.optimizer.newParameter(given.Values, given.Gradient))
	}
}

func (t *trainer[T]) compileEmbeddingUpdate() {
	for i, given := range t.embedding.Parameters() {
		p := t.allParameters[len(t.layers)+i]
		if t.clip != nil {
			t.updateEmbedding.Add(t.clip.op(p.gradient))
		}
		t.updateEmbedding.Add(t.optimizer.ops(p, t.optimizer.group(given.Factors))...)
	}
}

// connectInputs lets each step gather its rows, or puts them in place now if they never change.
func (t *trainer[T]) connectInputs() {
	t.sameRows = t.rows == t.train.Rows
	if t.sameRows {
		t.activations[0].values().CopyRows(t.window.Read(&t.train.Set, 0, t.rows))
		t.loss.setTargets(t.train, 0, kernel.NewOrder(t.rows))
	} else {
		t.activations[0].feed = new(kernel.Feed[T])
	}
}

// Learn sets a slice's rows and scalars, and runs the compiled step on them.
func (t *trainer[T]) Learn(s *epochs.Slice) {
	p := t.findPlan(s)
	if p == nil {
		p = t.addPlan(s)
	}
	x, picked := t.x, s
	if !t.sameRows {
		if t.train.Packed != nil {
			t.picked, picked = *s, &t.picked
			x, picked.Order = t.window.Pick(&t.train.Set, s.Order)
		}
		t.load(t.embedding, x, picked.Order)
		t.loss.setTargets(t.train, 0, s.Order)
	}
	if s.BatchRows != t.meanRows && t.optimizer.Reduction == Mean {
		t.meanRows = s.BatchRows
		t.loss.averageOver(s.BatchRows)
	}
	if t.dropout != nil {
		t.dropout.prepare(s, t.optimizer.fadeAt(s.Step))
	}
	if s.Last && t.optimizer.stale {
		t.optimizer.prepare(s.Step)
	}

	if t.tuner.maxThreads == 1 {
		p.stages[0][0].Run()
	} else {
		t.runShared(p)
	}
	if t.embedding != nil {
		t.embedding.Backward(t.inputDeltas.SliceRows(0, p.rows), x, picked)
	}
	if p.clippedUpdate != nil {
		t.clip.measure()
		t.team.run(p.clippedUpdate)
	}
	if s.Last && t.embedding != nil {
		t.updateEmbedding.Run()
		t.embedding.Refresh()
	}
}

// runShared runs a plan on its threads, and tells the tuner how long that took.
func (t *trainer[T]) runShared(p *plan) {
	if t.pair != nil {
		t.pair.beforeStep(p.paired)
	}
	began := time.Now()
	for _, stage := range p.stages {
		t.team.run(stage)
	}
	t.tuner.record(p.rows, time.Since(began))
}

func (t *trainer[T]) TakeTotals() models.Score { return t.loss.takeTotals(0, t.rows) }

func (t *trainer[T]) Evaluate(examples *models.Examples) models.Score {
	return t.evaluator.score(examples, nil)
}

func (t *trainer[T]) Predict(examples *models.Examples) (models.Score, models.Predictions) {
	p := models.NewPredictions(t.loss.Task, examples.Rows, t.Units())
	return t.evaluator.score(examples, &p), p
}

func (t *trainer[T]) Model() []Layer { return t.unpack() }
func (t *trainer[T]) Close()         { t.team.close() }

func (t *trainer[T]) Weights() []kernel.Matrix[T] {
	weights := make([]kernel.Matrix[T], len(t.allParameters))
	for i, p := range t.allParameters {
		weights[i] = p.values
	}
	return weights
}

// Memory includes the gradient, since a pause may fall between the slices of a batch.
func (t *trainer[T]) Memory() (matrices []kernel.Matrix[T]) {
	for _, p := range t.allParameters {
		matrices = append(matrices, p.gradient, p.first, p.second)
	}
	for _, p := range t.narrow {
		matrices = append(matrices, p.first, p.second)
	}
	if t.embedding != nil {
		matrices = append(matrices, t.embedding.Memory()...)
	}
	return matrices
}

func (t *trainer[T]) Refresh() {
	t.transposeWeights()
	if t.pair != nil {
		t.pair.equal = false
	}
	if t.embedding != nil {
		t.embedding.Refresh()
	}
}

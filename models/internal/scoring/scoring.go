// Package scoring makes a compiled model safe to call: it checks the shape of the
// rows, deals them to threads, and lends each thread buffers of its own.
package scoring

import (
	"sync"

	"percept/datasets/features"
	"percept/internal/kernel"
	"percept/internal/parallel"
	"percept/models"
)

// Worker writes the outputs, scores and classes of rows [from, to) of a set. into has just those rows.
// It is called by one goroutine at a time, so it may keep buffers.
type Worker func(set *features.Set, from, to int, into models.Predictions)

// Model is a compiled model, as a Scorer needs it.
type Model struct {
	Task      models.Task
	Units     int
	OwnScores bool // its Scores are not its Outputs
	ChunkRows int  // the most rows in a call of a Worker

	Check     func(*features.Set) error // refuses rows of another shape
	NewWorker func() Worker
}

// Scorer is the models.Scorer of a Model.
type Scorer struct {
	Model
	mutex sync.Mutex
	idle  []Worker // not a sync.Pool, which would drop their programs at each collection
}

func (s *Scorer) Predict(examples *models.Examples, threads int) (models.Predictions, error) {
	set := &examples.Set
	if err := s.Check(set); err != nil {
		return models.Predictions{}, err
	}
	predictions := models.NewPredictions(s.Task, set.Rows, s.Units)
	if s.OwnScores {
		predictions.Scores = make([]float64, set.Rows*s.Units)
	}
	if threads > 1 && set.Rows > s.ChunkRows {
		s.answerInParallel(set, predictions, threads)
	} else {
		s.answer(set, 0, set.Rows, predictions)
	}
	return predictions, nil
}

// piecesPerThread lets a thread that is ahead take work from one that is behind.
const piecesPerThread = 8

func (s *Scorer) answerInParallel(set *features.Set, into models.Predictions, threads int) {
	rows := set.Rows
	pieceRows := kernel.RoundUp(kernel.DivideUp(rows, threads*piecesPerThread), s.ChunkRows)
	parallel.For(threads, kernel.DivideUp(rows, pieceRows), func(piece int) {
		from, to := piece*pieceRows, min(rows, (piece+1)*pieceRows)
		s.answer(set, from, to, into.Slice(from, to))
	})
}

func (s *Scorer) answer(set *features.Set, from, to int, into models.Predictions) {
	work := s.borrow()
	s.InChunks(work, set, from, to, into)
	s.mutex.Lock()
	s.idle = append(s.idle, work)
	s.mutex.Unlock()
}

// InChunks takes any number of rows through one of the model's workers.
func (m *Model) InChunks(work Worker, set *features.Set, from, to int, into models.Predictions) {
	for first := from; first < to; first += m.ChunkRows {
		end := min(to, first+m.ChunkRows)
		work(set, first, end, into.Slice(first-from, end-from))
	}
}

func (s *Scorer) borrow() Worker {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	last := len(s.idle) - 1
	if last < 0 {
		return s.NewWorker()
	}
	work := s.idle[last]
	s.idle = s.idle[:last]
	return work
}

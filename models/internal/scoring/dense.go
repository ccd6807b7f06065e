package scoring

import (
	"fmt"

	"percept/datasets/features"
	"percept/internal/kernel"
	"percept/models"
)

// DenseRows is the most rows in a call of a DenseWorker.
const DenseRows = 96

// DenseWorker is the Worker of a Dense model. x is rows x inputs.
type DenseWorker[T kernel.Float] func(x []T, rows int, into models.Predictions)

// Dense is a Model that takes the dense matrix.
type Dense[T kernel.Float] struct {
	Task          models.Task
	Inputs, Units int
	OwnScores     bool
	NewWorker     func() DenseWorker[T]
}

// NewDense returns a model's Scorer, or an error if its outputs do not suit its task.
func NewDense[T kernel.Float](m Dense[T]) (models.Scorer, error) {
	switch task := m.Task; {
	case task.Classes > 0 && m.Units != task.Classes && !task.SharesUnit(m.Units):
		return nil, fmt.Errorf("the model has %d outputs for %d classes", m.Units, task.Classes)
	case task.Classes == 0 && m.Units != task.Targets:
		return nil, fmt.Errorf("the model has %d outputs for %d targets", m.Units, task.Targets)
	}
	return &Scorer{Model: Model{Task: m.Task, Units: m.Units, OwnScores: m.OwnScores, ChunkRows: DenseRows, Check: m.check, NewWorker: m.newWorker}}, nil
}

func (m *Dense[T]) check(set *features.Set) error {
	if set.Inputs != m.Inputs {
		return fmt.Errorf("the model takes %d inputs, but the rows have %d", m.Inputs, set.Inputs)
	}
	if x := features.Matrix[T](set); set.Rows < 0 || set.Packed == nil && len(x) != set.Rows*m.Inputs {
		return fmt.Errorf("%d rows of %d inputs need %d %s numbers, but there are %d",
			set.Rows, m.Inputs, set.Rows*m.Inputs, features.PrecisionOf[T](), len(x))
	}
	return nil
}

func (m *Dense[T]) newWorker() Worker {
	var window features.Window[T]
	work := m.NewWorker()
	return func(set *features.Set, from, to int, into models.Predictions) {
		work(window.Read(set, from, to), to-from, into)
	}
}

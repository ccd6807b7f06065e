// Package networks is an ensemble of networks for tables. Each member learns features
// for every input that takes more than two values, and holds out its own fold of the
// rows. Those folds choose the epoch that is kept, and calibrate the probabilities.
package networks

import (
	"percept/datasets/features"
	"percept/internal/kernel"
	"percept/models"
	"percept/models/internal/epochs"
	"percept/models/internal/layers"
	"percept/models/internal/nn"
)

// Config is what an ensemble adds to the settings of its networks.
type Config struct {
	Members   int     // networks in the ensemble
	Folds     int     // as many as the members, or more
	Embedding int     // learned features for each input that takes more than two values
	Roughness float64 // how freely those may jump from one value to the next
}

// Job is everything that decides an ensemble's weights, and the means to train it.
// The members draw their own starting weights, so it reads neither Start nor Config.Init.
type Job struct {
	nn.Job
	Ensemble Config
	// InBlend says that the run may end with any cycle of the schedule, and that the weights should be short in a file.
	InBlend bool
}

// Folds deals the training rows into folds, and lists them fold by fold. Member i holds out fold i.
func (job Job) Folds() (order []int32, folds []epochs.Span) {
	return assignFolds(job.Train, job.Ensemble.Folds, job.Key.For("folds"))
}

// Model is a trained ensemble.
type Model struct {
	Precision features.Precision
	Grid      Grid
	Members   []Member

	// The sum of the members' outputs is multiplied by Gain, and then goes through the Activation.
	Gain       float64
	Activation nn.Activation
	// Layers, if there are any, take that sum instead. Files of 0.1.0 hold their gain so, as a matrix of classes x classes.
	Layers []nn.Layer
}

// Member is one network of a Model. Its inputs are the model's, each
// smoothly clipped, and then each embedded input's features.
type Member struct {
	// Table has a row per knot, and a group of columns per embedded input. An
	// input's features lie on the straight line between the rows of the knots around it.
	Table  nn.Layer
	Layers []nn.Layer
}

func (*Model) Family() string            { return "networks" }
func (m *Model) Features() features.Form { return features.Form{Precision: m.Precision, Dense: true} }

// Outputs needs a member with a layer.
func (m *Model) Outputs() models.Outputs {
	if m.Layers != nil {
		return layers.Outputs(m.Layers)
	}
	return models.Outputs{Units: m.sums(), Probabilities: m.Activation.GivesProbabilities()}
}

// sums counts the outputs of a member.
func (m *Model) sums() int { return layers.Outputs(m.Members[0].Layers).Units }

func (m *Model) Numbers() [][]float64 {
	numbers := [][]float64{m.Grid.Knots.Values}
	for _, member := range m.Members {
		numbers = append(append(numbers, member.Table.Values), layers.Numbers(member.Layers)...)
	}
	if m.Layers != nil {
		return append(numbers, layers.Numbers(m.Layers)...)
	}
	return append(numbers, []float64{m.Gain})
}

// Inputs returns the width of a row that the model takes. It needs a member with a layer.
func (m *Model) Inputs() int {
	first := m.Members[0]
	return first.Layers[0].Sources() - first.Table.Cols
}

// Trainer trains an ensemble.
type Trainer interface {
	models.TrainerOf[*Model]
	// Advance does one member's share of the next Epoch. Goroutines may advance different members at once.
	Advance(member int)
	// Ready reports whether every member has done its share.
	Ready() bool
	// HeldOut returns the outputs of each member's best weights for its own fold, in the order of Job.Folds.
	HeldOut() []float64
	// HeldOutScore is the members' score on their own folds, at the best epoch and before calibration.
	HeldOutScore() models.Score
}

// NewTrainer prepares a job for its first epoch.
func NewTrainer(job Job) Trainer {
	if job.Config.Precision == features.Float64 {
		return newEnsemble[float64](job)
	}
	return newEnsemble[float32](job)
}

// Bytes is nn.Bytes for an ensemble of such networks, less the copy of the rows that they share.
func Bytes(ensemble Config, config nn.Config, training nn.Training, task models.Task, inputs, rows int) float64 {
	rowBytes := float64(config.Precision.Bytes()) * float64(inputs)
	member := nn.Bytes(config, training, task, inputs, rows) + float64(nn.WeightCopies*knotCount*rowBytes) // with its table
	return float64(float64(ensemble.Members) * member)
}

// applyGain writes gain * sums to dst. Like a product of matrices, it never gives -0.
func applyGain[T kernel.Float](dst kernel.Matrix[T], sums []T, gain T) {
	for r := range dst.Rows {
		row := dst.Row(r)
		for u, sum := range sums[r*dst.Cols:][:dst.Cols] {
			row[u] = T(sum*gain) + 0
		}
	}
}

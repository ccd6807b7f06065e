// Package pooling joins the answers of several models. It adds their votes, each
// times a weight, and finds the weights that suit some held-out rows best.
package pooling

import (
	"math"

	"percept/internal/detmath"
	"percept/models"
)

// LeastProbability bounds what one model can say against a class.
const LeastProbability = 1e-9

// Vote returns the logarithm of a probability. For a number, the vote is the number itself.
func Vote(probability float64) float64 { return detmath.Log(max(probability, LeastProbability)) }

// Residuals scores a row's outputs, by cross-entropy or by half the squared error, and
// replaces them with the gradient of that loss with respect to their sums.
func Residuals(outputs []float64, examples *models.Examples, row int, classWeights []float64) (score models.Score) {
	weight := 1.0
	if examples.Labels != nil {
		label := examples.Labels[row]
		if classWeights != nil {
			weight = classWeights[label]
		}
		score.Loss = -weight * Vote(outputs[label])
		outputs[label]--
	} else {
		for u, target := range examples.Targets[row*len(outputs):][:len(outputs)] {
			outputs[u] -= target
			score.Loss += float64(outputs[u] * outputs[u] / 2)
		}
	}
	for u, residual := range outputs {
		score.Error += math.Abs(residual)
		outputs[u] *= weight
	}
	score.Error /= float64(len(outputs))
	return score
}

// Score returns the mean score of some predictions.
func Score(p models.Predictions, examples *models.Examples, classWeights []float64) (total models.Score) {
	outputs := make([]float64, p.Units)
	for row := range examples.Rows {
		copy(outputs, p.Outputs[row*p.Units:])
		total = total.Plus(Residuals(outputs, examples, row, classWeights))
	}
	return total.Over(max(1, examples.Rows))
}

// MustPredict runs a model on rows like those that it has just been trained on.
func MustPredict(model models.Model, shape models.Shape, examples *models.Examples, threads int) models.Predictions {
	scorer, err := model.Compile(shape)
	if err != nil {
		panic(err)
	}
	predictions, err := scorer.Predict(examples, threads)
	if err != nil {
		panic(err)
	}
	return predictions
}

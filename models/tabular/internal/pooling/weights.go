package pooling

import (
	"slices"

	"percept/internal/detmath"
	"percept/models"
)

// Panel is some held-out rows, on which to judge votes. Votes are rows x Units.
type Panel struct {
	Truth        *models.Examples // only its labels or targets are read
	Units        int
	ClassWeights []float64 // nil if all rows count alike
}

// Before seeing the rows, each weight is thought to lie about this far from the weights' mean,
// and their sum this far from 1. On few rows that keeps the weights near a plain average.
const (
	weightSpread = 0.35
	sumSpread    = 0.2
)

// Loss returns the mean loss of the weighted votes.
func (p *Panel) Loss(votes [][]float64, weights []float64) float64 {
	outputs, total := make([]float64, p.Units), 0.0
	for row := range p.Truth.Rows {
		p.pool(outputs, votes, weights, row)
		total += Residuals(outputs, p.Truth, row, p.ClassWeights).Loss
	}
	return total / float64(max(1, p.Truth.Rows))
}

// Outputs returns the answers of the weighted votes, rows x Units.
func (p *Panel) Outputs(votes [][]float64, weights []float64) []float64 {
	outputs := make([]float64, p.Truth.Rows*p.Units)
	for row := range p.Truth.Rows {
		p.pool(outputs[row*p.Units:][:p.Units], votes, weights, row)
	}
	return outputs
}

func (p *Panel) pool(outputs []float64, votes [][]float64, weights []float64, row int) {
	clear(outputs)
	for i, weight := range weights {
		for u, vote := range votes[i][row*p.Units:][:p.Units] {
			outputs[u] += float64(weight * vote)
		}
	}
	if p.Truth.Labels != nil {
		detmath.Softmax(outputs)
	}
}

// WeighSparingly is Weigh, but votes whose weight would be slight get none, which spares their room and time.
func (p *Panel) WeighSparingly(votes [][]float64) (weights []float64, loss float64) {
	const slight = 0.04
	weights, loss = p.Weigh(votes)
	var kept []int
	var keptVotes [][]float64
	for i, weight := range weights {
		if weight >= min(slight, slices.Max(weights)) {
			kept, keptVotes = append(kept, i), append(keptVotes, votes[i])
		}
	}
	if len(kept) == 0 || len(kept) == len(votes) { // none is kept if a weight is NaN
		return weights, loss
	}
	keptWeights, loss := p.WeighSparingly(keptVotes)
	clear(weights)
	for k, i := range kept {
		weights[i] = keptWeights[k]
	}
	return weights, loss
}

// Weigh returns the likeliest weights, none of them negative, and their loss. For classes
// their sum is one over a temperature, so it also calibrates the probabilities.
func (p *Panel) Weigh(votes [][]float64) (weights []float64, loss float64) {
	const mostNewtonSteps, mostHalvings, closeEnough = 8, 8, 1e-5
	weights = slices.Repeat([]float64{1 / float64(len(votes))}, len(votes))
	loss = p.Loss(votes, weights)
	evidence := float64(p.Truth.Rows) // turns a mean loss into a log likelihood
	if p.Truth.Labels == nil {
		evidence /= max(2*loss/float64(p.Units), 1e-12)
	}
	for range mostNewtonSteps {
		gradient, hessian := p.derivatives(votes, weights, evidence)
		next, before := newtonStep(weights, gradient, hessian), float64(evidence*loss)+prior(weights)
		fall := 0.0
		for range mostHalvings {
			nextLoss := p.Loss(votes, next)
			if fall = before - float64(evidence*nextLoss) - prior(next); fall >= 0 {
				weights, loss = next, nextLoss
				break
			}
			for i := range next {
				next[i] = (next[i] + weights[i]) / 2
			}
		}
		if !(fall > closeEnough*before) {
			break
		}
	}
	return weights, loss
}

// prior returns the negative log density of some weights.
func prior(weights []float64) (cost float64) {
	sum := 0.0
	for i, weight := range weights {
		sum += weight
		for j, other := range weights {
			cost += float64(weight * other * priorCurvature(i, j, len(weights)) / 2)
		}
	}
	return cost + float64((0.5-sum)/(sumSpread*sumSpread))
}

func priorCurvature(i, j, count int) float64 {
	curvature := 1/(sumSpread*sumSpread) - 1/(weightSpread*weightSpread)/float64(count)
	if i == j {
		curvature += 1 / (weightSpread * weightSpread)
	}
	return curvature
}

// derivatives returns the gradient and the Hessian of evidence * loss + prior.
func (p *Panel) derivatives(votes [][]float64, weights []float64, evidence float64) (gradient []float64, hessian [][]float64) {
	count := len(weights)
	gradient, hessian = make([]float64, count), make([][]float64, count)
	for i := range hessian {
		hessian[i] = make([]float64, count)
	}
	outputs, curvatures, means := make([]float64, p.Units), slices.Repeat([]float64{1}, p.Units), make([]float64, count)
	for row := range p.Truth.Rows {
		p.pool(outputs, votes, weights, row)
		rowWeight := 1.0
		if p.Truth.Labels != nil { // the curvature is the votes' covariance under the probabilities
			copy(curvatures, outputs)
			for i := range means {
				means[i] = dot(curvatures, votes[i][row*p.Units:])
			}
			if p.ClassWeights != nil {
				rowWeight = p.ClassWeights[p.Truth.Labels[row]]
			}
		}
		Residuals(outputs, p.Truth, row, p.ClassWeights)
		for i := range count {
			own := votes[i][row*p.Units:][:p.Units]
			gradient[i] += dot(outputs, own)
			for j := range i + 1 {
				sum := 0.0
				for u, other := range votes[j][row*p.Units:][:p.Units] {
					sum += float64(curvatures[u] * own[u] * other)
				}
				hessian[i][j] += float64(rowWeight * (sum - float64(means[i]*means[j])))
			}
		}
	}
	perRow := evidence / float64(max(1, p.Truth.Rows))
	for i := range count {
		gradient[i] = float64(perRow*gradient[i]) - 1/(sumSpread*sumSpread)
		for j := range count {
			gradient[i] += float64(priorCurvature(i, j, count) * weights[j])
		}
		for j := range i + 1 {
			hessian[i][j] = float64(perRow*hessian[i][j]) + priorCurvature(i, j, count)
			hessian[j][i] = hessian[i][j]
		}
	}
	return gradient, hessian
}

// newtonStep returns the least point of a quadratic among weights that are not negative, by coordinate descent.
func newtonStep(weights, gradient []float64, hessian [][]float64) []float64 {
	const sweeps = 3000 // the votes are much alike, so each sweep gains little
	next := slices.Clone(weights)
	for range sweeps {
		for i := range next {
			change := max(-next[i], -gradient[i]/hessian[i][i])
			next[i] += change
			for j := range gradient {
				gradient[j] += float64(change * hessian[i][j])
			}
		}
	}
	return next
}

func dot(a, b []float64) (sum float64) {
	for i := range a {
		sum += float64(a[i] * b[i])
	}
	return sum
}

// Package loss owns what boosting minimises: the squared error for regression,
// and the log loss for two classes or many.
package loss

import (
	"math"

	"percept/internal/detmath"
	"percept/internal/kernel"
	"percept/models"
	"percept/models/trees/internal/rows"
)

// Outputs returns the number of scores for a row, and so of trees in a round.
// That of two classes is the log-odds of the positive one.
func Outputs(task models.Task) int {
	switch task.Classes {
	case 0:
		return task.Targets
	case 2:
		return 1
	}
	return task.Classes
}

// MaxStep returns how far one tree may move a score. Newton's step overshoots where
// a probability is near 0, as a rare class's is, and then swings ever wider.
func MaxStep(task models.Task) float64 {
	if task.Classes == 0 {
		return math.Inf(1)
	}
	return 4
}

// Truth is what some rows should be answered with.
type Truth struct {
	Task models.Task
	*models.Examples
}

// Of returns what an output aims at in a row: the target, or 1 for its class and 0 for another.
func (t *Truth) Of(row, output int) float64 {
	switch {
	case t.Task.Classes == 0:
		return t.Targets[row*t.Task.Targets+output]
	case t.Task.UnitOf(t.Labels[row], Outputs(t.Task)) == output:
		return 1
	}
	return 0
}

// Loss holds the scores of some rows, and says how good they are. Every column is padded.
type Loss struct {
	Scores [][]float32 // outputs x rows

	truth   Truth
	weights []float32
	counted int // rows with a weight
	// targets has a column for each target, or else one: of signs for two classes, and of labels for more.
	targets [][]float32
	logSums []float32 // of exp(scores) over many classes, as of the latest Mean
	classes []kernel.Class[float32]
	means   []models.Score // of each block
	seats   []*scratch
}

type scratch struct {
	losses, errors rows.Total
	totals, truths [rows.Block]float32
}

// New returns a loss with scores of 0. A row of weight 0 is scored, but counts for nothing.
func New(truth Truth, weight func(row int) float32) *Loss {
	padded := rows.Padded(truth.Rows)
	l := &Loss{truth: truth, weights: make([]float32, padded), means: make([]models.Score, rows.Blocks(truth.Rows))}
	for row := range truth.Rows {
		l.weights[row] = weight(row)
		if l.weights[row] > 0 {
			l.counted++
		}
	}
	for output := range Outputs(truth.Task) {
		l.Scores = append(l.Scores, kernel.NewScattered[float32](padded))
		l.classes = append(l.classes, kernel.Class[float32]{Label: float32(output)})
	}
	addTargets := func(of func(row int) float64) {
		column := make([]float32, padded)
		for row := range truth.Rows {
			column[row] = float32(of(row))
		}
		l.targets = append(l.targets, column)
	}
	switch truth.Task.Classes {
	case 0:
		for output := range l.Scores {
			addTargets(func(row int) float64 { return truth.Of(row, output) })
		}
	case 2:
		addTargets(func(row int) float64 { return 1 - float64(2*truth.Of(row, 0)) })
	default:
		addTargets(func(row int) float64 { return float64(truth.Labels[row]) })
		l.logSums = make([]float32, padded)
	}
	return l
}

// Weights returns each row's weight.
func (l *Loss) Weights() []float32 { return l.weights[:l.truth.Rows] }

// Base returns the constant scores with the least loss.
func (l *Loss) Base() []float32 {
	t, total := &l.truth, 0.0
	sums := make([]float64, max(t.Task.Classes, t.Task.Targets))
	for row, weight := range l.Weights() {
		total += float64(weight)
		if t.Task.Classes > 0 {
			sums[t.Labels[row]] += float64(weight)
			continue
		}
		for output := range t.Task.Targets {
			sums[output] += float64(float64(weight) * t.Of(row, output))
		}
	}
	// A class with no rows gets a share of one, so that its score is finite.
	logShare := func(class int) float64 { return detmath.Log(max(sums[class], 0.01) / total) }
	base := make([]float32, Outputs(t.Task))
	for output := range base {
		switch t.Task.Classes {
		case 0:
			base[output] = float32(sums[output] / total)
		case 2:
			base[output] = float32(logShare(t.Task.Positive) - logShare(1-t.Task.Positive))
		default:
			base[output] = float32(logShare(output))
		}
	}
	return base
}

// Reset gives every row the same scores.
func (l *Loss) Reset(base []float32) {
	for output, scores := range l.Scores {
		for row := range scores[:l.truth.Rows] {
			scores[row] = base[output]
		}
	}
}

// Mean measures the scores. The loss is weighted, and summed over the targets. It must come before the Gradients of a round, which
// then hold for each output until that output's scores change.
func (l *Loss) Mean(team *rows.Team) (mean models.Score) {
	for len(l.seats) < team.SeatsFor(l.truth.Rows) {
		l.seats = append(l.seats, new(scratch))
	}
	team.EachBlock(l.truth.Rows, func(seat, block int) {
		l.means[block] = l.sum(rows.BlockOf(l.truth.Rows, block), l.seats[seat])
	})
	for _, block := range l.means {
		mean = mean.Plus(block)
	}
	units := float64(len(l.Scores))
	if l.logSums != nil {
		units /= 2 // what the true class lacks, the others have too much
	}
	return models.Score{Loss: mean.Loss, Error: mean.Error / units}.Over(l.counted)
}

func (l *Loss) sum(span rows.Span, s *scratch) models.Score {
	s.losses, s.errors = rows.Total{}, rows.Total{}
	weights, losses, errors := span.Matrix(l.weights), s.losses.Over(span), s.errors.Over(span)
	switch l.truth.Task.Classes {
	case 0:
		for output, scores := range l.Scores {
			kernel.SquaredLoss(span.Matrix(scores), span.Matrix(l.targets[output]), weights, losses, errors).Run()
		}
	case 2:
		kernel.LogisticLoss(span.Matrix(l.Scores[0]), span.Matrix(l.targets[0]), weights, losses, errors).Run()
	default:
		local, largest := rows.Span{To: span.Len()}, span.Matrix(l.logSums)
		copy(l.logSums[span.From:span.To], l.Scores[0][span.From:])
		for _, scores := range l.Scores[1:] {
			kernel.Maximum(largest, span.Matrix(scores)).Run()
		}
		clear(s.totals[:local.To])
		for _, scores := range l.Scores {
			kernel.AddShiftedExp(local.Matrix(s.totals[:]), span.Matrix(scores), largest).Run()
		}
		for i, label := range l.targets[0][span.From:span.To] {
			s.truths[i] = l.Scores[int(label)][span.From+i]
		}
		kernel.SoftmaxLoss(largest, local.Matrix(s.totals[:]), local.Matrix(s.truths[:]), weights, losses, errors).Run()
	}
	return models.Score{Loss: s.losses.Sum(), Error: s.errors.Sum()}
}

// Gradients writes the loss's first two derivatives by one output, for the rows of a block.
func (l *Loss) Gradients(output int, span rows.Span, gradients, hessians kernel.Matrix[float32]) {
	scores, weights := span.Matrix(l.Scores[output]), span.Matrix(l.weights)
	switch l.truth.Task.Classes {
	case 0:
		kernel.SquaredGradients(scores, span.Matrix(l.targets[output]), weights, gradients, hessians).Run()
	case 2:
		kernel.LogisticGradients(scores, span.Matrix(l.targets[0]), weights, gradients, hessians).Run()
	default:
		kernel.SoftmaxGradients(scores, span.Matrix(l.logSums), span.Matrix(l.targets[0]), weights, gradients, hessians, &l.classes[output]).Run()
	}
}

// Answer writes what the scores of one row stand for: the targets, or each class's probability.
func Answer(task models.Task, answers []float64, scores [][]float32, row int) {
	if task.Classes == 2 {
		answers[task.Positive], answers[1-task.Positive] = float64(scores[0][row]), 0
	} else {
		for output := range answers {
			answers[output] = float64(scores[output][row])
		}
	}
	if task.Classes > 0 {
		detmath.Softmax(answers)
	}
}

package nn

import (
	"fmt"
	"reflect"
	"testing"

	"percept/models/internal/modeltest"
)

// Clipping needs the stored gradient, and at a norm that is never reached it changes nothing else.
func TestOnlineUpdatesHaveTheBitsOfStoredGradients(t *testing.T) {
	for name, optimizer := range map[string]func(*Training){
		"descent":   func(r *Training) { r.Momentum = 0 },
		"classical": func(r *Training) { r.WeightDecay = 0.3 },
		"nesterov":  func(r *Training) { r.MomentumStyle = Nesterov },
		"weight":    func(r *Training) { r.MomentumStyle, r.Momentum = WeightMomentum, 0.99 },
		"adam":      func(r *Training) { r.Optimizer, r.WeightDecay = Adam, 0.3 },
		"rmsprop":   func(r *Training) { r.Optimizer = RMSprop },
		"rprop":     func(r *Training) { r.Optimizer = Rprop },
	} {
		for _, hidden := range [][]int{{43}, {171, 2, 70, 9}} {
			for _, precision := range modeltest.Precisions() {
				for _, bias := range []bool{true, false} {
					t.Run(fmt.Sprint(name, hidden, precision, " bias ", bias), func(t *testing.T) {
						job := newJob(12, 17, func(job *Job) {
							job.Config.Hidden, job.Config.Activation, job.Config.Precision, job.Config.Bias = hidden, Sigmoid, precision, bias
							job.Training.BatchSize, job.Training.LearningRate = 1, 0.01
							optimizer(&job.Training)
						})
						online := runOf(job).Finish(NewTrainer(job))
						job.Training.ClipNorm = 1e30
						if stored := runOf(job).Finish(NewTrainer(job)); !reflect.DeepEqual(online, stored) {
							t.Error("the scores or the weights differ")
						}
					})
				}
			}
		}
	}
}

package tabular

import (
	"slices"
	"strings"

	"percept/datasets/features"
	"percept/models"
	"percept/models/internal/layers"
	"percept/models/internal/networks"
	"percept/models/internal/nn"
)

type learner struct {
	parts    []string
	alone    bool // the networks are the only part, and train as one ensemble to the last epoch
	config   nn.Config
	training nn.Training
	ensemble networks.Config
	task     models.Task
}

func (l *learner) has(part string) bool { return slices.Contains(l.parts, part) }

func (l *learner) Traits() models.Traits {
	return models.Traits{
		Features: features.Form{
			Precision: l.config.Precision, Dense: l.has(networksPart),
			Numbers: !l.alone, Codes: !l.alone, Terms: l.has(linearPart),
		},
		Probabilities: l.task.Classes > 0 && l.config.OutputActivation.GivesProbabilities(),
		ChoosesEpoch:  true, CrossFits: true,
		SlowToEvaluate: !l.alone,
		ScaledTargets:  !l.alone, // the weights need not sum to 1, so answers are drawn towards 0
		StopsAtZero:    l.task.Targets > 0,
	}
}

// Cost adds up the parts, as if none stopped early and the target were not skewed.
func (l *learner) Cost(shape models.Shape, rows int) (models.Cost, error) {
	total, members := l.networksCost(shape, rows), l.ensemble.Members
	if l.alone {
		return total, nil
	}
	if !l.has(networksPart) {
		total = models.Cost{SizeKey: membersKey.Path, Advice: "use fewer members"}
	}
	total.Outline = strings.Replace(strings.Join(l.parts, " + "), networksPart, total.Outline+" "+networksPart, 1)
	foldBytes := 4 * float64(rows) * float64(len(shape.Layout.Numbers)+len(shape.Layout.Codes))
	total.Bytes += float64(float64(members) * foldBytes)
	for _, r := range l.recipes(rows, nil, nil) {
		const copiesOfVotes = 3
		total.Bytes += float64(copiesOfVotes * 8 * rows * (shape.Task.Classes + shape.Task.Targets))
		if r.learner == nil {
			continue
		}
		member, err := r.learner.Cost(shape, rows)
		if err != nil {
			return models.Cost{}, err
		}
		total.Parameters += members * member.Parameters
		total.Bytes += float64(float64(members) * member.Bytes)
		total.Epoch += float64(float64(members*r.pace.steps) * member.Epoch)
	}
	return total, nil
}

// networksCost supposes that every number is embedded.
func (l *learner) networksCost(shape models.Shape, rows int) models.Cost {
	inputs := shape.Layout.Inputs + l.ensemble.Embedding*shape.Layout.Measured
	cost := layers.Cost(l.config, l.training, shape.Task, inputs, rows)
	cost.Advice += ", or fewer " + membersKey.Path
	cost.Parameters *= l.ensemble.Members
	cost.Epoch *= float64(l.ensemble.Members)
	cost.Bytes = networks.Bytes(l.ensemble, l.config, l.training, shape.Task, inputs, rows)
	rowBytes := shape.Layout.RowBytes(features.Form{Precision: l.config.Precision, Dense: true}) + float64(8*shape.Layout.Measured)
	cost.Bytes += float64(float64(rows) * rowBytes)
	return cost
}

func (l *learner) networksJob(job models.Job) networks.Job {
	return networks.Job{Job: nn.JobOf(job, l.config, l.training), Ensemble: l.ensemble}
}

func (l *learner) NewTrainer(job models.Job) models.Trainer {
	if l.alone {
		return l.newAloneTrainer(job)
	}
	return l.newTrainer(job)
}

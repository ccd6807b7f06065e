package keys

// mostEpochs keeps counts of epochs far from overflow.
const mostEpochs = 1_000_000_000

// TypePath is the key that names the family.
const TypePath = "model.type"

// The keys that the runner itself obeys, for each family that lists them.
var (
	Scale = Choice("dataset.scale", []string{"standard", "robust", "minmax", "none"},
		"How numbers are scaled, as fitted on the training rows. A regression target is standardised unless none, and for trees or a blend always.").Fixed()

	// Weights is for a family that is a models.Starter.
	Weights = Key{Path: "model.weights", Form: Form{Type: PathType}, About: "Starting weights: a weights file, or a bare list of matrices."}

	MaxEpochs = Whole("stop.max_epochs", 0, mostEpochs, "The most passes over the training rows. 0 only evaluates the starting weights.")

	TargetError = Number("stop.target_error", NonNegative, "End a run once an epoch's training error is this low.").OrWord("off").Default("off")

	Patience = Whole("stop.patience", 1, mostEpochs,
		"End a run after this many epochs without a better validation loss. While it is on, the best weights return however the run ends.").
		OrWord("off").Only(Watched).OrNeutral("off")

	MinDelta = Number("stop.min_delta", NonNegative, "The least fall in validation loss that counts as better.").
			Default("0").IdleIf(impatient).OrNeutral("0")
)

// Keys that mean the same to unlike families. A report's advice refers to them.
var (
	LearningRate = Number("training.learning_rate", Positive, "The size of a step. Under rprop, the size of the first.")

	ClassWeight = Choice("training.class_weight", []string{"none", Balanced},
		"balanced makes each class count equally in the loss. Rare classes then get probabilities that are too high.").Default("none").Only(Classification)
)

// Balanced is the choice of ClassWeight that makes classes count equally.
const Balanced = "balanced"

// WithWeights holds where training starts from given weights.
var WithWeights = Condition{About: "with model.weights", Reads: []string{Weights.Path}, Holds: func(s Setting) bool { return Weights.Word(s) != "" }}

// Watched holds where early stopping has rows to watch.
var Watched = Condition{
	About: "with validation rows",
	Reads: []string{"split", "dataset.builtin", "dataset.validation_path"},
	Holds: func(s Setting) bool { return s.Facts().Watched },
}

var impatient = Condition{
	About: "while stop.patience is off",
	Reads: append([]string{Patience.Path, "training.schedule"}, Watched.Reads...),
	Holds: func(s Setting) bool { return Patience.Whole(s) == 0 },
}

package cli

import (
	"context"
	"io"
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	"percept/datasets"
	"percept/datasets/drift"
	"percept/datasets/readers"
	"percept/experiments/spec"
	"percept/internal/atomicfile"
	"percept/internal/suggest"
	"percept/models/predictor"
	"percept/runner/evaluation"
)

func predictFormats() []string { return []string{"csv", "jsonl"} }

func predictCommand() *cli.Command {
	return &cli.Command{
		Name:      "predict",
		Usage:     "answer for each row of a table",
		ArgsUsage: "WEIGHTS DATA",
		Description: "Columns are matched by name. The output has the kept columns, prediction, and for classes\n" +
			"output.CLASS for each output unit. If DATA has the target, metrics go to stderr.\n" +
			"With - as DATA, each row of CSV or JSON Lines on stdin is answered as it arrives.",
		UsageText: "percept predict results/churn/weights.yaml new-customers.csv --keep customerID\n" +
			"percept predict results/churn/weights.yaml churn.csv --explain --out predictions.csv",
		Flags: []cli.Flag{
			&cli.StringSliceFlag{Name: "keep", Usage: "copy a `COLUMN` of DATA to the output"},
			&cli.BoolFlag{Name: "explain", Usage: "add base and each input's effect.COLUMN, which sum to the answer"},
			&cli.StringFlag{Name: "format", Usage: "the `FORMAT` of the output: csv or jsonl", Value: "csv"},
			&cli.StringFlag{Name: "out", Usage: "write to `FILE`, not to stdout", TakesFile: true},
			&cli.StringSliceFlag{Name: "set", Usage: "say what DATA cannot, as `dataset.KEY=VALUE`"},
			&cli.BoolFlag{Name: "raw", Usage: "do not escape cells that a spreadsheet would evaluate"},
		},
		Action: predict,
	}
}

func predict(c *cli.Context) error {
	if err := wantArgs(c, 2, 2); err != nil {
		return err
	}
	format := c.String("format")
	if !slices.Contains(predictFormats(), format) {
		return usageError(c.Command, "--format takes csv or jsonl, not %q%s", format, suggest.Hint(format, predictFormats()))
	}
	weights, source := c.Args().Get(0), datasets.Source{Path: c.Args().Get(1), MaybeJSON: format == "jsonl"}
	if source.Path == "-" {
		source.Path = os.Stdin.Name()
	}
	if _, err := spec.OverrideDataset(&source, nil, c.StringSlice("set")); err != nil {
		return err
	}
	p, err := loadPredictor(c.Context, weights)
	if err != nil {
		return err
	}
	a := &answerer{
		predictor: p, keep: c.StringSlice("keep"), asJSON: format == "jsonl", raw: c.Bool("raw"),
		score: evaluation.NewStream(p), monitor: drift.New(p.Encoder.Inputs, "training"),
	}
	if c.Bool("explain") {
		if a.explainer, err = evaluation.NewExplainer(p); err != nil {
			return err
		}
	}
	inputs := append(filesOf(source.Path), weights, source.LabelsPath)
	if err := writeResult(c, inputs, func(w io.Writer) error { return a.answer(c.Context, source, w) }); err != nil {
		return err
	}
	a.report(c)
	return nil
}

// filesOf returns the files that a data path stands for: itself, and the Parquet files in it if it is a folder.
func filesOf(path string) []string {
	members, _ := readers.Members(path) // a file has none
	return append(slices.DeleteFunc(members, func(member string) bool { return !readers.IsParquet(member) }), path)
}

func loadPredictor(ctx context.Context, path string) (*predictor.Predictor, error) {
	return abandonable(ctx, func() (*predictor.Predictor, error) { return predictor.Load(path) })
}

// writeResult sends what fill writes to the file that --out names, or else to
// stdout. Neither may be one of the inputs.
func writeResult(c *cli.Context, inputs []string, fill func(io.Writer) error) error {
	path := c.String("out")
	if path == "" || path == "-" {
		// Output that a shell appends to the input would be read again, without end.
		if err := atomicfile.SpareInputs(os.Stdout.Name(), inputs...); err != nil {
			return err
		}
		return fill(c.App.Writer)
	}
	if err := atomicfile.SpareInputs(path, inputs...); err != nil {
		return err
	}
	return atomicfile.Write(path, fill)
}

package cli

import (
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/urfave/cli/v2"
	"golang.org/x/term"

	"percept/internal/memory"
	"percept/internal/suggest"
	"percept/models"
	"percept/models/predictor"
	"percept/models/predictor/export"
)

func exportFormats() []string { return []string{"ruby", "onnx", "go"} }

func exportCommand() *cli.Command {
	return &cli.Command{
		Name:      "export",
		Usage:     "write a trained model for other programs",
		ArgsUsage: "WEIGHTS --format FORMAT",
		Description: "Every format takes raw columns. ruby is a list of matrices, for models whose inputs are all numbers.\n" +
			"onnx and go also fill missing values and encode categories.",
		UsageText: "percept export results/iris/weights.yaml --format ruby\n" +
			"percept export results/churn/weights.yaml --format onnx --out churn.onnx\n" +
			"percept export results/churn/weights.yaml --format go --package churn --out churn.go",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "format", Usage: "the `FORMAT`: ruby, onnx or go"},
			&cli.StringFlag{Name: "out", Usage: "write to `FILE`, not to stdout", TakesFile: true},
			&cli.StringFlag{Name: "package", Usage: "the `NAME` of the package, for go", Value: "model"},
		},
		Action: exportModel,
	}
}

func exportModel(c *cli.Context) error {
	if err := checkExportUsage(c); err != nil {
		return err
	}
	p, err := loadPredictor(c.Context, c.Args().First())
	if err != nil {
		return err
	}
	if err := checkExportMemory(c.Args().First(), p, memory.AtHand()); err != nil {
		return err
	}
	return writeResult(c, c.Args().Slice(), func(w io.Writer) error {
		switch c.String("format") {
		case "ruby":
			return export.Ruby(w, p)
		case "onnx":
			return export.ONNX(w, p)
		}
		return export.Go(w, p, c.String("package"))
	})
}

func checkExportMemory(path string, p *predictor.Predictor, limit memory.Limit) error {
	const bytesPerWeight = 48 // in the copies and the text of an export
	need := bytesPerWeight * float64(models.Parameters(p.Model))
	if total := limit.InUse(need) + need; total > limit.Bytes {
		return fmt.Errorf("%s: exporting these weights needs about %s of memory, past %s; %s", path, memory.Size(total), limit, predictor.MemoryAdvice)
	}
	return nil
}

func checkExportUsage(c *cli.Context) error {
	if err := wantArgs(c, 1, 1); err != nil {
		return err
	}
	formats := exportFormats()
	switch format := c.String("format"); {
	case format == "":
		return usageError(c.Command, "export needs --format ruby, onnx or go")
	case !slices.Contains(formats, format):
		return usageError(c.Command, "--format takes ruby, onnx or go, not %q%s", format, suggest.Hint(format, formats))
	case format != "go" && c.IsSet("package"):
		return usageError(c.Command, "--package belongs to --format go")
	case format == "onnx" && !c.IsSet("out") && term.IsTerminal(int(os.Stdout.Fd())):
		return usageError(c.Command, "an ONNX file is not text; name it with --out FILE")
	}
	return nil
}

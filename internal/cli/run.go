package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"percept/experiments/spec"
	"percept/reporting"
	"percept/reporting/document"
	"percept/reporting/folder"
	"percept/reporting/gate"
	"percept/runner"
)

func runCommand() *cli.Command {
	return &cli.Command{
		Name:      "run",
		Usage:     "train a spec, or a table with no spec, and write the reports",
		ArgsUsage: "SPEC|DATA",
		Description: "Finished runs are kept in the result folder, so after an interruption or an\n" +
			"edit the same command trains only what is missing.",
		UsageText: "percept run experiments/iris.yaml\n" +
			"percept run experiments/iris.yaml --set 'model.hidden=[8, 4]' --dry-run\n" +
			"percept run churn.csv --target Churn",
		Flags: append([]cli.Flag{
			&cli.StringFlag{Name: "out", Usage: "write the results in `DIR`", DefaultText: "results/NAME"},
			&cli.StringSliceFlag{Name: "set", Usage: "override a key of the spec with `KEY=VALUE`; may be repeated"},
			&cli.StringFlag{Name: "target", Usage: "predict `COLUMN` of a data file, by the spec that init would write"},
			jobsFlag(),
			&cli.BoolFlag{Name: "dry-run", Usage: "show the resolved spec and what would be trained; write nothing"},
			quietFlag(),
			&cli.BoolFlag{Name: "force", Usage: "use a folder that holds other files, another spec's results or a model of another target"},
		}, clusterFlags()...),
		Action: run,
	}
}

func quietFlag() cli.Flag { return &cli.BoolFlag{Name: "quiet", Usage: "show no progress"} }

func run(c *cli.Context) error {
	if err := cmp.Or(wantArgs(c, 1, 1), checkClusterFlags(c)); err != nil {
		return err
	}
	began := time.Now()
	defer raiseHeapFloor()()
	s, err := loadSpec(c)
	if err != nil {
		return err
	}
	dir := c.String("out")
	if dir == "" {
		dir = filepath.Join("results", s.Folder())
	}
	if err := folder.Check(dir, s.Name, s.Files(), c.Bool("force")); err != nil {
		return err
	}
	plan, err := prepare(c, s)
	if err != nil {
		return err
	}
	if !c.Bool("force") && !c.IsSet("cohort") { // a cohort's submitter has checked
		columns := plan.Data.Table.Names()
		if err := folder.CheckTargets(dir, plan.Data.Targets, columns[len(columns)-1]); err != nil {
			return err
		}
	}
	plan.LoadTime = time.Since(began)
	warnAll(c, plan.Warnings)
	claim := func() error { return folder.Claim(dir, s.Name, s.Files(), c.Bool("force")) }
	switch {
	case c.IsSet("shard"):
		return runShard(c, plan, dir, claim)
	case c.IsSet("slurm"):
		return runOnSlurm(c, plan, dir, claim)
	case c.Bool("dry-run"):
		return describePlan(c.App.Writer, plan, dir)
	}
	if _, err := os.Stat(runner.StateDir(dir)); err != nil { // no run is finished, and a refusal should leave no claim
		if err := plan.CheckMemory(); err != nil {
			return err
		}
	}
	if err := claim(); err != nil {
		return err
	}
	return trainAndReport(c, plan, runner.Options{Folder: dir})
}

func loadSpec(c *cli.Context) (*spec.Spec, error) {
	path, overrides := c.Args().First(), c.StringSlice("set")
	extension := strings.ToLower(filepath.Ext(path))
	isData := slices.Contains([]string{".csv", ".tsv", ".data", ".gz", ".xlsx", ".parquet", ".arff", ".jsonl", ".ndjson"}, extension)
	switch {
	case !c.IsSet("target") && isData:
		return nil, usageError(c.Command, "%s is a data file: name the column to predict with --target COLUMN", path)
	case !c.IsSet("target"):
		return abandonable(c.Context, func() (*spec.Spec, error) { return spec.Load(path, overrides...) })
	case extension == ".yaml" || extension == ".yml":
		return nil, usageError(c.Command, "--target is for a data file; with a spec, use --set dataset.target=COLUMN")
	}
	s, guesses, err := specForTable(c.Context, path, c.String("target"), overrides)
	for _, guess := range guesses {
		fmt.Fprintln(c.App.ErrWriter, document.Printable(guess))
	}
	return s, err
}

func prepare(c *cli.Context, s *spec.Spec) (*runner.Plan, error) {
	defer holdMemory(s.Files())
	return abandonable(c.Context, func() (*runner.Plan, error) { return runner.Prepare(s) })
}

// train runs a plan under --jobs and --quiet.
func train(c *cli.Context, plan *runner.Plan, options runner.Options) (*runner.Results, error) {
	options.Jobs = c.Int("jobs")
	if options.Progress == nil {
		meter := newMeter(c, plan)
		defer meter.close()
		options.Progress = meter.show
	}
	return plan.Run(c.Context, options)
}

func trainAndReport(c *cli.Context, plan *runner.Plan, options runner.Options) (err error) {
	origin := noteOrigin(c, plan)
	results, err := train(c, plan, options)
	if _, stopped := errors.AsType[interruption](err); stopped {
		return fmt.Errorf("%w; the same command carries on from here", err)
	} else if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, results.Close()) }()

	summary, err := reporting.WriteWithOrigin(c.Context, options.Folder, results, origin())
	if err != nil {
		return err
	}
	warnAll(c, summary.Cautions())
	if about := summary.Description(); about != "" && !c.Bool("quiet") {
		fmt.Fprintf(c.App.ErrWriter, "%s: %s\n", plan.Experiment.Name, document.Printable(about))
	}
	if results.Reused > 0 && !c.Bool("quiet") {
		fmt.Fprintf(c.App.ErrWriter, "Reused %s and trained %d.\n", document.Count(results.Reused, "finished run"), results.Trained)
	}
	for _, line := range summary.Verdict() {
		fmt.Fprintln(c.App.Writer, line)
	}
	fmt.Fprintf(c.App.Writer, "Report: %s\n", filepath.Join(options.Folder, folder.Markdown))
	if shortfalls := gate.Shortfalls(results); len(shortfalls) > 0 {
		return failure(strings.Join(shortfalls, "\n"))
	}
	return nil
}

func warnAll(c *cli.Context, warnings []string) {
	for _, warning := range warnings {
		warnf(c, "%s", document.Printable(warning))
	}
}

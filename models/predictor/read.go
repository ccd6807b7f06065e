package predictor

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"percept/datasets/encoder"
	"percept/datasets/features"
	"percept/internal/memory"
	"percept/internal/paths"
	"percept/internal/tree"
	"percept/models"
	"percept/models/decision"
	"percept/models/families"
	"percept/models/stored"
)

// format is the version of the weights file that is written, and the newest that is read.
const format = 1

// maxBytes is the limit on the size of a weights file.
const maxBytes = 8 << 30

// readingFactor is the memory that reading a weights file takes, over its size.
const readingFactor = 3

// MemoryAdvice ends the refusal of weights that do not fit in memory.
const MemoryAdvice = "give percept more, or train a smaller model"

// Load reads a weights file. Its error gives the line of each mistake.
func Load(path string) (*Predictor, error) {
	text, err := readFile(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, text)
}

// Parse is Load for a file in memory, such as an embedded one. Errors call it name.
func Parse(name string, text []byte) (*Predictor, error) {
	start, err := parseStart(name, text)
	if err != nil {
		return nil, err
	}
	if start.Model == nil {
		return nil, fmt.Errorf("%s: a bare list of matrices names no columns, classes or activations\n"+
			"  to make a weights file of it, run a spec that has it as model.weights, with stop.max_epochs: 0", name)
	}
	p, err := New(start.Encoder, start.Model)
	if err == nil {
		p, err = p.WithDecision(start.decision)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return p, nil
}

// Start is a file of starting weights, with the encoder that a whole weights file has.
type Start struct {
	models.Start
	Encoder *encoder.Encoder // nil for a bare list of matrices

	decision decision.Rule // training makes its own
}

// LoadStart reads a weights file or a bare list of matrices.
func LoadStart(path string) (*Start, error) {
	text, err := readFile(path)
	if err != nil {
		return nil, err
	}
	return parseStart(path, text)
}

func readFile(path string) ([]byte, error) {
	switch info, err := os.Stat(path); {
	case err != nil: // ReadFile reports it
	case info.IsDir():
		return nil, fmt.Errorf("%s is a folder; name a weights file, such as %s", path, filepath.Join(path, "weights.yaml"))
	case info.Size() > maxBytes:
		return nil, fmt.Errorf("%s: larger than the limit of %d GiB for a weights file", path, maxBytes>>30)
	case info.Size() > tree.MaxBytes && startsLikeTable(path):
		return nil, fmt.Errorf("%s:1: not a weights file: it starts with neither a key nor a list; it may be the data", path)
	case float64(readingFactor*info.Size()) > memory.AtHand().Bytes:
		return nil, fmt.Errorf("%s: reading these weights needs about %s of memory, past %s; %s",
			path, memory.Size(float64(readingFactor*info.Size())), memory.AtHand(), MemoryAdvice)
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the weights file %s: %w", path, paths.Cause(err))
	}
	return text, nil
}

// startsLikeTable spots swapped arguments, before yaml.v3 takes gigabytes to
// read a large table as one long text.
func startsLikeTable(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	lines := bufio.NewReaderSize(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), 64<<10)
	line, _ := lines.ReadSlice('\n')
	line = bytes.TrimSpace(line)
	return len(line) > 0 && !bytes.ContainsAny(line[:1], "#%-[{") && !bytes.Contains(line, []byte(": ")) && !bytes.HasSuffix(line, []byte(":"))
}

func parseStart(name string, text []byte) (*Start, error) {
	r, root := stored.Parse(name, text)
	start := &Start{Start: models.Start{Path: name}}
	switch {
	case root == nil || r.Failed():
	case root.Kind == tree.List && len(root.Items) > 0:
		start.Bare = r.BareList(root.Items)
	case checkFormat(r, root):
		start.Encoder, start.Model = readWhole(r, root)
		start.decision = readDecision(r, root)
	}
	if err := r.Err(); err != nil {
		return nil, err
	}
	return start, nil
}

// readWhole reads the columns, and then lets the model's family read the rest.
func readWhole(r *stored.Reader, root *stored.Node) (*encoder.Encoder, models.Model) {
	family := stored.Choice(r, r.Need(root, "type"), "type", families.Names()...)
	precision := stored.Choice(r, r.Need(root, "precision"), "precision", features.Float32, features.Float64)
	if r.Failed() {
		return nil, nil
	}
	model := families.Named(family).NewModel()
	refuseOtherFamiliesKeys(r, root, model)
	if r.Failed() {
		return nil, nil
	}
	e := readColumns(r, root, append([]string{"type", "precision", "parameters", "decision"}, model.StoredKeys()...)...)
	if r.Failed() {
		return nil, nil
	}
	model.Read(r, root, models.Shape{Task: Task(e), Layout: e.Layout()}, precision)
	// The count shows a file that lost whole layers and still has fitting shapes.
	if node := root.Get("parameters"); node != nil && !r.Failed() && r.Whole(node, "parameters") != models.Parameters(model) {
		r.Add(node.At, "parameters: the file states %s but holds %d; is it cut short?", node, models.Parameters(model))
	}
	return e, model
}

// refuseOtherFamiliesKeys names the types that would take a key which the model does not.
func refuseOtherFamiliesKeys(r *stored.Reader, root *stored.Node, model models.Model) {
	for _, entry := range root.Entries {
		var owners []string
		for _, family := range families.All {
			if slices.Contains(family.NewModel().StoredKeys(), entry.Key) {
				owners = append(owners, family.Name())
			}
		}
		if len(owners) > 0 && !slices.Contains(owners, model.Family()) {
			r.Add(entry.At, "the key %s belongs to type: %s, but this file has type: %s", entry.Key, strings.Join(owners, " or "), model.Family())
			return
		}
	}
}

// checkFormat comes first, since a newer file may differ in any other way.
func checkFormat(r *stored.Reader, root *stored.Node) bool {
	node := root.Get("format")
	switch {
	case root.Get("dataset") != nil || root.Get("extends") != nil:
		r.Add(root.At, "this is a spec, not a weights file; `percept run` writes weights.yaml into the result folder")
	case root.Kind != tree.Map:
		r.Add(root.At, "not a weights file: found %s; expected a map that starts with format: %d", root, format)
	case node == nil:
		r.Add(root.At, "not a weights file: it has no format: %d", format)
	default:
		if version, ok := node.Whole(); ok && version > format {
			r.Add(node.At, "this file has format %d, from a newer percept; this version reads format %d", version, format)
		} else if version != format {
			r.Expected(node, "format", fmt.Sprint(format))
		} else if root.Get("task") == nil && root.Get("inputs") == nil {
			r.Add(root.At, "not a weights file: it has no task and no inputs")
		}
	}
	return !r.Failed()
}

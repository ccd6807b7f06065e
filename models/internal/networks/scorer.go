package networks

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"percept/datasets/features"
	"percept/internal/kernel"
	"percept/internal/parallel"
	"percept/models"
	"percept/models/internal/layers"
	"percept/models/internal/nn"
	"percept/models/internal/scoring"
)

// Compile copies the weights.
func (m *Model) Compile(shape models.Shape) (models.Scorer, error) {
	if err := m.check(); err != nil {
		return nil, err
	}
	if m.Precision == features.Float64 {
		return newScorer[float64](m, shape.Task)
	}
	return newScorer[float32](m, shape.Task)
}

// check returns an error unless the model's parts fit each other.
func (m *Model) check() error {
	if len(m.Members) == 0 {
		return errors.New("the ensemble has no members")
	}
	for i, member := range m.Members {
		if err := m.checkMember(member); err != nil {
			return fmt.Errorf("member %d: %w", i+1, err)
		}
	}
	return cmp.Or(m.checkEnding(), m.Grid.check(m.Inputs()))
}

func (m *Model) checkEnding() error {
	if m.Layers == nil {
		if !slices.Contains(layers.OutputActivations(models.Task{Classes: 2}), m.Activation) {
			return fmt.Errorf("an ensemble has no output activation %q", m.Activation)
		}
		return nil
	}
	if err := nn.CheckLayers(m.Layers); err != nil {
		return err
	}
	if m.sums() != m.Layers[0].Sources() {
		return fmt.Errorf("a member has %d outputs, but the last layers take %d", m.sums(), m.Layers[0].Sources())
	}
	return nil
}

func (m *Model) checkMember(member Member) error {
	if err := nn.CheckLayers(member.Layers); err != nil {
		return err
	}
	table, embedded := member.Table, len(m.Grid.Inputs)
	inputs, outputs := member.Layers[0].Sources()-table.Cols, member.Layers[len(member.Layers)-1].Cols
	switch {
	case embedded == 0 && table.Cols != 0:
		return errors.New("it has a table, but no input is embedded")
	case embedded > 0 && (table.Rows != m.Grid.Knots.Cols || table.Cols%embedded != 0 || len(table.Values) != table.Rows*table.Cols):
		return fmt.Errorf("its table does not fit %d knots and %d embedded inputs", m.Grid.Knots.Cols, embedded)
	case inputs < 1 || inputs != m.Inputs():
		return fmt.Errorf("it takes %d inputs beside its table's, and the first member %d", inputs, m.Inputs())
	case outputs != m.sums():
		return fmt.Errorf("it has %d outputs, and the first member %d", outputs, m.sums())
	}
	return nil
}

func (g *Grid) check(inputs int) error {
	for _, input := range g.Inputs {
		if input < 0 || input >= inputs {
			return fmt.Errorf("input %d is embedded, but the model's are 0 to %d", input, inputs-1)
		}
	}
	if k := g.Knots; len(g.Inputs) > 0 && (k.Rows != len(g.Inputs) || k.Cols < 2 || len(k.Values) != k.Rows*k.Cols) {
		return fmt.Errorf("each of %d embedded inputs needs a row of two or more knots", len(g.Inputs))
	}
	return nil
}

func newScorer[T kernel.Float](m *Model, task models.Task) (models.Scorer, error) {
	members := compileMembers[T](m.Grid, m.Inputs(), m.Members, 1)
	newEnding := compileEnding[T](m, task)
	newWorker := func() scoring.DenseWorker[T] {
		summer, ending := newSummer(members), newEnding()
		return func(x []T, rows int, into models.Predictions) {
			ending(summer.sum(x, rows), rows, into)
		}
	}
	return scoring.NewDense(scoring.Dense[T]{Task: task, Inputs: m.Inputs(), Units: m.Outputs().Units, NewWorker: newWorker})
}

// ending turns the members' sums for some rows into the model's answers. It is for one goroutine.
type ending[T kernel.Float] func(sums []T, rows int, into models.Predictions)

func compileEnding[T kernel.Float](m *Model, task models.Task) func() ending[T] {
	if m.Layers == nil {
		gain, activation, units := m.Gain, m.Activation, m.sums()
		return func() ending[T] {
			output := nn.NewOutput[T](activation, units, scoring.DenseRows)
			return func(sums []T, rows int, into models.Predictions) {
				applyGain(output.Values(rows), sums, T(gain))
				output.Answer(task, rows, into)
			}
		}
	}
	network := nn.Compile[T](m.Layers)
	return func() ending[T] {
		forward := network.NewForward()
		return func(sums []T, rows int, into models.Predictions) {
			forward.Inputs(rows).CopyRows(sums)
			forward.Answer(task, rows, into)
		}
	}
}

// compiledMembers are saved members in the kernels' layout. Goroutines may share them.
type compiledMembers[T kernel.Float] struct {
	grid          Grid
	inputs, units int
	tables        []*table[T]
	networks      []*nn.Network[T]
}

func compileMembers[T kernel.Float](g Grid, inputs int, members []Member, threads int) *compiledMembers[T] {
	g.Inputs, g.Knots.Values = slices.Clone(g.Inputs), slices.Clone(g.Knots.Values)
	c := &compiledMembers[T]{grid: g, inputs: inputs, tables: make([]*table[T], len(members)), networks: make([]*nn.Network[T], len(members))}
	parallel.For(threads, len(members), func(i int) {
		saved := members[i]
		c.tables[i] = newTable[T](&g, inputs, saved.Table.Cols/max(1, len(g.Inputs)))
		c.tables[i].values.Load(saved.Table.Values, saved.Table.Cols)
		c.networks[i] = nn.Compile[T](saved.Layers)
	})
	c.units = c.networks[0].Units()
	return c
}

// summer adds up the outputs of compiled members, for one goroutine.
type summer[T kernel.Float] struct {
	*compiledMembers[T]
	forwards     []*nn.Forward[T]
	preprocessed []T // rows x (inputs + embedded)
	sums         []T // rows x units
}

func newSummer[T kernel.Float](c *compiledMembers[T]) *summer[T] {
	s := &summer[T]{compiledMembers: c}
	for _, network := range c.networks {
		s.forwards = append(s.forwards, network.NewForward())
	}
	return s
}

// sum returns rows x units sums for some rows of the model's inputs. They hold until the next call.
func (s *summer[T]) sum(x []T, rows int) []T {
	width := s.inputs + len(s.grid.Inputs)
	s.preprocessed = slices.Grow(s.preprocessed[:0], rows*width)[:rows*width]
	for r := range rows {
		preprocessRow(&s.grid, s.preprocessed[r*width:][:width], x[r*s.inputs:][:s.inputs])
	}
	s.sums = slices.Grow(s.sums[:0], rows*s.units)[:rows*s.units]
	clear(s.sums)
	for i := range s.forwards {
		s.addOutputs(s.sums, i, s.preprocessed, rows)
	}
	return s.sums
}

// addOutputs adds one member's outputs for some preprocessed rows to sums.
func (s *summer[T]) addOutputs(sums []T, member int, preprocessed []T, rows int) {
	table, forward := s.tables[member], s.forwards[member]
	inputs := forward.Inputs(rows)
	for r := range rows {
		table.lookUp(inputs.Row(r), table.row(preprocessed, r))
	}
	outputs := forward.Run(rows)
	for r := range rows {
		for u, output := range outputs.Row(r) {
			sums[r*s.units+u] += output
		}
	}
}

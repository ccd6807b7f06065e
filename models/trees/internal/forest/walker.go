package forest

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"percept/models/trees/internal/rows"
)

// walker scores one row at a time, several times faster than Walk. It turns every split into a threshold
// on one of the row's inputs, and takes the row down all trees in step, with no branch to mispredict.
type walker struct {
	forest *Forest
	steps  []step    // the splits of all trees
	leaves []float32 // of all trees
	roots  []Node    // by tree
	starts []descent // one for each tree that has a split

	// The inputs are each of numbers, as it is and with -Inf if it is missing; then the tests of each of categories.
	numbers    []Feature
	categories []categoryTests
}

// step leads to next[1] if its input is at most the threshold, and else to next[0].
// Its nodes count the steps and leaves of the whole walker.
type step struct {
	threshold float32
	input     uint32
	next      [2]Node
}

// categoryTests are the different sets of values that splits test one category for.
type categoryTests struct {
	column  int32
	sets    [][]int32
	answers []float32 // a row for an unseen value, for each code and for any later code: 0 for each set that has it, and else 1
}

// descent is how far a row has come in one tree.
type descent struct{ step, tree uint32 }

// walk is the space for one row.
type walk struct {
	inputs   []float32
	descents []descent
	reached  []Node // by tree
}

var walks = sync.Pool{New: func() any { return new(walk) }}

// newWalker returns nil if the tests of categories would take much more room than the trees.
func newWalker(f *Forest) *walker {
	const mostAnswersPerStep = 16
	w := &walker{forest: f}
	inputOf, splits := w.listInputs()
	answers := 0
	for i := range w.categories {
		answers += w.categories[i].rows() * len(w.categories[i].sets)
	}
	if answers > mostAnswersPerStep*2*splits {
		return nil
	}
	for i := range w.categories {
		w.categories[i].fill()
	}
	for i := range f.Trees {
		w.addTree(&f.Trees[i], inputOf)
	}
	return w
}

// listInputs finds the features and the sets that the splits ask for, and counts the splits.
func (w *walker) listInputs() (inputOf func(*Split) int, splits int) {
	type test struct {
		feature Feature
		values  string
	}
	testOf := func(split *Split) test { return test{split.Feature, fmt.Sprint(split.Values)} }
	places, sets := map[Feature]int{}, map[test]int{}
	for _, tree := range w.forest.Trees {
		splits += len(tree.Splits)
		for i := range tree.Splits {
			split := &tree.Splits[i]
			_, known := places[split.Feature]
			switch {
			case known:
			case split.Feature.Kind == Category:
				places[split.Feature], w.categories = len(w.categories), append(w.categories, categoryTests{column: split.Feature.Index})
			default:
				places[split.Feature], w.numbers = len(w.numbers), append(w.numbers, split.Feature)
			}
			if split.Feature.Kind != Category {
				continue
			}
			if _, known := sets[testOf(split)]; !known {
				tests := &w.categories[places[split.Feature]]
				sets[testOf(split)], tests.sets = len(tests.sets), append(tests.sets, split.Values)
			}
		}
	}
	firsts := []int{2 * len(w.numbers)} // of each category's inputs
	for i, tests := range w.categories {
		firsts = append(firsts, firsts[i]+len(tests.sets))
	}
	return func(split *Split) int {
		if split.Feature.Kind == Category {
			return firsts[places[split.Feature]] + sets[testOf(split)]
		}
		return 2*places[split.Feature] + oneIf(split.MissingLeft)
	}, splits
}

func (c *categoryTests) rows() (rows int) {
	for _, set := range c.sets {
		rows = max(rows, int(set[len(set)-1])+3)
	}
	return rows
}

func (c *categoryTests) fill() {
	c.answers = slices.Repeat([]float32{1}, c.rows()*len(c.sets))
	for i, set := range c.sets {
		for _, code := range set {
			c.answers[int(code+1)*len(c.sets)+i] = 0
		}
	}
}

func (w *walker) addTree(tree *Tree, inputOf func(*Split) int) {
	firstStep, firstLeaf := len(w.steps), len(w.leaves)
	renumber := func(node Node) Node {
		if node.IsLeaf() {
			return LeafNode(firstLeaf + node.Leaf())
		}
		return Node(firstStep) + node
	}
	if len(tree.Splits) > 0 {
		w.starts = append(w.starts, descent{uint32(firstStep), uint32(len(w.roots))})
	}
	w.roots, w.leaves = append(w.roots, renumber(tree.Root())), append(w.leaves, tree.Leaves...)
	for i := range tree.Splits {
		split := &tree.Splits[i]
		s := step{split.Threshold, uint32(inputOf(split)), [2]Node{renumber(split.Right), renumber(split.Left)}}
		if split.Feature.Kind == Category {
			s.threshold = 0
		}
		w.steps = append(w.steps, s)
	}
}

// add is Forest.Add, for data that has no Means of its own.
func (w *walker) add(scores func(output int) []float32, data *Data, span rows.Span) {
	space := walks.Get().(*walk)
	defer walks.Put(space)
	outputs := len(w.forest.Base)
	for row := range span.Len() {
		space.inputs = w.appendInputs(space.inputs[:0], data, span.From+row)
		space.descents, space.reached = append(space.descents[:0], w.starts...), append(space.reached[:0], w.roots...)
		for left := space.descents; len(left) > 0; {
			left = left[:descend(w.steps, space.inputs, left, space.reached)]
		}
		for output := range outputs {
			score := scores(output)[row]
			for tree := output; tree < len(space.reached); tree += outputs {
				score += w.leaves[space.reached[tree].Leaf()]
			}
			scores(output)[row] = score
		}
	}
}

// descend takes one step in each tree. It moves the descents that go on to the front, and counts them.
// In one loop, each step's loads would wait for the address of the last step's store. Inlined, it would run out of registers.
//
//go:noinline
func descend(steps []step, inputs []float32, descents []descent, reached []Node) (left int) {
	for i := range descents {
		s := &steps[descents[i].step]
		descents[i].step = uint32(s.next[oneIf(inputs[s.input] <= s.threshold)])
	}
	for _, d := range descents {
		reached[d.tree], descents[left] = Node(d.step), d
		left += oneIf(!Node(d.step).IsLeaf())
	}
	return left
}

func (w *walker) appendInputs(inputs []float32, data *Data, row int) []float32 {
	for _, feature := range w.numbers {
		var x float32
		if feature.Kind == Number {
			x = data.Numbers[feature.Index][row]
		} else {
			mean := &w.forest.Means[feature.Index]
			x = mean.Values[data.Categories[mean.Category][row]+1]
		}
		if x == x {
			inputs = append(inputs, x, x)
		} else {
			inputs = append(inputs, x, float32(math.Inf(-1)))
		}
	}
	for i := range w.categories {
		c := &w.categories[i]
		first := min(int(data.Categories[c.column][row]+1)*len(c.sets), len(c.answers)-len(c.sets))
		inputs = append(inputs, c.answers[first:][:len(c.sets)]...)
	}
	return inputs
}

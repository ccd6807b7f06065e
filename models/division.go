package models

import (
	"slices"

	"percept/internal/kernel"
)

// formation is a way for threads to share a pass.
//
// By rows, each takes its rows through all layers without waiting for the
// others, but all must read every new weight. By columns, each keeps its own
// columns of a wide layer's weights, and only activations move between caches.
// That suits cores that are far apart, and so does fetching those ahead.
// Two threads by rows are a pair, if the batch is summed in halves.
type formation struct {
	threads   int
	byColumns bool
}

// region is one thread's share of a layer's outputs.
type region struct {
	thread             int
	rows, panels, cols span
	program            *kernel.Program
}

// division deals the work on some rows to the threads of a formation, in stages.
// All threads finish a stage before the next begins.
type division[T kernel.Float] struct {
	formation
	rows     span
	layers   []layer[T]
	stages   [][]kernel.Program
	unwaited bool // the latest work was by rows, so more of that needs no new stage
}

// splits reports whether a layer is shared by columns. The last never is, since a loss needs whole rows.
func (d *division[T]) splits(i int) bool {
	return d.byColumns && d.threads > 1 && i < len(d.layers)-1 && len(d.layers[i].panels) >= d.threads
}

// stage returns programs for work that must wait for all before it.
func (d *division[T]) stage() []kernel.Program {
	if d.unwaited = false; d.threads > 1 || d.stages == nil {
		d.stages = append(d.stages, make([]kernel.Program, d.threads))
	}
	return d.stages[len(d.stages)-1]
}

// regions returns each thread's share of the next work on layer i.
func (d *division[T]) regions(i int) []region {
	if d.splits(i) || !d.unwaited {
		d.stage()
	}
	d.unwaited = !d.splits(i)
	regions, l := make([]region, d.threads), d.layers[i]
	for t := range regions {
		rows, panels := d.rows.share(t, d.threads), span{0, len(l.panels)}
		if d.splits(i) {
			rows, panels = d.rows, d.owned(i, t)
		}
		cols := span{l.panels[panels.from].from, l.panels[panels.to-1].to}
		regions[t] = region{t, rows, panels, cols, &d.stages[len(d.stages)-1][t]}
	}
	return regions
}

// owned returns the panels that a thread keeps, of a layer that is shared by columns.
func (d *division[T]) owned(i, thread int) span {
	return share(len(d.layers[i].panels), 1, thread, d.threads)
}

func within[T kernel.Float](m kernel.Matrix[T], r region) kernel.Matrix[T] {
	return colsOf(rowsOf(m, r.rows), r.cols)
}

// fetch readies a matrix, if other threads wrote some of it.
func (d *division[T]) fetch(program *kernel.Program, m kernel.Matrix[T], foreign bool) {
	if foreign && d.byColumns && d.threads > 1 {
		program.Add(kernel.Fetch(m))
	}
}

// part is a band of rows in some of a layer's panels, and the thread that updates it.
type part struct {
	layer           int
	sources, panels span
	thread          int
}

// rows returns the part's rows in the layer's matrix. The bias goes with the first sources.
func (p part) rows(bias int) span {
	if p.sources.from == 0 {
		return span{0, bias + p.sources.to}
	}
	return span{bias + p.sources.from, bias + p.sources.to}
}

// partSources is the most in a part, so that its inputs stay in a core's own cache.
// A flipped product takes that many in one panel.
const partSources = 160

// partition cuts the weights into parts. Those of a layer that is shared by columns
// stay with their threads, and any other goes to the thread that has least so far.
// Cuts fall on blocks, so no two threads write one cache line of a transpose.
func (d *division[T]) partition() (parts []part) {
	block, loads := kernel.Block[T](), make([]int, d.threads)
	for i, l := range d.layers {
		down, across := max(1, kernel.DivideUp(l.sources, partSources)), 1
		if d.splits(i) {
			across = d.threads
		}
		for down*across%d.threads != 0 && (down < kernel.DivideUp(l.sources, block) || across < len(l.panels)) {
			if across < len(l.panels) && (l.targets/across > l.sources/down || down >= kernel.DivideUp(l.sources, block)) {
				across++ // the longer side is cut
			} else {
				down++
			}
		}
		for k := range down * across {
			p := part{i, share(l.sources, block, k/across, down), share(len(l.panels), 1, k%across, across), k % across}
			if !d.splits(i) {
				p.thread = slices.Index(loads, slices.Min(loads))
			}
			loads[p.thread] += p.sources.length() * kernel.RoundUp(l.targets, block) * p.panels.length() / len(l.panels)
			parts = append(parts, p)
		}
	}
	return parts
}

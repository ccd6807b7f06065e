package models

import "time"

// crew chooses the formation of a run's steps. Moving numbers between cores
// costs little within one chip, and several times more between two or beside
// other programs. No result depends on the formation, so the crew simply tries
// a neighbouring one now and then, and keeps the faster.
type crew struct {
	formation
	most int // threads

	settled   formation // what a trial may replace; zero outside a trial
	cost      float64   // of a row, in that formation
	rest, due int       // windows between trials, and until the next
	trials    int

	steps, rows int // in the current window
	spent       time.Duration
}

const (
	warmSteps   = 3 // are not timed, since helpers are waking and caches filling
	windowSteps = 8
	windowTime  = time.Millisecond
	clearLoss   = 1.3 // ends a trial before windowTime
	longestRest = 32
	longStep    = 2 * time.Millisecond // dwarfs the cost of sharing it, so fewer threads are not tried
)

// newCrew starts in a formation that has all the threads.
func newCrew(f formation) crew { return crew{formation: f, most: f.threads, rest: 2} }

// record takes the time of a step, and may change the formation.
func (c *crew) record(rows int, spent time.Duration) {
	if c.steps++; c.steps <= warmSteps {
		return
	}
	c.rows, c.spent = c.rows+rows, c.spent+spent
	cost := float64(c.spent) / float64(c.rows)
	if lost := c.settled.threads > 0 && cost > clearLoss*c.cost; c.steps < windowSteps || c.spent < windowTime && !lost {
		return
	}
	long := c.spent > longStep*time.Duration(c.steps-warmSteps)
	c.steps, c.rows, c.spent = 0, 0, 0
	switch c.due--; {
	case c.settled.threads > 0:
		if c.rest = min(2*c.rest, longestRest); cost < c.cost {
			c.rest = 2
		} else {
			c.formation = c.settled
		}
		c.settled, c.due = formation{}, c.rest
	case c.due <= 0:
		c.settled, c.cost = c.formation, cost
		for c.formation == c.settled || long && c.threads < c.settled.threads {
			c.formation, c.trials = c.settled.neighbour(c.trials, c.most), c.trials+1
		}
	}
}

func (f formation) neighbour(turn, most int) formation {
	switch turn % 3 {
	case 0:
		return formation{f.threads, f.byColumns != (f.threads > 1)}
	case 1:
		return formation{(f.threads + 1) / 2, f.byColumns}
	}
	return formation{min(2*f.threads, most), f.byColumns}
}

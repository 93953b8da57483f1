package field

import (
	"math"
	"slices"
)

// Barred is the cost of a step that cannot be taken.
const Barred = -1

// Far is the cost of a cell that cannot be reached. As a limit, it means no limit.
const Far = math.MaxInt32 / 4

// StepCost returns the cost of one step, and whether a piece that takes it must then stop.
type StepCost func(from Cell, l Link) (cost int, stop bool)

// Stop is a cell that a search reached.
type Stop struct {
	Cell   Cell
	Halted bool // a piece that enters the cell must stop there
	Cost   int
	from   int // the index of the stop before, or -1
}

// Reach is what a search found, cheapest first. Its first stop is the start.
type Reach []Stop

// Path returns the cells entered on the way to stop i, the start left out.
func (r Reach) Path(i int) []Cell {
	n := 0
	for j := i; r[j].from >= 0; j = r[j].from {
		n++
	}
	path := make([]Cell, n)
	for ; n > 0; i = r[i].from {
		n--
		path[n] = r[i].Cell
	}
	return path
}

// Explore returns every cell that can be reached from a start within limit.
func (f *Field) Explore(from Cell, limit int, stepCost StepCost) Reach {
	s := f.search([]Cell{from}, limit, stepCost, nil)
	defer f.scratch.Put(s)
	return slices.Clone(s.settled)
}

// Seek returns the path to a goal, and its last stop, if there is one within limit. The function guess must be zero at
// a goal and positive elsewhere. If it never overstates the remaining cost, the path is the cheapest.
func (f *Field) Seek(from Cell, limit int, stepCost StepCost, guess func(Cell) int) (path []Cell, end Stop, found bool) {
	return f.seek(from, limit, stepCost, func(c Cell) (int, int) { left := guess(c); return left, left })
}

// estimate returns two lower bounds on the remaining cost from a cell. The first, guess, orders the search, and so
// chooses between equal paths. The second, least, is no lower, and only prunes cells from which the goal is out of
// reach.
type estimate func(Cell) (guess, least int)

func (f *Field) seek(from Cell, limit int, stepCost StepCost, left estimate) (path []Cell, end Stop, found bool) {
	s := f.search([]Cell{from}, limit, stepCost, left)
	defer f.scratch.Put(s)
	last := len(s.settled) - 1
	if last < 0 || s.visits[s.settled[last].Cell].guess != 0 {
		return nil, Stop{}, false
	}
	return s.settled.Path(last), s.settled[last], true
}

// Costs returns, by Cell, the cost of coming from the nearest of some cells, or Far.
func (f *Field) Costs(from []Cell, stepCost StepCost) []int32 {
	s := f.search(from, Far, stepCost, nil)
	defer f.scratch.Put(s)
	costs := slices.Repeat([]int32{Far}, len(f.cells))
	for _, stop := range s.settled {
		costs[stop.Cell] = int32(stop.Cost)
	}
	return costs
}

// CountSteps counts 1 for every step, whatever the ground.
func CountSteps(Cell, Link) (cost int, stop bool) { return 1, false }

// search is Dijkstra's method, or A* when there is an estimate. Equal costs are
// settled in the order they were found, so the result never varies.
func (f *Field) search(starts []Cell, limit int, stepCost StepCost, left estimate) *scratch {
	s := f.takeScratch()
	for _, c := range starts {
		if v := s.visit(c, limit, left); v.bound > 0 {
			s.push(v, Stop{Cell: c, from: -1})
		}
	}
	for len(s.heap) > 0 {
		stop := s.pop()
		here := &s.visits[stop.Cell]
		if here.bound == settled {
			continue
		}
		here.bound, s.settled = settled, append(s.settled, stop)
		if left != nil && here.guess == 0 {
			break
		}
		if stop.Halted {
			continue
		}
		for _, l := range f.cells[stop.Cell].Links {
			v := s.visit(l.To, limit, left)
			if stop.Cost >= int(v.bound) {
				continue
			}
			if cost, halt := stepCost(stop.Cell, l); cost != Barred && stop.Cost+cost < int(v.bound) {
				s.push(v, Stop{Cell: l.To, Cost: stop.Cost + cost, Halted: halt, from: len(s.settled) - 1})
			}
		}
	}
	return s
}

// Ways are the features that may have a movement rate of their own: roads and railroads.
const Ways = AnyRoad | Railroad

// Rates are lower bounds on the cost of a step.
type Rates struct {
	Cheapest int // for any step
	OffWay   int // for a step that follows none of the Ways; ignored unless it is above Cheapest
}

// Route is Seek for a goal of one cell. The rate Cheapest must be positive.
func (f *Field) Route(from, goal Cell, limit int, stepCost StepCost, r Rates) (path []Cell, end Stop, found bool) {
	toWay, extra := f.toWay(), max(0, r.OffWay-r.Cheapest)
	return f.seek(from, limit, stepCost, func(c Cell) (guess, least int) {
		// Even a path that takes a road must cross country to it, and from it.
		steps := f.Distance(c, goal)
		return r.Cheapest * steps, r.Cheapest*steps + extra*min(steps, int(toWay[c]+toWay[goal]))
	})
}

// stepsToWays returns, by Cell, the number of steps to the nearest of the Ways, or Far.
func (f *Field) stepsToWays() []int32 {
	var on []Cell
	for c := range f.cells {
		for _, l := range f.cells[c].Links {
			if l.Has&Ways != 0 {
				on = append(on, Cell(c), l.To)
			}
		}
	}
	return f.Costs(on, CountSteps)
}

package field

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

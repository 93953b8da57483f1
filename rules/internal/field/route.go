package field

// Ways are the features that may have a rate of their own.
const Ways = AnyRoad | Railroad

// Rates are the least that a step can cost.
type Rates struct {
	Cheapest int // any step
	OffWay   int // one that follows none of the Ways; it counts only if it is more
}

// Route is Seek for one cell. Cheapest must be positive.
func (f *Field) Route(from, goal Cell, limit int, toll Toll, r Rates) (path []Cell, end Stop, found bool) {
	toWay, extra := f.toWay(), max(0, r.OffWay-r.Cheapest)
	return f.seek(from, limit, toll, func(c Cell) (guess, least int) {
		// Even a path that takes a road must cross country to it, and from it.
		steps := f.Distance(c, goal)
		return r.Cheapest * steps, r.Cheapest*steps + extra*min(steps, int(toWay[c]+toWay[goal]))
	})
}

// surveyWays returns, by Cell, the steps to the nearest of the Ways, or Far.
func (f *Field) surveyWays() []int32 {
	var on []Cell
	for c := range f.cells {
		for _, l := range f.cells[c].Links {
			if l.Has&Ways != 0 {
				on = append(on, Cell(c), l.To)
			}
		}
	}
	return f.Costs(on, Steps)
}

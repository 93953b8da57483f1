package charts

import (
	"strconv"

	"adjutant/rules/internal/data"
)

// The ways in which an order travels (C-10.1a.1), and its two types (C-10.1a).
const (
	Written  = "written"
	Oral     = "oral"
	InPerson = "in-person"
	Complex  = "complex"
	Simple   = "simple"
)

// BestRating is the highest rating of a leader. The lowest is 0 (C-25.0).
const BestRating = 4

// Orders are the charts of the command rules.
type Orders struct {
	Costs, Values      map[string]int      // command points and acceptance modifiers, by method and by type (C-10.1b, C-10.1f)
	Points, Initiative [BestRating + 1]int // a turn's command points and the 2d6 needed for initiative, by rating (C-10.1b, C-10.2d)
	acceptance         []acceptanceRow
	stoppage           [][]int // by divisions less one, and by the count of wrecked ones
	persistence        [BestRating + 1][4]int
}

type acceptanceRow struct {
	least   int
	results [11]int // by 2d6 less 2
}

func loadOrders(set *data.Set) *Orders {
	c := &Orders{Costs: map[string]int{}, Values: map[string]int{}}
	kinds := []string{Written, Oral, InPerson, Complex, Simple}
	rows := set.Chart("order-costs", kinds...)
	for _, kind := range kinds {
		c.Costs[kind], c.Values[kind] = rows[kind].Int(1, 0, 99), rows[kind].Int(2, -9, 9)
	}
	points, needs := set.Chart("command-points", "points")["points"], set.Chart("initiative", "needs")["needs"]
	persistence := set.Chart("persistence", numbers(0, BestRating)...)
	for rating := range BestRating + 1 {
		c.Points[rating], c.Initiative[rating] = points.Int(1+rating, 0, 99), needs.Int(1+rating, 2, 13)
		for i := range c.persistence[rating] {
			c.persistence[rating][i] = persistence[strconv.Itoa(rating)].Int(1+i, 2, 13)
		}
	}
	for _, row := range set.Table("acceptance") {
		r := acceptanceRow{least: row.Int(0, -99, 99)}
		for i := range r.results {
			r.results[i] = max(0, row.OneOf(1+i, "A", "D1", "D2", "X"))
		}
		c.acceptance = append(c.acceptance, r)
	}
	if c.acceptance == nil {
		set.Fault("[acceptance] needs a row")
	}
	divisions := numbers(1, 7)
	stoppage := set.Chart("stoppage", divisions...)
	for _, n := range divisions {
		var values []int
		for i := 1; i < max(2, stoppage[n].Len()); i++ {
			values = append(values, stoppage[n].Int(i, 1, 4))
		}
		c.stoppage = append(c.stoppage, values)
	}
	return c
}

// Acceptance reads the acceptance table, a row worse if the receiver is busy with another order (C-10.1f.1).
// It returns 0 for A, 1 for D1, 2 for D2 and 3 for X.
func (c *Orders) Acceptance(value int, busy bool, roll int) int {
	row := 0
	for i, r := range c.acceptance {
		if value >= r.least {
			row = i
		}
	}
	if busy {
		row = max(0, row-1)
	}
	return c.acceptance[row].results[roll-2]
}

// Stoppage returns a force's stoppage value, and the 2d6 that its attack needs to go on by day (C-10.3a.1).
func (c *Orders) Stoppage(divisions, wrecked, rating int) (value, needs int) {
	value = entry(entry(c.stoppage, divisions), wrecked+1)
	return value, c.persistence[rating][value-1]
}

package thunder

import (
	"strconv"

	"adjutant/rules/internal/core"
	"adjutant/rules/internal/data"
)

// The ways in which an order travels (C-10.1a.1), and its two types.
const (
	written     = "written"
	oral        = "oral"
	inPerson    = "in-person"
	complexType = "complex"
	simpleType  = "simple"
)

// orderCharts are the charts of the command rules.
type orderCharts struct {
	costs, values map[string]int // by method and by type
	points, needs [bestRating + 1]int
	acceptance    []acceptanceRow
	stoppage      [][]int // by divisions less one, and by the count
	persistence   [bestRating + 1][4]int
	printed       []core.Section
}

type acceptanceRow struct {
	least   int
	results [11]stage // by 2d6 less 2
}

// loadOrderCharts returns nil for a scenario that has none, and so is played without orders.
func loadOrderCharts(set *data.Set) *orderCharts {
	if set.Table("order-costs") == nil {
		return nil
	}
	c := &orderCharts{costs: map[string]int{}, values: map[string]int{}}
	kinds := []string{written, oral, inPerson, complexType, simpleType}
	rows := set.Chart("order-costs", kinds...)
	for _, kind := range kinds {
		c.costs[kind], c.values[kind] = rows[kind].Int(1, 0, 99), rows[kind].Int(2, -9, 9)
	}
	points, needs := set.Chart("command-points", "points")["points"], set.Chart("initiative", "needs")["needs"]
	persistence := set.Chart("persistence", numbers(0, bestRating)...)
	for rating := range bestRating + 1 {
		c.points[rating], c.needs[rating] = points.Int(1+rating, 0, 99), needs.Int(1+rating, 2, 13)
		for i := range c.persistence[rating] {
			c.persistence[rating][i] = persistence[strconv.Itoa(rating)].Int(1+i, 2, 13)
		}
	}
	c.loadAcceptance(set)
	divisions := numbers(1, 7)
	stoppage := set.Chart("stoppage", divisions...)
	for _, n := range divisions {
		var values []int
		for i := 1; i < max(2, stoppage[n].Len()); i++ {
			values = append(values, stoppage[n].Int(i, 1, 4))
		}
		c.stoppage = append(c.stoppage, values)
	}
	c.printed = []core.Section{
		set.Print("order-costs", "Couriers: an order's command points, and what it adds to the acceptance value"),
		set.Print("acceptance", "Acceptance: the least value of a row, and the results of 2d6 from 2 to 12"),
		set.Print("initiative", "Initiative: the 2d6 needed at ratings 0 to 4"),
		set.Print("stoppage", "Stoppage: the divisions, and the value at 0, 1, 2 and more wrecked"),
		set.Print("persistence", "Stoppage: the leader's rating, and the 2d6 needed at values 1 to 4"),
	}
	return c
}

func (c *orderCharts) loadAcceptance(set *data.Set) {
	results := []stage{accepted, delayed1, delayed2, distorted}
	for _, row := range set.Table("acceptance") {
		r := acceptanceRow{least: row.Int(0, -99, 99)}
		for i := range r.results {
			r.results[i] = results[max(0, row.OneOf(1+i, "A", "D1", "D2", "X"))]
		}
		c.acceptance = append(c.acceptance, r)
	}
	if c.acceptance == nil {
		set.Fault("[acceptance] needs a row")
	}
}

// result reads the acceptance table, a row worse if the receiver is busy with another order (C-10.1f.1).
func (c *orderCharts) result(value int, busy bool, roll int) stage {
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

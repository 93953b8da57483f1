package brigade

import (
	"slices"
	"strconv"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/data"
	"adjutant/rules/internal/terrain"
)

// mp is one movement point. Costs are counted in sixths of a point.
const mp = 6

// rangeParts stands for a unit's full strength on the range chart, whose shares are counted in twelfths.
const rangeParts = 12

// result is one entry of the combat chart.
type result struct {
	loss            int
	morale, retreat bool
}

func (r result) String() string {
	switch {
	case !r.morale:
		return "no effect"
	case r.loss == 0:
		return "M"
	case r.retreat:
		return strconv.Itoa(r.loss) + "R"
	}
	return strconv.Itoa(r.loss)
}

type charts struct {
	terrain *terrain.Chart // B-9.13

	morale       map[string]int
	routedMorale int

	ranges  army.Ranges // the share of its strength that a unit fires
	columns []int       // the least strength of each column of the combat chart
	results [][]result  // by modified roll less lowest, and then by column
	lowest  int

	printed []core.Section
}

func loadCharts(set *data.Set) charts {
	c := charts{terrain: terrain.Load(set, mp)}
	morale := set.Chart("morale", append(army.Qualities(), "routed")...)
	c.morale, c.routedMorale = map[string]int{}, morale["routed"].Int(1, -9, 9)
	for _, q := range army.Qualities() {
		c.morale[q] = morale[q].Int(1, 1, 10)
	}
	c.ranges = army.LoadRanges(set, 40, func(row *data.Row, i int) int { return row.Parts(i, rangeParts) })
	c.loadCombat(set)
	c.printed = []core.Section{
		set.Print("terrain", "Terrain: MP for foot, column, horse and wheels; fire and morale modifiers"),
		set.Print("range", "Range: the share of a unit's strength that fires, up to each range"),
		set.Print("combat", "Combat: the least strength of each column, then a row for each roll"),
	}
	return c
}

// loadCombat reads a row "strength" and then one row for each roll. A second
// "strength" row starts the chart again, so that a user's file can replace ours.
func (c *charts) loadCombat(set *data.Set) {
	for _, row := range set.Table("combat") {
		if strings.EqualFold(row.Word(0), "strength") {
			c.columns, c.results = row.Rising(1, 9999), nil
			continue
		}
		if c.results == nil {
			c.lowest = row.Int(0, -20, 1)
		}
		if roll := c.lowest + len(c.results); row.Word(0) != strconv.Itoa(roll) {
			row.Fault("the row for a roll of %d should come next", roll)
		}
		results := make([]result, len(c.columns))
		for i := range results {
			results[i] = loadResult(row, i+1)
		}
		row.End(len(results) + 1)
		c.results = append(c.results, results)
	}
	if c.columns == nil || c.lowest+len(c.results) <= 10 {
		set.Fault(`[combat] needs a row "strength", and then a row for each roll from 1 or less to 10 or more`)
	}
}

func loadResult(row *data.Row, i int) result {
	word := strings.ToUpper(row.Word(i))
	if word == "-" || word == "M" {
		return result{morale: word == "M"}
	}
	number, retreat := strings.CutSuffix(word, "R")
	loss, err := strconv.Atoi(number)
	if err != nil || loss < 1 || loss > 99 {
		row.FaultAt(i, `%q should be "-", M, a loss such as 2, or a loss and retreat such as 2R`, row.Word(i))
	}
	return result{loss, true, retreat}
}

// columnFor returns the combat chart's column for a strength, after a shift.
func (c *charts) columnFor(strength, shift int) int {
	i, exact := slices.BinarySearch(c.columns, strength)
	if !exact {
		i--
	}
	return min(i+shift, len(c.columns)-1)
}

func (c *charts) columnName(i int) string {
	if i == len(c.columns)-1 {
		return strconv.Itoa(c.columns[i]) + "+"
	}
	return strconv.Itoa(c.columns[i]) + "-" + strconv.Itoa(c.columns[i+1]-1)
}

// result reads the combat chart. Rolls past its edges use the edge.
func (c *charts) result(column, roll int) result {
	return c.results[max(0, min(roll-c.lowest, len(c.results)-1))][column]
}

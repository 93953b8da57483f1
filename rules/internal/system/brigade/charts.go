package brigade

import (
	"slices"
	"strconv"
	"strings"

	"adjutant/rules/internal/core"
	"adjutant/rules/internal/data"
	"adjutant/rules/internal/field"
)

// mp is one movement point, in the parts by which costs are counted.
const mp = 6

// scale is the whole of a unit's strength on the range chart.
const scale = 12

// mode is a column of the terrain chart.
type mode int

const (
	foot mode = iota // infantry in line, and dismounted cavalry
	column
	horse // mounted cavalry, and leaders
	wheels
)

// noRate marks a road that gives a mode no benefit.
const noRate = -2

// ground is a row of the terrain chart.
type ground struct {
	name         string
	cost         [4]int // by mode; field.Barred if prohibited
	fire, morale int
}

// band is a row of the range chart: the share of its strength that a unit fires up to a range.
type band struct{ upTo, share int }

// result is a cell of the combat chart.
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
	cover     []ground // by field.Cover
	feature   []ground // by the bit of a field.Feature
	slope     ground   // a steep climb; its modifiers are for a target on higher ground
	prohibits bool     // whether anything is prohibited to foot
	cheapest  [4]int

	levelFeet, steepFeet int
	morale               map[string]int
	routedMorale         int

	smallArms, guns []band
	columns         []int      // the least strength of each
	results         [][]result // by modified roll, from lowest, and by column
	lowest          int

	printed []core.Section
}

func qualities() []string { return []string{"green", "regular", "elite"} }

func loadCharts(set *data.Set) charts {
	var c charts
	c.loadTerrain(set)
	heights := set.Chart("heights", "level", "steep")
	c.levelFeet, c.steepFeet = heights["level"].Int(1, 1, 1000), heights["steep"].Int(1, 1, 1000)
	morale := set.Chart("morale", append(qualities(), "routed")...)
	c.morale, c.routedMorale = map[string]int{}, morale["routed"].Int(1, -9, 9)
	for _, q := range qualities() {
		c.morale[q] = morale[q].Int(1, 1, 10)
	}
	ranges := set.Chart("range", "small-arms", "artillery")
	c.smallArms, c.guns = loadBands(ranges["small-arms"]), loadBands(ranges["artillery"])
	c.loadCombat(set)
	c.printed = []core.Section{
		set.Print("terrain", "Terrain: MP for foot, column, horse and wheels; fire and morale modifiers"),
		set.Print("range", "Range: the share of a unit's strength that fires, up to each range"),
		set.Print("combat", "Combat: the least strength of each column, then a row for each roll"),
	}
	return c
}

func (c *charts) loadTerrain(set *data.Set) {
	rows := set.Chart("terrain", slices.Concat(field.CoverNames(), field.FeatureNames(), []string{"slope"})...)
	c.cheapest = [4]int{mp, mp, mp, mp}
	read := func(name string, whole bool) ground {
		row := rows[name]
		g := ground{name: name, fire: row.Int(5, -9, 9), morale: row.Int(6, -9, 9)}
		for m := range g.cost {
			switch word := strings.ToUpper(row.Word(1 + m)); {
			case word == "P":
				g.cost[m], c.prohibits = field.Barred, c.prohibits || mode(m) == foot
			case word == "-" && whole && !slices.Contains(field.CoverNames(), name):
				g.cost[m] = noRate
			default:
				if g.cost[m] = row.Parts(1+m, mp); whole {
					g.cost[m] = max(1, g.cost[m])
					c.cheapest[m] = min(c.cheapest[m], g.cost[m])
				}
			}
		}
		row.End(7)
		return g
	}
	for _, name := range field.CoverNames() {
		c.cover = append(c.cover, read(name, true))
	}
	for bit, name := range field.FeatureNames() {
		c.feature = append(c.feature, read(name, field.Feature(1<<bit)&ways != 0))
	}
	c.slope = read("slope", false)
	c.slope.name = "higher ground"
}

// loadBands reads pairs of a range and a share.
func loadBands(row *data.Row) []band {
	var bands []band
	for i := 1; i < max(3, row.Len()); i += 2 {
		least := 1
		if bands != nil {
			least = bands[len(bands)-1].upTo + 1
		}
		bands = append(bands, band{row.Int(i, least, 40), row.Parts(i+1, scale)})
	}
	return bands
}

// loadCombat reads a row "strength" and then one row for each roll. A second
// "strength" row begins the chart anew, so that a user's file can replace ours.
func (c *charts) loadCombat(set *data.Set) {
	for _, row := range set.Table("combat") {
		if strings.EqualFold(row.Word(0), "strength") {
			c.columns, c.results = []int{row.Int(1, 1, 1)}, nil
			for i := 2; i < row.Len(); i++ {
				c.columns = append(c.columns, row.Int(i, c.columns[i-2]+1, 9999))
			}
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

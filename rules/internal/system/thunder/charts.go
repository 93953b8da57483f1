package thunder

import (
	"strconv"

	"adjutant/rules/internal/core"
	"adjutant/rules/internal/data"
)

// letter is a morale letter, from 0 for A.
type letter int

const letterC letter = 2

func letters() []string { return []string{"A", "B", "C", "D", "E"} }

func (l letter) String() string { return letters()[l] }

func qualities() []string { return []string{"elite", "regular", "green"} }

// fireLevel is a row of C-X.1.
type fireLevel struct {
	name            string
	quarters, least int
}

// fireLevels lists the levels from the lowest, with their quarters (C-6.5b).
func fireLevels() []fireLevel {
	return []fireLevel{{"C", 1, 0}, {"B", 2, 0}, {"A", 4, 0}, {"AB", 6, 0}, {"AA", 8, 0}, {"AAB", 10, 0}, {"AAA", 12, 0}}
}

// straggling is one letter's rows of C-21.1.
type straggling struct{ light, heavy, recovery []int }

// charts are the tables of scenarios/charts/thunder.txt.
type charts struct {
	terrainChart
	fireChart
	visibility map[string]int
	levels     []fireLevel
	letterOf   map[string]letter // by quality
	wreckShare map[string]int    // by letter, or "brittle"
	straggling [5]straggling
	morale     [15][6]int // the highest roll for each result but the rout
	odds       [5]struct{ defender, even int }
	printed    []core.Section
}

func loadCharts(set *data.Set) charts {
	c := charts{terrainChart: loadTerrain(set), fireChart: loadFire(set), visibility: map[string]int{}}
	rows := set.Chart("visibility", TurnTags()...)
	for _, tag := range TurnTags() {
		c.visibility[tag] = rows[tag].Int(1, 1, 99)
	}
	c.loadStandIns(set)
	c.loadMorale(set)
	c.printed = []core.Section{
		set.Print("terrain", "Terrain: MP for foot, column, mounted, limbered, wagon and leader"),
		set.Print("fire-levels", "Levels: the least SP present for each fire level"),
		set.Print("small-arms", "Small-arms: fire points in close combat and at 1 and 2; then with plus weapons"),
		set.Print("guns", "Guns: the longest range of each band, then fire points by gun points"),
		set.Print("fire", "Combat: the least fire points of each column, then a row for each roll"),
		set.Print("straggling", "Stragglers: light on 1-8, heavy on 1-8, recovery on 1-6"),
		set.Print("morale", "Morale: the highest d66 for blood lust, no effect, shaken, shaken and back, disorganized and back 1, and back 2"),
		set.Print("odds", "Odds: the highest roll on which the defender wins, and the even one"),
	}
	return c
}

func (c *charts) loadStandIns(set *data.Set) {
	c.levels, c.letterOf, c.wreckShare = fireLevels(), map[string]letter{}, map[string]int{}
	var names []string
	for _, l := range c.levels {
		names = append(names, l.name)
	}
	rows := set.Chart("fire-levels", names...)
	c.levels[0].least = rows["C"].Int(1, 1, 1)
	for i := 1; i < len(names); i++ {
		c.levels[i].least = rows[names[i]].Int(1, c.levels[i-1].least+1, 999)
	}
	rows = set.Chart("letters", qualities()...)
	for _, quality := range qualities() {
		c.letterOf[quality] = letter(max(0, rows[quality].OneOf(1, letters()...)))
	}
	names = append(letters(), "brittle")
	rows = set.Chart("wrecking", names...)
	for _, name := range names {
		c.wreckShare[name] = rows[name].Int(1, 1, 100)
	}
}

func (c *charts) loadMorale(set *data.Set) {
	rows := set.Chart("straggling", letters()...)
	for i, name := range letters() {
		var n []int
		for j := range 22 {
			n = append(n, rows[name].Int(j+1, 0, 9))
		}
		c.straggling[i] = straggling{n[:8], n[8:16], n[16:]}
	}
	rows = set.Chart("morale", numbers(1, len(c.morale))...)
	for i := range c.morale {
		for j := range c.morale[i] {
			c.morale[i][j] = optional(rows[strconv.Itoa(i+1)], j+1, 11, 66)
		}
	}
	rows = set.Chart("odds", oddsNames()...)
	for i, name := range oddsNames() {
		c.odds[i].defender, c.odds[i].even = rows[name].Int(1, 0, 6), optional(rows[name], 2, 1, 6)
	}
}

func oddsNames() []string { return []string{"1:2", "1:1", "2:1", "3:1", "4:1"} }

// optional reads a number, or 0 for "-".
func optional(row *data.Row, i, least, most int) int {
	if row.Word(i) == "-" {
		return 0
	}
	return row.Int(i, least, most)
}

// numbers spells the keys of a chart whose rows are numbered.
func numbers(first, last int) []string {
	var keys []string
	for n := first; n <= last; n++ {
		keys = append(keys, strconv.Itoa(n))
	}
	return keys
}

// read returns a table's entry for a roll counted from 1. Rolls past either end use that end.
func read[T any](table []T, roll int) T { return table[max(1, min(roll, len(table)))-1] }

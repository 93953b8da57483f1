// Package charts reads the charts of the thunder system and looks results up in
// them. It needs no game. The figures are in scenarios/charts/thunder.txt, and
// those of the command rules are in a file that a scenario may leave out.
package charts

import (
	"strconv"

	"adjutant/rules/internal/core"
	"adjutant/rules/internal/data"
)

// Charts are all the charts of one scenario.
type Charts struct {
	terrainChart
	fireChart
	strengthChart
	moraleChart
	Visibility map[string]int // the longest range, by the tag of a turn (C-X.7)
	Orders     *Orders        // nil in a scenario that is played without orders
	Printed    []core.Section // the charts as a player reads them
}

// TurnTags are the tags that a turn may carry. Each limits visibility (C-X.7, T-4.1).
func TurnTags() []string { return []string{"night", "twilight", "dim", "rain"} }

// Load reads the charts. Faults are noted in the set.
func Load(set *data.Set) *Charts {
	c := &Charts{terrainChart: loadTerrain(set), fireChart: loadFire(set), Visibility: map[string]int{}}
	rows := set.Chart("visibility", TurnTags()...)
	for _, tag := range TurnTags() {
		c.Visibility[tag] = rows[tag].Int(1, 1, 99)
	}
	c.strengthChart, c.moraleChart = loadStrength(set), loadMorale(set)
	c.Printed = []core.Section{
		set.Print("terrain", "Terrain: MP for foot, column, mounted, limbered, wagon and leader"),
		set.Print("fire-levels", "Levels: the least SP present for each fire level"),
		set.Print("small-arms", "Small-arms: fire points in close combat and at 1 and 2; then with plus weapons"),
		set.Print("guns", "Guns: the longest range of each band, then fire points by gun points"),
		set.Print("fire", "Combat: the least fire points of each column, then a row for each roll"),
		set.Print("straggling", "Stragglers: light on 1-8, heavy on 1-8, recovery on 1-6"),
		set.Print("morale", "Morale: the highest d66 for blood lust, no effect, shaken, shaken and back, disorganized and back 1, and back 2"),
		set.Print("odds", "Odds: the highest roll on which the defender wins, and the even one"),
	}
	if set.Table("order-costs") != nil {
		c.Orders = loadOrders(set)
		c.Printed = append(c.Printed,
			set.Print("order-costs", "Couriers: an order's command points, and what it adds to the acceptance value"),
			set.Print("acceptance", "Acceptance: the least value of a row, and the results of 2d6 from 2 to 12"),
			set.Print("initiative", "Initiative: the 2d6 needed at ratings 0 to 4"),
			set.Print("stoppage", "Stoppage: the divisions, and the value at 0, 1, 2 and more wrecked"),
			set.Print("persistence", "Stoppage: the leader's rating, and the 2d6 needed at values 1 to 4"))
	}
	return c
}

// numbers spells the keys of a chart whose rows are numbered.
func numbers(first, last int) []string {
	var keys []string
	for n := first; n <= last; n++ {
		keys = append(keys, strconv.Itoa(n))
	}
	return keys
}

// entry returns a table's entry for a roll counted from 1. A roll past either end uses that end.
func entry[T any](table []T, roll int) T { return table[max(1, min(roll, len(table)))-1] }

// Letter is a morale letter, from 0 for A.
type Letter int

// LetterC is the morale of guns (C-26.4), and WorstLetter is E.
const (
	LetterC     Letter = 2
	WorstLetter Letter = 4
)

// Letters lists the morale letters from the best.
func Letters() []string { return []string{"A", "B", "C", "D", "E"} }

func (l Letter) String() string { return Letters()[l] }

// Qualities lists the qualities that troops may have.
func Qualities() []string { return []string{"elite", "regular", "green"} }

// FireLevel is a fire level and its size in quarters of an A (C-6.5b).
type FireLevel struct {
	Name     string
	Quarters int
	least    int // the SP present that it needs (C-X.1)
}

// strengthChart holds our stand-ins for the printed loss charts (C-X.1 to C-X.3).
type strengthChart struct {
	levels     []FireLevel       // from the lowest
	LetterOf   map[string]Letter // by quality
	WreckShare map[string]int    // the percentage of its SP that wrecks a brigade, by letter or "brittle"
}

func loadStrength(set *data.Set) strengthChart {
	c := strengthChart{LetterOf: map[string]Letter{}}
	names := []string{"C", "B", "A", "AB", "AA", "AAB", "AAA"}
	rows := set.Chart("fire-levels", names...)
	c.levels = []FireLevel{{"C", 1, rows["C"].Int(1, 1, 1)}}
	for i := 1; i < len(names); i++ {
		c.levels = append(c.levels, FireLevel{names[i], 2 * i, rows[names[i]].Int(1, c.levels[i-1].least+1, 999)})
	}
	rows = set.Chart("letters", Qualities()...)
	for _, quality := range Qualities() {
		c.LetterOf[quality] = Letter(max(0, rows[quality].OneOf(1, Letters()...)))
	}
	names, c.WreckShare = append(Letters(), "brittle"), map[string]int{}
	rows = set.Chart("wrecking", names...)
	for _, name := range names {
		c.WreckShare[name] = rows[name].Int(1, 1, 100)
	}
	return c
}

// Level returns the fire level of so many SP present. With none present it has no quarters.
func (c *strengthChart) Level(present int) FireLevel {
	var level FireLevel
	for _, l := range c.levels {
		if present >= l.least {
			level = l
		}
	}
	return level
}

// ExtensionShare is the quarters of each extension, when a brigade is spread over some hexes.
// That is the largest fire level that is not above an even share (C-17.1).
func (c *strengthChart) ExtensionShare(quarters, hexes int) int {
	share := 0
	for _, l := range c.levels {
		if l.Quarters <= quarters/hexes {
			share = l.Quarters
		}
	}
	return share
}

// MostExtensions is one from level B, and two from level A (C-17.0).
func (l FireLevel) MostExtensions() int { return min(l.Quarters/2, 2) }

package charts

import "adjutant/rules/internal/data"

// Letter is a morale letter, from 0 for A.
type Letter int

// LetterC is the morale of guns (C-26.4), and WorstLetter is E.
const LetterC, WorstLetter Letter = 2, 4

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

package army

import (
	"fmt"
	"slices"
	"strings"
)

// Marks is a set of markers on a piece. They are stored by name.
type Marks uint64

// The marks. Those up to Repl are shown to players.
const (
	Routed Marks = 1 << iota
	Paroled
	OutOfCommand
	Withdrawing // it chose to retreat before melee, and has yet to withdraw
	Building
	Fired
	Disrupted
	Skirmishing // ordered into open order
	Reserve
	Scouting
	MountedLine
	BloodLust
	Shaken
	Disorganized
	LowOnAmmunition
	CutOff // it was isolated when its side's turn ended
	Repl   // a replacement leader

	Halted     // its move is over for this turn
	Advancing  // ordered to advance if it empties a cell
	Overrun    // it is a lone leader, and the enemy has come next to him
	AskedTerms // its orders for this turn have asked to surrender
	OffRoad    // it pays off-road costs in this turn
	RoadRate   // it has had the benefit of a road in this turn
	Uppermost  // its move ends on top of its stack
	Stray      // it came on without its leader, and has yet to reach him
	Attached   // it arrived without a superior, and has now reached one
	Scattered  // it is Union cavalry that began its latest turn out of command, and so keeps to open order
	Forming    // its orders for this turn put it in mounted line
	Balked     // its mounted line has ridden through a friend
	Holding    // it is out of command only because its command has orders to hold
	Pinned     // it has left a hex where it was pinned, or changed formation there, in this turn
	Pleaded    // it has asked to surrender in answer to a melee of this turn

	Shown = Repl<<1 - 1
)

func markNames() []string {
	return []string{
		"routed", "paroled", "out-of-command", "withdrawing", "building", "fired",
		"disrupted", "skirmishing", "reserve", "scouting", "mounted-line",
		"blood-lust", "shaken", "disorganized", "low-ammo", "isolated", "repl",
		"halted", "advancing", "overrun", "asked-terms", "off-road", "road-rate", "uppermost", "stray", "attached",
		"scattered", "forming", "balked", "holding", "pinned", "pleaded",
	}
}

// ParseMark returns the mark with a name, or 0.
func ParseMark(name string) Marks {
	if i := slices.Index(markNames(), name); i >= 0 {
		return 1 << i
	}
	return 0
}

// Set puts the marks on, or takes them off.
func (m *Marks) Set(marks Marks, on bool) {
	if *m &^= marks; on {
		*m |= marks
	}
}

// Names lists the marks in the set.
func (m Marks) Names() []string {
	names := []string{}
	for i, name := range markNames() {
		if m&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return names
}

// MarshalText writes the marks' names.
func (m Marks) MarshalText() ([]byte, error) { return []byte(strings.Join(m.Names(), " ")), nil }

// UnmarshalText reads what MarshalText wrote.
func (m *Marks) UnmarshalText(text []byte) error {
	*m = 0
	for name := range strings.FieldsSeq(string(text)) {
		if ParseMark(name) == 0 {
			return fmt.Errorf("unknown mark %q", name)
		}
		*m |= ParseMark(name)
	}
	return nil
}

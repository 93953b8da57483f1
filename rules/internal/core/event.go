package core

import (
	"fmt"
	"strings"
)

// Dice is the engine's only source of chance.
type Dice interface {
	// Roll returns a number from 1 to sides.
	Roll(sides int) int
}

// EventKind says what sort of thing happened.
type EventKind string

// The kinds of event. Later releases may add more; Text always tells the story.
const (
	EventTurn       EventKind = "turn"       // a side's turn, or a game turn, begins
	EventOrder      EventKind = "order"      // an order was given, by the player or his staff
	EventArrival    EventKind = "arrival"    // a piece enters the map along Path
	EventMove       EventKind = "move"       // along Path
	EventFormation  EventKind = "formation"  // a change of formation or facing, or field works
	EventFire       EventKind = "fire"       // Units fire from From at Target in To
	EventMelee      EventKind = "melee"      // the same, hand to hand
	EventMorale     EventKind = "morale"     // a morale check
	EventRetreat    EventKind = "retreat"    // along Path
	EventRout       EventKind = "rout"       // along Path
	EventLoss       EventKind = "loss"       // a unit is weakened or shattered outside a shot
	EventEliminated EventKind = "eliminated" // a unit is destroyed
	EventLeader     EventKind = "leader"     // a leader is hit or displaced
	EventRally      EventKind = "rally"      // a rally or a recovery of stragglers
	EventSurrender  EventKind = "surrender"  // terms are asked for, granted or refused
	EventObjective  EventKind = "objective"  // an objective changes hands
	EventDecision   EventKind = "decision"   // a standing order or the staff chose for a player
	EventSkipped    EventKind = "skipped"    // the dice overtook an order
	EventEdit       EventKind = "edit"       // the referee changed the position
	EventNote       EventKind = "note"       // anything else
	EventEnd        EventKind = "end"        // the game is over
)

// Event is one thing that happened, as data and as a sentence.
type Event struct {
	Kind EventKind `json:"kind"`
	Turn int       `json:"turn"`
	Side Side      `json:"side,omitempty"` // whose pieces act
	Rule string    `json:"rule,omitempty"`
	// Text is a whole sentence or two, without the dice. It is only for people to read.
	Text   string   `json:"text"`
	Units  []string `json:"units,omitempty"`
	Target string   `json:"target,omitempty"`
	Path   []string `json:"path,omitempty"` // cells, from the first to the last
	From   []string `json:"from,omitempty"` // the cells that an attack came from
	To     string   `json:"to,omitempty"`   // the cell that it fell on
	Dice   []int    `json:"dice,omitempty"`
	Mods   []Mod    `json:"mods,omitempty"`
	// Working is the arithmetic on one line: strength, dice, modifiers and result.
	Working string `json:"working,omitempty"`
	// Loss is the strength that Target lost; with no Target, that Units lost.
	Loss int `json:"loss,omitempty"`
	// Label, if set, is the words with which Text begins, up to a colon: "Staff".
	// A report may gather the events that have one label under it.
	Label string `json:"label,omitempty"`
	// Routine is true if the event says no more than that a piece has moved, or
	// that a leader is still with his troops. A report may tell it more briefly.
	Routine bool `json:"routine,omitempty"`
	// Hidden holds the viewers who may not learn of this event. It is empty in a View.
	Hidden Audience `json:"hidden,omitempty"`
}

// SeenBy reports whether v may learn of the event while the game lasts.
func (e Event) SeenBy(v Viewer) bool { return e.Hidden&Only(v) == 0 }

// Labelled returns an event with a label put before its text.
func Labelled(label string, e Event) Event {
	e.Label, e.Text = label, label+": "+e.Text
	return e
}

// Mod is one modifier to a roll, with its reason.
type Mod struct {
	By  int    `json:"by"`
	Why string `json:"why"`
}

// String spells the modifier: "-1 woods".
func (m Mod) String() string { return fmt.Sprintf("%+d %s", m.By, m.Why) }

// Mods are the modifiers to one roll.
type Mods []Mod

// Add appends a modifier, unless it is zero.
func (m *Mods) Add(by int, why string) {
	if by != 0 {
		*m = append(*m, Mod{by, why})
	}
}

// Sum is the net modifier.
func (m Mods) Sum() int {
	sum := 0
	for _, mod := range m {
		sum += mod.By
	}
	return sum
}

// String spells the modifiers to follow a roll: " -1 woods +1 flank".
func (m Mods) String() string {
	var b strings.Builder
	for _, mod := range m {
		b.WriteString(" " + mod.String())
	}
	return b.String()
}

// Package core holds the types that the engine shows to its callers: sides, dice, events, prompts, verdicts and views.
// It is plain data, and depends on nothing else in the engine.
package core

import "strings"

// Side is one of the two armies. The empty Side is nobody.
type Side string

// The two sides, as they are spelled in JSON and on the command line.
const (
	Union       Side = "union"
	Confederate Side = "confederate"
)

// Sides lists both sides, in the order of their Index.
func Sides() [2]Side { return [2]Side{Union, Confederate} }

// ParseSide reads a side's name in any case.
func ParseSide(word string) (Side, bool) {
	s := Side(strings.ToLower(word))
	if s != Union && s != Confederate {
		return "", false
	}
	return s, true
}

// Enemy returns the other side.
func (s Side) Enemy() Side {
	if s == Union {
		return Confederate
	}
	return Union
}

// Index is 0 for the Union and 1 for the Confederates.
func (s Side) Index() int {
	if s == Union {
		return 0
	}
	return 1
}

// Title is the side's name as it stands in a sentence.
func (s Side) Title() string {
	if s == Union {
		return "Union"
	}
	return "Confederate"
}

// Viewer is somebody who is shown the game: a side, the referee or an observer.
type Viewer string

// The viewers who hold no seat. A side's viewer is Viewer(side).
const (
	Referee  Viewer = "referee"  // sees everything
	Observer Viewer = "observer" // sees what both sides know
)

// Audience is a set of viewers.
type Audience uint8

// Everyone holds all four viewers.
const Everyone Audience = 1<<4 - 1

// Only returns the set that holds v alone. An unknown viewer is an observer.
func Only(v Viewer) Audience {
	switch v {
	case Viewer(Union):
		return 1
	case Viewer(Confederate):
		return 2
	case Referee:
		return 4
	}
	return 8
}

// AllBut returns everyone but a side and the referee: the viewers from whom that side's secrets are kept.
func AllBut(s Side) Audience {
	return Everyone &^ Only(Viewer(s)) &^ Only(Referee)
}

package army

import "adjutant/rules/internal/field"

// Status says whether a piece is in play.
type Status string

// The statuses. A piece that the scenario does not use is Absent.
const (
	Absent     Status = ""
	Due        Status = "due"      // it will arrive
	Arriving   Status = "arriving" // it may enter in this turn
	Present    Status = "present"
	Eliminated Status = "eliminated"
	Unseen     Status = "last-seen" // only in the enemy's copy of the game; Entry and Due say where and when he last saw it
	Departed   Status = "departed"  // it has left the field, and does not count as a loss
)

// Mission is a formation order. It lasts until it is replaced, and is never changed in place.
type Mission struct {
	Verb   string       `json:"verb"`
	Goal   string       `json:"goal,omitempty"` // as the player would name it
	Cells  []field.Cell `json:"cells,omitempty"`
	Via    []field.Cell `json:"via,omitempty"`
	Target ID           `json:"target,omitempty"` // a piece to follow or attack
}

// InPlace is the Goal of an order to defend where the command stands. Stored games hold it.
const InPlace = "in place"

// Unit is a piece as it stands in a game. Its slices are never changed in
// place, so a plain copy of a Unit is a safe one.
type Unit struct {
	*Piece `json:"-"`

	Status    Status     `json:"status"`
	At        field.Cell `json:"at,omitempty"` // changed only through Army
	Tier      int        `json:"tier,omitempty"`
	Under     ID         `json:"under,omitempty"` // its superior now
	Strength  int        `json:"strength,omitempty"`
	Start     int        `json:"start,omitempty"` // its strength when the scenario began
	Formation Formation  `json:"formation,omitempty"`
	Facing    uint8      `json:"facing,omitempty"` // a field.Link's Dir
	Marks     Marks      `json:"marks,omitempty"`

	Began field.Cell `json:"began,omitempty"` // where it began its side's latest turn
	Spent int        `json:"spent,omitempty"` // movement used in that turn
	Saved int        `json:"saved,omitempty"` // movement that a paroled unit has saved by waiting

	Due   int        `json:"due,omitempty"` // the turn of its arrival
	Entry field.Cell `json:"entry,omitempty"`

	Route   []field.Cell `json:"route,omitempty"` // where a parole or a withdrawal takes it
	Mission *Mission     `json:"mission,omitempty"`
}

// Is reports whether the unit has any of the marks.
func (u *Unit) Is(m Marks) bool { return u.Marks&m != 0 }

// Active reports whether the piece is on the map and still takes part.
func (u *Unit) Active() bool { return u.Status == Present && !u.Is(Paroled) }

// CanFire reports whether the unit is active, deployed and unrouted.
func (u *Unit) CanFire() bool { return u.Active() && u.Formation.Deployed() && !u.Is(Routed) }

// Orderable reports whether the piece is active, or ready to enter.
func (u *Unit) Orderable() bool { return u.Active() || u.Status == Arriving }

// Where returns the cell that the piece stands in, or will enter by.
func (u *Unit) Where() field.Cell {
	if u.At == field.Nowhere {
		return u.Entry
	}
	return u.At
}

// Casualties is the strength that counts as lost. For a paroled unit that includes half of what it has left, rounded
// up.
func (u *Unit) Casualties() int {
	lost := max(0, u.Start-u.Strength)
	if u.Is(Paroled) {
		lost += (u.Strength + 1) / 2
	}
	return lost
}

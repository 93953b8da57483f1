// Package table holds the seats of a game and all that is not on the map: who
// holds each seat, how he signs, his clock and his leave. It knows no position, and sends no mail.
package table

import (
	"slices"

	"adjutant/adjudicator/internal/deadline"
	"adjutant/rules"
)

// The ways of signing, as `--signing` and the journal spell them.
const (
	ByTicket = "ticket"
	ByDKIM   = "dkim"
	ByPGP    = "pgp"
)

// Staff stands for the program's own player, where a person's address or a seat's name would.
const Staff = "staff"

// A Table is all the seats of a game. A rollback leaves it alone.
type Table struct {
	Seats    []*Seat         `json:"seats"` // both sides, then any referee and observers
	Signing  string          `json:"signing"`
	Terms    deadline.Terms  `json:"terms"`
	Paused   bool            `json:"paused,omitempty"`
	Appealed bool            `json:"appealed,omitempty"` // the referee has yet to answer an appeal
	Consent  *ConsentRequest `json:"motion,omitempty"`
}

// Seat returns the seat of that name, or nil.
func (t *Table) Seat(name rules.Viewer) *Seat {
	for _, st := range t.Seats {
		if st.Name == name {
			return st
		}
	}
	return nil
}

// Players returns the seats of both sides, whoever holds them.
func (t *Table) Players() []*Seat { return t.Seats[:2] }

// AwaitsPlayer reports whether a player has yet to answer his invitation.
func (t *Table) AwaitsPlayer() bool {
	return slices.ContainsFunc(t.Players(), func(st *Seat) bool { return st.Invited })
}

// Opponent returns the other side's seat.
func (t *Table) Opponent(st *Seat) *Seat { return t.Seat(rules.Viewer(st.Side().Enemy())) }

// People returns the seats that get mail.
func (t *Table) People() []*Seat {
	return slices.DeleteFunc(slices.Clone(t.Seats), func(st *Seat) bool { return st.Address == "" || st.Invited })
}

// Audience returns the seats that are told what concerns everybody. A
// referee who also plays is told once, in his player's seat.
func (t *Table) Audience() []*Seat {
	return slices.DeleteFunc(t.People(), t.AlsoPlays)
}

// AlsoPlays reports whether a seat is that of a referee who also plays.
func (t *Table) AlsoPlays(st *Seat) bool { return st.Referees() && len(t.SeatsOf(st.Address)) > 1 }

// SeatsOf returns the seats that one address holds, a side before the referee.
func (t *Table) SeatsOf(address string) []*Seat {
	return slices.DeleteFunc(slices.Clone(t.Seats), func(st *Seat) bool { return st.Address != address || address == "" })
}

// Owing returns the seats of an address that have a prompt to answer.
func (t *Table) Owing(address string) []*Seat {
	return slices.DeleteFunc(t.SeatsOf(address), func(st *Seat) bool { return st.Prompt == NoPrompt })
}

// Viewer says whose view a seat is shown. A referee who also plays one side
// sees no more than that side does.
func (t *Table) Viewer(st *Seat) rules.Viewer {
	if held := t.SeatsOf(st.Address); st.Referees() && len(held) == 2 {
		return held[0].Name
	}
	return st.Role()
}

// SigningOf says how a seat's mail must be signed.
func (t *Table) SigningOf(st *Seat) string {
	if st.Key != nil {
		return ByPGP
	}
	if st.Role() == rules.Observer {
		return ByTicket
	}
	return t.Signing
}

// A ConsentRequest holds the commands of a referee who also plays, while they wait
// for his opponent's consent. It lapses when the position changes.
type ConsentRequest struct {
	Lines []string `json:"lines"`
	Keys  [][]byte `json:"keys,omitempty"` // those that came with his mail
}

// Consenter returns the player who must agree to the referee's rulings, or nil.
func (t *Table) Consenter() *Seat {
	referee := t.Seat(rules.Referee)
	if referee == nil || t.Viewer(referee) == rules.Referee {
		return nil
	}
	if other := t.Opponent(t.Seat(t.Viewer(referee))); other.Address != "" {
		return other
	}
	return nil
}

// Package table holds the seats of a game and all that is not on the map: who
// holds each seat, how he signs, his clock and his leave. It knows no position, and sends no mail.
package table

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"adjutant/adjudicator/internal/deadline"
	"adjutant/adjudicator/internal/notice"
	"adjutant/mailer/mailaddr"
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
	// Retired are the addresses that have given up a side while they held the referee's seat.
	Retired []string `json:"retired,omitempty"`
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
	return slices.DeleteFunc(slices.Clone(t.Seats), func(st *Seat) bool { return !mailaddr.Same(st.Address, address) || address == "" })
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

// Seating lists who holds each seat.
func (t *Table) Seating() []string {
	var lines []string
	for _, st := range t.Seats {
		line := fmt.Sprintf("%-12s %s", st.Role(), cmp.Or(st.Address, "the staff"))
		if st.Key != nil {
			line += " (OpenPGP)"
		}
		if st.Invited {
			line += " (invited)"
		}
		lines = append(lines, line)
	}
	return lines
}

// Remarks returns what everyone should know about the referee's seat.
func (t *Table) Remarks() (remarks []string) {
	referee := t.Seat(rules.Referee)
	if referee == nil {
		return []string{"The game has no referee's seat: only its host can overrule it."}
	}
	if side := t.Viewer(referee); side != rules.Referee {
		remark := fmt.Sprintf("The referee also plays the %s side, and is shown only what that side sees.", rules.Side(side).Title())
		if t.Consenter() != nil {
			remark += ` His rulings by mail wait for his opponent's "agree".`
		}
		remarks = append(remarks, remark)
	}
	if t.Signing == ByPGP && referee.Key == nil {
		remarks = append(remarks, "The referee has no OpenPGP key, so he can give commands only on the host's command line.")
	}
	return remarks
}

// Summary tells a reader how things stand off the map. For a game that is over it gives only the seats.
func (t *Table) Summary(reader *Seat, now time.Time, over bool) notice.Notice {
	text := t.Remarks()
	add := func(when bool, format string, args ...any) {
		if when && !over {
			text = append(text, fmt.Sprintf(format, args...))
		}
	}
	timed := t.Terms.Allowed > 0
	add(timed, "%s", t.Terms)
	add(timed && reader.Zone == "" && reader.Plays(), `To have times in your own zone, send a line such as "zone America/Chicago".`)
	add(timed && t.AwaitsPlayer(), "No deadline runs until both players have joined.")
	add(t.Appealed, "An appeal waits for the referee, and no deadline runs.")
	for _, st := range t.Players() {
		add(st.Back.After(now), "The %s is away until %s.", st.Title(), reader.When(st.Back))
		add(timed && st.Delivery.Stopped, "The %s's prompt has bounced, and his clock stands still until %s at most.", st.Title(), reader.When(st.Delivery.Until))
		add(st.Away > 0, "The %s has %s of leave left.", st.Title(), deadline.Spell(t.Terms.Leave-st.Away))
		add(st.Missed > 0, "Deadlines missed in a row by the %s: %d.", st.Title(), st.Missed)
		add(st.OffersDraw && reader.Role() != rules.Observer, "The %s offers a draw.", st.Title())
	}
	add(t.Consent != nil && reader.Role() != rules.Observer, "A ruling waits for the consent of the referee's opponent.")
	return notice.Notice{Title: "At the table", Text: strings.Join(text, "\n"), Lines: t.Seating()}
}

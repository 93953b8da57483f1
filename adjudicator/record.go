package adjudicator

import (
	"slices"
	"strings"

	"adjutant/adjudicator/internal/deadline"
	"adjutant/adjudicator/internal/journal"
	"adjutant/rules"
)

// The ways of signing, as `--signing` and the journal spell them.
const (
	byTicket = "ticket"
	byDKIM   = "dkim"
	byPGP    = "pgp"
)

// Who makes an entry, when it is not a seat.
const (
	theStaff = "staff"
	theHost  = "host"
)

// A record is what is stored of a game besides its journal. A rollback leaves it alone.
type record struct {
	Setup    journal.Setup  `json:"setup"`
	Tip      journal.Tip    `json:"tip"`
	Seats    []*seat        `json:"seats"` // both sides, then any referee and observers
	Signing  string         `json:"signing"`
	Terms    deadline.Terms `json:"terms"`
	Paused   bool           `json:"paused,omitempty"`
	Appealed bool           `json:"appealed,omitempty"` // the referee has yet to answer an appeal
	Restored *restoration   `json:"restored,omitempty"`
	Motion   *motion        `json:"motion,omitempty"`
	Archived *marker        `json:"archived,omitempty"`
	// Aside lists the papers that hold mails set aside, oldest first.
	Aside []string `json:"aside,omitempty"`
}

// seat returns the seat of that name, or nil.
func (r *record) seat(name rules.Viewer) *seat {
	for _, st := range r.Seats {
		if st.Name == name {
			return st
		}
	}
	return nil
}

// players returns the seats of both sides, whoever holds them.
func (r *record) players() []*seat { return r.Seats[:2] }

// awaitsPlayer reports whether a player has yet to answer his invitation.
func (r *record) awaitsPlayer() bool {
	return slices.ContainsFunc(r.players(), func(st *seat) bool { return st.Invited })
}

func (r *record) opponent(st *seat) *seat { return r.seat(rules.Viewer(st.side().Enemy())) }

// people returns the seats that get mail.
func (r *record) people() []*seat {
	return slices.DeleteFunc(slices.Clone(r.Seats), func(st *seat) bool { return st.Address == "" || st.Invited })
}

// audience returns the people who are told what concerns the whole table. A
// referee who also plays hears it as a player.
func (r *record) audience() []*seat {
	return slices.DeleteFunc(r.people(), r.doubles)
}

// doubles reports whether a seat is that of a referee who also plays.
func (r *record) doubles(st *seat) bool { return st.referees() && len(r.seatsOf(st.Address)) > 1 }

// seatsOf returns the seats that one address holds, a side before the referee.
func (r *record) seatsOf(address string) []*seat {
	return slices.DeleteFunc(slices.Clone(r.Seats), func(st *seat) bool { return st.Address != address || address == "" })
}

// viewer says whose view a seat is shown. A referee who also plays one side
// sees no more than that side does.
func (r *record) viewer(st *seat) rules.Viewer {
	if held := r.seatsOf(st.Address); st.referees() && len(held) == 2 {
		return held[0].Name
	}
	return st.role()
}

// signing says how a seat's mail must be signed.
func (r *record) signing(st *seat) string {
	if st.Key != nil {
		return byPGP
	}
	if st.role() == rules.Observer {
		return byTicket
	}
	return r.Signing
}

// sideNamed reads a side's name as people write it.
func sideNamed(word string) (rules.Side, bool) {
	side := rules.Side(strings.TrimSuffix(strings.ToLower(strings.Trim(word, ":,")), "s"))
	return side, side == rules.Union || side == rules.Confederate
}

package adjudicator

import (
	"slices"
	"strings"
	"time"

	"adjutant/adjudicator/internal/journal"
	"adjutant/rules"
)

// The ways of signing, as `--signing` and the journal spell them.
const (
	byTicket = "ticket"
	byPGP    = "pgp"
)

// Who makes an entry, when it is not a seat.
const (
	theStaff = "staff"
	theHost  = "host"
)

// A record is what is stored of a game besides its journal. A rollback leaves it alone.
type record struct {
	Setup   journal.Setup `json:"setup"`
	Tip     journal.Tip   `json:"tip"`
	Seats   []*seat       `json:"seats"` // both sides, then the referee if there is one
	Signing string        `json:"signing"`
	// Deadline is the time allowed for each prompt, or zero for no limit.
	Deadline time.Duration `json:"deadline,omitempty"`
	Paused   bool          `json:"paused,omitempty"`
	// Aside lists the papers that hold mails set aside, oldest first.
	Aside []string `json:"aside,omitempty"`
}

// noPrompt is the Prompt of a seat that owes nothing.
const noPrompt = -1

// A seat is a place at the table.
type seat struct {
	Name    rules.Viewer `json:"name"`
	Address string       `json:"address,omitempty"` // empty if the staff plays it
	Key     []byte       `json:"key,omitempty"`

	// Ticket is the current one. Draft, Due and Prompt begin and end with it.
	Ticket string      `json:"ticket,omitempty"`
	Prompt int         `json:"prompt"`
	Due    time.Time   `json:"due,omitzero"`
	Draft  []draftLine `json:"draft,omitempty"`

	// Told is the first entry whose events the seat has not been sent.
	Told int `json:"told"`
	// Reported is where its latest report began, and where a resend does.
	Reported int `json:"reported"`
	// Rebuffs counts the answers on Day to mail that did nothing, by their cause.
	Day     string         `json:"day,omitempty"`
	Rebuffs map[string]int `json:"rebuffs,omitempty"`
}

func (st *seat) plays() bool      { return st.Name != rules.Referee }
func (st *seat) side() rules.Side { return rules.Side(st.Name) }

// title names the seat in a sentence.
func (st *seat) title() string {
	if st.plays() {
		return st.side().Title() + " player"
	}
	return "referee"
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

// people returns the seats that get mail.
func (r *record) people() []*seat {
	return slices.DeleteFunc(slices.Clone(r.Seats), func(st *seat) bool { return st.Address == "" })
}

// seatsOf returns the seats that one address holds, a side before the referee.
func (r *record) seatsOf(address string) []*seat {
	return slices.DeleteFunc(r.people(), func(st *seat) bool { return st.Address != address })
}

// viewer says whose view a seat is shown. A referee who also plays one side
// sees no more than that side does.
func (r *record) viewer(st *seat) rules.Viewer {
	if held := r.seatsOf(st.Address); !st.plays() && len(held) == 2 {
		return held[0].Name
	}
	return st.Name
}

// signing says how a seat's mail must be signed.
func (r *record) signing(st *seat) string {
	if st.Key != nil {
		return byPGP
	}
	return r.Signing
}

// sideNamed reads a side's name as people write it.
func sideNamed(word string) (rules.Side, bool) {
	side := rules.Side(strings.TrimSuffix(strings.ToLower(strings.Trim(word, ":,")), "s"))
	return side, side == rules.Union || side == rules.Confederate
}

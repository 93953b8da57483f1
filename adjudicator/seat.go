package adjudicator

import (
	"slices"
	"strings"
	"time"

	"adjutant/adjudicator/internal/deadline"
	"adjutant/adjudicator/internal/report"
	"adjutant/rules"
)

// noPrompt is the Prompt of a seat that owes nothing.
const noPrompt = -1

// A seat is a place at the table, and whoever holds it. A new holder gets a new seat.
type seat struct {
	// Name is a side, "referee", or "observer" and an address.
	Name    rules.Viewer `json:"name"`
	Address string       `json:"address,omitempty"` // empty if the staff plays it
	Key     []byte       `json:"key,omitempty"`
	NewKey  *keyOffer    `json:"new_key,omitempty"`
	Encrypt bool         `json:"encrypt,omitempty"` // his mail is encrypted to Key
	// Since is the entry that seated him. Tickets from another tenure are void.
	Since   int      `json:"since,omitempty"`
	Invited bool     `json:"invited,omitempty"` // he has yet to answer `join`
	Aliases []string `json:"aliases,omitempty"` // other addresses that he writes from
	// Zone is the one he chose, and Offset that of his latest mail.
	Zone   string `json:"zone,omitempty"`
	Offset string `json:"offset,omitempty"`

	// Ticket is the current one. The rest of this group begins and ends with it.
	Ticket    string         `json:"ticket,omitempty"`
	Prompt    int            `json:"prompt"`
	Timer     deadline.Timer `json:"timer,omitzero"`
	Draft     []draftLine    `json:"draft,omitempty"`
	Excused   bool           `json:"excused,omitempty"`   // a mail of his was set aside, so his timer waits
	Conceding bool           `json:"conceding,omitempty"` // he has been asked to confirm
	Motions   int            `json:"motions,omitempty"`   // how many he has been asked to agree to

	Missed   int           `json:"missed,omitempty"`   // deadlines since he last met one
	Away     time.Duration `json:"away,omitempty"`     // the leave that he has taken
	Back     time.Time     `json:"back,omitzero"`      // when the latest ends
	Appealed int           `json:"appealed,omitempty"` // the turn of his latest appeal
	Offers   bool          `json:"offers,omitempty"`   // his offer of a draw stands

	// Told is the first entry whose events the seat has not been sent.
	Told int `json:"told"`
	// Reported is where its latest report began, and where a resend does.
	Reported int `json:"reported"`
	// Rebuffs counts the answers on Day to mail that did nothing, by their cause.
	Day     string         `json:"day,omitempty"`
	Rebuffs map[string]int `json:"rebuffs,omitempty"`
}

// role is a side, rules.Referee or rules.Observer.
func (st *seat) role() rules.Viewer {
	role, _, _ := strings.Cut(string(st.Name), " ")
	return rules.Viewer(role)
}

func (st *seat) side() rules.Side { return rules.Side(st.Name) }
func (st *seat) plays() bool      { return st.side() == rules.Union || st.side() == rules.Confederate }
func (st *seat) referees() bool   { return st.Name == rules.Referee }

// title names the seat in a sentence.
func (st *seat) title() string {
	if st.plays() {
		return st.side().Title() + " player"
	}
	return string(st.role())
}

// seatName stands before "seat" or "side".
func (st *seat) seatName() string {
	if st.plays() {
		return st.side().Title()
	}
	return st.title() + "'s"
}

// writesFrom reports whether mail from an address may be the holder's.
func (st *seat) writesFrom(address string) bool {
	return address == st.Address || slices.Contains(st.Aliases, address)
}

// zone is the one in which the holder reads times.
func (st *seat) zone() *time.Location {
	for _, name := range []string{st.Zone, st.Offset} {
		if zone, err := deadline.Zone(name); err == nil {
			return zone
		}
	}
	return time.UTC
}

// when spells a time for the holder.
func (st *seat) when(t time.Time) string { return report.When(t, st.zone()) }

package table

import (
	"crypto/subtle"
	"slices"
	"strings"
	"time"

	"adjutant/adjudicator/internal/deadline"
	"adjutant/adjudicator/internal/draft"
	"adjutant/adjudicator/internal/notice"
	"adjutant/mailer/mailaddr"
	"adjutant/rules"
)

// NoPrompt is the Prompt of a seat that owes nothing.
const NoPrompt = -1

// A Seat is a place at the table, and whoever holds it. A new holder gets a new seat.
type Seat struct {
	// Name is a side, "referee", or "observer" and an address.
	Name    rules.Viewer `json:"name"`
	Address string       `json:"address,omitempty"` // empty if the staff plays it
	Key     []byte       `json:"key,omitempty"`
	NewKey  *KeyOffer    `json:"new_key,omitempty"`
	Encrypt bool         `json:"encrypt,omitempty"` // his mail is encrypted to Key
	// Since is the entry that seated him. Tickets that were issued under another Since are void.
	Since   int      `json:"since,omitempty"`
	Invited bool     `json:"invited,omitempty"` // he has yet to answer `join`
	Aliases []string `json:"aliases,omitempty"` // other addresses that he writes from
	// Zone is the time zone that he chose, and Offset is that of his latest mail from UTC.
	Zone   string `json:"zone,omitempty"`
	Offset string `json:"offset,omitempty"`
	// Token is the secret in the link to his page. It is empty until a mail needs the link.
	Token string `json:"token,omitempty"`

	// Ticket is the current one. The other fields of this group are reset when one is issued for a new prompt.
	Ticket string         `json:"ticket,omitempty"`
	Prompt int            `json:"prompt"`
	Timer  deadline.Timer `json:"timer,omitzero"`
	Draft  draft.Draft    `json:"draft,omitempty"`
	// Queried has a digest of each line of his latest mail that was refused as unclear.
	Queried         []string `json:"queried,omitempty"`
	Excused         bool     `json:"excused,omitempty"`     // a mail of his was set aside, so his timer waits
	Conceding       bool     `json:"conceding,omitempty"`   // he has sent `concede`, and has yet to confirm
	ConsentRequests int      `json:"motions,omitempty"`     // how many he has been sent
	PendingLeave    string   `json:"leave,omitempty"`       // the `away` that came with orders that have yet to run
	HandedBack      bool     `json:"handed_back,omitempty"` // the draft is a sealed sheet that a ruling has withdrawn
	Delivery        Delivery `json:"delivery,omitzero"`

	Missed     int           `json:"missed,omitempty"`   // the deadlines that he has missed in a row
	Stops      int           `json:"stops,omitempty"`    // the prompts whose bounce has stopped his clock
	Away       time.Duration `json:"away,omitempty"`     // the leave that he has taken
	Back       time.Time     `json:"back,omitzero"`      // when his latest leave ends
	Appealed   int           `json:"appealed,omitempty"` // the turn of his latest appeal
	OffersDraw bool          `json:"offers,omitempty"`   // his offer of a draw stands

	// Told is the first entry whose events the seat has not been sent.
	Told int `json:"told"`
	// Reported is the entry at which its latest report began. A report that is sent again begins there too.
	Reported int `json:"reported"`
	// Refusals counts the answers on Day to mail that changed nothing, by their cause.
	Day      string         `json:"day,omitempty"`
	Refusals map[string]int `json:"rebuffs,omitempty"`
}

// A KeyOffer is a key that a seat's holder has sent, and has yet to confirm.
// The offer shows that he may speak for the seat. The confirmation shows that he
// holds the key and reads the seat's mail, so that neither a mistake nor a stolen
// ticket can lock him out.
type KeyOffer struct {
	Key   []byte    `json:"key"`
	Until time.Time `json:"until"`
}

// Role is a side, rules.Referee or rules.Observer.
func (st *Seat) Role() rules.Viewer {
	role, _, _ := strings.Cut(string(st.Name), " ")
	return rules.Viewer(role)
}

// Side returns the side that the seat plays.
func (st *Seat) Side() rules.Side { return rules.Side(st.Name) }

// Plays reports whether the seat is a side's.
func (st *Seat) Plays() bool { return st.Side() == rules.Union || st.Side() == rules.Confederate }

// Referees reports whether it is the referee's.
func (st *Seat) Referees() bool { return st.Name == rules.Referee }

// Title names the seat in a sentence.
func (st *Seat) Title() string {
	if st.Plays() {
		return st.Side().Title() + " player"
	}
	return string(st.Role())
}

// Label names the seat before the word "seat" or "side".
func (st *Seat) Label() string {
	if st.Plays() {
		return st.Side().Title()
	}
	return st.Title() + "'s"
}

// SeatWithToken returns the seat whose page a token opens, or nil.
func (t *Table) SeatWithToken(token string) *Seat {
	for _, st := range t.Seats {
		if st.Token != "" && subtle.ConstantTimeCompare([]byte(st.Token), []byte(token)) == 1 {
			return st
		}
	}
	return nil
}

// WritesFrom reports whether mail from an address may be the holder's.
func (st *Seat) WritesFrom(address string) bool {
	same := func(his string) bool { return mailaddr.Same(his, address) }
	return same(st.Address) || slices.ContainsFunc(st.Aliases, same)
}

// OfferedKey returns the key that waits for the holder's confirmation, or nil.
func (st *Seat) OfferedKey(now time.Time) []byte {
	if st.NewKey == nil || now.After(st.NewKey.Until) {
		return nil
	}
	return st.NewKey.Key
}

// CountRefusal counts an answer to a mail that changed nothing, and returns how many that cause has had today.
func (st *Seat) CountRefusal(cause string, now time.Time) int {
	if day := now.Format(time.DateOnly); st.Day != day {
		st.Day, st.Refusals = day, map[string]int{}
	}
	st.Refusals[cause]++
	return st.Refusals[cause]
}

// Location returns the time zone in which the holder reads times.
func (st *Seat) Location() *time.Location {
	for _, name := range []string{st.Zone, st.Offset} {
		if zone, err := deadline.Zone(name); err == nil {
			return zone
		}
	}
	return time.UTC
}

// When writes a time in the holder's zone.
func (st *Seat) When(t time.Time) string { return notice.When(t, st.Location()) }

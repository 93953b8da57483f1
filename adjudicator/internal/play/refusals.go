package play

import (
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/table"
)

// A Limit names one kind of mail that changes nothing. A seat gets only so many answers a day for each,
// so a forger cannot use up the answers to a player's own mistakes. The names are stored with the seat.
type Limit string

// The kinds. Besides these, each refused sheet is a kind of its own, named by its digest.
const (
	LimitUnsigned    Limit = "unsigned"    // it is not known to be the seat's
	LimitSetAside    Limit = "faulty"      // Adjutant failed on it
	LimitArchived    Limit = "late"        // its game has been archived
	LimitUndelivered Limit = "undelivered" // it did not arrive, and the referee is told
	limitStale       Limit = "stale"       // its ticket is out of date
	limitEmpty       Limit = "empty"       // it holds nothing to obey
)

// RefusalsADay is how often in a day a seat is answered under one Limit. It ends a loop with
// a mail robot, and bounds the mail that a forger can cause. Mail that changes something is never limited.
const RefusalsADay = 20

// withinRefusalLimit counts an answer to a mail that changes nothing, and reports whether it may be sent.
func (m *Match) withinRefusalLimit(st *table.Seat, limit Limit) bool {
	if st.CountRefusal(string(limit), m.Now) > RefusalsADay {
		m.env.Log.Warn("too many refusals today", "game", m.Setup.Game, "seat", st.Name, "kind", limit)
		return false
	}
	return true
}

// refuse tells a seat why its mail changed nothing. Like every message, the refusal repeats the pending prompt.
func (m *Match) refuse(st *table.Seat, why string) *Message {
	msg := m.messageTo(st)
	msg.Kind = notice.KindRefusal
	msg.tell(notice.Notice{Text: why, Alert: true})
	return msg
}

// refuseStale answers a mail that would change something under an old ticket.
func refuseStale(m *Match, st *table.Seat) {
	if !m.withinRefusalLimit(st, limitStale) {
		return
	}
	why := "Your mail answers an earlier one, whose ticket is out of date: the game has moved on since, or the ticket has been replaced."
	if !m.Over() && (!st.Plays() || m.Prompt(st) != nil) {
		why += " Look at the position again, and send your lines as a reply to this mail."
	}
	m.refuse(st, why)
}

// A Notification tells a seat of something that happened outside the game, such as a forged or a lost mail.
type Notification struct {
	To     *table.Seat
	Limit  Limit
	Kind   notice.Kind // notice.KindRefusal, or empty
	Notice notice.Notice
	// Asked is set if it answers the reader's own reply to a ticket. It then goes even if he has not joined.
	Asked bool
}

// Notify sends those of the notifications that are within their limits. Given none,
// it only brings the clocks up to date after a change to the Record.
func (m *Match) Notify(all ...Notification) (Effects, error) {
	for _, n := range all {
		if m.withinRefusalLimit(n.To, n.Limit) {
			msg := m.messageTo(n.To)
			msg.Kind, msg.toInvited = n.Kind, n.Asked
			msg.tell(n.Notice)
		}
	}
	return m.finish()
}

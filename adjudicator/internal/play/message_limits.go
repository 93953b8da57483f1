package play

import (
	"slices"
	"strings"

	"adjutant/adjudicator/internal/draft"
	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/table"
	"adjutant/rules"
)

// A Limit names one kind of mail that changes nothing. A seat gets only so many answers a day for each,
// so a forger cannot use up the answers to a player's own mistakes. The names are stored with the seat.
type Limit string

// The kinds. Besides these, each refused line is a kind of its own, named by its digest.
const (
	LimitUnsigned    Limit = "unsigned"    // it is not known to be the seat's
	LimitSetAside    Limit = "faulty"      // Adjutant failed on it
	LimitArchived    Limit = "late"        // its game has been archived
	LimitUndelivered Limit = "undelivered" // it did not arrive, and the referee is told
	limitStale       Limit = "stale"       // its ticket is out of date
	limitStaleFault  Limit = "stale fault" // it is refused for any reason, and its ticket is out of date
	limitEmpty       Limit = "empty"       // it holds nothing to obey
	limitCopied      Limit = "copied"      // it went to somebody else too
	limitInARow      Limit = "in a row"    // it is refused for any reason; a mail that is played clears the count
)

// RefusalsADay is how often in a day a seat is answered under one Limit. It ends a loop with
// a mail robot, and bounds the mail that a forger can cause. Orders that run are always answered.
const RefusalsADay = 20

// RefusalsInARow ends a loop with a robot that never writes the same line twice.
const RefusalsInARow = 2 * RefusalsADay

// withinRefusalLimit counts an answer to a mail that changes nothing, and reports whether it may be sent.
func (m *Match) withinRefusalLimit(st *table.Seat, limit Limit) bool {
	most := RefusalsADay
	if limit == limitInARow {
		most = RefusalsInARow
	}
	if st.CountRefusal(string(limit), m.Now) > most {
		m.env.Log.Warn("too many refusals today", "game", m.Setup.Game, "seat", st.Name, "kind", limit)
		return false
	}
	return true
}

// limitRefusal drops the answer to a refused input if its writer has had too many, whichever handler refused it.
// His draft then goes back to what it was before the input, because he would not learn of the change.
func limitRefusal(m *Match, st *table.Seat, before draft.Draft) {
	msg := m.messages[st.Name]
	fault, refused := msg.fault()
	switch {
	case !refused:
		if len(m.effects.Entries) > 0 {
			delete(st.Refusals, string(limitInARow))
		}
	case !m.in.Current:
		if !m.withinRefusalLimit(st, limitStaleFault) {
			delete(m.messages, st.Name)
		}
	case !m.withinRefusalLimit(st, limitOfFault(fault)) || !m.withinRefusalLimit(st, limitInARow):
		delete(m.messages, st.Name)
		st.Draft = before
	case st.Refusals[string(limitInARow)] == RefusalsInARow:
		msg.tell(notice.Notice{Alert: true, Text: "This is the last refusal that you get today, in case a mail robot is answering for you. " +
			"A mail with nothing wrong in it is still read and answered."})
	}
}

// fault returns the first line that a message refuses, or else its reason for refusing the whole input.
func (msg *Message) fault() (text string, refused bool) {
	if msg == nil {
		return "", false
	}
	if msg.Verdict != nil {
		if i := slices.IndexFunc(msg.Verdict.Lines, func(l rules.Line) bool { return l.Refusal != nil }); i >= 0 {
			return msg.Verdict.Lines[i].Text, true
		}
	}
	if len(msg.Notices) > 0 {
		text = msg.Notices[len(msg.Notices)-1].Text
	}
	return text, msg.Kind == notice.KindRefusal
}

// limitOfFault names a fault by its words that have no digit, because a robot varies its dates and case numbers.
func limitOfFault(text string) Limit {
	words := slices.DeleteFunc(strings.Fields(text), func(word string) bool { return strings.ContainsAny(word, "0123456789") })
	return Limit(journal.Sum([]byte(strings.Join(words, " ")))[:16])
}

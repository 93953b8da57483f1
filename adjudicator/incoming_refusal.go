package adjudicator

import (
	"cmp"
	"fmt"
	"time"

	"adjutant/adjudicator/internal/notice"
)

// rebuffsADay is how often a seat is answered for one kind of mail that does
// nothing. It ends a loop with a mail robot, and bounds what a forger can send
// a player. Mail that counts is never limited.
const rebuffsADay = 20

// The kinds of mail that do nothing. Each has its own allowance, so that a
// forger cannot use up the answers to a player's own slips. Each refused sheet is a kind too, by its digest.
const (
	unsigned    = "unsigned"
	stale       = "stale"
	empty       = "empty"
	faulty      = "faulty"      // set aside
	late        = "late"        // for an archived game
	undelivered = "undelivered" // of which the referee is told
)

// refuse tells a seat why a mail changed nothing. Like every letter, it repeats the pending prompt.
func (s *sitting) refuse(st *seat, why string) *letter {
	l := s.letterTo(st)
	l.kind = notice.KindRefusal
	l.tell(notice.Notice{Text: why, Alert: true})
	return l
}

// mayRebuff counts an answer to a mail that does nothing, and reports whether it may be sent.
func (s *sitting) mayRebuff(st *seat, kind string) bool {
	if day := s.now.Format(time.DateOnly); st.Day != day {
		st.Day, st.Refusals = day, map[string]int{}
	}
	st.Refusals[kind]++
	if st.Refusals[kind] > rebuffsADay {
		s.Log.Warn("too many refusals today", "game", s.Setup.Game, "seat", st.Name, "kind", kind)
		return false
	}
	return true
}

// turnAway answers a mail that failed to authenticate. It shows none of the
// mail's text, which may be the enemy's orders.
func (s *sitting) turnAway(c claim, why error) error {
	// This key is not that of a mail that counts, or a spoiled copy could shut out the true one.
	s.seen = []string{s.identity("refused", s.in.From, s.in.text, why.Error())}
	if repeat, err := s.store.Seen(s.change.Game, s.seen...); repeat || err != nil {
		return err
	}
	if s.mayRebuff(c.seat, unsigned) {
		s.refuse(c.seat, fmt.Sprintf("A mail from %s was not accepted: %v.", cmp.Or(s.in.From, "an unknown sender"), why))
	}
	if held := s.SeatsOf(s.in.From); len(held) > 0 && s.in.From != c.seat.Address && s.mayRebuff(held[0], unsigned) {
		s.refuse(held[0], fmt.Sprintf("Your mail was not accepted: its ticket is the %s's, not yours. "+
			"Send your lines again as a reply to this mail.", c.seat.Title()))
	}
	return nil
}

// refuseStale answers a mail that would change something under an old ticket.
func (s *sitting) refuseStale(st *seat) {
	if !s.mayRebuff(st, stale) {
		return
	}
	why := "Your mail answers an earlier one, whose ticket is out of date: the game has moved on since, or the ticket has been replaced."
	if !s.over() && (!st.Plays() || s.prompt(st) != nil) {
		why += " Look at the position again, and send your lines as a reply to this mail."
	}
	s.refuse(st, why)
}

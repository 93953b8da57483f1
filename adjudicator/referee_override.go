package adjudicator

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/notice"
	"adjutant/rules"
)

var errOver = errors.New("the game is over; a rollback reopens it")

const fromTheReferee = "From the referee"

// proclaim tells every person what the referee has done, and why. What he is
// to be told is a function of his view; "" means that he may not learn of it.
// The reason may repeat the secret, so it goes only to those who are told all.
func (s *sitting) proclaim(r ruling, what func(rules.Viewer) string) {
	for _, st := range s.Audience() {
		if st.Name == s.author {
			continue
		}
		n := notice.Notice{Title: fromTheReferee, Text: what(s.Viewer(st))}
		if n.Text == "" {
			n.Text = "The referee has made a change that your side cannot see."
		} else if r.reason != "" && n.Text == what(rules.Referee) {
			n.Text, n.Quote = n.Text+"\nHis reason:", r.reason
		}
		s.letterTo(st).tell(n)
	}
}

// entered tells the referee which entry his command has made.
func (s *sitting) entered(what string) []string {
	return strings.Split(fmt.Sprintf("Entry %d: %s", s.Tip.Last(), what), "\n")
}

// minute journals and announces a ruling that leaves the position alone and has no secret in it.
func (s *sitting) minute(kind journal.Kind, r ruling, what string) ([]string, error) {
	if _, err := s.enter(journal.Public{Kind: kind}, journal.Private{Orders: []string{r.String()}, Reason: r.reason}); err != nil {
		return nil, err
	}
	s.proclaim(r, func(rules.Viewer) string { return what })
	return s.entered(what), nil
}

// refereesView is what whoever gives the commands may see. The host sees everything.
func (s *sitting) refereesView() rules.Viewer {
	if s.author == "" {
		return rules.Referee
	}
	return s.Viewer(s.Seat(s.author))
}

// edit hands a change of the position to the engine.
func (s *sitting) edit(r ruling) ([]string, error) {
	if s.over() {
		return nil, errOver
	}
	sealed, err := s.sealedSheets()
	if err != nil {
		return nil, err
	}
	events, err := s.enter(journal.Public{Kind: journal.Edit}, journal.Private{Orders: []string{r.String()}, Reason: r.reason})
	if err != nil {
		return nil, err
	}
	s.moved = true
	s.handBack(sealed)
	what := func(v rules.Viewer) string {
		var texts []string
		for _, e := range events {
			if e.SeenBy(v) && (e.Kind == rules.EventEdit || e.Kind == rules.EventEnd) {
				texts = append(texts, e.Text)
			}
		}
		return strings.Join(texts, "\n")
	}
	s.proclaim(r, what)
	return s.entered(what(s.refereesView())), nil
}

// force has the staff answer for a side that is waited for, or for each.
func (s *sitting) force(r ruling) (said []string, err error) {
	if s.over() {
		return nil, errOver
	}
	waiting := s.game.Waiting()
	if r.rest != "" {
		side, ok := sideNamed(r.rest)
		if !ok {
			return nil, errors.New("write force, force union or force confederate")
		}
		if waiting = slices.DeleteFunc(slices.Clone(waiting), func(p rules.Prompt) bool { return p.Side != side }); len(waiting) == 0 {
			return nil, fmt.Errorf("the game is not waiting for the %s side", side.Title())
		}
	}
	for _, p := range waiting {
		if promptID(s.prompt(s.Seat(rules.Viewer(p.Side)))) != p.ID {
			continue // The other side's answer has withdrawn it.
		}
		if err := s.staffOrders("", p.Side, r.reason); err != nil {
			return nil, err
		}
		what := fmt.Sprintf("The referee has had the staff answer for the %s side.", p.Side.Title())
		s.proclaim(r, func(rules.Viewer) string { return what })
		said = append(said, s.entered(what)...)
	}
	return said, nil
}

// orderAs gives a side's orders for it. Semicolons part the lines of the sheet.
func (s *sitting) orderAs(r ruling) ([]string, error) {
	side, orders := r.side()
	if side == "" || orders == "" {
		return nil, errors.New(`write as union or as confederate, and then the orders, parted by ";"`)
	}
	if s.over() {
		return nil, errOver
	}
	lines := strings.Split(orders, ";")
	for i := range lines {
		lines[i] = strings.TrimSpace(lines[i])
	}
	verdict := s.game.Check(side, lines)
	if err := verdict.Err(); err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(verdict.Lines, rules.Line.Unread); i >= 0 {
		return nil, fmt.Errorf("%q is no order", verdict.Lines[i].Text)
	}
	if err := s.order("", side, lines, r.reason); err != nil {
		return nil, err
	}
	what := fmt.Sprintf("The referee has given orders for the %s side.", side.Title())
	s.proclaim(r, func(rules.Viewer) string { return what })
	if st := s.Seat(rules.Viewer(side)); st.Address != "" {
		s.letterTo(st).tell(notice.Notice{Title: "The orders given for you", Lines: lines})
	}
	said := s.entered(what)
	if viewer := s.refereesView(); viewer == rules.Referee || viewer == rules.Viewer(side) {
		for _, l := range verdict.Lines {
			said = append(said, "  "+l.Reading)
		}
	}
	return said, nil
}

// pause obeys `pause` and `resume`. Tickets and drafts outlast both.
func (s *sitting) pause(r ruling) ([]string, error) {
	kind, what := journal.Pause, "The referee has paused the game. Orders sent meanwhile are kept as a draft."
	if r.verb == "resume" {
		kind, what = journal.Resume, "The referee has resumed the game."
	}
	switch {
	case r.rest != "":
		return nil, fmt.Errorf(`%s takes nothing but "because" and a reason`, r.verb)
	case s.over():
		return nil, errOver
	case s.Paused && kind == journal.Pause:
		return nil, errors.New("the game is paused already")
	case !s.Paused && kind == journal.Resume && s.Appealed:
		what = "The referee lets the game stand as it is."
	case !s.Paused && kind == journal.Resume:
		return nil, errors.New("the game is not paused")
	}
	if _, err := s.enter(journal.Public{Kind: kind, Commitment: s.reopenRestored()}, journal.Private{Reason: r.reason}); err != nil {
		return nil, err
	}
	s.Paused = kind == journal.Pause
	s.proclaim(r, func(rules.Viewer) string { return what })
	return s.entered(what), nil
}

func (s *sitting) announce(r ruling) ([]string, error) {
	switch {
	case r.rest == "":
		return nil, errors.New("write announce, and then what the players are to be told")
	case s.over():
		// A later entry would outdate the head in the final mail.
		return nil, errOver
	}
	if _, err := s.enter(journal.Public{Kind: journal.Announce}, journal.Private{Reason: r.rest}); err != nil {
		return nil, err
	}
	for _, st := range s.People() {
		if !st.Referees() {
			s.letterTo(st).tell(notice.Notice{Title: "The referee announces", Quote: r.rest})
		}
	}
	return s.entered("Announced to both sides."), nil
}

package adjudicator

import (
	"crypto/rand"
	"fmt"

	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/table"
	"adjutant/rules"
)

// trial returns a second sitting of the game as it is stored, to be thrown away.
func (s *sitting) trial() (*sitting, error) {
	t, err := s.load(s.Setup.Game)
	if err == nil {
		t.cause = s.cause
	}
	return t, err
}

// rehearsal is a trial whose outcome may be shown: its dice are not the game's.
func (s *sitting) rehearsal() (*sitting, error) {
	t, err := s.trial()
	if err == nil {
		t.Tip.Seeds = []string{rand.Text()}
	}
	return t, err
}

// rehearse tries a ruling on what the referee may know, so that one who also
// plays cannot feel for the enemy with commands that would be refused.
func (s *sitting) rehearse(r ruling) ([]string, error) {
	viewer := s.refereesView()
	if viewer == rules.Referee {
		return s.rule(r)
	}
	if r.verb == "as" || r.verb == "force" {
		return []string{"This cannot be tried beforehand, because you also play."}, nil
	}
	s.game = s.game.Known(viewer)
	return s.rule(r)
}

// foresee returns what else a rehearsal has shown: who would be told what, and who asked anew.
func (s *sitting) foresee(t *sitting) (said []string) {
	for _, st := range t.Players() {
		if l := t.letters[st.Name]; l != nil && st.Address != "" && s.refereesView() == rules.Referee {
			for _, n := range l.notices {
				if n.Title == fromTheReferee {
					said = append(said, fmt.Sprintf("The %s would read: %s %s", st.Title(), n.Text, n.Quote))
				}
			}
		}
		if _, back := t.carried[st.Name]; back && !t.rewound {
			said = append(said, fmt.Sprintf("The %s's sealed orders would be handed back to him as a draft.", st.Title()))
		}
		if before := promptID(s.prompt(st)); before != table.NoPrompt && (t.rewound || promptID(t.prompt(st)) != before) {
			said = append(said, fmt.Sprintf("The %s's prompt would end, with his ticket and his draft.", st.Title()))
		}
	}
	return said
}

// preview makes the referee's letter a check, with the map as it would be unless dice would decide that.
func (s *sitting) preview(st *seat, t *sitting) {
	l := s.letterTo(st)
	l.kind = notice.KindCheck
	for _, line := range s.foresee(t) {
		l.tell(notice.Notice{Text: line})
	}
	l.tell(notice.Notice{Text: `To carry this out, send it again without "check".`})
	// A game that is over shows its secrets.
	if !t.rolled() && !t.over() && s.refereesView() == rules.Referee {
		l.preview = t.game
	}
}

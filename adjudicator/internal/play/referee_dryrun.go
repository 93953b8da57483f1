package play

import (
	"crypto/rand"
	"fmt"
	"slices"

	"adjutant/adjudicator/internal/command"
	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/table"
	"adjutant/rules"
)

// newDryRun returns a copy of the stored game, on which rulings can be tried and
// then thrown away. It has a seed of its own, so its outcome tells nothing of the real dice.
func newDryRun(m *Match) (*Match, error) {
	t, err := m.reload()
	if err == nil {
		t.Tip.Seeds = []string{rand.Text()}
	}
	return t, err
}

// tryRuling carries out a ruling on a dry run. For a referee who also plays it uses only what his side
// knows, so that he cannot find hidden enemies by seeing which commands are refused.
func tryRuling(m *Match, r command.Ruling) ([]string, error) {
	viewer := refereesView(m)
	if viewer == rules.Referee {
		return runRuling(m, r)
	}
	if r.Verb == "as" || r.Verb == "force" {
		return []string{"This cannot be tried beforehand, because you also play."}, nil
	}
	m.Game = m.Game.Known(viewer)
	return runRuling(m, r)
}

// consequences returns what else the dry run t has shown: what each player would be told, and whose prompt would end.
func consequences(m, t *Match) (said []string, _ error) {
	viewer := refereesView(m)
	for _, st := range t.Players() {
		if msg := t.messages[st.Name]; msg != nil && st.Address != "" && viewer == rules.Referee {
			for _, i := range msg.announced {
				said = append(said, fmt.Sprintf("The %s would read: %s %s", st.Title(), msg.Notices[i].Text, msg.Notices[i].Quote))
			}
		}
		lost, err := lostSheet(t, st)
		if err != nil {
			return nil, err
		}
		// Whether the enemy wrote his sheet himself, or left it to the staff, is his secret.
		if lost != nil && (viewer == rules.Referee || viewer == st.Name) {
			said = append(said, fmt.Sprintf("The %s's sealed orders would be handed back to him as a draft.", st.Title()))
		}
		if before := promptID(m.Prompt(st)); before != table.NoPrompt && (t.rewound || promptID(t.Prompt(st)) != before) {
			said = append(said, fmt.Sprintf("The %s's prompt would end, with his ticket and his draft.", st.Title()))
		}
	}
	return said, nil
}

// preview makes the referee's message a check. It shows the map as the dry run t left it, unless dice decided that.
func preview(m *Match, st *table.Seat, t *Match) error {
	also, err := consequences(m, t)
	if err != nil {
		return err
	}
	msg := m.messageTo(st)
	msg.Kind = notice.KindCheck
	for _, line := range also {
		msg.tell(notice.Notice{Text: line})
	}
	msg.tell(notice.Notice{Text: `To carry this out, send it again without "check".`})
	rolled := slices.ContainsFunc(t.effects.Entries, func(e *journal.Entry) bool { return e.Private.Dice != nil })
	// The view of a game that is over would show its secrets.
	if !rolled && !t.Over() && refereesView(m) == rules.Referee {
		msg.preview = t.Game
	}
	return nil
}

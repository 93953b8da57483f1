package play

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"adjutant/adjudicator/internal/command"
	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/notice"
	"adjutant/rules"
)

// edit hands a change of the position to the engine.
func edit(m *Match, r command.Ruling) ([]string, error) {
	if m.Over() {
		return nil, errOver
	}
	events, err := m.enter(journal.Public{Kind: journal.Edit}, journal.Private{Orders: []string{r.String()}, Reason: r.Reason})
	if err != nil {
		return nil, err
	}
	m.moved = true
	what := func(v rules.Viewer) string {
		var texts []string
		for _, e := range events {
			if e.SeenBy(v) && (e.Kind == rules.EventEdit || e.Kind == rules.EventEnd) {
				texts = append(texts, e.Text)
			}
		}
		return strings.Join(texts, "\n")
	}
	return announceRuling(m, r, what), nil
}

// promptsToForce returns the prompts that a `force` names.
func promptsToForce(m *Match, r command.Ruling) ([]rules.Prompt, error) {
	side, named := command.Side(r.Rest)
	switch {
	case m.Over():
		return nil, errOver
	case r.Rest == "":
		return m.Game.Waiting(), nil
	case !named:
		return nil, errors.New("write force, force union or force confederate")
	}
	if p := m.Prompt(m.Seat(rules.Viewer(side))); p != nil {
		return []rules.Prompt{*p}, nil
	}
	return nil, fmt.Errorf("the game is not waiting for the %s side", side.Title())
}

// force has the staff answer for a side that is waited for, or for each.
func force(m *Match, r command.Ruling) (said []string, err error) {
	waiting, err := promptsToForce(m, r)
	if err != nil {
		return nil, err
	}
	for _, p := range waiting {
		if promptID(m.Prompt(m.Seat(rules.Viewer(p.Side)))) != p.ID {
			continue // The other side's answer has withdrawn this prompt.
		}
		if err := m.staffOrders("", p.Side, r.Reason); err != nil {
			return nil, err
		}
		what := fmt.Sprintf("The referee has had the staff answer for the %s side.", p.Side.Title())
		said = append(said, announceToAll(m, r, what)...)
	}
	return said, nil
}

// checkOrdersAs checks the orders that an `as` gives. Semicolons separate the lines of the sheet.
func checkOrdersAs(m *Match, r command.Ruling) (verdict rules.Verdict, err error) {
	side, orders := r.Side()
	if side == "" || orders == "" {
		return verdict, errors.New(`write as union or as confederate, and then the orders, parted by ";"`)
	}
	if m.Over() {
		return verdict, errOver
	}
	lines := strings.Split(orders, ";")
	for i := range lines {
		lines[i] = strings.TrimSpace(lines[i])
	}
	verdict = m.Game.Check(side, lines)
	if i := slices.IndexFunc(verdict.Lines, rules.Line.Unread); i >= 0 && verdict.Err() == nil {
		return verdict, fmt.Errorf("%q is no order", verdict.Lines[i].Text)
	}
	return verdict, verdict.Err()
}

// orderAs gives a side's orders for it.
func orderAs(m *Match, r command.Ruling) ([]string, error) {
	verdict, err := checkOrdersAs(m, r)
	if err != nil {
		return nil, err
	}
	side, _ := r.Side()
	lines := readingsOf(verdict)
	if err := m.order("", side, lines, r.Reason); err != nil {
		return nil, err
	}
	if verdict.Answers { // These take the place of any that he had sealed, as his own second sheet would.
		delete(m.sealed, rules.Viewer(side))
	}
	what := fmt.Sprintf("The referee has given orders for the %s side.", side.Title())
	said := announceToAll(m, r, what)
	if st := m.Seat(rules.Viewer(side)); st.Address != "" {
		m.messageTo(st).tell(notice.Notice{Title: "The orders given for you", Lines: lines})
	}
	if viewer := refereesView(m); viewer == rules.Referee || viewer == rules.Viewer(side) {
		for _, l := range verdict.Lines {
			said = append(said, "  "+l.Reading)
		}
	}
	return said, nil
}

// pauseOrResume obeys `pause` and `resume`. Neither ends a ticket or a draft.
func pauseOrResume(m *Match, r command.Ruling) ([]string, error) {
	kind, what := journal.Pause, "The referee has paused the game. Orders sent meanwhile are kept as a draft."
	if r.Verb == "resume" {
		kind, what = journal.Resume, "The referee has resumed the game."
	}
	switch {
	case r.Rest != "":
		return nil, fmt.Errorf(`%s takes nothing but "because" and a reason`, r.Verb)
	case m.Over():
		return nil, errOver
	case m.Paused && kind == journal.Pause:
		return nil, errors.New("the game is paused already")
	case !m.Paused && kind == journal.Resume && m.Appealed:
		what = "The referee lets the game stand as it is."
	case !m.Paused && kind == journal.Resume:
		return nil, errors.New("the game is not paused")
	}
	if _, err := m.enter(journal.Public{Kind: kind, Commitment: reopenRestored(m)}, journal.Private{Reason: r.Reason}); err != nil {
		return nil, err
	}
	m.Paused = kind == journal.Pause
	return announceToAll(m, r, what), nil
}

func announce(m *Match, r command.Ruling) ([]string, error) {
	switch {
	case r.Rest == "":
		return nil, errors.New("write announce, and then what the players are to be told")
	case m.Over():
		// The final mail has printed the journal's head, so no entry may follow.
		return nil, errOver
	}
	if _, err := m.enter(journal.Public{Kind: journal.Announce}, journal.Private{Reason: r.Rest}); err != nil {
		return nil, err
	}
	for _, st := range m.People() {
		if !st.Referees() {
			m.messageTo(st).tell(notice.Notice{Title: "The referee announces", Quote: r.Rest})
		}
	}
	return entryMade(m, "Announced to both sides."), nil
}

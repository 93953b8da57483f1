package play

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"adjutant/adjudicator/internal/command"
	"adjutant/adjudicator/internal/draft"
	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/table"
	"adjutant/rules"
)

// edit hands a change of the position to the engine.
func edit(m *Match, r command.Ruling) ([]string, error) {
	if m.Over() {
		return nil, errOver
	}
	sealed, err := sealedSheets(m)
	if err != nil {
		return nil, err
	}
	events, err := m.enter(journal.Public{Kind: journal.Edit}, journal.Private{Orders: []string{r.String()}, Reason: r.Reason})
	if err != nil {
		return nil, err
	}
	m.moved = true
	handBack(m, sealed)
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

// force has the staff answer for a side that is waited for, or for each.
func force(m *Match, r command.Ruling) (said []string, err error) {
	if m.Over() {
		return nil, errOver
	}
	waiting := m.Game.Waiting()
	if r.Rest != "" {
		side, ok := command.Side(r.Rest)
		if !ok {
			return nil, errors.New("write force, force union or force confederate")
		}
		if waiting = slices.DeleteFunc(slices.Clone(waiting), func(p rules.Prompt) bool { return p.Side != side }); len(waiting) == 0 {
			return nil, fmt.Errorf("the game is not waiting for the %s side", side.Title())
		}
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

// orderAs gives a side's orders for it. Semicolons separate the lines of the sheet.
func orderAs(m *Match, r command.Ruling) ([]string, error) {
	side, orders := r.Side()
	if side == "" || orders == "" {
		return nil, errors.New(`write as union or as confederate, and then the orders, parted by ";"`)
	}
	if m.Over() {
		return nil, errOver
	}
	lines := strings.Split(orders, ";")
	for i := range lines {
		lines[i] = strings.TrimSpace(lines[i])
	}
	verdict := m.Game.Check(side, lines)
	if err := verdict.Err(); err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(verdict.Lines, rules.Line.Unread); i >= 0 {
		return nil, fmt.Errorf("%q is no order", verdict.Lines[i].Text)
	}
	lines = readingsOf(verdict)
	if err := m.order("", side, lines, r.Reason); err != nil {
		return nil, err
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

// sealedSheets returns the lines of each player who has sent his sheet while his opponent,
// who writes at the same time, has not.
func sealedSheets(m *Match) (map[*table.Seat][]string, error) {
	sealed := map[*table.Seat][]string{}
	for _, st := range m.Players() {
		// Only such a player has no prompt and yet can send a sheet.
		if st.Address == "" || m.Prompt(st) != nil || !m.Check(st.Name, []string{"pass"}).Answers {
			continue
		}
		err := m.Journal.WalkBack(1, func(d journal.EntryEvents) bool {
			if slices.ContainsFunc(d.Events, func(e rules.Event) bool { return e.Kind == rules.EventTurn }) {
				return false // The turn began here, so he has sent no sheet and the staff wrote his.
			}
			if d.Kind == journal.Orders && d.Side == st.Side() && m.Check(st.Name, d.Private.Orders).Answers {
				sealed[st] = d.Private.Orders
			}
			return sealed[st] == nil
		})
		if err != nil {
			return nil, err
		}
	}
	return sealed, nil
}

// handBack turns each sealed sheet that an edit has withdrawn into its writer's draft.
func handBack(m *Match, sealed map[*table.Seat][]string) {
	for st, lines := range sealed {
		if m.Prompt(st) == nil {
			continue
		}
		_, kept := draft.Draft(nil).Merge(m.Game, st.Side(), m.Check(st.Name, lines))
		m.carried[st.Name] = carriedDraft{promptID(m.Prompt(st)), kept, &notice.Notice{
			Title: "Your orders have been handed back", Lines: lines,
			Text: `They were written for the position before the referee's change, and none has run. Those that are still legal are your draft: reply "go" to send it again.`,
		}}
	}
}

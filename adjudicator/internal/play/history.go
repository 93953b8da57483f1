package play

import (
	"errors"
	"fmt"
	"slices"

	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/table"
	"adjutant/rules"
)

// ErrNoTurn means that a turn was asked for that the game has not come to.
var ErrNoTurn = errors.New("there is no such turn")

// History returns a turn's events, and the position after them, as a seat knew them then. For the turn in
// play that is the position now. The view has no prompts, and nothing in it can be ordered. History changes nothing.
//
// The view's Turn and Clock are those of the first prompt after the turn, and so as a rule the next turn's.
// They can be later: see [journal.Log.AfterTurn].
func History(m *Match, st *table.Seat, turn int) (rules.View, error) {
	if err := hasTurn(m, turn); err != nil {
		return rules.View{}, err
	}
	entry, events, err := findTurn(m, turn)
	if err != nil {
		return rules.View{}, err
	}
	game, err := m.Journal.AfterTurn(entry, m.Scenario, turn)
	if err != nil {
		return rules.View{}, err
	}
	view := game.View(viewOf(m, st), events)
	view.Prompts, view.Waiting = nil, nil
	for i := range view.Counters {
		c := &view.Counters[i]
		c.Reach, c.Targets, c.Can, c.Ways, c.Threats = nil, nil, nil, nil, nil
	}
	for i := range view.Objectives {
		view.Objectives[i].Threats = nil
	}
	return view, nil
}

func hasTurn(m *Match, turn int) error {
	if now := m.Game.View(rules.Observer, nil).Turn; turn < 1 || turn > now {
		return fmt.Errorf("%w: they are counted from 1, and the game has come to turn %d", ErrNoTurn, now)
	}
	return nil
}

// findTurn returns a turn's events, and the last entry that has any of them. It passes over what a rollback has undone.
func findTurn(m *Match, turn int) (last journal.EntryEvents, events []rules.Event, err error) {
	for n := m.Tip.Last(); n >= 0; n-- {
		e, err := m.Journal.Entry(n)
		if err != nil {
			return last, nil, err
		}
		if e.Kind == journal.Rollback {
			n = *e.Restores + 1
		}
		if e.Kind != journal.Start && (e.Turn == 0 || e.Turn > turn) { // An entry's Turn is that of its first event, if it has any.
			continue
		}
		all, err := e.Events()
		if err != nil {
			return last, nil, err
		}
		if last.Entry == nil {
			last = journal.EntryEvents{Entry: e, Events: slices.Clone(all)}
		}
		if events = append(slices.DeleteFunc(all, func(e rules.Event) bool { return e.Turn != turn }), events...); e.Turn < turn {
			break
		}
	}
	return last, events, nil
}

package play

import (
	"cmp"
	"fmt"
	"slices"

	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/table"
	"adjutant/rules"
)

// byHost is the author of an entry that was made from the shell.
const byHost = "host"

// enter plays one entry and adds it to the journal. Every change to the position goes through here.
func (m *Match) enter(public journal.Public, private journal.Private) ([]rules.Event, error) {
	e := &journal.Entry{Public: public, Private: &private}
	if e.Time, e.By = m.Now, cmp.Or(e.By, string(m.in.Seat), byHost); e.By != table.Staff {
		private.Signer = m.in.Signer
	}
	delegated := delegatedSides(m.Game)
	game, events, err := m.Journal.Append(e, m.Scenario, m.Game)
	if err != nil {
		return nil, err
	}
	if m.Game, m.effects.Entries = game, append(m.effects.Entries, e); private.Signer != nil {
		m.effects.Raw, err = m.in.Raw, m.putData(textKey(e.Number), m.in.Lines)
	}
	for _, st := range m.Players() {
		if playedUnasked(m, st, events, delegated[st.Side()]) {
			turnPlayed(m, st)
		}
	}
	return events, err
}

// delegatedSides says which sides have left their turns to the staff with `auto until`. The game is nil before its start.
func delegatedSides(game *rules.Game) map[rules.Side]bool {
	if game == nil {
		return nil
	}
	return map[rules.Side]bool{rules.Union: game.Delegated(rules.Union), rules.Confederate: game.Delegated(rules.Confederate)}
}

func beginsTurn(e rules.Event) bool { return e.Kind == rules.EventTurn }

// playedUnasked reports whether a turn of a player's began within one entry's events, and went by with no
// prompt to him. The engine plays a turn that way under `auto until`, so that turn has no entry of its own.
func playedUnasked(m *Match, st *table.Seat, events []rules.Event, wasDelegated bool) bool {
	i := slices.IndexFunc(events, func(e rules.Event) bool { return beginsTurn(e) && e.Side != st.Side().Enemy() })
	if i < 0 {
		return false
	}
	prompt := m.Prompt(st)
	owesIt := prompt != nil && prompt.Kind == rules.PromptTurn
	return slices.ContainsFunc(events[i+1:], beginsTurn) || !owesIt && (wasDelegated || m.Game.Delegated(st.Side()))
}

// textKey is the key of all that an entry's author wrote. That may hold private talk, so it is not in the journal.
func textKey(entry int) string { return fmt.Sprint("text/", entry) }

// order enters a sheet that has passed its check, or that the staff wrote. If by is empty, the input's writer is the author.
func (m *Match) order(by string, side rules.Side, lines []string, reason string) error {
	st := m.Seat(rules.Viewer(side))
	before := m.Prompt(st)
	_, err := m.enter(journal.Public{Kind: journal.Orders, By: by, Side: side}, journal.Private{Orders: lines, Reason: reason})
	if err == nil && promptID(m.Prompt(st)) != promptID(before) {
		m.moved, m.played, st.HandedBack = true, true, false
		if m.in.Seat == st.Name && by == "" && !st.Timer.Missed() {
			st.Missed = 0
		}
		if before != nil && before.Kind == rules.PromptTurn {
			turnPlayed(m, st)
		}
	}
	return err
}

// mostStaffSheets is far more than any game needs. It stops a fault in the engine from looping for ever.
const mostStaffSheets = 20000

// playStaff answers every prompt of a seat that the staff holds, until a person is waited for.
func (m *Match) playStaff() error {
	for range mostStaffSheets {
		waiting := m.Game.Waiting()
		i := slices.IndexFunc(waiting, func(p rules.Prompt) bool { return m.Seat(rules.Viewer(p.Side)).Address == "" })
		if i < 0 || m.Paused {
			return nil
		}
		if err := m.staffOrders(table.Staff, waiting[i].Side, ""); err != nil {
			return err
		}
	}
	return fmt.Errorf("the staff has written %d sheets and is still waited for", mostStaffSheets)
}

// staffOrders has the staff answer one prompt. If the engine refuses its plan, the staff
// stands idle instead, because that fault must not cost the opponent his turn.
func (m *Match) staffOrders(by string, side rules.Side, reason string) error {
	err := m.order(by, side, m.Game.Suggest(side, "staff", m.Tip.StaffSeed()), reason)
	if err == nil {
		return nil
	}
	m.env.Log.Error("the staff's orders were refused", "game", m.Setup.Game, "side", side, "error", err)
	return m.order(by, side, m.Game.Suggest(side, "idle", m.Tip.StaffSeed()), reason)
}

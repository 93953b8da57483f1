package play

import (
	"slices"

	"adjutant/adjudicator/internal/draft"
	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/table"
	"adjutant/rules"
)

// A sealedSheet is a player's sheet that waits for that of his opponent, who writes at the same time.
type sealedSheet struct {
	entry   int // that gave it
	awaited int // the ID of the opponent's prompt
	lines   []string
}

// noteSealed remembers each player's sealed sheet before a ruling can withdraw it. What has become
// of the sheet is judged only after the input's last ruling, so their number and order do not matter.
func noteSealed(m *Match) error {
	for _, st := range m.Players() {
		if m.sealed[st.Name] != nil || st.Address == "" || !maySealAgain(m, st) {
			continue
		}
		sheet, err := findSealed(m, st)
		if err != nil {
			return err
		}
		m.sealed[st.Name] = sheet
	}
	return nil
}

// maySealAgain reports whether a player has no prompt and yet can send a sheet. That is so only while one lies sealed for him.
func maySealAgain(m *Match, st *table.Seat) bool {
	return m.Prompt(st) == nil && m.Check(st.Name, []string{"pass"}).Answers
}

// findSealed returns the sheet that lies sealed for a player, or nil if the staff wrote it under `auto until`.
func findSealed(m *Match, st *table.Seat) (sheet *sealedSheet, err error) {
	awaited := promptID(m.Prompt(m.Opponent(st)))
	err = m.Journal.WalkBack(1, func(e journal.EntryEvents) bool {
		if slices.ContainsFunc(e.Events, beginsTurn) {
			return false
		}
		if e.Kind == journal.Orders && e.Side == st.Side() && m.Check(st.Name, e.Private.Orders).Answers {
			sheet = &sealedSheet{e.Number, awaited, e.Private.Orders}
		}
		return sheet == nil
	})
	if err != nil || sheet == nil {
		return nil, err
	}
	if waits, err := sheet.waitsAfter(m, st, sheet.entry); !waits {
		return nil, err // It answered an earlier prompt of this turn.
	}
	return sheet, nil
}

// waitsAfter reports whether the prompt that the sheet waits for is open in the position after an entry.
func (s *sealedSheet) waitsAfter(m *Match, st *table.Seat, entry int) (bool, error) {
	game, err := m.Position(entry)
	return err == nil && promptID(promptOf(m.Opponent(st), game.Waiting())) == s.awaited, err
}

// withdrawn reports whether a sheet has been undone by a rollback or withdrawn by an edit. If not, it still waits or it has run.
func (s *sealedSheet) withdrawn(m *Match, st *table.Seat) (bool, error) {
	entries, err := m.Journal.InForce(s.entry)
	if err != nil || entries[0].Number != s.entry {
		return true, err
	}
	for _, e := range entries[1:] {
		if e.Kind != journal.Edit && e.Kind != journal.Orders {
			continue
		}
		if waits, err := s.waitsAfter(m, st, e.Number); !waits {
			return e.Kind == journal.Edit, err
		}
	}
	return false, nil
}

// lostSheet returns the lines of a player's that this input's rulings have withdrawn: his sealed sheet,
// or the draft that one became earlier, if its prompt has ended unanswered. Call it before his ticket is renewed.
func lostSheet(m *Match, st *table.Seat) (lines []string, err error) {
	if m.Over() || st.Address == "" {
		return nil, nil
	}
	if sheet := m.sealed[st.Name]; sheet != nil {
		if gone, err := sheet.withdrawn(m, st); gone || err != nil {
			return sheet.lines, err
		}
	}
	if st.HandedBack && (m.rewound || promptID(m.Prompt(st)) != st.Prompt) {
		for _, l := range st.Draft {
			lines = append(lines, l.Text)
		}
	}
	return lines, nil
}

// handBack returns a withdrawn sheet to its writer. What he could send now becomes his draft.
func handBack(m *Match, st *table.Seat, lines []string) {
	prompt := m.Prompt(st)
	if prompt != nil && prompt.Kind == rules.PromptTurn || maySealAgain(m, st) {
		_, st.Draft = draft.Draft(nil).Merge(m.Game, st.Side(), m.Check(st.Name, lines))
	}
	st.HandedBack = prompt != nil && len(st.Draft) > 0
	text := "They were written for the position before the referee's change, and none has run. "
	switch {
	case len(st.Draft) == 0:
		text += "None of them can be given now."
	case prompt == nil:
		text += `Those that are still legal are your draft. Another sheet now lies sealed for you: reply "go" to send the draft in its place.`
	default:
		text += `Those that are still legal are your draft: reply "go" to send it again.`
	}
	m.messageTo(st).tell(notice.Notice{Title: "Your orders have been handed back", Text: text, Lines: lines})
}

package play

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"adjutant/adjudicator/internal/command"
	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/table"
	"adjutant/rules"
)

// historyPage is how many entries `history` lists.
const historyPage = 40

// history lists the entries up to the one named, or up to the last.
func history(m *Match, r command.Ruling) (said []string, err error) {
	last := m.Tip.Last()
	if r.Rest != "" {
		if last, err = entryNumber(m, r.Rest); err != nil {
			return nil, err
		}
	}
	first := max(0, last-historyPage+1)
	if first > 0 {
		said = append(said, fmt.Sprintf(`"history %d" lists the earlier entries.`, first-1))
	}
	for n := first; n <= last; n++ {
		e, err := m.Journal.Entry(n)
		if err != nil {
			return nil, err
		}
		said = append(said, headline(m, e))
	}
	return said, nil
}

// headline describes an entry in one line, which holds no secret.
func headline(m *Match, e *journal.Entry) string {
	what := string(e.Kind)
	switch e.Kind {
	case journal.Orders:
		what = e.Side.Title() + " orders"
	case journal.Rollback:
		what = fmt.Sprintf("rollback to %d", *e.Restores)
	}
	if e.Turn > 0 {
		what = fmt.Sprintf("turn %d, %s", e.Turn, what)
	}
	if side, named := command.Side(e.By); named && side != e.Side {
		what += ", by the " + side.Title() + " player"
	} else if !named {
		what += ", by the " + e.By
	}
	return fmt.Sprintf("%d  %s  %s", e.Number, cmp.Or(m.Seat(m.in.Seat), &table.Seat{}).When(e.Time), what)
}

// showEntry gives one entry's signer, text, orders, dice and events, to settle a dispute.
func showEntry(m *Match, r command.Ruling) ([]string, error) {
	n, err := entryNumber(m, r.Rest)
	if err != nil {
		return nil, err
	}
	e, err := m.Journal.WithEvents(n)
	if err != nil {
		return nil, err
	}
	said, viewer, p := []string{headline(m, e.Entry)}, refereesView(m), e.Private
	// A referee's mail that gave one side's orders may have given the other's too.
	if viewer == rules.Referee || viewer == rules.Viewer(e.By) && rules.Side(e.By) == e.Side {
		if p.Signer != nil {
			said = append(said, strings.TrimSpace(fmt.Sprintf("From %s, signed by %s %s", p.Signer.Address, p.Signer.Method, p.Signer.Key)))
		}
		var text []string
		if err := m.getData(textKey(n), &text); err != nil {
			return nil, err
		}
		for _, line := range slices.DeleteFunc(text, func(line string) bool { return line == "" }) {
			said = append(said, "Wrote: "+line)
		}
	}
	if viewer == rules.Referee || viewer == rules.Viewer(e.Side) {
		for _, line := range p.Orders {
			said = append(said, "Order: "+line)
		}
		if p.Reason != "" {
			said = append(said, "Said: "+p.Reason)
		}
	}
	if viewer == rules.Referee && p.Dice != nil {
		said = append(said, "Dice: "+strings.Trim(fmt.Sprint(p.Dice), "[]"))
	}
	for _, event := range e.Events {
		if event.SeenBy(viewer) {
			said = append(said, strings.TrimSpace(event.Text+" "+event.Working))
		}
	}
	return said, nil
}

// rollback adds an entry that restores the position after an earlier one.
func rollback(m *Match, r command.Ruling) ([]string, error) {
	number, rest, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(strings.ToLower(r.Rest), "to "), "entry "), " ")
	n, err := entryNumber(m, strings.TrimSuffix(number, ","))
	keep := rest == "keep dice"
	switch {
	case err != nil:
		return nil, err
	case rest != "" && !keep:
		return nil, errors.New("write rollback ENTRY, or rollback ENTRY keep dice")
	case n == m.Tip.Last():
		return nil, fmt.Errorf("the game stands at entry %d now; name the entry before the one to be undone", n)
	case keep && m.wasOver:
		return nil, errors.New("the final mail has revealed the seed, so these dice cannot be kept")
	}
	if m.Game, err = m.Position(n); err != nil {
		return nil, err
	}
	public := journal.Public{Kind: journal.Rollback, Restores: &n, KeepDice: keep}
	if m.wasOver {
		public.Commitment, m.wasOver = m.Tip.Reseed(""), false
	}
	if _, err := m.enter(public, journal.Private{Reason: r.Reason}); err != nil {
		return nil, err
	}
	if err := m.Tip.Undo(m.effects.Entries[len(m.effects.Entries)-1], m.Journal.Entry); err != nil {
		return nil, err
	}
	m.moved, m.rewound = true, true

	what := fmt.Sprintf("The referee has rolled the game back to entry %d. What followed it is undone, and earlier tickets are void.", n)
	if keep {
		what += "\nThe same dice will fall again."
	}
	said := announceToAll(m, r, what)
	for _, st := range m.Seats {
		if st.OffersDraw = false; public.Commitment != "" {
			m.messageTo(st).tell(notice.Notice{
				Title: "New dice", Text: "The old seed is known, so the game has a new one. Its SHA-256 is:", Lines: []string{public.Commitment},
			})
		}
	}
	return said, nil
}

func entryNumber(m *Match, word string) (int, error) {
	n, err := strconv.Atoi(word)
	if err != nil || n < 0 || n > m.Tip.Last() {
		return 0, fmt.Errorf("name an entry from 0 to %d; history lists them", m.Tip.Last())
	}
	return n, nil
}

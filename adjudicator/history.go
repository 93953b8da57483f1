package adjudicator

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"adjutant/adjudicator/internal/journal"
	"adjutant/rules"
	"adjutant/store"
)

// historyPage is how many entries `history` lists.
const historyPage = 40

// history lists the entries up to the one named, or up to the last.
func (s *sitting) history(r ruling) (said []string, err error) {
	last := s.Tip.Last()
	if r.rest != "" {
		if last, err = s.entryNumber(r.rest); err != nil {
			return nil, err
		}
	}
	first := max(0, last-historyPage+1)
	if first > 0 {
		said = append(said, fmt.Sprintf(`"history %d" lists the earlier entries.`, first-1))
	}
	for n := first; n <= last; n++ {
		e, err := s.entry(n)
		if err != nil {
			return nil, err
		}
		said = append(said, s.headline(e))
	}
	return said, nil
}

// headline tells an entry in one line, with no secret in it.
func (s *sitting) headline(e *journal.Entry) string {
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
	if side, named := sideNamed(e.By); named && side != e.Side {
		what += ", by the " + side.Title() + " player"
	} else if !named {
		what += ", by the " + e.By
	}
	return fmt.Sprintf("%d  %s  %s", e.Number, cmp.Or(s.Seat(s.author), &seat{}).When(e.Time), what)
}

// show gives one entry's signer, text, orders, dice and events, to settle a dispute.
func (s *sitting) show(r ruling) ([]string, error) {
	n, err := s.entryNumber(r.rest)
	if err != nil {
		return nil, err
	}
	e, err := s.deed(n)
	if err != nil {
		return nil, err
	}
	said, viewer, p := []string{s.headline(e.Entry)}, s.refereesView(), e.Private
	if viewer == rules.Referee || viewer == rules.Viewer(e.Side) {
		if p.Signer != nil {
			said = append(said, strings.TrimSpace(fmt.Sprintf("From %s, signed by %s %s", p.Signer.Address, p.Signer.Method, p.Signer.Key)))
		}
		var text []string
		if err := s.paper(textKey(n), &text); err != nil && !errors.Is(err, store.ErrNotFound) {
			return nil, err
		}
		for _, line := range slices.DeleteFunc(text, func(line string) bool { return line == "" }) {
			said = append(said, "Wrote: "+line)
		}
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
	for _, event := range e.events {
		if event.SeenBy(viewer) {
			said = append(said, strings.TrimSpace(event.Text+" "+event.Working))
		}
	}
	return said, nil
}

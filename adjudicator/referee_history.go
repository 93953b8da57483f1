package adjudicator

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/notice"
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

// rollback adds an entry that restores the position after an earlier one.
func (s *sitting) rollback(r ruling) ([]string, error) {
	number, rest, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(strings.ToLower(r.rest), "to "), "entry "), " ")
	n, err := s.entryNumber(strings.TrimSuffix(number, ","))
	keep := rest == "keep dice"
	switch {
	case err != nil:
		return nil, err
	case rest != "" && !keep:
		return nil, errors.New("write rollback ENTRY, or rollback ENTRY keep dice")
	case n == s.Tip.Last():
		return nil, fmt.Errorf("the game stands at entry %d now; name the entry before the one to be undone", n)
	case keep && s.wasOver:
		return nil, errors.New("the final mail has revealed the seed, so these dice cannot be kept")
	}
	if s.game, err = s.position(n); err != nil {
		return nil, err
	}
	public := journal.Public{Kind: journal.Rollback, Restores: &n, KeepDice: keep}
	if s.wasOver {
		public.Commitment, s.wasOver = s.Tip.Reseed(""), false
	}
	if _, err := s.enter(public, journal.Private{Reason: r.reason}); err != nil {
		return nil, err
	}
	if err := s.Tip.Undo(s.entries[s.Tip.Last()], s.entry); err != nil {
		return nil, err
	}
	s.moved, s.rewound = true, true

	what := fmt.Sprintf("The referee has rolled the game back to entry %d. What followed it is undone, and earlier tickets are void.", n)
	if keep {
		what += "\nThe same dice will fall again."
	}
	s.proclaim(r, func(rules.Viewer) string { return what })
	for _, st := range s.Seats {
		if st.OffersDraw = false; public.Commitment != "" {
			s.letterTo(st).tell(notice.Notice{
				Title: "New dice", Text: "The old seed is known, so the game has a new one. Its SHA-256 is:", Lines: []string{public.Commitment},
			})
		}
	}
	return s.entered(what), nil
}

func (s *sitting) entryNumber(word string) (int, error) {
	n, err := strconv.Atoi(word)
	if err != nil || n < 0 || n > s.Tip.Last() {
		return 0, fmt.Errorf("name an entry from 0 to %d; history lists them", s.Tip.Last())
	}
	return n, nil
}

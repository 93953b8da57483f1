package adjudicator

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/report"
	"adjutant/rules"
)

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
		if st.Offers = false; public.Commitment != "" {
			s.letterTo(st).tell(report.Notice{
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

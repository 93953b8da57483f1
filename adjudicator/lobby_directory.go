package adjudicator

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/table"
	"adjutant/rules"
	"adjutant/scenarios"
)

// gamesListed is how many of an address's newest games `games` looks at.
const gamesListed = 200

var scenarioList = sync.OnceValue(func() notice.Notice {
	summaries, err := rules.List(scenarios.FS())
	if err != nil {
		return notice.Notice{Title: "The scenarios cannot be listed", Text: err.Error(), Alert: true}
	}
	n := notice.Notice{Title: "Scenarios"}
	for _, s := range summaries {
		n.Text += fmt.Sprintf("%s: %s (%s rules, %d turns).\n", s.ID, s.Title, s.System, s.Turns)
	}
	return n
})

// gameNames returns the games that an address has joined, newest first.
func (d *desk) gameNames(address string) (names []string) {
	joined, err := d.store.GamesOf(address, gamesListed)
	if err != nil {
		d.Log.Error("cannot list an address's games", "error", err)
	}
	for _, name := range joined {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// gamesOf lists the games in which an address has a seat, those that wait for it first.
func (d *desk) gamesOf(address string) notice.Notice {
	var owing, others []string
	for _, name := range d.gameNames(address) {
		s, err := d.load(name)
		if errors.Is(err, errArchived) {
			others = append(others, name+": over, and archived by the host.")
			continue
		}
		if err != nil {
			others = append(others, name+": cannot be loaded; tell the host.")
			continue
		}
		for _, st := range s.SeatsOf(address) {
			line := fmt.Sprintf("%s (%s), as %s: %s", s.Setup.Game, s.scenario.Summary().Title, st.Title(), s.standing(st))
			if st.Prompt != table.NoPrompt {
				owing = append(owing, line)
			} else {
				others = append(others, line)
			}
		}
	}
	if owing == nil && others == nil {
		others = []string{"You have a seat in no game."}
	}
	return notice.Notice{Title: "Your games", Text: strings.Join(append(owing, others...), "\n")}
}

// standing says in a few words what a game waits for.
func (s *sitting) standing(st *seat) string {
	switch due := s.Due(st); {
	case s.over():
		return "over. " + s.game.Outcome().Text
	case s.Paused:
		return "paused."
	case s.Appealed && st.Referees():
		return "an appeal waits for your answer."
	case st.Prompt == table.NoPrompt:
		return "waiting for the " + s.game.Waiting()[0].Side.Title() + " side."
	case due.IsZero():
		return "waiting for you."
	default:
		return "waiting for you, by " + st.When(due) + "."
	}
}

// repeatPrompts sends an address each prompt that it has yet to answer, in
// every game but one. Each is a commit of its own, and one that fails is no loss.
func (d *desk) repeatPrompts(address, except string) {
	owed := func(s *sitting) []*seat {
		return slices.DeleteFunc(s.SeatsOf(address), func(st *seat) bool { return st.Prompt == table.NoPrompt })
	}
	for _, name := range d.gameNames(address) {
		if s, err := d.loadRecord(name); err != nil || name == except || len(owed(s)) == 0 {
			continue
		}
		_, err := d.sit(name, func(s *sitting) error {
			for _, st := range owed(s) {
				if s.mayRebuff(st, unsigned) {
					s.repeat(st, "You asked, so here is this report again.")
				}
			}
			return nil
		})
		if err != nil {
			d.Log.Error("cannot repeat a prompt", "game", name, "error", err)
		}
	}
}

package games

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/play"
	"adjutant/adjudicator/internal/table"
	"adjutant/mailer/mailaddr"
)

// gamesListed is how many of an address's newest games `games` looks at.
const gamesListed = 200

// gameNames returns the games that an address has joined, with any "+tag", newest first.
func (s *Service) gameNames(address string) (names []string) {
	joined, err := s.Store.GamesOfMailbox(address, gamesListed)
	if err != nil {
		s.Log.Error("cannot list an address's games", "error", err)
	}
	for _, name := range joined {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// GamesOf lists the games in which an address has a seat, with any "+tag", since all those reach one reader. Those that wait for it come first.
func (s *Service) GamesOf(address string) notice.Notice {
	var owing, others []string
	for _, name := range s.gameNames(address) {
		m, err := s.Read(name)
		if errors.Is(err, ErrArchived) {
			others = append(others, name+": over, and archived by the host.")
			continue
		}
		if err != nil {
			others = append(others, name+": cannot be loaded; tell the host.")
			continue
		}
		for _, st := range m.Seats {
			if !mailaddr.Same(mailaddr.Untagged(st.Address), mailaddr.Untagged(address)) || st.Invited && !mailaddr.Same(st.Address, address) {
				continue
			}
			line := fmt.Sprintf("%s (%s), as %s: %s", m.Setup.Game, m.Scenario.Summary().Title, st.Title(), waitsFor(m, st))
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

// waitsFor tells a seat in a few words what its game is waiting for.
func waitsFor(m *play.Match, st *table.Seat) string {
	switch due := m.Due(st); {
	case m.Over():
		return "over. " + m.Game.Outcome().Text
	case m.Paused:
		return "paused."
	case m.Appealed && st.Referees():
		return "an appeal waits for your answer."
	case st.Prompt == table.NoPrompt:
		return "waiting for the " + m.Game.Waiting()[0].Side.Title() + " side."
	case due.IsZero():
		return "waiting for you."
	default:
		return "waiting for you, by " + st.When(due) + "."
	}
}

// RepeatPrompts sends an address each prompt that it has yet to answer, in every game except one.
// Each game is a commit of its own, and a failure is only logged.
func (s *Service) RepeatPrompts(address, except string) {
	for _, name := range s.gameNames(address) {
		if tx, err := s.ReadRecord(name); err != nil || name == except || len(tx.Match.Owing(address)) == 0 {
			continue
		}
		if _, err := s.Update(name, func(tx *Tx) (play.Effects, error) { return tx.Match.RepeatPrompts(address) }); err != nil {
			s.Log.Error("cannot repeat a prompt", "game", name, "error", err)
		}
	}
}

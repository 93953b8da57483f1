package adjudicator

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"adjutant/adjudicator/internal/journal"
	"adjutant/scenarios"
)

// newGame creates a game from the shell, whose players need no inviting.
func (d *desk) newGame(settings Settings) (string, error) {
	defer d.lock(settings.Game)()
	s, err := d.found(settings)
	if err != nil {
		return "", err
	}
	if err := s.begin(""); err != nil {
		return "", err
	}
	said := append([]string{fmt.Sprintf("Created %s: %s.", s.Setup.Game, s.scenario.Summary().Title)}, s.Seating()...)
	return strings.Join(append(said, s.Remarks()...), "\n"), nil
}

// found checks the settings and makes a game's first entry. It commits nothing.
func (d *desk) found(settings Settings) (_ *sitting, err error) {
	s := d.newSitting(settings.Game)
	if s.record, err = d.check(settings); err != nil {
		return nil, err
	}
	if err := s.setUp(settings); err != nil {
		return nil, err
	}
	if _, err := d.loadRecord(settings.Game); !errors.Is(err, errNoGame) {
		return nil, cmp.Or(err, fmt.Errorf("there is a game named %q already; choose another name", settings.Game))
	}
	start := journal.Public{Kind: journal.Start, Setup: &s.Setup, Commitment: s.Tip.Reseed(settings.Seed)}
	_, err = s.enter(start, journal.Private{})
	return s, err
}

// begin commits a new game, with an opening mail for each seat or the host's invitation for each person.
func (s *sitting) begin(host string) error {
	for _, st := range s.Seats {
		switch {
		case st.Address == "":
		case !st.Invited:
			s.welcome(st)
		case s.SeatsOf(st.Address)[0] == st:
			if err := s.invite(st, host); err != nil {
				return err
			}
		}
	}
	if err := s.settle(); err != nil {
		return err
	}
	if err := s.save(); err != nil {
		return err
	}
	s.Log.Info("game created", "game", s.Setup.Game, "scenario", s.Setup.Scenario)
	return nil
}

// setUp opens the scenario, and has its files stored with the game.
func (s *sitting) setUp(settings Settings) (err error) {
	if s.scenario, err = journal.Choose(settings.Scenario, settings.Files, scenarios.FS()); err != nil {
		return err
	}
	s.Setup = journal.Setup{
		Game: settings.Game, Scenario: settings.Scenario, Files: journal.Hashes(s.scenario.Files()),
		Options: settings.Options, Test: settings.Seed != "",
	}
	s.change.Files = map[string][]byte{}
	for name, content := range s.scenario.Files() {
		s.change.Files[s.Setup.Files[name]] = content
	}
	return nil
}

package adjudicator

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/report"
	"adjutant/rules"
	"adjutant/scenarios"
)

// newGame commits a game's first entry and its opening mails.
func (d *desk) newGame(settings Settings) (_ string, err error) {
	s := d.newSitting(settings.Game)
	if s.record, err = d.check(settings); err != nil {
		return "", err
	}
	if err := s.setUp(settings); err != nil {
		return "", err
	}
	defer d.lock(settings.Game)()
	if _, err := d.loadRecord(settings.Game); !errors.Is(err, errNoGame) {
		return "", cmp.Or(err, fmt.Errorf("there is a game named %q already; choose another name", settings.Game))
	}
	start := journal.Public{Kind: journal.Start, Setup: &s.Setup, Commitment: s.Tip.Reseed(settings.Seed)}
	if _, err := s.enter(start, journal.Private{}); err != nil {
		return "", err
	}
	remarks := s.remarks()
	for _, st := range s.people() {
		l := s.letterTo(st)
		l.opening, l.report = true, true
		l.tell(report.Notice{Title: "At the table", Lines: s.table(), Text: strings.Join(remarks, "\n")})
		s.change.Members = append(s.change.Members, st.Address)
	}
	if err := s.settle(); err != nil {
		return "", err
	}
	if err := s.save(); err != nil {
		return "", err
	}
	d.Log.Info("game created", "game", s.Setup.Game, "scenario", s.Setup.Scenario)
	said := append([]string{fmt.Sprintf("Created %s: %s.", s.Setup.Game, s.scenario.Summary().Title)}, s.table()...)
	return strings.Join(append(said, remarks...), "\n"), nil
}

// setUp opens the scenario, and has its files stored with the game.
func (s *sitting) setUp(settings Settings) (err error) {
	if settings.Files != nil {
		s.scenario, err = journal.OpenScenario(settings.Scenario, settings.Files)
	} else {
		s.scenario, err = rules.Open(scenarios.FS(), settings.Scenario)
	}
	if err != nil {
		return err
	}
	s.Setup = journal.Setup{
		Game: settings.Game, Scenario: settings.Scenario, Files: map[string]string{},
		Options: settings.Options, Test: settings.Seed != "",
	}
	s.change.Files = map[string][]byte{}
	for name, content := range s.scenario.Files() {
		hash := journal.Sum(content)
		s.Setup.Files[name], s.change.Files[hash] = hash, content
	}
	return nil
}

// table lists who sits where.
func (r *record) table() []string {
	var lines []string
	for _, st := range r.Seats {
		line := fmt.Sprintf("%-12s %s", st.Name, cmp.Or(st.Address, "the staff"))
		if st.Key != nil {
			line += " (OpenPGP)"
		}
		lines = append(lines, line)
	}
	return lines
}

// remarks are what everyone should know about the referee's seat.
func (r *record) remarks() (remarks []string) {
	referee := r.seat(rules.Referee)
	if referee == nil {
		return []string{"The game has no referee's seat: only its host can overrule it."}
	}
	if side := r.viewer(referee); side != rules.Referee {
		remarks = append(remarks, fmt.Sprintf("The referee also plays the %s side, and is shown only what that side sees.", rules.Side(side).Title()))
	}
	if r.Signing == byPGP && referee.Key == nil {
		remarks = append(remarks, "The referee has no OpenPGP key, so he can give commands only on the host's command line.")
	}
	return remarks
}

package webmail

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"adjutant/adjudicator"
	"adjutant/rules"
)

// firstScenario is the scenario of a new user's first game. It has a few pieces and five turns.
const firstScenario = "mcphersons-ridge"

// StartFirstGame starts a game against the staff, unless the host has games already.
func (m *Mailbox) StartFirstGame() error {
	games, err := m.Host.Games()
	if err == nil && len(games) == 0 {
		_, err = m.newGame(firstScenario, string(rules.Confederate))
	}
	return err
}

// newGame seats the user on one side or on "both", and returns the game's name.
func (m *Mailbox) newGame(scenario, side string) (string, error) {
	s := adjudicator.Settings{Game: scenario, Scenario: scenario, Union: "staff", Confederate: "staff", Seed: m.Seed}
	switch side {
	case string(rules.Union):
		s.Union = Address
	case string(rules.Confederate):
		s.Confederate = Address
	case "both":
		s.Union, s.Confederate = strings.Replace(Address, "@", "+union@", 1), strings.Replace(Address, "@", "+confederate@", 1)
	default:
		return "", errors.New("choose the Union, the Confederates or both")
	}
	if !slices.ContainsFunc(m.Scenarios, func(other rules.Summary) bool { return other.ID == scenario }) {
		return "", fmt.Errorf("there is no scenario %q", scenario)
	}
	games, err := m.Host.Games()
	if err != nil {
		return "", err
	}
	for n := 2; slices.ContainsFunc(games, func(g adjudicator.Status) bool { return strings.EqualFold(g.Game, s.Game) }); n++ {
		s.Game = fmt.Sprintf("%s.%d", scenario, n)
	}
	_, err = m.Host.NewGame(s)
	return s.Game, err
}

func (m *Mailbox) showScenarios(w http.ResponseWriter, _ *http.Request) {
	m.scenarioPage("").write(w, http.StatusOK, "new.html")
}

func (m *Mailbox) scenarioPage(problem string) page {
	p := m.newPage(nil)
	p.Error, p.Scenarios = problem, inNumberOrder(m.Scenarios)
	return p
}

// inNumberOrder brings together the scenarios of a system whose ids differ only in a number at the end, in the order of those numbers.
func inNumberOrder(scenarios []rules.Summary) []rules.Summary {
	stem := func(s rules.Summary) string { return s.System + " " + strings.TrimRight(s.ID, "0123456789") }
	first := func(s rules.Summary) int {
		return slices.IndexFunc(scenarios, func(other rules.Summary) bool { return stem(other) == stem(s) })
	}
	return slices.SortedFunc(slices.Values(scenarios), func(a, b rules.Summary) int {
		return cmp.Or(first(a)-first(b), len(a.ID)-len(b.ID), strings.Compare(a.ID, b.ID))
	})
}

func (m *Mailbox) startGame(w http.ResponseWriter, r *http.Request) {
	game, err := m.newGame(r.PostFormValue("scenario"), r.PostFormValue("side"))
	if err != nil {
		m.scenarioPage("No game was started: "+err.Error()+".").write(w, http.StatusBadRequest, "new.html")
	} else if !m.redirectToMail(w, r, 0, func(msg *message) bool { return msg.Game == game && msg.isPrompt() }) {
		http.Redirect(w, r, "/", http.StatusSeeOther)
	}
}

package rules

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/prose"
	"adjutant/rules/internal/tactics"
)

// FrozenWords returns one rule system's frozen words of some kinds.
func FrozenWords(system string, kinds ...string) []string {
	return frozenWords(frozenWordList, system, kinds...)
}

// OpenAsIfAdded is Open as it would be if some of today's order words had been added after the list was frozen.
func OpenAsIfAdded(files fs.FS, id string, words ...string) (*Scenario, error) {
	list := strings.ReplaceAll(frozenWordList, "\n", " \n")
	for _, word := range words {
		list = strings.ReplaceAll(list, " "+word+" ", " ")
	}
	return open(files, id, list)
}

// Illegal returns what the engine itself finds wrong with where the pieces stand.
func (g *Game) Illegal() error {
	var faults []error
	for u := range g.state.All() {
		// An overrun leader stays where he is while his owner is asked where he goes.
		overrun := func(other *army.Unit) bool { return other.Is(army.Overrun) }
		if !slices.ContainsFunc(slices.Collect(g.state.In(u.At)), overrun) || !g.asks() {
			faults = append(faults, tactics.CheckPlacement(g.state, u))
		}
	}
	return errors.Join(faults...)
}

func (g *Game) asks() bool {
	return slices.ContainsFunc(g.Waiting(), func(p Prompt) bool { return p.Kind == PromptQuestion })
}

// StandingOrders returns every standing order that a whole side can give.
func (g *Game) StandingOrders() []string {
	var lines []string
	for _, d := range g.state.Decisions() {
		for _, value := range d.Values {
			lines = append(lines, "standing "+d.Name+" "+value)
		}
	}
	return lines
}

// Pauses returns what may follow "pause after".
func (g *Game) Pauses() []string { return g.state.Pauses }

// Signs returns the signs of a side's line that is no order.
func (g *Game) Signs(s Side, line string, at prose.Place, usual func(string) bool) []string {
	return prose.Signs(g.state, g.scenario.names(), s, line, at, usual)
}

// Read returns a mail's orders in the strict form, without checking them.
func (g *Game) Read(s Side, lines []string) []string {
	return prose.Read(g.state, g.scenario.names, s, lines).Strict()
}

package report

import (
	"cmp"
	"slices"
	"strings"

	"adjutant/rules"
)

// A teller puts a scene's events into words: who came, moved, fought and lost. It writes no document.
type teller struct {
	scene
	leaderOf func(rules.Counter) string // under whose name a unit's moves, fights and losses are told
}

func newTeller(sc scene) teller { return teller{scene: sc, leaderOf: superior} }

// These keep the story within a phone's first screen.
const (
	mostFates  = 3 // pieces named for each thing that befell them
	mostComers = 6 // formations named for each side
	mostTold   = 2 // events of one kind that are told in their own words
)

// story tells in a few sentences what mattered, in the present tense as events do.
func (t teller) story() []string {
	return where(slices.Concat([]string{t.tally()}, t.storyOf(t.sides()[0]), t.storyOf(t.sides()[1])), func(s string) bool { return s != "" })
}

// storyOf tells what one side has taken, what befell it, and who has joined it.
func (t teller) storyOf(side rules.Side) []string {
	says := append(t.captures(side), latest(texts(t.eventsOf(side, rules.EventSurrender)), mostTold)...)
	if fates := t.fates(side, mostFates, t.long()); fates != "" {
		says = append(says, "On "+t.whoseWithin(side)+" side, "+fates+".")
	}
	if !t.long() {
		says = append(says, latest(t.falls(side), mostTold)...)
	}
	if came := t.comers(side, mostComers); len(came) > 0 {
		says = append(says, t.whose(side)+" arrivals: "+few(came, mostComers+1, "and")+".")
	}
	return says
}

// fates tells which of a side's units are destroyed, rout or fall back, and names each once, for the worst
// that befell it. With lasting, it leaves out those that only fell back, or have rallied since.
func (t teller) fates(side rules.Side, most int, lasting bool) string {
	var says, told []string
	for _, fate := range []struct {
		kind      rules.EventKind
		one, many string
	}{{rules.EventEliminated, "is destroyed", "are destroyed"}, {rules.EventRout, "routs", "rout"}, {rules.EventRetreat, "falls back", "fall back"}} {
		events := where(t.events(fate.kind), func(e rules.Event) bool {
			// A retreat with no path was only declared, or found its way closed.
			return len(e.Units) > 0 && cmp.Or(t.pieces[e.Units[0]].Side, e.Side) == side && (e.Kind != rules.EventRetreat || len(e.Path) > 1 && !lasting)
		})
		names := where(unitsOf(events), func(name string) bool {
			c := t.pieces[name]
			return isUnit(c) && !slices.Contains(told, name) && (!lasting || fate.kind != rules.EventRout || slices.Contains(c.State, "routed"))
		})
		if told = append(told, names...); len(names) == 1 {
			says = append(says, names[0]+" "+fate.one)
		} else if len(names) > 1 {
			says = append(says, few(names, max(most, mostFates), "and")+" "+fate.many)
		}
	}
	return strings.Join(says, "; ")
}

// falls tells what befell a side's leaders. If any was hit by a roll, who succeeds him is left to the log.
func (t teller) falls(side rules.Side) []string {
	events := where(t.eventsOf(side, rules.EventLeader), func(e rules.Event) bool { return !e.Routine })
	if hit := where(events, func(e rules.Event) bool { return len(e.Dice) > 0 }); len(hit) > 0 {
		events = hit
	}
	return texts(events)
}

// captures tells of the objectives that a side was the last to take.
func (t teller) captures(side rules.Side) []string {
	events := t.events(rules.EventObjective)
	var names []string
	var last rules.Event
	for _, o := range t.view.Objectives {
		if its := where(events, func(e rules.Event) bool { return slices.Contains(o.Cells, e.To) }); len(its) > 0 && its[len(its)-1].Side == side {
			names, last = append(names, o.Name), its[len(its)-1]
		}
	}
	switch {
	case len(names) > 1:
		return []string{sentence(t.sideAndVerb(side, "take") + " " + list(names, "and"))}
	case len(names) == 0:
		return nil
	case side == t.side:
		return []string{last.Text}
	}
	return []string{strings.TrimSuffix(last.Text, ".") + " for " + t.sideName(side, "") + "."}
}

func texts(events []rules.Event) []string {
	return each(events, func(e rules.Event) string { return e.Text })
}

func latest(says []string, n int) []string { return says[max(0, len(says)-n):] }

func (t teller) events(kinds ...rules.EventKind) []rules.Event {
	var found []rules.Event
	for _, e := range t.view.Events {
		if slices.Contains(kinds, e.Kind) {
			found = append(found, e)
		}
	}
	return found
}

func (t teller) eventsOf(side rules.Side, kinds ...rules.EventKind) []rules.Event {
	return where(t.events(kinds...), func(e rules.Event) bool { return e.Side == side })
}

func unitsOf(events []rules.Event) []string {
	var names []string
	for _, e := range events {
		names = append(names, e.Units...)
	}
	return distinct(names)
}

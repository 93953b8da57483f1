package report

import (
	"cmp"
	"slices"
	"strings"

	"adjutant/rules"
)

// These keep the story within a phone's first screen.
const (
	mostFates  = 3 // pieces named for each thing that befell them
	mostComers = 6 // formations named for each side
	mostTold   = 2 // events of one kind that are told in their own words
)

// summary says what has changed and what threatens.
func (w writer) summary() {
	title := ""
	if len(w.Notices) > 0 && !w.Opening { // Otherwise it follows the banner, and needs none.
		title = "In brief"
	}
	w.section(styleHeading, title, func() {
		if o := w.view.Outcome; o != nil {
			w.add(stylePara, o.Text, "")
		}
		says := w.tally()
		if n := len(w.eventsOf(w.side, rules.EventSkipped)); n > 0 && w.side != "" && !w.brief() && !w.long() {
			says += " Skipped: " + count(n, "order") + " of yours, as told below."
		}
		if w.brief() { // One paragraph takes the fewest lines.
			w.add(stylePara, "", strings.Join(w.story(), " "))
		} else {
			w.add(stylePara, "", says)
			w.storiesOfSides()
		}
		w.threats()
	})
}

// story tells in a few sentences what mattered, in the present tense as events do.
func (w writer) story() []string {
	return where(slices.Concat([]string{w.tally()}, w.storyOf(w.sides()[0]), w.storyOf(w.sides()[1])), func(s string) bool { return s != "" })
}

func (w writer) storiesOfSides() {
	for _, side := range w.sides() {
		w.add(styleItem, "", strings.Join(w.storyOf(side), " ")).side = side
	}
}

// storyOf tells what one side has taken, what befell it, and who has joined it.
func (w writer) storyOf(side rules.Side) []string {
	says := append(w.captures(side), latest(texts(w.eventsOf(side, rules.EventSurrender)), mostTold)...)
	if fates := w.fates(side, mostFates, w.long()); fates != "" {
		says = append(says, "On "+w.whoseWithin(side)+" side, "+fates+".")
	}
	if !w.long() {
		says = append(says, latest(w.falls(side), mostTold)...)
	}
	if came := w.comers(side, mostComers); len(came) > 0 {
		says = append(says, w.whose(side)+" arrivals: "+few(came, mostComers+1, "and")+".")
	}
	return says
}

// fates tells which of a side's units are destroyed, rout or fall back, and names each once, for the worst
// that befell it. With lasting, it leaves out those that only fell back, or have rallied since.
func (w writer) fates(side rules.Side, most int, lasting bool) string {
	var says, told []string
	for _, fate := range []struct {
		kind      rules.EventKind
		one, many string
	}{{rules.EventEliminated, "is destroyed", "are destroyed"}, {rules.EventRout, "routs", "rout"}, {rules.EventRetreat, "falls back", "fall back"}} {
		events := where(w.events(fate.kind), func(e rules.Event) bool {
			// A retreat with no path was only declared, or found its way closed.
			return len(e.Units) > 0 && cmp.Or(w.pieces[e.Units[0]].Side, e.Side) == side && (e.Kind != rules.EventRetreat || len(e.Path) > 1 && !lasting)
		})
		names := where(unitsOf(events), func(name string) bool {
			c := w.pieces[name]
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
func (w writer) falls(side rules.Side) []string {
	events := where(w.eventsOf(side, rules.EventLeader), func(e rules.Event) bool { return !e.Routine })
	if hit := where(events, func(e rules.Event) bool { return len(e.Dice) > 0 }); len(hit) > 0 {
		events = hit
	}
	return texts(events)
}

// captures tells of the objectives that a side was the last to take.
func (w writer) captures(side rules.Side) []string {
	events := w.events(rules.EventObjective)
	var names []string
	var last rules.Event
	for _, o := range w.view.Objectives {
		if its := where(events, func(e rules.Event) bool { return slices.Contains(o.Cells, e.To) }); len(its) > 0 && its[len(its)-1].Side == side {
			names, last = append(names, o.Name), its[len(its)-1]
		}
	}
	switch {
	case len(names) > 1:
		return []string{sentence(w.sideAndVerb(side, "take") + " " + list(names, "and"))}
	case len(names) == 0:
		return nil
	case side == w.side:
		return []string{last.Text}
	}
	return []string{strings.TrimSuffix(last.Text, ".") + " for " + w.sideName(side, "") + "."}
}

func texts(events []rules.Event) []string {
	return each(events, func(e rules.Event) string { return e.Text })
}

func latest(says []string, n int) []string { return says[max(0, len(says)-n):] }

func (w writer) events(kinds ...rules.EventKind) []rules.Event {
	var found []rules.Event
	for _, e := range w.view.Events {
		if slices.Contains(kinds, e.Kind) {
			found = append(found, e)
		}
	}
	return found
}

func (w writer) eventsOf(side rules.Side, kinds ...rules.EventKind) []rules.Event {
	return where(w.events(kinds...), func(e rules.Event) bool { return e.Side == side })
}

func unitsOf(events []rules.Event) []string {
	var names []string
	for _, e := range events {
		names = append(names, e.Units...)
	}
	return distinct(names)
}

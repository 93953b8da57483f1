package report

import (
	"fmt"
	"slices"
	"strings"

	"adjutant/rules"
)

// minDigest is the number of quiet spells in a row that are told as one.
const minDigest = 3

// A spell is the events from the start of one turn to the start of the next.
type spell struct {
	title  string
	events []rules.Event
}

// log tells what happened, turn by turn.
func (w writer) log() {
	w.section(styleHeading, "What happened", func() {
		spells := w.spells()
		for len(spells) > 0 {
			n := slices.IndexFunc(spells, spell.eventful)
			if n < 0 {
				n = len(spells)
			}
			if n >= minDigest {
				w.digest(spells[:n])
			} else {
				n = 1
				w.section(styleSubheading, spells[0].title, func() { w.tell(spells[0].events) })
			}
			spells = spells[n:]
		}
	})
}

// spells leaves out turns in which nothing happened, and what is told elsewhere.
func (w writer) spells() []spell {
	spells := []spell{{}}
	for _, e := range w.view.Events {
		switch last := &spells[len(spells)-1]; {
		case e.Kind == rules.EventTurn:
			spells = append(spells, spell{title: strings.TrimSuffix(e.Text, ".")})
		case !isOrder(e) && e.Kind != rules.EventEnd && !w.decidedForReader(e):
			last.events = append(last.events, e)
		}
	}
	return where(spells, func(s spell) bool { return len(s.events) > 0 })
}

func (s spell) eventful() bool {
	return slices.ContainsFunc(s.events, func(e rules.Event) bool {
		return !isMarch(e) && (e.Kind != rules.EventNote && e.Kind != rules.EventDecision || len(e.Dice) > 0)
	})
}

// isMarch reports whether an event is routine movement, with no die to show.
func isMarch(e rules.Event) bool {
	return len(e.Dice) == 0 && (e.Kind == rules.EventMove || e.Kind == rules.EventFormation || e.Kind == rules.EventArrival)
}

// tell gives each event a line, except that a run of marches shares a few,
// and the morale checks that a fight causes stand under it.
func (w writer) tell(events []rules.Event) {
	for len(events) > 0 {
		n := 0
		for n < len(events) && isMarch(events[n]) && events[n].Side == events[0].Side {
			n++
		}
		if n > 2 {
			w.march(events[:n], "")
			w.sentences(where(events[:n], func(e rules.Event) bool { return e.Kind == rules.EventFormation }))
			events = events[n:]
			continue
		}
		fight := events[0].Kind == rules.EventFire || events[0].Kind == rules.EventMelee
		b := w.event(events[0])
		for events = events[1:]; fight && len(events) > 0 && events[0].Kind == rules.EventMorale && working(events[0]) != ""; events = events[1:] {
			b.note(strings.TrimSuffix(events[0].Text, ".") + ": " + working(events[0]))
		}
	}
}

func (w writer) event(e rules.Event) *block {
	lead, text := "", e.Text
	switch e.Kind {
	case rules.EventSkipped:
		text = cited(text, e.Rule)
	case rules.EventRout, rules.EventEliminated, rules.EventSurrender, rules.EventObjective, rules.EventEdit:
		lead, text = text, ""
	}
	b := w.add(styleItem, lead, text).note(working(e))
	if b.side, b.rank = e.Side, rankFight; isMarch(e) {
		b.rank = rankMinor
	}
	return b
}

// working is an event's arithmetic, with the rule by which to check it.
func working(e rules.Event) string {
	line := e.Working
	if line == "" && len(e.Dice) > 0 {
		line = strings.Join(append([]string{"rolled", strings.Join(each(e.Dice, thousands), ", ")}, each(e.Mods, rules.Mod.String)...), " ")
	}
	if line == "" {
		return ""
	}
	return cited(line, e.Rule)
}

// sentences runs small events together in one paragraph, and says once what many pieces do alike.
func (w writer) sentences(events []rules.Event) {
	if len(events) == 0 {
		return
	}
	var deeds []string
	doers := map[string][]string{}
	for _, e := range events {
		deed := e.Text
		if len(e.Units) == 1 && strings.HasPrefix(deed, e.Units[0]+" ") && !strings.Contains(deed, ". ") {
			deed = strings.TrimPrefix(deed, e.Units[0])
			doers[deed] = append(doers[deed], e.Units[0])
		}
		deeds = append(deeds, deed)
	}
	b := w.add(styleItem, "", strings.Join(each(distinct(deeds), func(deed string) string {
		if names := distinct(doers[deed]); len(names) > 1 {
			return "Each of " + list(names, "and") + deed
		} else if len(names) == 1 {
			return names[0] + deed
		}
		return deed
	}), " "))
	b.side, b.rank = events[0].Side, rankMinor
}

// digest tells many quiet turns by their net result. The roster shows the
// formations in which they ended.
func (w writer) digest(spells []spell) {
	var events []rules.Event
	for _, s := range spells {
		events = append(events, s.events...)
	}
	title := fmt.Sprintf("Turns %d to %d: no fighting", events[0].Turn, events[len(events)-1].Turn)
	w.section(styleSubheading, title, func() {
		for _, side := range w.sides() {
			w.march(where(events, func(e rules.Event) bool { return isMarch(e) && e.Side == side }), side.Title()+" ")
		}
		w.sentences(where(events, func(e rules.Event) bool { return !isMarch(e) }))
	})
}

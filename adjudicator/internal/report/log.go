package report

import (
	"fmt"
	"slices"
	"strings"

	"adjutant/rules"
)

// minDigest is the number of quiet periods in a row that are told as one.
const minDigest = 3

// A period is the events from the start of one turn to the start of the next.
type period struct {
	title  string
	events []rules.Event
}

// log tells what happened, turn by turn.
func (w writer) log() {
	w.section(styleHeading, "What happened", func() {
		periods := w.periods()
		for len(periods) > 0 {
			n := slices.IndexFunc(periods, period.eventful)
			if n < 0 {
				n = len(periods)
			}
			if n >= minDigest {
				w.digest(periods[:n])
			} else {
				n = 1
				w.section(styleSubheading, periods[0].title, func() { w.writeEvents(periods[0].events) })
			}
			periods = periods[n:]
		}
	})
}

// periods leaves out turns in which nothing happened, and what is told elsewhere.
func (w writer) periods() []period {
	periods := []period{{}}
	for _, e := range w.view.Events {
		switch last := &periods[len(periods)-1]; {
		case e.Kind == rules.EventTurn:
			periods = append(periods, period{title: strings.TrimSuffix(e.Text, ".")})
		case !isOrder(e) && e.Kind != rules.EventEnd && !w.decidedForReader(e):
			last.events = append(last.events, e)
		}
	}
	return where(periods, func(s period) bool { return len(s.events) > 0 })
}

func (s period) eventful() bool {
	return slices.ContainsFunc(s.events, func(e rules.Event) bool {
		return !isMarch(e) && (e.Kind != rules.EventNote && e.Kind != rules.EventDecision || len(e.Dice) > 0)
	})
}

// isMarch reports whether an event is routine movement, with no die to show.
func isMarch(e rules.Event) bool {
	return len(e.Dice) == 0 && (e.Kind == rules.EventMove || e.Kind == rules.EventFormation || e.Kind == rules.EventArrival)
}

// writeEvents gives each event a line, except that a run of marches shares a few,
// and the morale checks that a fight causes stand under it.
func (w writer) writeEvents(events []rules.Event) {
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
	if b.side, b.priority = e.Side, keepFight; isMarch(e) {
		b.priority = keepMinor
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
	var endings []string
	subjects := map[string][]string{}
	for _, e := range events {
		ending := e.Text
		if len(e.Units) == 1 && strings.HasPrefix(ending, e.Units[0]+" ") && !strings.Contains(ending, ". ") {
			ending = strings.TrimPrefix(ending, e.Units[0])
			subjects[ending] = append(subjects[ending], e.Units[0])
		}
		endings = append(endings, ending)
	}
	b := w.add(styleItem, "", strings.Join(each(distinct(endings), func(ending string) string {
		if names := distinct(subjects[ending]); len(names) > 1 {
			return "Each of " + list(names, "and") + ending
		} else if len(names) == 1 {
			return names[0] + ending
		}
		return ending
	}), " "))
	b.side, b.priority = events[0].Side, keepMinor
}

// digest tells many quiet turns by their net result. The roster shows the
// formations in which they ended.
func (w writer) digest(periods []period) {
	var events []rules.Event
	for _, s := range periods {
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

package report

import (
	"slices"
	"strings"

	"adjutant/rules"
)

// A chronicle writes what happened into a document: the log, its digest, the marches and the orders given.
type chronicle struct {
	teller
	*document
	brief bool // the reader's own moves are left to his roster
	// longMarches holds the lists of moves that are too long for the log. They get a section of their own.
	longMarches *[]block
}

func newChronicle(t teller, d *document) chronicle {
	return chronicle{teller: t, document: d, longMarches: new([]block)}
}

// over returns a chronicle of only some of the events.
func (c chronicle) over(events []rules.Event) chronicle {
	view := *c.view
	view.Events, c.view = events, &view
	return c
}

// A period is the events from the start of one turn to the start of the next.
type period struct {
	title  string
	events []rules.Event
}

// wholeTurn tells how to ask for the events that are cut.
const wholeTurn = `"report turn N", sent alone, tells all of a turn.`

// log tells what happened, and what was decided for the reader.
func (c chronicle) log() {
	c.offer(wholeTurn, func() {
		c.section(styleHeading, "What happened", c.happenings)
		_, latest := c.split()
		c.over(latest).decisions()
	})
}

// happenings tells the events turn by turn, the earlier ones of a long run as a digest.
func (c chronicle) happenings() {
	earlier, latest := c.split()
	c.digest(earlier)
	for _, p := range c.periods(latest) {
		c.section(styleSubheading, p.title, func() { c.writeEvents(endsLast(p.events)) })
	}
}

// periods leaves out what is told elsewhere.
func (c chronicle) periods(events []rules.Event) []period {
	periods := []period{{}}
	if len(events) > 0 && c.clock(events[0].Turn) != "" {
		periods[0].title = c.spanTitle(events[0].Turn, events[0].Turn)
	}
	for _, e := range events {
		switch last := &periods[len(periods)-1]; {
		case e.Kind == rules.EventTurn:
			periods = append(periods, period{title: strings.TrimSuffix(e.Text, ".")})
		case !isOrder(e) && e.Kind != rules.EventEnd && !c.decidedForReader(e):
			last.events = append(last.events, e)
		}
	}
	return periods
}

// endsLast puts a unit's destruction after its last act. Where both sides of a fight strike at once, the rules may settle its fate first.
func endsLast(events []rules.Event) []rules.Event {
	for i, e := range slices.Backward(events) {
		if e.Kind != rules.EventEliminated || len(e.Units) != 1 {
			continue
		}
		last := i
		for j := i + 1; j < len(events); j++ {
			if !slices.Contains(events[j].Units, e.Units[0]) {
				continue
			}
			if !slices.Contains([]rules.EventKind{rules.EventFire, rules.EventMelee, rules.EventMorale, rules.EventRetreat, rules.EventRout}, events[j].Kind) {
				break
			}
			last = j
		}
		copy(events[i:last], events[i+1:last+1])
		events[last] = e
	}
	return events
}

// isMarch reports whether an event is routine movement, with no die to show.
func isMarch(e rules.Event) bool {
	return len(e.Dice) == 0 && (e.Kind == rules.EventMove || e.Kind == rules.EventFormation || e.Kind == rules.EventArrival)
}

// writeEvents gives each event a line, except that a run of marches shares a few,
// and the morale checks that a fight causes stand under it.
func (c chronicle) writeEvents(events []rules.Event) {
	for len(events) > 0 {
		n := 0
		for n < len(events) && isMarch(events[n]) && events[n].Side == events[0].Side {
			n++
		}
		if n > 2 {
			c.over(events[:n]).march()
			c.sentences(where(events[:n], func(e rules.Event) bool { return e.Kind == rules.EventFormation }))
			events = events[n:]
			continue
		}
		fight := events[0].Kind == rules.EventFire || events[0].Kind == rules.EventMelee
		b := c.event(events[0])
		for events = events[1:]; fight && len(events) > 0 && events[0].Kind == rules.EventMorale && working(events[0]) != ""; events = events[1:] {
			b.note(strings.TrimSuffix(events[0].Text, ".") + ": " + working(events[0])).priority = min(b.priority, keepFight)
		}
	}
}

func (c chronicle) event(e rules.Event) *block {
	lead, text := "", e.Text
	switch e.Kind {
	case rules.EventSkipped:
		text = cited(text, e.Rule)
	case rules.EventRout, rules.EventEliminated, rules.EventSurrender, rules.EventObjective, rules.EventEdit:
		lead, text = text, ""
	}
	b := c.add(styleItem, lead, text).note(working(e))
	b.side, b.priority, b.notesPriority = e.Side, c.worthOf(e), keepRoll
	return b
}

// worthOf says how long an event is kept when the mail must be shortened.
func (c chronicle) worthOf(e rules.Event) priority {
	news := []rules.EventKind{
		rules.EventArrival, rules.EventLoss, rules.EventEliminated, rules.EventRout, rules.EventSurrender, rules.EventObjective, rules.EventSkipped, rules.EventEdit,
	}
	switch {
	case e.Loss > 0, slices.Contains(news, e.Kind), e.Kind == rules.EventLeader && !e.Routine, e.Kind == rules.EventMove && e.Side != c.side:
		return keepNews
	case e.Kind == rules.EventFire, e.Routine, isMarch(e):
		return keepMinor
	}
	return keepFight
}

// working is an event's arithmetic, with the rule by which to check it.
func working(e rules.Event) string {
	line := e.Working
	if line == "" && len(e.Dice) > 0 {
		line = strings.Join(append([]string{"rolled", strings.Join(each(e.Dice, Thousands), ", ")}, each(e.Mods, rules.Mod.String)...), " ")
	}
	if line == "" {
		return ""
	}
	return cited(line, e.Rule)
}

// sentences runs small events together in one paragraph, and says once what many pieces do alike.
func (c chronicle) sentences(events []rules.Event) {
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
	b := c.add(styleItem, "", strings.Join(each(distinct(endings), func(ending string) string {
		if names := distinct(subjects[ending]); len(names) > 1 {
			return "Each of " + list(names, "and") + ending
		} else if len(names) == 1 {
			return names[0] + ending
		}
		return ending
	}), " "))
	b.mark(events[0].Side, c.worthOf(events[0]))
}

func (c chronicle) storiesOfSides() {
	for _, side := range c.sides() {
		c.add(styleItem, "", strings.Join(c.storyOf(side), " ")).side = side
	}
}

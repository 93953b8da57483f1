package report

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"adjutant/rules"
)

const (
	longRun = 4  // the game turns from which events are told as a digest
	longDay = 12 // the hours beyond which a digest goes by corps
)

// long reports whether the events span too many turns to be told one by one.
func (t teller) long() bool {
	told := where(t.view.Events, func(e rules.Event) bool { return e.Kind != rules.EventTurn })
	return len(told) > 0 && told[len(told)-1].Turn-told[0].Turn+1 >= longRun
}

// split parts the events into those for a digest and the latest, which are told one by one.
func (t teller) split() (earlier, latest []rules.Event) {
	events := t.view.Events
	if !t.long() {
		return nil, events
	}
	acted := false
	for i, e := range slices.Backward(events) {
		if e.Kind == rules.EventTurn && acted {
			return events[:i], events[i:]
		}
		acted = acted || len(e.Path) > 0 || e.Target != ""
	}
	return events, nil
}

// digest tells events by the hour and by formation. Hours in a row with nothing but moves are told as one.
func (c chronicle) digest(events []rules.Event) {
	if len(events) == 0 {
		return
	}
	c.add(styleSmall, "", `By the hour, with a leader's name for his troops. "report turn N" tells any turn in full.`)
	var spans [][]rules.Event
	for len(events) > 0 {
		n := slices.IndexFunc(events, func(e rules.Event) bool { return c.hour(e.Turn) != c.hour(events[0].Turn) })
		if n < 0 {
			n = len(events)
		}
		if last := len(spans) - 1; last >= 0 && quiet(spans[last]) && quiet(events[:n]) {
			spans[last] = slices.Concat(spans[last], events[:n])
		} else {
			spans = append(spans, events[:n])
		}
		events = events[n:]
	}
	if len(spans) > longDay {
		c.leaderOf = corps
	}
	for _, span := range spans {
		c.section(styleSubheading, c.spanTitle(span[0].Turn, span[len(span)-1].Turn), c.over(span).byFormation)
	}
}

func quiet(events []rules.Event) bool {
	return !slices.ContainsFunc(events, func(e rules.Event) bool {
		return e.Target != "" || e.Loss > 0 || e.Kind == rules.EventArrival || e.Kind == rules.EventObjective
	})
}

// clock returns the time of a turn, or "" if the view lacks it.
func (sc scene) clock(turn int) string {
	if turn < 1 || turn > len(sc.view.Clocks) {
		return ""
	}
	return sc.view.Clocks[turn-1]
}

// hour is the same for the turns that begin within one hour of the clock.
func (sc scene) hour(turn int) int {
	at, err := time.Parse("January 2, 3:04pm", sc.clock(turn))
	if err != nil {
		return turn
	}
	return 24*at.YearDay() + at.Hour()
}

func (sc scene) spanTitle(first, last int) string {
	turns := fmt.Sprintf("Turn %d", first)
	if last > first {
		turns = fmt.Sprintf("Turns %d to %d", first, last)
	}
	return commas([]string{turns, sc.clock(first)})
}

// byFormation tells the events without their rolls: who came, moved, fought and lost.
func (c chronicle) byFormation() {
	for _, side := range c.sides() {
		c.listed(side, "arrivals", c.comers(side, len(c.pieces)), keepNews)
	}
	c.movesByFormation()
	c.listed("", "fighting", c.opponents(), keepFight)
	for _, side := range c.sides() {
		says := slices.Concat([]string{sentence(strings.Join(c.casualties(side), "; ")), sentence(c.fates(side, len(c.pieces), false))}, c.falls(side))
		if text := strings.TrimSpace(strings.Join(says, " ")); text != "" {
			c.add(styleItem, c.whose(side)+" losses:", text).mark(side, keepNews)
		}
	}
	c.add(styleItem, strings.Join(slices.Concat(c.captures(c.sides()[0]), c.captures(c.sides()[1])), " "), "").mark("", keepNews)
	c.owed(false)
}

// movesByFormation tells both sides' moves. A brief report leaves the reader's own to his roster.
func (c chronicle) movesByFormation() {
	for _, side := range c.sides() {
		if side != c.side {
			c.listed(side, "moves", c.movements(side), keepNews)
		} else if !c.brief {
			c.listed(side, "moves", c.movements(side), keepMinor)
		}
	}
}

// listed adds one item of a digest, unless it has no parts.
func (c chronicle) listed(side rules.Side, what string, parts []string, p priority) {
	if len(parts) > 0 {
		c.add(styleItem, capital(strings.TrimSpace(c.whose(side)+" "+what))+":", strings.Join(parts, "; ")+".").mark(side, p)
	}
}

// owed tells in their own words the events that no shorter telling may drop: skipped orders, the referee's
// changes, surrenders, and notes on the reader's command. With remarks it adds the notes on his single pieces.
func (c chronicle) owed(remarks bool) {
	var says []string
	for _, e := range c.view.Events {
		switch {
		case e.Kind == rules.EventEdit, e.Kind == rules.EventSurrender:
			c.event(e)
		case e.Kind == rules.EventSkipped:
			says = append(says, cited(e.Text, e.Rule))
		case e.Kind == rules.EventNote && e.Side == c.side && len(e.Dice) == 0 && (remarks || len(e.Units) == 0 || e.Label != ""):
			says = append(says, e.Text)
		}
	}
	for some := range slices.Chunk(distinct(says), mostInParagraph) {
		c.add(styleItem, "", strings.Join(some, " ")).mark(c.side, keepNews)
	}
}

// mostInParagraph is how many of those sentences are run together.
const mostInParagraph = 5

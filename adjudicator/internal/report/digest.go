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
func (w writer) long() bool {
	told := where(w.view.Events, func(e rules.Event) bool { return e.Kind != rules.EventTurn })
	return len(told) > 0 && told[len(told)-1].Turn-told[0].Turn+1 >= longRun
}

// split parts the events into those for a digest and the latest, which are told one by one.
func (w writer) split() (earlier, latest []rules.Event) {
	events := w.view.Events
	if !w.long() {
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
func (w writer) digest(events []rules.Event) {
	if len(events) == 0 {
		return
	}
	w.add(styleSmall, "", `By the hour, with a leader's name for his troops. "report turn N" tells any turn in full.`)
	var spans [][]rules.Event
	for len(events) > 0 {
		n := slices.IndexFunc(events, func(e rules.Event) bool { return w.hour(e.Turn) != w.hour(events[0].Turn) })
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
		w.leaderOf = corps
	}
	for _, span := range spans {
		w.section(styleSubheading, w.spanTitle(span[0].Turn, span[len(span)-1].Turn), w.over(span).byFormation)
	}
}

func quiet(events []rules.Event) bool {
	return !slices.ContainsFunc(events, func(e rules.Event) bool {
		return e.Target != "" || e.Loss > 0 || e.Kind == rules.EventArrival || e.Kind == rules.EventObjective
	})
}

// clock returns the time of a turn, or "" if the view lacks it.
func (w writer) clock(turn int) string {
	if turn < 1 || turn > len(w.view.Clocks) {
		return ""
	}
	return w.view.Clocks[turn-1]
}

// hour is the same for the turns that begin within one hour of the clock.
func (w writer) hour(turn int) int {
	at, err := time.Parse("January 2, 3:04pm", w.clock(turn))
	if err != nil {
		return turn
	}
	return 24*at.YearDay() + at.Hour()
}

func (w writer) spanTitle(first, last int) string {
	turns := fmt.Sprintf("Turn %d", first)
	if last > first {
		turns = fmt.Sprintf("Turns %d to %d", first, last)
	}
	return commas([]string{turns, w.clock(first)})
}

// byFormation tells the events without their rolls: who came, moved, fought and lost.
func (w writer) byFormation() {
	for _, side := range w.sides() {
		w.listed(side, "arrivals", w.comers(side, len(w.pieces)), keepNews)
	}
	w.movesByFormation()
	w.listed("", "fighting", w.opponents(), keepFight)
	for _, side := range w.sides() {
		says := slices.Concat([]string{sentence(strings.Join(w.casualties(side), "; ")), sentence(w.fates(side, len(w.pieces), false))}, w.falls(side))
		if text := strings.TrimSpace(strings.Join(says, " ")); text != "" {
			w.add(styleItem, w.whose(side)+" losses:", text).mark(side, keepNews)
		}
	}
	w.add(styleItem, strings.Join(slices.Concat(w.captures(w.sides()[0]), w.captures(w.sides()[1])), " "), "").mark("", keepNews)
	w.owed(false)
}

// movesByFormation tells both sides' moves. A brief report leaves the reader's own to his roster.
func (w writer) movesByFormation() {
	for _, side := range w.sides() {
		if side != w.side {
			w.listed(side, "moves", w.movements(side), keepNews)
		} else if !w.brief() {
			w.listed(side, "moves", w.movements(side), keepMinor)
		}
	}
}

// listed adds one item of a digest, unless it has no parts.
func (w writer) listed(side rules.Side, what string, parts []string, p priority) {
	if len(parts) > 0 {
		w.add(styleItem, capital(strings.TrimSpace(w.whose(side)+" "+what))+":", strings.Join(parts, "; ")+".").mark(side, p)
	}
}

// owed tells in their own words the events that no shorter telling may drop: skipped orders, the referee's
// changes, surrenders, and notes on the reader's command. With remarks it adds the notes on his single pieces.
func (w writer) owed(remarks bool) {
	var says []string
	for _, e := range w.view.Events {
		switch {
		case e.Kind == rules.EventEdit, e.Kind == rules.EventSurrender:
			w.event(e)
		case e.Kind == rules.EventSkipped:
			says = append(says, cited(e.Text, e.Rule))
		case e.Kind == rules.EventNote && e.Side == w.side && len(e.Dice) == 0 && (remarks || len(e.Units) == 0 || e.Label != ""):
			says = append(says, e.Text)
		}
	}
	for some := range slices.Chunk(distinct(says), mostInParagraph) {
		w.add(styleItem, "", strings.Join(some, " ")).mark(w.side, keepNews)
	}
}

// mostInParagraph is how many of those sentences are run together.
const mostInParagraph = 5

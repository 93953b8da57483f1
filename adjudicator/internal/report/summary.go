package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"adjutant/rules"
)

// maxHighlights is how many events the summary retells, beside its tally.
const maxHighlights = 4

// story tells in a few sentences what mattered, in the present tense as events do.
func (w writer) story() []string {
	var says []string
	if tally := w.tally(); tally != "" {
		says = append(says, tally)
	}
	highlights := slices.Concat(
		w.lastEvents(rules.EventSurrender), w.whoSuffered(rules.EventEliminated, "is destroyed", "are destroyed"),
		w.whoSuffered(rules.EventRout, "routs", "rout"), w.lastEvents(rules.EventObjective), w.lastEvents(rules.EventLeader),
		w.whoSuffered(rules.EventRetreat, "falls back", "fall back"), w.whoSuffered(rules.EventArrival, "comes up", "come up"))
	return append(says, highlights[:min(len(highlights), maxHighlights)]...)
}

func (w writer) summary() {
	says := w.story()
	title := ""
	if len(w.Notices) > 0 || w.Opening { // Otherwise it follows the banner, and needs none.
		title = "In brief"
	}
	w.section(styleHeading, title, func() {
		if o := w.view.Outcome; o != nil {
			w.add(stylePara, o.Text, "")
		}
		w.add(stylePara, "", strings.Join(says, " "))
	})
}

func (w writer) events(kinds ...rules.EventKind) []rules.Event {
	return where(w.view.Events, func(e rules.Event) bool { return slices.Contains(kinds, e.Kind) })
}

// tally counts the fights and what they cost, and names who suffers most.
func (w writer) tally() string {
	fights := len(w.events(rules.EventFire, rules.EventMelee))
	if fights == 0 {
		return w.marches()
	}
	bySide, byPiece, worst := map[rules.Side]int{}, map[string]int{}, ""
	guns, inMen := map[rules.Side]int{}, w.countsMen()
	for _, e := range w.view.Events {
		if e.Kind == rules.EventLeader { // His fall is told by itself, and is no loss of strength.
			continue
		}
		name, side := w.loser(e)
		if inMen && w.pieces[name].Kind == "artillery" {
			guns[side] += e.Loss
			continue
		}
		bySide[side] += e.Loss
		if byPiece[name] += e.Loss; byPiece[name] > byPiece[worst] {
			worst = name
		}
	}
	a, b := w.sides()[0], w.sides()[1]
	total := bySide[a] + bySide[b]
	if slices.ContainsFunc(w.view.Scores, func(s rules.Score) bool { return s.Lost < 0 && bySide[s.Side] == 0 }) {
		if w.side == "" {
			return fmt.Sprintf("The losses in %s are not known.", count(fights, "fight"))
		}
		return fmt.Sprintf("In %s you lose %s; the enemy's losses are not known.", count(fights, "fight"), w.strength(bySide[w.side], guns[w.side]))
	}
	if total+guns[a]+guns[b] == 0 {
		what := "strength"
		if inMen {
			what = "a man"
		}
		return fmt.Sprintf("Neither side loses %s in %s.", what, count(fights, "fight"))
	}
	and, theirs := " and", amount(bySide[b], "none")
	if guns[a]+guns[b] > 0 {
		and, theirs = ", and", w.strength(bySide[b], guns[b])
	}
	says := fmt.Sprintf("In %s %s %s%s %s %s",
		count(fights, "fight"), w.sideAndVerb(a, "lose"), w.strength(bySide[a], guns[a]), and, w.sideName(b, ""), theirs)
	if worst != "" && byPiece[worst] > 1 && byPiece[worst] < total {
		says += fmt.Sprintf("; %s suffers most, losing %d", worst, byPiece[worst])
	}
	return says + "."
}

// countsMen reports whether strength is in men, and a battery's in guns. No piece that is reckoned in points has a hundred.
func (w writer) countsMen() bool {
	return slices.ContainsFunc(w.view.Counters, func(c rules.Counter) bool { return max(c.Full, c.Strength) >= 100 })
}

func (w writer) strength(n, guns int) string {
	switch {
	case !w.countsMen():
		return amount(n, "no") + " strength"
	case guns == 0:
		return men(n)
	case n == 0:
		return count(guns, "gun")
	}
	return men(n) + " and " + count(guns, "gun")
}

func men(n int) string {
	if n == 1 {
		return "1 man"
	}
	return amount(n, "no") + " men"
}

func amount(n int, zero string) string {
	if n == 0 {
		return zero
	}
	return thousands(n)
}

// loser returns the piece that bore an event's loss, if it was one piece, and its side.
func (w writer) loser(e rules.Event) (string, rules.Side) {
	if e.Target != "" {
		return e.Target, cmp.Or(w.pieces[e.Target].Side, e.Side.Enemy())
	}
	if len(e.Units) == 1 {
		return e.Units[0], cmp.Or(w.pieces[e.Units[0]].Side, e.Side)
	}
	return "", e.Side
}

// marches sums up a time without fighting.
func (w writer) marches() string {
	var says []string
	for _, side := range w.sides() {
		moved := unitsOf(where(w.events(rules.EventMove), func(e rules.Event) bool { return e.Side == side }))
		if len(moved) > 0 {
			says = append(says, w.sideAndVerb(side, "move")+" "+few(moved, 3, "and"))
		}
	}
	if says == nil {
		return ""
	}
	return "No shot is fired: " + strings.Join(says, "; ") + "."
}

// lastEvents returns the text of the latest event of a kind, for each of the last two pieces that had one.
func (w writer) lastEvents(kind rules.EventKind) []string {
	var says []string
	told := map[string]bool{}
	for _, e := range slices.Backward(w.events(kind)) {
		if who := strings.Join(e.Units, " "); !told[who] && !e.Routine && len(says) < 2 {
			says, told[who] = slices.Insert(says, 0, e.Text), true
		}
	}
	return says
}

// whoSuffered tells in one sentence of all the pieces to which one thing happened.
func (w writer) whoSuffered(kind rules.EventKind, one, many string) []string {
	// A retreat with no path was only declared, or found its way closed.
	events := where(w.events(kind), func(e rules.Event) bool { return kind != rules.EventRetreat || len(e.Path) > 1 })
	switch names := unitsOf(events); len(names) {
	case 0:
		return nil
	case 1:
		return []string{names[0] + " " + one + "."}
	default:
		return []string{few(names, 4, "and") + " " + many + "."}
	}
}

func unitsOf(events []rules.Event) []string {
	var names []string
	for _, e := range events {
		names = append(names, e.Units...)
	}
	return distinct(names)
}

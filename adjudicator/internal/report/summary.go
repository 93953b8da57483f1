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

// summary tells in a few sentences what mattered, in the present tense as events do.
func (w writer) summary() {
	var says []string
	if tally := w.tally(); tally != "" {
		says = append(says, tally)
	}
	highlights := slices.Concat(
		w.latest(rules.EventSurrender), w.fate(rules.EventEliminated, "is destroyed", "are destroyed"),
		w.fate(rules.EventRout, "routs", "rout"), w.latest(rules.EventObjective), w.latest(rules.EventLeader),
		w.fate(rules.EventRetreat, "falls back", "fall back"), w.fate(rules.EventArrival, "comes up", "come up"))
	says = append(says, highlights[:min(len(highlights), maxHighlights)]...)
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
	for _, e := range w.view.Events {
		if e.Kind == rules.EventLeader { // His fall is told by itself, and is no loss of strength.
			continue
		}
		name, side := w.victim(e)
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
		return fmt.Sprintf("In %s you lose %s strength; the enemy's losses are not known.", count(fights, "fight"), amount(bySide[w.side], "no"))
	}
	if total == 0 {
		return fmt.Sprintf("Neither side loses strength in %s.", count(fights, "fight"))
	}
	says := fmt.Sprintf("In %s %s %s strength and %s %s",
		count(fights, "fight"), w.does(a, "lose"), amount(bySide[a], "no"), w.who(b, ""), amount(bySide[b], "none"))
	if worst != "" && byPiece[worst] > 1 && byPiece[worst] < total {
		says += fmt.Sprintf("; %s suffers most, losing %d", worst, byPiece[worst])
	}
	return says + "."
}

func amount(n int, zero string) string {
	if n == 0 {
		return zero
	}
	return thousands(n)
}

// victim returns the piece that bore an event's loss, if it was one piece, and its side.
func (w writer) victim(e rules.Event) (string, rules.Side) {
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
			says = append(says, w.does(side, "move")+" "+few(moved, 3, "and"))
		}
	}
	if says == nil {
		return ""
	}
	return "No shot is fired: " + strings.Join(says, "; ") + "."
}

// latest retells the last word on each of the last two pieces to which a kind of thing happened.
func (w writer) latest(kind rules.EventKind) []string {
	var says []string
	told := map[string]bool{}
	for _, e := range slices.Backward(w.events(kind)) {
		if who := strings.Join(e.Units, " "); !told[who] && len(says) < 2 {
			says, told[who] = slices.Insert(says, 0, e.Text), true
		}
	}
	return says
}

// fate tells in one sentence of all the pieces to which one thing happened.
func (w writer) fate(kind rules.EventKind, one, many string) []string {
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

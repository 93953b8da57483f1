package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"adjutant/rules"
)

// losses is the strength that some pieces have lost.
type losses struct {
	names []string
	by    map[string]int
}

func (w writer) lossesOf(side rules.Side) losses {
	lost := losses{by: map[string]int{}}
	for _, e := range w.view.Events {
		// A leader's fall is told by itself, and is no loss of strength.
		if name, its := w.loser(e); its == side && e.Loss > 0 && e.Kind != rules.EventLeader {
			if lost.by[name] == 0 {
				lost.names = append(lost.names, name)
			}
			lost.by[name] += e.Loss
		}
	}
	return lost
}

// sum adds up the losses of some pieces. Where strength is in men, a battery's is given apart.
func (w writer) sum(lost losses, names []string) (n, guns int) {
	for _, name := range names {
		if w.inGuns(name) {
			guns += lost.by[name]
		} else {
			n += lost.by[name]
		}
	}
	return n, guns
}

func (w writer) inGuns(name string) bool { return w.pieces[name].Kind == "artillery" && w.countsMen() }

// tally counts the fights and what they cost, and names who suffers most.
func (w writer) tally() string {
	fights := len(w.events(rules.EventFire, rules.EventMelee))
	if fights == 0 {
		return w.marches()
	}
	bySide, guns, worst, most := map[rules.Side]int{}, map[rules.Side]int{}, "", 0
	for _, side := range w.sides() {
		lost := w.lossesOf(side)
		bySide[side], guns[side] = w.sum(lost, lost.names)
		for _, name := range lost.names {
			if lost.by[name] > most && !w.inGuns(name) {
				worst, most = name, lost.by[name]
			}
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
		if w.countsMen() {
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
	if worst != "" && most > 1 && most < total && !w.long() {
		says += fmt.Sprintf("; %s suffers most, losing %d", worst, most)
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
		moved := each(w.formations(unitsOf(w.eventsOf(side, rules.EventMove)), superior), formation.name)
		if len(moved) > 0 {
			says = append(says, w.sideAndVerb(side, "move")+" "+few(moved, 3, "and"))
		}
	}
	if says == nil {
		return ""
	}
	return "No shot is fired: " + strings.Join(says, "; ") + "."
}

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

func (t teller) lossesOf(side rules.Side) losses {
	lost := losses{by: map[string]int{}}
	for _, e := range t.view.Events {
		// A leader's fall is told by itself, and is no loss of strength.
		if name, its := t.loser(e); its == side && e.Loss > 0 && e.Kind != rules.EventLeader {
			if lost.by[name] == 0 {
				lost.names = append(lost.names, name)
			}
			lost.by[name] += e.Loss
		}
	}
	return lost
}

// sum adds up the losses of some pieces. Where strength is in men, a battery's is given apart.
func (t teller) sum(lost losses, names []string) (n, guns int) {
	for _, name := range names {
		if t.inGuns(name) {
			guns += lost.by[name]
		} else {
			n += lost.by[name]
		}
	}
	return n, guns
}

func (t teller) inGuns(name string) bool { return t.pieces[name].Kind == "artillery" && t.countsMen() }

// tally counts the fights and what they cost, and names who suffers most.
func (t teller) tally() string {
	fights := len(t.events(rules.EventFire, rules.EventMelee))
	if fights == 0 {
		return t.marches()
	}
	bySide, guns, worst, most := map[rules.Side]int{}, map[rules.Side]int{}, "", 0
	for _, side := range t.sides() {
		lost := t.lossesOf(side)
		bySide[side], guns[side] = t.sum(lost, lost.names)
		for _, name := range lost.names {
			if lost.by[name] > most && !t.inGuns(name) {
				worst, most = name, lost.by[name]
			}
		}
	}
	a, b := t.sides()[0], t.sides()[1]
	total := bySide[a] + bySide[b]
	if slices.ContainsFunc(t.view.Scores, func(s rules.Score) bool { return s.Lost < 0 && bySide[s.Side] == 0 }) {
		if t.side == "" {
			return fmt.Sprintf("The losses in %s are not known.", count(fights, "fight"))
		}
		return fmt.Sprintf("In %s you lose %s; the enemy's losses are not known.", count(fights, "fight"), t.strength(bySide[t.side], guns[t.side]))
	}
	if total+guns[a]+guns[b] == 0 {
		what := "strength"
		if t.countsMen() {
			what = "a man"
		}
		return fmt.Sprintf("Neither side loses %s in %s.", what, count(fights, "fight"))
	}
	and, theirs := " and", amount(bySide[b], "none")
	if guns[a]+guns[b] > 0 {
		and, theirs = ", and", t.strength(bySide[b], guns[b])
	}
	says := fmt.Sprintf("In %s %s %s%s %s %s",
		count(fights, "fight"), t.sideAndVerb(a, "lose"), t.strength(bySide[a], guns[a]), and, t.sideName(b, ""), theirs)
	if worst != "" && most > 1 && most < total && !t.long() {
		says += fmt.Sprintf("; %s suffers most, losing %d", worst, most)
	}
	return says + "."
}

// countsMen reports whether strength is in men, and a battery's in guns. No piece that is reckoned in points has a hundred.
func (t teller) countsMen() bool {
	return slices.ContainsFunc(t.view.Counters, func(c rules.Counter) bool { return max(c.Full, c.Strength) >= 100 })
}

func (t teller) strength(n, guns int) string {
	switch {
	case !t.countsMen():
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
	return Thousands(n)
}

// loser returns the piece that bore an event's loss, if it was one piece, and its side.
func (t teller) loser(e rules.Event) (string, rules.Side) {
	if e.Target != "" {
		return e.Target, cmp.Or(t.pieces[e.Target].Side, e.Side.Enemy())
	}
	if len(e.Units) == 1 {
		return e.Units[0], cmp.Or(t.pieces[e.Units[0]].Side, e.Side)
	}
	return "", e.Side
}

// marches sums up a time without fighting.
func (t teller) marches() string {
	var says []string
	for _, side := range t.sides() {
		moved := each(t.formations(unitsOf(t.eventsOf(side, rules.EventMove)), superior), formation.name)
		if len(moved) > 0 {
			says = append(says, t.sideAndVerb(side, "move")+" "+few(moved, 3, "and"))
		}
	}
	if says == nil {
		return ""
	}
	return "No shot is fired: " + strings.Join(says, "; ") + "."
}

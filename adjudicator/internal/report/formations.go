package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"adjutant/rules"
)

// A formation is those of a leader's own units that something is told of. A unit without a leader is one by itself.
type formation struct {
	leader string
	units  []string
}

// name is the leader's, or that of the only unit.
func (f formation) name() string {
	if len(f.units) == 1 {
		return f.units[0]
	}
	return f.leader
}

// isUnit reports whether a piece fights. One that the view does not hold is taken to.
func isUnit(c rules.Counter) bool { return c.Kind != "leader" && c.Kind != "hq" && c.Kind != "wagon" }

func superior(c rules.Counter) string { return c.Superior }

func corps(c rules.Counter) string { return cmp.Or(c.Command, c.Superior) }

// formations groups the units among some pieces by their leaders, in the order in which they first come.
func (sc scene) formations(names []string, leaderOf func(rules.Counter) string) (all []formation) {
	for _, name := range names {
		c := sc.pieces[name]
		if !isUnit(c) {
			continue
		}
		leader := cmp.Or(leaderOf(c), name)
		i := slices.IndexFunc(all, func(f formation) bool { return f.leader == leader })
		if i < 0 {
			i, all = len(all), append(all, formation{leader: leader})
		}
		all[i].units = append(all[i].units, name)
	}
	return all
}

// mostNamed is how many of a formation's units are named when they arrive.
const mostNamed = 3

// comers names the formations of a side that have come on, and the leaders who came without troops.
// If they are more than most, it names their corps.
func (t teller) comers(side rules.Side, most int) []string {
	names := unitsOf(t.eventsOf(side, rules.EventArrival))
	came := t.formations(names, superior)
	alone := where(names, func(name string) bool {
		return t.pieces[name].Kind == "leader" && !slices.ContainsFunc(came, func(f formation) bool { return f.leader == name })
	})
	if len(came) > most {
		came, alone = t.formations(names, corps), nil
	}
	return append(each(came, func(f formation) string {
		switch {
		case len(f.units) == 1 && !slices.Contains(names, f.leader) || f.units[0] == f.leader:
			return f.name()
		case len(f.units) <= mostNamed:
			return f.leader + " (" + commas(f.units) + ")"
		}
		return f.leader + " (" + count(len(f.units), "unit") + ")"
	}), alone...)
}

// movements says where each of a side's formations has moved to: "Rodes to A23.21 (Oak Ridge)".
func (t teller) movements(side rules.Side) []string {
	events := where(t.eventsOf(side, rules.EventMove, rules.EventArrival), func(e rules.Event) bool { return len(e.Path) > 0 })
	ends := map[string]string{}
	for _, e := range events {
		for _, name := range e.Units {
			ends[name] = e.Path[len(e.Path)-1]
		}
	}
	return each(t.formations(unitsOf(events), t.leaderOf), func(f formation) string {
		return f.name() + " to " + t.spot(each(f.units, func(name string) string { return ends[name] }))
	})
}

// nearby is how many yards from a landmark a cell may be and still be called by its name.
const nearby = 400

// spot names the middlemost of some cells, and the landmark by it.
func (sc scene) spot(cells []string) string {
	centres := sc.centres()
	spread := func(from string) (sum float64) {
		for _, cell := range cells {
			sum += distance(centres[from], centres[cell])
		}
		return sum
	}
	cell := slices.MinFunc(cells, func(a, b string) int { return cmp.Compare(spread(a), spread(b)) })
	says := sc.cellName(cell)
	if at, known := centres[cell]; known {
		least := float64(nearby)
		for _, l := range sc.view.Board.Labels {
			if d := distance(l.At, at); d < least && l.Kind != "entry" {
				says, least = sc.cellName(cell)+" ("+l.Name+")", d
			}
		}
	}
	return says
}

// cellName puts the board's noun before a cell that is a bare number, which would read as a strength.
func (sc scene) cellName(cell string) string {
	if cell != "" && strings.Trim(cell, "0123456789") == "" && sc.view.Board != nil {
		return sc.view.Board.Noun + " " + cell
	}
	return cell
}

// opponents says which formations have fought which: "Heth against Wadsworth and Buford". The reader's come first.
func (t teller) opponents() []string {
	var ours []string
	foes := map[string][]string{}
	leader := func(name string) string { return cmp.Or(t.leaderOf(t.pieces[name]), name) }
	for _, e := range where(t.events(rules.EventFire, rules.EventMelee), func(e rules.Event) bool { return e.Target != "" }) {
		for _, name := range e.Units {
			own, foe := leader(name), leader(e.Target)
			if e.Side != t.sides()[0] {
				own, foe = foe, own
			}
			ours, foes[own] = append(ours, own), append(foes[own], foe)
		}
	}
	return each(distinct(ours), func(own string) string { return own + " against " + list(distinct(foes[own]), "and") })
}

// casualties gives what each of a side's formations has lost.
func (t teller) casualties(side rules.Side) []string {
	lost := t.lossesOf(side)
	return each(t.formations(lost.names, t.leaderOf), func(f formation) string {
		n, guns := t.sum(lost, f.units)
		if !t.countsMen() {
			return fmt.Sprint(f.name(), " ", n)
		}
		return f.name() + " " + t.strength(n, guns)
	})
}

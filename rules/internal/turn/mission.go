package turn

import (
	"cmp"
	"slices"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
)

// The verbs of formation orders.
const (
	Attack   = "attack"
	Defend   = "defend"
	March    = "march"
	Withdraw = "withdraw"
	Follow   = "follow"
	Halt     = "halt"
)

// MissionVerbs are the formation orders that every system has.
func MissionVerbs() []order.Verb {
	verb := func(word string, takes order.Takes, form, help string) order.Verb {
		return order.Verb{Word: word, Role: order.Mission, Subject: order.ByLeader, Takes: takes, Form: "LEADER " + word + form, Help: help}
	}
	attack := verb(Attack, order.Goal|order.Many, " PLACE|UNIT", "The staff takes his whole command against it, turn after turn, until you replace the order.")
	attack.Attacks = true
	return []order.Verb{
		attack,
		verb(Defend, order.Cells|order.Many|order.Maybe, " [PLACE]", "His command goes there, or stays where it is, and holds the ground."),
		verb(March, order.Cells, " PLACE [via PLACE...]", "His command goes there by the quickest way, and seeks no fight."),
		verb(Withdraw, order.Cells|order.Maybe, " [PLACE]", "His command breaks off and goes there, or toward your own edge."),
		verb(Follow, order.Units, " UNIT", "His command keeps close to a friend, and joins in its fight."),
		verb(Halt, 0, "", "Ends his formation order: his command does only what you tell each unit."),
	}
}

// CheckMission says why a formation order cannot be given to a piece, or returns
// nil. One may be given to a command that is still to arrive, or whose leader has fallen.
func (g *Game) CheckMission(u *army.Unit, s order.Step) *core.Refusal {
	if why := g.Unavailable(u); why != nil && u.Status != army.Due {
		return why
	}
	if len(s.Units) == 0 {
		return nil
	}
	target := g.Unit(s.Units[0])
	switch why := g.Unavailable(target); {
	case len(s.Units)+len(s.Cells) > 1:
		return core.Refuse("", "a formation order names one unit, or some ground").Try("Choose one.")
	case s.Verb == Attack && target.Side == u.Side:
		return core.Refuse("", "%s is on your own side", target.Name).Try(`To join it, write "%s follow %s".`, u.Name, target.Name)
	case s.Verb == Follow && (target.Side != u.Side || target == u || g.ServesUnder(target, u.ID)):
		return core.Refuse("", "%s can only follow a friend of another command", u.Name).Try(`Use "attack" or "march".`)
	case why != nil && (s.Verb == Attack || target.Status != army.Due):
		return why
	}
	return nil
}

// NewMission makes the formation order that a step gives to a piece.
func (g *Game) NewMission(u *army.Unit, s order.Step) *army.Mission {
	m := &army.Mission{Verb: s.Verb, Cells: g.Grammar.Goal(s), Via: s.Via}
	m.Goal = strings.TrimSpace(strings.TrimPrefix(g.Grammar.Format(order.Order{Steps: []order.Step{s}}), s.Verb))
	if s.Verb == March || s.Verb == Withdraw {
		m.Cells = s.Cells
	}
	if len(s.Units) > 0 {
		m.Target = s.Units[0]
	}
	if s.Along != "" {
		m.Via = slices.Concat(m.Via, roadWaypoints(g, u, s.Along, m))
	}
	if s.Verb == Defend && m.Cells == nil {
		m.Goal = army.InPlace
		for v := range g.Of(u.Side) {
			if v.Orderable() && v.IsCombatUnit() && (v == u || g.ServesUnder(v, u.ID)) {
				m.Cells = append(m.Cells, v.Where())
			}
		}
	}
	return m
}

// splitMissions divides an order into its formation orders and the piece's own steps.
func splitMissions(g *Game, o order.Order) (missions, actions order.Order) {
	missions, actions = o.Split(func(s *order.Step) bool { return g.Grammar.Verb(s.Verb).Role == order.Mission })
	missions.Posted = g.Own.Posted && missions.Steps != nil
	return missions, actions
}

// chooseMission settles formation orders that take effect at once. It returns the last whose conditions
// hold, or the first that is refused, and an event for each that it passes over.
func (f *facts) chooseMission(o order.Order) (chosen order.Order, passed []core.Event, why *core.Refusal) {
	for _, s := range o.Steps {
		s, events, why := f.first(o.Unit, s, func(s order.Step) *core.Refusal { return f.known().CheckMission(f.known().Unit(o.Unit), s) })
		if passed = append(passed, events...); s.Verb != "" {
			chosen = order.Order{Unit: o.Unit, Steps: []order.Step{s}}
		}
		if why != nil {
			return chosen, passed, why
		}
	}
	return chosen, passed, nil
}

// setMissions gives out formation orders, the highest leader's first. Each cancels the orders of his subordinates.
func setMissions(g *Game, orders []order.Order) {
	orders = slices.Clone(orders)
	slices.SortStableFunc(orders, func(a, b order.Order) int { return cmp.Compare(g.Unit(b.Unit).Rank, g.Unit(a.Unit).Rank) })
	for _, o := range orders {
		leader := g.Unit(o.Unit)
		for u := range g.Of(leader.Side) {
			if g.ServesUnder(u, leader.ID) {
				u.Mission = nil
			}
		}
		leader.Mission = g.NewMission(leader, o.Steps[0])
		g.EmitSecret(core.Labelled("Formation order", core.Event{Kind: core.EventOrder, Side: leader.Side, Units: []string{leader.Name}, Text: g.Grammar.Format(o) + "."}))
	}
}

// MissionOf returns the formation order that binds a piece, and the piece that it was given to.
func (g *Game) MissionOf(u *army.Unit) (*army.Mission, *army.Unit) {
	for ; u.ID != army.Nobody; u = g.Unit(u.Under) {
		if u.Mission != nil {
			return u.Mission, u
		}
	}
	return nil, nil
}

// passWaypoints drops the next waypoint of a formation order once a combat unit of that command has come near it.
func passWaypoints(g *Game, side core.Side) {
	for u := range g.CombatUnits(side) {
		if m, holder := g.MissionOf(u); m != nil && len(m.Via) > 0 && g.Field.Distance(u.At, m.Via[0]) <= waypointNear {
			passed := *m
			passed.Via = m.Via[1:]
			holder.Mission = &passed
		}
	}
}

const waypointNear = 2 // cells

// roadWaypoints returns the cell where a command joins a named road, and the cell where it leaves it for its goal.
func roadWaypoints(g *Game, u *army.Unit, name string, m *army.Mission) []field.Cell {
	road, goal := g.Grammar.Goal(order.Step{Cells: []field.Cell{field.Nowhere}, Place: name}), field.Nowhere
	if len(m.Cells) > 0 {
		goal = m.Cells[0]
	} else if m.Target != army.Nobody {
		goal = g.Unit(m.Target).Where()
	}
	var stops []field.Cell
	for _, near := range []field.Cell{u.Where(), goal} {
		if near != field.Nowhere {
			stops = append(stops, slices.MinFunc(road, func(a, b field.Cell) int { return g.Field.Distance(a, near) - g.Field.Distance(b, near) }))
		}
	}
	return slices.Compact(stops)
}

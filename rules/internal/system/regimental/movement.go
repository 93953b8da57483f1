package regimental

import (
	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/terrain"
	"adjutant/rules/internal/turn"
)

// movement moves a side's pieces one at a time, and brings on its reinforcements.
type movement turn.Phase

func (m movement) Run(g *turn.Game) {
	tactics.MoveAll(g, m.Side, []string{"move", "hold", "face", "column", "line", "limber", "unlimber", "mount", "dismount"}, battleOf(g).moveStep, takesObjectives)
	tactics.Occupy(g, m.Side, takesObjectives)
}

// moveStep carries out one step of a move order on the piece's copy.
func (b battle) moveStep(m *turn.Move, s order.Step) *core.Refusal {
	u, before := &m.Unit, m.Unit
	switch s.Verb {
	case "move":
		walked := len(m.Path)
		why := tactics.Walk(b.game, m, s)
		if trail := append([]field.Cell{m.From}, m.Path...); len(m.Path) > walked && !u.Formation.Deployed() {
			u.Facing = b.game.Field.Bearing(trail[len(trail)-2], u.At)
		}
		return why
	case "face":
		dir, why := tactics.FaceDirection(b.game, u, s)
		if why == nil {
			why = b.face(u, dir)
		}
		if u.Facing != before.Facing {
			m.Words = append(m.Words, "faces "+tactics.CompassPoint(dir))
		}
		return why
	}
	why := b.changeFormation(u, army.FormationOf(s.Verb))
	if u.Formation != before.Formation {
		m.Words = append(m.Words, u.Formation.Change())
	}
	return why
}

// changeFormation puts a unit, which may be a copy, into a formation and charges the cost.
func (b battle) changeFormation(u *army.Unit, to army.Formation) *core.Refusal {
	g := b.game
	switch why := u.MayForm(to, "R-3.5"); {
	case why != nil || to == u.Formation:
		return why
	case u.Is(army.Routed):
		return core.Refuse("R-6.3", "%s is routed, and must keep its formation", u.Name).Try("It must rally first.")
	case u.Is(army.Halted):
		return core.Refuse("R-3.4", "%s's move is over", u.Name).Try("Change formation before it enters an enemy zone of control.")
	}
	if why := g.House.MayChangeFormation(g, u, to); why != nil {
		return why
	}
	if u.At != field.Nowhere {
		m, cost := g.Mobility(u), b.sys.changeCost+g.House.ChangeCost(g, u)
		if m.Allowance-u.Spent < cost {
			return core.Refuse("R-3.5", "%q takes %s MP there, and %s has %s left", to.Verb(), m.Points(cost), u.Name, m.Points(max(0, m.Allowance-u.Spent))).
				Try("Move less far, or change formation next turn.")
		}
		u.Spent += cost
	}
	old := b.sys.fullAllowance(u)
	u.Formation = to
	u.Spent = (u.Spent*b.sys.fullAllowance(u) + old - 1) / old // it has spent the same share of its new allowance
	g.House.FormationChanged(g, u)
	return nil
}

// These are the reasons why a piece may be forbidden to enter a hex.
var (
	barEnemy      = turn.Prohibition{Rule: "R-3.3", Why: "cannot enter a hex that the enemy holds", Hint: "Move next to it, and fire or melee."}
	barUnlimbered = turn.Prohibition{Rule: "R-3.6", Why: "is unlimbered, and cannot move", Hint: `Begin its order with "limber".`}
	barUnarmed    = turn.Prohibition{Rule: "R-3.7", Why: "cannot fight as it is, and so cannot move next to the enemy except to join a friend"}
)

// fullAllowance returns the movement allowance of a piece in good order.
func (s *system) fullAllowance(u *army.Unit) int {
	if terrain.ModeOf(u) == terrain.Horse || u.Kind == army.Artillery && u.Has("horse") {
		return s.horse
	}
	return s.foot
}

// Mobility implements turn.System.
func (s *system) Mobility(g *turn.Game, u *army.Unit) turn.Mobility {
	mode, enemy, allowance := terrain.ModeOf(u), u.Side.Enemy(), s.fullAllowance(u)
	if u.Is(army.Disrupted | army.Routed) {
		allowance = allowance * s.disorder / 100
	}
	fixed, unarmed := u.Formation == army.Unlimbered, !u.IsTroops() || u.Is(army.Routed)
	return turn.Mobility{
		Allowance: allowance, Per: mp, Rates: s.terrain.Rates[mode],
		Terrain: func(from field.Cell, l field.Link) int { return s.terrain.Cost(g.Field, mode, from, l) },
		Enemy: func(_ field.Cell, l field.Link) (int, bool, *turn.Prohibition) {
			switch {
			case fixed:
				return 0, false, &barUnlimbered
			case g.Holds(enemy, l.To):
				return 0, false, &barEnemy
			case unarmed && g.HasAdjacent(enemy, l.To) && g.TopUnit(l.To) == nil:
				return 0, false, &barUnarmed
			}
			return 0, tactics.Zone(g, enemy, l.To) != nil, nil
		},
	}
}

// relocate moves a unit outside the movement phase. The leaders in its hex go with it if they would be left alone.
func relocate(g *turn.Game, u *army.Unit, path []field.Cell, event core.Event) {
	start := u.At
	event.Side, event.Units, event.Path = u.Side, []string{u.Name}, g.PathNames(start, path)
	g.Place(u, path[len(path)-1])
	if !g.Holds(u.Side, start) {
		for _, leader := range tactics.LeadersIn(g, u.Side, start) {
			g.Place(leader, u.At)
		}
	}
	g.Emit(event)
	g.House.Moved(g, u, start)
	tactics.Overrun(g, u, path)
	g.Push(tactics.Displace{Side: u.Side.Enemy()})
}

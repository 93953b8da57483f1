package brigade

import (
	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/terrain"
	"adjutant/rules/internal/turn"
)

// movement moves a side's pieces one at a time (B-9.12), and brings on its reinforcements (B-9.8a).
type movement turn.Phase

func (m movement) Run(g *turn.Game) {
	tactics.MoveAll(g, m.Side, []string{"move", "hold", "column", "line", "limber", "unlimber", "mount", "dismount"}, battleOf(g).moveStep, takesObjectives)
	tactics.Occupy(g, m.Side, takesObjectives) // cavalry may have dismounted on one
}

// moveStep carries out one step of a move order on the piece's copy.
func (b battle) moveStep(m *turn.Move, s order.Step) *core.Refusal {
	u := &m.Unit
	switch {
	case u.Is(army.Building):
		return core.Refuse("B-6.1a", "%s is building breastworks", u.Name).Try("It can build or move, but not both.")
	case u.Is(army.Fired) && s.Verb == "move":
		return core.Refuse("B-7.3", "%s fires this turn, and so cannot move", u.Name).Try("Choose one.")
	case s.Verb == "move":
		return tactics.Walk(b.game, m, s)
	}
	before := u.Formation
	if why := changeFormation(b.game, u, army.FormationOf(s.Verb)); why != nil || u.Formation == before {
		return why
	}
	if m.Words = append(m.Words, u.Formation.Change()); u.Formation == army.Dismounted && u.At != field.Nowhere {
		m.Ended = core.Refuse("B-9.7a", "dismounting ends %s's move", u.Name).Try("Move first, and then dismount.")
	}
	return nil
}

// These are the reasons why a piece may be forbidden to enter a hex.
var (
	barEnemy         = turn.Prohibition{Rule: "B-1.11", Why: "cannot enter a hex that the enemy holds", Hint: "Move next to it, and fire or melee."}
	barUnlimbered    = turn.Prohibition{Rule: "B-9.11", Why: "is unlimbered, and cannot move", Hint: `Begin its order with "limber".`}
	barLimbered      = turn.Prohibition{Rule: "B-9.16", Why: "is limbered, and cannot move next to the enemy"}
	barColumn        = turn.Prohibition{Rule: "B-9.51a", Why: "is in column, and cannot move next to the enemy", Hint: `Form "line" before the last hex.`}
	barWagon         = turn.Prohibition{Rule: "B-2.31d", Why: "is a wagon, and cannot move next to the enemy"}
	barLoneLeader    = turn.Prohibition{Rule: "B-13.2", Why: "cannot ride next to the enemy except to join a unit"}
	barNoCommand     = turn.Prohibition{Rule: "B-5.0", Why: "is out of command, and cannot move next to the enemy", Hint: "Bring its leader near for the next turn."}
	barNoCommandZone = turn.Prohibition{Rule: "B-5.6", Why: "is out of command, and cannot enter an enemy zone of control", Hint: barNoCommand.Hint}
	barShattered     = turn.Prohibition{Rule: "B-1.14b", Why: "is shattered, and cannot enter an enemy zone of control"}
	barRouted        = turn.Prohibition{Rule: "B-10.7h", Why: "is routed, and cannot move closer to the enemy or into his zone of control"}
	barNight         = turn.Prohibition{Rule: "B-16.0b", Why: "cannot enter an enemy zone of control at night"}
	barReturn        = turn.Prohibition{Rule: "B-9.15", Why: "cannot enter the zone of control of an enemy whose zone it has left"}
)

// allowance returns a piece's movement allowance for the turn, in whole points (B-9.1, B-10.7h, B-16.0b).
func allowance(g *turn.Game, u *army.Unit) int {
	points := 6
	if u.Kind == army.Wagon {
		points = 4
	} else if terrain.ModeOf(u) == terrain.Horse {
		points = 9
	}
	if u.Is(army.Routed) {
		points /= 2
	}
	if isNight(g) {
		points /= 2
	}
	return points
}

// Mobility implements turn.System.
func (s *system) Mobility(g *turn.Game, u *army.Unit) turn.Mobility {
	b, m := battleOf(g), terrain.ModeOf(u)
	e := &enemyEffects{battle: b, u: u}
	return turn.Mobility{
		Allowance: allowance(g, u) * mp, Per: mp, Rates: s.terrain.Rates[m], Enemy: e.step,
		Terrain: func(from field.Cell, l field.Link) int { return s.terrain.Cost(g.Field, m, from, l) },
	}
}

// enemyEffects works out how enemy units slow, stop or forbid the steps of one piece's move.
type enemyEffects struct {
	battle
	u       *army.Unit
	enemies []field.Cell // the enemy's positions, filled in when a routed unit first needs them
}

func (e *enemyEffects) step(from field.Cell, l field.Link) (extra int, stop bool, bar *turn.Prohibition) {
	enemy := e.u.Side.Enemy()
	if tactics.Zone(e.game, enemy, from) != nil && !e.game.House.Replaced("B-9.15") {
		extra = mp
	}
	switch {
	case e.u.Formation == army.Unlimbered:
		return 0, false, &barUnlimbered
	case e.game.Holds(enemy, l.To):
		return 0, false, &barEnemy
	case e.u.Is(army.Routed) && e.closer(from, l.To):
		return 0, false, &barRouted
	case !e.game.HasAdjacent(enemy, l.To):
		return extra, false, nil
	}
	stop = tactics.Zone(e.game, enemy, l.To) != nil // B-1.12b
	if bar = e.besideEnemy(l.To, stop); bar == nil && stop {
		bar = e.intoZone(l.To)
	}
	return extra, stop, bar
}

// besideEnemy returns what forbids the piece to enter a hex next to the enemy, or nil.
func (e *enemyEffects) besideEnemy(c field.Cell, zone bool) *turn.Prohibition {
	switch u := e.u; {
	case !u.IsCombatUnit() && !e.game.Holds(u.Side, c):
		return &barLoneLeader
	case u.Formation == army.Column:
		return &barColumn
	case u.Formation == army.Limbered:
		return &barLimbered
	case u.Kind == army.Wagon:
		return &barWagon
	case u.Is(army.OutOfCommand) && zone:
		return &barNoCommandZone
	case u.Is(army.OutOfCommand):
		return &barNoCommand
	}
	return nil
}

// intoZone returns what forbids the piece to enter a hex in an enemy zone of control, or nil.
func (e *enemyEffects) intoZone(c field.Cell) *turn.Prohibition {
	switch {
	case e.u.Is(army.Routed):
		return &barRouted
	case e.shattered(e.u):
		return &barShattered
	case isNight(e.game):
		return &barNight
	}
	for enemy := range e.game.Around(e.u.Side.Enemy(), e.u.Began) {
		if e.game.Field.Distance(enemy.At, c) == 1 && e.sys.Controls(e.game, enemy, e.u.Began) && e.sys.Controls(e.game, enemy, c) {
			return &barReturn
		}
	}
	return nil
}

// closer reports whether a step lessens the distance to the nearest enemy unit.
func (e *enemyEffects) closer(from, to field.Cell) bool {
	if e.enemies == nil {
		e.enemies = e.game.Positions(e.u.Side.Enemy())
	}
	return len(e.enemies) > 0 && e.game.Field.Nearest(to, e.enemies) < e.game.Field.Nearest(from, e.enemies)
}

// changeCost is the cost of any change of formation (B-9.5a, B-9.6, B-9.7a, B-9.7b).
const changeCost = 2 * mp

func changeRule(to army.Formation) string {
	switch to {
	case army.Limbered, army.Unlimbered:
		return "B-9.6"
	case army.Dismounted:
		return "B-9.7a"
	case army.Mounted:
		return "B-9.7b"
	}
	return "B-9.5a"
}

// changeFormation puts a piece, which may be a copy, into a formation and charges the cost.
func changeFormation(g *turn.Game, u *army.Unit, to army.Formation) *core.Refusal {
	switch why := u.MayForm(to, "B-9.4"); {
	case why != nil || to == u.Formation:
		return why
	case u.At == field.Nowhere: // B-9.8a
		u.Formation = to
		return nil
	}
	if why := mayChangeFormation(g, u, to); why != nil {
		return why
	}
	u.Formation, u.Spent = to, u.Spent+changeCost
	switch to {
	case army.Dismounted:
		u.Marks |= army.Halted
	case army.Mounted:
		left := 3 * mp
		if isNight(g) {
			left = mp
		}
		u.Spent = g.Mobility(u).Allowance - left
	}
	g.House.FormationChanged(g, u)
	return nil
}

func mayChangeFormation(g *turn.Game, u *army.Unit, to army.Formation) *core.Refusal {
	m := g.Mobility(u)
	switch left := m.Allowance - u.Spent; {
	case u.Is(army.Routed):
		return core.Refuse("B-10.7i", "%s is routed, and must keep its formation", u.Name).Try("It must rally first.")
	case u.Is(army.Fired):
		return core.Refuse("B-9.6", "%s fires this turn, and so cannot limber", u.Name).Try("Choose one.")
	case u.Is(army.Halted):
		return core.Refuse("B-1.12b", "%s's move ended when it entered an enemy zone of control", u.Name).Try("Change formation a hex earlier.")
	case to == army.Column && g.HasAdjacent(u.Side.Enemy(), u.At):
		return core.Refuse("B-9.5b", "%s cannot form column next to the enemy", u.Name).Try("Move away first.")
	case left < changeCost:
		return core.Refuse(changeRule(to), `"%s" takes 2 MP and %s has %s left`, to.Verb(), u.Name, m.Points(max(0, left))).
			Try("Move less far, or change formation next turn.")
	}
	return g.House.MayChangeFormation(g, u, to)
}

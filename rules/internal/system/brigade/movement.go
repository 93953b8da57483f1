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
}

// moveStep does one step of a move.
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

// The reasons why a step is forbidden.
var (
	barEnemy         = turn.Bar{Rule: "B-1.11", Why: "cannot enter a hex that the enemy holds", Hint: "Move next to it, and fire or melee."}
	barUnlimbered    = turn.Bar{Rule: "B-9.11", Why: "is unlimbered, and cannot move", Hint: `Begin its order with "limber".`}
	barLimbered      = turn.Bar{Rule: "B-9.16", Why: "is limbered, and cannot move next to the enemy"}
	barColumn        = turn.Bar{Rule: "B-9.51a", Why: "is in column, and cannot move next to the enemy", Hint: `Form "line" before the last hex.`}
	barWagon         = turn.Bar{Rule: "B-2.31d", Why: "is a wagon, and cannot move next to the enemy"}
	barLoneLeader    = turn.Bar{Rule: "B-13.2", Why: "cannot ride next to the enemy except to join a unit"}
	barNoCommand     = turn.Bar{Rule: "B-5.0", Why: "is out of command, and cannot move next to the enemy", Hint: "Bring its leader near for the next turn."}
	barNoCommandZone = turn.Bar{Rule: "B-5.6", Why: "is out of command, and cannot enter an enemy zone of control", Hint: barNoCommand.Hint}
	barShattered     = turn.Bar{Rule: "B-1.14b", Why: "is shattered, and cannot enter an enemy zone of control"}
	barRouted        = turn.Bar{Rule: "B-10.7h", Why: "is routed, and cannot move closer to the enemy or into his zone of control"}
	barNight         = turn.Bar{Rule: "B-16.0b", Why: "cannot enter an enemy zone of control at night"}
	barReturn        = turn.Bar{Rule: "B-9.15", Why: "cannot enter the zone of control of an enemy whose zone it has left"}
)

// allowance is a piece's movement for the turn, in whole points (B-9.1, B-10.7h, B-16.0b).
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
	w := &enemyEffects{battle: b, u: u}
	return turn.Mobility{
		Allowance: allowance(g, u) * mp, Per: mp, Rates: s.terrain.Rates[m], Enemy: w.step,
		Terrain: func(from field.Cell, l field.Link) int { return s.terrain.Cost(g.Field, m, from, l) },
	}
}

// enemyEffects works out what the enemy does to one piece's steps.
type enemyEffects struct {
	battle
	u       *army.Unit
	enemies []field.Cell // found when a routed unit first needs them
}

func (w *enemyEffects) step(from field.Cell, l field.Link) (extra int, stop bool, bar *turn.Bar) {
	enemy := w.u.Side.Enemy()
	if tactics.Zone(w.game, enemy, from) != nil && !w.game.House.Replaced("B-9.15") {
		extra = mp
	}
	switch {
	case w.u.Formation == army.Unlimbered:
		return 0, false, &barUnlimbered
	case w.game.Holds(enemy, l.To):
		return 0, false, &barEnemy
	case w.u.Is(army.Routed) && w.closer(from, l.To):
		return 0, false, &barRouted
	case !w.game.Beside(enemy, l.To):
		return extra, false, nil
	}
	stop = tactics.Zone(w.game, enemy, l.To) != nil // B-1.12b
	if bar = w.besideEnemy(l.To, stop); bar == nil && stop && w.u.Fights() {
		bar = w.intoZone(l.To)
	}
	return extra, stop, bar
}

func (w *enemyEffects) besideEnemy(c field.Cell, zone bool) *turn.Bar {
	switch u := w.u; {
	case !u.Fights() && !w.game.Holds(u.Side, c):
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

func (w *enemyEffects) intoZone(c field.Cell) *turn.Bar {
	switch {
	case w.u.Is(army.Routed):
		return &barRouted
	case w.shattered(w.u):
		return &barShattered
	case isNight(w.game):
		return &barNight
	}
	for enemy := range w.game.Around(w.u.Side.Enemy(), w.u.Began) {
		if w.game.Field.Distance(enemy.At, c) == 1 && w.sys.Controls(w.game, enemy, w.u.Began) && w.sys.Controls(w.game, enemy, c) {
			return &barReturn
		}
	}
	return nil
}

// closer reports whether a step lessens the distance to the nearest enemy unit.
func (w *enemyEffects) closer(from, to field.Cell) bool {
	if w.enemies == nil {
		w.enemies = w.game.Positions(w.u.Side.Enemy())
	}
	return len(w.enemies) > 0 && w.game.Field.Nearest(to, w.enemies) < w.game.Field.Nearest(from, w.enemies)
}

// changeCost is the price of any change of formation (B-9.5a, B-9.6, B-9.7a, B-9.7b).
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

// changeFormation puts a piece, which may be a copy, into a formation and pays for it.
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
	case to == army.Column && g.Beside(u.Side.Enemy(), u.At):
		return core.Refuse("B-9.5b", "%s cannot form column next to the enemy", u.Name).Try("Move away first.")
	case left < changeCost:
		return core.Refuse(changeRule(to), `"%s" takes 2 MP and %s has %s left`, to.Verb(), u.Name, m.Points(max(0, left))).
			Try("Move less far, or change formation next turn.")
	}
	return g.House.MayChangeFormation(g, u, to)
}

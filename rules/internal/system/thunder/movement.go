package thunder

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/system/thunder/charts"
	"adjutant/rules/internal/system/thunder/scenario"
	"adjutant/rules/internal/turn"
)

// movementRules carries out moves, both those that a player orders and those that the rules force (C-16).
type movementRules struct {
	game     *turn.Game
	charts   *charts.Charts
	scenario *scenario.Tables
	state    *battleState
	command  *commandState
	units    *unitRules
	chain    *chainRules
	radius   *radiusRules
	limits   *limitRules
	targets  *targetRules
	losses   *lossRules
	morale   *moraleRules
	mobility *mobilityRules
	stacking *stackRules
}

// moveVerbs are the steps of a piece's move.
func moveVerbs() []string {
	return []string{"move", "hold", "face", "column", "line", "limber", "unlimber", "mount", "dismount", "hasten", "extend", "rejoin", "detach", "merge", "top"}
}

// movement moves a side's pieces one at a time, each as far as its first close combat (C-16.1).
// The close combats follow, and then whatever their attackers were to do next (C-23.1d).
type movement struct {
	Side  core.Side `json:"side"`
	Again bool      `json:"again,omitempty"`
}

func (m movement) Run(g *turn.Game) {
	b, stage := on(g), turn.NoStaff
	if b.movement.repairBrigades(); !m.Again {
		stage = turn.Moving
		b.rally.markRecovery(m.Side)
		g.House.MoveStart(g, m.Side)
	}
	later := deferAfterCharges(g, m.Side)
	var moves []pieceMove
	for u, steps := range g.Orders(m.Side, stage, turn.Verbs(moveVerbs()...)) {
		if g.InDryRun() { // the staff must see each move before it gives the next
			b.movement.move(u, steps, false)
		} else {
			moves = append(moves, pieceMove{Unit: u.ID, Steps: steps})
		}
	}
	g.Push(append(asSteps(moves), chargeOrders{m, later})...)
}

// deferAfterCharges takes from a side's sheet the moves and close combats that follow each piece's first close combat.
func deferAfterCharges(g *turn.Game, side core.Side) []order.Order {
	var now, later []order.Order
	charging := map[army.ID]bool{}
	for _, o := range g.Sheet(side).Orders {
		first, rest := o, o
		first.Steps, rest.Steps = nil, nil
		for _, s := range o.Steps {
			if charging[o.Unit] && (s.Verb == "melee" || slices.Contains(moveVerbs(), s.Verb)) {
				rest.Steps = append(rest.Steps, s)
			} else {
				first.Steps, charging[o.Unit] = append(first.Steps, s), charging[o.Unit] || s.Verb == "melee"
			}
		}
		if first.Steps != nil {
			now = append(now, first)
		}
		if rest.Steps != nil {
			later = append(later, rest)
		}
	}
	g.Sheet(side).Orders = now
	return later
}

// pieceMove is one piece's move, or what is left of it after it has been shot at.
type pieceMove struct {
	Unit     army.ID      `json:"unit"`
	Steps    []order.Step `json:"steps"`
	DrewFire bool         `json:"braved,omitempty"` // the first step has drawn its fire
}

func (s pieceMove) Run(g *turn.Game) { on(g).movement.move(g.Unit(s.Unit), s.Steps, s.DrewFire) }

// move carries out a piece's steps of movement: runs of those that touch only itself, parted by those that touch others.
func (r *movementRules) move(u *army.Unit, steps []order.Step, drewFire bool) {
	for len(steps) > 0 {
		if why := r.game.Unavailable(u); why != nil {
			r.game.Skip(u, steps[0], why)
			return
		}
		n := slices.IndexFunc(steps, func(s order.Step) bool { return r.manoeuvre(u, s) != nil })
		if n == 0 {
			if why := r.manoeuvre(u, steps[0])(); why != nil {
				r.game.Skip(u, steps[0], why)
				return
			}
			steps = steps[1:]
			continue
		}
		if n < 0 {
			n = len(steps)
		}
		done, fire := r.march(u, steps[:n], drewFire)
		if fire != "" {
			r.game.Push(reactionFire{At: u.At, Caught: u.ID, Rule: fire}, pieceMove{u.ID, steps[done:], true})
		}
		if done < n {
			return
		}
		steps, drewFire = steps[n:], false
	}
}

// manoeuvre returns what carries out a step that touches other pieces or rolls dice, or nil for any other step.
func (r *movementRules) manoeuvre(u *army.Unit, s order.Step) func() *core.Refusal {
	switch s.Verb {
	case "hasten":
		return func() *core.Refusal { return r.hasten(u) }
	case "extend":
		return func() *core.Refusal { return r.extend(u, s) }
	case "rejoin":
		return func() *core.Refusal { return r.orderRejoin(u) }
	case "detach":
		return func() *core.Refusal { return r.detach(u, s) }
	case "merge":
		return func() *core.Refusal { return r.merge(u, s) }
	case "top":
		return func() *core.Refusal { return goOnTop(r.game, u, s) }
	}
	return nil
}

// automaticMoves finishes the moves that nobody need order.
type automaticMoves turn.Phase

func (l automaticMoves) Run(g *turn.Game) {
	b := on(g)
	b.movement.bringOn(l.Side)
	b.movement.followParents(l.Side)
	b.movement.recallLeaders(l.Side)
}

// movementEnd ends the movement phase (C-8.1c).
type movementEnd turn.Phase

func (c movementEnd) Run(g *turn.Game) {
	b := on(g)
	b.stacking.spreadOut(c.Side)
	b.movement.followParents(c.Side)
	b.stacking.checkLimits()
	b.stacking.faceTheEnemy(c.Side)
	b.supply.resupply(c.Side)
	b.state.MovementOver = true
}

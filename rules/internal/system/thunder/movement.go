package thunder

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/turn"
)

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
	if b.repairBrigades(); !m.Again {
		stage = turn.Moving
		b.markRecovery(m.Side)
		g.House.MoveStart(g, m.Side)
	}
	later := b.deferAfterCharges(m.Side)
	var moves []pieceMove
	for u, steps := range g.Orders(m.Side, stage, turn.Verbs(moveVerbs()...)) {
		if g.InDryRun() { // the staff must see each move before it gives the next
			b.move(u, steps, false)
		} else {
			moves = append(moves, pieceMove{Unit: u.ID, Steps: steps})
		}
	}
	g.Push(append(asSteps(moves), chargeOrders{m, later})...)
}

// deferAfterCharges takes from a side's sheet the moves and close combats that follow each piece's first close combat.
func (b battle) deferAfterCharges(side core.Side) []order.Order {
	var now, later []order.Order
	charging := map[army.ID]bool{}
	for _, o := range b.game.Sheet(side).Orders {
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
	b.game.Sheet(side).Orders = now
	return later
}

// pieceMove is one piece's move, or what is left of it after it has been shot at.
type pieceMove struct {
	Unit     army.ID      `json:"unit"`
	Steps    []order.Step `json:"steps"`
	DrewFire bool         `json:"braved,omitempty"` // the first step has drawn its fire
}

func (s pieceMove) Run(g *turn.Game) { on(g).move(g.Unit(s.Unit), s.Steps, s.DrewFire) }

// move carries out a piece's steps of movement: runs of those that touch only itself, parted by those that touch others.
func (b battle) move(u *army.Unit, steps []order.Step, drewFire bool) {
	for len(steps) > 0 {
		if why := b.game.Unavailable(u); why != nil {
			b.game.Skip(u, steps[0], why)
			return
		}
		n := slices.IndexFunc(steps, func(s order.Step) bool { return b.manoeuvre(u, s) != nil })
		if n == 0 {
			if why := b.manoeuvre(u, steps[0])(); why != nil {
				b.game.Skip(u, steps[0], why)
				return
			}
			steps = steps[1:]
			continue
		}
		if n < 0 {
			n = len(steps)
		}
		done, fire := b.march(u, steps[:n], drewFire)
		if fire != "" {
			b.game.Push(reactionFire{At: u.At, Caught: u.ID, Rule: fire}, pieceMove{u.ID, steps[done:], true})
		}
		if done < n {
			return
		}
		steps, drewFire = steps[n:], false
	}
}

// manoeuvre returns what carries out a step that touches other pieces or rolls dice, or nil for any other step.
func (b battle) manoeuvre(u *army.Unit, s order.Step) func() *core.Refusal {
	switch s.Verb {
	case "hasten":
		return func() *core.Refusal { return b.hasten(u) }
	case "extend":
		return func() *core.Refusal { return b.extend(u, s) }
	case "rejoin":
		return func() *core.Refusal { return b.orderRejoin(u) }
	case "detach":
		return func() *core.Refusal { return b.detach(u, s) }
	case "merge":
		return func() *core.Refusal { return b.merge(u, s) }
	case "top":
		return func() *core.Refusal { return b.goOnTop(u, s) }
	}
	return nil
}

// automaticMoves finishes the moves that nobody need order.
type automaticMoves turn.Phase

func (l automaticMoves) Run(g *turn.Game) {
	b := on(g)
	b.bringOn(l.Side)
	b.followParents(l.Side)
	b.recallLeaders(l.Side)
}

// movementEnd ends the movement phase (C-8.1c).
type movementEnd turn.Phase

func (c movementEnd) Run(g *turn.Game) {
	b := on(g)
	b.spreadOut(c.Side)
	b.followParents(c.Side)
	b.checkLimits()
	b.faceTheEnemy(c.Side)
	b.resupply(c.Side)
	b.state.MovementOver = true
}

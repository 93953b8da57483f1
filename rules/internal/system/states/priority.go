package states

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/turn"
)

// The grounds on which a formation is activated, the strongest first (S-47).
const (
	listed   = iota // after "activate"
	ordered         // a piece of it has a line
	arriving        // it has pieces to bring on
	unordered
)

// priorityOf ranks a formation, the least first. Among those without orders, which
// in a dry run are the staff's, the nearest to the enemy comes first.
func (b battle) priorityOf(leader *army.Unit) []int {
	var named []army.ID
	line := -1
	for i, o := range b.game.Sheet(leader.Side).Orders {
		if o.Unit == army.Nobody {
			named = append(named, o.Steps[0].Units...)
		} else if line < 0 && b.formationOf(b.game.Unit(o.Unit)) == leader {
			line = i
		}
	}
	if i := slices.Index(named, leader.ID); i >= 0 {
		return []int{listed, i}
	}
	if line >= 0 {
		return []int{ordered, line}
	}
	grounds, gap, enemies := unordered, field.Far, b.game.Positions(leader.Side.Enemy())
	for u := range b.game.Of(leader.Side) {
		if !u.Orderable() || b.formationOf(u) != leader {
			continue
		}
		if u.Status == army.Arriving && !b.game.InDryRun() {
			grounds = arriving
		}
		if u.Fights() && enemies != nil {
			gap = min(gap, b.game.Field.Nearest(u.Where(), enemies))
		}
	}
	return []int{grounds, gap}
}

// nextFormation returns the leader whose formation a side activates next, or nil.
func (b battle) nextFormation(side core.Side) *army.Unit {
	idle := b.unactivated(side)
	if idle == nil {
		return nil
	}
	return slices.MinFunc(idle, func(one, other *army.Unit) int { return slices.Compare(b.priorityOf(one), b.priorityOf(other)) })
}

// dryRunActivations runs a sheet as if all its formations were activated in a row and the enemy stood still.
func (b battle) dryRunActivations(side core.Side) {
	if leader := b.nextFormation(side); leader != nil {
		b.game.Push(activation{leader.ID}, round{Side: side})
		return
	}
	for _, o := range b.game.Take(side, func(*army.Unit, order.Step) bool { return true }) {
		if u := b.game.Unit(o.Unit); o.Unit != army.Nobody {
			b.game.Skip(u, o.Steps[0], core.Refuse("S-10", "%s's formation has had its chance to %s in this turn", b.formationOf(u).Name, o.Steps[0].Verb).
				Try("Leave it for the next."))
		}
	}
	b.game.Push(turn.CloseSheet{Side: side})
}

// checkActivateLines refuses, in a dry run, an "activate" line that names what cannot be.
func (b battle) checkActivateLines() {
	if !b.game.InDryRun() {
		return
	}
	side := b.game.DryRunSide()
	for _, o := range b.game.Sheet(side).Orders {
		if o.Unit != army.Nobody {
			continue
		}
		for _, u := range b.game.Each(o.Steps[0].Units) {
			if why := b.mayActivate(side, u); why != nil {
				b.game.Skip(u, o.Steps[0], why)
			}
		}
	}
}

func (b battle) mayActivate(side core.Side, u *army.Unit) *core.Refusal {
	switch leader := b.formationOf(u); {
	case u.Side != side:
		return core.Refuse("S-8", "%s is not one of your leaders", u.Name).Try("List your own.")
	case leader != u:
		return core.Refuse("S-2", "%s is part of %s's formation", u.Name, leader.Name).Try(`Write "activate %s".`, leader.Name)
	case slices.Contains(b.tracksOf().Acted, u.ID):
		return core.Refuse("S-10", "%s's formation has already been activated in this turn", u.Name).Try("Leave him out.")
	case !slices.Contains(b.unactivated(side), u):
		return b.game.Unavailable(u)
	}
	return nil
}

// dropUnusedOrders tells a side whose orders the end of the turn has overtaken, and clears its sheet.
func (b battle) dropUnusedOrders(side core.Side) {
	for _, leader := range b.unactivated(side) {
		if b.priorityOf(leader)[0] < unordered {
			b.game.EmitSecret(core.Event{
				Kind: core.EventSkipped, Rule: "S-11", Side: side, Units: []string{leader.Name},
				Text: "The turn ends before " + leader.Name + "'s formation is activated, and its moves and attacks lapse.",
			})
		}
	}
	*b.game.Sheet(side) = turn.Sheet{}
}

package thunder

import (
	"fmt"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/turn"
)

// closeRange is the distance from the enemy that troops may enter only under a complex order (C-10.1h.2).
const closeRange = 2

// nearGoal is the distance within which a force counts as being at its goal.
const nearGoal = 3

// stepBar returns a function that says why a piece's orders forbid a step. It returns nil if they forbid none.
func (r *limitRules) stepBar(mover *army.Unit) func(from field.Cell, l field.Link) *turn.Bar {
	if mover.Status == army.Absent || mover.Side != r.game.Mover || r.chain.independent(mover) {
		return nil
	}
	u := r.game.Unit(mover.ID)
	if bar := r.standstill(u); bar != nil {
		return func(field.Cell, field.Link) *turn.Bar { return bar }
	}
	if !isUnit(u) {
		return nil
	}
	may := r.mayCloseAt(u)
	if may == nil {
		return nil
	}
	var bar *turn.Bar
	return func(from field.Cell, l field.Link) *turn.Bar {
		if !nearEnemy(r.game, u.Side, l.To) || nearEnemy(r.game, u.Side, from) || may(l.To) {
			return nil
		}
		if bar == nil {
			bar = r.lacksOrder(u, fmt.Sprintf("come within %d hexes of the enemy", closeRange))
		}
		return bar
	}
}

// standstill says why a piece may not move at all, or returns nil.
func (r *limitRules) standstill(u *army.Unit) *turn.Bar {
	if r.radius.fixed(u) {
		bar, holder := &turn.Bar{Rule: "C-10.0c.1", Why: "moves only while an order calls for it"}, r.orders.holder(u)
		switch {
		case u.Kind == army.Leader:
			bar.Rule, bar.Why = "C-10.5d", "stands for a headquarters, and moves only while an order calls for it"
		case holder == u:
			bar.Rule = "C-10.6a"
		}
		bar.Hint = r.orders.waysToOrder(holder, "march ...")
		return bar
	}
	for at := r.units.brigadeOf(u); at.ID != army.Nobody && r.orders.current(at) == nil && !r.command.has(at, retreating); at = r.game.Unit(at.Under) {
		if d := r.orders.find(at, accepted.is); d != nil && d.Held && u.Active() {
			return &turn.Bar{Rule: "T-6.4b", Why: fmt.Sprintf("may not move while order %d waits for %s", d.Number, r.orders.waitsFor(d)), Hint: "It moves from the turn after that."}
		}
	}
	return nil
}

// mayCloseAt returns a test for the hexes where a unit may close with the enemy, or nil if it may anywhere (C-10.1h.1, C-10.1h.2).
func (r *limitRules) mayCloseAt(u *army.Unit) func(field.Cell) bool {
	holder := r.orders.holder(u)
	d, nowhere := r.orders.current(holder), func(field.Cell) bool { return false }
	outOfRadius := r.units.brigadeOf(u).Is(army.OutOfCommand) || r.game.Unit(r.units.brigadeOf(u).Under).Is(army.OutOfCommand) && r.units.brigadeOf(u) != holder
	switch {
	case r.command.has(holder, stopped):
		return nowhere
	case u.Began != field.Nowhere && nearEnemy(r.game, u.Side, u.Began), r.orders.expected(u, mayGetComplexOrder),
		r.orders.firedOn(u.Side, 2*r.game.Turn-2, func(other *army.Unit) bool { return r.orders.holder(other) == holder }):
		return nil
	case d == nil || !d.Complex || outOfRadius:
		return nowhere
	case d.Mission.Verb == turn.Attack || d.Mission.Cells == nil:
		return nil
	}
	ground := slices.Concat(d.Mission.Via, d.Mission.Cells)
	return func(c field.Cell) bool { return r.game.Field.Nearest(c, ground) <= nearGoal }
}

// lacksOrder explains which order a unit needs for some action, and how it could get one.
func (r *limitRules) lacksOrder(u *army.Unit, action string) *turn.Bar {
	holder := r.orders.holder(u)
	if r.command.has(holder, stopped) {
		return &turn.Bar{Rule: "C-10.3b", Why: "may not " + action + " in the turn that its attack stops", Hint: "It must fall back."}
	}
	lack := holder.Name + " has no order"
	if d := r.orders.current(holder); d != nil && d.Mission.Verb == turn.Attack {
		lack = "it is out of the radius of " + holder.Name + "'s order"
	} else if d != nil {
		lack = holder.Name + `'s order is only to "` + d.Text + `"`
	}
	return &turn.Bar{Rule: "C-10.1h.2", Why: "needs an order to attack before it may " + action + ", and " + lack, Hint: r.orders.waysToOrder(holder, "attack ...")}
}

// mayMelee says why a unit may not start a close combat (C-10.1h.2, C-23.1b). The unit may be a copy.
func mayMelee(g *turn.Game, mover, target *army.Unit) *core.Refusal {
	b := on(g)
	u := g.Unit(mover.ID)
	if !b.chain.independent(u) {
		if may := b.limits.mayCloseAt(u); may != nil && !may(target.At) {
			return b.limits.lacksOrder(u, "start a close combat").Refusal(u)
		}
		if holder := b.orders.holder(u); b.command.has(holder, isLooseCannon) && b.orders.current(holder).Mission.Verb != turn.Attack {
			return core.Refuse("C-10.2g.1", "%s is only to move in this turn", u.Name).Try("Leave the close combat out.")
		}
	}
	if superiors := b.radius.requiredSuperiors(u); len(superiors) > 0 && !b.orders.expected(u, mayGetOrder) && !b.radius.reaches(superiors[0], mover, target.At) {
		return core.Refuse("C-23.1b", "%s's radius does not reach %s", superiors[0].piece.Name, g.Field.Name(target.At)).Try("Move him nearer on an earlier line.")
	}
	return nil
}

// noteSheet flags the pieces that the sheet moves or holds, and sees that an attack order is obeyed (C-10.1g). A sheet that
// holds every brigade of an attack is refused. If an unaided sheet only leaves brigades out, the staff moves them.
func (r *limitRules) noteSheet(side core.Side) {
	held, named, sheet := map[army.ID]order.Step{}, map[army.ID]bool{}, r.game.Sheet(side)
	for _, o := range sheet.Orders {
		named[o.Unit] = true
		for _, s := range o.Steps {
			switch s.Verb {
			case "move", "melee":
				r.command.set(r.game.Unit(o.Unit), toldToMove)
			case "hold":
				held[o.Unit] = s
				r.command.set(r.game.Unit(o.Unit), toldToHold)
			}
		}
	}
	for _, d := range r.command.of(side).Log {
		holder := r.game.Unit(d.To)
		if d.Stage != inForce || d.Mission.Verb != turn.Attack || r.chain.independent(holder) || r.command.has(holder, mayGetOrder) {
			continue
		}
		troops := slices.DeleteFunc(r.orders.followers(holder), func(u *army.Unit) bool { return !r.units.isBrigade(u) || r.units.wrecked(u) })
		goes := func(u *army.Unit) bool {
			return held[u.ID].Verb == "" && (named[u.ID] || !slices.Contains(sheet.Ordered, u.ID)) || nearEnemy(r.game, side, u.Where())
		}
		if len(troops) == 0 || slices.ContainsFunc(troops, goes) {
			continue
		}
		if left := army.IDs(filter(troops, func(u *army.Unit) bool { return !named[u.ID] })); len(left) > 0 {
			sheet.Ordered = slices.DeleteFunc(slices.Clone(sheet.Ordered), func(id army.ID) bool { return slices.Contains(left, id) })
		} else if r.game.InDryRun() {
			r.game.Skip(troops[0], held[troops[0].ID], core.Refuse("C-10.1g", "%s's order to %q binds, and this holds back all his troops", holder.Name, d.Text).
				Try("Let one brigade go on. %s", r.orders.waysToOrder(holder, "defend")))
		}
	}
}

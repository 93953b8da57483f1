package thunder

import (
	"fmt"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/system/thunder/charts"
	"adjutant/rules/internal/system/thunder/scenario"
	"adjutant/rules/internal/turn"
)

// limitRules says which moves are forbidden by command radius, by orders and by a scenario's bounds.
type limitRules struct {
	game     *turn.Game
	charts   *charts.Charts
	scenario *scenario.Tables
	command  *commandState
	units    *unitRules
	chain    *chainRules
	orders   *orderRules
	radius   *radiusRules
}

// closeRange is how near the enemy troops come only under a complex order (C-10.1h.2).
const closeRange = 2

// nearGoal is how near its goal a force counts as there.
const nearGoal = 3

// nearEnemy reports whether an enemy unit is within closeQuarters of a hex.
func nearEnemy(g *turn.Game, side core.Side, c field.Cell) bool {
	enemy := side.Enemy()
	return g.Beside(enemy, c) || slices.ContainsFunc(g.Field.Links(c), func(l field.Link) bool { return g.Beside(enemy, l.To) })
}

// expected reports whether a dry run should let a player's own line count on an order that the dice may yet give.
func (r *orderRules) expected(u *army.Unit, what commandFlags) bool {
	own := func(u *army.Unit) bool { return slices.Contains(r.game.Sheet(u.Side).Ordered, u.ID) }
	if !r.game.InDryRun() || !r.command.randomPlay && !own(u) && !own(r.units.brigadeOf(u)) {
		return false
	}
	for u = r.units.brigadeOf(u); u.ID != army.Nobody; u = r.game.Unit(u.Under) {
		if r.command.has(u, what) {
			return true
		}
	}
	return false
}

// fixed reports whether a headquarters, or a leader who stands for one, has no order that lets it move (C-10.0c.1, C-10.5d, C-10.6a).
func (r *radiusRules) fixed(u *army.Unit) bool {
	if !u.Active() || u.Began == field.Nowhere || r.chain.independent(u) || u.Kind != army.HQ && !r.servesAsHQ(u) {
		return false
	}
	holder := r.orders.holder(u)
	d := r.orders.current(holder)
	return (d == nil || d.Settled) && !r.command.has(holder, stopped|retreating) && !r.orders.expected(u, mayGetOrder)
}

// stepBar returns what the chain of command says against each step of a piece, or nil if nothing.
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

// standstill says why a piece may not move at all.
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

// mayCloseAt returns where a unit may close with the enemy, or nil if anywhere (C-10.1h.1, C-10.1h.2).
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

// lacksOrder explains which order a unit lacks, and the ways open to give it one.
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

// reaches reports whether a radius runs to the hex that a unit attacks, from where the leader is or where he
// began, since the attack could have come before his move. An enemy zone in the unit's own hex does not cut it.
func (r *radiusRules) reaches(t superior, u *army.Unit, target field.Cell) bool {
	toll := r.leaderToll(u.Side)
	return slices.ContainsFunc([]field.Cell{t.piece.Where(), t.piece.Began}, func(post field.Cell) bool {
		if post == field.Nowhere {
			return false
		}
		_, _, found := r.game.Field.Seek(post, t.radius*mp, func(from field.Cell, l field.Link) (int, bool) {
			cost, stop := toll(from, l)
			return cost, stop && l.To != u.At
		}, func(c field.Cell) int { return mp / 2 * r.game.Field.Distance(c, target) })
		return found
	})
}

// mayEndMove is all that the chain of command says against a piece's ending its move in a hex.
func mayEndMove(g *turn.Game, mover *army.Unit, c field.Cell) *core.Refusal {
	b := on(g)
	u := g.Unit(mover.ID)
	if u.Side != g.Mover || !u.Active() || c == u.At || b.units.isExtension(u) || b.limits.limitOf(u).mayBeFreed {
		return nil
	}
	if why := b.limits.checkRadius(u, c); why != nil {
		return why
	}
	if why := b.limits.checkBounds(u, c); why != nil {
		return why
	}
	return b.limits.checkHighCommand(u, c)
}

// checkHighCommand holds a headquarters to its flight (C-10.4.1), and a leader to the way to his headquarters (C-10.0a).
func (r *limitRules) checkHighCommand(u *army.Unit, c field.Cell) *core.Refusal {
	if !r.chain.movesFirst(u) {
		return nil
	}
	if holder := r.orders.holder(u); r.command.has(holder, retreating) && r.chain.commandPost(holder) == u && !r.radius.rearward(u, c) {
		return core.Refuse("C-10.4.1", "in an emergency retreat %s must go at least %d MP to the rear", u.Name, leastHQRetreat).Try("Leave it to the staff, or go farther.")
	}
	d, hq := r.orders.find(u, accepted.is), r.chain.hqOf(u)
	if d != nil && hq != nil && !d.Read && d.From != army.Nobody && r.game.Field.Distance(c, hq.Where()) >= r.game.Field.Distance(u.Began, hq.Where()) {
		return core.Refuse("C-10.0a", "%s has accepted an order, and must ride to %s", u.Name, hq.Name).Try("Move him toward %s.", r.game.Field.Name(hq.Where()))
	}
	return nil
}

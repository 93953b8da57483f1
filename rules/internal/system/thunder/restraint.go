package thunder

import (
	"fmt"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/turn"
)

// closeRange is how near the enemy troops come only under a complex order (C-10.1h.2).
const closeRange = 2

// nearGoal is how near its goal a force counts as there.
const nearGoal = 3

// nearEnemy reports whether an enemy unit is within closeQuarters of a hex.
func (b battle) nearEnemy(side core.Side, c field.Cell) bool {
	enemy := side.Enemy()
	return b.game.Beside(enemy, c) || slices.ContainsFunc(b.game.Field.Links(c), func(l field.Link) bool { return b.game.Beside(enemy, l.To) })
}

// expected reports whether a dry run should let a player's own line count on an order that the dice may yet give.
func (b battle) expected(u *army.Unit, what commandFlags) bool {
	own := func(u *army.Unit) bool { return slices.Contains(b.game.Sheet(u.Side).Ordered, u.ID) }
	if !b.game.InDryRun() || !b.command.randomPlay && !own(u) && !own(b.brigadeOf(u)) {
		return false
	}
	for u = b.brigadeOf(u); u.ID != army.Nobody; u = b.game.Unit(u.Under) {
		if b.command.has(u, what) {
			return true
		}
	}
	return false
}

// fixed reports whether a headquarters, or a leader who stands for one, has no order that lets it move (C-10.0c.1, C-10.5d, C-10.6a).
func (b battle) fixed(u *army.Unit) bool {
	if !u.Active() || u.Began == field.Nowhere || b.independent(u) || u.Kind != army.HQ && !b.servesAsHQ(u) {
		return false
	}
	holder := b.holder(u)
	d := b.current(holder)
	return (d == nil || d.Settled) && !b.command.has(holder, stopped|retreating) && !b.expected(u, mayGetOrder)
}

// stepBar returns what the chain of command says against each step of a piece, or nil if nothing.
func (b battle) stepBar(mover *army.Unit) func(from field.Cell, l field.Link) *turn.Bar {
	if mover.Status == army.Absent || mover.Side != b.game.Mover || b.independent(mover) {
		return nil
	}
	u := b.game.Unit(mover.ID)
	if bar := b.standstill(u); bar != nil {
		return func(field.Cell, field.Link) *turn.Bar { return bar }
	}
	if !isUnit(u) {
		return nil
	}
	may := b.mayCloseAt(u)
	if may == nil {
		return nil
	}
	var bar *turn.Bar
	return func(from field.Cell, l field.Link) *turn.Bar {
		if !b.nearEnemy(u.Side, l.To) || b.nearEnemy(u.Side, from) || may(l.To) {
			return nil
		}
		if bar == nil {
			bar = b.lacksOrder(u, fmt.Sprintf("come within %d hexes of the enemy", closeRange))
		}
		return bar
	}
}

// standstill says why a piece may not move at all.
func (b battle) standstill(u *army.Unit) *turn.Bar {
	if b.fixed(u) {
		bar, holder := &turn.Bar{Rule: "C-10.0c.1", Why: "moves only while an order calls for it"}, b.holder(u)
		switch {
		case u.Kind == army.Leader:
			bar.Rule, bar.Why = "C-10.5d", "stands for a headquarters, and moves only while an order calls for it"
		case holder == u:
			bar.Rule = "C-10.6a"
		}
		bar.Hint = b.waysToOrder(holder, "march ...")
		return bar
	}
	for at := b.brigadeOf(u); at.ID != army.Nobody && b.current(at) == nil && !b.command.has(at, retreating); at = b.game.Unit(at.Under) {
		if d := b.find(at, accepted.is); d != nil && d.Held && u.Active() {
			return &turn.Bar{Rule: "T-6.4b", Why: fmt.Sprintf("may not move while order %d waits for %s", d.Number, b.waitsFor(d)), Hint: "It moves from the turn after that."}
		}
	}
	return nil
}

// mayCloseAt returns where a unit may close with the enemy, or nil if anywhere (C-10.1h.1, C-10.1h.2).
func (b battle) mayCloseAt(u *army.Unit) func(field.Cell) bool {
	holder := b.holder(u)
	d, nowhere := b.current(holder), func(field.Cell) bool { return false }
	outOfRadius := b.brigadeOf(u).Is(army.OutOfCommand) || b.game.Unit(b.brigadeOf(u).Under).Is(army.OutOfCommand) && b.brigadeOf(u) != holder
	switch {
	case b.command.has(holder, stopped):
		return nowhere
	case u.Began != field.Nowhere && b.nearEnemy(u.Side, u.Began), b.expected(u, mayGetComplexOrder),
		b.firedOn(u.Side, 2*b.game.Turn-2, func(other *army.Unit) bool { return b.holder(other) == holder }):
		return nil
	case d == nil || !d.Complex || outOfRadius:
		return nowhere
	case d.Mission.Verb == turn.Attack || d.Mission.Cells == nil:
		return nil
	}
	ground := slices.Concat(d.Mission.Via, d.Mission.Cells)
	return func(c field.Cell) bool { return b.game.Field.Nearest(c, ground) <= nearGoal }
}

// lacksOrder explains which order a unit lacks, and the ways open to give it one.
func (b battle) lacksOrder(u *army.Unit, action string) *turn.Bar {
	holder := b.holder(u)
	if b.command.has(holder, stopped) {
		return &turn.Bar{Rule: "C-10.3b", Why: "may not " + action + " in the turn that its attack stops", Hint: "It must fall back."}
	}
	lack := holder.Name + " has no order"
	if d := b.current(holder); d != nil && d.Mission.Verb == turn.Attack {
		lack = "it is out of the radius of " + holder.Name + "'s order"
	} else if d != nil {
		lack = holder.Name + `'s order is only to "` + d.Text + `"`
	}
	return &turn.Bar{Rule: "C-10.1h.2", Why: "needs an order to attack before it may " + action + ", and " + lack, Hint: b.waysToOrder(holder, "attack ...")}
}

// mayMelee says why a unit may not start a close combat (C-10.1h.2, C-23.1b). The unit may be a copy.
func mayMelee(g *turn.Game, mover, target *army.Unit) *core.Refusal {
	b := on(g)
	u := b.game.Unit(mover.ID)
	if !b.independent(u) {
		if may := b.mayCloseAt(u); may != nil && !may(target.At) {
			return b.lacksOrder(u, "start a close combat").Refusal(u)
		}
		if holder := b.holder(u); b.command.has(holder, isLooseCannon) && b.current(holder).Mission.Verb != turn.Attack {
			return core.Refuse("C-10.2g.1", "%s is only to move in this turn", u.Name).Try("Leave the close combat out.")
		}
	}
	if superiors := b.requiredSuperiors(u); len(superiors) > 0 && !b.expected(u, mayGetOrder) && !b.reaches(superiors[0], mover, target.At) {
		return core.Refuse("C-23.1b", "%s's radius does not reach %s", superiors[0].piece.Name, b.game.Field.Name(target.At)).Try("Move him nearer on an earlier line.")
	}
	return nil
}

// reaches reports whether a radius runs to the hex that a unit attacks, from where the leader is or where he
// began, since the attack could have come before his move. An enemy zone in the unit's own hex does not cut it.
func (b battle) reaches(t superior, u *army.Unit, target field.Cell) bool {
	toll := b.leaderToll(u.Side)
	return slices.ContainsFunc([]field.Cell{t.piece.Where(), t.piece.Began}, func(post field.Cell) bool {
		if post == field.Nowhere {
			return false
		}
		_, _, found := b.game.Field.Seek(post, t.radius*mp, func(from field.Cell, l field.Link) (int, bool) {
			cost, stop := toll(from, l)
			return cost, stop && l.To != u.At
		}, func(c field.Cell) int { return mp / 2 * b.game.Field.Distance(c, target) })
		return found
	})
}

// mayEndMove is all that the chain of command says against a piece's ending its move in a hex.
func mayEndMove(g *turn.Game, mover *army.Unit, c field.Cell) *core.Refusal {
	b := on(g)
	u := b.game.Unit(mover.ID)
	if u.Side != b.game.Mover || !u.Active() || c == u.At || b.isExtension(u) || b.limitOf(u).mayBeFreed {
		return nil
	}
	if why := b.checkRadius(u, c); why != nil {
		return why
	}
	if why := b.checkBounds(u, c); why != nil {
		return why
	}
	return b.checkHighCommand(u, c)
}

// checkHighCommand holds a headquarters to its flight (C-10.4.1), and a leader to the way to his headquarters (C-10.0a).
func (b battle) checkHighCommand(u *army.Unit, c field.Cell) *core.Refusal {
	if !b.movesFirst(u) {
		return nil
	}
	if holder := b.holder(u); b.command.has(holder, retreating) && b.commandPost(holder) == u && !b.rearward(u, c) {
		return core.Refuse("C-10.4.1", "in an emergency retreat %s must go at least %d MP to the rear", u.Name, leastHQRetreat).Try("Leave it to the staff, or go farther.")
	}
	d, hq := b.find(u, accepted.is), b.hqOf(u)
	if d != nil && hq != nil && !d.Read && d.From != army.Nobody && b.game.Field.Distance(c, hq.Where()) >= b.game.Field.Distance(u.Began, hq.Where()) {
		return core.Refuse("C-10.0a", "%s has accepted an order, and must ride to %s", u.Name, hq.Name).Try("Move him toward %s.", b.game.Field.Name(hq.Where()))
	}
	return nil
}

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

// radiusLimit is where one piece may end its move without leaving radius (C-10.5a.3).
//
// A sheet moves one piece at a time, and a division leader usually moves last. Until he has moved, a brigade may go to a hex
// if he could still reach a hex of his division from which he commands both that brigade and those that moved before it.
type radiusLimit struct {
	piece      army.ID
	superiors  []superior
	centres    []field.Cell    // where its superiors stand, or could still come to
	within     []hexSet        // the hexes in radius of each centre
	mayBeFreed bool            // in a dry run: the dice may yet give it an order that frees it
	division   *movingDivision // its division, if it is the leader or the leader may still move with it
	corps      *radiusLimit    // for a brigade whose leader is out of radius
	confined   bool            // it is in one of its radii, and may not cross open ground to another (T-2.4)
}

// movingDivision is a division in the middle of its move.
type movingDivision struct {
	leader *army.Unit
	limit  *radiusLimit // the leader's own limit
	kept   []*army.Unit // the brigades that he must not leave behind
	last   *army.Unit   // the brigade in hand, if none is to move after it and so none can take its place
}

func (r *limitRules) limitOf(u *army.Unit) *radiusLimit {
	if l := r.command.cachedLimit; l == nil || l.piece != u.ID {
		r.command.cachedLimit = r.newLimit(u)
		if r.chain.rank(u) == army.Division {
			r.command.cachedLimit.division = r.divisionOf(u, u)
		} else if r.ofStrayDivision(u) {
			r.command.cachedLimit.corps = r.corpsLimit(u)
		}
	}
	return r.command.cachedLimit
}

func (r *limitRules) newLimit(u *army.Unit) *radiusLimit {
	l := &radiusLimit{piece: u.ID, superiors: r.radius.requiredSuperiors(u), mayBeFreed: r.orders.expected(u, mayGetOrder)}
	for _, t := range l.superiors {
		posts := []field.Cell{t.piece.Where()}
		l.confined = l.confined || r.chain.markedIndependent(u) && u.Active() && r.radius.hexesWithin(t.piece.Where(), t.radius).has(u.At)
		if t.piece.Kind == army.Leader && r.mayYetMove(t.piece) {
			e := r.divisionOf(t.piece, u)
			if posts = r.commandHexes(e); u.IsTroops() && (!r.units.wrecked(u) || len(e.kept) == 0 && r.units.divisionWrecked(t.piece)) {
				l.division = e
			}
		}
		if ordered := r.game.Sheet(u.Side).Ordered; t.piece.Kind == army.HQ && t.piece.Began != field.Nowhere && len(ordered) > 0 &&
			!slices.Contains(ordered, t.piece.ID) && !r.command.has(r.orders.holder(t.piece), retreating) {
			posts = append(posts, t.piece.Began) // the player wrote his line before he knew where the staff would move the headquarters
		}
		for _, post := range posts {
			l.centres, l.within = append(l.centres, post), append(l.within, r.radius.hexesWithin(post, t.radius))
		}
	}
	return l
}

// mayYetMove reports whether a division leader is still free to ride after his brigades.
func (r *limitRules) mayYetMove(leader *army.Unit) bool {
	return leader.Spent == 0 && !leader.Is(army.Halted) && !r.radius.fixed(leader) && (!r.command.has(leader, toldToHold) || leader.Is(army.OutOfCommand))
}

// divisionOf finds the unwrecked brigades that a leader must not leave behind: those in radius that have moved, and those that will not move.
func (r *limitRules) divisionOf(leader, mover *army.Unit) *movingDivision {
	holder := r.orders.holder(leader)
	led := r.orders.current(holder) != nil || r.command.has(holder, stopped|retreating)
	toMove := func(u *army.Unit) bool {
		return u != mover && u.At == u.Began && (r.command.has(u, toldToMove) || led && !r.command.has(u, toldToHold))
	}
	follows := func(u *army.Unit) bool { // it has a line to move, or is left to a staff that may move it
		return toMove(u) && (r.command.has(u, toldToMove) || !r.command.randomPlay && !slices.Contains(r.game.Sheet(u.Side).Ordered, u.ID))
	}
	e, brigades := &movingDivision{leader: leader, limit: r.newLimit(leader)}, r.chain.brigades(leader)
	if r.units.isBrigade(mover) && !slices.ContainsFunc(brigades, follows) && !r.radius.servesAsHQ(leader) {
		e.last = mover
	}
	e.kept = slices.DeleteFunc(brigades, func(u *army.Unit) bool {
		if u == mover || r.units.wrecked(u) || u.Is(army.Routed|army.OutOfCommand) || u.Began == field.Nowhere || r.chain.markedIndependent(u) || r.orders.holder(u) == u {
			return true
		}
		return toMove(u) || u.At == u.Began && !r.radius.hexesWithin(leader.Where(), divisionRadius).has(u.At)
	})
	return e
}

// leaderMayCome reports whether a brigade's leader could still ride to it in a hex, and command the rest from there.
func (r *limitRules) leaderMayCome(l *radiusLimit, u *army.Unit, c field.Cell) bool {
	return u.IsTroops() && l.division != nil && r.mayCommandFrom(l.division, c)
}

// mayCommandFrom reports whether a leader who has yet to move could command from a hex.
func (r *limitRules) mayCommandFrom(e *movingDivision, c field.Cell) bool {
	leader := e.leader
	reached := c == leader.At || r.radius.hexesWithin(leader.Where(), r.charts.Rates[charts.Leader].Allowance/mp).has(c) && e.limit.allows(r.game.Field, leader, c)
	return reached && r.leftBehind(e, c) == nil
}

// commandHexes returns the hexes from which a leader could still command, among his own and those that his brigades hold or have left.
// A hex that has been left counts while a brigade may yet take it. For the last to move only those that the others hold do,
// since he must end with a unit (C-25.5); there may then be none. If no hex at all would serve, he commands from where he is.
func (r *limitRules) commandHexes(e *movingDivision) []field.Cell {
	var posts []field.Cell
	brigades := r.chain.brigades(e.leader)
	try := func(at field.Cell) {
		if at != field.Nowhere && !slices.Contains(posts, at) && r.mayCommandFrom(e, at) {
			posts = append(posts, at)
		}
	}
	for _, u := range brigades {
		try(u.At)
		try(u.Began)
	}
	if try(e.leader.Where()); posts == nil {
		return []field.Cell{e.leader.Where()}
	}
	if e.last == nil {
		return posts
	}
	held := army.Cells(filter(brigades, func(u *army.Unit) bool { return u != e.last }))
	return slices.DeleteFunc(posts, func(c field.Cell) bool { return !slices.Contains(held, c) })
}

// leftBehind returns a brigade that would be out of radius of a leader in a hex, and has not moved toward that hex. It returns nil if none is.
func (r *limitRules) leftBehind(e *movingDivision, at field.Cell) *army.Unit {
	for _, u := range e.kept {
		gap := r.game.Field.Distance(u.At, at)
		if gap >= r.game.Field.Distance(u.Began, at) && (gap > 2*divisionRadius || !r.radius.hexesWithin(at, divisionRadius).has(u.At)) {
			return u
		}
	}
	return nil
}

// covers reports whether a hex is in a piece's radius. Every hex is, if it need trace to nobody.
func (l *radiusLimit) covers(c field.Cell) bool {
	return len(l.superiors) == 0 || slices.ContainsFunc(l.within, func(s hexSet) bool { return s.has(c) })
}

// allows reports whether a hex is in a piece's radius, or nearer to it than where the piece began.
func (l *radiusLimit) allows(f *field.Field, u *army.Unit, c field.Cell) bool {
	if u.Began == field.Nowhere || l.covers(c) {
		return true
	}
	for i, anchor := range l.centres {
		if !l.confined && !l.within[i].has(u.Began) && f.Distance(c, anchor) < f.Distance(u.Began, anchor) {
			return true
		}
	}
	return false
}

// checkRadius says why command radius forbids a piece to end its move in a hex, or returns nil.
func (r *limitRules) checkRadius(u *army.Unit, c field.Cell) *core.Refusal {
	l := r.limitOf(u)
	if u.Kind == army.Leader && l.division != nil && !r.command.has(u, retreating) {
		if left := r.leftBehind(l.division, c); left != nil {
			return &core.Refusal{Rule: "C-10.5a.3", Why: "that would leave " + left.Name + " out of " + u.Name + "'s radius"}
		}
	}
	if l.corps != nil && !l.corps.allows(r.game.Field, u, c) {
		return &core.Refusal{Rule: "C-10.5a.3", Why: u.Name + "'s division is out of radius, and must go toward " + l.corps.superiors[0].piece.Name}
	}
	if l.allows(r.game.Field, u, c) || r.leaderMayCome(l, u, c) {
		return nil
	}
	switch to := l.superiors[0].piece; {
	case r.chain.markedIndependent(u):
		return &core.Refusal{Rule: "T-2.4", Why: u.Name + " must stay in the radius of a corps headquarters, or get into one"}
	case l.division != nil && len(l.centres) == 0 && r.leftBehind(l.division, c) != nil:
		return &core.Refusal{Rule: "C-10.5a.3", Why: u.Name + "'s move would leave " + to.Name + " no brigade's hex from which his radius reaches " + r.leftBehind(l.division, c).Name}
	case u.Is(army.OutOfCommand):
		return &core.Refusal{Rule: "C-10.5a.3", Why: u.Name + " is out of radius, and must go toward " + to.Name}
	default:
		return &core.Refusal{Rule: "C-10.5a.3", Why: "that would take " + u.Name + " out of " + to.Name + "'s radius"}
	}
}

// mayEndMove says why radius, bounds or orders forbid a piece to end its move in a hex, or returns nil.
func mayEndMove(g *turn.Game, mover *army.Unit, c field.Cell) *core.Refusal {
	b := on(g)
	u := g.Unit(mover.ID)
	if u.Side != g.Mover || !u.Active() || c == u.At {
		return nil
	}
	switch extension := b.units.isExtension(u); {
	case extension && b.orders.expected(u, mayGetOrder), !extension && b.limits.limitOf(u).mayBeFreed:
		return nil
	case extension, b.command.radiusWaived:
		return b.limits.checkGround(u, c)
	}
	if why := b.limits.checkRadius(u, c); why != nil {
		return why
	}
	if why := b.limits.checkGround(u, c); why != nil {
		return why
	}
	return b.limits.checkHighCommand(u, c)
}

// checkHighCommand makes a retreating headquarters go far enough (C-10.4.1), keeps a stopped one from advancing (C-10.3b),
// and makes a leader with a new order or post ride toward his own (C-10.0a, C-25.4a).
func (r *limitRules) checkHighCommand(u *army.Unit, c field.Cell) *core.Refusal {
	if !r.chain.movesFirst(u) {
		return nil
	}
	switch holder := r.orders.holder(u); {
	case r.chain.commandPost(holder) != u:
	case r.command.has(holder, retreating) && !r.radius.rearward(u, c):
		return core.Refuse("C-10.4.1", "in an emergency retreat %s must go at least %d MP to the rear", u.Name, leastHQRetreat).Try("Leave it to the staff, or go farther.")
	case r.command.has(holder, stopped) && r.orders.current(holder) == nil && u.Began != field.Nowhere && !r.radius.toTheRear(u, c):
		return core.Refuse("C-10.3b", "the attack has stopped, and %s may only fall back", u.Name).Try("Move it to the rear, or leave it where it is.")
	}
	hq := r.orders.summons(u)
	if hq == nil || r.game.Field.Distance(c, hq.Where()) < r.game.Field.Distance(u.Began, hq.Where()) {
		return nil
	}
	why := core.Refuse("C-10.0a", "%s has accepted an order, and must ride to %s", u.Name, hq.Name)
	if r.command.has(u, newInPost) {
		why = core.Refuse("C-25.4a", "%s has been promoted, and must ride to %s", u.Name, hq.Name)
	}
	return why.Try("Move him toward %s.", r.game.Field.Name(hq.Where()))
}

// closeRange is the distance from the enemy that troops may enter only under a complex order (C-10.1h.2).
const closeRange = 2

// nearGoal is the distance within which a force counts as being at its goal.
const nearGoal = 3

// stepBar returns a function that says why a piece's orders forbid a step. It returns nil if they forbid none.
func (r *limitRules) stepBar(mover *army.Unit) func(from field.Cell, l field.Link) *turn.Prohibition {
	if mover.Status == army.Absent || mover.Side != r.game.Mover || r.chain.independent(mover) {
		return nil
	}
	u := r.game.Unit(mover.ID)
	if bar := r.standstill(u); bar != nil {
		return func(field.Cell, field.Link) *turn.Prohibition { return bar }
	}
	if !isUnit(u) {
		return nil
	}
	fence, may := r.fence(u), r.mayCloseAt(u)
	if may == nil {
		return fence
	}
	var bar *turn.Prohibition
	return func(from field.Cell, l field.Link) *turn.Prohibition {
		if fence != nil {
			if crossed := fence(from, l); crossed != nil {
				return crossed
			}
		}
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
func (r *limitRules) standstill(u *army.Unit) *turn.Prohibition {
	if r.radius.fixed(u) && r.beyondBounds(u, u.At) == 0 {
		bar, holder := &turn.Prohibition{Rule: "C-10.0c.1", Why: "moves only while an order calls for it"}, r.orders.holder(u)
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
			return &turn.Prohibition{Rule: "T-6.4b", Why: fmt.Sprintf("may not move while order %d waits for %s", d.Number, r.orders.waitsFor(d)), Hint: "It moves from the turn after that."}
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
	case d.Mission.Verb == turn.Attack || r.command.has(holder, isLooseCannon):
		return nil
	}
	ground := r.groundOf(u.Side, &d.Mission)
	return func(c field.Cell) bool { return distanceTo(r.game, c, ground) <= nearGoal }
}

// groundOf returns the hexes that an order names, and those of the friend whom it names and of his command.
func (r *limitRules) groundOf(side core.Side, m *army.Mission) []field.Cell {
	friend := r.chain.named(m.Target)
	friends := collect(r.game.Active(side), func(u *army.Unit) bool { return u == friend || r.game.ServesUnder(u, friend.ID) })
	return slices.Concat(m.Via, m.Cells, army.Cells(friends))
}

// lacksOrder explains which order a unit needs for some action, and how it could get one.
func (r *limitRules) lacksOrder(u *army.Unit, action string) *turn.Prohibition {
	holder := r.orders.holder(u)
	if r.command.has(holder, stopped) {
		return &turn.Prohibition{Rule: "C-10.3b", Why: "may not " + action + " in the turn that its attack stops", Hint: "It must fall back."}
	}
	lack := holder.Name + " has no order"
	if d := r.orders.current(holder); d != nil && d.Mission.Verb == turn.Attack {
		lack = "it is out of the radius of " + holder.Name + "'s order"
	} else if d != nil {
		lack = holder.Name + `'s order is only to "` + d.Text + `"`
	}
	return &turn.Prohibition{Rule: "C-10.1h.2", Why: "needs an order to attack before it may " + action + ", and " + lack, Hint: r.orders.waysToOrder(holder, "attack ...")}
}

// mayMelee says why a unit may not start a close combat (C-10.1h.2, C-23.1b, T-6.4b, T-6.6b, T-OA.2). The unit may be a copy.
func mayMelee(g *turn.Game, mover, target *army.Unit) *core.Refusal {
	b := on(g)
	u := g.Unit(mover.ID)
	if why := b.limits.checkBounds(u, target.At); why != nil {
		return why
	}
	if !b.chain.independent(u) {
		if bar := b.limits.standstill(u); bar != nil {
			return bar.Refusal(u)
		}
		if may := b.limits.mayCloseAt(u); may != nil && !may(target.At) {
			return b.limits.lacksOrder(u, "start a close combat").Refusal(u)
		}
		if holder := b.orders.holder(u); b.command.has(holder, isLooseCannon) && b.orders.current(holder).Mission.Verb != turn.Attack {
			return core.Refuse("C-10.2g.1", "%s is only to move in this turn", u.Name).Try("Leave the close combat out.")
		}
	}
	return b.limits.checkReach(mover, target.At)
}

// checkReach says why command radius does not run from a unit's headquarters, through its leader, to the hex that it attacks (C-23.1b).
func (r *limitRules) checkReach(mover *army.Unit, target field.Cell) *core.Refusal {
	u := r.game.Unit(mover.ID)
	superiors := r.radius.requiredSuperiors(u)
	if len(superiors) == 0 || r.orders.expected(u, mayGetOrder) {
		return nil
	}
	leader := superiors[0].piece
	if !r.radius.reaches(superiors[0], mover, target) {
		return core.Refuse("C-23.1b", "%s's radius does not reach %s", leader.Name, r.game.Field.Name(target)).Try("Move him nearer on an earlier line.")
	}
	if leader.Is(army.OutOfCommand) && len(r.radius.requiredSuperiors(leader)) > 0 && !r.radius.inCommand(leader) {
		return core.Refuse("C-23.1b", "%s is out of his headquarters' radius", leader.Name).Try("Bring him into it on an earlier line, or give him a goal.")
	}
	return nil
}

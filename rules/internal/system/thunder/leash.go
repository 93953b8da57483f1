package thunder

import (
	"math/big"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/system/thunder/charts"
)

type radiusKey struct {
	from   field.Cell
	points int
}

// hexSet has a bit for each field.Cell.
type hexSet struct{ bits *big.Int }

func (s hexSet) has(c field.Cell) bool { return s.bits.Bit(int(c)) == 1 }

func (r *radiusRules) hexesWithin(from field.Cell, points int) hexSet {
	key := radiusKey{from, points}
	if set, known := r.radii.Load(key); known {
		return set.(hexSet)
	}
	set := hexSet{new(big.Int)}
	for _, stop := range r.game.Field.Explore(from, points*mp, func(at field.Cell, l field.Link) (int, bool) {
		return r.charts.Cost(r.game.Field, charts.Leader, at, l, 0), false
	}) {
		set.bits.SetBit(set.bits, int(stop.Cell), 1)
	}
	r.radii.Store(key, set)
	return set
}

// radiusLimit is where one piece may end its move without leaving radius (C-10.5a.3).
//
// A sheet moves one piece at a time, and a division leader mostly moves last.
// So until he has moved, a brigade may go wherever he could still ride to a
// hex of his division and have in radius both it and those that moved before it.
type radiusLimit struct {
	piece      army.ID
	superiors  []superior
	centres    []field.Cell    // where its superiors stand, or could still come to
	within     []hexSet        // their radii
	mayBeFreed bool            // the dice may yet free it
	order      *dispatch       // that binds it, if any
	division   *movingDivision // of its leader, if he may yet ride with it; or its own, if it is he
}

// movingDivision is a division in the middle of its move.
type movingDivision struct {
	leader *army.Unit
	limit  *radiusLimit // his own
	kept   []*army.Unit // the brigades that he must not leave behind
}

func (r *limitRules) limitOf(u *army.Unit) *radiusLimit {
	if l := r.command.cachedLimit; l == nil || l.piece != u.ID {
		r.command.cachedLimit = r.newLimit(u)
		if r.chain.rank(u) == army.Division {
			r.command.cachedLimit.division = r.divisionOf(u, u)
		}
	}
	return r.command.cachedLimit
}

func (r *limitRules) newLimit(u *army.Unit) *radiusLimit {
	l := &radiusLimit{piece: u.ID, superiors: r.radius.requiredSuperiors(u), order: r.orders.current(r.orders.holder(u)), mayBeFreed: r.orders.expected(u, mayGetOrder)}
	for _, t := range l.superiors {
		posts := []field.Cell{t.piece.Where()}
		if t.piece.Kind == army.Leader && t.piece.Spent == 0 && !t.piece.Is(army.Halted) && !r.radius.fixed(t.piece) {
			e := r.divisionOf(t.piece, u)
			if posts = r.commandHexes(e); u.Troops() && (!r.units.wrecked(u) || len(e.kept) == 0 && r.units.divisionWrecked(t.piece)) {
				l.division = e
			}
		}
		if ordered := r.game.Sheet(u.Side).Ordered; t.piece.Kind == army.HQ && t.piece.Began != field.Nowhere && len(ordered) > 0 &&
			!slices.Contains(ordered, t.piece.ID) && !r.command.has(r.orders.holder(t.piece), retreating) {
			posts = append(posts, t.piece.Began) // the player wrote his line before he knew where the staff would take it
		}
		for _, post := range posts {
			l.centres, l.within = append(l.centres, post), append(l.within, r.radius.hexesWithin(post, t.radius))
		}
	}
	return l
}

// divisionOf gathers the sound brigades that a leader may not leave: those in radius that have moved, and those that will not.
func (r *limitRules) divisionOf(leader, mover *army.Unit) *movingDivision {
	holder := r.orders.holder(leader)
	led := r.orders.current(holder) != nil || r.command.has(holder, stopped|retreating)
	return &movingDivision{leader, r.newLimit(leader), slices.DeleteFunc(r.chain.brigades(leader), func(u *army.Unit) bool {
		if u == mover || r.units.wrecked(u) || u.Is(army.Routed|army.OutOfCommand) || u.Began == field.Nowhere || r.chain.markedIndependent(u) || r.orders.holder(u) == u {
			return true
		}
		return u.At == u.Began && (r.command.has(u, toldToMove) || led && !r.command.has(u, toldToHold) || !r.radius.hexesWithin(leader.Where(), divisionRadius).has(u.At))
	})}
}

// mayCommandFrom reports whether a leader who has yet to move could command from a hex.
func (r *limitRules) mayCommandFrom(e *movingDivision, c field.Cell) bool {
	leader := e.leader
	reached := c == leader.At || r.radius.hexesWithin(leader.Where(), r.charts.Rates[charts.Leader].Allowance/mp).has(c) && e.limit.allows(r.game.Field, leader, c)
	return reached && r.leftBehind(e, c) == nil
}

// commandHexes returns the hexes from which a leader could still command: his own, and those that his
// brigades hold or have left. So the post that allowed one move is still there to judge the next.
func (r *limitRules) commandHexes(e *movingDivision) []field.Cell {
	var posts []field.Cell
	try := func(at field.Cell) {
		if at != field.Nowhere && !slices.Contains(posts, at) && r.mayCommandFrom(e, at) {
			posts = append(posts, at)
		}
	}
	for _, u := range r.chain.brigades(e.leader) {
		try(u.At)
		try(u.Began)
	}
	try(e.leader.Where())
	if posts == nil {
		return []field.Cell{e.leader.Where()}
	}
	return posts
}

// leftBehind returns a brigade that a leader in a hex would neither command nor have drawn nearer, or nil.
func (r *limitRules) leftBehind(e *movingDivision, at field.Cell) *army.Unit {
	for _, u := range e.kept {
		gap := r.game.Field.Distance(u.At, at)
		if gap >= r.game.Field.Distance(u.Began, at) && (gap > 2*divisionRadius || !r.radius.hexesWithin(at, divisionRadius).has(u.At)) {
			return u
		}
	}
	return nil
}

func (l *radiusLimit) covers(c field.Cell) bool {
	return slices.ContainsFunc(l.within, func(s hexSet) bool { return s.has(c) })
}

// allows reports whether a hex is in a piece's radius, or nearer to it than where the piece began.
func (l *radiusLimit) allows(f *field.Field, u *army.Unit, c field.Cell) bool {
	if len(l.superiors) == 0 || u.Began == field.Nowhere || l.covers(c) {
		return true
	}
	for i, anchor := range l.centres {
		if !l.within[i].has(u.Began) && f.Distance(c, anchor) < f.Distance(u.Began, anchor) {
			return true
		}
	}
	return false
}

// checkRadius says why a piece may not end its move in a hex.
func (r *limitRules) checkRadius(u *army.Unit, c field.Cell) *core.Refusal {
	l := r.limitOf(u)
	if u.Kind == army.Leader && l.division != nil && !r.command.has(u, retreating) {
		if left := r.leftBehind(l.division, c); left != nil {
			return &core.Refusal{Rule: "C-10.5a.3", Why: "that would leave " + left.Name + " out of " + u.Name + "'s radius"}
		}
	}
	if l.allows(r.game.Field, u, c) || u.Troops() && l.division != nil && r.mayCommandFrom(l.division, c) {
		return nil
	}
	switch to := l.superiors[0].piece; {
	case r.chain.markedIndependent(u):
		return &core.Refusal{Rule: "T-2.4", Why: u.Name + " must be in the radius of a corps headquarters, or move toward one"}
	case u.Is(army.OutOfCommand):
		return &core.Refusal{Rule: "C-10.5a.3", Why: u.Name + " is out of radius, and must go toward " + to.Name}
	default:
		return &core.Refusal{Rule: "C-10.5a.3", Why: "that would take " + u.Name + " out of " + to.Name + "'s radius"}
	}
}

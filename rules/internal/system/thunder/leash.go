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

func (b battle) hexesWithin(from field.Cell, points int) hexSet {
	key := radiusKey{from, points}
	if set, known := b.radii.Load(key); known {
		return set.(hexSet)
	}
	set := hexSet{new(big.Int)}
	for _, stop := range b.game.Field.Explore(from, points*mp, func(at field.Cell, l field.Link) (int, bool) {
		return b.charts.Cost(b.game.Field, charts.Leader, at, l, 0), false
	}) {
		set.bits.SetBit(set.bits, int(stop.Cell), 1)
	}
	b.radii.Store(key, set)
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

func (b battle) limitOf(u *army.Unit) *radiusLimit {
	if l := b.command.cachedLimit; l == nil || l.piece != u.ID {
		b.command.cachedLimit = b.newLimit(u)
		if b.rank(u) == army.Division {
			b.command.cachedLimit.division = b.divisionOf(u, u)
		}
	}
	return b.command.cachedLimit
}

func (b battle) newLimit(u *army.Unit) *radiusLimit {
	l := &radiusLimit{piece: u.ID, superiors: b.requiredSuperiors(u), order: b.current(b.holder(u)), mayBeFreed: b.expected(u, mayGetOrder)}
	for _, t := range l.superiors {
		posts := []field.Cell{t.piece.Where()}
		if t.piece.Kind == army.Leader && t.piece.Spent == 0 && !t.piece.Is(army.Halted) && !b.fixed(t.piece) {
			e := b.divisionOf(t.piece, u)
			if posts = b.commandHexes(e); u.Troops() && (!b.wrecked(u) || len(e.kept) == 0 && b.divisionWrecked(t.piece)) {
				l.division = e
			}
		}
		if ordered := b.game.Sheet(u.Side).Ordered; t.piece.Kind == army.HQ && t.piece.Began != field.Nowhere && len(ordered) > 0 &&
			!slices.Contains(ordered, t.piece.ID) && !b.command.has(b.holder(t.piece), retreating) {
			posts = append(posts, t.piece.Began) // the player wrote his line before he knew where the staff would take it
		}
		for _, post := range posts {
			l.centres, l.within = append(l.centres, post), append(l.within, b.hexesWithin(post, t.radius))
		}
	}
	return l
}

// divisionOf gathers the sound brigades that a leader may not leave: those in radius that have moved, and those that will not.
func (b battle) divisionOf(leader, mover *army.Unit) *movingDivision {
	holder := b.holder(leader)
	led := b.current(holder) != nil || b.command.has(holder, stopped|retreating)
	return &movingDivision{leader, b.newLimit(leader), slices.DeleteFunc(b.brigades(leader), func(u *army.Unit) bool {
		if u == mover || b.wrecked(u) || u.Is(army.Routed|army.OutOfCommand) || u.Began == field.Nowhere || b.markedIndependent(u) || b.holder(u) == u {
			return true
		}
		return u.At == u.Began && (b.command.has(u, toldToMove) || led && !b.command.has(u, toldToHold) || !b.hexesWithin(leader.Where(), divisionRadius).has(u.At))
	})}
}

// mayCommandFrom reports whether a leader who has yet to move could command from a hex.
func (b battle) mayCommandFrom(e *movingDivision, c field.Cell) bool {
	leader := e.leader
	reached := c == leader.At || b.hexesWithin(leader.Where(), b.charts.Rates[charts.Leader].Allowance/mp).has(c) && e.limit.allows(b.game.Field, leader, c)
	return reached && b.leftBehind(e, c) == nil
}

// commandHexes returns the hexes from which a leader could still command: his own, and those that his
// brigades hold or have left. So the post that allowed one move is still there to judge the next.
func (b battle) commandHexes(e *movingDivision) []field.Cell {
	var posts []field.Cell
	try := func(at field.Cell) {
		if at != field.Nowhere && !slices.Contains(posts, at) && b.mayCommandFrom(e, at) {
			posts = append(posts, at)
		}
	}
	for _, u := range b.brigades(e.leader) {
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
func (b battle) leftBehind(e *movingDivision, at field.Cell) *army.Unit {
	for _, u := range e.kept {
		gap := b.game.Field.Distance(u.At, at)
		if gap >= b.game.Field.Distance(u.Began, at) && (gap > 2*divisionRadius || !b.hexesWithin(at, divisionRadius).has(u.At)) {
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
func (b battle) checkRadius(u *army.Unit, c field.Cell) *core.Refusal {
	l := b.limitOf(u)
	if u.Kind == army.Leader && l.division != nil && !b.command.has(u, retreating) {
		if left := b.leftBehind(l.division, c); left != nil {
			return &core.Refusal{Rule: "C-10.5a.3", Why: "that would leave " + left.Name + " out of " + u.Name + "'s radius"}
		}
	}
	if l.allows(b.game.Field, u, c) || u.Troops() && l.division != nil && b.mayCommandFrom(l.division, c) {
		return nil
	}
	switch to := l.superiors[0].piece; {
	case b.markedIndependent(u):
		return &core.Refusal{Rule: "T-2.4", Why: u.Name + " must be in the radius of a corps headquarters, or move toward one"}
	case u.Is(army.OutOfCommand):
		return &core.Refusal{Rule: "C-10.5a.3", Why: u.Name + " is out of radius, and must go toward " + to.Name}
	default:
		return &core.Refusal{Rule: "C-10.5a.3", Why: "that would take " + u.Name + " out of " + to.Name + "'s radius"}
	}
}

package thunder

import (
	"math/big"
	"slices"
	"sync"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/system/thunder/charts"
)

// radii remembers the hexes that lie in radius of each, over the ground alone.
// A move is judged by these, since the phase's fighting may shift the enemy.
type radii struct{ sets sync.Map }

type span struct {
	from   field.Cell
	points int
}

// hexSet has a bit for each field.Cell.
type hexSet struct{ bits *big.Int }

func (s hexSet) has(c field.Cell) bool { return s.bits.Bit(int(c)) == 1 }

func (b battle) around(from field.Cell, points int) hexSet {
	key, sets := span{from, points}, &b.sys.radii.sets
	if set, known := sets.Load(key); known {
		return set.(hexSet)
	}
	set := hexSet{new(big.Int)}
	for _, stop := range b.game.Field.Explore(from, points*mp, func(at field.Cell, l field.Link) (int, bool) {
		return b.charts.Cost(b.game.Field, charts.Leader, at, l, 0), false
	}) {
		set.bits.SetBit(set.bits, int(stop.Cell), 1)
	}
	sets.Store(key, set)
	return set
}

// leash is where one piece may end its move without leaving radius (C-10.5a.3).
//
// A sheet moves one piece at a time, and a division leader mostly moves last.
// So until he has moved, a brigade may go wherever he could still ride to a
// hex of his division and have in radius both it and those that moved before it.
type leash struct {
	piece   army.ID
	ties    []tie
	anchors []field.Cell // where its superiors stand, or could still come to
	within  []hexSet     // their radii
	hoping  bool         // the dice may yet free it
	order   *dispatch    // that binds it, if any
	escort  *escort      // of its leader, if he may yet ride with it; or its own, if it is he
}

// escort is a division in the middle of its move.
type escort struct {
	leader *army.Unit
	leash  *leash       // his own
	kept   []*army.Unit // the brigades that he must not leave behind
}

func (b battle) leashOf(u *army.Unit) *leash {
	if l := b.chain().leash; l == nil || l.piece != u.ID {
		b.chain().leash = b.newLeash(u)
		if b.rank(u) == army.Division {
			b.chain().leash.escort = b.escortOf(u, u)
		}
	}
	return b.chain().leash
}

func (b battle) newLeash(u *army.Unit) *leash {
	l := &leash{piece: u.ID, ties: b.binding(u), order: b.own(b.head(u)), hoping: b.hoping(u, hopeful)}
	for _, t := range l.ties {
		posts := []field.Cell{t.to.Where()}
		if t.to.Kind == army.Leader && t.to.Spent == 0 && !t.to.Is(army.Halted) && !b.fixed(t.to) {
			e := b.escortOf(t.to, u)
			if posts = b.postsOf(e); u.Troops() && (!b.wrecked(u) || len(e.kept) == 0 && b.divisionWrecked(t.to)) {
				l.escort = e
			}
		}
		if ordered := b.game.Sheet(u.Side).Ordered; t.to.Kind == army.HQ && t.to.Began != field.Nowhere && len(ordered) > 0 &&
			!slices.Contains(ordered, t.to.ID) && !b.has(b.head(t.to), retreating) {
			posts = append(posts, t.to.Began) // the player wrote his line before he knew where the staff would take it
		}
		for _, post := range posts {
			l.anchors, l.within = append(l.anchors, post), append(l.within, b.around(post, t.radius))
		}
	}
	return l
}

// escortOf gathers the sound brigades that a leader may not leave: those in radius that have moved, and those that will not.
func (b battle) escortOf(leader, mover *army.Unit) *escort {
	head := b.head(leader)
	led := b.own(head) != nil || b.has(head, stopped|retreating)
	return &escort{leader, b.newLeash(leader), slices.DeleteFunc(b.brigades(leader), func(u *army.Unit) bool {
		if u == mover || b.wrecked(u) || u.Is(army.Routed|army.OutOfCommand) || u.Began == field.Nowhere || b.reserve(u) || b.head(u) == u {
			return true
		}
		return u.At == u.Began && (b.has(u, lined) || led && !b.has(u, holding) || !b.around(leader.Where(), divisionRadius).has(u.At))
	})}
}

// mayPost reports whether a leader who has yet to move could command from a hex.
func (b battle) mayPost(e *escort, c field.Cell) bool {
	leader := e.leader
	reached := c == leader.At || b.around(leader.Where(), b.charts.Rates[charts.Leader].Allowance/mp).has(c) && e.leash.holds(b.game.Field, leader, c)
	return reached && b.leftBehind(e, c) == nil
}

// postsOf returns the hexes from which a leader could still command: his own, and those that his
// brigades hold or have left. So the post that allowed one move is still there to judge the next.
func (b battle) postsOf(e *escort) []field.Cell {
	var posts []field.Cell
	try := func(at field.Cell) {
		if at != field.Nowhere && !slices.Contains(posts, at) && b.mayPost(e, at) {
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
func (b battle) leftBehind(e *escort, at field.Cell) *army.Unit {
	for _, u := range e.kept {
		gap := b.game.Field.Distance(u.At, at)
		if gap >= b.game.Field.Distance(u.Began, at) && (gap > 2*divisionRadius || !b.around(at, divisionRadius).has(u.At)) {
			return u
		}
	}
	return nil
}

func (l *leash) covers(c field.Cell) bool {
	return slices.ContainsFunc(l.within, func(s hexSet) bool { return s.has(c) })
}

// holds reports whether a hex is in a piece's radius, or nearer to it than where the piece began.
func (l *leash) holds(f *field.Field, u *army.Unit, c field.Cell) bool {
	if len(l.ties) == 0 || u.Began == field.Nowhere || l.covers(c) {
		return true
	}
	for i, anchor := range l.anchors {
		if !l.within[i].has(u.Began) && f.Distance(c, anchor) < f.Distance(u.Began, anchor) {
			return true
		}
	}
	return false
}

// keepRadius says why a piece may not end its move in a hex.
func (b battle) keepRadius(u *army.Unit, c field.Cell) *core.Refusal {
	l := b.leashOf(u)
	if u.Kind == army.Leader && l.escort != nil && !b.has(u, retreating) {
		if left := b.leftBehind(l.escort, c); left != nil {
			return &core.Refusal{Rule: "C-10.5a.3", Why: "that would leave " + left.Name + " out of " + u.Name + "'s radius"}
		}
	}
	if l.holds(b.game.Field, u, c) || u.Troops() && l.escort != nil && b.mayPost(l.escort, c) {
		return nil
	}
	switch to := l.ties[0].to; {
	case b.reserve(u):
		return &core.Refusal{Rule: "T-2.4", Why: u.Name + " must be in the radius of a corps headquarters, or move toward one"}
	case u.Is(army.OutOfCommand):
		return &core.Refusal{Rule: "C-10.5a.3", Why: u.Name + " is out of radius, and must go toward " + to.Name}
	default:
		return &core.Refusal{Rule: "C-10.5a.3", Why: "that would take " + u.Name + " out of " + to.Name + "'s radius"}
	}
}

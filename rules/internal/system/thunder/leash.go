package thunder

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
)

// leash is where one piece may end its move without leaving radius (C-10.5a.3).
//
// A sheet moves one piece at a time, and a division leader mostly moves last.
// So until he has moved, a brigade may go wherever he could still ride to a
// hex of his division and have in radius both it and those that moved before it.
type leash struct {
	piece  army.ID
	ties   []tie
	within map[field.Cell]bool // in radius of one of anchors
	// anchors are where its superiors stand, or could still come to.
	anchors  []field.Cell
	division *escort // of the division leader, if he may yet ride with this piece, or is this piece
}

// escort is a division in the middle of its move.
type escort struct {
	leader *army.Unit
	reach  map[field.Cell]bool // where he can ride and keep his own radius
	kept   []*army.Unit        // the brigades that he must not leave behind
}

func (b battle) leashOf(u *army.Unit) *leash {
	if l := b.chain().leash; l != nil && l.piece == u.ID {
		return l
	}
	l := &leash{piece: u.ID, ties: b.binding(u), within: map[field.Cell]bool{}}
	if b.rank(u) == army.Division {
		l.division = &escort{leader: u, kept: b.kept(u, u)}
	}
	for _, t := range l.ties {
		posts := []field.Cell{t.to.Where()}
		if t.to.Kind == army.Leader && t.to.Spent == 0 && !t.to.Is(army.Halted) && !b.fixed(t.to) {
			division := b.escortOf(t.to, u)
			if posts = b.postsOf(division); u.Troops() && (!b.wrecked(u) || len(division.kept) == 0 && b.divisionWrecked(t.to)) {
				l.division = division
			}
		}
		for _, post := range posts {
			for _, stop := range b.Field.Explore(post, t.radius*mp, b.aideToll(u.Side)) {
				l.within[stop.Cell] = true
			}
		}
		l.anchors = append(l.anchors, posts...)
	}
	b.chain().leash = l
	return l
}

// kept returns the sound brigades that a leader may not leave: those in radius that have moved, and those that will not.
func (b battle) kept(leader, mover *army.Unit) []*army.Unit {
	led := b.own(b.head(leader)) != nil || b.has(b.head(leader), stopped|retreating)
	return slices.DeleteFunc(b.brigades(leader), func(u *army.Unit) bool {
		if u == mover || b.wrecked(u) || u.Is(army.Routed|army.OutOfCommand) || u.Began == field.Nowhere || len(b.binding(u)) == 0 {
			return true
		}
		return u.At == u.Began && (b.has(u, lined) || led && !slices.Contains(b.Sheet(u.Side).Ordered, u.ID))
	})
}

func (b battle) escortOf(leader, mover *army.Unit) *escort {
	c := &escort{leader: leader, kept: b.kept(leader, mover), reach: map[field.Cell]bool{}}
	mounted := *leader
	mounted.At = leader.Where()
	l := b.leashOf(leader)
	for _, stop := range b.Reach(&mounted, 0) {
		c.reach[stop.Cell] = stop.Cell == leader.At || l.holds(b, leader, stop.Cell)
	}
	return c
}

// postsOf returns the hexes from which a leader who has yet to move could command.
func (b battle) postsOf(c *escort) []field.Cell {
	var posts []field.Cell
	for _, at := range append(army.Cells(b.brigades(c.leader)), c.leader.Where()) {
		if !slices.Contains(posts, at) && c.reach[at] && b.leftBehind(c, at) == nil {
			posts = append(posts, at)
		}
	}
	if posts == nil {
		return []field.Cell{c.leader.Where()}
	}
	return posts
}

// leftBehind returns a brigade that a leader in a hex would neither command nor have drawn nearer, or nil.
func (b battle) leftBehind(c *escort, at field.Cell) *army.Unit {
	for _, u := range c.kept {
		if b.Field.Distance(u.At, at) >= b.Field.Distance(u.Began, at) && !b.covers(u.Side, at, u.At, divisionRadius) {
			return u
		}
	}
	return nil
}

// holds reports whether a hex is in a piece's radius, or nearer to it than where the piece began.
func (l *leash) holds(b battle, u *army.Unit, c field.Cell) bool {
	if len(l.ties) == 0 || l.within[c] || u.Began == field.Nowhere {
		return true
	}
	return !l.within[u.Began] && b.Field.Nearest(c, l.anchors) < b.Field.Nearest(u.Began, l.anchors)
}

// keepRadius says why a piece may not end its move in a hex.
func (b battle) keepRadius(u *army.Unit, c field.Cell) *core.Refusal {
	l := b.leashOf(u)
	if u.Kind == army.Leader && l.division != nil && !b.has(u, retreating) {
		if left := b.leftBehind(l.division, c); left != nil {
			return core.Refuse("C-10.5a.3", "that would leave %s out of %s's radius of %d MP", left.Name, u.Name, divisionRadius)
		}
	}
	if l.holds(b, u, c) || u.Troops() && l.division != nil && l.division.reach[c] && b.leftBehind(l.division, c) == nil {
		return nil
	}
	switch t := l.ties[0]; {
	case b.reserve(u):
		return core.Refuse("T-2.4", "%s must be within %d MP of a corps headquarters, or move toward one", u.Name, corpsRadius)
	case u.Is(army.OutOfCommand):
		return core.Refuse("C-10.5a.3", "%s is out of radius, and must go toward %s", u.Name, b.nearestTie(u).Name)
	default:
		return core.Refuse("C-10.5a.3", "that would take %s out of %s's radius of %d MP", u.Name, t.to.Name, t.radius)
	}
}

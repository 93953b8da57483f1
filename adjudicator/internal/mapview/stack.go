package mapview

import (
	"cmp"
	"image"
	"math"
	"slices"
	"strconv"

	"adjutant/adjudicator/internal/mapview/internal/ink"
	"adjutant/rules"
)

// stack is the pieces in one cell, leaders first and then troops from the top down; or the pieces that wait to enter by it.
type stack struct {
	cell     string
	centre   rules.Point
	side     rules.Side
	waiting  bool
	counters []*rules.Counter
	pieces   []piece

	slots  []slot // its counters in a close-up
	listed bool   // they do not tell everything, so the stack is spread out under the map as well
}

// slot is where one counter is drawn.
type slot struct {
	piece
	box image.Rectangle
}

func (s *scene) groupIntoStacks(counters []rules.Counter) (stacks []*stack) {
	index := map[[3]string]*stack{}
	for i := range counters {
		c := &counters[i]
		key, st := [3]string{c.At}, &stack{cell: c.At, centre: c.Centre}
		if entry := s.land.Cell(c.Entry); c.At == "" && entry != nil {
			key, st = [3]string{"", c.Entry, string(c.Side)}, &stack{cell: c.Entry, centre: entry.Centre, waiting: true, listed: true}
		} else if c.At == "" {
			continue
		}
		if index[key] == nil {
			index[key], stacks = st, append(stacks, st)
		}
		index[key].counters = append(index[key].counters, c)
	}
	troops := func(c *rules.Counter) int {
		if (piece{kind: c.Kind}).isLeaderOrHQ() {
			return 0
		}
		return 1
	}
	for _, st := range stacks {
		if !st.waiting {
			slices.SortStableFunc(st.counters, func(a, b *rules.Counter) int { return cmp.Or(troops(a)-troops(b), a.Tier-b.Tier) })
		}
		for _, c := range st.counters {
			st.pieces = append(st.pieces, s.piece(c))
		}
		st.side = st.pieces[len(st.pieces)-1].side
	}
	return stacks
}

// A stack has room for so many columns of counters, each of so many rows. A hex has the fourth; an area may have more.
var stackRooms = []image.Point{{3, 6}, {2, 6}, {2, 4}, {1, 4}, {1, 2}, {1, 1}}

// layOutStacks gives each stack the most room in which it covers neither a cell's name nor another stack.
func (s *scene) layOutStacks() {
	z, rooms := s.closeZoom(), stackRooms[3:4]
	var taken []image.Rectangle
	if z.Roomy {
		rooms = stackRooms
		for i := range z.Board.Cells {
			name := z.NameOf(&z.Board.Cells[i])
			taken = append(taken, name.Box.Inset(-2), name.Note)
		}
	}
	for _, st := range s.stacks {
		if st.waiting {
			continue
		}
		top := image.Pt(z.Pt(st.centre).Round().X, z.NameOf(&rules.Shape{Name: st.cell, Centre: st.centre}).Box.Max.Y)
		if z.Roomy {
			top.Y += 3
		}
		for _, room := range rooms {
			if st.layOut(top, room); !slices.ContainsFunc(taken, st.bounds().Overlaps) {
				break
			}
		}
		if z.Roomy {
			taken = append(taken, st.bounds())
		}
	}
}

// layOut hangs the stack's counters from a point, in as few columns as show them whole. If the room is too small for
// that, they shrink to their names.
func (st *stack) layOut(top image.Point, room image.Point) {
	depth := room.Y * rowHeight
	if len(st.pieces) == 1 && room.Y >= 4 { // A lone counter is not so cramped.
		switch p := st.pieces[0]; {
		case p.isLeaderOrHQ():
			depth = rowHeight + 5
		case p.formation+p.states == "":
			depth = unitHeight + 2
		default:
			depth = tallHeight + 5
		}
		st.hang(top, st.pieces, depth, func(piece) int { return depth })
	} else if !st.hangWhole(top, room.X, depth) {
		shown := st.pieces
		if most := room.X * room.Y; len(shown) > most {
			shown = slices.Clone(shown)
			for len(shown) >= most && len(shown) > 1 && shown[1].isLeaderOrHQ() { // Lesser leaders are left out before units are.
				shown = slices.Delete(shown, 1, 2)
			}
			more := "+" + strconv.Itoa(len(st.pieces)-most+1) + " more"
			shown = append(shown[:most-1], piece{name: more, kind: nameOnly, side: st.side})
		}
		st.hang(top, shown, depth, func(piece) int { return rowHeight })
	}
	st.listed = slices.ContainsFunc(st.slots, func(s slot) bool { return s.kind == nameOnly || !s.face(s.box.Size()).whole })
}

// hangWhole lays out counters that have their figures, and reports whether they fit in so many columns.
func (st *stack) hangWhole(top image.Point, columns, depth int) bool {
	for _, try := range [][2]int{{tallHeight, 1}, {unitHeight, columns}} {
		used := st.hang(top, st.pieces, depth, func(p piece) int {
			if p.isLeaderOrHQ() {
				return rowHeight
			}
			if p.formation+p.states == "" {
				return unitHeight
			}
			return try[0]
		})
		if used <= try[1] && st.bounds().Dy() <= depth+1 {
			return true
		}
	}
	return false
}

// hang fills columns of a given depth with counters, centres them under a point, and returns how many columns there are.
func (st *stack) hang(top image.Point, pieces []piece, depth int, height func(piece) int) (columns int) {
	st.slots, columns = nil, 1
	y := 0
	for _, p := range pieces {
		if y > 0 && y+height(p) > depth {
			y, columns = 0, columns+1
		}
		st.slots = append(st.slots, slot{p, image.Rect(0, 0, counterWidth, height(p)+1).Add(image.Pt((columns-1)*(counterWidth+1), y))})
		y += height(p)
	}
	for i := range st.slots {
		st.slots[i].box = st.slots[i].box.Add(top.Sub(image.Pt((columns*(counterWidth+1)-1)/2, 0)))
	}
	return columns
}

// bounds returns the pixels that the stack's counters cover in a close-up.
func (st *stack) bounds() (r image.Rectangle) {
	for _, s := range st.slots {
		r = r.Union(s.box)
	}
	return r
}

// visible returns the stacks on the map that are at least partly inside the frame.
func (d *drawing) visible() []*stack {
	return slices.DeleteFunc(slices.Clone(d.stacks), func(st *stack) bool { return st.waiting || !d.footprint(st).Overlaps(d.box) })
}

func (d *drawing) drawStacks() {
	stacks := d.visible()
	for _, st := range stacks {
		if d.cover(d.footprint(st)); !d.hasCounters() {
			d.drawBlock(st)
			continue
		}
		for _, s := range st.slots {
			d.drawCounter(d.c, s.piece, s.box)
		}
	}
	for _, st := range stacks {
		d.drawFacings(st)
	}
}

// footprint returns the pixels that a stack's counters, or its block, cover.
func (f frame) footprint(st *stack) image.Rectangle {
	if f.hasCounters() {
		return st.bounds()
	}
	return f.block(st)
}

// drawFacings draws an arrowhead on the side of the stack that each piece faces.
func (d *drawing) drawFacings(st *stack) {
	for _, c := range st.counters {
		if c.Faces == nil || d.Pitch < 25 {
			continue
		}
		box := d.footprint(st)
		way := d.Pt(*c.Faces).Sub(d.Pt(c.Centre)).Unit()
		reach := min(float64(box.Dx())/math.Abs(way.X), float64(box.Dy())/math.Abs(way.Y)) / 2
		size := 3 + 0.1*d.Pitch
		at := ink.Middle(box).Add(way.Mul(reach + size - 1))
		if d.hasCounters() && !d.Roomy && way.Y < -0.5 { // The cell's name is in the way, so it goes to the corner.
			at = ink.XY(ink.Middle(box).X+math.Copysign(float64(box.Dx())/2+3, way.X), float64(box.Min.Y)-size+2)
		}
		d.c.Outlined(styleOf(c.Side).hue, ink.White, 1.5, ink.Arrowhead(at, way, size, 1.5*size))
	}
}

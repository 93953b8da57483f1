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

// stack is the pieces in one cell: leaders first, then troops from the top down.
type stack struct {
	cell     string
	centre   rules.Point
	side     rules.Side
	counters []*rules.Counter
	pieces   []piece
}

func (s *scene) groupIntoStacks(counters []rules.Counter) []stack {
	var stacks []stack
	index := map[string]int{}
	for i := range counters {
		c := &counters[i]
		if c.At == "" {
			continue
		}
		if _, ok := index[c.At]; !ok {
			index[c.At] = len(stacks)
			stacks = append(stacks, stack{cell: c.At, centre: c.Centre})
		}
		st := &stacks[index[c.At]]
		st.counters = append(st.counters, c)
	}
	troops := func(c *rules.Counter) int {
		if (piece{kind: c.Kind}).isLeaderOrHQ() {
			return 0
		}
		return 1
	}
	for i := range stacks {
		st := &stacks[i]
		slices.SortStableFunc(st.counters, func(a, b *rules.Counter) int {
			return cmp.Or(troops(a)-troops(b), a.Tier-b.Tier)
		})
		for _, c := range st.counters {
			st.pieces = append(st.pieces, s.piece(c))
		}
		st.side = st.pieces[len(st.pieces)-1].side
	}
	return stacks
}

// These give the room that counters take, as fractions of a berth. They leave the cell's name clear above the stack.
const (
	stackWidth  = 0.81
	stackAbove  = 0.32
	stackBelow  = 0.47
	unitHeight  = 0.72
	plateHeight = 0.19
	maxRows     = 4 // the most counters that fit in one berth
)

// slot is where one counter of a stack is drawn.
type slot struct {
	piece
	box image.Rectangle
}

// slots lays out a stack around its centre, with no overlaps: counters that share a berth get flatter, and in a roomy
// cell they stand side by side. It also returns how many pieces did not fit; the last slot then says "+N more".
func (f frame) slots(st stack) (slots []slot, hidden int) {
	columns, depth := 1, 1
	if f.Roomy {
		troops := len(slices.DeleteFunc(slices.Clone(st.pieces), piece.isLeaderOrHQ))
		columns = min(max(troops, 1), 2)
		if troops > 4 {
			columns = 3
		}
		if len(st.pieces) > columns {
			depth = 2
		}
	}
	shown := st.pieces
	if most := columns * depth * maxRows; len(shown) > most {
		// Leaders are left out before units are, but the senior leader is always shown.
		shown = slices.Clone(shown)
		for len(shown) >= most && shown[1].isLeaderOrHQ() {
			shown = slices.Delete(shown, 1, 2)
		}
		shown = shown[:most-1]
		hidden = len(st.pieces) - len(shown)
		shown = append(shown, piece{name: "+" + strconv.Itoa(hidden) + " more", kind: nameOnly, side: st.side})
	}
	width := math.Round(stackWidth * f.Pitch)
	name := f.NameOf(&rules.Shape{Name: st.cell, Centre: st.centre}).Box
	above := min(stackAbove, (f.Pt(st.centre).Y-float64(name.Max.Y-1))/f.Pitch)
	for i := range columns {
		var column []piece
		for j := i; j < len(shown); j += columns {
			column = append(column, shown[j])
		}
		at := f.Pt(st.centre).Add(ink.XY((float64(i)-float64(columns-1)/2)*(width+2)-width/2, -above*f.Pitch))
		slots = append(slots, f.column(column, at.Round(), int(width), float64(depth)*(above+stackBelow))...)
	}
	return slots, hidden
}

// column divides a height, given in berths, among pieces that are drawn one above another.
func (f frame) column(pieces []piece, corner image.Point, width int, height float64) []slot {
	plate := func(p piece) bool { return p.isLeaderOrHQ() || p.kind == nameOnly }
	troops := len(slices.DeleteFunc(slices.Clone(pieces), plate))
	thin := min(height/float64(len(pieces)), plateHeight+0.03)
	thick := min(unitHeight, (height-thin*float64(len(pieces)-troops))/float64(max(troops, 1)))
	if troops == 0 && !f.Roomy { // Leaders with no units are centred in the cell.
		corner.Y += int(max(0, stackAbove-thin*float64(len(pieces))/2) * f.Pitch)
	}
	var out []slot
	for _, p := range pieces {
		h := int(thick * f.Pitch)
		if plate(p) {
			h = int(thin * f.Pitch)
		}
		out = append(out, slot{p, image.Rectangle{Min: corner, Max: corner.Add(image.Pt(width, h+1))}})
		corner.Y += h
	}
	return out
}

// visible returns the stacks that may be at least partly inside the frame.
func (d *drawing) visible() []stack {
	near := d.box.Inset(-int(3 * d.Pitch))
	return slices.DeleteFunc(slices.Clone(d.stacks), func(st stack) bool { return !d.Pt(st.centre).Round().In(near) })
}

func (d *drawing) drawStacks() {
	stacks := d.visible()
	for _, st := range stacks {
		if d.Pitch < counterPitch {
			d.drawBlock(st)
			continue
		}
		slots, _ := d.slots(st)
		for _, s := range slots {
			if !s.ghost {
				d.c.WithOpacity(3).Rectangle(image.Rect(s.box.Min.X+5, s.box.Max.Y, s.box.Max.X-2, s.box.Max.Y+2), ink.Black)
				d.c.WithOpacity(3).Rectangle(image.Rect(s.box.Max.X, s.box.Min.Y+5, s.box.Max.X+2, s.box.Max.Y-2), ink.Black)
			}
			d.drawCounter(d.c, s.piece, s.box)
			d.space.mark(s.box, costBlocked)
		}
	}
	for _, st := range stacks {
		d.drawFacings(st)
	}
}

// footprint returns the pixels that a stack's counters, or its block, cover.
func (f frame) footprint(st stack) image.Rectangle {
	if f.Pitch < counterPitch {
		return f.block(st)
	}
	var r image.Rectangle
	slots, _ := f.slots(st)
	for _, s := range slots {
		r = r.Union(s.box)
	}
	return r
}

// drawFacings draws an arrowhead on the side of the stack that each piece faces.
func (d *drawing) drawFacings(st stack) {
	for _, c := range st.counters {
		if c.Faces == nil || d.Pitch < 17 {
			continue
		}
		box := d.footprint(st)
		way := d.Pt(*c.Faces).Sub(d.Pt(c.Centre)).Unit()
		reach := min(float64(box.Dx())/math.Abs(way.X), float64(box.Dy())/math.Abs(way.Y)) / 2
		size := 3 + 0.12*d.Pitch
		d.c.Outlined(styleOf(c.Side).hue, ink.White, 1.5, ink.Arrowhead(ink.Middle(box).Add(way.Mul(reach+size-1)), way, size, 1.7*size))
	}
}

// drawOccupiedCellNames redraws the name of each cell that holds counters, in bold and on top of the arrows.
func (d *drawing) drawOccupiedCellNames() {
	if d.Pitch < counterPitch {
		return
	}
	t := d.NameStyle()
	t.Font = ink.Bold
	for _, st := range d.visible() {
		if cell := d.Cell(st.cell); cell != nil {
			box := d.NameOf(cell).Box
			d.c.Rectangle(box, ink.Paper)
			d.c.DrawStencil(d.stencil(t, cell.Name, 0, 0), ink.Middle(box).Round(), ink.Black, ink.None)
			d.space.mark(box, costBlocked)
		}
	}
}

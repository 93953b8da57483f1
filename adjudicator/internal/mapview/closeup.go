package mapview

import (
	"cmp"
	"image"
	"math"
	"slices"

	"adjutant/adjudicator/internal/mapview/internal/ink"
	"adjutant/rules"
)

// spot is a stack that a close-up should show.
type spot struct {
	*stack
	at    ink.Pt
	least image.Rectangle // the stack and the cells around it
	need  image.Rectangle // that, and the enemy near it
	heat  float64         // how much fighting there is about it
}

// closeUp is a frame with counters, and the stacks that it was chosen for.
type closeUp struct {
	frame
	spots []*spot
}

func (c closeUp) stacks() (all []*stack) {
	for _, p := range c.spots {
		all = append(all, p.stack)
	}
	return all
}

func (c closeUp) heat() (sum float64) {
	for _, p := range c.spots {
		sum += p.heat
	}
	return sum
}

// Distances, in berths.
const (
	contact  = 1.3 // an enemy this near is always shown with a stack
	gunshot  = 3.2 // so is one this near, if the mail has room
	watching = 12  // an enemy this near may get a close-up of his own
)

// planner chooses the close-ups of a scene.
type planner struct {
	*scene
	frame // at the zoom of a close-up
	spots []*spot
}

// planner returns a planner that keeps each stack with the enemies that are so near to it.
func (s *scene) planner(near float64) planner {
	p := planner{scene: s, frame: frame{Zoom: s.closeZoom(), everyName: true}}
	board := p.Box(s.view.Board.Bounds)
	around := image.Rect(-101, -127, 101, 112) // as far as the names of the six hexes around
	if p.Roomy {
		around = image.Rect(-130, -190, 130, 150)
	}
	for _, st := range s.stacks {
		at := p.Pt(st.centre)
		least := around.Add(at.Round()).Intersect(board).Union(st.bounds())
		if p.Roomy { // Areas differ in size, and a large one has its neighbours' names far off.
			least = p.withNeighbours(least, st)
		}
		p.spots = append(p.spots, &spot{stack: st, at: at, least: least, need: least})
	}
	targets := map[string]bool{}
	for i := range s.view.Counters {
		for _, t := range s.view.Counters[i].Targets {
			targets[t.Unit] = true
		}
	}
	for _, a := range p.spots {
		for _, b := range p.spots {
			if apart := a.at.Sub(b.at).Len() / p.Pitch; a.side != b.side && !b.waiting && apart <= watching {
				a.heat = max(a.heat, 1/max(apart, 1))
				if with := a.need.Union(b.bounds()); apart <= near && with.Dx() <= pictureWidth {
					a.need = with
				}
			}
		}
		if slices.ContainsFunc(s.arrows, func(r rules.Arrow) bool { return r.Kind != rules.EventMove && slices.Contains(r.Points, a.centre) }) {
			a.heat += 2
		}
		if slices.ContainsFunc(a.pieces, func(p piece) bool { return targets[p.name] }) {
			a.heat += 2
		}
	}
	return p
}

// withNeighbours widens a box to hold the names of three areas that touch a stack's, the nearest first.
func (p planner) withNeighbours(box image.Rectangle, st *stack) image.Rectangle {
	neighbours := p.Neighbours(st.cell)
	slices.SortStableFunc(neighbours, func(a, b *rules.Shape) int {
		return cmp.Compare(distance(a.Centre, st.centre), distance(b.Centre, st.centre))
	})
	for _, cell := range neighbours[:min(3, len(neighbours))] {
		if with := box.Union(p.NameOf(cell).Box.Inset(-4)); p.fits(with, listing{}) {
			box = with
		}
	}
	return box
}

// whole returns one close-up of every piece and all of the focus, if that can be had.
func (p planner) whole() (_ closeUp, ok bool) {
	c := closeUp{frame: p.frame, spots: p.spots}
	c.box = p.Box(p.focus).Inset(-int(p.Pitch / 2)).Intersect(p.Box(p.Board.Bounds))
	for _, s := range p.spots {
		c.box, c.listing = c.with(s, s.need)
	}
	return p.finish(c, 6), p.fits(c.box, c.listing)
}

// plan returns close-ups that show all the stacks that are wanted, and then close-ups of the rest of the fighting.
// Each list has the heaviest fighting first.
func (p planner) plan(wanted func(*stack) bool) (needed, others []closeUp) {
	needed = p.cover(slices.DeleteFunc(slices.Clone(p.spots), func(s *spot) bool { return !wanted(s.stack) }))
	rest := slices.DeleteFunc(slices.Clone(p.spots), func(s *spot) bool {
		return s.waiting || wanted(s.stack) || slices.ContainsFunc(needed, func(c closeUp) bool { return s.bounds().In(c.box) })
	})
	if hot := slices.DeleteFunc(slices.Clone(rest), func(s *spot) bool { return s.heat == 0 }); len(hot) > 0 || len(needed) > 0 {
		rest = hot
	}
	return needed, p.cover(rest)
}

// cover divides some spots among close-ups. It sweeps across them from each point of the compass, and keeps the result
// that has the fewest pixels.
func (p planner) cover(spots []*spot) (best []closeUp) {
	least := math.MaxInt
	for _, way := range []ink.Pt{{X: 0.2, Y: 1}, {X: -0.2, Y: -1}, {X: 1, Y: 0.1}, {X: -1, Y: -0.1}} {
		left := slices.Clone(spots)
		slices.SortStableFunc(left, func(a, b *spot) int { return cmp.Compare(a.at.Dot(way), b.at.Dot(way)) })
		var all []closeUp
		rows := 0
		for len(left) > 0 {
			c := p.gather(left)
			left = slices.DeleteFunc(left, func(s *spot) bool { return slices.Contains(c.spots, s) })
			all, rows = append(all, c), rows+c.box.Dy()+minMapHeight/2
		}
		if rows < least {
			best, least = all, rows
		}
	}
	cells := 6.0 // A few close-ups can afford more ground than the least.
	if len(best) > 4 {
		cells = 0
	}
	for i := range best {
		best[i] = p.finish(best[i], cells)
	}
	hottest := func(a, b closeUp) int { return cmp.Compare(b.heat(), a.heat()) }
	slices.SortStableFunc(best, hottest)
	for i := len(best) - 1; i >= 0; i-- {
		if rest := slices.Delete(slices.Clone(best), i, i+1); p.absorb(rest, best[i].spots) {
			best = rest
		}
	}
	slices.SortStableFunc(best, hottest)
	return best
}

// absorb adds spots to the close-ups that show them already, or would if a little higher, and reports whether all found one.
func (p planner) absorb(all []closeUp, spots []*spot) bool {
	for _, s := range spots {
		i := slices.IndexFunc(all, func(c closeUp) bool {
			box, list := c.with(s, s.least)
			return p.fits(box, list) && box.Dy()-c.box.Dy() <= closeUpPitch
		})
		if i < 0 {
			return false
		}
		all[i].box, all[i].listing = all[i].with(s, s.least)
		all[i].spots = append(slices.Clip(all[i].spots), s)
	}
	return true
}

// with returns the ground and the listing that a close-up would have with one more spot.
func (c closeUp) with(s *spot, ground image.Rectangle) (image.Rectangle, listing) {
	if s.listed {
		return c.box.Union(ground), c.listing.with(s.stack)
	}
	return c.box.Union(ground), c.listing
}

// gather frames the first of some spots, with as many of the others as fit: those of its own formation, and then the nearest.
func (p planner) gather(spots []*spot) closeUp {
	first, c := spots[0], closeUp{frame: p.frame}
	c.box = first.need
	near := slices.DeleteFunc(slices.Clone(spots), func(s *spot) bool { return !p.fits(first.need.Union(s.need), listing{}) && s != first })
	far := func(s *spot) float64 {
		if s.formation() == first.formation() {
			return s.at.Sub(first.at).Len() / 2
		}
		return s.at.Sub(first.at).Len()
	}
	slices.SortStableFunc(near, func(a, b *spot) int { return cmp.Compare(far(a), far(b)) })
	for _, s := range near {
		box, list := c.with(s, s.need)
		// Empty ground between two stacks is not worth more than a close-up of its own.
		if s == first || p.fits(box, list) && box.Dy()-c.box.Dy() <= s.need.Dy()+minMapHeight/2 {
			c.box, c.listing, c.spots = box, list, append(c.spots, s)
		}
	}
	return c
}

// fits reports whether one picture has room for some ground and a listing.
func (p planner) fits(box image.Rectangle, l listing) bool {
	return box.Dx() <= pictureWidth && box.Dy() <= maxMapHeight && box.Dy()+l.height() <= p.roomForMap()
}

// finish widens a close-up to the width of a picture and a height of some cells, toward the enemy. It then lists the
// other stacks in it that need that.
func (p planner) finish(c closeUp, cells float64) closeUp {
	own := c.box
	gap := func(s *spot) float64 {
		return ink.At(own.Union(s.bounds()).Size().Sub(own.Size())).Len() / p.Pitch
	}
	enemies := slices.DeleteFunc(slices.Clone(p.spots), func(s *spot) bool {
		return s.waiting || len(c.spots) == 0 || s.side == c.spots[0].side
	})
	slices.SortStableFunc(enemies, func(a, b *spot) int { return cmp.Compare(gap(a), gap(b)) })
	for _, s := range enemies {
		if with := c.box.Union(s.bounds().Inset(-rowHeight)); gap(s) <= max(1.5, cells/2) && p.fits(with, c.listing) {
			c.box = with
		}
	}
	toward := centreOf(c.box)
	if len(enemies) > 0 && !enemies[0].bounds().In(c.box) {
		toward = enemies[0].at.Round()
	}
	height := min(max(int(cells*closeUpPitch), minMapHeight), p.roomForMap()-c.listing.height())
	c.frame = c.widened(image.Pt(pictureWidth, height), toward)
	for _, s := range p.spots {
		if s.listed && !s.waiting && !p.isOwn(s.stack) && s.bounds().In(c.box) {
			if with := c.listing.with(s.stack); p.fits(c.box, with) {
				c.listing = with
			}
		}
	}
	return c
}

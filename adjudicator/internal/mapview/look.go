package mapview

import (
	"cmp"
	"image"
	"slices"

	"adjutant/adjudicator/internal/mapview/internal/ink"
	"adjutant/rules"
)

// look is what is marked on the pictures of one piece.
type look struct {
	side  rules.Side
	cell  string
	reach []string
	seen  map[string]bool // nil if sight is not shown
}

// Look returns a close-up of a piece or a place. If that cannot hold all of the place, or all the cells that the piece
// can reach, a wider picture follows. The pictures have no names.
func (p *Painter) Look(v rules.View, at rules.Look) ([]Picture, error) {
	s, err := p.scene(&v)
	if err != nil {
		return nil, err
	}
	area, caption := at.Area, "Around "+at.Name
	if i := slices.IndexFunc(v.Counters, func(c rules.Counter) bool { return at.Piece && c.Name == at.Name }); i >= 0 {
		s.arrows, s.look = nil, newLook(&v.Counters[i], at.Sees)
		for _, name := range s.look.reach {
			if cell := s.land.Cell(name); cell != nil {
				area = Enclose(area.Min, area.Max, cell.Centre)
			}
		}
		caption = s.look.caption(at.Name, v.Viewer)
	}
	plan := s.planner(contact)
	c := closeUp{frame: plan.frame}
	c.box = plan.Pt(at.Centre).Around(2*closeUpPitch, 3*closeUpPitch).Intersect(plan.Box(v.Board.Bounds))
	c.frame = c.widened(image.Pt(pictureWidth, 8*closeUpPitch), centreOf(plan.Box(at.Area)))
	spots := slices.DeleteFunc(plan.spots, func(spot *spot) bool { return !spot.listed || !c.shows(spot.centre) })
	slices.SortStableFunc(spots, func(a, b *spot) int { return int(distance(a.centre, at.Centre) - distance(b.centre, at.Centre)) })
	for i, spot := range spots {
		if with := c.listing.with(spot.stack); i == 0 || plan.fits(c.box, with) {
			c.listing = with
		}
	}
	near, err := p.picture(s, c.frame, "", at.Name, caption)
	if err != nil || c.Box(area).Inset(-closeUpPitch/2).Intersect(c.Box(v.Board.Bounds)).In(c.box) && s.look.seen == nil {
		return []Picture{near}, err
	}
	f := s.fit(area, pitches[0], image.Pt(pictureWidth, maxMapHeight))
	f = f.widened(image.Pt(pictureWidth, pictureWidth), centreOf(f.box))
	f.everyName = f.CellPixels() >= namedPitch
	wide, err := p.picture(s, f, "", at.Name, "The same, from farther off")
	return []Picture{near, wide}, err
}

func newLook(c *rules.Counter, sees []string) look {
	l := look{side: c.Side, cell: cmp.Or(c.At, c.Entry), reach: slices.Clone(c.Reach)}
	for _, way := range c.Ways {
		l.reach = append(l.reach, way.Reach...)
	}
	l.reach = slices.DeleteFunc(l.reach, func(cell string) bool { return cell == l.cell })
	slices.Sort(l.reach)
	if l.reach = slices.Compact(l.reach); sees != nil {
		l.seen = map[string]bool{}
	}
	for _, cell := range sees {
		l.seen[cell] = true
	}
	return l
}

func (l look) caption(name string, viewer rules.Viewer) string {
	var reach, sight string
	if len(l.reach) > 0 {
		reach = "dots mark where he can move"
	} else if viewer == rules.Viewer(l.side) {
		reach = "he has no move now"
	}
	if l.seen != nil {
		sight = "he cannot see the shaded ground"
	}
	return join(": ", name+", in the yellow ring", join("; ", reach, sight))
}

// shade is how dark the ground out of sight is, in eighths.
const shade = 2

// drawLook shades the cells that a piece cannot see, and marks those that it can reach.
func (d *drawing) drawLook() {
	if d.look.cell == "" {
		return
	}
	var unseen, dots []ink.Line
	near := d.box.Inset(-2 * int(d.CellPixels()))
	for i := range d.Board.Cells {
		if cell := &d.Board.Cells[i]; d.look.seen != nil && !d.look.seen[cell.Name] && d.Pt(cell.Centre).Round().In(near) {
			unseen = append(unseen, d.Line(cell.Outline))
		}
	}
	d.c.WithOpacity(shade).Fill(ink.Slate, unseen...)
	for _, name := range d.look.reach {
		if cell := d.Cell(name); cell != nil {
			dots = append(dots, ink.Circle(d.Pt(cell.Centre).Add(ink.XY(0, 0.12*d.Pitch)), 1.5+d.Pitch/14))
		}
	}
	hue := styleOf(d.look.side).hue
	d.c.Outlined(hue, ink.White, min(1.5, d.Pitch/30), dots...)
	d.c.Stroke(hue, 1.5+d.Pitch/42, d.Perimeter(append(slices.Clip(d.look.reach), d.look.cell))...)
	own := d.Perimeter([]string{d.look.cell})
	d.c.Stroke(ink.Black, 5+d.Pitch/14, own...)
	d.c.Stroke(ink.Yellow, 3+d.Pitch/14, own...)
}

package mapview

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"adjutant/adjudicator/internal/mapview/internal/ink"
	"adjutant/rules"
)

// formationOf returns the name of the leader whose formation a piece is in. That may be the piece itself.
func formationOf(c *rules.Counter) string {
	if c.Kind == "leader" {
		return c.Name
	}
	return cmp.Or(c.Superior, c.Name)
}

// formation returns the formation of the stack's top unit.
func (st *stack) formation() string { return formationOf(st.counters[st.top()]) }

// whoIsIn names the pieces of some stacks or, if they are many, their formations, the largest first.
func whoIsIn(stacks []*stack) string {
	var pieces, formations []string
	size := map[string]int{}
	for _, st := range stacks {
		for _, c := range st.counters {
			pieces = append(pieces, c.Name)
			if size[formationOf(c)]++; size[formationOf(c)] == 1 {
				formations = append(formations, formationOf(c))
			}
		}
	}
	if len(pieces) <= 4 {
		return andList(pieces)
	}
	slices.SortStableFunc(formations, func(a, b string) int { return size[b] - size[a] })
	return andList(formations)
}

// andList joins up to five names with commas and "and".
func andList(names []string) string {
	if len(names) > 5 {
		names = append(names[:4:4], fmt.Sprint(len(names)-4, " more"))
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}

// describe returns whom a close-up shows, and a caption that adds where they are and whom they face.
func (s *scene) describe(c closeUp) (who, caption string) {
	if len(c.spots) == 0 {
		return "", join(" ", "The ground", s.landmark(c.frame))
	}
	side := c.spots[0].side
	if i := slices.IndexFunc(c.spots, func(p *spot) bool { return s.isOwn(p.stack) }); i >= 0 {
		side = c.spots[i].side
	}
	var standing, waiting, enemies []*stack
	var entries []string
	for _, p := range c.spots {
		if p.side == side && p.waiting {
			waiting, entries = append(waiting, p.stack), append(entries, p.cell)
		} else if p.side == side {
			standing = append(standing, p.stack)
		}
	}
	for _, st := range s.stacks {
		if st.side != side && !st.waiting && c.shows(st.centre) {
			enemies = append(enemies, st)
		}
	}
	if standing != nil {
		caption = join(" ", whoIsIn(standing), s.landmark(c.frame))
	}
	if waiting != nil {
		caption = join("; ", caption, whoIsIn(waiting)+" to enter at "+andList(entries))
	}
	if enemies != nil {
		caption += ", against " + whoIsIn(enemies)
	}
	if who = whoIsIn(append(standing, waiting...)); s.view.Viewer == rules.Viewer(side.Enemy()) {
		return "The enemy: " + who, "The enemy: " + caption
	}
	return who, caption
}

// landmark says which named place is nearest to the middle of a frame, if the frame has one.
func (s *scene) landmark(f frame) string {
	middle := f.Area(ink.Middle(f.box).Around(0, 0)).Min
	far := func(l rules.Label) float64 { // A lesser place has to be much nearer.
		return (distance(l.At, middle) + f.Berth) * float64(max(1, labelStyleOf(l.Kind).rank))
	}
	places := slices.DeleteFunc(slices.Clone(s.view.Board.Labels), func(l rules.Label) bool { return !f.shows(l.At) })
	if len(places) == 0 {
		return ""
	}
	return "near " + slices.MinFunc(places, func(a, b rules.Label) int { return cmp.Compare(far(a), far(b)) }).Name
}

// join joins the parts that are not empty.
func join(between string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(p string) bool { return p == "" }), between)
}

package report

import (
	"cmp"
	"math"
	"slices"

	"adjutant/rules"
)

const (
	maxListed = 4 // cells in a reach that is listed whole
	maxPlaces = 2 // landmarks named in one that is not
)

// A reachGuide sums up where pieces can go.
type reachGuide struct {
	noun        string
	centres     map[string]rules.Point
	places      []place         // objectives first, then from the middle of the action outward
	leaderVerbs map[string]bool // the verbs for leaders, which are too many to repeat for each
}

// A place is a landmark and the cell that an order to move there means.
type place struct{ name, cell string }

func newReachGuide(v *rules.View, centres func() map[string]rules.Point) reachGuide {
	s := reachGuide{noun: "place", leaderVerbs: map[string]bool{}}
	for _, verb := range v.Verbs {
		s.leaderVerbs[verb.Word] = verb.Subject == "leader" || verb.Subject == "commander"
	}
	if v.Board == nil || len(v.Board.Cells) == 0 || !slices.ContainsFunc(v.Counters, func(c rules.Counter) bool { return len(c.Reach) > 0 }) {
		return s
	}
	s.noun, s.centres = v.Board.Noun, centres()
	objectives := map[string]bool{}
	for _, o := range v.Objectives {
		objectives[o.Name] = true
	}
	middle := rules.Point{X: (v.Focus.Min.X + v.Focus.Max.X) / 2, Y: (v.Focus.Min.Y + v.Focus.Max.Y) / 2}
	remoteness := func(l rules.Label) float64 {
		if objectives[l.Name] {
			return -1
		}
		return distance(l.At, middle)
	}
	labels := where(v.Board.Labels, func(l rules.Label) bool { return l.Kind != "entry" })
	slices.SortStableFunc(labels, func(a, b rules.Label) int { return cmp.Compare(remoteness(a), remoteness(b)) })
	for _, l := range labels {
		s.places = append(s.places, place{l.Name, nearest(v.Board.Cells, l.At)})
	}
	return s
}

// centresOf gives the centre of each cell by its name. The board may be nil.
func centresOf(b *rules.Board) map[string]rules.Point {
	centres := map[string]rules.Point{}
	if b != nil {
		for _, cell := range b.Cells {
			centres[cell.Name] = cell.Centre
		}
	}
	return centres
}

// nearest names the cell at a point. It runs for every label over every cell, so it compares squared distances.
func nearest(cells []rules.Shape, p rules.Point) (name string) {
	least := math.Inf(1)
	for i := range cells {
		if dx, dy := cells[i].Centre.X-p.X, cells[i].Centre.Y-p.Y; dx*dx+dy*dy < least {
			name, least = cells[i].Name, dx*dx+dy*dy
		}
	}
	return name
}

// reach gives the size of a piece's reach, its limit in each direction, and a
// landmark or two within it.
func (s reachGuide) reach(c rules.Counter) string {
	cells := where(c.Reach, func(cell string) bool { return cell != c.At })
	can := where(c.Can, func(verb string) bool { return !s.leaderVerbs[verb] })
	switch {
	case len(cells) == 0 && len(can) > 0:
		return "Cannot move as it is. It may " + list(can, "or") + "."
	case len(cells) == 0:
		return ""
	case len(cells) <= maxListed:
		return "Reaches " + list(cells, "or") + "."
	}
	says := "Reaches " + count(len(cells), s.noun)
	reached := make(map[string]bool, len(cells))
	for _, cell := range cells {
		reached[cell] = true
	}
	within := distinct(each(where(s.places, func(p place) bool { return reached[p.cell] }), func(p place) string { return p.name }))
	if len(within) > 0 {
		says += ", among them " + list(within[:min(len(within), maxPlaces)], "and")
	}
	// A leader rides so far that his limits are off the picture.
	if limits := s.limits(cmp.Or(c.At, c.Entry), cells); limits != "" && c.Kind != "leader" {
		says += ", out to " + limits
	}
	return says + "."
}

// limits names the farthest cell in each quarter of the compass that has one.
func (s reachGuide) limits(from string, cells []string) string {
	origin, ok := s.centres[from]
	if !ok {
		return ""
	}
	var farthest [4]string
	var best [4]float64
	for _, cell := range cells {
		east, north := s.centres[cell].X-origin.X, s.centres[cell].Y-origin.Y
		along := [4]float64{north, east, -north, -east}
		quarter := slices.Index(along[:], slices.Max(along[:]))
		// Of two cells as far along, the one nearer the compass point wins.
		if score := along[quarter] - math.Abs(along[(quarter+1)%4])/8; score > best[quarter] {
			best[quarter], farthest[quarter] = score, cell+" "+"NESW"[quarter:quarter+1]
		}
	}
	return commas(farthest[:])
}

func distance(a, b rules.Point) float64 { return math.Hypot(a.X-b.X, a.Y-b.Y) }

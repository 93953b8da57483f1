package view

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/turn"
)

// sighting is a piece, a place or a cell that a viewer has named.
type sighting struct {
	name  string
	at    field.Cell
	cells []field.Cell
	unit  *army.Unit // if it is a piece
}

// find looks up a name. Of the pieces on the map it finds only those that the viewer's maps show.
func find(g *turn.Game, viewer core.Viewer, name string) (sighting, error) {
	at, err := g.Locate(name)
	u, unknown := g.Find(name)
	switch place := g.Field.Place(name); {
	case unknown == nil && isShown(g, viewer, u):
		return sighting{u.Name, u.Where(), []field.Cell{u.Where()}, u}, nil
	case err == nil && place != nil:
		return sighting{place.Name, at, append([]field.Cell{at}, place.Cells...), nil}, nil
	case err == nil:
		return sighting{g.Field.Name(at), at, []field.Cell{at}, nil}, nil
	case unknown == nil:
		return sighting{}, fmt.Errorf("your map does not show %s", u.Name)
	}
	near := core.DidYouMean(name, army.Names(slices.Collect(g.All())))
	return sighting{}, errors.New(strings.TrimSuffix(fmt.Sprintf("this map has no %s, place or piece called %q.%s", g.Field.Noun(), name, near), "."))
}

func isShown(g *turn.Game, viewer core.Viewer, u *army.Unit) bool {
	if u.Where() == field.Nowhere || u.Status == army.Eliminated {
		return false
	}
	if u.Status != army.Present || core.Viewer(u.Side) == viewer {
		return true
	}
	v := core.View{Viewer: viewer, Counters: []core.Counter{turn.NewCounter(g, u)}}
	g.House.Describe(g, &v) // A system may conceal a piece beneath another.
	return len(v.Counters) > 0
}

func enclose(g *turn.Game, cells []field.Cell) core.Rect {
	points := make([]core.Point, len(cells))
	for i, c := range cells {
		points[i] = g.Field.At(c).Centre
	}
	return field.Enclose(points)
}

// Around returns the part of the map around a piece, a place or a cell that a viewer knows of.
func Around(g *turn.Game, viewer core.Viewer, name string) (core.Rect, error) {
	s, err := find(g, viewer, name)
	if err != nil {
		return core.Rect{}, err
	}
	const margin = 6 // cells
	for _, stop := range g.Field.Explore(s.at, margin, field.CountSteps) {
		s.cells = append(s.cells, stop.Cell)
	}
	return enclose(g, s.cells), nil
}

// Look finds a piece, a place or a cell, and for a piece on the map the cells that it can see.
func Look(g *turn.Game, viewer core.Viewer, name string) (core.Look, error) {
	s, err := find(g, viewer, name)
	if err != nil {
		return core.Look{}, err
	}
	look := core.Look{Name: s.name, Piece: s.unit != nil, Centre: g.Field.At(s.at).Centre, Area: enclose(g, s.cells)}
	if system, ok := g.System.(turn.Sighted); ok && s.unit != nil && s.unit.Status == army.Present {
		const farthest = 30 // cells, which is more than any picture of one piece shows
		for c := field.Cell(1); int(c) < g.Field.Size(); c++ {
			if c == s.at || g.Field.Distance(s.at, c) <= farthest && !system.Sight(g, s.unit, s.at, c).Blocked {
				look.Sees = append(look.Sees, g.Field.Name(c))
			}
		}
	}
	return look, nil
}

// Sight answers, in paragraphs, whether the second of two things that some words name can be seen from the first.
func Sight(g *turn.Game, viewer core.Viewer, words string) ([]string, error) {
	system, ok := g.System.(turn.Sighted)
	if !ok {
		return nil, errors.New("these rules have no lines of sight")
	}
	from, to, err := ends(g, viewer, words)
	if err != nil {
		return nil, err
	}
	sight := system.Sight(g, from.firer(g, viewer), from.at, to.at)
	text := fmt.Sprintf("%s is in sight of %s", to.title(g), from.title(g))
	switch {
	case sight.Blocked:
		text = fmt.Sprintf("%s is out of sight of %s: %s", to.title(g), from.title(g), sight.Why)
	case sight.Why != "":
		text += ", but " + sight.Why
	}
	distance, noun := g.Field.Distance(from.at, to.at), g.Field.Noun()
	text += fmt.Sprintf(". The range is %d %s.", distance, core.Plural(distance, noun, strings.Replace(noun+"s", "xs", "xes", 1)))
	rule, err := g.Rulebook.Lookup(sight.Rule)
	return []string{text, rule}, err
}

// firer returns the piece that looks from a sighting: the one named or standing there, or else imagined infantry of the viewer's.
func (s sighting) firer(g *turn.Game, viewer core.Viewer) *army.Unit {
	side, plays := core.ParseSide(string(viewer))
	switch top := g.TopUnit(s.at); {
	case s.unit != nil:
		return s.unit
	case top != nil && (top.Side == side || !plays):
		return top
	case plays:
		return &army.Unit{Piece: &army.Piece{Side: side, Kind: army.Infantry}}
	}
	return nil
}

func (s sighting) title(g *turn.Game) string {
	switch cell := g.Field.Name(s.at); {
	case s.name == cell && g.Field.Noun() == "area":
		return "Area " + cell
	case s.name == cell:
		return cell
	case s.unit != nil && s.unit.Status == army.Unseen:
		return s.name + " (last seen in " + cell + ")"
	case s.unit != nil && s.unit.Status != army.Present:
		return s.name + " (to enter at " + cell + ")"
	default:
		return s.name + " (" + cell + ")"
	}
}

// ends finds the two things that some words name. A name may be of several words, so every division is tried.
func ends(g *turn.Game, viewer core.Viewer, text string) (from, to sighting, err error) {
	const longest = 12 // words
	words := strings.Fields(strings.NewReplacer(",", " ", "->", " ", "→", " ").Replace(text))
	without := func(words []string, fillers ...string) string {
		for len(words) > 1 && slices.Contains(fillers, strings.ToLower(words[0])) {
			words = words[1:]
		}
		return strings.Join(words, " ")
	}
	err = fmt.Errorf(`name two pieces, places or %s numbers, as in "los A B"`, g.Field.Noun())
	for i := 1; i < len(words) && len(words) <= longest; i++ {
		a, wrongA := find(g, viewer, without(words[:i], "from", "between", g.Field.Noun()))
		b, wrongB := find(g, viewer, without(words[i:], "to", "and", "-", g.Field.Noun()))
		if wrongA == nil && wrongB == nil {
			return a, b, nil
		}
		if i == 1 || wrongA == nil || wrongB == nil { // A division with one good name tells best what is wrong.
			err = cmp.Or(wrongA, wrongB)
		}
	}
	return from, to, err
}

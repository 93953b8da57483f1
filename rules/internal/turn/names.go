package turn

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
)

// Waypoints returns the cells that a step tells a piece to go through. A friend stands for his cell.
func (g *Game) Waypoints(u *army.Unit, s order.Step) ([]field.Cell, *core.Refusal) {
	cells := slices.Concat(s.Via, s.Cells)
	for _, other := range g.Each(s.Units) {
		if other.Side != u.Side || !other.Active() || len(s.Units)+len(s.Cells) > 1 {
			return nil, core.Refuse("", "%q takes the ground to cover, or else one friend on the map", s.Verb).
				Try(`Name a %s, or write "%s attack ..." and let the staff find the way.`, g.Field.Noun(), u.Name)
		}
		cells = append(cells, other.At)
	}
	return cells, nil
}

// Target returns the enemy that a step names, by name or by its cell.
func (g *Game) Target(u *army.Unit, s order.Step) (*army.Unit, *core.Refusal) {
	var target *army.Unit
	if len(s.Units) > 0 {
		target = g.Unit(s.Units[0])
	} else if target = g.Holder(s.Cells[0]); target == nil {
		return nil, core.Refuse("", "there is no enemy unit in %s, as far as you know", g.Field.Name(s.Cells[0])).Try("Name one that your report shows.")
	}
	switch {
	case target.Side == u.Side && target.Status != army.Absent:
		return nil, core.Refuse("", "%s is on your own side", target.Name).Try("Name an enemy unit.")
	case target.Is(army.Paroled):
		return nil, core.Refuse("H-XI.3f", "%s has surrendered, and may not be attacked", target.Name).Try("Choose another target.")
	case target.Status == army.Unseen:
		return nil, unseen(target)
	case !target.Active():
		return nil, core.Refuse("", "%s is not on the field", target.Name).Try("Choose another target.")
	}
	return target, nil
}

func unseen(u *army.Unit) *core.Refusal {
	return core.Refuse("H-FOG.1", "none of your pieces can see %s", u.Name).Try("Move to where it can be seen, or give a formation order to attack the ground.")
}

// Named returns the piece that a counter or an event names, or nil.
func (g *Game) Named(name string) *army.Unit {
	if p := g.Roster.Find(name); p != nil {
		return g.Unit(p.ID)
	}
	return nil
}

// Unavailable says why a piece can neither be given an order nor be its target, or returns nil.
func (g *Game) Unavailable(u *army.Unit) *core.Refusal {
	switch {
	case u.Orderable():
		return nil
	case u.Is(army.Paroled):
		return core.Refuse("H-XI.3e", "%s has surrendered, and takes no more part", u.Name).Try("It marches to the rear by itself.")
	case u.Status == army.Due:
		return core.Refuse(g.Cite.Arrival, "%s is not due until %s", u.Name, g.Track[min(u.Due, len(g.Track))-1].Clock()).
			Try("Leave it out until then.")
	case u.Status == army.Unseen:
		return unseen(u)
	case u.Status == army.Absent:
		return core.Refuse("", "%s is not in this game", u.Name).Try("The roster in your report names those who are.")
	}
	return core.Refuse("", "%s is no longer on the field", u.Name).Try("Leave it out.")
}

// Locate reads a cell's name or a place's.
func (g *Game) Locate(name string) (field.Cell, error) {
	if c, _ := g.Field.Parse(strings.ReplaceAll(name, " ", "")); c != field.Nowhere {
		return c, nil
	}
	if p := g.Field.Place(name); p != nil {
		return p.At, nil
	}
	return field.Nowhere, fmt.Errorf("this map has no %s or place called %q", g.Field.Noun(), name)
}

// Find returns the piece in this game that goes by a name or a designation.
func (g *Game) Find(name string) (*army.Unit, error) {
	found := slices.DeleteFunc(g.Each(g.Grammar.Pieces(name)), func(u *army.Unit) bool { return u.Status == army.Absent })
	switch len(found) {
	case 0:
		near := core.DidYouMean(name, army.Names(slices.Collect(g.All())))
		return nil, errors.New(strings.TrimSuffix(fmt.Sprintf("this game has no piece called %q.%s", name, near), "."))
	case 1:
		return found[0], nil
	}
	return nil, fmt.Errorf("%q could be %s", name, core.List(army.Names(found), "or"))
}

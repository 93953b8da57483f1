package turn

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
)

// Unseen is the refusal for an order that names an enemy piece that the side cannot see.
func Unseen(u *army.Unit) *core.Refusal {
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
		return Unseen(u)
	case u.Status == army.Absent:
		return core.Refuse("", "%s is not in this game", u.Name).Try("The roster in your report names those who are.")
	}
	return core.Refuse("", "%s is no longer on the field", u.Name).Try("Leave it out.")
}

// Locate returns the cell with a name, or the labelled cell of the place with that name.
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
	found := slices.DeleteFunc(g.ByIDs(g.Grammar.Pieces(name)), func(u *army.Unit) bool { return u.Status == army.Absent })
	switch len(found) {
	case 0:
		near := core.DidYouMean(name, army.Names(slices.Collect(g.All())))
		return nil, errors.New(strings.TrimSuffix(fmt.Sprintf("this game has no piece called %q.%s", name, near), "."))
	case 1:
		return found[0], nil
	}
	return nil, fmt.Errorf("%q could be %s", name, core.List(army.Names(found), "or"))
}

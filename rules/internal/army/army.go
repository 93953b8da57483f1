package army

import (
	"cmp"
	"iter"
	"slices"

	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
)

// Army is all the pieces of both sides in one game, indexed by where they stand. A paroled unit has a cell but is left
// out of the index, so it blocks and holds nothing.
type Army struct {
	Units []Unit // by ID; the first is blank

	field *field.Field
	top   []ID       // by Cell: the top of its stack
	below []ID       // by ID: the next piece down
	near  [][2]uint8 // by Cell and side: combat units in neighbouring cells
}

// New indexes the units. It keeps the slice, and does not copy it.
func New(f *field.Field, units []Unit) *Army {
	a := &Army{
		Units: units, field: f,
		top: make([]ID, f.Size()), below: make([]ID, len(units)), near: make([][2]uint8, f.Size()),
	}
	standing := slices.Collect(a.All())
	slices.SortStableFunc(standing, func(u, v *Unit) int { return cmp.Compare(u.Tier, v.Tier) })
	for _, u := range standing {
		a.index(u)
	}
	return a
}

// Clone returns an army that shares nothing changeable with this one.
func (a *Army) Clone() *Army {
	return &Army{slices.Clone(a.Units), a.field, slices.Clone(a.top), slices.Clone(a.below), slices.Clone(a.near)}
}

// Unit returns the piece with an ID.
func (a *Army) Unit(id ID) *Unit { return &a.Units[id] }

// ByIDs returns the pieces with some IDs.
func (a *Army) ByIDs(ids []ID) []*Unit {
	units := make([]*Unit, len(ids))
	for i, id := range ids {
		units[i] = a.Unit(id)
	}
	return units
}

func (a *Army) where(keep func(*Unit) bool) iter.Seq[*Unit] {
	return func(yield func(*Unit) bool) {
		for i := 1; i < len(a.Units); i++ {
			if u := &a.Units[i]; u.Status != Absent && keep(u) && !yield(u) {
				return
			}
		}
	}
}

// All visits every piece that the game uses, whatever has become of it.
func (a *Army) All() iter.Seq[*Unit] { return a.where(func(*Unit) bool { return true }) }

// Of visits every piece of a side that the game uses.
func (a *Army) Of(s core.Side) iter.Seq[*Unit] {
	return a.where(func(u *Unit) bool { return u.Side == s })
}

// Active visits a side's active pieces.
func (a *Army) Active(s core.Side) iter.Seq[*Unit] {
	return a.where(func(u *Unit) bool { return u.Active() && u.Side == s })
}

// CombatUnits visits a side's active combat units.
func (a *Army) CombatUnits(s core.Side) iter.Seq[*Unit] {
	return a.where(func(u *Unit) bool { return u.Active() && u.IsCombatUnit() && u.Side == s })
}

// Leaders visits a side's active leaders.
func (a *Army) Leaders(s core.Side) iter.Seq[*Unit] {
	return a.where(func(u *Unit) bool { return u.Active() && u.Kind == Leader && u.Side == s })
}

// In visits the active pieces in a cell, from the top of the stack down.
func (a *Army) In(c field.Cell) iter.Seq[*Unit] {
	return func(yield func(*Unit) bool) {
		for id := a.top[c]; id != Nobody && yield(&a.Units[id]); {
			id = a.below[id]
		}
	}
}

// TopUnit returns the topmost combat unit in a cell, or nil.
func (a *Army) TopUnit(c field.Cell) *Unit {
	for id := a.top[c]; id != Nobody; id = a.below[id] {
		if u := &a.Units[id]; u.IsCombatUnit() {
			return u
		}
	}
	return nil
}

// Stackmates returns the other combat units of a piece's side in a cell, from the top down.
func (a *Army) Stackmates(u *Unit, c field.Cell) []*Unit {
	var mates []*Unit
	for id := a.top[c]; id != Nobody; id = a.below[id] {
		if v := &a.Units[id]; id != u.ID && v.IsCombatUnit() && v.Side == u.Side {
			mates = append(mates, v)
		}
	}
	return mates
}

// Holds reports whether a side has a combat unit in a cell.
func (a *Army) Holds(s core.Side, c field.Cell) bool {
	u := a.TopUnit(c)
	return u != nil && u.Side == s
}

// KeptOut reports whether the enemy keeps a piece out of a cell. His combat units keep out every piece, and his leaders
// and headquarters keep out those that are not combat units.
func (a *Army) KeptOut(u *Unit, c field.Cell) bool {
	for other := range a.In(c) {
		if other.Side != u.Side && (other.IsCombatUnit() || !u.IsCombatUnit()) {
			return true
		}
	}
	return false
}

// Positions lists where each of a side's combat units stands. It is nil if there are none.
func (a *Army) Positions(s core.Side) []field.Cell {
	var cells []field.Cell
	for u := range a.CombatUnits(s) {
		cells = append(cells, u.At)
	}
	return cells
}

// HasAdjacent reports whether a side has a combat unit next to a cell.
func (a *Army) HasAdjacent(s core.Side, c field.Cell) bool { return a.near[c][s.Index()] > 0 }

// Around visits a side's combat units in the cells next to c.
func (a *Army) Around(s core.Side, c field.Cell) iter.Seq[*Unit] {
	return func(yield func(*Unit) bool) {
		if !a.HasAdjacent(s, c) {
			return
		}
		for _, l := range a.field.Links(c) {
			for id := a.top[l.To]; id != Nobody; id = a.below[id] {
				if u := &a.Units[id]; u.IsCombatUnit() && u.Side == s && !yield(u) {
					return
				}
			}
		}
	}
}

// ServesUnder reports whether u is under a leader, directly or through others.
func (a *Army) ServesUnder(u *Unit, leader ID) bool {
	for id := u.Under; id != Nobody; id = a.Units[id].Under {
		if id == leader {
			return true
		}
	}
	return false
}

// Place puts a piece on the map, at the bottom of a cell's stack.
func (a *Army) Place(u *Unit, c field.Cell) {
	a.unindex(u)
	u.Status, u.At = Present, c
	a.index(u)
}

// PutOnTop puts a piece on top of its stack.
func (a *Army) PutOnTop(u *Unit) {
	for _, other := range slices.Collect(a.In(u.At)) {
		if other != u {
			a.Place(other, u.At)
		}
	}
}

// Remove takes a piece off the map.
func (a *Army) Remove(u *Unit, why Status) {
	a.unindex(u)
	u.Status, u.At = why, field.Nowhere
}

// Parole puts a unit on parole or takes it off. The unit stays in its cell.
func (a *Army) Parole(u *Unit, on bool) {
	a.unindex(u)
	u.Marks.Set(Paroled, on)
	a.index(u)
}

func (a *Army) index(u *Unit) {
	if u.Tier = 0; !u.Active() {
		return
	}
	slot := &a.top[u.At]
	for ; *slot != Nobody; slot = &a.below[*slot] {
		u.Tier++
	}
	*slot, a.below[u.ID] = u.ID, Nobody
	a.count(u, 1)
}

func (a *Army) unindex(u *Unit) {
	if !u.Active() {
		return
	}
	slot := &a.top[u.At]
	for *slot != u.ID {
		slot = &a.below[*slot]
	}
	*slot = a.below[u.ID]
	for id := *slot; id != Nobody; id = a.below[id] {
		a.Units[id].Tier--
	}
	u.Tier = 0
	a.count(u, -1)
}

func (a *Army) count(u *Unit, by int8) {
	if u.IsCombatUnit() {
		for _, l := range a.field.Links(u.At) {
			a.near[l.To][u.Side.Index()] += uint8(by)
		}
	}
}

// Names lists the names of some units.
func Names(units []*Unit) []string {
	names := make([]string, len(units))
	for i, u := range units {
		names[i] = u.Name
	}
	return names
}

// IDs lists the IDs of some units.
func IDs(units []*Unit) []ID {
	ids := make([]ID, len(units))
	for i, u := range units {
		ids[i] = u.ID
	}
	return ids
}

// Cells lists where some units stand.
func Cells(units []*Unit) []field.Cell {
	cells := make([]field.Cell, len(units))
	for i, u := range units {
		cells[i] = u.At
	}
	return cells
}

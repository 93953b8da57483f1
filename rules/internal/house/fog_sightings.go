package house

import (
	"maps"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/turn"
)

// fogState is the book of the option fog: what each side has seen of the other.
type fogState struct {
	Last    map[army.ID]sighting        `json:"last,omitempty"` // of each piece, by its enemy
	Holders [2]map[field.Cell]core.Side `json:"holders"`        // of objectives, as each side believes

	// Who saw whom at the last look, and from where. It only spares work, and so is not stored.
	spotter  []army.ID
	lastCell []field.Cell
	turn     int

	redacted   bool            // this is a redacted copy, in which there is nothing more to learn
	viewpoints [2][]field.Cell // where each side's pieces stood before it was cut
}

// sighting is a piece as it was last seen.
type sighting struct {
	Turn      int            `json:"turn"`
	At        field.Cell     `json:"at,omitempty"`
	Gone      army.Status    `json:"gone,omitempty"` // if it was seen to leave play
	Now       bool           `json:"now,omitempty"`  // it is still in sight
	Strength  int            `json:"strength,omitempty"`
	Formation army.Formation `json:"formation,omitempty"`
	Marks     army.Marks     `json:"marks,omitempty"`
}

func (w *fogState) Copy() turn.SystemState {
	c := *w
	c.Last, c.spotter, c.lastCell = maps.Clone(w.Last), slices.Clone(w.spotter), slices.Clone(w.lastCell)
	c.Holders = [2]map[field.Cell]core.Side{maps.Clone(w.Holders[0]), maps.Clone(w.Holders[1])}
	return &c
}

func fogStateOf(g *turn.Game) *fogState { return g.SystemStates["fog"].(*fogState) }

func (w *fogState) inSight(u *army.Unit) bool { return w.Last[u.ID].Now }

// remember notes a piece as seen in a cell, and now out of sight.
func (w *fogState) remember(g *turn.Game, u *army.Unit, at field.Cell) {
	w.Last[u.ID] = sighting{Turn: g.Turn, At: at, Strength: u.Strength, Formation: u.Formation, Marks: u.Marks & (army.Routed | army.Paroled | army.Repl)}
}

// lastKnown returns an unseen piece as its enemy supposes it to be. Its Entry and
// Due tell where and when he last saw it.
func (w *fogState) lastKnown(g *turn.Game, u *army.Unit) army.Unit {
	supposed := g.SetUp[u.ID]
	if supposed.Status == army.Due && supposed.Due > g.Turn {
		return supposed
	}
	supposed.Status, supposed.At, supposed.Entry, supposed.Due = army.Unseen, field.Nowhere, field.Nowhere, 0
	if s, seen := w.Last[u.ID]; seen {
		supposed.Entry, supposed.Due, supposed.Strength, supposed.Formation, supposed.Marks = s.At, s.Turn, s.Strength, s.Formation, s.Marks
		if s.Gone != army.Absent {
			supposed.Status = s.Gone
		}
	}
	return supposed
}

// updateSightings brings the watch up to date with the position.
func (s Sight) updateSightings(g *turn.Game) *fogState {
	w := fogStateOf(g)
	if w.redacted {
		return w
	}
	if w.Last == nil {
		w.Last = map[army.ID]sighting{}
	}
	if w.lastCell == nil || w.turn != g.Turn {
		w.spotter, w.lastCell, w.turn = make([]army.ID, len(g.Units)), slices.Repeat([]field.Cell{-1}, len(g.Units)), g.Turn
	}
	var eyes, moved [2][]*army.Unit
	for u := range g.All() {
		if side := u.Side.Index(); u.Active() {
			if eyes[side] = append(eyes[side], u); w.lastCell[u.ID] != u.At {
				moved[side] = append(moved[side], u)
			}
		}
	}
	for u := range g.All() {
		s.spot(g, w, u, eyes[u.Side.Enemy().Index()], moved[u.Side.Enemy().Index()])
	}
	for _, side := range core.Sides() {
		s.lookAtObjectives(g, w, side, eyes[side.Index()])
	}
	for u := range g.All() {
		w.lastCell[u.ID] = u.At
	}
	return w
}

// spot finds whether the enemy sees a piece. If it has not moved, only those of his eyes that have can change that.
func (s Sight) spot(g *turn.Game, w *fogState, u *army.Unit, eyes, moved []*army.Unit) {
	spotter := g.Unit(w.spotter[u.ID])
	stayed := w.lastCell[u.ID] == u.At
	if !stayed || !spotter.Active() || w.lastCell[spotter.ID] != spotter.At {
		if stayed && spotter.ID == army.Nobody {
			eyes = moved
		}
		w.spotter[u.ID] = army.Nobody
		if i := slices.IndexFunc(eyes, func(e *army.Unit) bool { return u.Status == army.Present && s.Sees(g, e.At, u.At) }); i >= 0 {
			w.spotter[u.ID] = eyes[i].ID
		}
	}
	last, was := w.Last[u.ID]
	switch {
	case w.spotter[u.ID] != army.Nobody:
		w.remember(g, u, u.At)
		last = w.Last[u.ID]
		last.Now = true
	case last.Now && u.Status != army.Present:
		last = sighting{Turn: g.Turn, Gone: u.Status, Strength: u.Strength}
	case was:
		last.Now, last.Marks = false, last.Marks|u.Marks&army.Paroled // he granted the parole himself
	default:
		return
	}
	w.Last[u.ID] = last
}

// lookAtObjectives lets a side learn of the objectives that it has taken or can see.
func (s Sight) lookAtObjectives(g *turn.Game, w *fogState, side core.Side, eyes []*army.Unit) {
	known := &w.Holders[side.Index()]
	if *known == nil {
		*known = maps.Clone(g.Holders)
	}
	for c, holder := range g.Holders {
		if (*known)[c] != holder && (holder == side || s.anySees(g, army.Cells(eyes), c)) {
			(*known)[c] = holder
		}
	}
}

// holdersKnown returns who holds the objectives as the owner's enemy believes.
// An observer is told of a holder only where both sides agree.
func (w *fogState) holdersKnown(g *turn.Game, owner core.Side, v core.Viewer) map[field.Cell]core.Side {
	known := maps.Clone(w.Holders[owner.Enemy().Index()])
	for c := range g.Holders {
		if v != core.Viewer(owner.Enemy()) && known[c] != w.Holders[owner.Index()][c] {
			known[c] = ""
		}
	}
	return known
}

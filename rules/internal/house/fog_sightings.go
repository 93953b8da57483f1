package house

import (
	"maps"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/turn"
)

// fogState is the stored state of the option fog. It records what each side has seen of the other.
type fogState struct {
	Last    map[army.ID]sighting        `json:"last,omitempty"` // the enemy's last sighting of each piece
	Holders [2]map[field.Cell]core.Side `json:"holders"`        // who holds each objective, as each side believes

	// These cache, by army.ID, who saw each piece and where it stood at the last update. They are not stored.
	spotter  []army.ID
	lastCell []field.Cell
	turn     int

	redacted   bool            // this is a redacted copy, in which there is nothing more to learn
	viewpoints [2][]field.Cell // where each side's pieces stood before the copy was redacted
}

// sighting is a piece as it was last seen.
type sighting struct {
	Turn      int            `json:"turn"`
	At        field.Cell     `json:"at,omitempty"`
	Gone      army.Status    `json:"gone,omitempty"` // its status, if it was seen to leave play
	Now       bool           `json:"now,omitempty"`  // it is still in sight
	Strength  int            `json:"strength,omitempty"`
	Formation army.Formation `json:"formation,omitempty"`
	Marks     army.Marks     `json:"marks,omitempty"`
}

func (fog *fogState) Copy() turn.SystemState {
	c := *fog
	c.Last, c.spotter, c.lastCell = maps.Clone(fog.Last), slices.Clone(fog.spotter), slices.Clone(fog.lastCell)
	c.Holders = [2]map[field.Cell]core.Side{maps.Clone(fog.Holders[0]), maps.Clone(fog.Holders[1])}
	return &c
}

func fogStateOf(g *turn.Game) *fogState { return g.SystemStates["fog"].(*fogState) }

func (fog *fogState) inSight(u *army.Unit) bool { return fog.Last[u.ID].Now }

// remember records that a piece was seen in a cell, and is now out of sight.
func (fog *fogState) remember(g *turn.Game, u *army.Unit, at field.Cell) {
	fog.Last[u.ID] = sighting{Turn: g.Turn, At: at, Strength: u.Strength, Formation: u.Formation, Marks: u.Marks & (army.Routed | army.Repl)}
}

// lastKnown returns an unseen piece as its enemy believes it to be. Its Entry and Due hold where and when he last saw it.
func (fog *fogState) lastKnown(g *turn.Game, u *army.Unit) army.Unit {
	supposed := g.SetUp[u.ID]
	if supposed.Status == army.Due && supposed.Due > g.Turn {
		return supposed
	}
	supposed.Status, supposed.At, supposed.Entry, supposed.Due = army.Unseen, field.Nowhere, field.Nowhere, 0
	if s, seen := fog.Last[u.ID]; seen {
		supposed.Entry, supposed.Due, supposed.Strength, supposed.Formation, supposed.Marks = s.At, s.Turn, s.Strength, s.Formation, s.Marks
		if s.Gone != army.Absent {
			supposed.Status = s.Gone
		}
	}
	return supposed
}

// updateSightings brings the fog's state up to date with the position, and returns it.
func (s Sight) updateSightings(g *turn.Game) *fogState {
	fog := fogStateOf(g)
	if fog.redacted {
		return fog
	}
	if fog.Last == nil {
		fog.Last = map[army.ID]sighting{}
	}
	if fog.turn != g.Turn { // the light may have changed, or the game has just been resumed
		fog.spotter, fog.lastCell, fog.turn = make([]army.ID, len(g.Units)), slices.Repeat([]field.Cell{-1}, len(g.Units)), g.Turn
	}
	var observers, moved [2][]*army.Unit
	for u := range g.All() {
		if side := u.Side.Index(); u.Active() {
			if observers[side] = append(observers[side], u); fog.lastCell[u.ID] != u.At {
				moved[side] = append(moved[side], u)
			}
		}
	}
	for u := range g.All() {
		s.spot(g, fog, u, observers[u.Side.Enemy().Index()], moved[u.Side.Enemy().Index()])
	}
	for _, side := range core.Sides() {
		s.lookAtObjectives(g, fog, side, observers[side.Index()])
	}
	for u := range g.All() {
		fog.lastCell[u.ID] = u.At
	}
	return fog
}

// spot works out whether the enemy sees a piece. If the piece has not moved, only enemy pieces that have moved can change that.
func (s Sight) spot(g *turn.Game, fog *fogState, u *army.Unit, observers, moved []*army.Unit) {
	spotter := g.Unit(fog.spotter[u.ID])
	stayed := fog.lastCell[u.ID] == u.At
	if !stayed || !spotter.Active() || fog.lastCell[spotter.ID] != spotter.At {
		if stayed && spotter.ID == army.Nobody {
			observers = moved
		}
		fog.spotter[u.ID] = army.Nobody
		if i := slices.IndexFunc(observers, func(e *army.Unit) bool { return u.Status == army.Present && s.Sees(g, e.At, u.At) }); i >= 0 {
			fog.spotter[u.ID] = observers[i].ID
		}
	}
	last, was := fog.Last[u.ID]
	switch {
	case fog.spotter[u.ID] != army.Nobody:
		fog.remember(g, u, u.At)
		last = fog.Last[u.ID]
		last.Now = true
	case last.Now && u.Status != army.Present:
		last = sighting{Turn: g.Turn, Gone: u.Status, Strength: u.Strength}
	case was:
		last.Now, last.Marks = false, last.Marks|u.Marks&army.Paroled // the enemy knows of a parole, since he granted it
	default:
		return
	}
	fog.Last[u.ID] = last
}

// lookAtObjectives updates what a side knows about the objectives that it has taken or can see.
func (s Sight) lookAtObjectives(g *turn.Game, fog *fogState, side core.Side, observers []*army.Unit) {
	known := &fog.Holders[side.Index()]
	if *known == nil {
		*known = maps.Clone(g.Holders)
	}
	for c, holder := range g.Holders {
		if (*known)[c] != holder && (holder == side || s.anySees(g, army.Cells(observers), c)) {
			(*known)[c] = holder
		}
	}
}

// holdersKnown returns who holds each objective, as the enemy of owner believes. An observer is told of a holder only
// where both sides agree.
func (fog *fogState) holdersKnown(g *turn.Game, owner core.Side, v core.Viewer) map[field.Cell]core.Side {
	known := maps.Clone(fog.Holders[owner.Enemy().Index()])
	for c := range g.Holders {
		if v != core.Viewer(owner.Enemy()) && known[c] != fog.Holders[owner.Index()][c] {
			known[c] = ""
		}
	}
	return known
}

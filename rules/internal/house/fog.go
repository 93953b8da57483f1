package house

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/turn"
)

// Sight holds what the option fog needs from a rule system.
type Sight struct {
	// Sees reports whether one cell can be seen from another in this turn. It
	// must depend only on the terrain and the light, not on the pieces, and be symmetric.
	Sees func(g *turn.Game, from, to field.Cell) bool
	// Hide removes from the system's own state whatever owner has in cells that its enemy cannot see. It may be nil.
	Hide func(known *turn.Game, owner core.Side, seen func(field.Cell) bool)
}

// Fog returns the option fog. A side knows what its pieces can see, and where it last saw the other enemy pieces.
func Fog(s Sight) *turn.Option {
	return &turn.Option{
		Name: "fog", Rulebook: rulebook,
		Help:         "You see only what your pieces can see, and where you last saw the rest. A move into the unseen stops at contact.",
		SystemStates: map[string]turn.SystemState{"fog": &fogState{}},
		Hides:        true,
		Redact:       s.redact,
		Censor:       s.censor,
	}
}

// redact removes from a copy of the game all that the enemy of owner neither sees nor remembers of that side's pieces.
// For an observer it is called once for each side.
func (s Sight) redact(known *turn.Game, owner core.Side, v core.Viewer) {
	fog := s.updateSightings(known)
	if !fog.redacted {
		fog.viewpoints = [2][]field.Cell{army.Cells(slices.Collect(known.Active(core.Union))), army.Cells(slices.Collect(known.Active(core.Confederate)))}
	}
	fog.redacted = true
	for u := range known.Of(owner) {
		if fog.inSight(u) {
			u.Began, u.Spent, u.Marks = field.Nowhere, 0, u.Marks&army.Shown&^army.OutOfCommand
			continue
		}
		known.Remove(u, army.Unseen)
		*u = fog.lastKnown(known, u)
	}
	known.Holders = fog.holdersKnown(known, owner, v)
	if s.Hide != nil {
		s.Hide(known, owner, func(c field.Cell) bool { return s.anySees(known, fog.viewpoints[owner.Enemy().Index()], c) })
	}
}

func (s Sight) anySees(g *turn.Game, observers []field.Cell, c field.Cell) bool {
	return slices.ContainsFunc(observers, func(from field.Cell) bool { return s.Sees(g, from, c) })
}

// censor hides an event from the enemy, and from observers, if it happens out of the enemy's sight.
func (s Sight) censor(g *turn.Game, e core.Event) []core.Event {
	fog := fogStateOf(g)
	if fog.redacted {
		return []core.Event{e}
	}
	var u *army.Unit
	if len(e.Units) > 0 {
		u = g.Named(e.Units[0])
	}
	wasSeen := u != nil && fog.inSight(u)
	s.updateSightings(g)
	switch {
	case u == nil || e.Hidden&core.Only(core.Viewer(u.Side.Enemy())) != 0:
	case g.Named(e.Target) != nil && g.Named(e.Target).Side != u.Side: // both sides take part in the event
	case e.Kind == core.EventSurrender: // the enemy is the one who is asked for terms
	case len(e.Path) > 0 || e.Kind == core.EventObjective:
		return s.censorPath(g, u, e)
	case !fog.inSight(u) && (!wasSeen || u.Status == army.Present):
		e.Hidden |= core.AllBut(u.Side)
	}
	return []core.Event{e}
}

// censorPath splits the event of a move in two: the whole for its own side, and the part that the enemy can see for him.
func (s Sight) censorPath(g *turn.Game, u *army.Unit, e core.Event) []core.Event {
	observers, path := army.Cells(slices.Collect(g.Active(u.Side.Enemy()))), e.Path
	if path == nil {
		path = []string{e.To}
	}
	var seen []string // the last stretch that was in sight
	var last field.Cell
	for i, name := range path {
		if c, _ := g.Field.Parse(name); s.anySees(g, observers, c) {
			if i > 0 && path[i-1] != g.Field.Name(last) {
				seen = nil
			}
			seen, last = append(seen, name), c
		}
	}
	if len(seen) == len(path) {
		return []core.Event{e}
	}
	part := core.Event{
		Kind: core.EventMove, Turn: e.Turn, Side: u.Side, Units: []string{u.Name}, Path: seen, To: g.Field.Name(last),
		Hidden: e.Hidden | core.Only(core.Viewer(u.Side)) | core.Only(core.Referee), Text: u.Name + " comes into sight at " + g.Field.Name(last) + ".",
	}
	if e.Hidden |= core.AllBut(u.Side); seen == nil {
		return []core.Event{e}
	}
	if part.To != path[len(path)-1] {
		part.Text = u.Name + " is seen at " + part.To + ", and passes out of sight."
		fogStateOf(g).remember(g, u, last)
	}
	return []core.Event{e, part}
}

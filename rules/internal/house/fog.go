package house

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/turn"
)

// Sight is what a rule system tells the option fog.
type Sight struct {
	// Sees reports whether one cell can be seen from another in this turn. It
	// must go by the ground and the light alone, not by the pieces, and be mutual.
	Sees func(g *turn.Game, from, to field.Cell) bool
	// Hide cuts from the system's own book what a side has in cells that its enemy cannot see. It may be nil.
	Hide func(known *turn.Game, owner core.Side, seen func(field.Cell) bool)
}

// Fog is the option fog: a side sees what its pieces can see, and where it last saw the rest.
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

// redact leaves of a side's pieces what its enemy can see or remembers. An
// observer gets that of both sides.
func (s Sight) redact(k *turn.Game, owner core.Side, v core.Viewer) {
	w := s.updateSightings(k)
	if !w.redacted {
		w.viewpoints = [2][]field.Cell{army.Cells(slices.Collect(k.Active(core.Union))), army.Cells(slices.Collect(k.Active(core.Confederate)))}
	}
	w.redacted = true
	for u := range k.Of(owner) {
		if u.Status == army.Unseen || w.inSight(u) {
			u.Began, u.Spent, u.Marks = field.Nowhere, 0, u.Marks&army.Shown&^army.OutOfCommand
			continue
		}
		k.Remove(u, army.Unseen)
		*u = w.lastKnown(k, u)
	}
	k.Holders = w.holdersKnown(k, owner, v)
	if s.Hide != nil {
		s.Hide(k, owner, func(c field.Cell) bool { return s.anySees(k, w.viewpoints[owner.Enemy().Index()], c) })
	}
}

func (s Sight) anySees(g *turn.Game, eyes []field.Cell, c field.Cell) bool {
	return slices.ContainsFunc(eyes, func(from field.Cell) bool { return s.Sees(g, from, c) })
}

// censor keeps from the enemy, and from observers, whatever happens out of his sight.
func (s Sight) censor(g *turn.Game, e core.Event) []core.Event {
	w := fogStateOf(g)
	if w.redacted {
		return []core.Event{e}
	}
	var u *army.Unit
	if len(e.Units) > 0 {
		u = g.Named(e.Units[0])
	}
	watched := u != nil && w.inSight(u)
	s.updateSightings(g)
	switch {
	case u == nil || e.Hidden&core.Only(core.Viewer(u.Side.Enemy())) != 0:
	case g.Named(e.Target) != nil && g.Named(e.Target).Side != u.Side: // both sides are in it
	case e.Kind == core.EventSurrender: // a flag is carried to the enemy
	case len(e.Path) > 0 || e.Kind == core.EventObjective:
		return s.censorPath(g, u, e)
	case !w.inSight(u) && (!watched || u.Status == army.Present):
		e.Hidden |= core.AllBut(u.Side)
	}
	return []core.Event{e}
}

// censorPath tells the enemy of as much of a piece's path as he can see.
func (s Sight) censorPath(g *turn.Game, u *army.Unit, e core.Event) []core.Event {
	eyes, path := army.Cells(slices.Collect(g.Active(u.Side.Enemy()))), e.Path
	if path == nil {
		path = []string{e.To}
	}
	var seen []string // the last stretch that was in sight
	var last field.Cell
	for i, name := range path {
		if c, _ := g.Field.Parse(name); s.anySees(g, eyes, c) {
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
	if e.Hidden |= core.AllBut(u.Side); seen == nil || u.Is(army.Paroled) {
		return []core.Event{e}
	}
	if part.To != path[len(path)-1] {
		part.Text = u.Name + " is seen at " + part.To + ", and passes out of sight."
		fogStateOf(g).remember(g, u, last)
	}
	return []core.Event{e, part}
}

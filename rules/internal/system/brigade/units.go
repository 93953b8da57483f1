package brigade

import (
	"errors"
	"slices"
	"strconv"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/turn"
)

// rate reads a piece's quality and traits: "independent", and "shattered=N"
// for the strength on the back of its counter, which is otherwise half.
func (s *system) rate(p *army.Piece) rating {
	r := rating{independent: p.Has("independent")}
	if p.Fights() {
		p.CheckQuality(army.Qualities()...)
		r.morale = s.morale[p.Quality]
	}
	if p.Troops() {
		r.shattered = p.Full / 2
	}
	if text, given := p.Trait("shattered"); given {
		n, err := strconv.Atoi(text)
		if r.shattered = n; err != nil || n < 0 || n >= p.Full || !p.Troops() {
			p.Row.Fault("shattered=%s should be a strength below the full one, of infantry or cavalry", text)
		}
	}
	if p.Kind == army.Wagon && p.Full != 1 {
		p.Row.Fault("a wagon's strength is 1 (B-2.31d)")
	}
	return r
}

// Broken reports whether a unit is shattered (B-1.14a).
func (s *system) Broken(_ *turn.Game, u *army.Unit) bool {
	return u.Troops() && u.Strength <= s.ratings[u.ID].shattered
}

// Fits allows one combat unit to a hex, and any number of leaders (B-1.11). Only
// a combat unit can enter the hex of a lone enemy leader, whom it displaces (B-13.2).
func (s *system) Fits(g *turn.Game, u *army.Unit, c field.Cell) bool {
	for other := range g.In(c) {
		enemy := other.Side != u.Side && !other.Is(army.Overrun)
		if other.ID != u.ID && (u.Fights() && other.Fights() || !u.Fights() && enemy) {
			return false
		}
	}
	return true
}

// Controls gives an unrouted combat unit a zone of control, except into or across prohibited terrain (B-1.12a).
func (s *system) Controls(g *turn.Game, u *army.Unit, c field.Cell) bool {
	return !u.Is(army.Routed) && (!s.terrain.Prohibits || s.terrain.Open(g.Field, u.At, c))
}

func (b battle) entrenched(c field.Cell) bool { return slices.Contains(b.markers().Breastworks, c) }

// leaderOf returns a leader in a unit's hex in whose command it is, or nil (B-2.4a, B-2.4c).
func (b battle) leaderOf(u *army.Unit) *army.Unit {
	for leader := range b.In(u.At) {
		if leader.Side == u.Side && (leader.Rank == army.Commander || b.Serves(u, leader.ID)) {
			return leader
		}
	}
	return nil
}

// lose takes strength from a unit, and reports whether it survives (B-1.13, B-2.31d).
func (b battle) lose(u *army.Unit, loss int) bool {
	survives := b.Weaken(u, loss, "B-1.14a")
	if !survives {
		b.eliminate(u, "B-1.13", u.Name+" is destroyed.")
	}
	return survives
}

// eliminate removes a unit. The leaders with it must check (B-13.1a).
func (b battle) eliminate(u *army.Unit, rule, text string) {
	b.checkLeaders(u)
	b.Destroy(u, rule, text)
}

// startRouted leaves a unit as a rout would have, for a scenario or the referee (B-10.7i).
func startRouted(u *army.Unit) error {
	switch {
	case !u.Fights():
		return errors.New("only a combat unit can rout")
	case u.Kind == army.Wagon:
		return errors.New("a wagon cannot rout; it would be destroyed (B-2.31d)")
	case u.Kind == army.Artillery:
		u.Formation = army.Limbered
	}
	rout(u)
	return nil
}

// Amend implements turn.System.
func (s *system) Amend(g *turn.Game, u *army.Unit, state string, set bool) (bool, error) {
	b := on(g)
	switch {
	case state == "routed" && set:
		return true, startRouted(u)
	case u.Is(army.Routed) && (state == "column" && set || state == "line" && !set || state == "unlimbered" && set || state == "limbered" && !set):
		return true, errors.New("routed infantry cannot be in column, nor routed guns unlimbered (B-10.7i)")
	case state == "shattered" && u.Troops() && s.ratings[u.ID].shattered > 0:
		if limit := s.ratings[u.ID].shattered; set {
			u.Strength = min(u.Strength, limit)
		} else {
			u.Strength = max(u.Strength, limit+1)
			u.Start = max(u.Start, u.Strength)
		}
	case state == "breastworks" && u.Active() && u.Fights():
		m := b.markers()
		if m.Breastworks = slices.DeleteFunc(m.Breastworks, func(c field.Cell) bool { return c == u.At }); set {
			m.Breastworks = append(m.Breastworks, u.At)
		}
	case state == "fired" && u.Kind == army.Artillery, state == "building" && !set:
		u.Marks.Set(army.ParseMark(state), set)
	case state == "out-of-command":
		return true, errors.New("command follows from where the leaders stand (B-5.1a); move one of them")
	default:
		return false, nil
	}
	return true, nil
}

// describe adds morale, states and markers to a view.
func (s *system) describe(g *turn.Game, v *core.View) {
	b := on(g)
	m := b.markers()
	for c, u := range g.Counters(v) {
		if u.Fights() {
			c.Morale = strconv.Itoa(s.ratings[u.ID].morale)
		}
		if u.Strength > 0 && b.shattered(u) {
			c.State = append(c.State, "shattered")
		}
		if u.Fights() && b.entrenched(u.At) {
			c.State = append(c.State, "breastworks")
		}
	}
	mark := func(kind string, side core.Side, cells []field.Cell) {
		for _, c := range cells {
			v.Markers = append(v.Markers, g.Marker(kind, "", side, c))
		}
	}
	mark("breastworks", "", m.Breastworks)
	for _, side := range core.Sides() {
		mark("panic", side, m.Panic[side.Index()])
		if v.Viewer == core.Viewer(side) && b.holdsTide(side) {
			v.Sections = append(v.Sections, core.Section{Title: "Tide of Battle", Lines: []string{"You have one reroll left today (B-15.0a)."}})
		}
	}
}

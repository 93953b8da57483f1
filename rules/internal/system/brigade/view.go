package brigade

import (
	"strconv"

	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/turn"
)

// describe adds morale, states and markers to a view.
func (s *system) describe(g *turn.Game, v *core.View) {
	b := battleOf(g)
	m := markersOf(g)
	for c, u := range turn.Counters(g, v) {
		if u.IsCombatUnit() {
			c.Morale = strconv.Itoa(s.ratings[u.ID].morale)
		}
		if u.Strength > 0 && b.shattered(u) {
			c.State = append(c.State, "shattered")
		}
		if u.IsCombatUnit() && entrenched(g, u.At) {
			c.State = append(c.State, "breastworks")
		}
	}
	mark := func(kind string, side core.Side, cells []field.Cell) {
		for _, c := range cells {
			v.Markers = append(v.Markers, turn.Marker(g, kind, "", side, c))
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

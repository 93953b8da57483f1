package states

import (
	"fmt"
	"strconv"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/turn"
)

// describe adds the counters' values and facings, the viewer's leaders and the ammunition to a view.
func describe(g *turn.Game, v *core.View) {
	b := battleOf(g)
	leaders := core.Section{Title: "Your leaders"}
	for c, u := range turn.Counters(g, v) {
		if r := b.rating(u); u.Kind == army.Leader && u.Orderable() && v.Viewer == core.Viewer(u.Side) {
			line := fmt.Sprintf("%s: radius %d, tactical %d, initiative %d", u.Name, r.radius, r.tactical, r.initiative)
			if u == b.commander(u.Side) {
				line += ", in command of the army"
			}
			leaders.Lines = append(leaders.Lines, line)
		}
		c.Tier = int(u.Kind) // in an area, infantry is listed on top of cavalry and guns
		if u.IsCombatUnit() && u.Strength > 0 {
			c.Morale = strconv.Itoa(b.morale(u))
		}
		if u.Active() && b.sys.Broken(g, u) {
			c.State = append(c.State, "shattered")
		}
		if u.Active() && u.Kind == army.Infantry {
			ahead := g.Field.At(facedArea(g, u)).Centre
			c.Faces, c.Toward = &ahead, g.Field.Name(facedArea(g, u))
			c.Formation = "facing " + c.Toward
		}
	}
	if leaders.Lines != nil {
		v.Sections = append(v.Sections, leaders)
	}
	stocks := tracksOf(g).Ammunition
	v.Sections = append(v.Sections, core.Section{Title: "Ammunition", Lines: []string{fmt.Sprintf("Union %d, Confederate %d", stocks[0], stocks[1])}})
}

package regimental

import (
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// describe adds quality, facing, brigade colours and shattered units to a view.
func (s *system) describe(g *turn.Game, v *core.View) {
	tactics.ShowFacing(g, v)
	for c, u := range turn.Counters(g, v) {
		if u.IsCombatUnit() {
			c.Morale = strings.ToUpper(u.Quality)
		}
		if leader := g.Unit(u.Under); u.Rank == army.Brigade { // at this scale the colours distinguish brigades
			c.Command = u.Name
		} else if u.IsCombatUnit() && leader.Rank == army.Brigade {
			c.Command = leader.Name
		} else {
			c.Command = ""
		}
		if u.Strength > 0 && s.Broken(g, u) {
			c.State = append(c.State, "shattered")
		}
	}
}

package house

import (
	"fmt"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/turn"
)

// Radius is how far a leader commands (H-II.A.0, H-II.A.2, H-II.C.3, H-II.C.4).
func (c *Charts) Radius(leader *army.Unit) int {
	switch leader.Rank {
	case army.Brigade:
		return max(1, c.brigade[leader.Side.Index()]+c.brigadeGrade[Grade(leader)])
	case army.Division:
		return c.division
	case army.Corps:
		if leader.Has("district") {
			return c.corps
		}
		return c.corps + c.corpsGrade[Grade(leader)]
	}
	return c.commander
}

// reaches reports whether a leader's range covers a hex, by ground that infantry can cross.
func (c *Charts) reaches(g *turn.Game, leader *army.Unit, at field.Cell) bool {
	if !leader.Orderable() || g.Field.Distance(leader.Where(), at) > c.Radius(leader) {
		return false
	}
	terrain := g.System.Mobility(g, &army.Unit{Piece: &army.Piece{Side: leader.Side}, Formation: army.Line}).Terrain
	_, _, found := g.Field.Seek(leader.Where(), c.Radius(leader), func(from field.Cell, l field.Link) (int, bool) {
		return min(1, terrain(from, l)), false
	}, func(cell field.Cell) int { return g.Field.Distance(cell, at) })
	return found
}

// describe tells a side how far each of its leaders commands.
func (c commandChain) describe(g *turn.Game, v *core.View) {
	var ranges []string
	for leader := range g.All() {
		commands := leader.Kind == army.Leader && leader.Rank != army.Division // his range commands no regiment
		if leader.Orderable() && commands && (v.Viewer == core.Viewer(leader.Side) || v.Viewer == core.Referee) {
			ranges = append(ranges, fmt.Sprintf("%s %d", leader.Name, c.Radius(leader)))
		}
	}
	if ranges != nil {
		v.Sections = append(v.Sections, core.Section{Title: "Command ranges", Lines: []string{strings.Join(ranges, ", ") + "."}})
	}
}

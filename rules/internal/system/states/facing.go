package states

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/data"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/setup"
	"adjutant/rules/internal/turn"
)

// setFacings turns each piece that is set up toward the nearest enemy that is set up or due to arrive. It then applies [facings],
// each row of which is a unit and the neighbouring area that it faces.
func setFacings(s *setup.Scenario, rows []*data.Row) {
	for i := range s.SetUp {
		u, least := &s.SetUp[i], field.Far
		for _, enemy := range s.SetUp[1:] {
			if at := enemy.Where(); u.At != field.Nowhere && at != field.Nowhere && enemy.Side != u.Side && s.Field.Distance(u.At, at) < least {
				u.Facing, least = s.Field.Toward(u.At, at), s.Field.Distance(u.At, at)
			}
		}
	}
	for _, row := range rows {
		p, toward := s.Roster.Named(row, 0), s.Field.Cell(row, 1)
		if p == nil || toward == field.Nowhere {
			continue
		}
		u := &s.SetUp[p.ID]
		l, touches := s.Field.Link(u.At, toward)
		if u.Facing = l.Dir; !touches || !slices.Contains(s.Field.Facings(u.At), l.Dir) {
			row.Fault("%s is not set up where it can face %s (S-15)", u.Name, s.Field.Name(toward))
		}
	}
}

// facedArea returns the area that a unit faces. If its facing does not fit, as after a referee's edit, the first
// that fits is used.
func facedArea(g *turn.Game, u *army.Unit) field.Cell {
	facings := g.Field.Facings(u.At)
	return g.Field.Links(u.At)[facings[max(0, slices.Index(facings, u.Facing))]].To
}

// arcOf returns the arc of a unit in which an area lies. Only infantry has flanks and a rear.
func arcOf(g *turn.Game, u *army.Unit, c field.Cell) field.Arc {
	if u.Kind != army.Infantry {
		return field.Front
	}
	return g.Field.Arc(u.At, facedArea(g, u), c)
}

// turnTo gives a unit the facing, of those that fit, that points most nearly toward an area (S-15).
func turnTo(g *turn.Game, u *army.Unit, c field.Cell) { u.Facing = g.Field.Toward(u.At, c) }

// faceEnemy turns a unit toward the nearest enemy, which is the default after a move (S-36).
func faceEnemy(g *turn.Game, u *army.Unit) {
	if enemy := nearestEnemy(g, u); enemy != field.Nowhere {
		turnTo(g, u, enemy)
	}
}

func nearestEnemy(g *turn.Game, u *army.Unit) field.Cell {
	enemies := g.Positions(u.Side.Enemy())
	if enemies == nil {
		return field.Nowhere
	}
	return slices.MinFunc(enemies, func(one, other field.Cell) int {
		return g.Field.Distance(u.At, one) - g.Field.Distance(u.At, other)
	})
}

// obeyFace carries out an order to face an area or a unit (S-36). A neighbouring area must be one of the facings that fit.
// For anything farther away, the unit takes the closest facing that fits.
func obeyFace(g *turn.Game, u *army.Unit, s order.Step) *core.Refusal {
	toward := slices.Concat(s.Cells, army.Cells(g.ByIDs(s.Units)))[0]
	switch l, touches := g.Field.Link(u.At, toward); {
	case u.Kind != army.Infantry:
		return core.Refuse("S-36", "only infantry has a facing, and %s fights all round", u.Name).Try("Leave this out.")
	case u.At == field.Nowhere || toward == field.Nowhere || toward == u.At:
		return core.Refuse("S-36", "that gives %s no way to face", u.Name).Try("Name a neighbour of the area where its move ends, or a unit on the map.")
	case touches && !slices.Contains(g.Field.Facings(u.At), l.Dir):
		var fits []string
		for _, dir := range g.Field.Facings(u.At) {
			fits = append(fits, g.Field.Name(g.Field.Links(u.At)[dir].To))
		}
		return core.Refuse("S-15", "%s does not fit in %s facing %s", u.Name, g.Field.Name(u.At), g.Field.Name(toward)).
			Try("It can face %s.", core.List(fits, "or"))
	case touches:
		u.Facing = l.Dir
	default:
		turnTo(g, u, toward)
	}
	tracksOf(g).Turned = append(tracksOf(g).Turned, u.ID)
	g.EmitOf(core.EventFormation, "S-36", u, u.Name+" faces "+g.Field.Name(facedArea(g, u))+".")
	return nil
}

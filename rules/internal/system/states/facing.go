package states

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/data"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/setup"
)

// setFacings turns the infantry toward the nearest enemy that is set up or
// due, and then reads [facings], whose rows are a unit and a neighbour.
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

// facedArea returns the area that a unit faces. One that the referee has put down
// faces the first way that fits.
func (b battle) facedArea(u *army.Unit) field.Cell {
	facings := b.game.Field.Facings(u.At)
	return b.game.Field.Links(u.At)[facings[max(0, slices.Index(facings, u.Facing))]].To
}

// arcOf says where an area lies from a unit. Only infantry has flanks and a rear.
func (b battle) arcOf(u *army.Unit, c field.Cell) field.Arc {
	if u.Kind != army.Infantry {
		return field.Front
	}
	return b.game.Field.Arc(u.At, b.facedArea(u), c)
}

// turnTo faces a unit as nearly toward an area as it fits (S-15).
func (b battle) turnTo(u *army.Unit, c field.Cell) { u.Facing = b.game.Field.Toward(u.At, c) }

// faceEnemy is how a unit ends a move if its owner does not say (S-36).
func (b battle) faceEnemy(u *army.Unit) {
	if enemy := b.nearestEnemy(u); enemy != field.Nowhere {
		b.turnTo(u, enemy)
	}
}

func (b battle) nearestEnemy(u *army.Unit) field.Cell {
	enemies := b.game.Positions(u.Side.Enemy())
	if enemies == nil {
		return field.Nowhere
	}
	return slices.MinFunc(enemies, func(one, other field.Cell) int {
		return b.game.Field.Distance(u.At, one) - b.game.Field.Distance(u.At, other)
	})
}

// obeyFace carries out an order to face an area or a unit (S-36). A neighbour must
// be one of the area's facings; anything farther gives the nearest that is.
func (b battle) obeyFace(u *army.Unit, s order.Step) *core.Refusal {
	toward := slices.Concat(s.Cells, army.Cells(b.game.Each(s.Units)))[0]
	switch l, touches := b.game.Field.Link(u.At, toward); {
	case u.Kind != army.Infantry:
		return core.Refuse("S-36", "only infantry has a facing, and %s fights all round", u.Name).Try("Leave this out.")
	case u.At == field.Nowhere || toward == field.Nowhere || toward == u.At:
		return core.Refuse("S-36", "that gives %s no way to face", u.Name).Try("Name a neighbour of the area where its move ends, or a unit on the map.")
	case touches && !slices.Contains(b.game.Field.Facings(u.At), l.Dir):
		var fits []string
		for _, dir := range b.game.Field.Facings(u.At) {
			fits = append(fits, b.game.Field.Name(b.game.Field.Links(u.At)[dir].To))
		}
		return core.Refuse("S-15", "%s does not fit in %s facing %s", u.Name, b.game.Field.Name(u.At), b.game.Field.Name(toward)).
			Try("It can face %s.", core.List(fits, "or"))
	case touches:
		u.Facing = l.Dir
	default:
		b.turnTo(u, toward)
	}
	b.tracksOf().Turned = append(b.tracksOf().Turned, u.ID)
	b.game.EmitOf(core.EventFormation, "S-36", u, u.Name+" faces "+b.game.Field.Name(b.facedArea(u))+".")
	return nil
}

package tactics

import (
	"slices"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/turn"
)

// compass lists the short and full names of a hex's sides, clockwise from the north.
func compass() [6][2]string {
	return [6][2]string{{"n", "north"}, {"ne", "northeast"}, {"se", "southeast"}, {"s", "south"}, {"sw", "southwest"}, {"nw", "northwest"}}
}

// CompassPoint returns the short name of a hex's side, such as "NE".
func CompassPoint(dir uint8) string { return strings.ToUpper(compass()[dir][0]) }

// ParseCompassPoint reads the name of a hex's side.
func ParseCompassPoint(word string) (dir uint8, ok bool) {
	word = strings.ReplaceAll(core.Fold(word), "-", "")
	points := compass()
	i := slices.IndexFunc(points[:], func(p [2]string) bool { return p[0] == word || p[1] == word })
	return uint8(max(0, i)), i >= 0
}

// FaceVerb is the order to turn, for hex systems with facing.
func FaceVerb() order.Verb {
	return order.Verb{
		Word: "face", Also: []string{"facing"}, Takes: order.Goal | order.Words | order.Many, Form: "UNIT face NE|HEX|ENEMY",
		Help: "Turn to face N, NE, SE, S, SW or NW, or toward a hex or a unit.",
	}
}

// FaceStep makes the step that orders a piece to face a side of its hex.
func FaceStep(dir uint8) order.Step {
	return order.Step{Verb: "face", Words: []string{compass()[dir][0]}}
}

// FaceDirection returns the side that a "face" step tells a piece to turn to.
func FaceDirection(g *turn.Game, u *army.Unit, s order.Step) (uint8, *core.Refusal) {
	toward := slices.Concat(s.Cells, army.Cells(g.ByIDs(s.Units)))
	if len(toward) == 1 && s.Words == nil && toward[0] != field.Nowhere && toward[0] != u.Where() {
		return g.Field.Bearing(u.Where(), toward[0]), nil
	}
	if dir, ok := ParseCompassPoint(strings.Join(s.Words, "")); ok && toward == nil {
		return dir, nil
	}
	return 0, core.Refuse("", "that gives %s no side of its hex to face", u.Name).Try("Name N, NE, SE, S, SW or NW, another hex, or a unit on the map.")
}

// Turns returns how many hexsides a piece must turn between two facings, from 0 to 3.
func Turns(a, b uint8) int { return int(min((6+a-b)%6, (6+b-a)%6)) }

// Ahead reports whether a cell lies strictly ahead of the line from a piece's left to its right.
func Ahead(g *turn.Game, u *army.Unit, c field.Cell) bool {
	return g.Field.Along(u.At, u.Facing, c) > 0
}

// FacingEnemy returns the side of a cell that faces the combat unit of u's enemy that is
// nearest to the cell. If there is none on the map, it returns u's present facing.
func FacingEnemy(g *turn.Game, u *army.Unit, at field.Cell) uint8 {
	dir, least := u.Facing, field.Far
	for enemy := range g.CombatUnits(u.Side.Enemy()) {
		if d := g.Field.Distance(at, enemy.At); d < least && d > 0 {
			dir, least = g.Field.Bearing(at, enemy.At), d
		}
	}
	return dir
}

// ShowFacing is a Describe hook that gives each combat unit's counter its facing.
func ShowFacing(g *turn.Game, v *core.View) {
	for c, u := range turn.Counters(g, v) {
		if u.IsCombatUnit() && u.Status == army.Present {
			ahead := g.Field.Beyond(u.At, u.Facing)
			c.Faces = &ahead
		}
	}
}

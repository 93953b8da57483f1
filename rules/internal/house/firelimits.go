package house

import (
	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// largeUnit is the number of men at which a unit may fire through a hexside only once in a turn (H-I.A.5).
const largeUnit = 500

// FireLimits returns the option fire-limits, which limits the men who can fire through one hexside.
func FireLimits(s Scale, c *Charts) *turn.Option {
	return &turn.Option{
		Name: "fire-limits", Rulebook: rulebook,
		Help:         `Only so many men of a stack fire through one hexside ("help limits"), and a unit of 500 or more does so once a turn.`,
		SystemStates: map[string]turn.SystemState{"fire-limits": &list[hexsideShot]{}},
		MayFire:      func(g *turn.Game, u, target *army.Unit) *core.Refusal { return s.mayUseHexside(g, c, u, target) },
		UnitHooks: turn.UnitHooks{
			Attacked: func(g *turn.Game, u, target *army.Unit, melee bool) {
				if !melee && u.IsTroops() {
					*hexsideShots(g) = append(*hexsideShots(g), hexsideShot{u.ID, u.At, g.Field.Bearing(u.At, target.At), s.Men(g, u), false})
				}
			},
			FireEnd: func(g *turn.Game, _ core.Side) {
				for i := range *hexsideShots(g) {
					(*hexsideShots(g))[i].Past = true
				}
			},
			TurnStart: func(g *turn.Game, side core.Side) {
				if side == g.First {
					*hexsideShots(g) = nil
				}
			},
		},
	}
}

type hexsideShot struct {
	Unit army.ID    `json:"unit"`
	From field.Cell `json:"from"`
	Dir  uint8      `json:"dir"`
	Men  int        `json:"men"`
	Past bool       `json:"past,omitempty"` // its phase is over
}

// hexsideShots returns the small-arms fire of this game turn.
func hexsideShots(g *turn.Game) *list[hexsideShot] {
	return g.SystemStates["fire-limits"].(*list[hexsideShot])
}

// mayUseHexside applies H-I.A.4 and H-I.A.5.
func (s Scale) mayUseHexside(g *turn.Game, c *Charts, u, target *army.Unit) *core.Refusal {
	if !u.IsTroops() {
		return nil
	}
	dir, others := g.Field.Bearing(u.At, target.At), 0
	for _, shot := range *hexsideShots(g) {
		switch {
		case shot.From != u.At || shot.Dir != dir:
		case shot.Unit == u.ID && shot.Past && s.Men(g, u) >= largeUnit:
			return core.Refuse("H-I.A.5", "%s is %d or more strong, and has already fired through its %s hexside in this game turn", u.Name, largeUnit, tactics.CompassPoint(dir)).
				Try("Fire another way, or from another hex.")
		case shot.Unit != u.ID && !shot.Past:
			others += shot.Men
		}
	}
	if men, most := others+s.Men(g, u), c.limitsAt(g, u.At).hexside; others > 0 && men > most {
		return core.Refuse("H-I.A.4", "%s would make %d men firing through the %s side of %s, and %s allows %d",
			u.Name, men, tactics.CompassPoint(dir), g.Field.Name(u.At), g.Field.At(u.At).Cover, most).Try("Let one unit fire, or spread the stack out.")
	}
	return nil
}

package brigade

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/turn"
)

// organization is the organization phase, in which units start breastworks (B-6.1a).
type organization turn.Phase

func (o organization) Run(g *turn.Game) {
	b := battleOf(g)
	for u, steps := range g.Orders(o.Side, turn.Organizing, turn.Verbs("build")) {
		if why := b.mayBuild(u); why != nil {
			g.Skip(u, steps[0], why)
			continue
		}
		u.Marks |= army.Building
		g.EmitOf(core.EventFormation, "B-6.1a", u, u.Name+" starts on breastworks.")
	}
}

func (b battle) mayBuild(u *army.Unit) *core.Refusal {
	g := b.game
	used := len(markersOf(g).Breastworks)
	for other := range g.CombatUnits(u.Side) {
		if other.Is(army.Building) {
			used++
		}
	}
	switch cover := g.Field.At(u.At).Cover; {
	case b.sys.breastworks == 0:
		return core.Refuse("B-6.0", "this scenario has no breastworks").Try("Leave the order out.")
	case u.Is(army.Routed):
		return core.Refuse("B-6.0", "%s is routed", u.Name).Try("It must rally first.")
	case !onFoot(u) || !u.Active():
		return core.Refuse("B-6.1a", "only infantry and dismounted cavalry on the map can build").Try("Give %s another order.", u.Name)
	case u.Is(army.Withdrawing):
		return core.Refuse("H-IV.C.R4", "%s must withdraw in this turn, and a builder cannot move", u.Name).Try("Build next turn.")
	case cover != field.Clear && cover != field.Woods:
		return core.Refuse("B-6.1a", "breastworks need clear ground or woods, and %s is %s", g.Field.Name(u.At), cover).Try("Move first, and build next turn.")
	case entrenched(g, u.At):
		return core.Refuse("B-6.12", "%s already has breastworks", g.Field.Name(u.At)).Try("Leave the order out.")
	case used >= b.sys.breastworks:
		return core.Refuse("B-6.13", "all %d breastwork markers are in use", b.sys.breastworks).Try("One comes free when its hex is left empty.")
	}
	return nil
}

func entrenched(g *turn.Game, c field.Cell) bool { return slices.Contains(markersOf(g).Breastworks, c) }

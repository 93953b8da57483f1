package brigade

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// command is the command phase. It marks the units that are out of command for the turn (B-5.4, B-5.5), and asks for the
// side's sheet. It marks them again if the referee changes the position before the sheet is in.
type command turn.Phase

func (c command) Run(g *turn.Game) {
	b := battleOf(g)
	leaders := slices.Collect(g.Leaders(c.Side))
	for u := range g.CombatUnits(c.Side) {
		u.Marks.Set(army.OutOfCommand, !b.inCommand(u, leaders))
	}
	markersOf(g).Engaged = engagedAtNight(g)
	if g.House.TurnStart(g, c.Side); !g.AskOrders("Your orders", nil, c.Side) {
		return
	}
	tactics.Occupy(g, c.Side, takesObjectives)
	g.House.SheetStart(g, c.Side)
}

// inCommand applies B-5.1a, B-5.2 and B-5.3.
func (b battle) inCommand(u *army.Unit, leaders []*army.Unit) bool {
	if b.sys.ratings[u.ID].independent || u.Kind == army.Wagon {
		return true
	}
	if u.Kind == army.Artillery {
		return slices.ContainsFunc(leaders, func(leader *army.Unit) bool { return b.tracesCommand(leader, u) })
	}
	for leader := b.game.Unit(u.Under); leader.ID != army.Nobody; leader = b.game.Unit(leader.Under) {
		if leader.Active() && leader.Rank < army.Commander && b.tracesCommand(leader, u) {
			return true
		}
	}
	return false
}

// radius returns a leader's command radius (B-2.32).
func radius(leader *army.Unit) int {
	if leader.Is(army.Repl) {
		return 3
	}
	return 4
}

// tracesCommand reports whether a unit can trace a command path to a leader (B-5.1b).
func (b battle) tracesCommand(leader, u *army.Unit) bool {
	g := b.game
	if g.Field.Distance(leader.At, u.At) > radius(leader) {
		return false
	}
	_, _, found := g.Field.Seek(u.At, radius(leader), func(from field.Cell, l field.Link) (int, bool) {
		if !b.sys.terrain.Open(g.Field, from, l.To) || tactics.EnemyCuts(g, u.Side, l.To) && len(tactics.LeadersIn(g, u.Side, l.To)) == 0 {
			return field.Barred, false
		}
		return 1, false
	}, func(c field.Cell) int { return g.Field.Distance(c, leader.At) })
	return found
}

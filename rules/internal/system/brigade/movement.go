package brigade

import (
	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// movement moves a side's pieces one at a time (B-9.12), and brings on its reinforcements (B-9.8a).
type movement turn.Phase

func (m movement) Run(g *turn.Game) {
	tactics.MoveAll(g, m.Side, []string{"move", "hold", "column", "line", "limber", "unlimber", "mount", "dismount"}, battleOf(g).moveStep, takesObjectives)
}

// moveStep does one step of a move.
func (b battle) moveStep(m *turn.Move, s order.Step) *core.Refusal {
	u := &m.Unit
	switch {
	case u.Is(army.Building):
		return core.Refuse("B-6.1a", "%s is building breastworks", u.Name).Try("It can build or move, but not both.")
	case u.Is(army.Fired) && s.Verb == "move":
		return core.Refuse("B-7.3", "%s fires this turn, and so cannot move", u.Name).Try("Choose one.")
	case s.Verb == "move":
		return tactics.Walk(b.game, m, s)
	}
	before := u.Formation
	if why := changeFormation(b.game, u, army.FormationOf(s.Verb)); why != nil || u.Formation == before {
		return why
	}
	if m.Words = append(m.Words, u.Formation.Change()); u.Formation == army.Dismounted && u.At != field.Nowhere {
		m.Ended = core.Refuse("B-9.7a", "dismounting ends %s's move", u.Name).Try("Move first, and then dismount.")
	}
	return nil
}

package brigade

import (
	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/turn"
)

// changeCost is the price of any change of formation (B-9.5a, B-9.6, B-9.7a, B-9.7b).
const changeCost = 2 * mp

func changeRule(to army.Formation) string {
	switch to {
	case army.Limbered, army.Unlimbered:
		return "B-9.6"
	case army.Dismounted:
		return "B-9.7a"
	case army.Mounted:
		return "B-9.7b"
	}
	return "B-9.5a"
}

// changeFormation puts a piece, which may be a copy, into a formation and pays for it.
func changeFormation(g *turn.Game, u *army.Unit, to army.Formation) *core.Refusal {
	switch why := u.MayForm(to, "B-9.4"); {
	case why != nil || to == u.Formation:
		return why
	case u.At == field.Nowhere: // B-9.8a
		u.Formation = to
		return nil
	}
	if why := mayChangeFormation(g, u, to); why != nil {
		return why
	}
	u.Formation, u.Spent = to, u.Spent+changeCost
	switch to {
	case army.Dismounted:
		u.Marks |= army.Halted
	case army.Mounted:
		left := 3 * mp
		if isNight(g) {
			left = mp
		}
		u.Spent = g.Mobility(u).Allowance - left
	}
	return nil
}

func mayChangeFormation(g *turn.Game, u *army.Unit, to army.Formation) *core.Refusal {
	m := g.Mobility(u)
	switch left := m.Allowance - u.Spent; {
	case u.Is(army.Routed):
		return core.Refuse("B-10.7i", "%s is routed, and must keep its formation", u.Name).Try("It must rally first.")
	case u.Is(army.Fired):
		return core.Refuse("B-9.6", "%s fires this turn, and so cannot limber", u.Name).Try("Choose one.")
	case u.Is(army.Halted):
		return core.Refuse("B-1.12b", "%s's move ended when it entered an enemy zone of control", u.Name).Try("Change formation a hex earlier.")
	case to == army.Column && g.Beside(u.Side.Enemy(), u.At):
		return core.Refuse("B-9.5b", "%s cannot form column next to the enemy", u.Name).Try("Move away first.")
	case left < changeCost:
		return core.Refuse(changeRule(to), `"%s" takes 2 MP and %s has %s left`, to.Verb(), u.Name, m.Points(max(0, left))).
			Try("Move less far, or change formation next turn.")
	}
	return g.House.MayChangeFormation(g, u, to)
}

package thunder

import (
	"errors"
	"fmt"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/system/thunder/scenario"
	"adjutant/rules/internal/turn"
)

// SetState implements turn.System. It carries out a referee's change to a morale state or to low ammunition.
func (*system) SetState(g *turn.Game, u *army.Unit, word string, set bool) (bool, error) {
	mark := army.ParseMark(word)
	switch {
	case mark&moraleMarks != 0 && (!isUnit(u) || !u.Active()):
		return true, fmt.Errorf("only infantry, cavalry and guns on the map have a morale state")
	case mark&moraleMarks != 0: // C-24.1
		for _, other := range stackIn(g, u.At) {
			if set {
				other.Marks &^= moraleMarks
			}
			other.Marks.Set(mark, set)
		}
	case mark == army.LowOnAmmunition && u.Troops():
		u.Marks.Set(mark, set)
	case word == "wrecked":
		return true, errors.New(`wrecking follows from losses (C-22.0a); write "set UNIT strength N" or "set UNIT stragglers N"`)
	default:
		return false, nil
	}
	return true, nil
}

// setCount carries out "set UNIT stragglers N", "set WAGON load N" and "set BATTERY ammunition N". The last sets the whole army's stock.
func setCount(g *turn.Game, u *army.Unit, what string, n int) (string, error) {
	b := on(g)
	switch stock := b.scenario.Ammunition[u.Side.Index()]; {
	case what == "stragglers" && b.units.isBrigade(u) && n < u.Strength:
		b.state.Stragglers[u.ID] = n
		return fmt.Sprintf("%s now has %d SP of stragglers", u.Name, n), nil
	case what == "load" && u.Kind == army.Wagon && n <= wagonLoad:
		b.state.Issued[u.ID] = wagonLoad - n
		return fmt.Sprintf("%s now holds %d points", u.Name, n), nil
	case what == "ammunition" && isBattery(u) && stock != scenario.Unlimited:
		b.state.Expended[u.Side.Index()] = stock - n
		return fmt.Sprintf("The %s guns now have %d points left", u.Side.Title(), n), nil
	}
	return "", errors.New(`a brigade has "stragglers", fewer than its strength; a wagon a "load" of up to 5; and a battery its army's "ammunition", where that is limited`)
}

// edited keeps stragglers and extensions consistent after a referee's change to a piece.
func edited(g *turn.Game, u *army.Unit) {
	b := on(g)
	if u.Strength <= b.state.Stragglers[u.ID] {
		b.state.Stragglers[u.ID] = max(0, u.Strength-1)
	}
	b.movement.repairBrigades()
}

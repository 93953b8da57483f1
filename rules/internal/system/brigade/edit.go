package brigade

import (
	"errors"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/turn"
)

// SetState implements turn.System.
func (s *system) SetState(g *turn.Game, u *army.Unit, state string, set bool) (bool, error) {
	switch {
	case state == "routed" && set:
		return true, startRouted(u)
	case u.Is(army.Routed) && (state == "column" && set || state == "line" && !set || state == "unlimbered" && set || state == "limbered" && !set):
		return true, errors.New("routed infantry cannot be in column, nor routed guns unlimbered (B-10.7i)")
	case state == "shattered" && u.IsTroops() && s.ratings[u.ID].shattered > 0:
		if limit := s.ratings[u.ID].shattered; set {
			u.Strength = min(u.Strength, limit)
		} else {
			u.Strength = max(u.Strength, limit+1)
			u.Start = max(u.Start, u.Strength)
		}
	case state == "breastworks" && u.Active() && u.IsCombatUnit():
		m := markersOf(g)
		if m.Breastworks = slices.DeleteFunc(m.Breastworks, func(c field.Cell) bool { return c == u.At }); set {
			m.Breastworks = append(m.Breastworks, u.At)
		}
	case state == "fired" && u.Kind == army.Artillery, state == "building" && !set:
		u.Marks.Set(army.ParseMark(state), set)
	case state == "out-of-command":
		return true, errors.New("command follows from where the leaders stand (B-5.1a); move one of them")
	default:
		return false, nil
	}
	return true, nil
}

// startRouted puts a unit into the state that a rout leaves, for a scenario's set-up or a referee's edit (B-10.7i).
func startRouted(u *army.Unit) error {
	switch {
	case !u.IsCombatUnit():
		return errors.New("only a combat unit can rout")
	case u.Kind == army.Wagon:
		return errors.New("a wagon cannot rout; it would be destroyed (B-2.31d)")
	case u.Kind == army.Artillery:
		u.Formation = army.Limbered
	}
	rout(u)
	return nil
}

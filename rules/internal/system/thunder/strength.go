package thunder

import (
	"adjutant/rules/internal/army"
	"adjutant/rules/internal/system/thunder/charts"
	"adjutant/rules/internal/system/thunder/scenario"
	"adjutant/rules/internal/turn"
)

// unitRules works out the strength, fire level and wrecking of brigades and their extensions.
type unitRules struct {
	game     *turn.Game
	charts   *charts.Charts
	scenario *scenario.Tables
	state    *battleState
}

// isUnit reports whether a piece is infantry, cavalry or artillery.
func isUnit(u *army.Unit) bool { return u.Kind <= army.Artillery }

// isBrigade reports whether a piece is infantry or cavalry, and not an extension.
func (r *unitRules) isBrigade(u *army.Unit) bool { return u.IsTroops() && !r.isExtension(u) }

func (r *unitRules) isExtension(u *army.Unit) bool {
	return u.IsTroops() && r.scenario.Counters[u.ID].Parent != army.Nobody
}

func (r *unitRules) isTrain(u *army.Unit) bool { return r.scenario.Counters[u.ID].Train }

// brigadeOf returns an extension's brigade. For any other piece it returns the piece itself.
func (r *unitRules) brigadeOf(u *army.Unit) *army.Unit {
	if r.isExtension(u) {
		return r.game.Unit(r.scenario.Counters[u.ID].Parent)
	}
	return u
}

// extensions returns the extensions that a brigade has on the map.
func (r *unitRules) extensions(u *army.Unit) []*army.Unit {
	var out []*army.Unit
	for _, id := range r.scenario.Counters[u.ID].Spares {
		if part := r.game.Unit(id); part.IsTroops() && part.Active() {
			out = append(out, part)
		}
	}
	return out
}

// parts returns a brigade's extensions and the brigade itself.
func (r *unitRules) parts(u *army.Unit) []*army.Unit { return append(r.extensions(u), u) }

// present is a brigade's SP less casualties and stragglers (C-6.5a), or a battery's gun points.
func (r *unitRules) present(u *army.Unit) int {
	u = r.brigadeOf(u)
	return max(0, u.Strength-r.state.Stragglers[u.ID])
}

// quarters is the fire level in a piece's hex, in quarters of an A. A brigade shares its level with its extensions (C-6.5b, C-17.1).
func (r *unitRules) quarters(u *army.Unit) int {
	if !u.IsTroops() {
		return 0
	}
	return r.quartersWith(u, len(r.extensions(r.brigadeOf(u))))
}

// quartersWith is the fire level in a piece's hex if its brigade has so many extensions out.
func (r *unitRules) quartersWith(u *army.Unit, out int) int {
	all := r.charts.Level(r.present(u)).Quarters
	if out == 0 {
		return all
	}
	share := r.charts.ExtensionShare(all, out+1)
	if r.isExtension(u) {
		return share
	}
	return all - out*share
}

// wrecked reports whether casualties and stragglers have reached a brigade's wreck point (C-22.0a).
func (r *unitRules) wrecked(u *army.Unit) bool {
	u = r.brigadeOf(u)
	return u.IsTroops() && u.Full-r.present(u) >= r.scenario.Counters[u.ID].WreckPoint
}

// wreckedByCasualties reports whether casualties alone have wrecked a brigade (T-5.3a).
func (r *unitRules) wreckedByCasualties(u *army.Unit) bool {
	u = r.brigadeOf(u)
	return u.IsTroops() && u.Full-u.Start+u.Casualties() >= r.scenario.Counters[u.ID].WreckPoint
}

// divisionWrecked reports whether enough of a leader's own brigades are wrecked (C-X.4).
func (r *unitRules) divisionWrecked(leader *army.Unit) bool {
	brigades, wrecks := 0, 0
	for u := range pointers(r.game.Units[1:]) {
		if u.Under != leader.ID || !r.isBrigade(u) || u.Status == army.Absent && r.scenario.Counters[u.ID].Optional {
			continue
		}
		if brigades++; r.wrecked(u) {
			wrecks++
		}
	}
	needed := r.scenario.Counters[on(r.game).chain.firstIncumbent(leader)].WreckPoint
	if needed == 0 && brigades > 2 {
		needed = brigades/2 + 1
	}
	return wrecks >= max(1, needed)
}

// Broken implements turn.System.
func (*system) Broken(g *turn.Game, u *army.Unit) bool { return on(g).units.wrecked(u) }

// moraleLetter is a unit's morale letter. In the enemy's copy of the game it is always C.
func (r *unitRules) moraleLetter(u *army.Unit) charts.Letter {
	if r.state.Redacted[u.Side.Index()] {
		return charts.LetterC
	}
	return r.scenario.Counters[u.ID].Letter
}

package thunder

import (
	"adjutant/rules/internal/army"
	"adjutant/rules/internal/turn"
)

// isUnit reports whether a piece is infantry, cavalry or artillery.
func isUnit(u *army.Unit) bool { return u.Kind <= army.Artillery }

// isBrigade reports whether a piece is infantry or cavalry, and no extension.
func (b battle) isBrigade(u *army.Unit) bool { return u.Troops() && !b.isExtension(u) }

func (b battle) isExtension(u *army.Unit) bool {
	return u.Troops() && b.scenario.Counters[u.ID].Parent != army.Nobody
}

// brigadeOf returns the brigade of an extension, and any other piece itself.
func (b battle) brigadeOf(u *army.Unit) *army.Unit {
	if b.isExtension(u) {
		return b.game.Unit(b.scenario.Counters[u.ID].Parent)
	}
	return u
}

// extensions returns those that a brigade has out.
func (b battle) extensions(u *army.Unit) []*army.Unit {
	var out []*army.Unit
	for _, id := range b.scenario.Counters[u.ID].Spares {
		if part := b.game.Unit(id); part.Troops() && part.Active() {
			out = append(out, part)
		}
	}
	return out
}

// present is a brigade's SP less casualties and stragglers (C-6.5a), or a battery's gun points.
func (b battle) present(u *army.Unit) int {
	u = b.brigadeOf(u)
	return max(0, u.Strength-b.state.Stragglers[u.ID])
}

// quarters is the fire level of the part of a brigade that a piece is (C-6.5b, C-17.1).
func (b battle) quarters(u *army.Unit) int {
	if !u.Troops() {
		return 0
	}
	all, out := b.charts.Level(b.present(u)).Quarters, len(b.extensions(b.brigadeOf(u)))
	if out == 0 {
		return all
	}
	share := b.charts.ExtensionShare(all, out+1)
	if b.isExtension(u) {
		return share
	}
	return all - out*share
}

// wrecked reports whether casualties and stragglers have reached a brigade's wreck point (C-22.0a).
func (b battle) wrecked(u *army.Unit) bool {
	u = b.brigadeOf(u)
	return u.Troops() && u.Full-b.present(u) >= b.scenario.Counters[u.ID].WreckPoint
}

// wreckedByCasualties reports whether casualties alone have wrecked a brigade (T-5.3a).
func (b battle) wreckedByCasualties(u *army.Unit) bool {
	u = b.brigadeOf(u)
	return u.Troops() && u.Full-u.Start+u.Casualties() >= b.scenario.Counters[u.ID].WreckPoint
}

// divisionWrecked reports whether enough of a leader's own brigades are wrecked (C-X.4).
func (b battle) divisionWrecked(leader *army.Unit) bool {
	brigades, wrecks := 0, 0
	for i := range b.game.Units[1:] {
		u := &b.game.Units[i+1]
		if u.Under != leader.ID || !b.isBrigade(u) || u.Status == army.Absent && b.scenario.Counters[u.ID].Optional {
			continue
		}
		if brigades++; b.wrecked(u) {
			wrecks++
		}
	}
	needed := b.scenario.Counters[leader.ID].WreckPoint
	if needed == 0 && brigades > 2 {
		needed = brigades/2 + 1
	}
	return wrecks >= max(1, needed)
}

// Broken implements turn.System.
func (*system) Broken(g *turn.Game, u *army.Unit) bool { return on(g).wrecked(u) }

package turn

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/order"
)

// Before is what a sheet changes besides itself, as it stood until then. Where
// both sides write at once, it lets a second sheet replace the whole of the first.
type Before struct {
	Missions map[army.ID]*army.Mission `json:"missions,omitempty"`
	Until    Until                     `json:"until,omitzero"`
}

func (g *Game) before(side core.Side) *Before {
	b := &Before{Missions: map[army.ID]*army.Mission{}, Until: g.Sides[side.Index()].Until}
	for u := range g.Of(side) {
		if u.Mission != nil {
			b.Missions[u.ID] = u.Mission
		}
	}
	return b
}

// takeBack undoes a sheet that is waiting for the enemy's, if there is one. Standing orders stay.
func (g *Game) takeBack(p *Pending) {
	if p.Before == nil {
		return
	}
	for u := range g.Of(p.Side) {
		u.Mission = p.Before.Missions[u.ID]
	}
	*g.Sheet(p.Side), g.Sides[p.Side.Index()].Until = Sheet{}, p.Before.Until
}

// Sealed returns a player's own lines while his sheet waits for the enemy's.
func (g *Game) Sealed(side core.Side) []string {
	if put := g.PendingFor(side); put == nil || put.Before == nil {
		return nil
	}
	lines := g.format(slices.DeleteFunc(slices.Clone(g.Sheet(side).Orders), func(o order.Order) bool { return o.Staff }))
	for _, phase := range g.Sheet(side).Pauses {
		lines = append(lines, "pause after "+phase)
	}
	return lines
}

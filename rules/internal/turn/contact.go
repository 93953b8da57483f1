package turn

import (
	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
)

// plotBlind is Plot for a mover who may not know what is ahead. The path is
// chosen on what he knew when he gave the order, and followed on the true map
// until something that he could not see stops it.
func (g *Game) plotBlind(m *Move, waypoints []field.Cell) ([]field.Cell, *core.Refusal) {
	var veiled *Game
	for _, o := range g.House {
		if o.Veil != nil && !g.Rehearsing() {
			veiled = o.Veil(g)
		}
	}
	if veiled == nil {
		return g.Plot(&m.Unit, waypoints)
	}
	meant := m.Unit
	path, why := veiled.Plot(&meant, waypoints)
	if why != nil {
		return nil, why
	}
	stages := g.follow(m.Unit, path)
	n := len(stages) - 1
	m.short = n < len(path) || stages[n].Marks != meant.Marks || stages[n].Spent != meant.Spent
	for (m.short || m.last) && n > 0 && !g.MayEnd(&stages[n], stages[n].At) {
		n, m.short = n-1, true
	}
	m.Unit = stages[n]
	return path[:n], nil
}

// follow returns a piece as it is before a path, and after each step that it can really take.
func (g *Game) follow(u army.Unit, path []field.Cell) []army.Unit {
	start := u
	mobility, stages := g.Mobility(&start), []army.Unit{u}
	for _, c := range path {
		l, _ := g.Field.Link(u.At, c)
		cost, stop := mobility.Toll(u.At, l)
		if u.Is(army.Halted) || cost == field.Barred || u.Spent+cost > mobility.Allowance {
			break
		}
		u.At, u.Spent = c, u.Spent+cost
		u.Marks.Set(army.Halted, stop)
		stages = append(stages, u)
	}
	return stages
}

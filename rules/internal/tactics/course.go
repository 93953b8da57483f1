package tactics

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/turn"
)

// steer is plot by the course that was checked. If the way is no longer open,
// the piece looks for another; but where enemies can hide, it goes on until it meets them.
func steer(g *turn.Game, m *turn.Move, waypoints []field.Cell) ([]field.Cell, *core.Refusal) {
	if g.InDryRun() {
		from := m.At
		path, why := plot(g, &m.Unit, waypoints)
		if len(path) > 0 {
			g.KeepCourse(turn.Course{Unit: m.ID, From: from, Path: path, Halted: m.Is(army.Halted)})
		}
		return path, why
	}
	courses := g.Sheet(m.Side).Courses
	i := slices.IndexFunc(courses, func(c turn.Course) bool {
		return c.Unit == m.ID && c.From == m.At && c.Path[len(c.Path)-1] == waypoints[len(waypoints)-1]
	})
	if i < 0 {
		return plot(g, &m.Unit, waypoints)
	}
	path, start := courses[i].Path, m.Unit
	n := follow(g, &m.Unit, path)
	blind := slices.ContainsFunc(g.House, func(o *turn.Option) bool { return o.Hides })
	if n < len(path) && !blind {
		m.Unit = start
		return plot(g, &m.Unit, waypoints)
	}
	m.Blocked = blind && (n < len(path) || m.Is(army.Halted) != courses[i].Halted)
	for blind && (m.Blocked || m.Last) && n > 0 && !MayEnd(g, &m.Unit, m.At) {
		m.Unit, m.Blocked = start, true
		n = follow(g, &m.Unit, path[:n-1])
	}
	return path[:n], nil
}

// follow takes a copy of a piece as far along a path as it can go, and returns the number of steps.
func follow(g *turn.Game, u *army.Unit, path []field.Cell) int {
	mobility, at, spent, halted := g.Mobility(u), u.At, u.Spent, u.Is(army.Halted)
	n := 0
	for ; n < len(path) && !halted; n++ {
		l, _ := g.Field.Link(at, path[n])
		cost, stop := mobility.Toll(at, l)
		if cost == field.Barred || spent+cost > mobility.Allowance {
			break
		}
		at, spent, halted = path[n], spent+cost, stop
	}
	u.At, u.Spent = at, spent
	u.Marks.Set(army.Halted, halted)
	return n
}

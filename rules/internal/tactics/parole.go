package tactics

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/turn"
)

// MarchParoled moves each of a side's paroled units as far toward its own edge as it can go (H-XI.3).
func MarchParoled(g *turn.Game, side core.Side) {
	for u := range g.Of(side) {
		if u.Is(army.Paroled) && u.Status == army.Present {
			newParolee(g, u).march()
		}
	}
}

// parolee works out one move of a paroled unit. No piece stands in its way.
type parolee struct {
	turn.Mobility
	game    *turn.Game
	u       *army.Unit
	home    []int32
	enemies []field.Cell // those that its side knows of
}

func newParolee(g *turn.Game, u *army.Unit) parolee {
	if u.Formation == army.Unlimbered {
		u.Formation = army.Limbered
	}
	return parolee{Mobility: g.Mobility(u), game: g, u: u, home: g.Home(u.Side).Steps}
}

func (p parolee) march() {
	g, u := p.game, p.u
	if !p.arrived() {
		p.enemies = g.Known(core.Viewer(u.Side)).Positions(u.Side.Enemy())
		p.move()
	}
	if g.Facing {
		u.Facing, _ = p.rearFacing(u.At)
	}
}

// arrived reports whether the unit has come to the place where it stays.
func (p parolee) arrived() bool { return len(p.u.Route) == 0 && p.isEnd(p.u.At) }

func (p parolee) isEnd(c field.Cell) bool { return p.home[c] == 0 && p.mayHalt(c) }

// move makes this turn's part of the way home. If no better place to halt lies within its movement, the unit saves that
// for the next turn. It overspends only to leave a place where it may not stay (H-XI.3a, H-XI.3d).
func (p parolee) move() {
	g, u, start := p.game, p.u, p.u.At
	points := p.Allowance - u.Spent + u.Saved
	path, route, found := p.leg(start, u.Route, points)
	if u.Route = route; !found {
		path = p.wayToHalt()
	}
	if len(path) == 0 {
		u.Saved = points
		return
	}
	u.Saved = 0
	g.Place(u, path[len(path)-1])
	text := u.Name + ", on parole, marches to " + g.Field.Name(u.At)
	if p.arrived() {
		text += ", where it stays"
	}
	g.Emit(g.MoveEvent(core.EventMove, "H-XI.3d", u, start, path, text+"."))
}

// leg returns the path to the best place to halt that some movement points reach from a cell, and the dictated waypoints
// that are then left. It reports false if they reach none. A waypoint that the ground bars is passed over.
func (p parolee) leg(from field.Cell, route []field.Cell, points int) (path, left []field.Cell, found bool) {
	reach, toGo := p.game.Field.Explore(from, points, p.TerrainCost), p.costsToGo(from, route)
	if len(route) > 0 {
		if toGo[from] == field.Far {
			return p.leg(from, route[1:], points)
		}
		if i := slices.IndexFunc(reach, func(s field.Stop) bool { return s.Cell == route[0] }); i >= 0 {
			if onward, left, found := p.leg(route[0], route[1:], points-reach[i].Cost); found {
				return append(reach.Path(i), onward...), left, true
			}
		}
	}
	least := int32(field.Far)
	for i, stop := range reach {
		if toGo[stop.Cell] < least && p.mayHalt(stop.Cell) {
			path, least, found = reach.Path(i), toGo[stop.Cell], true
		}
	}
	return path, route, found
}

// costsToGo returns, by Cell, the cost of going on to the next waypoint, or else to an end on the unit's own edge.
// If the ground bars every such end, it returns the steps to that edge instead.
func (p parolee) costsToGo(from field.Cell, route []field.Cell) []int32 {
	f := p.game.Field
	backward := func(to field.Cell, l field.Link) (int, bool) {
		forward, _ := f.Link(l.To, to)
		return p.TerrainCost(l.To, forward)
	}
	if len(route) > 0 {
		return f.Costs(route[:1], backward)
	}
	ends := slices.DeleteFunc(f.EdgeCells(p.game.Home(p.u.Side).Edges), func(c field.Cell) bool { return !p.isEnd(c) })
	if costs := f.Costs(ends, backward); costs[from] != field.Far {
		return costs
	}
	return p.home
}

// wayToHalt returns the path to the nearest place where the unit may halt, whatever it costs.
func (p parolee) wayToHalt() []field.Cell {
	reach := p.game.Field.Explore(p.u.At, field.Far, p.TerrainCost)
	return reach.Path(max(0, slices.IndexFunc(reach, func(s field.Stop) bool { return p.mayHalt(s.Cell) })))
}

func (p parolee) onRoad(c field.Cell) bool { return p.game.Field.Carries(c, field.AnyRoad) }

// mayHalt reports whether the unit may end a move in a cell (H-XI.3a to H-XI.3c).
func (p parolee) mayHalt(c field.Cell) bool {
	if p.onRoad(c) || !p.game.Facing {
		return !p.onRoad(c)
	}
	_, found := p.rearFacing(c)
	return found
}

// rearFacing returns the most homeward of the facings in a cell that have no road in the three hexes ahead (H-XI.3b), and
// turn the unit's back. It reports false if there is none.
func (p parolee) rearFacing(c field.Cell) (facing uint8, found bool) {
	facing, least := p.u.Facing, field.Far
	for dir := range uint8(6) {
		outward, roadAhead := 0, false
		for _, l := range p.game.Field.Links(c) {
			if Turns(l.Dir, dir) <= 1 {
				outward += int(p.home[l.To]-p.home[c]) + 1 // a hex nearer home adds nothing, like one off the map
				roadAhead = roadAhead || p.onRoad(l.To)
			}
		}
		if outward < least && !roadAhead && p.turnsBack(c, dir) {
			facing, least, found = dir, outward, true
		}
	}
	return facing, found
}

// turnsBack reports whether a facing in a cell puts the nearest enemy behind the unit (H-XI.3c). On its own edge the unit
// must face off the map instead (H-XI.3d), and with no enemy in sight, toward that edge.
func (p parolee) turnsBack(c field.Cell, dir uint8) bool {
	f := p.game.Field
	ahead := slices.IndexFunc(f.Links(c), func(l field.Link) bool { return l.Dir == dir })
	switch {
	case p.home[c] == 0:
		return ahead < 0
	case p.enemies == nil:
		return ahead >= 0 && p.home[f.Links(c)[ahead].To] < p.home[c]
	}
	nearest := slices.MinFunc(p.enemies, func(a, b field.Cell) int { return f.Distance(c, a) - f.Distance(c, b) })
	return f.Along(c, dir, nearest) < 0
}

package thunder

import (
	"fmt"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// turnStack gives all the pieces in a hex one facing (C-13.0).
func turnStack(g *turn.Game, c field.Cell, dir uint8) {
	for u := range g.In(c) {
		u.Facing = dir
	}
}

// bestFacing returns the hexside that faces the nearest enemy, and also covers the most enemies in small-arms range.
// If several are nearest, it prefers the one in the hex enemy (C-13.1).
func bestFacing(g *turn.Game, u *army.Unit, enemies []field.Cell, enemy field.Cell) uint8 {
	if len(enemies) == 0 {
		return u.Facing
	}
	first := nearest(g.Field, u.At, enemies)
	if slices.Contains(enemies, enemy) && g.Field.Distance(u.At, enemy) == g.Field.Distance(u.At, first) {
		first = enemy
	}
	ahead := g.Field.Bearing(u.At, first)
	best, most := ahead, -1
	for _, dir := range [3]uint8{ahead, (ahead + 1) % 6, (ahead + 5) % 6} {
		covered := 0
		for _, c := range enemies {
			if d := g.Field.Distance(u.At, c); d <= smallArmsRange && g.Field.Along(u.At, dir, c) > 0 {
				covered += smallArmsRange + 1 - d
			}
		}
		if covered > most && g.Field.Along(u.At, dir, first) > 0 {
			best, most = dir, covered
		}
	}
	return best
}

// faceTheEnemy turns each stack that the mover has not turned himself toward the enemy.
// If a unit's ordered target is then not in front of it, the stack turns to that target (C-13.1).
func (r *stackRules) faceTheEnemy(side core.Side) {
	enemies := enemyCells(r.game, side)
	settled := func(c field.Cell) bool {
		return slices.ContainsFunc(stackIn(r.game, c), func(u *army.Unit) bool { return r.state.did(u, faced|held) })
	}
	for _, c := range stackHexes(r.game, side) {
		top := topUnit(r.game, c)
		if !settled(c) && r.game.Standing(side, top.ID, "facing") != "keep" {
			top.Facing = bestFacing(r.game, top, enemies, field.Nowhere)
		}
		turnStack(r.game, c, top.Facing)
	}
	for _, o := range r.game.Expected(side) {
		u := r.game.Unit(o.Unit)
		for _, s := range o.Steps {
			if s.Verb != "fire" || !u.CanFire() || settled(u.At) {
				continue
			}
			if target, why := tactics.Target(r.game, u, s); why == nil && !tactics.Ahead(r.game, u, target.At) {
				turnStack(r.game, u.At, r.game.Field.Bearing(u.At, target.At))
			}
		}
	}
}

// freeTurn lets a stack change its facing after a retreat or a close combat (C-13.1).
type freeTurn struct {
	At    field.Cell `json:"at"`
	Enemy field.Cell `json:"foe"`
}

func (w freeTurn) Run(g *turn.Game) {
	top := topUnit(g, w.At)
	if top == nil {
		return
	}
	best := bestFacing(g, top, enemyCells(g, top.Side), w.Enemy)
	links := slices.Clone(g.Field.Links(w.At))
	slices.SortStableFunc(links, func(x, y field.Link) int { return tactics.Turns(x.Dir, best) - tactics.Turns(y.Dir, best) })
	q := turn.Question{Side: top.Side, Kind: "facing", Unit: top.ID, Rule: "C-13.1", Routine: true, Text: func() string {
		return fmt.Sprintf("%s in %s faces %s, and may turn. Name the hex that it is to face.", top.Name, g.Field.Name(w.At), tactics.CompassPoint(top.Facing))
	}}
	for _, l := range links {
		choice := turn.Choice{Verb: "face", Cell: l.To}
		if l.Dir == top.Facing {
			choice.When = "keep"
		}
		q.Choices = append(q.Choices, choice)
	}
	if answers, ok := g.Ask(q); ok {
		turnStack(g, w.At, g.Field.Bearing(w.At, answers[0].Cell))
	}
}

package tactics

import (
	"fmt"
	"maps"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/setup"
	"adjutant/rules/internal/turn"
)

// Claim gives a unit's side control of a cell, if it is part of an objective.
func Claim(g *turn.Game, u *army.Unit, c field.Cell) {
	if holder, isObjective := g.Holders[c]; !isObjective || holder == u.Side {
		return
	}
	g.Holders = maps.Clone(g.Holders)
	g.Holders[c] = u.Side
	for _, o := range g.Objectives {
		if slices.Contains(o.Cells, c) && HolderOf(g, o) == u.Side {
			g.Emit(core.Event{
				Kind: core.EventObjective, Side: u.Side, Rule: g.Cite.Objective, Units: []string{u.Name}, To: g.Field.Name(c),
				Text: u.Name + " takes " + o.Name + ".",
			})
		}
	}
}

// Occupy gives a side control of the objective cells in which its units stand, counting those for which claims is true.
func Occupy(g *turn.Game, side core.Side, claims func(*army.Unit) bool) {
	for u := range g.CombatUnits(side) {
		if claims(u) {
			Claim(g, u, u.At)
		}
	}
}

// Enter applies the effects of a piece's path. It takes the objectives on the path if claims
// is true, and overruns the lone leaders along it.
func Enter(g *turn.Game, u *army.Unit, path []field.Cell, claims bool) {
	if claims {
		for _, c := range path {
			Claim(g, u, c)
		}
	}
	Overrun(g, u, path)
}

// HolderOf returns the side that controls every cell of an objective, if one does.
func HolderOf(g *turn.Game, o setup.Objective) core.Side {
	holder := g.Holders[o.Cells[0]]
	if slices.ContainsFunc(o.Cells, func(c field.Cell) bool { return g.Holders[c] != holder }) {
		return ""
	}
	return holder
}

// GroundPoints lists what a side scores for the objectives that it holds.
func GroundPoints(g *turn.Game, s core.Side) core.Mods {
	var points core.Mods
	for _, o := range g.Objectives {
		if HolderOf(g, o) == s {
			points.Add(o.Points[s.Index()], o.Name)
		}
	}
	return points
}

// Score lists all of a side's victory points.
func Score(g *turn.Game, s core.Side) core.Mods {
	points := g.System.Score(g, s)
	points.Add(g.Awards[s.Index()], "awarded by the referee")
	return points
}

// EndOnPoints ends the game in favour of the side with more victory points.
func EndOnPoints(g *turn.Game) {
	winner := core.Union
	if Score(g, core.Confederate).Sum() > Score(g, core.Union).Sum() {
		winner = core.Confederate
	}
	high, low := Score(g, winner).Sum(), Score(g, winner.Enemy()).Sum()
	if high == low {
		g.End(core.Outcome{Text: fmt.Sprintf("The battle is drawn at %d points each.", high)})
		return
	}
	g.End(core.Outcome{Winner: winner, Text: fmt.Sprintf("%s victory, by %d points to %d.", winner.Title(), high, low)})
}

// EndTurn ends a side's turn and pushes next, the enemy's turn. After the second player it
// first advances the clock or, if that was the last turn, ends the game on points instead.
func EndTurn(g *turn.Game, side core.Side, next turn.Step) {
	if g.House.TurnEnd(g, side); side == g.First || g.NextTurn() {
		g.Push(next)
	} else {
		EndOnPoints(g)
	}
}

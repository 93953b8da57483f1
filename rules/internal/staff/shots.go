package staff

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/turn"
)

// This file keeps the staff's moves out of the way of the fire that the player has ordered himself.

type shot struct{ firer, target army.ID }

func (p *planner) isClear(g *turn.Game, s shot) bool {
	firer, target := g.Unit(s.firer), g.Unit(s.target)
	return firer.Active() && target.Active() && p.doctrine.Shot(g, firer, firer.At, target, target.At) > 0
}

// orderedShots returns the fire that is still on the sheet, and could be made as things stand. It returns none in a system
// with Option.Posted, where a line that the staff's moves spoil is only skipped.
func (p *planner) orderedShots() (shots []shot) {
	if p.g.Own.Posted {
		return nil
	}
	for _, o := range p.g.Sheet(p.side).Orders {
		for _, step := range o.Steps {
			if !turn.IsFire(p.g, step.Verb) || len(step.Units) == 0 {
				continue
			}
			if s := (shot{o.Unit, step.Units[0]}); p.isClear(p.g, s) {
				shots = append(shots, s)
			}
		}
	}
	return shots
}

// masks reports whether a move would end in the way of one of some shots.
func (p *planner) masks(mv moveChoice, u *army.Unit, shots []shot) bool {
	if shots == nil || !u.IsCombatUnit() {
		return false
	}
	trial := p.g.Trial()
	moved := trial.Unit(u.ID)
	moved.Formation = mv.plan.Ends
	trial.Place(moved, mv.stop.Cell)
	return slices.ContainsFunc(shots, func(s shot) bool { return !p.isClear(trial, s) })
}

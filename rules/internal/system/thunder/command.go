package thunder

import (
	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/data"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/setup"
	"adjutant/rules/internal/turn"
)

// This file is the seam between the tactical phases and the chain of command.

// command is what a scenario says of leaders, orders and victory.
type command struct{}

// loadCommand runs before the pieces are rated and the spare ones added, so it may still change the set-up.
func loadCommand(*setup.Scenario, *data.Set) command { return command{} }

// commandCatalogue adds the verbs, steps, decisions, books, options and hooks of the chain of command.
func (*system) commandCatalogue(*turn.Catalogue) {}

// muster completes the set-up, before the pieces are turned toward the enemy.
func (b battle) muster() {}

// open pushes a game's first steps.
func (b battle) open() { b.Push(half{b.First}) }

// handOver begins the other side's half, advances the clock, or ends the game (C-8.1a).
func (b battle) handOver(side core.Side) {
	if side == b.First || b.NextTurn() {
		b.Push(half{side.Enemy()})
	} else {
		b.EndOnPoints()
	}
}

// commandPhase returns the steps before movement. One of them asks for the sheet.
func (b battle) commandPhase(side core.Side) []turn.Step { return []turn.Step{sheet{side}} }

// afterMovement returns the steps that follow all movement and close combat, before any fire.
func (b battle) afterMovement(core.Side) []turn.Step { return nil }

// restraint returns what the chain of command says against each step of a piece, or nil if nothing.
// The piece may be a copy. It is also asked of pieces with no place, in a blank game, so it must be cheap.
func (b battle) restraint(*army.Unit) func(from field.Cell, l field.Link) *turn.Bar { return nil }

// Score implements turn.System.
func (*system) Score(g *turn.Game, side core.Side) core.Mods { return g.GroundPoints(side) }

// rating is a leader's, from 0 to 4 (C-25.0).
func (b battle) rating(*army.Unit) int { return 1 }

// loseLeader takes a killed or wounded leader off, and replaces him (C-25.4a). The loss has been told. It may push steps, but not ask.
func (b battle) loseLeader(leader *army.Unit) { leader.Marks |= army.Repl }

// overrunHQ is called when a headquarters has been overrun and has jumped, as a leader
// does, to the nearest stack of its leader's command (C-10.0c.2, C-10.0c.3).
func (b battle) overrunHQ(*army.Unit) {}

// shotAt notes that small arms have fired on a unit (C-10.3a, C-10.1h.2).
func (b battle) shotAt(*army.Unit) {}

// withinRadius reports whether a brigade, in a cell, is within as much of its command radius as is on the map (C-21.2a).
func (b battle) withinRadius(*army.Unit, field.Cell) bool { return true }

// headquartersOf returns where a unit's headquarters is, or field.Nowhere (C-5.2.1).
func (b battle) headquartersOf(*army.Unit) field.Cell { return field.Nowhere }

// servesAsHQ reports whether a division leader is freed from C-25.5 (C-10.5d).
func (b battle) servesAsHQ(*army.Unit) bool { return false }

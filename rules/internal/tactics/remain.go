package tactics

import (
	"cmp"
	"fmt"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/turn"
)

// This file applies the house options' limits on where a piece may be when its side's movement ends (House.MayRemain).
// A piece that breaks one is misplaced. A check refuses the line that leaves it so. If no line does, because the dice, the
// enemy, the staff or the referee brought it about, the piece moves by itself. So no position can hold a game up.
// A leader with no order also moves by himself if the units that he stood with have left him.

// phaseRecord is what a dry run needs to remember of a movement phase in order to find that line.
type phaseRecord struct {
	misplaced []army.ID // when the phase began
	stuck     []army.ID // those of them that had no way out
	orders    []order.Order
}

func recordPhase(g *turn.Game, side core.Side) *phaseRecord {
	record := &phaseRecord{}
	for u := range g.Active(side) {
		if !g.InDryRun() || g.House.MayRemain(g, u) == nil {
			continue
		}
		if record.misplaced = append(record.misplaced, u.ID); wayOut(g, u) == field.Nowhere {
			record.stuck = append(record.stuck, u.ID)
		}
	}
	return record
}

// refuseMisplaced refuses, in a dry run, each of the player's lines that leaves a piece misplaced when he could do better.
func (r *phaseRecord) refuseMisplaced(g *turn.Game, side core.Side) {
	for u := range g.Active(side) {
		why := g.House.MayRemain(g, u)
		if why == nil || needsNoOrder(g, u) {
			continue
		}
		already := slices.Contains(r.misplaced, u.ID)
		mover, step := r.lastToAffect(g, u)
		if step.Line <= 0 || already && mover != u {
			continue
		}
		if to := wayOut(g, u); to != field.Nowhere {
			g.Skip(mover, step, why.Try(`Change this order, or move %s: "%s move %s", for example.`, u.Name, u.Name, g.Field.Name(to)))
		} else if u.IsCombatUnit() && !slices.Contains(r.stuck, u.ID) {
			g.Skip(mover, step, why)
		}
	}
}

// needsNoOrder reports whether a misplaced piece is moved without a line of the player's: it is left to the staff, or is a
// leader with no order whose units have marched out of his cell.
func needsNoOrder(g *turn.Game, u *army.Unit) bool {
	if u.At == u.Began && !u.Is(army.Halted) && !g.Holds(u.Side, u.At) {
		for unit := range g.CombatUnits(u.Side) {
			if unit.Began == u.At {
				return true
			}
		}
	}
	return turn.LeftToStaff(g, u)
}

// Strands returns a test of whether a piece's move to a cell, with no other order, is refused for where it leaves a leader.
func Strands(g *turn.Game, u *army.Unit) func(field.Cell) bool {
	if !slices.ContainsFunc(g.House, func(o *turn.Option) bool { return o.LeadersLast }) {
		return func(field.Cell) bool { return false }
	}
	trial := g.Clone()
	mover := trial.Unit(u.ID)
	placed := slices.DeleteFunc(slices.Collect(trial.Leaders(u.Side)), func(leader *army.Unit) bool {
		return leader == mover || g.House.MayRemain(trial, leader) != nil
	})
	return func(c field.Cell) bool {
		trial.Place(mover, c)
		return slices.ContainsFunc(placed, func(leader *army.Unit) bool {
			return affects(trial, mover, leader) && !needsNoOrder(trial, leader) && g.House.MayRemain(trial, leader) != nil
		})
	}
}

// affects reports whether a piece's move bears on where u may remain. For a combat unit only its own does. For a leader so
// does that of a piece of his command, or of a unit that has joined or left him.
func affects(g *turn.Game, mover, u *army.Unit) bool {
	neighbour := mover.IsCombatUnit() && (mover.At == u.At || mover.Began == u.At)
	return mover == u || !u.IsCombatUnit() && (neighbour || g.ServesUnder(mover, u.ID))
}

// lastToAffect returns the last step of the phase that bears on where a piece may remain, and the piece that took it.
func (r *phaseRecord) lastToAffect(g *turn.Game, u *army.Unit) (*army.Unit, order.Step) {
	for _, o := range slices.Backward(r.orders) {
		if mover := g.Unit(o.Unit); affects(g, mover, u) {
			return mover, o.Steps[len(o.Steps)-1]
		}
	}
	return nil, order.Step{}
}

// moveMisplaced passes to move the order that takes each misplaced piece out of its cell, if there is one. Routed units go
// first, then the other combat units from the bottom of each stack, and then the leaders by rank.
func moveMisplaced(g *turn.Game, side core.Side, move func(*army.Unit, []order.Step)) {
	pieces := slices.Collect(g.Active(side))
	slices.SortStableFunc(pieces, func(a, b *army.Unit) int {
		return cmp.Or(cmp.Compare(a.Rank, b.Rank), cmp.Compare(b.Marks&army.Routed, a.Marks&army.Routed), b.Tier-a.Tier)
	})
	for _, u := range pieces {
		why := g.House.MayRemain(g, u)
		if why == nil {
			continue
		}
		if to := wayOut(g, u); to != field.Nowhere {
			text := fmt.Sprintf(`%s cannot stay in %s: %s. You choose the hex if you write "%s move HEX".`, u.Name, g.Field.Name(u.At), why.Why, u.Name)
			g.EmitSecret(g.EventOf(core.EventNote, why.Rule, u, text))
			liftHold(u)
			move(u, []order.Step{{Verb: "move", Cells: []field.Cell{to}}})
		}
	}
}

// liftHold undoes the order "hold".
func liftHold(u *army.Unit) {
	if u.Spent == 0 {
		u.Marks &^= army.Halted
	}
}

// wayOut returns the cheapest other cell in which a piece can end its move, or Nowhere. It keeps out of enemy zones of
// control, prefers the side's own edge, and uses only what the side knows.
func wayOut(g *turn.Game, u *army.Unit) field.Cell {
	known, free, home := g.Known(core.Viewer(u.Side)), *u, g.Home(u.Side).Steps
	liftHold(&free)
	stops := Reach(known, &free, 0)
	slices.SortStableFunc(stops, func(a, b field.Stop) int { return cmp.Or(a.Cost-b.Cost, cmp.Compare(home[a.Cell], home[b.Cell])) })
	for _, stop := range stops {
		if stop.Cell != u.At && !stop.Halted && MayMoveTo(known, &free, stop.Cell, u.Formation) {
			return stop.Cell
		}
	}
	return field.Nowhere
}

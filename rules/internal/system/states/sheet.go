package states

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/turn"
)

// The grounds on which a formation is activated, the strongest first (S-47).
const (
	listed   = iota // after "activate"
	ordered         // a piece of it has a line
	arriving        // it has pieces to bring on
	unordered
)

// priorityOf ranks a formation, the least first. Among those without orders, which
// in a dry run are the staff's, the nearest to the enemy comes first.
func priorityOf(g *turn.Game, leader *army.Unit) []int {
	var named []army.ID
	line := -1
	for i, o := range g.Sheet(leader.Side).Orders {
		if o.Unit == army.Nobody {
			named = append(named, o.Steps[0].Units...)
		} else if line < 0 && formationOf(g, g.Unit(o.Unit)) == leader {
			line = i
		}
	}
	if i := slices.Index(named, leader.ID); i >= 0 {
		return []int{listed, i}
	}
	if line >= 0 {
		return []int{ordered, line}
	}
	grounds, gap, enemies := unordered, field.Far, g.Positions(leader.Side.Enemy())
	for u := range g.Of(leader.Side) {
		if !u.Orderable() || formationOf(g, u) != leader {
			continue
		}
		if u.Status == army.Arriving && !g.InDryRun() {
			grounds = arriving
		}
		if u.Fights() && enemies != nil {
			gap = min(gap, g.Field.Nearest(u.Where(), enemies))
		}
	}
	return []int{grounds, gap}
}

// nextFormation returns the leader whose formation a side activates next, or nil.
func nextFormation(g *turn.Game, side core.Side) *army.Unit {
	idle := unactivated(g, side)
	if idle == nil {
		return nil
	}
	return slices.MinFunc(idle, func(one, other *army.Unit) int { return slices.Compare(priorityOf(g, one), priorityOf(g, other)) })
}

// dryRunActivations runs a sheet as if all its formations were activated in a row and the enemy stood still.
func dryRunActivations(g *turn.Game, side core.Side) {
	if leader := nextFormation(g, side); leader != nil {
		g.Push(activation{leader.ID}, round{Side: side})
		return
	}
	for _, o := range g.Take(side, func(*army.Unit, order.Step) bool { return true }) {
		if u := g.Unit(o.Unit); o.Unit != army.Nobody {
			g.Skip(u, o.Steps[0], core.Refuse("S-10", "%s's formation has had its chance to %s in this turn", formationOf(g, u).Name, o.Steps[0].Verb).
				Try("Leave it for the next."))
		}
	}
	g.Push(turn.CloseSheet{Side: side})
}

// checkActivateLines refuses, in a dry run, an "activate" line that names what cannot be.
func checkActivateLines(g *turn.Game) {
	if !g.InDryRun() {
		return
	}
	side := g.DryRunSide()
	for _, o := range g.Sheet(side).Orders {
		if o.Unit != army.Nobody {
			continue
		}
		for _, u := range g.Each(o.Steps[0].Units) {
			if why := mayActivate(g, side, u); why != nil {
				g.Skip(u, o.Steps[0], why)
			}
		}
	}
}

func mayActivate(g *turn.Game, side core.Side, u *army.Unit) *core.Refusal {
	switch leader := formationOf(g, u); {
	case u.Side != side:
		return core.Refuse("S-8", "%s is not one of your leaders", u.Name).Try("List your own.")
	case leader != u:
		return core.Refuse("S-2", "%s is part of %s's formation", u.Name, leader.Name).Try(`Write "activate %s".`, leader.Name)
	case slices.Contains(tracksOf(g).Acted, u.ID):
		return core.Refuse("S-10", "%s's formation has already been activated in this turn", u.Name).Try("Leave him out.")
	case !slices.Contains(unactivated(g, side), u):
		return g.Unavailable(u)
	}
	return nil
}

// dropUnusedOrders tells a side whose orders the end of the turn has overtaken, and clears its sheet.
func dropUnusedOrders(g *turn.Game, side core.Side) {
	for _, leader := range unactivated(g, side) {
		if priorityOf(g, leader)[0] < unordered {
			g.EmitSecret(core.Event{
				Kind: core.EventSkipped, Rule: "S-11", Side: side, Units: []string{leader.Name},
				Text: "The turn ends before " + leader.Name + "'s formation is activated, and its moves and attacks lapse.",
			})
		}
	}
	*g.Sheet(side) = turn.Sheet{}
}

// What may follow "pause after".
const (
	afterActivation = "activation"
	afterCharge     = "charge"
	afterArtillery  = "artillery"
)

// asksAlways reports whether a side wants every choice that it would have at the table (S-8, S-12).
func asksAlways(g *turn.Game, side core.Side) bool {
	return g.Standing(side, army.Nobody, "activation") == "ask"
}

// usePause reports whether a side's sheet asks for a pause, which serves once.
func usePause(g *turn.Game, side core.Side, after string) bool {
	sheet := g.Sheet(side)
	asked := slices.Contains(sheet.Pauses, after)
	sheet.Pauses = slices.DeleteFunc(slices.Clone(sheet.Pauses), func(p string) bool { return p == after })
	return asked
}

// pushAttacks schedules the active formation's charges or bombardments, and a pause after them if one is wanted.
func pushAttacks(g *turn.Game, side core.Side, after string, attacks []turn.Step) {
	if attacks != nil && !g.InDryRun() && (usePause(g, side, after) || asksAlways(g, side)) {
		leader := g.Unit(tracksOf(g).Active)
		attacks = append(attacks, pause{side, "You paused after " + after + ", in the activation of " + leader.Name + "'s formation."})
	}
	g.Push(attacks...)
}

// pause is where a player sees the dice so far, and writes again.
type pause struct {
	Side core.Side `json:"side"`
	Note string    `json:"note"`
}

func (i pause) Run(g *turn.Game) {
	if g.AskRest(i.Side, i.Note) {
		checkActivateLines(g)
		tracksOf(g).HasNews[i.Side.Index()] = false
	}
}

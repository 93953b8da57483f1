package states

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/turn"
)

// These are the classes of priority for activating a formation, from the first to the last (S-47).
const (
	listed   = iota // an "activate" line names it
	ordered         // one of its pieces has an order
	arriving        // it has reinforcements to bring on
	unordered
)

// priorityOf returns a formation's sort key for activation; the lowest acts first. Of the formations without orders, which
// the staff moves in a dry run, the nearest to the enemy comes first.
func priorityOf(g *turn.Game, leader *army.Unit) []int {
	var named []army.ID
	line := -1
	for i, o := range g.Sheet(leader.Side).Orders {
		if o.Unit == army.Nobody {
			named = append(named, o.Steps[0].Units...)
		} else if line < 0 && formationOf(g, g.Unit(o.Unit)) == leader && !turn.OnlyQualifies(g, o.Steps) {
			line = i
		}
	}
	if i := slices.Index(named, leader.ID); i >= 0 {
		return []int{listed, i}
	}
	if line >= 0 {
		return []int{ordered, line}
	}
	class, gap, enemies := unordered, field.Far, g.Positions(leader.Side.Enemy())
	for u := range g.Of(leader.Side) {
		if !u.Orderable() || formationOf(g, u) != leader {
			continue
		}
		if u.Status == army.Arriving && !g.InDryRun() {
			class = arriving
		}
		if u.IsCombatUnit() && enemies != nil {
			gap = min(gap, g.Field.Nearest(u.Where(), enemies))
		}
	}
	return []int{class, gap}
}

// nextFormation returns the leader whose formation a side activates next, or nil.
func nextFormation(g *turn.Game, side core.Side) *army.Unit {
	waiting := unactivated(g, side)
	if waiting == nil {
		return nil
	}
	next := slices.MinFunc(waiting, func(one, other *army.Unit) int { return slices.Compare(priorityOf(g, one), priorityOf(g, other)) })
	if priorityOf(g, next)[0] == listed {
		return next
	}
	for range waiting { // this many steps end any chain, and any circle
		if first := waitsFor(g, next); first != nil {
			next = first
		}
	}
	return next
}

// waitsFor returns the leader of a formation that must act before another, because a piece is to join one of its pieces. It may return nil.
func waitsFor(g *turn.Game, leader *army.Unit) *army.Unit {
	for _, o := range g.Sheet(leader.Side).Orders {
		if first := movesLater(g, g.Unit(o.Unit), o.Steps); first != nil && formationOf(g, g.Unit(o.Unit)) == leader {
			return first
		}
	}
	return nil
}

// movesLater returns the leader of the friend whom a piece is to join, if that friend has yet to move with another formation. Otherwise it returns nil.
func movesLater(g *turn.Game, u *army.Unit, steps []order.Step) *army.Unit {
	friend := g.Unit(turn.Joins(steps))
	if friend.ID == army.Nobody || friend.Side != u.Side || !friend.Orderable() {
		return nil
	}
	leader := formationOf(g, friend)
	moves := friend.Status == army.Arriving || g.Sheet(u.Side).Says(friend, "move") || g.InDryRun() && turn.LeftToStaff(g, friend)
	if !moves || leader == formationOf(g, u) || slices.Contains(tracksOf(g).Acted, leader.ID) {
		return nil
	}
	return leader
}

// dryRunActivations checks a sheet as if all its formations were activated in a row and the enemy did nothing.
func dryRunActivations(g *turn.Game, side core.Side) {
	if leader := nextFormation(g, side); leader != nil {
		g.Push(activation{leader.ID}, round{Side: side})
		return
	}
	for _, o := range g.Take(side, func(_ *army.Unit, s order.Step) bool { return s.Verb != turn.HoldFire }) {
		if u := g.Unit(o.Unit); o.Unit != army.Nobody {
			g.Skip(u, o.Steps[0], core.Refuse("S-10", "%s's formation has had its chance to %s in this turn", formationOf(g, u).Name, o.Steps[0].Verb).
				Try("Leave it for the next."))
		}
	}
	g.Push(turn.CloseSheet{Side: side})
}

// checkActivateLines refuses, in a dry run, an "activate" line that names a piece which cannot be activated.
func checkActivateLines(g *turn.Game) {
	if !g.InDryRun() {
		return
	}
	side := g.DryRunSide()
	for _, o := range g.Sheet(side).Orders {
		if o.Unit != army.Nobody {
			continue
		}
		for _, u := range g.ByIDs(o.Steps[0].Units) {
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

// dropUnusedOrders clears a side's sheet at the end of a turn, and tells it which formations had orders but never acted.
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

// These are the words that may follow "pause after".
const (
	afterActivation = "activation"
	afterCharge     = "charge"
	afterArtillery  = "artillery"
)

// asksAlways reports whether a side's standing order asks for every choice that it would have in a face-to-face game (S-8, S-12).
func asksAlways(g *turn.Game, side core.Side) bool {
	return g.Standing(side, army.Nobody, "activation") == "ask"
}

// usePause reports whether a side's sheet asks for a pause, and removes the request so that it applies only once.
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

// pause shows a player the results so far, and asks for the rest of his turn.
type pause struct {
	Side core.Side `json:"side"`
	Note string    `json:"note"`
}

func (p pause) Run(g *turn.Game) {
	if g.AskRest(p.Side, p.Note) {
		checkActivateLines(g)
		tracksOf(g).HasNews[p.Side.Index()] = false
	}
}

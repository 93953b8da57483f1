package thunder

import (
	"fmt"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/system/thunder/charts"
	"adjutant/rules/internal/system/thunder/scenario"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// stoppageRules ends a force's orders by attack stoppage or emergency retreat (C-10.3, C-10.4).
type stoppageRules struct {
	game     *turn.Game
	charts   *charts.Charts
	scenario *scenario.Tables
	command  *commandState
	units    *unitRules
	chain    *chainRules
	orders   *orderRules
	losses   *lossRules
}

// nightStoppage is what night takes from a stoppage roll (C-29.0).
const nightStoppage = -3

// checkAttacks rolls for each attack on which small arms have fired since its side's last command phase (C-10.3a).
func (r *stoppageRules) checkAttacks(side core.Side) {
	for i := range len(r.command.of(side).Log) {
		d := r.command.of(side).Log[i]
		holder := r.game.Unit(d.To)
		if d.Stage != inForce || d.Mission.Verb != turn.Attack || r.chain.independent(holder) ||
			!r.orders.firedOn(side, halfTurn(r.game)-2, func(u *army.Unit) bool { return r.orders.holder(u) == holder }) {
			continue
		}
		needs, working := r.needs(holder)
		if r.game.InDryRun() {
			emitSecret(r.game, core.EventOrder, "C-10.3a", holder, fmt.Sprintf("%s's attack needs %d on 2d6 to go on.", holder.Name, needs))
			continue
		}
		roll := roll2d6(r.game)
		if roll.sum >= needs {
			emitSecretRoll(r.game, "C-10.3a", holder, holder.Name+"'s attack goes on.", roll, working)
			continue
		}
		emitSecretRoll(r.game, "C-10.3b", holder, holder.Name+"'s attack stops, and his troops must fall back.", roll, working)
		r.stop(holder)
	}
}

// needs returns the 2d6 that a force needs to go on attacking, and the arithmetic behind it (C-10.3a.1, C-10.3d, C-10.3e).
func (r *stoppageRules) needs(holder *army.Unit) (needs int, working string) {
	divisions, leaders := []*army.Unit{holder}, []*army.Unit{holder}
	if r.chain.rank(holder) == army.Corps {
		divisions = r.chain.divisions(holder)
	}
	if r.chain.rank(holder) == army.Corps && r.chain.hqOf(holder) == nil {
		divisions = slices.DeleteFunc(divisions, func(u *army.Unit) bool { return !u.Active() })
		leaders = divisions
	}
	count, rating := 0, 0
	for _, u := range divisions {
		if u.Kind == army.Leader && r.units.divisionWrecked(u) || r.units.wrecked(u) {
			count++
		}
	}
	for _, u := range leaders {
		rating = max(rating, r.chain.rating(u))
	}
	working = fmt.Sprintf("%d of %d %s wrecked", count, len(divisions), core.Plural(len(divisions), "division", "divisions"))
	if slices.ContainsFunc(leaders, r.chain.isSuccessor) {
		count, working = count+1, working+", a leader lost"
	}
	value, needs := r.charts.Orders.Stoppage(len(divisions), count, rating)
	working = fmt.Sprintf("%s: value %d, rating %d", working, value, rating)
	if isNight(r.game) {
		needs, working = needs-nightStoppage, working+", night"
	}
	return needs, fmt.Sprintf("%s, needs %d", working, needs)
}

// stop ends an attack (C-10.3b). Before a corps' headquarters has come, it stops only what is on the map (C-10.3d).
func (r *stoppageRules) stop(holder *army.Unit) {
	if r.chain.rank(holder) != army.Corps || r.chain.hqOf(holder) != nil {
		r.orders.setStage(r.orders.current(holder), halted)
		r.command.set(holder, stopped)
		r.orders.awaitHeadquarters(holder)
		return
	}
	for _, u := range r.chain.divisions(holder) {
		if u.Active() && r.orders.current(u) == nil {
			r.orders.keepOrder(u, nil).Interim = true
			r.command.set(u, stopped)
		}
	}
	for _, u := range r.orders.followers(holder) { // the corps' own guns
		if u.Active() && isUnit(u) {
			r.command.set(u, stopped)
		}
	}
}

// leadsAlone reports whether a piece is a division leader whose corps is in the game, but has no headquarters on the map (C-10.5d).
func (r *chainRules) leadsAlone(u *army.Unit) bool {
	corps := r.corpsOf(u)
	return r.rank(u) == army.Division && corps != nil && corps.Status != army.Absent && r.hqOf(corps) == nil
}

// awaitHeadquarters keeps a division that has lost its order from taking up its corps' before it is in radius (C-10.3d).
func (r *orderRules) awaitHeadquarters(u *army.Unit) {
	if r.chain.leadsAlone(u) && r.current(r.chain.corpsOf(u)) != nil {
		r.keepOrder(u, nil).Interim = true
	}
}

// stoppageWithdrawal moves one unit that is still too near the enemy after its attack has stopped.
// The enemy chooses the hex. The step then pushes itself again for the next unit (C-10.3b.1).
type stoppageWithdrawal struct {
	Side  core.Side `json:"side"`
	After army.ID   `json:"after,omitempty"`
}

func (s stoppageWithdrawal) Run(g *turn.Game) {
	b := on(g)
	for u := range g.CombatUnits(s.Side) {
		if u.ID <= s.After || !isUnit(u) || !nearEnemy(g, s.Side, u.At) || !b.command.has(b.orders.holder(u), stopped) {
			continue
		}
		if b.units.isExtension(u) { // its brigade is clear by now, since spare pieces are listed last
			g.Push(stoppageWithdrawal{s.Side, u.ID})
			b.morale.recallExtensions(b.units.brigadeOf(u), "C-10.3b")
			return
		}
		ways := b.stoppage.waysClear(u)
		if ways == nil {
			continue
		}
		answers, ok := g.Ask(turn.Question{
			Side: s.Side.Enemy(), Kind: "stoppage", Unit: u.ID, Rule: "C-10.3b.1", Choices: tactics.RetreatChoices(ways, ""),
			Text: func() string {
				return fmt.Sprintf("The attack has stopped, and %s is still too near you. It goes to %s.", u.Name, tactics.DescribeRetreats(g, ways))
			},
		})
		if ok {
			g.Push(stoppageWithdrawal{s.Side, u.ID})
			b.morale.recallExtensions(b.units.brigadeOf(u), "C-10.3b")
			b.stacking.displaceTo(u, answers[0].Cell, "C-10.3b")
		}
		return
	}
}

// waysClear returns the shortest ways for a unit to a hex that is not near the enemy, those nearest its headquarters first.
func (r *stoppageRules) waysClear(u *army.Unit) []turn.RetreatPath {
	const farthest = 8
	terrain, enemy := r.game.System.Mobility(r.game, u).Terrain, u.Side.Enemy()
	reach := r.game.Field.Explore(u.At, farthest, func(from field.Cell, l field.Link) (int, bool) {
		if terrain(from, l) == field.Barred || r.game.Holds(enemy, l.To) {
			return field.Barred, false
		}
		return 1, false
	})
	var ways []turn.RetreatPath
	for i, stop := range reach {
		if ways != nil && stop.Cost > len(ways[0].Path) {
			break
		}
		if !nearEnemy(r.game, u.Side, stop.Cell) && r.game.System.Fits(r.game, u, stop.Cell) {
			ways = append(ways, turn.RetreatPath{Path: reach.Path(i)})
		}
	}
	rear := func(c field.Cell) int { return int(r.game.Home(u.Side).Steps[c]) }
	if hq := r.chain.hqHex(u); hq != field.Nowhere {
		rear = func(c field.Cell) int { return r.game.Field.Distance(c, hq) }
	}
	slices.SortStableFunc(ways, func(e, other turn.RetreatPath) int { return rear(e.End()) - rear(other.End()) })
	return ways
}

// leastHQRetreat is the least MP that a headquarters moves in an emergency retreat (C-10.4.1).
const leastHQRetreat = 6

// emergencyRetreat declares an emergency retreat (C-10.4).
func (r *stoppageRules) emergencyRetreat(holder *army.Unit) *core.Refusal {
	switch {
	case !holder.Active() && !r.chain.commandPost(holder).Active():
		return core.Refuse("C-10.4", "%s is not on the field", holder.Name).Try("Leave this out.")
	case r.command.has(holder, retreating):
		return nil
	case r.orders.holder(holder) != holder && !r.chain.leadsAlone(holder) && !r.chain.markedIndependent(holder):
		return core.Refuse("C-10.4", "%s has no goal of its own, and retreats only with %s", holder.Name, r.orders.holder(holder).Name).
			Try(`Write "%s emergency retreat".`, r.orders.holder(holder).Name)
	case r.chain.rank(holder) == army.Commander || holder.Kind == army.HQ || holder.Kind == army.Wagon:
		return core.Refuse("C-10.4", "an emergency retreat is for a corps, or for troops with a goal of their own").Try("Name their leader.")
	}
	r.command.set(holder, retreating)
	r.orders.cancel(holder, nil, received, void)
	r.orders.awaitHeadquarters(holder)
	emitSecret(r.game, core.EventOrder, "C-10.4", holder, holder.Name+" makes an emergency retreat, and has no orders now.")
	for _, u := range r.orders.followers(holder) {
		if u.Active() && r.units.isBrigade(u) && !r.game.InDryRun() {
			r.losses.checkStragglers([]*army.Unit{u}, false, false)
		}
		if u.Active() && (r.chain.leadsAlone(u) || isBattery(holder)) { // he stands for the headquarters (C-10.5d), or it is a detachment
			r.command.set(u, retreating)
		}
	}
	return nil
}

// forcedRetreats makes the emergency retreats of the corps whose headquarters were overrun, with all their troops (C-10.0c.2).
func (r *stoppageRules) forcedRetreats(side core.Side) {
	for _, leader := range r.game.ByIDs(r.scenario.Leaders) {
		if leader.Side == side && r.command.has(leader, hqOverrun) {
			r.command.of(side).Flags[leader.ID] &^= hqOverrun
			r.orders.cancelGoals(leader)
			_ = r.emergencyRetreat(leader) // a corps that has left the field has nowhere to retreat to
		}
	}
}

// mustRetreat reports whether a piece is the command post of a force in an emergency retreat, and has yet to move (C-10.4.1).
func (r *stoppageRules) mustRetreat(u *army.Unit) bool {
	return !u.IsCombatUnit() && u.At == u.Began && r.command.has(r.orders.holder(u), retreating) && r.chain.commandPost(r.orders.holder(u)) == u
}

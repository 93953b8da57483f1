package thunder

import (
	"cmp"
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

// leaderRules deals with leaders who are shot at or overrun, and replaces those who are lost (C-25.4).
type leaderRules struct {
	game     *turn.Game
	charts   *charts.Charts
	scenario *scenario.Tables
	command  *commandState
	chain    *chainRules
	losses   *lossRules
	arrivals *arrivalRules
}

// rollCasualties rolls for each leader in a hex where a shot has caused a loss (C-25.4).
func (r *leaderRules) rollCasualties(leaders []*army.Unit) {
	for _, leader := range leaders {
		roll := roll2d6(r.game)
		event := r.game.EventOf(core.EventLeader, "C-25.4", leader, leader.Name+" is unhurt.")
		event.Dice, event.Working = roll.dice, fmt.Sprintf("killed on 2, wounded on 11 or 12, roll %d", roll.sum)
		switch {
		case roll.sum == 2:
			event.Text = leader.Name + " is killed."
		case roll.sum >= 11:
			event.Text = leader.Name + " is wounded, and leaves the field."
		default:
			event.Routine = true
			r.game.EmitSecret(event) // a public roll would tell the enemy that the shot caused a loss
			continue
		}
		r.game.Emit(event)
		r.loseLeader(leader)
	}
}

// leadersAlone makes leaders jump to another stack when their own has been destroyed (C-25.4d).
type leadersAlone struct {
	At field.Cell `json:"at"`
}

func (s leadersAlone) Run(g *turn.Game) {
	if p := partyIn(g, s.At); len(p.units) == 0 {
		for _, leader := range p.leaders {
			on(g).leaders.jump(leader, nil)
		}
	}
}

// overrun destroys enemy wagons in a hex that a unit enters, and makes enemy leaders and headquarters there jump (C-25.4d, C-28.2e).
func (r *leaderRules) overrun(u *army.Unit, c field.Cell) {
	for _, other := range slices.Collect(r.game.In(c)) {
		switch {
		case other.Side == u.Side || isUnit(other):
		case other.Kind == army.Wagon:
			r.losses.destroy(other, "C-28.2e", u.Name+" overruns "+other.Name+", which is destroyed.")
		default:
			r.jump(other, u)
		}
	}
}

// jump moves a leader or a headquarters to the nearest stack of his command. By is the unit that overran him, or nil.
func (r *leaderRules) jump(leader, by *army.Unit) {
	stacks := r.nearestStacks(leader)
	if len(stacks) == 0 {
		r.game.EmitOf(core.EventLeader, "C-25.4d", leader, leader.Name+" has no unit left to join, and leaves the field.")
		status := army.Departed
		if leader.Kind == army.Leader && r.awaitsTroops(leader) {
			status = army.Eliminated // so that his post is filled when they come
		}
		r.game.Remove(leader, status)
		return
	}
	tactics.Join(r.game, leader, stacks[0], "C-25.4d")
	if leader.Kind == army.HQ && by != nil {
		r.overrunHQ(leader)
	}
	if leader == r.chain.armyHQ(leader.Side) { // it may go to any friendly unit (C-10.0c.3)
		for _, c := range stackHexes(r.game, leader.Side) {
			if !slices.Contains(army.Cells(stacks), c) {
				stacks = append(stacks, topUnit(r.game, c))
			}
		}
	}
	if len(stacks) > 1 {
		r.game.Push(chooseStack{leader.ID, army.IDs(stacks)})
	}
}

// awaitsTroops reports whether some of a leader's command has yet to come on the map.
func (r *leaderRules) awaitsTroops(leader *army.Unit) bool {
	return collect(r.game.Of(leader.Side), func(u *army.Unit) bool {
		return (u.Status == army.Due || u.Status == army.Arriving) && u.IsTroops() && r.game.ServesUnder(u, leader.ID)
	}) != nil
}

// nearestStacks returns a unit from each of the nearest stacks of a leader's command, the farthest from the enemy first.
// A headquarters uses the stacks of its leader's command, or if there are none, those of the whole army.
func (r *leaderRules) nearestStacks(leader *army.Unit) []*army.Unit {
	all := collect(r.game.CombatUnits(leader.Side), isUnit)
	chief := leader.ID
	if leader.Kind == army.HQ {
		chief = leader.Under
	}
	units := filter(all, func(u *army.Unit) bool { return r.game.ServesUnder(u, chief) })
	if len(units) == 0 && (leader.Kind == army.HQ || r.chain.rank(leader) == army.Commander || r.chain.commander(leader.Side) == leader) {
		units = all
	}
	if leader.Kind == army.HQ && r.chain.rank(r.game.Unit(chief)) == army.Commander { // C-10.0c.3
		if safe := filter(all, func(u *army.Unit) bool { return tactics.Zone(r.game, u.Side.Enemy(), u.At) == nil }); len(safe) > 0 {
			units = safe
		}
	}
	least, enemies := distanceTo(r.game, leader.At, army.Cells(units)), enemyCells(r.game, leader.Side)
	units = filter(units, func(u *army.Unit) bool { return r.game.Field.Distance(leader.At, u.At) == least })
	slices.SortStableFunc(units, func(x, y *army.Unit) int {
		return cmp.Or(distanceTo(r.game, y.At, enemies)-distanceTo(r.game, x.At, enemies), int(x.At-y.At))
	})
	return slices.CompactFunc(units, func(x, y *army.Unit) bool { return x.At == y.At })
}

// chooseStack lets the owner of a leader who has jumped move him to another of the stacks that were open to him.
type chooseStack struct {
	Leader army.ID   `json:"leader"`
	Among  []army.ID `json:"among"`
}

func (r chooseStack) Run(g *turn.Game) {
	leader, stacks := g.Unit(r.Leader), filter(g.ByIDs(r.Among), (*army.Unit).Active)
	if !leader.Active() || len(stacks) == 0 {
		return
	}
	q := tactics.JoinQuestion(g, leader, stacks, "C-25.4d", "He has had to ride for his life, and other stacks were open to him.")
	q.Routine = true
	if answers, ok := g.Ask(q); ok && g.Unit(answers[0].Unit).At != leader.At {
		tactics.Join(g, leader, g.Unit(answers[0].Unit), "C-25.4d")
	}
}

// recallLeaders moves each division leader who is with none of his units to one that he can reach in one move (C-25.5).
// He takes the nearest that radius allows him, or failing that the nearest.
func (r *movementRules) recallLeaders(side core.Side) {
	for leader := range r.game.Active(side) {
		if r.chain.rank(leader) != army.Division || withDivision(r.game, leader, leader.At) || r.radius.servesAsHQ(leader) {
			continue
		}
		const near = 3 * mp // most leaders need no wider search, which is slow
		post, allowed := r.nearestPost(leader, near)
		if !allowed {
			post, _ = r.nearestPost(leader, field.Far)
		}
		if post != field.Nowhere {
			tactics.Join(r.game, leader, topUnit(r.game, post), "C-25.5")
		}
	}
}

// nearestPost returns the nearest hex of a leader's division that radius allows him, within his move and a limit.
// Failing that it returns false, with the nearest such hex or Nowhere.
func (r *movementRules) nearestPost(leader *army.Unit, limit int) (post field.Cell, allowed bool) {
	m := r.game.System.Mobility(r.game, leader)
	r.command.cachedLimit = nil
	for _, stop := range r.game.Field.Explore(leader.At, min(limit, m.Allowance), func(from field.Cell, l field.Link) (int, bool) {
		if r.game.Holds(leader.Side.Enemy(), l.To) {
			return field.Barred, false
		}
		return m.TerrainCost(from, l)
	}) {
		if !withDivision(r.game, leader, stop.Cell) {
			continue
		}
		if r.limits.checkRadius(leader, stop.Cell) == nil {
			return stop.Cell, true
		}
		post = cmp.Or(post, stop.Cell)
	}
	return post, false
}

// withDivision reports whether a hex holds a unit of a leader's command.
func withDivision(g *turn.Game, leader *army.Unit, c field.Cell) bool {
	return slices.ContainsFunc(stackIn(g, c), func(u *army.Unit) bool { return g.ServesUnder(u, leader.ID) })
}

// overrunHQ notes that an overrun corps must retreat, or that an overrun army headquarters counts as moving (C-10.0c.2, C-10.0c.3).
func (r *leaderRules) overrunHQ(hq *army.Unit) {
	switch leader := r.game.Unit(hq.Under); {
	case r.charts.Orders == nil:
	case r.chain.rank(leader) != army.Commander:
		r.command.set(leader, hqOverrun)
	case r.game.Mover == r.game.First && hq.Side != r.game.First: // its own half of this turn is still to come
		r.command.of(hq.Side).HQMovingUntil = r.game.Turn
	default:
		r.command.of(hq.Side).HQMovingUntil = r.game.Turn + 1
	}
}

package staff

import (
	"cmp"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/turn"
)

const (
	// worthPowder is the least that a battery will stay in place to fire for.
	worthPowder = 15
	// worthMelee is how far the gain from a melee must exceed its cost. It is
	// high, because each melee also costs the defender a mail.
	worthMelee = 60
)

// dig has the defenders who are on their ground, and not yet at grips, dig in.
func (c *planner) dig(units []*army.Unit) {
	for _, u := range units {
		t := c.taskOf(u)
		if t.verb != turn.Defend || !u.Active() || c.shaken(u) || !slices.Contains(t.goal, u.At) {
			continue
		}
		if _, gap := c.nearestEnemy(u.At, c.enemies); gap <= 2 || gap > lookAround {
			continue
		}
		if deeds := c.doctrine.Actions(c.g, u, turn.Organizing); len(deeds) > 0 {
			c.give(order.Order{Unit: u.ID, Steps: []order.Step{deeds[0].Step()}})
		}
	}
}

// fire gives each unit its best shot, leaning toward the targets that most others can hit too.
func (c *planner) fire(units []*army.Unit, stage turn.Stage) {
	choices, bearing := make([][]Action, len(units)), map[army.ID]int{}
	for i, u := range units {
		if stage == turn.Bombarding && !c.staysToFire(u) {
			continue
		}
		choices[i] = c.doctrine.Actions(c.g, u, stage)
		for _, d := range choices[i] {
			bearing[d.Target.ID] += d.Gain
		}
	}
	for i, u := range units {
		if len(choices[i]) > 0 && c.g.Mates(u, u.At) != nil { // the fire of another in its stack may have left it no room
			choices[i] = c.doctrine.Actions(c.g, u, stage)
		}
		if len(choices[i]) == 0 {
			continue
		}
		worth := func(d Action) int {
			return d.Gain - d.Cost + min(d.Gain, bearing[d.Target.ID]-d.Gain)/2 + c.stake(d.Target)
		}
		best := slices.MaxFunc(choices[i], func(a, b Action) int { return cmp.Compare(worth(a), worth(b)) })
		if best.Gain <= best.Cost || stage == turn.Bombarding && best.Gain < worthPowder && c.taskOf(u).verb != turn.Defend {
			continue
		}
		steps := []order.Step{best.Step()}
		if best.Then != "" && c.stake(best.Target) > 0 && c.doctrine.Claims(c.g, u) && c.presses(u) {
			steps = append(steps, order.Step{Verb: best.Then})
		}
		c.give(order.Order{Unit: u.ID, Steps: steps})
	}
}

// staysToFire reports whether a battery's orders leave it time to fire.
func (c *planner) staysToFire(u *army.Unit) bool {
	switch t := c.taskOf(u); {
	case !u.Active() || t.verb == turn.Withdraw:
		return false
	case t.verb == turn.Attack:
		return true
	default:
		return c.g.Field.Nearest(u.At, t.goal) <= marchBeyond/2
	}
}

// stake is the added worth of a target that stands on an objective.
func (c *planner) stake(target *army.Unit) int {
	if _, scores := c.g.Holders[target.At]; scores {
		return 40
	}
	return 0
}

// presses reports whether a unit's orders and state let it seek a fight.
func (c *planner) presses(u *army.Unit) bool {
	verb := c.taskOf(u).verb
	return verb != turn.Withdraw && verb != turn.March && !c.shaken(u)
}

// melee declares the melees whose odds are clearly good, the best first.
func (c *planner) melee(units []*army.Unit) {
	type charge struct {
		u *army.Unit
		Action
	}
	var charges []charge
	for _, u := range units {
		for _, d := range c.doctrine.Actions(c.g, u, turn.Meleeing) {
			if d.Gain += c.stake(d.Target); c.presses(u) && d.Gain-d.Cost >= worthMelee {
				charges = append(charges, charge{u, d})
			}
		}
	}
	slices.SortStableFunc(charges, func(a, b charge) int { return cmp.Compare(b.Gain-b.Cost, a.Gain-a.Cost) })
	busy := map[army.ID]bool{}
	for _, ch := range charges {
		if busy[ch.u.ID] || busy[ch.Target.ID] {
			continue
		}
		busy[ch.u.ID], busy[ch.Target.ID] = true, true
		steps := []order.Step{ch.Step()}
		if ch.Then != "" && !ch.u.Is(army.Advancing) && (c.taskOf(ch.u).verb == turn.Attack || c.stake(ch.Target) > 0) {
			steps = append(steps, order.Step{Verb: ch.Then})
		}
		c.give(order.Order{Unit: ch.u.ID, Steps: steps})
	}
}

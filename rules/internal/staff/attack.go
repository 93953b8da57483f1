package staff

import (
	"cmp"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/turn"
)

const (
	// minBombardGain is the least gain for which a battery will stay in place to fire.
	minBombardGain = 15
	// minMeleeMargin is how far the gain from a melee must exceed its cost. It is high, because each melee also costs
	// the defender a mail.
	minMeleeMargin = 60
)

// digIn orders defenders to dig in if they are on their ground and the enemy is near, but not yet within two cells.
func (p *planner) digIn(units []*army.Unit) {
	for _, u := range units {
		t := p.taskOf(u)
		if t.verb != turn.Defend || !u.Active() || p.unfit(u) || !slices.Contains(t.goal, u.At) {
			continue
		}
		if _, gap := p.nearestEnemy(u.At, p.enemies); gap <= 2 || gap > awareWithin {
			continue
		}
		if actions := p.doctrine.Actions(p.g, u, turn.Organizing); len(actions) > 0 {
			p.give(order.Order{Unit: u.ID, Steps: []order.Step{actions[0].Step()}})
		}
	}
}

// allowedActions returns what a unit may do at a stage, less its shots if the player has told it to hold fire.
func allowedActions(g *turn.Game, d Doctrine, u *army.Unit, stage turn.Stage) []Action {
	actions := d.Actions(g, u, stage)
	if len(actions) == 0 || !turn.HoldsFire(g, u) {
		return actions
	}
	return slices.DeleteFunc(actions, func(a Action) bool { return turn.IsFire(g, a.Verb) })
}

// fire gives each unit its best shot, preferring the targets that most other units can hit too.
func (p *planner) fire(units []*army.Unit, stage turn.Stage) {
	choices, totalGain := make([][]Action, len(units)), map[army.ID]int{}
	for i, u := range units {
		if stage == turn.Bombarding && !p.staysToFire(u) {
			continue
		}
		choices[i] = allowedActions(p.g, p.doctrine, u, stage)
		for _, a := range choices[i] {
			totalGain[a.Target.ID] += a.Gain
		}
	}
	for i, u := range units {
		if len(choices[i]) > 0 && p.g.Stackmates(u, u.At) != nil { // another unit's order may have used up what their stack can fire
			choices[i] = allowedActions(p.g, p.doctrine, u, stage)
		}
		if len(choices[i]) == 0 {
			continue
		}
		worth := func(a Action) int {
			return a.Gain - a.Cost + min(a.Gain, totalGain[a.Target.ID]-a.Gain)/2 + p.objectiveBonus(a.Target)
		}
		best := slices.MaxFunc(choices[i], func(x, y Action) int { return cmp.Compare(worth(x), worth(y)) })
		if best.Gain <= best.Cost || stage == turn.Bombarding && best.Gain < minBombardGain && p.taskOf(u).verb != turn.Defend {
			continue
		}
		steps := []order.Step{best.Step()}
		if best.Then != "" && p.objectiveBonus(best.Target) > 0 && p.doctrine.Claims(p.g, u) && p.seeksFight(u) {
			steps = append(steps, order.Step{Verb: best.Then})
		}
		p.give(order.Order{Unit: u.ID, Steps: steps})
	}
}

// staysToFire reports whether a battery's orders leave it time to fire.
func (p *planner) staysToFire(u *army.Unit) bool {
	switch t := p.taskOf(u); {
	case !u.Active() || t.verb == turn.Withdraw:
		return false
	case t.verb == turn.Attack:
		return true
	default:
		return p.g.Field.Nearest(u.At, t.goal) <= marchBeyond/2
	}
}

// objectiveBonus is the added worth of a target that stands on an objective.
func (p *planner) objectiveBonus(target *army.Unit) int {
	if _, scores := p.g.Holders[target.At]; scores {
		return 40
	}
	return 0
}

// seeksFight reports whether a unit's formation order and its state let it look for a fight.
func (p *planner) seeksFight(u *army.Unit) bool {
	verb := p.taskOf(u).verb
	return verb != turn.Withdraw && verb != turn.March && !p.unfit(u)
}

// melee declares the melees whose odds are clearly good, the best first.
func (p *planner) melee(units []*army.Unit) {
	type charge struct {
		u *army.Unit
		Action
	}
	var charges []charge
	for _, u := range units {
		for _, a := range p.doctrine.Actions(p.g, u, turn.Meleeing) {
			if a.Gain += p.objectiveBonus(a.Target); p.seeksFight(u) && a.Gain-a.Cost >= minMeleeMargin {
				charges = append(charges, charge{u, a})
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
		if ch.Then != "" && !ch.u.Is(army.Advancing) && (p.taskOf(ch.u).verb == turn.Attack || p.objectiveBonus(ch.Target) > 0) {
			steps = append(steps, order.Step{Verb: ch.Then})
		}
		p.give(order.Order{Unit: ch.u.ID, Steps: steps})
	}
}

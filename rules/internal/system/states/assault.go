package states

import (
	"fmt"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// declareAssaults reads the active formation's assaults.
func (b battle) declareAssaults(side core.Side) []turn.Step {
	var steps []turn.Step
	for _, v := range declareAttacks(b.game, side, turn.Firing, "assault", func(u, target *army.Unit) *core.Refusal {
		turned := facingTarget(b.game, u, target)
		why := b.mayAssault(turned, target)
		if why == nil {
			u.Facing = turned.Facing
		}
		return why
	}) {
		steps = append(steps, assault(v))
	}
	return steps
}

// facingTarget returns a copy of a unit, turned toward a target unless its owner has ordered a facing (S-36).
func facingTarget(g *turn.Game, u, target *army.Unit) *army.Unit {
	turned := *u
	if u.At != field.Nowhere && !slices.Contains(tracksOf(g).Turned, u.ID) {
		turnTo(g, &turned, target.At)
	}
	return &turned
}

// mayAssault applies S-29.
func (b battle) mayAssault(u, target *army.Unit) *core.Refusal {
	g := b.game
	if u.Kind != army.Infantry {
		return core.Refuse("S-29", "only infantry assaults, and %s is none", u.Name).Try("Cavalry charges, and artillery bombards.")
	}
	if why := mayAssaultOrCharge(g, u, target); why != nil {
		return why
	}
	if g.Field.Distance(u.At, target.At) > 1 {
		why := core.Refuse("S-29", "%s in %s is not next to %s in %s", u.Name, g.Field.Name(u.At), target.Name, g.Field.Name(target.At))
		if near := tactics.NearestEnd(g, u, target.At); g.Field.Distance(near, target.At) == 1 {
			return why.Try(`Write "%s move %s, assault %s".`, u.Name, g.Field.Name(near), target.Name)
		}
		return why.Try(`Move it next to him first, or write "%s attack %s" and let the staff find the way.`, u.Name, target.Name)
	}
	if arcOf(g, u, target.At) == field.Rear {
		return core.Refuse("S-29", "%s would lie to the rear of %s", target.Name, u.Name).Try("Face another way, or come at him from another area.")
	}
	return nil
}

// assault resolves one assault. Both sides fire at once (S-30), so the defender's dice and possible targets are fixed
// before the attackers roll.
type assault tactics.Volley

func (a assault) Run(g *turn.Game) {
	b := battleOf(g)
	attackers, target := stillAttacking(g, tactics.Volley(a), b.mayAssault)
	if attackers == nil {
		return
	}
	from := army.Cells(attackers)
	targets := slices.DeleteFunc(slices.Clone(attackers), func(u *army.Unit) bool { return arcOf(g, target, u.At) == field.Rear })
	answer := reply{Unit: target.ID, From: target.At, Pool: b.dicePool([]*army.Unit{target}, hitsOnSix, nil), Targets: army.IDs(targets)}
	answer.Exposed = army.IDs(slices.DeleteFunc(targets, func(u *army.Unit) bool { return b.needToHit(target, u) == die }))
	scored := rollPool(g, attackEvent(g, core.EventMelee, "S-29", attackers, "assault", target), b.dicePool(attackers, hitsOnSix, b.terrainMods(target.At, from, false)))
	if len(answer.Targets) == 0 {
		g.EmitOf(core.EventNote, "S-29", target, target.Name+" is taken in the rear, and cannot fire back.")
	}
	g.Push(assaultHits{Unit: target.ID, By: attackers[0].ID, From: from, Hits: scored}, answer)
}

// reply is the defender's fire in an assault, at the one attacker that its owner chooses (S-32).
type reply struct {
	Unit    army.ID    `json:"unit"`
	From    field.Cell `json:"from"`
	Pool    pool       `json:"pool"`
	Targets []army.ID  `json:"marks,omitempty"`
	Exposed []army.ID  `json:"exposed,omitempty"` // those of them that it hits on 5 or 6 (S-27)
}

func (r reply) Run(g *turn.Game) {
	u := g.Unit(r.Unit)
	targets := slices.DeleteFunc(g.ByIDs(r.Targets), func(m *army.Unit) bool { return !m.Active() })
	if len(targets) == 0 {
		return
	}
	stock := &tracksOf(g).Ammunition[u.Side.Index()]
	if u.Kind == army.Artillery && *stock == 0 {
		g.EmitOf(core.EventNote, "S-28", u, u.Name+" has no ammunition, and cannot fire back.")
		return
	}
	chosen, ok := chooseTarget(g, u, targets, "S-32", "fires back with "+r.Pool.Working)
	if !ok {
		return
	}
	if u.Kind == army.Artillery {
		*stock--
	}
	if slices.Contains(r.Exposed, chosen.ID) {
		r.Pool.Needs = slices.Repeat([]int{die - 1}, len(r.Pool.Needs))
	}
	e := attackEvent(g, core.EventFire, "S-30", []*army.Unit{u}, "fire", chosen)
	e.From, e.Text = []string{g.Field.Name(r.From)}, u.Name+" fires back at "+chosen.Name
	scored := rollPool(g, e, r.Pool)
	g.Push(assaultHits{Unit: chosen.ID, By: u.ID, From: []field.Cell{r.From}, Hits: scored})
}

// chooseTarget asks at which of its attackers a defender fires, and returns false if the step must wait. The staff picks the
// weakest. The phrase fires follows the defender's name in the question.
func chooseTarget(g *turn.Game, u *army.Unit, targets []*army.Unit, rule, fires string) (*army.Unit, bool) {
	q := turn.Question{Side: u.Side, Kind: "fire", Unit: u.ID, Rule: rule, Text: func() string {
		return fmt.Sprintf("%s %s, at %s.", u.Name, fires, core.List(army.Names(targets), "or"))
	}}
	for i, m := range targets {
		if q.Choices = append(q.Choices, turn.Choice{Verb: "reply", Unit: m.ID}); m.Strength < targets[q.Best].Strength {
			q.Best = i
		}
	}
	answers, ok := g.Ask(q)
	if !ok {
		return nil, false
	}
	return g.Unit(answers[0].Unit), true
}

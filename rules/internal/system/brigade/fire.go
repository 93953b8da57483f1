package brigade

import (
	"fmt"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/turn"
)

// artillery is the mover's guns' one chance to fire (B-7.1).
type artillery phase

func (a artillery) Run(g *turn.Game) {
	guns := func(u *army.Unit, s order.Step) bool { return s.Verb == "fire" && u.Kind == army.Artillery }
	for _, v := range slices.Backward(on(g).declareFire(a.Side, turn.Bombarding, guns, bombardment)) {
		for _, u := range g.Each(v.Firers) {
			u.Marks |= army.Fired // B-7.3
		}
		g.Push(v)
	}
}

// offensiveFire is the fire of the mover's infantry and dismounted cavalry (B-10.3).
type offensiveFire phase

func (o offensiveFire) Run(g *turn.Game) {
	b := on(g)
	for _, v := range slices.Backward(b.declareFire(o.Side, turn.Firing, turn.Verbs("fire", "advance"), offensive)) {
		g.Push(v, advance{Units: v.Firers, To: g.Unit(v.Target).At})
	}
}

// declareFire reads a phase's orders into one volley for each target (B-7.4, B-10.12, B-10.13).
func (b battle) declareFire(side core.Side, stage turn.Stage, want func(*army.Unit, order.Step) bool, r role) []volley {
	var volleys []volley
	for u, steps := range b.Orders(side, stage, want) {
		fired := false
		for _, s := range steps {
			if s.Verb == "advance" {
				b.readyAdvance(u, s, slices.ContainsFunc(steps, func(s order.Step) bool { return s.Verb == "fire" }))
				continue
			}
			target, why := b.Target(u, s)
			if why == nil {
				why = b.mayFire(u, target)
			}
			if why == nil && fired {
				why = core.Refuse(r.onceRule(), "%s can fire only once in a phase", u.Name).Try("Choose one target.")
			}
			if why != nil {
				b.Skip(u, s, why)
				continue
			}
			fired, volleys = true, combine(volleys, u.ID, target.ID, r)
		}
	}
	return volleys
}

func combine(volleys []volley, firer, target army.ID, r role) []volley {
	i := slices.IndexFunc(volleys, func(v volley) bool { return v.Target == target })
	if i < 0 {
		i, volleys = len(volleys), append(volleys, volley{Target: target, Role: r})
	}
	volleys[i].Firers = append(volleys[i].Firers, firer)
	return volleys
}

// defensiveFire is the fire of the side that is not moving (B-10.2).
type defensiveFire phase

func (d defensiveFire) Run(g *turn.Game) {
	if g.Rehearsing() {
		return
	}
	b := on(g)
	var questions []turn.Question
	for u := range g.Fighting(d.Side.Enemy()) {
		if targets := b.targets(u); targets != nil {
			questions = append(questions, b.whomToShoot(u, targets))
		}
	}
	answers, ok := g.Ask(questions...)
	if !ok {
		return
	}
	var volleys []volley
	for _, a := range answers {
		if a.Verb == "fire" {
			volleys = combine(volleys, a.For, a.Unit, defensive)
		}
	}
	for _, v := range slices.Backward(volleys) {
		g.Push(v)
	}
}

// whomToShoot prefers the shot that will hurt most, and an enemy at close quarters over all others.
func (b battle) whomToShoot(u *army.Unit, targets []*army.Unit) turn.Question {
	q := turn.Question{Side: u.Side, Kind: "fire", Unit: u.ID, Rule: "B-10.2", Text: func() string {
		return fmt.Sprintf("%s in %s can fire at %s. Units that name one target combine.", u.Name, b.Field.Name(u.At), core.List(army.Names(targets), "or"))
	}}
	best := -1
	for i, target := range targets {
		q.Choices = append(q.Choices, turn.Choice{Verb: "fire", Unit: target.ID})
		worth := b.worth(u, u.At, target, target.At)
		if b.Field.Distance(u.At, target.At) == 1 {
			worth += 1000
		}
		if worth > best {
			q.Best, best = i, worth
		}
	}
	q.Choices = append(q.Choices, turn.Choice{Verb: "hold", When: "hold"})
	return q
}

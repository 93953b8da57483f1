package thunder

import (
	"cmp"
	"maps"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// defensiveFire is the fire of the side that is not moving (C-8.1d, C-20.0a).
type defensiveFire turn.Phase

func (d defensiveFire) Run(g *turn.Game) {
	if g.InDryRun() {
		return
	}
	b, side := on(g), d.Side.Enemy()
	targets := b.targets.byFirer(side, func(*army.Unit) bool { return true })
	usual := b.targets.defaults(targets)
	leaders := loneLeaders(g, side)
	choices := func(u *army.Unit) []*army.Unit {
		if g.Standing(side, u.ID, "fire") != "ask" { // nobody fires at a lone leader by default
			return targets[u.ID]
		}
		return slices.Concat(targets[u.ID], b.targets.borneOn(u, leaders))
	}
	volleys := tactics.DefensiveFire(g, side, "C-20.0a", choices, func(u, target *army.Unit) int {
		if usual[u.ID] == target {
			return 0
		}
		return -1
	})
	closest := func(v tactics.Volley) int { return g.Field.Nearest(g.Unit(v.Target).At, army.Cells(g.ByIDs(v.Firers))) }
	slices.SortStableFunc(volleys, func(x, y tactics.Volley) int { return closest(x) - closest(y) })
	if len(volleys) > 0 {
		g.Push(b.targets.shots(volleys, "C-20.0a")...)
	}
}

// offensiveFire is the mover's fire: the shots that he has ordered, and the default shots of his other troops (C-20.3a).
type offensiveFire turn.Phase

func (o offensiveFire) Run(g *turn.Game) {
	b := on(g)
	volleys := tactics.DeclareFire(g, g.Orders(o.Side, turn.Firing, turn.Verbs("fire")), "C-20.3a", b.targets.mayFire, nil)
	declared := firersOf(volleys)
	usual := b.targets.defaults(b.targets.byFirer(o.Side, func(u *army.Unit) bool {
		return u.IsTroops() && !slices.Contains(declared, u.ID) && !b.state.did(u, held) && g.Standing(o.Side, u.ID, "volley") == "auto" && !turn.HoldsFire(g, u) &&
			!b.targets.crowdsOut(u, declared)
	}))
	for _, id := range slices.Sorted(maps.Keys(usual)) {
		volleys = append(volleys, tactics.Volley{Firers: []army.ID{id}, Target: usual[id].ID})
	}
	g.Push(b.targets.shots(volleys, "C-20.3a")...)
}

// crowdsOut reports whether a unit's fire would lessen that of a unit beneath it which is already to fire (C-12.3).
func (r *targetRules) crowdsOut(u *army.Unit, firing []army.ID) bool {
	return slices.ContainsFunc(stillIn(r.game, firing, u.At), func(other *army.Unit) bool {
		return r.allot(other, append(slices.Clone(firing), u.ID)).Most < r.allot(other, firing).Most
	})
}

func firersOf(volleys []tactics.Volley) []army.ID {
	var ids []army.ID
	for _, v := range volleys {
		ids = append(ids, v.Firers...)
	}
	return ids
}

// byFirer returns the possible targets of each of a side's units that passes a test. Units with no target are left out.
func (r *targetRules) byFirer(side core.Side, want func(*army.Unit) bool) map[army.ID][]*army.Unit {
	all, exposed := map[army.ID][]*army.Unit{}, exposedTargets(r.game, side)
	for u := range r.game.CombatUnits(side) {
		if !want(u) {
			continue
		}
		if targets := r.borneOn(u, exposed); targets != nil {
			all[u.ID] = targets
		}
	}
	return all
}

// defaults picks each unit's target by the default of C-20.0a. It uses nothing that is the enemy's secret.
func (r *targetRules) defaults(targets map[army.ID][]*army.Unit) map[army.ID]*army.Unit {
	firing := slices.Sorted(maps.Keys(targets))
	usual, joint := map[army.ID]*army.Unit{}, map[*army.Unit][]firer{}
	for _, u := range r.game.ByIDs(firing) {
		f := firer{Unit: u, from: u.At, share: r.allot(u, firing).Most, unsupplied: isBattery(u) && !r.supply.supplied(u)}
		if f.share == 0 {
			continue
		}
		shift := func(t *army.Unit) int {
			seen := *t
			seen.Marks &^= secretMarks
			return r.aim([]firer{f}, aimPoint{Unit: &seen, at: t.At}).shifts.Sum()
		}
		t := slices.MinFunc(targets[u.ID], func(x, y *army.Unit) int {
			if nearer := r.game.Field.Distance(u.At, x.At) - r.game.Field.Distance(u.At, y.At); nearer != 0 {
				return nearer
			}
			return cmp.Or(shift(y)-shift(x), int(x.At-y.At), x.Tier-y.Tier)
		})
		usual[u.ID], joint[t] = t, append(joint[t], f)
	}
	maps.DeleteFunc(usual, func(id army.ID, t *army.Unit) bool {
		return r.game.Field.Distance(r.game.Unit(id).At, t.At) >= longRange && r.firePoints(joint[t], aimPoint{Unit: t, at: t.At}) < fp
	})
	return usual
}

// shots joins a phase's volleys into one shot for each hex, and one more for the guns beneath its troops (C-20.3a, C-20.3c).
func (r *targetRules) shots(volleys []tactics.Volley, rule string) []turn.Step {
	var shots []shot
	firing := firersOf(volleys)
	for _, v := range volleys {
		target := r.game.Unit(v.Target)
		next := shot{At: target.At, Guns: beneathTroops(r.game, target), Rule: rule}
		i := slices.IndexFunc(shots, func(s shot) bool { return s.At == next.At && s.Guns == next.Guns })
		if i < 0 {
			i, shots = len(shots), append(shots, next)
		}
		for _, u := range r.game.ByIDs(v.Firers) {
			shots[i].Firers = append(shots[i].Firers, r.allot(u, firing))
		}
	}
	return asSteps(shots)
}

// reactionFire is the free fire drawn by a retreat through a zone of control, or by a change of formation (C-15.0).
type reactionFire struct {
	At     field.Cell `json:"at"`
	Caught army.ID    `json:"caught,omitempty"` // the unit that is changing formation
	Rule   string     `json:"rule"`
}

func (r reactionFire) Run(g *turn.Game) {
	b := on(g)
	target, within := topUnit(g, r.At), 1
	if r.Caught != army.Nobody {
		if target = g.Unit(r.Caught); isBattery(target) {
			within = smallArmsRange
		}
	}
	if target == nil || !target.Active() || target.At != r.At {
		return
	}
	var questions []turn.Question
	for _, u := range b.targets.enemiesBearing(target.Side, r.At, within) {
		questions = append(questions, turn.Question{
			Side: u.Side, Kind: "react", Unit: u.ID, Rule: r.Rule, Routine: true,
			Choices: []turn.Choice{{Verb: "fire", Unit: target.ID}, {Verb: "hold", When: "hold"}},
			Text: func() string {
				return u.Name + " has a free shot at " + target.Name + " in " + g.Field.Name(r.At) + "."
			},
		})
	}
	answers, _ := g.Ask(questions...)
	if firers := answeredWith(g, answers, "fire"); len(firers) > 0 {
		g.Push(shot{Firers: b.targets.shares(firers), At: r.At, Caught: r.Caught, Rule: r.Rule})
	}
}

// answeredWith returns the pieces whose question was answered with a verb.
func answeredWith(g *turn.Game, answers []turn.Answer, verb string) []*army.Unit {
	var pieces []*army.Unit
	for _, a := range answers {
		if a.Verb == verb {
			pieces = append(pieces, g.Unit(a.For))
		}
	}
	return pieces
}

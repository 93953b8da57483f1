package thunder

import (
	"fmt"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/system/thunder/scenario"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// victoryRules scores the battle (T-5).
type victoryRules struct {
	game     *turn.Game
	scenario *scenario.Tables
	state    *battleState
	command  *commandState
	units    *unitRules
}

// The points for a brigade in the scenarios that count them (T-6.1c), and for a cavalry brigade in the rest (T-5.3d).
const (
	wreckPoints         = 1
	casualtyWreckPoints = 2
	cavalryPoints       = 2
)

// manyOptional is how many optional Confederate divisions put both sides on the Union loss table (T-5.2d).
const manyOptional = 3

// Score implements turn.System. In a side's own copy of the game, it counts only what that side knows.
func (s *system) Score(g *turn.Game, side core.Side) core.Mods {
	b, terms := on(g), &s.scenario.Victory
	points := tactics.GroundPoints(g, side)
	if terms.ByBrigades {
		b.victory.scoreBrigades(&points, side.Enemy())
	} else {
		b.victory.scoreLosses(&points, side.Enemy())
		b.victory.scoreFormations(&points, side.Enemy())
	}
	for _, e := range terms.Exits {
		if u := g.Unit(e.Unit); u.Side != side && !slices.Contains(b.command.Escaped, u.ID) {
			points.Add(e.Points, u.Name+" has not left as ordered")
		}
	}
	return append(points, b.victory.variantPoints(side)...)
}

// knownWrecked reports whether casualties are known to have wrecked a brigade. Those of earlier days are no secret.
func (r *victoryRules) knownWrecked(u *army.Unit) bool {
	if r.state.Redacted[u.Side.Index()] {
		return u.Full-r.game.SetUp[u.ID].Start >= r.scenario.Counters[u.ID].WreckPoint
	}
	return r.units.wreckedByCasualties(u)
}

func (r *victoryRules) scoreBrigades(points *core.Mods, enemy core.Side) {
	wrecks, byCasualties := 0, 0
	for u := range r.game.Of(enemy) {
		switch {
		case !r.units.isBrigade(u):
		case r.knownWrecked(u):
			byCasualties++
		case u.Status == army.Eliminated || !r.state.Redacted[enemy.Index()] && r.units.wrecked(u):
			wrecks++
		}
	}
	points.Add(byCasualties*casualtyWreckPoints, fmt.Sprintf("%d %s wrecked by casualties", byCasualties, core.Plural(byCasualties, "brigade", "brigades")))
	points.Add(wrecks*wreckPoints, fmt.Sprintf("%d %s wrecked with stragglers", wrecks, core.Plural(wrecks, "brigade", "brigades")))
}

// scoreLosses reads the enemy's casualties, earlier ones included, on the loss table (T-5.2).
func (r *victoryRules) scoreLosses(points *core.Mods, enemy core.Side) {
	terms := &r.scenario.Victory
	lost, steps := terms.EarlierLosses[enemy.Index()], terms.LossSteps[enemy.Index()]
	if !r.state.Redacted[enemy.Index()] {
		lost += r.game.Losses(enemy)
	}
	if r.optionalDivisions() >= manyOptional {
		steps = terms.LossSteps[core.Union.Index()]
	}
	for i, least := range slices.Backward(steps) {
		if lost >= least {
			points.Add(terms.LossPoints[i], fmt.Sprintf("%s losses of %d", enemy.Title(), lost))
			return
		}
	}
}

// optionalDivisions counts the optional Confederate divisions in the game. A headquarters that is paid for as one counts too (T-4.3f).
func (r *victoryRules) optionalDivisions() int {
	variants := r.scenario.VariantsOn(r.game.Options)
	return len(collect(r.game.Of(core.Confederate), func(u *army.Unit) bool {
		plotted := slices.ContainsFunc(variants, func(v *scenario.Variant) bool { return slices.Contains(v.Parts, u.ID) })
		return plotted || u.Has("optional") && u.Rank == army.Division && r.scenario.Replacements[u.ID] != army.Nobody
	}))
}

// scoreFormations scores wrecked corps, by the printed order of battle, and wrecked cavalry brigades (T-5.3).
func (r *victoryRules) scoreFormations(points *core.Mods, enemy core.Side) {
	for _, f := range r.scenario.Victory.Formations {
		needed, byCasualties := f.Needed, 0
		for _, name := range f.Variants {
			if optionOn(r.game, name) {
				needed++
			}
		}
		for _, u := range r.game.ByIDs(f.Pieces) {
			if u.Side == enemy && u.Kind == army.Infantry && r.knownWrecked(u) {
				byCasualties++
			}
		}
		if byCasualties >= needed {
			points.Add(f.Points, r.game.Unit(f.Leader).Name+"'s command wrecked")
		}
	}
	for u := range r.game.Of(enemy) {
		if u.Kind == army.Cavalry && r.units.isBrigade(u) && r.knownWrecked(u) {
			points.Add(cavalryPoints, u.Name+" wrecked")
		}
	}
}

// levelNames run from the best for the Confederates to the best for the Union.
func levelNames() []string {
	return []string{
		"a massive Confederate victory", "a major Confederate victory", "a minor Confederate victory", "a draw",
		"a minor Union victory", "a major Union victory", "a massive Union victory",
	}
}

const drawLevel = 3

// outcome reads the two scores on the scenario's victory levels, and shifts the level for the hills taken (T-5.4, T-6.1e).
func (r *victoryRules) outcome() core.Outcome {
	south, north := tactics.Score(r.game, core.Confederate).Sum(), tactics.Score(r.game, core.Union).Sum()
	terms := &r.scenario.Victory
	level := slices.IndexFunc(terms.Levels[:], func(least int) bool { return south-north >= least })
	if level < 0 {
		level = len(terms.Levels)
	}
	sum := fmt.Sprintf("Confederate %d less Union %d makes %d", south, north, south-north)
	for _, o := range r.game.Objectives {
		if slices.Contains(terms.Shifts, o.Name) && tactics.HolderOf(r.game, o) == core.Confederate {
			level, sum = max(0, level-1), sum+", shifted for "+o.Name
		}
	}
	o := core.Outcome{Text: levelNames()[level] + ": " + sum + "."}
	if level < drawLevel {
		o.Winner = core.Confederate
	} else if level > drawLevel {
		o.Winner = core.Union
	}
	return o
}

// takeExits takes off the pieces that are ordered to exit, and those that stand on their exit once it is time (T-6.9b).
func (r *victoryRules) takeExits(side core.Side) {
	exits := r.scenario.Victory.Exits
	for u, steps := range r.game.Orders(side, turn.NoStaff, turn.Verbs("exit")) {
		if i := slices.IndexFunc(exits, func(e scenario.Exit) bool { return e.Unit == u.ID && e.At == u.At }); i >= 0 {
			r.depart(u, exits[i])
		} else {
			r.game.Skip(u, steps[0], core.Refuse("T-6.9b", "the scenario gives %s no exit in that hex", u.Name).Try("Leave this out."))
		}
	}
	for _, e := range exits {
		if u := r.game.Unit(e.Unit); u.Side == side && u.Active() && u.At == e.At && r.game.Turn >= e.From {
			r.depart(u, e)
		}
	}
}

func (r *victoryRules) depart(u *army.Unit, e scenario.Exit) {
	text := u.Name + " leaves the map too early."
	if r.game.Turn >= e.From {
		r.command.Escaped, text = append(r.command.Escaped, u.ID), u.Name+" leaves the map, as ordered."
	}
	r.game.EmitOf(core.EventNote, "T-6.9b", u, text)
	for _, part := range r.units.extensions(u) {
		r.game.Remove(part, army.Absent)
	}
	r.game.Remove(u, army.Departed)
}

// variantPoints lists what a side is paid for the variants in play.
func (r *victoryRules) variantPoints(side core.Side) core.Mods {
	var points core.Mods
	for _, v := range r.scenario.VariantsOn(r.game.Options) {
		price := v.Price
		if v.Parts != nil {
			price *= len(slices.DeleteFunc(r.game.ByIDs(v.Parts), func(u *army.Unit) bool { return u.Status == army.Absent }))
		}
		for other, rebate := range v.Rebates {
			if optionOn(r.game, other) {
				price -= rebate
			}
		}
		if v.PaidTo == side {
			points.Add(price, "variant "+v.Name)
		}
	}
	return points
}

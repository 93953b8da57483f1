package thunder

import (
	"fmt"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// retreatRules finds the paths of retreats and starts them (C-5.2, C-24.3).
type retreatRules struct {
	game     *turn.Game
	units    *unitRules
	chain    *chainRules
	losses   *lossRules
	morale   *moraleRules
	mobility *mobilityRules
}

// retreat takes some pieces of one hex back from the enemy (C-5.2).
type retreat struct {
	Pieces []army.ID    `json:"pieces"`
	At     field.Cell   `json:"at"`
	From   []field.Cell `json:"from"` // the enemies that caused it
	Hexes  int          `json:"hexes"`
	Beaten bool         `json:"beaten,omitempty"` // the pieces were defending in close combat
	Avoid  []field.Cell `json:"avoid,omitempty"`  // the hexes of a close combat that they have lost, and of troops that they make way for
}

// pushRetreat pushes the retreat that a morale result calls for, if any. Covered says that the stack is in a sunken road.
// A brigade that is now too weak for its extensions gives them up first (C-6.6).
func pushRetreat(g *turn.Game, r retreat, covered bool) {
	p, units := partyOf(g, r.Pieces, r.At), &on(g).units
	if r.Hexes == 0 || len(p.units) == 0 {
		return
	}
	var steps []turn.Step
	for _, part := range p.units {
		if u := units.brigadeOf(part); units.overextended(u) {
			steps, r.Pieces = append(steps, dropExtension{u.ID}), append(slices.Clone(r.Pieces), u.ID) // it may take the part's hex
		}
	}
	if r.Hexes == 1 && (covered || p.hasUnlimberedGuns() && slices.ContainsFunc(p.units, (*army.Unit).IsTroops)) {
		g.Push(append(steps, optionalRetreat(r))...)
	} else {
		g.Push(append(steps, r)...)
	}
}

// optionalRetreat is a retreat of one hex that guns or cover make optional (C-24.2.3).
type optionalRetreat retreat

func (w optionalRetreat) Run(g *turn.Game) {
	p := partyOf(g, w.Pieces, w.At)
	if len(p.units) == 0 {
		return
	}
	top := p.units[0]
	answers, ok := g.Ask(turn.Question{
		Side: top.Side, Kind: "ground", Unit: top.ID, Rule: "C-24.2.3",
		Choices: []turn.Choice{{Verb: "stand", When: "stand"}, {Verb: "retreat", When: "retreat"}},
		Text: func() string {
			return top.Name + " would go back a hex, but has guns or cover and may stand. Guns that go must limber."
		},
	})
	if ok && answers[0].Verb == "retreat" {
		g.Push(retreat(w))
	}
}

func (r retreat) Run(g *turn.Game) {
	b := on(g)
	p := partyOf(g, r.Pieces, r.At)
	if len(p.units) == 0 {
		return
	}
	top, ways := p.units[0], b.retreats.paths(p.units, r)
	if len(ways[0].Path) == 0 {
		b.retreats.trapped(p, r.At, r.Beaten)
		return
	}
	answers, ok := g.Ask(turn.Question{
		Side: top.Side, Kind: "path", Unit: top.ID, Rule: "C-5.2.1", Routine: true, Choices: tactics.RetreatChoices(ways, ""),
		Text: func() string {
			return fmt.Sprintf("%s must go back %d from %s. It would go to %s.", names(p.units), r.Hexes, g.Field.Name(r.At), tactics.DescribeRetreats(g, ways))
		},
	})
	if ok {
		r.Pieces = army.IDs(stillIn(g, r.Pieces, r.At))
		path := tactics.PathEndingAt(ways, answers[0].Cell).Path
		b.retreats.begin(retreatMove{retreat: r, Path: path, Short: len(path) < r.Hexes, Rule: "C-5.2", Apart: b.units.apartInMove(p.units)})
	}
}

// trapped deals with a party that can retreat no farther (C-24.3, C-16.2c).
// An extension is never destroyed by it, but routs to its brigade (C-17.2a.1).
func (r *retreatRules) trapped(p party, at field.Cell, beaten bool) {
	rule, fate := "C-24.3", " has no way out, and is destroyed."
	if !beaten && r.game.Field.At(at).Edge != 0 {
		rule, fate = "C-16.2c", " is driven off the map, and is destroyed."
	} else if !beaten {
		r.morale.impose(p.units, routed, "C-24.3", "with no way back")
		return
	}
	r.morale.impose(filter(p.units, r.units.isExtension), routed, "C-24.3", "with no way back")
	for _, u := range p.units {
		if u.Active() {
			r.losses.destroy(u, rule, u.Name+fate)
		}
	}
}

// paths returns the best path to each hex where a retreat can end, the best of all first (C-5.2.1).
// Each step leads away from the enemy or, if that will not do, no nearer. Under fire from all sides, only the nearest
// firer counts. If no path is long enough it returns the longest, which may be empty.
func (r *retreatRules) paths(units []*army.Unit, back retreat) []turn.RetreatPath {
	var ways []turn.RetreatPath
	var longest turn.RetreatPath
	var walk func(at field.Cell, e turn.RetreatPath, gain int)
	walk = func(at field.Cell, e turn.RetreatPath, gain int) {
		if len(e.Path) > len(longest.Path) {
			longest = e
		}
		if len(e.Path) == back.Hexes {
			if !slices.ContainsFunc(ways, func(w turn.RetreatPath) bool { return w.End() == at }) {
				ways = append(ways, e)
			}
			return
		}
		for _, l := range r.nextSteps(units, back, at, gain) {
			next := turn.RetreatPath{Path: append(slices.Clone(e.Path), l.To), Zones: e.Zones + inEnemyZone(r.game, units[0].Side, l.To)}
			walk(l.To, next, gain)
		}
	}
	for gain := 1; gain >= 0 && ways == nil; gain-- {
		walk(back.At, turn.RetreatPath{}, gain)
	}
	switch {
	case ways != nil:
		return ways
	case len(back.From) > 1:
		back.From = []field.Cell{nearest(r.game.Field, back.At, back.From)}
		return r.paths(units, back)
	}
	return []turn.RetreatPath{longest}
}

// nextSteps returns the steps that a retreat may take from a hex, the best first. Each takes it at least gain hexes farther from the enemy.
func (r *retreatRules) nextSteps(units []*army.Unit, back retreat, at field.Cell, gain int) []field.Link {
	side, hq := units[0].Side, r.chain.hqHex(r.units.brigadeOf(units[0]))
	away := r.game.Field.Bearing(nearest(r.game.Field, back.At, back.From), back.At)
	links := slices.DeleteFunc(slices.Clone(r.game.Field.Links(at)), func(l field.Link) bool {
		return !r.mobility.passable(units, at, l) || slices.Contains(back.Avoid, l.To) || r.game.Field.Distance(back.At, l.To) <= r.game.Field.Distance(back.At, at) ||
			distanceTo(r.game, l.To, back.From) < distanceTo(r.game, at, back.From)+gain
	})
	if back.Beaten && at == back.At && len(links) > 0 { // C-23.1m
		swerve := func(l field.Link) int { return tactics.Turns(l.Dir, away) }
		least := swerve(slices.MinFunc(links, func(x, y field.Link) int { return swerve(x) - swerve(y) }))
		links = slices.DeleteFunc(links, func(l field.Link) bool { return swerve(l) > least })
	}
	key := func(l field.Link) []int {
		k := []int{inEnemyZone(r.game, side, l.To), min(1, len(stackIn(r.game, l.To))), tactics.Turns(l.Dir, away), 0, int(l.To)}
		if hq != field.Nowhere {
			k[3] = r.game.Field.Distance(l.To, hq)
		}
		return k
	}
	slices.SortFunc(links, func(x, y field.Link) int { return slices.Compare(key(x), key(y)) })
	return links
}

package thunder

import (
	"fmt"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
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
	Avoid  []field.Cell `json:"avoid,omitempty"`  // the hexes of the troops that the pieces make way for
}

// pushRetreat pushes the retreat that a morale result calls for, if any. Covered says that the stack is in a sunken road.
func pushRetreat(g *turn.Game, r retreat, covered bool) {
	p := partyOf(g, r.Pieces, r.At)
	switch {
	case r.Hexes == 0 || len(p.units) == 0:
	case r.Hexes == 1 && !p.units[0].Is(army.Routed) && (covered || p.hasUnlimberedGuns() && slices.ContainsFunc(p.units, (*army.Unit).IsTroops)):
		g.Push(optionalRetreat(r))
	default:
		g.Push(r)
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
		path := tactics.PathEndingAt(ways, answers[0].Cell).Path
		b.retreats.begin(retreatMove{retreat: r, Path: path, Short: len(path) < r.Hexes, Rule: "C-5.2"})
	}
}

// trapped deals with a party that can retreat no farther (C-24.3, C-16.2c).
func (r *retreatRules) trapped(p party, at field.Cell, beaten bool) {
	rule, fate := "C-24.3", " has no way out, and is destroyed."
	if !beaten && r.game.Field.At(at).Edge != 0 {
		rule, fate = "C-16.2c", " is driven off the map, and is destroyed."
	} else if !beaten {
		r.morale.impose(p.units, routed, "C-24.3", "with no way back")
		return
	}
	for _, u := range p.units {
		if u.Active() {
			r.losses.destroy(u, rule, r.units.brigadeOf(u).Name+fate)
		}
	}
}

// paths returns the best path to each hex where a retreat can end, the best of all first (C-5.2.1).
// Each step leads away from the enemy or, if that will not do, no nearer. If no path is long enough it
// returns the longest, which may be empty.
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
	if ways == nil {
		return []turn.RetreatPath{longest}
	}
	return ways
}

// nextSteps returns the steps that a retreat may take from a hex, the best first. Each takes it at least gain hexes farther from the enemy.
func (r *retreatRules) nextSteps(units []*army.Unit, back retreat, at field.Cell, gain int) []field.Link {
	side, hq := units[0].Side, r.chain.hqHex(r.units.brigadeOf(units[0]))
	away := r.game.Field.Bearing(nearest(r.game.Field, back.At, back.From), back.At)
	links := slices.DeleteFunc(slices.Clone(r.game.Field.Links(at)), func(l field.Link) bool {
		return !r.mobility.passable(units, at, l) || slices.Contains(back.Avoid, l.To) || r.game.Field.Distance(back.At, l.To) <= r.game.Field.Distance(back.At, at) ||
			distanceTo(r.game, l.To, back.From) < distanceTo(r.game, at, back.From)+gain
	})
	key := func(l field.Link) []int {
		k := []int{inEnemyZone(r.game, side, l.To), min(1, len(stackIn(r.game, l.To))), tactics.Turns(l.Dir, away), 0, int(l.To)}
		if hq != field.Nowhere {
			k[3] = r.game.Field.Distance(l.To, hq)
		}
		if back.Beaten && at == back.At { // C-23.1m
			k = append([]int{tactics.Turns(l.Dir, away)}, k...)
		}
		return k
	}
	slices.SortFunc(links, func(x, y field.Link) int { return slices.Compare(key(x), key(y)) })
	return links
}

// retreatMove is a retreat under way. It goes one hex at a time, since each hex may draw fire or hold friends.
// Each hex takes three steps: wagonsFollow, meetFriends, and retreatMove itself.
type retreatMove struct {
	retreat
	Path  []field.Cell `json:"path"`            // still to be entered
	Trail []field.Cell `json:"trail,omitempty"` // the hexes left since its last event
	Begun bool         `json:"begun,omitempty"`
	Short bool         `json:"short,omitempty"` // the path is shorter than the retreat should be
	Rule  string       `json:"rule"`
}

// begin limbers a retreating party's guns, and starts it on its way (C-26.6b).
func (r *retreatRules) begin(f retreatMove) {
	r.game.Push(wagonsFollow(f))
	for _, u := range filter(partyOf(r.game, f.Pieces, f.At).units, unlimbered) {
		u.Formation = army.Limbered
		if f.Beaten || inEnemyZone(r.game, u.Side, f.At) > 0 {
			r.losses.rollLimberLoss(u)
		}
	}
}

// with returns the retreat with more pieces in it.
func (f retreatMove) with(pieces []*army.Unit) retreatMove {
	f.Pieces = slices.Concat(f.Pieces, army.IDs(pieces))
	return f
}

// wagonsFollow lets headquarters go with their stack, and wagons with a retreat that passes them.
type wagonsFollow retreatMove

func (s wagonsFollow) Run(g *turn.Game) {
	var questions []turn.Question
	for u := range g.In(s.At) {
		if (u.Kind == army.Wagon || u.Kind == army.HQ && !s.Begun) && !slices.Contains(s.Pieces, u.ID) {
			questions = append(questions, turn.Question{
				Side: u.Side, Kind: "baggage", Unit: u.ID, Rule: "C-10.0c.4", Routine: true,
				Choices: []turn.Choice{{Verb: "retreat", When: "go"}, {Verb: "stand", When: "stay"}},
				Text: func() string {
					return "The troops in " + g.Field.Name(s.At) + " are falling back, and " + u.Name + " may go with them."
				},
			})
		}
	}
	if answers, ok := g.Ask(questions...); ok {
		g.Push(meetFriends(retreatMove(s).with(answeredWith(g, answers, "retreat"))))
	}
}

// meetFriends has the friends in a retreat's next hex join it or step aside (C-24.3b, C-24.3c).
type meetFriends retreatMove

func (m meetFriends) Run(g *turn.Game) {
	b, next := on(g), m.Path[0]
	retreaters, there := partyOf(g, m.Pieces, m.At).units, partyIn(g, next)
	if len(retreaters) == 0 { // fire on the way has ended this retreat
		return
	}
	friends := filter(there.units, func(u *army.Unit) bool { return !unlimbered(u) && u.Side == retreaters[0].Side })
	if len(friends) == 0 {
		g.Push(retreatMove(m))
		return
	}
	q := turn.Question{
		Side: friends[0].Side, Kind: "meet", Unit: friends[0].ID, Rule: "C-24.3b",
		Choices: []turn.Choice{{Verb: "join", Unit: retreaters[0].ID, When: "join"}, {Verb: "retreat", When: "aside"}},
		Text: func() string {
			return fmt.Sprintf("%s, %s, is falling back through %s. %s may join it and share the worse state, or retreat a hex and be one state worse.",
				names(retreaters), worst(retreaters), g.Field.Name(next), names(friends))
		},
	}
	own := slices.ContainsFunc(friends, func(u *army.Unit) bool { return b.units.brigadeOf(u) == b.units.brigadeOf(retreaters[0]) })
	if !own && (worst(retreaters) > worst(friends) || !b.units.roomFor(retreaters, next)) {
		q.Best = 1
	}
	answers, ok := g.Ask(q)
	if !ok {
		return
	}
	if len(friends) < len(there.units) {
		there.leaders = nil // they stay with the guns
	}
	there.units = friends
	if answers[0].Verb == "join" {
		g.Push(retreatMove(m).with(slices.Concat(friends, there.leaders)))
		return
	}
	g.Push(retreat{Pieces: there.ids(), At: next, From: m.From, Hexes: 1, Avoid: append(slices.Clone(m.Avoid), m.At)}, retreatMove(m))
	b.morale.impose(friends, min(routed, worst(friends)+1), "C-24.3b", "in making way for "+retreaters[0].Name)
}

func (f retreatMove) Run(g *turn.Game) {
	b, next := on(g), f.Path[0]
	pieces := stillIn(g, f.Pieces, f.At)
	units := newParty(pieces).units
	if len(units) == 0 || heldBy(g, units[0].Side.Enemy(), next) {
		return
	}
	side, guns := units[0].Side, filter(stackIn(g, next), unlimbered)
	b.stacking.shift(pieces, next)
	free := f.Beaten && !f.Begun
	f.Trail, f.At, f.Path, f.Begun = append(slices.Clone(f.Trail), f.At), next, f.Path[1:], true
	underFire := inEnemyZone(g, side, next) > 0 && !free // C-15.0a
	if underFire || len(f.Path) == 0 {
		emitRetreat(g, f, units)
		f.Trail = nil
	}
	if len(f.Path) > 0 {
		g.Push(wagonsFollow(f))
	} else {
		g.Push(retreatEnd(f))
	}
	if underFire {
		g.Push(reactionFire{At: next, Rule: "C-15.0a"})
	}
	together := partyOf(g, f.Pieces, next).units
	b.morale.impose(together, worst(together), "C-24.3.1", "like the rest of the retreat")
	if s := worst(together); s > worst(guns) {
		b.morale.impose(guns, s, "C-24.3c", "as the retreat passes")
	}
}

func emitRetreat(g *turn.Game, f retreatMove, units []*army.Unit) {
	e := core.Event{Kind: core.EventRetreat, Rule: f.Rule, Side: units[0].Side, Units: army.Names(units), Path: g.Field.Names(append(slices.Clone(f.Trail), f.At))}
	verb := core.Plural(len(units), " falls back to ", " fall back to ")
	if units[0].Is(army.Routed) {
		e.Kind, verb = core.EventRout, core.Plural(len(units), " flees to ", " flee to ")
	}
	e.Text = names(units) + verb + g.Field.Name(f.At) + "."
	g.Emit(e)
}

// retreatEnd is the end of a retreat.
type retreatEnd retreatMove

func (h retreatEnd) Run(g *turn.Game) {
	b := on(g)
	p := partyOf(g, h.Pieces, h.At)
	if len(p.units) == 0 {
		return
	}
	if h.Beaten {
		g.Push(moraleAfterDefeat(h.retreat))
	}
	g.Push(freeTurn{At: h.At, Enemy: nearest(g.Field, h.At, h.From)})
	for _, u := range p.units {
		if len(b.units.extensions(b.units.brigadeOf(u))) > 0 {
			g.Push(keepTouch{Part: u.ID, From: h.From})
		}
	}
	if h.Short {
		b.retreats.trapped(p, h.At, false)
	}
	b.morale.shareWorst(h.At)
}

// moraleAfterDefeat is the further morale check of a defender who has been driven out (C-23.1p).
type moraleAfterDefeat retreat

func (a moraleAfterDefeat) Run(g *turn.Game) {
	b := on(g)
	if len(partyOf(g, a.Pieces, a.At).units) > 0 {
		p := partyIn(g, a.At)
		pushRetreat(g, retreat{Pieces: p.ids(), At: a.At, From: a.From, Hexes: b.morale.check(p, moraleContext{})}, false)
	}
}

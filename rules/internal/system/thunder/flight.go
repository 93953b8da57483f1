package thunder

import (
	"fmt"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/turn"
)

// retreatMove is a retreat under way, one hex at a time, since each may bring fire or friends.
// Each hex takes three steps: baggage, meeting and flight itself.
type retreatMove struct {
	retreat
	Path  []field.Cell `json:"path"`            // still to be entered
	Trail []field.Cell `json:"trail,omitempty"` // the hexes left since it was last told of
	Begun bool         `json:"begun,omitempty"`
	Short bool         `json:"short,omitempty"` // the path stops before it should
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

// with returns the flight with more pieces in it.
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
	passers, there := partyOf(g, m.Pieces, m.At).units, partyIn(g, next)
	if len(passers) == 0 { // fire on the way has ended this retreat
		return
	}
	friends := filter(there.units, func(u *army.Unit) bool { return !unlimbered(u) && u.Side == passers[0].Side })
	if len(friends) == 0 {
		g.Push(retreatMove(m))
		return
	}
	q := turn.Question{
		Side: friends[0].Side, Kind: "meet", Unit: friends[0].ID, Rule: "C-24.3b",
		Choices: []turn.Choice{{Verb: "join", Unit: passers[0].ID, When: "join"}, {Verb: "retreat", When: "aside"}},
		Text: func() string {
			return fmt.Sprintf("%s, %s, is falling back through %s. %s may join it and share the worse state, or retreat a hex and be one state worse.",
				names(passers), worst(passers), g.Field.Name(next), names(friends))
		},
	}
	own := slices.ContainsFunc(friends, func(u *army.Unit) bool { return b.units.brigadeOf(u) == b.units.brigadeOf(passers[0]) })
	if !own && (worst(passers) > worst(friends) || !b.units.roomFor(passers, next)) {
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
	b.morale.impose(friends, min(routed, worst(friends)+1), "C-24.3b", "in making way for "+passers[0].Name)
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
	verb := core.Agree(len(units), " falls back to ", " fall back to ")
	if units[0].Is(army.Routed) {
		e.Kind, verb = core.EventRout, core.Agree(len(units), " flees to ", " flee to ")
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

// shift puts some pieces of one hex in another, whatever that would have cost them.
func (r *stackRules) shift(pieces []*army.Unit, to field.Cell) {
	for _, u := range pieces {
		r.game.Place(u, to)
	}
	for _, u := range pieces {
		r.enter(u, []field.Cell{to})
	}
}

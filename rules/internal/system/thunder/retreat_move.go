package thunder

import (
	"fmt"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/turn"
)

// retreatMove is a retreat under way. It goes one hex at a time, since each hex may draw fire or hold friends.
// Each hex takes three steps: wagonsFollow, meetFriends, and retreatMove itself.
type retreatMove struct {
	retreat
	Path  []field.Cell `json:"path"`            // still to be entered
	Trail []field.Cell `json:"trail,omitempty"` // the hexes left since its last event
	Begun bool         `json:"begun,omitempty"`
	Short bool         `json:"short,omitempty"` // the path is shorter than the retreat should be
	Rule  string       `json:"rule"`
	// Joined is true in a hex whose stack has joined the retreat.
	Joined bool `json:"joined,omitempty"`
	// Apart holds the brigades that were out of touch with an extension before it began, and so are not parted by it (C-17.2b).
	Apart []army.ID `json:"apart,omitempty"`
}

// routRule is the Rule of a rout in the rally phase.
const routRule = "C-24.1b"

// begin limbers a retreating party's guns, and starts it on its way (C-26.6b).
func (r *retreatRules) begin(f retreatMove) {
	r.game.Push(wagonsFollow(f))
	for _, u := range partyOf(r.game, f.Pieces, f.At).units {
		r.losses.limber(u, f.Beaten)
	}
}

// resume pushes what is left of a retreat whose party a free shot has driven off its path (C-15.0a).
func (r *retreatRules) resume(f retreatMove) {
	u := firstUnit(r.game, f.Pieces)
	if u == nil {
		return
	}
	if f.Beaten {
		r.game.Push(moraleAfterDefeat(f.retreat))
	}
	if f.Rule == routRule {
		r.game.Push(routMove{At: u.At, Unit: u.ID})
	} else if f.Hexes > 0 && len(f.Path) > 0 { // a part that was only keeping touch has no Hexes
		going := newParty(collect(r.game.In(u.At), func(other *army.Unit) bool { return !unlimbered(other) && !r.units.isOnItsWay(other) }))
		r.game.Push(retreat{Pieces: going.ids(), At: u.At, From: f.From, Hexes: len(f.Path), Avoid: f.Avoid})
	}
}

// firstUnit returns the first of some pieces that is a unit on the map, or nil.
func firstUnit(g *turn.Game, ids []army.ID) *army.Unit {
	return firstOf(g, ids, func(u *army.Unit) bool { return isUnit(u) && u.Active() })
}

// with returns the retreat with more pieces in it.
func (f retreatMove) with(pieces []*army.Unit) retreatMove {
	f.Pieces = slices.Concat(f.Pieces, army.IDs(pieces))
	return f
}

// wagonsFollow lets headquarters go with their stack, and wagons with a retreat that passes them, as far as the ground allows.
type wagonsFollow retreatMove

func (s wagonsFollow) Run(g *turn.Game) {
	b := on(g)
	if len(partyOf(g, s.Pieces, s.At).units) == 0 {
		b.retreats.resume(retreatMove(s))
		return
	}
	var questions []turn.Question
	for u := range g.In(s.At) {
		switch {
		case u.Kind != army.Wagon && u.Kind != army.HQ:
		case !b.mobility.canFollow([]*army.Unit{u}, s.At, s.Path[:1]):
			s.Pieces = slices.DeleteFunc(slices.Clone(s.Pieces), func(id army.ID) bool { return id == u.ID })
		case (u.Kind == army.Wagon || !s.Begun || s.Joined) && !slices.Contains(s.Pieces, u.ID):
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
	b, f := on(g), retreatMove(m)
	if len(partyOf(g, m.Pieces, m.At).units) == 0 {
		return
	}
	joiners, aside, ok := b.retreats.meet(m.retreat, m.Path)
	if !ok {
		return
	}
	f.Joined = len(joiners) > 0
	g.Push(f.with(joiners))
	b.retreats.makeWay(aside, m.retreat)
}

// meet asks the friends in the first hex of a retreat's path what they do. It returns those who join the retreat, or else
// those who step aside. They can join only if the rest of the path is open to them. It returns false while their owner has yet to choose.
func (r *retreatRules) meet(back retreat, path []field.Cell) (joiners []*army.Unit, aside party, ok bool) {
	retreaters, next := partyOf(r.game, back.Pieces, back.At).units, path[0]
	there := newParty(collect(r.game.In(next), func(u *army.Unit) bool {
		return u.Side == retreaters[0].Side && !slices.Contains(back.Pieces, u.ID) && !r.units.isOnItsWay(u)
	}))
	if there.hasUnlimberedGuns() {
		there = party{units: slices.DeleteFunc(there.units, unlimbered)} // leaders stay with the guns
	}
	friends := there.units
	if len(friends) == 0 {
		return nil, party{}, true
	}
	q := turn.Question{
		Side: friends[0].Side, Kind: "meet", Unit: friends[0].ID, Rule: "C-24.3b",
		Choices: []turn.Choice{{Verb: "join", Unit: retreaters[0].ID, When: "join"}, {Verb: "retreat", When: "aside"}},
		Text: func() string {
			return fmt.Sprintf("%s, %s, is falling back through %s. %s may join it and share the worse state, or retreat a hex and be one state worse.",
				names(retreaters), worst(retreaters), r.game.Field.Name(next), names(friends))
		},
	}
	own := slices.ContainsFunc(friends, func(u *army.Unit) bool {
		return slices.ContainsFunc(retreaters, func(other *army.Unit) bool { return r.units.brigadeOf(u) == r.units.brigadeOf(other) })
	})
	if !r.mobility.canFollow(friends, next, path[1:]) {
		q.Choices = q.Choices[1:]
	} else if !own && (worst(retreaters) > worst(friends) || !r.units.roomFor(retreaters, next)) {
		q.Best = 1
	}
	answers, ok := r.game.Ask(q)
	if ok && answers[0].Verb == "join" {
		return slices.Concat(friends, there.leaders), party{}, true
	}
	return nil, there, ok
}

// makeWay sends some friends one hex out of a retreat's way, and makes them one state worse (C-24.3b).
func (r *retreatRules) makeWay(friends party, back retreat) {
	if len(friends.units) == 0 {
		return
	}
	r.game.Push(retreat{Pieces: friends.ids(), At: friends.units[0].At, From: back.From, Hexes: 1, Avoid: append(slices.Clone(back.Avoid), back.At)})
	r.morale.impose(friends.units, min(routed, worst(friends.units)+1), "C-24.3b", "in making way for "+firstUnit(r.game, back.Pieces).Name)
}

// mingle gives a retreating party, and the units that stay in the hex that it has entered, the worst state among them (C-24.3.1, C-24.3c).
func (r *retreatRules) mingle(together, staying []*army.Unit) {
	s := worst(slices.Concat(together, staying))
	r.morale.impose(together, s, "C-24.3.1", "like the rest of the retreat")
	r.morale.impose(staying, s, "C-24.3c", "as the retreat passes")
}

// recoil takes beaten attackers back into the hex that they came from, where they are already shown, and then so many Hexes more (C-23.1m).
type recoil retreat

func (s recoil) Run(g *turn.Game) {
	b, back := on(g), retreat(s)
	if len(partyOf(g, s.Pieces, s.At).units) == 0 {
		return
	}
	joiners, aside, ok := b.retreats.meet(back, []field.Cell{s.At})
	if !ok {
		return
	}
	if back.Pieces = slices.Concat(s.Pieces, army.IDs(joiners)); s.Hexes > 0 {
		g.Push(back)
	}
	b.retreats.makeWay(aside, back)
	b.retreats.mingle(partyOf(g, back.Pieces, s.At).units, filter(stackIn(g, s.At), unlimbered))
}

func (f retreatMove) Run(g *turn.Game) {
	b, next := on(g), f.Path[0]
	pieces := stillIn(g, f.Pieces, f.At)
	units := newParty(pieces).units
	if len(units) == 0 || heldBy(g, units[0].Side.Enemy(), next) {
		return
	}
	side := units[0].Side
	staying := filter(stackIn(g, next), func(u *army.Unit) bool { return !slices.Contains(f.Pieces, u.ID) && !b.units.isOnItsWay(u) })
	b.stacking.shift(pieces, next)
	for _, u := range units {
		u.Marks &^= army.Withdrawing // H-IV.C.R4
	}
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
	b.retreats.mingle(partyOf(g, f.Pieces, next).units, staying)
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
		b.retreats.resume(retreatMove(h))
		return
	}
	if h.Beaten {
		g.Push(moraleAfterDefeat(h.retreat))
	}
	g.Push(freeTurn{At: h.At, Enemy: nearest(g.Field, h.At, h.From)})
	for _, u := range p.units {
		if brigade := b.units.brigadeOf(u); len(b.units.extensions(brigade)) > 0 && !slices.Contains(h.Apart, brigade.ID) {
			g.Push(keepTouch{Part: u.ID, From: h.From, Avoid: h.Avoid})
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
	if u := firstUnit(g, a.Pieces); u != nil {
		p, at := partyIn(g, u.At), u.At
		pushRetreat(g, retreat{Pieces: p.ids(), At: at, From: a.From, Avoid: a.Avoid, Hexes: b.morale.check(p, moraleContext{})}, false)
	}
}

package prose

import (
	"slices"
	"sync"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/turn"
)

// A position is what one side knows of the game as it writes. Nothing in a mail changes it.
type position struct {
	game       *turn.Game        // only for what is no secret: the rules, the clock, the side's own pieces and prompt
	known      func() *turn.Game // the game as the side knows it
	names      func() *Names
	side       core.Side
	strict     order.Reader
	question   bool      // the side has been asked a question, and not for its turn
	askedAbout []army.ID // the pieces that the questions name
}

func newPosition(g *turn.Game, names func() *Names, side core.Side) *position {
	p := &position{game: g, names: names, side: side, strict: turn.NewReader(g, side)}
	p.known = sync.OnceValue(func() *turn.Game { return g.Known(core.Viewer(side)) })
	p.strict.InPlay = func(id army.ID) bool { return p.known().Unit(id).Status != army.Absent }
	if prompt := g.PendingFor(side); prompt != nil && prompt.Kind == core.PromptQuestion {
		p.question = true
		for _, q := range prompt.Open {
			p.askedAbout = append(p.askedAbout, q.Unit)
		}
	}
	return p
}

// isOwn reports whether the writer can give orders to a piece, or answer for it.
func (p *position) isOwn(u *army.Unit) bool {
	return u.Side == p.side || slices.Contains(p.askedAbout, u.ID)
}

// isPiece reports whether a token names a piece, and is not a common word spelt the same.
func (p *position) isPiece(t token) bool {
	return t.pieces != nil && (t.capitalised() || !t.is(common))
}

func (p *position) isOwnPiece(t token) bool {
	return p.isPiece(t) && slices.ContainsFunc(t.pieces, func(u *army.Unit) bool { return p.isOwn(u) && u.Status != army.Eliminated })
}

// likeliest narrows the pieces that share a name to those that are asked about, or else on the field, if any is.
func (p *position) likeliest(units candidates) candidates {
	for _, fits := range []func(*army.Unit) bool{func(u *army.Unit) bool { return slices.Contains(p.askedAbout, u.ID) }, (*army.Unit).Orderable} {
		if fit := keep(units, fits); fit != nil {
			return fit
		}
	}
	return units
}

// asked reports whether a verb answers the open question.
func (p *position) asked(verb string) bool { return slices.Contains(p.strict.Answers, verb) }

// isForeign reports whether a token can have no place in an order.
func (p *position) isForeign(t token) bool {
	return !t.isName() && !t.is(orderWord) && !t.number && p.game.Grammar.Verb(t.key) == nil || t.is(reply) && !t.is(filler) && !p.asked(t.sense)
}

// takesFriend reports whether a friend may follow a verb.
func (p *position) takesFriend(sense string) bool {
	v := p.game.Grammar.Verb(sense)
	return sense == "join" || v != nil && v.Takes&order.Units != 0 && sense != "move" && sense != "face" && !slices.Contains(attacks, sense)
}

func (p *position) isCell(place string) bool {
	c, _ := p.game.Field.Parse(place)
	return c != field.Nowhere
}

// cellsOf returns the cells of a place or a road, or the one cell of that name.
func (p *position) cellsOf(place string) []field.Cell {
	if c, _ := p.game.Field.Parse(place); c != field.Nowhere {
		return []field.Cell{c}
	}
	for _, named := range slices.Concat(p.game.Field.Places, p.game.Field.Roads) {
		if named.Name == place {
			return named.Cells
		}
	}
	return nil
}

// standing returns those of some pieces that stand in any of some places.
func (p *position) standing(units candidates, places []string) candidates {
	return keep(units, func(u *army.Unit) bool {
		return slices.ContainsFunc(places, func(place string) bool { return slices.Contains(p.cellsOf(place), u.At) })
	})
}

// arm returns a side's combat units on the field that serve under a leader, if one is given, and are of a kind, if one is given.
func (p *position) arm(side core.Side, leader army.ID, kind string) candidates {
	return keep(candidates(slices.Collect(p.known().CombatUnits(side))), func(u *army.Unit) bool {
		return u.Active() && u.Kind != army.Wagon && (kind == "" || u.Kind.String() == kind) && (leader == army.Nobody || p.known().ServesUnder(u, leader))
	})
}

func (p *position) orderable() candidates {
	return keep(candidates(slices.Collect(p.known().Of(p.side))), (*army.Unit).Orderable)
}

// chiefs returns those of some pieces that have no leader on the field. A formation order to these reaches all.
func (p *position) chiefs(units candidates) candidates {
	return keep(units, func(u *army.Unit) bool { return u.Under == army.Nobody || !p.known().Unit(u.Under).Orderable() })
}

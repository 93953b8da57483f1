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
	return p.isPiece(t) && some(t.pieces, func(u *army.Unit) bool { return p.isOwn(u) && u.Status != army.Eliminated })
}

// likeliest narrows the pieces that share a name to those that are asked about, or else on the field, if any is.
func (p *position) likeliest(units candidates) candidates {
	if fit := keep(units, func(u *army.Unit) bool { return slices.Contains(p.askedAbout, u.ID) }); fit != nil {
		return fit
	}
	return narrowed(units, (*army.Unit).Orderable)
}

// asked reports whether a verb answers the open question.
func (p *position) asked(verb string) bool { return slices.Contains(p.strict.Answers, verb) }

// isStrictVerb reports whether the strict form has a verb in this game.
func (p *position) isStrictVerb(word string) bool { return p.game.Grammar.Verb(word) != nil }

// isForeign reports whether a token can have no place in an order. "No" has one only as the answer to a question.
func (p *position) isForeign(t token) bool {
	isUnaskedReply := t.is(reply) && !t.is(filler) && !p.asked(t.sense)
	return isUnaskedReply || !t.isName() && !t.is(orderWord) && !t.number && !p.isStrictVerb(t.key)
}

// takesFriend reports whether a friend may follow a verb.
func (p *position) takesFriend(sense string) bool {
	v := p.game.Grammar.Verb(sense)
	return sense == "join" || v != nil && v.Takes&order.Units != 0 && !oneOf(sense, "move", "face") && !isAttack(sense)
}

func (p *position) aimsAtEnemy(s step) bool { return s.units != nil && !p.isOwn(s.units[0][0]) }

func (p *position) isCell(place string) bool {
	c, _ := p.game.Field.Parse(place)
	return c != field.Nowhere
}

// cellsOf returns the cells of a place or a road, or the one cell of that name.
func (p *position) cellsOf(place string) []field.Cell {
	if c, _ := p.game.Field.Parse(place); c != field.Nowhere {
		return []field.Cell{c}
	}
	all := slices.Concat(p.game.Field.Places, p.game.Field.Roads)
	return nth(all, slices.IndexFunc(all, func(named field.Place) bool { return named.Name == place })).Cells
}

// standing returns those of some pieces that stand in any of some places.
func (p *position) standing(units candidates, places []string) candidates {
	return keep(units, func(u *army.Unit) bool {
		return some(places, func(place string) bool { return slices.Contains(p.cellsOf(place), u.At) })
	})
}

// arm returns a side's combat units on the field that serve under a leader, if one is given, and are of a kind, if one is given.
func (p *position) arm(side core.Side, leader army.ID, kind string) candidates {
	return keep(candidates(slices.Collect(p.known().CombatUnits(side))), func(u *army.Unit) bool {
		isOfKind := u.Kind != army.Wagon && (kind == "" || u.Kind.String() == kind)
		return u.Active() && isOfKind && (leader == army.Nobody || p.known().ServesUnder(u, leader))
	})
}

func (p *position) orderable() candidates {
	return keep(candidates(slices.Collect(p.known().Of(p.side))), (*army.Unit).Orderable)
}

// chiefs returns those of some pieces that have no leader on the field. A formation order to these reaches all.
func (p *position) chiefs(units candidates) candidates {
	return keep(units, func(u *army.Unit) bool { return u.Under == army.Nobody || !p.known().Unit(u.Under).Orderable() })
}

package order

import (
	"slices"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
)

// Grammar is the vocabulary of one scenario. It does not change, and may be shared.
type Grammar struct {
	Verbs []Verb

	field  *field.Field
	roster *army.Roster
	words  map[string]*meaning // by folded spelling; the value is nil for a key that is only the prefix of a spelling
}

// meaning is all that one spelling can stand for.
type meaning struct {
	verb   *Verb
	pieces []army.ID // a designation may belong to several
	place  *field.Place
	road   bool // the place is a road
	filler bool
	via    bool
	all    bool
	added  bool // it is an order word that is not among the roster's FrozenWords
}

// isName reports whether the spelling names a piece or a place.
func (m *meaning) isName() bool { return m != nil && (m.pieces != nil || m.place != nil) }

// NewGrammar indexes the verbs, and the names on a field and in a roster. Of two verbs with one word, the first is
// kept.
func NewGrammar(f *field.Field, r *army.Roster, verbs []Verb) *Grammar {
	g := &Grammar{field: f, roster: r, words: map[string]*meaning{}}
	for _, word := range strings.Fields("to at on onto the into in then and else hex area toward towards please form against") {
		g.defineOrderWord(word).filler = true
	}
	for _, word := range []string{"via", "through", "from"} {
		g.defineOrderWord(word).via = true
	}
	g.defineOrderWord("all").all = true
	for _, v := range verbs {
		if !slices.ContainsFunc(g.Verbs, func(kept Verb) bool { return kept.Word == v.Word }) {
			g.Verbs = append(g.Verbs, v)
		}
	}
	for i := range g.Verbs {
		for _, word := range append([]string{g.Verbs[i].Word, g.Verbs[i].Word + "s"}, g.Verbs[i].Also...) {
			g.defineOrderWord(word).verb = &g.Verbs[i]
		}
	}
	for i := range f.Roads {
		m := g.define(f.Roads[i].Name)
		m.place, m.road = &f.Roads[i], true
	}
	for i := range f.Places {
		p := &f.Places[i]
		for _, name := range append([]string{p.Name, strings.TrimPrefix(p.Name, "The ")}, p.Also...) {
			m := g.define(name)
			m.place, m.road = p, false
		}
	}
	g.definePieces()
	return g
}

// definePieces indexes designations first, so that a piece's name overrides another piece's designation.
func (g *Grammar) definePieces() {
	for _, p := range g.roster.Pieces[1:] {
		if p.Designation != "" {
			m := g.define(p.Designation)
			m.pieces = append(m.pieces, p.ID)
		}
	}
	for _, p := range g.roster.Pieces[1:] {
		g.define(p.Name).pieces = []army.ID{p.ID}
		if m := g.define(strings.ReplaceAll(p.Name, "-", "")); m.pieces == nil {
			m.pieces = []army.ID{p.ID}
		}
	}
}

func (g *Grammar) defineOrderWord(spelling string) *meaning {
	m := g.define(spelling)
	m.added = !slices.Contains(g.roster.FrozenWords, core.Fold(spelling))
	return m
}

func (g *Grammar) define(spelling string) *meaning {
	key := core.Fold(spelling)
	for i := 1; i < len(key); i++ {
		if _, known := g.words[key[:i]]; !known {
			g.words[key[:i]] = nil
		}
	}
	if g.words[key] == nil {
		g.words[key] = &meaning{}
	}
	return g.words[key]
}

func (g *Grammar) lookUp(spelling string) *meaning { return g.words[core.Fold(spelling)] }

// Verb returns the verb that has a spelling, or nil.
func (g *Grammar) Verb(word string) *Verb {
	if m := g.words[strings.ReplaceAll(word, " ", "")]; m != nil {
		return m.verb
	}
	return nil
}

// Pieces returns the pieces that go by a name or a designation.
func (g *Grammar) Pieces(name string) []army.ID {
	if m := g.lookUp(name); m != nil {
		return m.pieces
	}
	return nil
}

// IsPlace reports whether a place or a road has that name.
func (g *Grammar) IsPlace(name string) bool { m := g.lookUp(name); return m != nil && m.place != nil }

// Goal returns the cells that a step names: the whole feature, if it names a place.
func (g *Grammar) Goal(s Step) []field.Cell {
	if s.Place == "" {
		return s.Cells
	}
	return append(slices.Clone(s.Cells[:len(s.Cells)-1]), g.lookUp(s.Place).place.Cells...)
}

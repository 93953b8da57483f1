package army

import (
	"slices"
	"strings"

	"adjutant/rules/internal/core"
)

// traitsFrom is the first field of a piece's row that holds a trait.
const traitsFrom = 6

// Trait declares a word that may end a piece's row.
type Trait struct {
	Name  string
	Value string // what follows "=", such as N; empty if nothing does
	For   []Kind // the kinds of piece that may have it; nil for all
}

func (t Trait) String() string { return strings.TrimSuffix(t.Name+"="+t.Value, "=") }

// Trait returns the value of one of the piece's traits, and whether it has it.
func (p *Piece) Trait(name string) (value string, has bool) {
	for _, trait := range p.Row.Rest(traitsFrom) {
		if key, value, _ := strings.Cut(trait, "="); strings.EqualFold(key, name) {
			return value, true
		}
	}
	return "", false
}

// Has reports whether the piece has a trait.
func (p *Piece) Has(trait string) bool {
	_, has := p.Trait(trait)
	return has
}

// CheckTraits notes a fault for each trait that nothing would read. A piece in the scenario's own file may have only
// its rule system's traits (own). A piece in a shared file may have those of any system (all).
func (r *Roster) CheckTraits(own, all []Trait) {
	for _, p := range r.Pieces[1:] {
		p.checkDesignation(all)
		allowed := own
		if !p.Row.Own() {
			allowed = slices.Concat(own, all)
		}
		var seen []string
		for i := traitsFrom; i < p.Row.Len(); i++ {
			name, _, _ := strings.Cut(strings.ToLower(p.Row.Word(i)), "=")
			if slices.Contains(seen, name) {
				p.Row.FaultAt(i, "%s has the trait %s twice: keep one", p.Name, name)
			}
			seen = append(seen, name)
			p.checkTrait(i, own, allowed)
		}
	}
}

func (p *Piece) checkTrait(i int, own, allowed []Trait) {
	word := p.Row.Word(i)
	name, value, valued := strings.Cut(word, "=")
	n := slices.IndexFunc(allowed, func(t Trait) bool { return strings.EqualFold(t.Name, name) })
	if n < 0 {
		if word == "-" { // "-" means none, as in the fields before
			return
		}
		hint := core.DidYouMean(name, traitNames(own))
		if hint == "" {
			hint = " It has " + core.List(traitNames(own), "and") + "."
		}
		p.Row.FaultAt(i, "%q is no trait in this rule system.%s", word, hint)
		return
	}
	switch t := allowed[n]; {
	case valued && t.Value == "" || value == "" && t.Value != "":
		p.Row.FaultAt(i, "%q should be written %s", word, t)
	case t.For != nil && !slices.Contains(t.For, p.Kind):
		p.Row.FaultAt(i, "the trait %s means nothing to %s, whose kind is %s: take it out", t.Name, p.Name, p.Kind)
	}
}

// checkDesignation notes a fault if a trait, even a misspelt one, has been written in the designation's place.
func (p *Piece) checkDesignation(all []Trait) {
	word, names := p.Designation, traitNames(all)
	misspelt := word == strings.ToLower(word) && core.Nearest(word, names) != nil
	if misspelt || strings.Contains(word, "=") || slices.Contains(names, strings.ToLower(word)) {
		p.Row.FaultAt(traitsFrom-1, `%q looks like a trait, but stands where the designation goes: put "-" before it`, word)
	}
}

func traitNames(traits []Trait) []string {
	names := make([]string, len(traits))
	for i, t := range traits {
		names[i] = t.Name
	}
	return names
}

package prose

import (
	"regexp"
	"slices"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
)

// Names holds every way to write one scenario's pieces and places. It does not change, and may be shared.
type Names struct {
	// spellings are folded. The beginning of a spelling is there too, with nil.
	spellings map[string]*named
	sheets    []string // the letters that the hexes' names begin with
	places    []string // the spellings of places that are long enough to be known when mistyped
}

// named is all that one spelling can stand for.
type named struct {
	pieces  []army.ID
	places  []string
	ifAlone bool // it names a piece only if it fits no other
	exact   bool // it is a full name, and so no shortening of another
}

var (
	// surname matches a piece's name, such as GTAnderson or Wainwright1, and takes out the surname.
	surname  = regexp.MustCompile(`^[A-Z]*?((?:Mc)?[A-Z][a-z]\pL*)\d?$`)
	regiment = regexp.MustCompile(`^(\d+)([A-Z]+)$`)
)

// NewNames indexes a scenario's names.
func NewNames(f *field.Field, roster *army.Roster) *Names {
	n := &Names{spellings: map[string]*named{}}
	for c := 1; c < f.Size() && !f.HasAreas(); c++ {
		if name := f.Name(field.Cell(c)); name != "" && !slices.Contains(n.sheets, name[:1]) {
			n.sheets = append(n.sheets, name[:1])
		}
	}
	for _, p := range roster.Pieces[1:] {
		for i, spelling := range append([]string{p.Name, strings.ReplaceAll(p.Name, "-", ""), p.Designation}, pieceNicknames(p.Name)...) {
			if m := n.define(spelling); m != nil && !slices.Contains(m.pieces, p.ID) {
				m.pieces = append(m.pieces, p.ID)
				m.exact = m.exact || i == 0
			}
		}
	}
	for _, p := range roster.Pieces[1:] {
		if m := regiment.FindStringSubmatch(p.Name); m != nil {
			for _, spelling := range vocabulary().names["men "+strings.ToLower(m[2])] {
				men := n.define(spelling)
				men.pieces, men.ifAlone = append(men.pieces, p.ID), true
			}
		}
	}
	for _, p := range slices.Concat(f.Places, f.Roads) {
		for _, name := range append([]string{p.Name}, p.Also...) {
			n.addPlace(withoutThe(name), p.Name, true)
			n.places = append(n.places, name)
		}
	}
	for _, p := range f.Places { // these come first, so that no short form takes their spellings
		for _, spelling := range vocabulary().names["nickname "+core.Fold(p.Name)] {
			n.addPlace(spelling, p.Name, true)
		}
	}
	for _, p := range f.Places {
		for _, spelling := range placeNicknames(p) {
			n.addPlace(spelling, p.Name, false)
		}
	}
	return n
}

func (n *Names) addPlace(spelling, place string, exact bool) {
	if m := n.define(spelling); m != nil && (exact || !m.exact) && !slices.Contains(m.places, place) {
		m.places, m.exact = append(m.places, place), m.exact || exact
	}
}

func (n *Names) define(spelling string) *named {
	key := core.Fold(spelling)
	if key == "" {
		return nil
	}
	for i := 1; i < len(key); i++ {
		if n.spellings[key[:i]] == nil {
			n.spellings[key[:i]] = nil
		}
	}
	if n.spellings[key] == nil {
		n.spellings[key] = &named{}
	}
	return n.spellings[key]
}

// pieceNicknames returns a piece's other spellings: "Anderson", "8th Illinois", "Iron Brigade", "Lee's headquarters".
func pieceNicknames(name string) []string {
	known := vocabulary().names
	nicknames := slices.Clone(known["nickname "+core.Fold(name)])
	if m := surname.FindStringSubmatch(name); m != nil {
		nicknames = append(nicknames, m[1], strings.TrimRight(name, "0123456789"))
	}
	if owner, part, is := strings.Cut(name, "-"); is {
		nicknames = append(nicknames, owner+"s"+part, owner+"s"+part+"s")
		if part == "HQ" {
			nicknames = append(nicknames, owner+"headquarters", owner+"sheadquarters")
		}
	}
	m := regiment.FindStringSubmatch(name)
	if m == nil {
		return nicknames
	}
	states := known["region "+strings.ToLower(m[2])]
	numbers := append([]string{m[1], m[1] + "st", m[1] + "nd", m[1] + "rd", m[1] + "th", m[1] + "d"}, known["ordinal "+m[1]]...)
	if n := m[1]; len(n) == 2 {
		numbers = append(numbers, product(product(known["tens "+n[:1]], "", []string{"", "-"}), "", known["ordinal "+n[1:]])...)
	}
	for _, number := range numbers {
		for _, state := range append([]string{m[2]}, states...) {
			nicknames = append(nicknames, number+state)
		}
	}
	return append(nicknames, numbers[1:5]...)
}

// placeNicknames returns a place's short forms: "the Cut", "Herbst", "Cem. Hill", "LRT", "McPherson's farm".
func placeNicknames(p field.Place) (nicknames []string) {
	for _, name := range append([]string{p.Name}, p.Also...) {
		parts := strings.Fields(withoutThe(name))
		if len(parts) < 2 {
			continue
		}
		first, rest, initials := core.Fold(parts[0]), strings.Join(parts[1:], ""), ""
		stem := strings.TrimSuffix(first, "s")
		nicknames = append(nicknames, rest, lastOf(parts), stem+rest, stem+"s"+rest, first+strings.TrimSuffix(rest, "s"))
		for _, short := range vocabulary().names["brief "+core.Fold(rest)] {
			nicknames = append(nicknames, first+short, stem+short, stem+"s"+short, first[:min(3, len(first))]+short)
		}
		if len(parts) == 2 && len(stem) > 3 {
			nicknames = append(nicknames, stem, stem+"s")
		}
		for _, part := range parts {
			initials += part[:1]
		}
		shortest := 3 // "Cem. Hill"
		if len(parts) > 2 {
			nicknames, shortest = append(nicknames, initials), 1 // "LRT", "L. Round Top"
		}
		for i := shortest; i < len(first); i++ {
			nicknames = append(nicknames, first[:i]+rest)
		}
	}
	return nicknames
}

func withoutThe(s string) string { return strings.TrimPrefix(strings.TrimPrefix(s, "The "), "the ") }

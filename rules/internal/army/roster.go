// Package army holds the pieces: what is printed on them, who commands whom,
// and where and how they stand in a game.
package army

import (
	"slices"
	"strings"

	"adjutant/rules/internal/core"
	"adjutant/rules/internal/data"
)

// Roster holds the orders of battle of both sides.
type Roster struct {
	Pieces      []Piece // by ID; the first is blank
	MenPerPoint int
	// FrozenWords are the order words that the names were checked against (see
	// rules/frozenwords.txt). Any other order word gives way to a name.
	FrozenWords []string

	byName map[string]ID
}

// maxPieces keeps IDs within their type.
const maxPieces = 2000

// LoadRoster reads the tables [union] and [confederate], whose rows are name,
// kind or rank, strength, quality, superior, designation and traits, with "-"
// for none. A later file's row replaces an earlier one's of the same name.
func LoadRoster(set *data.Set) *Roster {
	r := &Roster{Pieces: make([]Piece, 1), byName: map[string]ID{}}
	scale := set.Need("men-per-point")
	r.MenPerPoint = scale.Int(0, 1, 10000)
	scale.End(1)
	for _, side := range core.Sides() {
		for _, row := range set.Table(string(side)) {
			r.add(side, row)
		}
	}
	for i := range r.Pieces[1:] {
		p := &r.Pieces[i+1]
		if blank(p.Row.Word(4)) == "" {
			continue
		}
		if over := r.Named(p.Row, 4); over != nil && (over.Side != p.Side || over.Rank <= p.Rank) {
			p.Row.Fault("%s's superior must be a higher leader of the same side", p.Name)
		} else if over != nil {
			p.Superior = over.ID
		}
	}
	return r
}

func blank(field string) string {
	if field == "-" {
		return ""
	}
	return field
}

func (r *Roster) add(side core.Side, row *data.Row) {
	p := Piece{Name: row.Word(0), Side: side, Quality: strings.ToLower(blank(row.Word(3))), Designation: blank(row.Word(5)), Row: row}
	n := max(0, row.OneOf(1, append(kindNames()[:Leader], "brigade", "division", "corps", "army")...))
	if p.Kind = min(Kind(n), Leader); p.Kind == Leader {
		p.Rank = Rank(n-int(Leader)) + Brigade
	}
	if p.IsCombatUnit() {
		p.Full = row.Int(2, 1, 9999)
	} else if blank(row.Word(2)) != "" {
		row.FaultAt(2, `%s is no combat unit, and has no strength: write "-" for %q`, p.Name, row.Word(2))
	}
	key := core.Fold(p.Name)
	switch p.ID = r.byName[key]; {
	case key == "" || strings.ContainsAny(p.Name, " ,;:#()*"):
		row.Fault("a piece's name is one word of letters, digits and hyphens")
	case p.ID != Nobody && r.Pieces[p.ID].Side != side:
		row.Fault("both sides have a piece called %s", p.Name)
	case p.ID != Nobody:
		row.Replaces(r.Pieces[p.ID].Row, "the piece "+p.Name)
		r.Pieces[p.ID] = p
	case len(r.Pieces) > maxPieces:
		row.Fault("a scenario may have at most %d pieces", maxPieces)
	default:
		r.Add(p)
	}
}

// Find returns the piece with a name, or nil.
func (r *Roster) Find(name string) *Piece {
	if id := r.byName[core.Fold(name)]; id != Nobody {
		return &r.Pieces[id]
	}
	return nil
}

// Named reads field i of a row as a piece's name. It returns nil after a fault.
func (r *Roster) Named(row *data.Row, i int) *Piece {
	p := r.Find(row.Word(i))
	if p == nil {
		var names []string
		for _, known := range r.Pieces[1:] {
			names = append(names, known.Name)
		}
		row.FaultAt(i, "neither army has a piece called %q.%s", row.Word(i), core.DidYouMean(row.Word(i), names))
	}
	return p
}

// Command returns a leader and all who serve under him in the order of battle.
func (r *Roster) Command(leader ID) []ID {
	ids := []ID{leader}
	for i := 0; i < len(ids); i++ {
		for _, p := range r.Pieces[1:] {
			if p.Superior == ids[i] {
				ids = append(ids, p.ID)
			}
		}
	}
	slices.Sort(ids)
	return ids
}

// Add adds a piece after all the others and returns its ID, or Nobody if its name is taken.
func (r *Roster) Add(p Piece) ID {
	key := core.Fold(p.Name)
	if r.byName[key] != Nobody {
		return Nobody
	}
	p.ID = ID(len(r.Pieces))
	r.byName[key], r.Pieces = p.ID, append(r.Pieces, p)
	return p.ID
}

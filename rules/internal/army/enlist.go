package army

import "adjutant/rules/internal/core"

// Enlist adds a piece after all the others and returns its ID, or Nobody if its name is taken.
func (r *Roster) Enlist(p Piece) ID {
	key := core.Fold(p.Name)
	if r.byName[key] != Nobody {
		return Nobody
	}
	p.ID = ID(len(r.Pieces))
	r.byName[key], r.Pieces = p.ID, append(r.Pieces, p)
	return p.ID
}

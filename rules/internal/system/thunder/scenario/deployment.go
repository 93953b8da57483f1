package scenario

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/data"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/setup"
)

// deployment is where a scenario lets each piece set up, by army.ID (C-1.4, T-4.4c).
type deployment map[army.ID]*Placement

// loadDeployment reads [deploy], and places the pieces as the staff would.
// A piece that is named twice takes the later row. A "*" covers only the pieces that have no row yet.
func loadDeployment(s *setup.Scenario, set *data.Set) deployment {
	d := deployment{}
	var rows []*Placement
	for _, row := range set.Table("deploy") {
		p := readPlacement(s, row)
		if len(p.cells) == 0 && p.post == field.Nowhere {
			row.Fault("this needs a hex, or post= and a hex")
		}
		if set.Err() != nil {
			continue
		}
		rows = append(rows, &p)
		for _, id := range p.named {
			d[id] = &p
		}
		for _, id := range p.Implied {
			if d[id] == nil && s.Rows[id] == nil && !s.SetUp[id].Has("optional") && s.SetUp[id].Kind != army.Leader {
				d[id] = &p
			}
		}
	}
	for freedom := range 3 {
		for _, p := range rows {
			if p.Freedom() == freedom {
				d.place(s, p)
			}
		}
	}
	return d
}

// Freedom is 0 for a row with one hex, 2 for one that depends on other pieces, and otherwise 1.
func (p *Placement) Freedom() int {
	switch {
	case p.With != army.Nobody:
		return 2
	case len(p.cells) == 1 && p.within == 0:
		return 0
	}
	return 1
}

// place sets up a row's pieces: troops, then guns, then the rest.
func (d deployment) place(s *setup.Scenario, p *Placement) {
	ids := slices.DeleteFunc(slices.Concat(p.named, p.Implied), func(id army.ID) bool { return d[id] != p })
	slices.SortStableFunc(ids, func(a, b army.ID) int { return int(s.SetUp[a].Kind) - int(s.SetUp[b].Kind) })
	if len(ids) == 0 {
		return
	}
	cells := p.choices(s, ids[0])
	if len(cells) == 0 {
		p.row.Fault("no hex of the map suits this row")
		return
	}
	for _, id := range ids {
		u := &s.SetUp[id]
		worth := p.hexValue(s, u)
		u.Status, s.Rows[id] = army.Present, p.row
		u.At = slices.MaxFunc(cells, func(a, b field.Cell) int { return worth(a) - worth(b) })
		fighting, marching := u.Kind.Formations()
		if u.Formation = fighting; p.Formation == marching {
			u.Formation = marching
		}
	}
}

// nearPost is how far from its post the staff looks for a piece's hex.
const nearPost = 5

func (p *Placement) preferredHex() field.Cell {
	if p.post != field.Nowhere {
		return p.post
	}
	return p.cells[0]
}

// choices returns the hexes of the area that the staff considers.
func (p *Placement) choices(s *setup.Scenario, id army.ID) []field.Cell {
	if p.Freedom() == 0 {
		return p.cells
	}
	var cells []field.Cell
	suits := p.Allows(s.Field, s.SetUp, id)
	for _, stop := range s.Field.Explore(p.preferredHex(), nearPost, field.Steps) {
		if suits(stop.Cell) {
			cells = append(cells, stop.Cell)
		}
	}
	return cells
}

// hexValue weighs hexes for a piece: near its post, on high ground, one brigade
// and one battery to a hex, guns in the open, and trains out of harm's way.
func (p *Placement) hexValue(s *setup.Scenario, u *army.Unit) func(field.Cell) int {
	if p.Freedom() == 0 {
		return func(field.Cell) int { return 0 }
	}
	f, enemies, crowd := s.Field, enemiesOf(s.SetUp, u.ID), map[field.Cell]int{}
	for _, other := range s.SetUp[1:] {
		switch {
		case !other.Active():
		case u.Kind == army.Leader && under(s.SetUp, &other, u.ID):
			crowd[other.At] = -200
		case u.Troops() && other.Troops():
			crowd[other.At] += 60 + 2*other.Strength
		case u.Kind == army.Artillery && other.Kind == army.Artillery:
			crowd[other.At] += 100
		}
	}
	return func(c field.Cell) int {
		ground := f.At(c)
		worth := ground.Feet/5 - 20*f.Distance(c, p.preferredHex()) - crowd[c]
		if ground.Cover >= field.Marsh || u.Kind == army.Artillery && (ground.Cover == field.Woods || ground.Cover == field.Town) {
			worth -= 50
		}
		if enemies != nil {
			worth -= 40 * max(0, 4-f.Nearest(c, enemies))
		}
		if u.Has("train") && !f.Carries(c, field.Pike|field.Road) {
			worth -= 200
		}
		return worth
	}
}

package scenario

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/data"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/setup"
)

// area is ground where a scenario lets pieces set up, or makes them stay.
type area struct {
	cells  []field.Cell
	With   army.ID // the hexes of this piece, or of this leader's troops, are added to cells
	within int     // the area reaches so many hexes from cells
	Points int     // or else so many of a leader's MP
	clear  int     // the least distance from the enemy
	// The area lies wholly north of the hex north, east of the hex east, and so on. Their own rows and columns count.
	north, east, south, west field.Cell
	bank                     field.Cell // pieces set up on this hex's side of any creek
	post                     field.Cell // the hex that the staff prefers
	Except                   field.Cell // one brigade may leave the area to stand near this hex
}

// Placement is a row of a scenario that gives some pieces an area.
type Placement struct {
	area
	named, Implied []army.ID      // the pieces listed by name, and those listed by a leader's "*"
	Formation      army.Formation // if the row fixes one
	Marching       bool           // it is a row of [marching-bounds]
	row            *data.Row
}

// readPlacement reads pieces, hexes, a formation, and words such as within=2, in any order.
func readPlacement(s *setup.Scenario, row *data.Row) Placement {
	p := Placement{row: row}
	formations := []army.Formation{army.Line, army.Column, army.Mounted, army.Dismounted, army.Limbered, army.Unlimbered}
	for i, word := range row.Fields {
		key, value, keyed := strings.Cut(word, "=")
		switch _, shaped := s.Field.Parse(word); {
		case keyed:
			if !p.set(s, strings.ToLower(key), value) {
				row.FaultAt(i, "%q should be within=, mp= or clear= and a number; with= and a piece; or north=, east=, south=, west=, bank=, post= or except= and a hex", word)
			}
		case shaped:
			p.cells = append(p.cells, s.Field.Cell(row, i))
		case slices.Contains(formations, army.Formation(word)):
			p.Formation = army.Formation(word)
		case strings.HasSuffix(word, "*"):
			p.Implied = append(p.Implied, readPieces(s, row, i)...)
		default:
			p.named = append(p.named, readPieces(s, row, i)...)
		}
	}
	return p
}

// readPieces reads field i: a piece, or with "*" a leader and all his command.
func readPieces(s *setup.Scenario, row *data.Row, i int) []army.ID {
	p := s.Roster.Named(row, i)
	switch {
	case p == nil:
		return nil
	case strings.HasSuffix(row.Word(i), "*"):
		return s.Roster.Command(p.ID)
	}
	return []army.ID{p.ID}
}

func (a *area) set(s *setup.Scenario, key, value string) bool {
	numbers := map[string]*int{"within": &a.within, "mp": &a.Points, "clear": &a.clear}
	cells := map[string]*field.Cell{"north": &a.north, "east": &a.east, "south": &a.south, "west": &a.west, "bank": &a.bank, "post": &a.post, "except": &a.Except}
	switch {
	case numbers[key] != nil:
		n, err := strconv.Atoi(value)
		*numbers[key] = n
		return err == nil && n >= 0
	case cells[key] != nil:
		*cells[key], _ = s.Field.Parse(value)
		return *cells[key] != field.Nowhere
	case key == "with" && s.Roster.Find(value) != nil:
		a.With = s.Roster.Find(value).ID
		return true
	}
	return false
}

// Centre returns the hexes from which the area is measured, given where the pieces stand.
func (a *area) Centre(units []army.Unit) []field.Cell {
	if a.With == army.Nobody {
		return a.cells
	}
	cells := slices.Clone(a.cells)
	for i := range units[1:] {
		u := &units[i+1]
		if u.Active() && (u.ID == a.With && u.Kind != army.Leader || u.IsTroops() && under(units, u, a.With)) {
			cells = append(cells, u.At)
		}
	}
	return cells
}

func under(units []army.Unit, u *army.Unit, leader army.ID) bool {
	for u.Under != army.Nobody && u.Under != leader {
		u = &units[u.Under]
	}
	return u.Under == leader
}

// Outside is about how many hexes lie between a cell and the area, or 0 within it.
func (a *area) Outside(f *field.Field, centre []field.Cell, c field.Cell) int {
	gap := 0
	if len(centre) > 0 {
		gap = max(0, f.Nearest(c, centre)-a.within)
	}
	col, row := f.Grid(c)
	beyond := func(limit field.Cell, east, north int) {
		if limit != field.Nowhere {
			limitCol, limitRow := f.Grid(limit)
			gap += max(0, (limitCol-col)*east+(limitRow-row)*north)
		}
	}
	beyond(a.north, 0, 1)
	beyond(a.east, 1, 0)
	beyond(a.south, 0, -1)
	beyond(a.west, -1, 0)
	return gap
}

// Allows returns a test for the hexes of the area where a piece may set up, given where the pieces stand.
func (a *area) Allows(f *field.Field, units []army.Unit, id army.ID) func(field.Cell) bool {
	centre, enemies := a.Centre(units), enemiesOf(units, id)
	return func(c field.Cell) bool {
		return len(f.Links(c)) > 0 && a.Outside(f, centre, c) == 0 && a.onBank(f, c) && (enemies == nil || f.Nearest(c, enemies) >= max(1, a.clear))
	}
}

// bankDetour is how many steps longer than the straight way a path along a creek's bank may be.
const bankDetour = 3

// onBank reports whether a hex is on the area's side of any creek.
func (a *area) onBank(f *field.Field, c field.Cell) bool {
	if a.bank == field.Nowhere {
		return true
	}
	_, _, found := f.Seek(a.bank, f.Distance(a.bank, c)+bankDetour, func(_ field.Cell, l field.Link) (int, bool) {
		if l.Has&field.Creek != 0 {
			return field.Barred, false
		}
		return 1, false
	}, func(at field.Cell) int { return f.Distance(at, c) })
	return found
}

// enemiesOf returns where the enemies of a piece stand.
func enemiesOf(units []army.Unit, of army.ID) []field.Cell {
	var cells []field.Cell
	for i := range units[1:] {
		if u := &units[i+1]; u.Active() && u.IsCombatUnit() && u.Side != units[of].Side {
			cells = append(cells, u.At)
		}
	}
	return cells
}

// Text describes the area, to follow "must set up" or "must stay". With is the piece that now holds the place of a.With.
func (a *area) Text(f *field.Field, with *army.Unit) string {
	centre := f.Names(a.cells)
	if with.ID != army.Nobody && with.Kind == army.Leader {
		centre = append(centre, "a brigade of "+with.Name+"'s")
	} else if with.ID != army.Nobody {
		centre = append(centre, with.Name)
	}
	if len(centre) > 5 {
		centre = []string{"a hex from " + centre[0] + " to " + centre[len(centre)-1]}
	}
	var says []string
	switch where := core.List(centre, "or"); {
	case a.Points > 0:
		says = append(says, fmt.Sprintf("within %d MP of %s", a.Points, where))
	case a.within > 0:
		says = append(says, fmt.Sprintf("within %d of %s", a.within, where))
	case where != "":
		says = append(says, "at "+where)
	}
	for i, limit := range []field.Cell{a.north, a.east, a.south, a.west} {
		if limit != field.Nowhere {
			says = append(says, "no farther "+field.EdgeNames()[(i+2)%4]+" than "+f.Name(limit))
		}
	}
	if a.bank != field.Nowhere {
		says = append(says, "on the same bank of the creek as "+f.Name(a.bank))
	}
	if a.clear > 0 {
		says = append(says, fmt.Sprintf("%d or more from the enemy", a.clear))
	}
	return core.List(says, "and")
}

// limits holds the ground that a scenario makes troops keep to (T-OA.2, T-6.3a, T-6.6b, T-6.6c).
type limits struct {
	Bounds map[army.ID]*Placement
	Lines  map[field.Cell]army.ID // the hexes of a line, and the leader who must keep it
}

// loadLimits reads [marching-bounds], which hold only for pieces that are not set up; [bounds]; and [lines].
func loadLimits(s *setup.Scenario, set *data.Set) limits {
	l := limits{Bounds: map[army.ID]*Placement{}, Lines: map[field.Cell]army.ID{}}
	for _, table := range []string{"marching-bounds", "bounds"} {
		for _, row := range set.Table(table) {
			p := readPlacement(s, row)
			p.Marching = table != "bounds"
			for _, id := range slices.Concat(p.named, p.Implied) {
				if u := &s.SetUp[id]; (!p.Marching || !u.Active()) && u.Kind != army.Leader {
					l.Bounds[id] = &p
				}
			}
		}
	}
	for _, row := range set.Table("lines") {
		for _, c := range s.Field.Cells(row, 1) {
			l.Lines[c] = readLeader(s, row, 0)
		}
	}
	return l
}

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
	for _, stop := range s.Field.Explore(p.preferredHex(), nearPost, field.CountSteps) {
		if suits(stop.Cell) {
			cells = append(cells, stop.Cell)
		}
	}
	return cells
}

// hexValue weighs hexes for a piece: near its post, on high ground, one brigade and one battery to a hex, guns in the open, and trains out of harm's way.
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
		case u.IsTroops() && other.IsTroops():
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

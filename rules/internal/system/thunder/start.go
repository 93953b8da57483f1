package thunder

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/data"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/setup"
	"adjutant/rules/internal/tactics"
)

// start is what a scenario sets up besides its pieces.
type start struct {
	book       book
	ammunition [2]int        // each army's points for its guns, or unlimited
	depots     [2]field.Cell // where guns trace to while the game has no train
	facing     map[army.ID]uint8
	standing   [2]map[string]string
}

const unlimited = -1

// loadStart reads [ammunition], [stragglers], [extensions], [facing] and [standing].
func (s *system) loadStart(scenario *setup.Scenario, set *data.Set) {
	s.start = start{book: newBook(), ammunition: [2]int{unlimited, unlimited}, facing: map[army.ID]uint8{}}
	for _, row := range set.Table("ammunition") {
		side := row.Side(0).Index()
		if s.start.ammunition[side] = unlimited; row.Word(1) != "unlimited" {
			s.start.ammunition[side] = row.Int(1, 0, 99999)
		}
		if row.End(3); row.Len() > 2 {
			s.start.depots[side] = scenario.Field.Cell(row, 2)
		}
	}
	each := func(table string, load func(*army.Unit, *data.Row)) {
		for _, row := range set.Table(table) {
			if p := scenario.Roster.Named(row, 0); p != nil {
				load(&scenario.SetUp[p.ID], row)
			}
		}
	}
	each("stragglers", func(u *army.Unit, row *data.Row) {
		if s.start.book.Stragglers[u.ID] = row.Int(1, 0, u.Strength-1); !u.Troops() {
			row.Fault("only infantry and cavalry straggle (C-26.4)")
		}
	})
	each("extensions", func(u *army.Unit, row *data.Row) { s.loadExtensions(scenario, u, row) })
	each("facing", func(u *army.Unit, row *data.Row) {
		dir, named := tactics.ParsePoint(row.Word(1))
		if s.start.facing[u.ID] = dir; !named {
			row.Fault("%q should be N, NE, SE, S, SW or NW", row.Word(1))
		}
	})
	for _, row := range set.Table("standing") {
		s.loadStanding(row)
	}
}

func (s *system) loadExtensions(scenario *setup.Scenario, u *army.Unit, row *data.Row) {
	cells := scenario.Field.Cells(row, 1)
	present := u.Strength - s.start.book.Stragglers[u.ID]
	if !u.Troops() || u.Status != army.Present || !u.Formation.Deployed() || len(cells) > s.charts.Level(present).MostExtensions() {
		row.Fault("one extension needs foot on the map of level B, and two need level A (C-17.0)")
		return
	}
	for i, c := range cells {
		if scenario.Field.Distance(c, u.At) != 1 {
			row.FaultAt(i+1, "%s is not next to %s (C-17.0)", scenario.Field.Name(c), u.Name)
		}
		part := &scenario.SetUp[s.counters[u.ID].spares[i]]
		part.Status, part.At, part.Under, part.Formation, scenario.Rows[part.ID] = army.Present, c, u.Under, u.Formation, row
	}
}

// faceFront turns each piece that is set up as the scenario says, or else toward
// the nearest enemy unit, or else toward an entry of his.
func (b battle) faceFront() {
	for u := range b.game.All() {
		if !u.Active() {
			continue
		}
		if entries := b.game.Home(u.Side.Enemy()).Entries; entries != nil {
			u.Facing = b.game.Field.Bearing(u.At, nearest(b.game.Field, u.At, entries))
		}
		u.Facing = tactics.FacingEnemy(b.game, u, u.At)
		for other := range b.game.In(u.At) {
			if dir, given := b.sys.start.facing[other.ID]; given {
				u.Facing = dir
			}
		}
	}
}

// nearest returns the first of the cells that are nearest to one.
func nearest(f *field.Field, to field.Cell, cells []field.Cell) field.Cell {
	return slices.MinFunc(cells, func(a, b field.Cell) int { return f.Distance(a, to) - f.Distance(b, to) })
}

// loadStanding reads a side, a standing order and the value with which it begins.
func (s *system) loadStanding(row *data.Row) {
	var names []string
	for _, d := range decisions() {
		names = append(names, d.Name)
	}
	side, d := row.Side(0).Index(), decisions()[max(0, row.OneOf(1, names...))]
	if s.start.standing[side] == nil {
		s.start.standing[side] = map[string]string{}
	}
	s.start.standing[side][d.Name] = d.Values[max(0, row.OneOf(2, d.Values...))]
}

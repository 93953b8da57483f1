package thunder

import (
	"strconv"
	"time"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/data"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/setup"
	"adjutant/rules/internal/system/thunder/charts"
)

// Ratings run from 0 to bestRating (C-25.0). Pieces that are not leaders receive orders at plainRating (C-10.5b.1).
const (
	plainRating = 2
	replRating  = 1
)

// generals is what a scenario says of its leaders.
type generals struct {
	leaders, headquarters []army.ID
	ratings               map[army.ID]int
	successors            map[army.ID]army.ID // of corps leaders (C-X.6)
	repls                 map[army.ID]army.ID // the piece that takes a promoted leader's division
	seniority             [2][]army.ID        // T-2.1
	anti                  map[army.ID]int     // T-3.1
	spares                []army.ID           // T-3.2
	wayward               map[army.ID]army.ID // whose orders make him a loose cannon (T-2.9)
	deputy                deputy
	changes               []change
}

// deputy is a leader who is sent ahead to command when another falls (T-2.2).
type deputy struct {
	who, whose army.ID
	entry      field.Cell
	turns      int
	until      time.Time
}

// change is a change of leaders before the scenario begins (T-4.4b).
type change struct {
	old, heir army.ID // no heir means a replacement
	stays     bool    // he has only given up his corps
	when      time.Time
}

func loadGenerals(s *setup.Scenario, set *data.Set) generals {
	g := generals{ratings: map[army.ID]int{}, successors: map[army.ID]army.ID{}, anti: map[army.ID]int{}, wayward: map[army.ID]army.ID{}}
	g.enrol(s)
	for _, row := range set.Table("ratings") {
		for i := 1; i < row.Len(); i++ {
			g.ratings[readLeader(s, row, i)] = row.Int(0, 0, charts.BestRating)
		}
	}
	for _, row := range set.Table("successors") {
		g.successors[readLeader(s, row, 0)] = readLeader(s, row, 1)
	}
	for _, row := range set.Table("seniority") {
		for i, side := 1, row.Side(0).Index(); i < row.Len(); i++ {
			g.seniority[side] = append(g.seniority[side], readLeader(s, row, i))
		}
	}
	for _, row := range set.Table("quirks") {
		g.loadQuirk(s, row)
	}
	for _, row := range set.Table("successions") {
		c := change{old: readLeader(s, row, 0), stays: row.Text(2) == "stays"}
		if row.Word(1) != "-" {
			c.heir = readLeader(s, row, 1)
		}
		if row.Len() > 2 && !c.stays {
			c.when = setup.Time(row, 2)
		}
		g.changes = append(g.changes, c)
	}
	loadAttached(s, set)
	return g
}

func loadAttached(s *setup.Scenario, set *data.Set) {
	for _, row := range set.Table("attached") {
		leader := &s.SetUp[readLeader(s, row, 0)]
		for i := 1; i < row.Len() && leader.ID != army.Nobody; i++ {
			if u := &s.SetUp[readID(s, row, i)]; u.Side == leader.Side && u.Rank < leader.Rank {
				u.Under = leader.ID
			} else {
				row.FaultAt(i, "%s can be attached only to a higher leader of its own side", row.Word(i))
			}
		}
	}
}

// enrol lists the leaders and headquarters, and adds a spare replacement for each division leader.
func (g *generals) enrol(s *setup.Scenario) {
	g.repls = map[army.ID]army.ID{}
	for _, p := range s.Roster.Pieces[1:] {
		if p.Kind == army.HQ {
			g.headquarters = append(g.headquarters, p.ID)
		}
		if p.Kind != army.Leader {
			continue
		}
		g.leaders = append(g.leaders, p.ID)
		if text, given := p.Trait("rating"); given {
			n, err := strconv.Atoi(text)
			if g.ratings[p.ID] = min(max(n, 0), charts.BestRating); err != nil || n != g.ratings[p.ID] {
				p.Row.Fault("rating=%s should be a whole number from 0 to %d", text, charts.BestRating)
			}
		}
		if p.Rank != army.Division || s.SetUp[p.ID].Is(army.Repl) {
			continue
		}
		if repl := s.Spare(army.Piece{Name: p.Name + "-Repl", Side: p.Side, Kind: p.Kind, Rank: p.Rank, Row: p.Row}); repl != army.Nobody {
			g.repls[p.ID], g.leaders = repl, append(g.leaders, repl)
		}
	}
}

func readLeader(s *setup.Scenario, row *data.Row, i int) army.ID {
	id := readID(s, row, i)
	if id != army.Nobody && s.SetUp[id].Kind != army.Leader {
		row.FaultAt(i, "%s is not a leader", row.Word(i))
		return army.Nobody
	}
	return id
}

func (g *generals) loadQuirk(s *setup.Scenario, row *data.Row) {
	quirks := []string{"anti-initiative", "spare", "wayward", "deputy"}
	switch who := readLeader(s, row, 1); quirks[max(0, row.OneOf(0, quirks...))] {
	case "anti-initiative":
		g.anti[who] = row.Int(2, -charts.BestRating, 0)
	case "spare":
		g.spares = append(g.spares, who)
	case "wayward":
		g.wayward[who] = readLeader(s, row, 2)
	default:
		g.deputy = deputy{who, readLeader(s, row, 2), s.Entry(row, 3), row.Int(4, 1, 99), setup.Time(row, 5)}
	}
}

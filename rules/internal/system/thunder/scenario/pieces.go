package scenario

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/data"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/setup"
	"adjutant/rules/internal/system/thunder/charts"
)

// counter holds a piece's ratings and traits, and its links to its spare pieces.
type counter struct {
	Letter charts.Letter
	// WreckPoint is the SP lost that wreck a brigade, or the wrecked brigades that
	// wreck a leader's division; for a leader, 0 leaves that to C-X.4.
	WreckPoint  int
	PlusWeapons bool // it has plus weapons (T-2.5, T-3.5)
	OwnDivision bool // it counts as a division in itself (T-2.7)
	Train       bool // it is the army's train (C-28.3)
	// Optional is true of a brigade that belongs to its division only when it is in the game.
	Optional    bool
	Independent bool // it needs no orders (C-10.5c)

	Parent army.ID   // for an extension or a detachment
	Spares []army.ID // a brigade's extensions, or a battery's detachment
}

// loadCounters rates each piece, and adds to the roster the extensions and detachments that it may put out (C-17.0, C-26.1).
func (t *Tables) loadCounters(s *setup.Scenario, chart *charts.Charts) {
	pieces := s.Roster.Pieces
	t.Counters = make([]counter, len(pieces))
	// Stored games hold pieces by number, and the oldest have no detachment for a small battery. Those are numbered last.
	small := func(p army.Piece) bool { return p.Kind == army.Artillery && p.Full <= 2 }
	first := slices.DeleteFunc(slices.Clone(pieces[1:]), small)
	last := slices.DeleteFunc(slices.Clone(pieces[1:]), func(p army.Piece) bool { return !small(p) })
	for _, p := range slices.Concat(first, last) {
		t.Counters[p.ID] = rate(&p, chart)
		for _, suffix := range spareNames(&p, chart) {
			spare := army.Piece{Name: p.Name + suffix, Side: p.Side, Kind: p.Kind, Quality: p.Quality, Row: p.Row}
			if p.Kind == army.Artillery {
				spare.Full = charts.FullBattery
			}
			id := s.Spare(spare)
			if id == army.Nobody {
				p.Row.Fault("the name %s is needed for a part of %s", spare.Name, p.Name)
				continue
			}
			own := &t.Counters[p.ID]
			own.Spares = append(own.Spares, id)
			t.Counters = append(t.Counters, counter{Letter: own.Letter, PlusWeapons: own.PlusWeapons, Independent: own.Independent, Parent: p.ID})
		}
	}
}

func spareNames(p *army.Piece, chart *charts.Charts) []string {
	switch {
	case p.IsTroops():
		return []string{"-2", "-3"}[:chart.Level(p.Full).MostExtensions()]
	case p.Kind == army.Artillery:
		return []string{"-det"}
	}
	return nil
}

// rate reads a piece's quality and traits (C-X.2, C-X.3).
func rate(p *army.Piece, chart *charts.Charts) counter {
	c := counter{Letter: charts.LetterC, PlusWeapons: p.Has("plus"), OwnDivision: p.Has("alone"), Train: p.Has("train"), Optional: p.Has("optional"), Independent: p.Has("independent")}
	if p.IsTroops() {
		c.Letter = chart.LetterOf[charts.Qualities()[max(0, p.Row.OneOf(3, charts.Qualities()...))]]
		if p.Has("poor") {
			c.Letter = min(c.Letter+1, charts.WorstLetter)
		}
		if text, given := p.Trait("morale"); given {
			i := slices.Index(charts.Letters(), strings.ToUpper(text))
			if c.Letter = charts.Letter(max(0, i)); i < 0 {
				p.Row.Fault("morale=%s should be a letter from A to E", text)
			}
		}
		share := chart.WreckShare[c.Letter.String()]
		if p.Has("brittle") {
			share = chart.WreckShare["brittle"]
		}
		c.WreckPoint = max(1, (p.Full*share+50)/100)
	}
	if text, given := p.Trait("wreck"); given {
		var err error
		if c.WreckPoint, err = strconv.Atoi(text); err != nil || c.WreckPoint < 1 {
			p.Row.Fault("wreck=%s should be a whole number from 1 up", text)
		}
	}
	if p.Kind == army.Wagon && p.Full != 1 {
		p.Row.Fault("a wagon's strength is 1 (C-28.2e)")
	}
	return c
}

// leadership is what a scenario says of its leaders.
type leadership struct {
	Leaders, Headquarters []army.ID
	Ratings               map[army.ID]int
	Successors            map[army.ID]army.ID // of corps leaders (C-X.6)
	Replacements          map[army.ID]army.ID // the piece that takes a promoted leader's division
	Seniority             [2][]army.ID        // T-2.1
	AntiInitiative        map[army.ID]int     // T-3.1
	SpareLeaders          []army.ID           // T-3.2
	LooseCannons          map[army.ID]army.ID // for a leader, the commander whose orders may make him a loose cannon (T-2.9)
	Deputy                deputy
	EarlierChanges        []leaderChange
}

// deputy is a leader who is sent ahead to command when another falls (T-2.2).
type deputy struct {
	Who, Of army.ID
	Entry   field.Cell
	Turns   int
	Until   time.Time
}

// leaderChange is a change of leaders before the scenario begins (T-4.4b).
type leaderChange struct {
	Old, Heir army.ID // no heir means a replacement
	Stays     bool    // the old leader stays in the game, and has only given up his corps
	When      time.Time
}

func loadLeadership(s *setup.Scenario, set *data.Set) leadership {
	g := leadership{Ratings: map[army.ID]int{}, Successors: map[army.ID]army.ID{}, AntiInitiative: map[army.ID]int{}, LooseCannons: map[army.ID]army.ID{}}
	g.listLeaders(s)
	for _, row := range set.Table("ratings") {
		for i := 1; i < row.Len(); i++ {
			g.Ratings[readLeader(s, row, i)] = row.Int(0, 0, charts.BestRating)
		}
	}
	for _, row := range set.Table("successors") {
		g.Successors[readLeader(s, row, 0)] = readLeader(s, row, 1)
	}
	for _, row := range set.Table("seniority") {
		for i, side := 1, row.Side(0).Index(); i < row.Len(); i++ {
			g.Seniority[side] = append(g.Seniority[side], readLeader(s, row, i))
		}
	}
	for _, row := range set.Table("quirks") {
		g.loadQuirk(s, row)
	}
	for _, row := range set.Table("successions") {
		c := leaderChange{Old: readLeader(s, row, 0), Stays: row.Text(2) == "stays"}
		if row.Word(1) != "-" {
			c.Heir = readLeader(s, row, 1)
		}
		if row.Len() > 2 && !c.Stays {
			c.When = setup.Time(row, 2)
		}
		g.EarlierChanges = append(g.EarlierChanges, c)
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

// listLeaders lists the leaders and headquarters, and adds a spare replacement for each division leader.
func (g *leadership) listLeaders(s *setup.Scenario) {
	g.Replacements = map[army.ID]army.ID{}
	for _, p := range s.Roster.Pieces[1:] {
		if p.Kind == army.HQ {
			g.Headquarters = append(g.Headquarters, p.ID)
		}
		if p.Kind != army.Leader {
			continue
		}
		g.Leaders = append(g.Leaders, p.ID)
		if text, given := p.Trait("rating"); given {
			n, err := strconv.Atoi(text)
			if g.Ratings[p.ID] = min(max(n, 0), charts.BestRating); err != nil || n != g.Ratings[p.ID] {
				p.Row.Fault("rating=%s should be a whole number from 0 to %d", text, charts.BestRating)
			}
		}
		if p.Rank != army.Division || s.SetUp[p.ID].Is(army.Repl) {
			continue
		}
		if repl := s.Spare(army.Piece{Name: p.Name + "-Repl", Side: p.Side, Kind: p.Kind, Rank: p.Rank, Row: p.Row}); repl != army.Nobody {
			g.Replacements[p.ID], g.Leaders = repl, append(g.Leaders, repl)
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

func (g *leadership) loadQuirk(s *setup.Scenario, row *data.Row) {
	quirks := []string{"anti-initiative", "spare", "wayward", "deputy"}
	switch who := readLeader(s, row, 1); quirks[max(0, row.OneOf(0, quirks...))] {
	case "anti-initiative":
		g.AntiInitiative[who] = row.Int(2, -charts.BestRating, 0)
	case "spare":
		g.SpareLeaders = append(g.SpareLeaders, who)
	case "wayward":
		g.LooseCannons[who] = readLeader(s, row, 2)
	default:
		g.Deputy = deputy{who, readLeader(s, row, 2), s.Entry(row, 3), row.Int(4, 1, 99), setup.Time(row, 5)}
	}
}

// readID reads field i as a piece. After a fault it returns army.Nobody.
func readID(s *setup.Scenario, row *data.Row, i int) army.ID {
	if p := s.Roster.Named(row, i); p != nil {
		return p.ID
	}
	return army.Nobody
}

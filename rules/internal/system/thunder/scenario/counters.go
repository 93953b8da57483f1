package scenario

import (
	"slices"
	"strconv"
	"strings"

	"adjutant/rules/internal/army"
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
	for _, p := range pieces[1:] {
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
	case p.Troops():
		return []string{"-2", "-3"}[:chart.Level(p.Full).MostExtensions()]
	case p.Kind == army.Artillery && p.Full > 2:
		return []string{"-det"}
	}
	return nil
}

// rate reads a piece's quality and traits (C-X.2, C-X.3).
func rate(p *army.Piece, chart *charts.Charts) counter {
	c := counter{Letter: charts.LetterC, PlusWeapons: p.Has("plus"), OwnDivision: p.Has("alone"), Train: p.Has("train"), Optional: p.Has("optional"), Independent: p.Has("independent")}
	if p.Troops() {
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

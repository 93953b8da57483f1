package thunder

import (
	"slices"
	"strconv"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/setup"
	"adjutant/rules/internal/system/thunder/charts"
)

// counter is what the charts make of one piece, and how it is tied to others.
type counter struct {
	letter charts.Letter
	// wreck is the SP lost that wreck a brigade, or the wrecked brigades that
	// wreck a leader's division; for a leader, 0 leaves that to C-X.4.
	wreck int
	plus  bool // it has plus weapons (T-2.5, T-3.5)
	alone bool // it is a division to itself (T-2.7)
	train bool // it is the army's train (C-28.3)
	// optional is true of a brigade that belongs to its division only when it is in the game.
	optional bool

	parent army.ID   // of a spare piece
	spares []army.ID // a brigade's extensions, or a battery's detachment
}

// loadCounters rates each piece, and adds the spare ones that it may put out (C-17.0, C-26.1).
func (s *system) loadCounters(scenario *setup.Scenario) {
	pieces := scenario.Roster.Pieces
	s.counters = make([]counter, len(pieces))
	for _, p := range pieces[1:] {
		s.counters[p.ID] = s.rate(&p)
		for _, suffix := range s.spareNames(&p) {
			spare := army.Piece{Name: p.Name + suffix, Side: p.Side, Kind: p.Kind, Quality: p.Quality, Row: p.Row}
			if p.Kind == army.Artillery {
				spare.Full = charts.FullBattery
			}
			id := scenario.Spare(spare)
			if id == army.Nobody {
				p.Row.Fault("the name %s is needed for a part of %s", spare.Name, p.Name)
				continue
			}
			own := &s.counters[p.ID]
			own.spares = append(own.spares, id)
			s.counters = append(s.counters, counter{letter: own.letter, plus: own.plus, parent: p.ID})
		}
	}
}

func (s *system) spareNames(p *army.Piece) []string {
	switch {
	case p.Troops():
		return []string{"-2", "-3"}[:s.charts.Level(p.Full).MostExtensions()]
	case p.Kind == army.Artillery && p.Full > 2:
		return []string{"-det"}
	}
	return nil
}

// rate reads a piece's quality and traits (C-X.2, C-X.3).
func (s *system) rate(p *army.Piece) counter {
	has := func(trait string) bool { _, is := p.Trait(trait); return is }
	c := counter{letter: charts.LetterC, plus: has("plus"), alone: has("alone"), train: has("train"), optional: has("optional")}
	if p.Troops() {
		c.letter = s.charts.LetterOf[charts.Qualities()[max(0, p.Row.OneOf(3, charts.Qualities()...))]]
		if has("poor") {
			c.letter = min(c.letter+1, charts.WorstLetter)
		}
		if text, given := p.Trait("morale"); given {
			i := slices.Index(charts.Letters(), strings.ToUpper(text))
			if c.letter = charts.Letter(max(0, i)); i < 0 {
				p.Row.Fault("morale=%s should be a letter from A to E", text)
			}
		}
		share := s.charts.WreckShare[c.letter.String()]
		if has("brittle") {
			share = s.charts.WreckShare["brittle"]
		}
		c.wreck = max(1, (p.Full*share+50)/100)
	}
	if text, given := p.Trait("wreck"); given {
		var err error
		if c.wreck, err = strconv.Atoi(text); err != nil || c.wreck < 1 {
			p.Row.Fault("wreck=%s should be a whole number from 1 up", text)
		}
	}
	if p.Kind == army.Wagon && p.Full != 1 {
		p.Row.Fault("a wagon's strength is 1 (C-28.2e)")
	}
	return c
}

package states

import (
	"fmt"
	"strconv"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/turn"
)

// Traits lists the traits that an army file may give to this system's pieces.
func Traits() []army.Trait {
	leader, battery := []army.Kind{army.Leader}, []army.Kind{army.Artillery}
	return []army.Trait{
		{Name: "radius", Value: "N", For: leader},
		{Name: "tactical", Value: "N", For: leader},
		{Name: "initiative", Value: "N", For: leader},
		{Name: "artillery", For: leader},
		{Name: "range", Value: "N", For: battery},
		{Name: "heavy", For: battery},
		{Name: "horse", For: battery},
	}
}

// rating is what is printed on a counter besides its strength (S-1, S-17).
type rating struct {
	radius, tactical, initiative int
	morale, maxRange             int
	heavy, horse                 bool
	artilleryLeader              bool
}

// maxLevels is the most strength levels that a unit can have, since they are lettered from A to Z.
const maxLevels = 26

// readRating reads a piece's quality and traits: a leader's radius=, tactical=,
// initiative= and "artillery"; a battery's range=, "heavy" and "horse".
func (s *system) readRating(p *army.Piece) rating {
	number := func(trait string, least, most int) int {
		text, _ := p.Trait(trait)
		n, err := strconv.Atoi(text)
		if err != nil || n < least || n > most {
			p.Row.Fault("%s needs the trait %s=N, with N from %d to %d", p.Name, trait, least, most)
		}
		return n
	}
	var r rating
	switch p.Kind {
	case army.Leader:
		r.radius, r.tactical, r.initiative = number("radius", 0, 99), number("tactical", 0, 9), number("initiative", 1, die)
		r.artilleryLeader = p.Has("artillery")
	case army.Artillery:
		r.maxRange, r.heavy, r.horse = number("range", 1, 9), p.Has("heavy"), p.Has("horse")
	case army.Wagon:
		p.Row.Fault("this rule system has no wagons")
	}
	if p.IsCombatUnit() {
		p.CheckQuality(army.Qualities()...)
		r.morale = s.morale[p.Quality]
	}
	if p.Kind != army.Leader && p.Superior == army.Nobody {
		p.Row.Fault("%s needs a leader (S-2)", p.Name)
	}
	if p.Full > maxLevels {
		p.Row.Fault("a unit's strength is at most %d", maxLevels)
	}
	return r
}

// formationOf returns the leader with whom a piece is activated. That is its highest leader below the army commander,
// whose own formation is only the troops directly under him (S-2).
func formationOf(g *turn.Game, u *army.Unit) *army.Unit {
	for u.Under != army.Nobody && (u.Kind != army.Leader || g.Unit(u.Under).Rank < army.Commander) {
		u = g.Unit(u.Under)
	}
	return u
}

// morale returns a unit's morale, which falls by one for each quarter of its full strength that it has lost (S-38).
func (b battle) morale(u *army.Unit) int {
	return max(1, b.rating(u).morale-4*(u.Full-u.Strength)/u.Full)
}

// level returns the letter of a unit's present strength level.
func level(u *army.Unit) string { return string(rune('A' + u.Full - u.Strength)) }

// takeHits takes a unit down one strength level for each hit (S-20).
func takeHits(g *turn.Game, u *army.Unit, hits int) {
	if hits = min(hits, u.Strength); hits == 0 {
		return
	}
	e, was := g.EventOf(core.EventLoss, "S-20", u, ""), level(u)
	e.Loss = hits
	if u.Strength -= hits; u.Strength > 0 {
		e.Text = fmt.Sprintf("%s loses %s, from %s to %s, and has strength %d.", u.Name, countText(hits, "step"), was, level(u), u.Strength)
	} else {
		e.Kind, e.Text = core.EventEliminated, u.Name+" loses its last step, and is eliminated."
		g.Remove(u, army.Eliminated)
		u.Marks &^= army.Paroled
	}
	g.Emit(e)
}

// Broken reports whether a unit is down to half its full strength (S-38).
func (s *system) Broken(_ *turn.Game, u *army.Unit) bool {
	return u.IsTroops() && 2*u.Strength <= u.Full
}

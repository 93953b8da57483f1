package brigade

import (
	"strconv"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// rating holds the values on a piece's counter, other than its strength.
type rating struct {
	morale      int
	shattered   int // the piece is shattered at or below this strength
	independent bool
}

// Traits lists the traits that an army file may give to this system's pieces.
func Traits() []army.Trait {
	return []army.Trait{{Name: "independent"}, {Name: "shattered", Value: "N"}}
}

// readRating reads a piece's quality and traits. The trait "shattered=N" gives the strength on the back of its counter,
// which is otherwise half its full strength.
func (s *system) readRating(p *army.Piece) rating {
	r := rating{independent: p.Has("independent")}
	if p.IsCombatUnit() {
		p.CheckQuality(army.Qualities()...)
		r.morale = s.morale[p.Quality]
	}
	if p.IsTroops() {
		r.shattered = p.Full / 2
	}
	if text, given := p.Trait("shattered"); given {
		n, err := strconv.Atoi(text)
		if r.shattered = n; err != nil || n < 0 || n >= p.Full || !p.IsTroops() {
			p.Row.Fault("shattered=%s should be a strength below the full one, of infantry or cavalry", text)
		}
	}
	if p.Kind == army.Wagon && p.Full != 1 {
		p.Row.Fault("a wagon's strength is 1 (B-2.31d)")
	}
	return r
}

// onFoot reports whether a unit follows the rules for infantry, as dismounted cavalry does (B-2.31b).
func onFoot(u *army.Unit) bool { return u.Kind == army.Infantry || u.Formation == army.Dismounted }

// Broken reports whether a unit is shattered (B-1.14a).
func (s *system) Broken(_ *turn.Game, u *army.Unit) bool {
	return u.IsTroops() && u.Strength <= s.ratings[u.ID].shattered
}

// Fits allows one combat unit to a hex, and any number of leaders (B-1.11). Only
// a combat unit can enter the hex of a lone enemy leader, whom it displaces (B-13.2).
func (s *system) Fits(g *turn.Game, u *army.Unit, c field.Cell) bool {
	for other := range g.In(c) {
		enemy := other.Side != u.Side && !other.Is(army.Overrun)
		if other.ID != u.ID && (u.IsCombatUnit() && other.IsCombatUnit() || !u.IsCombatUnit() && enemy) {
			return false
		}
	}
	return true
}

// Controls gives an unrouted combat unit a zone of control, except into or across prohibited terrain (B-1.12a).
func (s *system) Controls(g *turn.Game, u *army.Unit, c field.Cell) bool {
	return !u.Is(army.Routed) && (!s.terrain.Prohibits || s.terrain.Open(g.Field, u.At, c))
}

// takeLoss takes strength from a unit, and reports whether it survives (B-1.13, B-2.31d).
func takeLoss(g *turn.Game, u *army.Unit, loss int) bool {
	survives := tactics.Weaken(g, u, loss, "B-1.14a")
	if !survives {
		eliminate(g, u, "B-1.13", u.Name+" is destroyed.")
	}
	return survives
}

// eliminate removes a unit, and makes the leaders in its hex check for casualties (B-13.1a).
func eliminate(g *turn.Game, u *army.Unit, rule, text string) {
	checkLeaders(g, u)
	tactics.Destroy(g, u, rule, text)
}

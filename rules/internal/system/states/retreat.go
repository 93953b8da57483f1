package states

import (
	"cmp"
	"fmt"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// assaultHits applies the hits of an assault. Infantry is first offered a retreat, which may avoid one hit (S-33), and
// any unit that is out of command must make one (S-35).
type assaultHits struct {
	Unit army.ID      `json:"unit"`
	By   army.ID      `json:"by"`
	From []field.Cell `json:"from"`
	Hits int          `json:"hits"`
}

func (h assaultHits) Run(g *turn.Game) {
	b, u := battleOf(g), g.Unit(h.Unit)
	if h.Hits == 0 {
		return
	}
	if u.Kind != army.Infantry && !u.Is(army.OutOfCommand) {
		g.Push(stand{u.ID, h.Hits})
		return
	}
	morale := b.morale(u)
	c := turn.Melee{
		Attacker: g.Unit(h.By), Defender: u, Decision: "retreat", Rule: "S-33", Paths: b.retreatPaths(u, h.From), StaffRetreats: b.prefersRetreat(u, h.Hits),
		Threat: fmt.Sprintf("%s in %s has taken %s from %s.", u.Name, g.Field.Name(u.At), countText(h.Hits, "hit"), g.Unit(h.By).Name),
		Odds: func() string {
			return fmt.Sprintf("If it stands, its strength goes from %d to %d.", u.Strength, max(0, u.Strength-h.Hits))
		},
		Terms:   fmt.Sprintf("one area, and then avoids one hit on a roll of %d or less", morale),
		Scored:  true,
		Stand:   stand{u.ID, h.Hits},
		Retreat: func(to field.Cell) turn.Step { return fallBack{u.ID, h.Hits, to} },
	}
	if c.Paths == nil {
		c.Denied = []*core.Refusal{core.Refuse("S-33", "%s has no area to retreat to", u.Name)}
	} else if u.Is(army.OutOfCommand) {
		c.Stand, c.StaffRetreats = nil, true
		c.Denied = []*core.Refusal{core.Refuse("S-35", "%s is out of command, and must retreat", u.Name).Try(`Write "%s retreat".`, u.Name)}
	}
	tactics.Handshake(g, []turn.Melee{c})
}

// prefersRetreat is the staff's choice. It retreats to save a step, unless the unit holds an objective and the
// hits will not shatter it.
func (b battle) prefersRetreat(u *army.Unit, hits int) bool {
	after := *u
	after.Strength -= hits
	_, scores := b.game.Holders[u.At]
	return !scores || b.sys.Broken(b.game, &after)
}

// retreatPaths returns the neighbouring areas that a unit fits in and that are farther from the attackers in from.
// Those with the fewest enemies next to them come first, and then those nearest to the unit's own edge.
func (b battle) retreatPaths(u *army.Unit, from []field.Cell) []turn.RetreatPath {
	g := b.game
	if !u.Active() {
		return nil
	}
	var routes []turn.RetreatPath
	for _, l := range g.Field.Links(u.At) {
		if g.Field.Nearest(l.To, from) > g.Field.Nearest(u.At, from) && b.sys.Fits(g, u, l.To) {
			routes = append(routes, turn.RetreatPath{Path: []field.Cell{l.To}})
		}
	}
	home := g.Home(u.Side).Steps
	threats := func(e turn.RetreatPath) int { return len(slices.Collect(g.Around(u.Side.Enemy(), e.End()))) }
	slices.SortStableFunc(routes, func(one, other turn.RetreatPath) int {
		return cmp.Or(threats(one)-threats(other), int(home[one.End()]-home[other.End()]))
	})
	return routes
}

// retreatTo moves a unit one area, and turns it to face the area that it has left.
func retreatTo(g *turn.Game, u *army.Unit, to field.Cell, rule string) {
	from := u.At
	relocate(g, u, core.EventRetreat, rule, "retreats to", to)
	turnTo(g, u, from)
}

// stand applies every hit to a unit that does not retreat, even one that has just surrendered (S-30).
type stand struct {
	Unit army.ID `json:"unit"`
	Hits int     `json:"hits"`
}

func (s stand) Run(g *turn.Game) {
	if u := g.Unit(s.Unit); u.Status == army.Present {
		takeHits(g, u, s.Hits)
	}
}

// fallBack retreats a unit, which then rolls to avoid one hit against the morale that it had before the hits (S-34).
type fallBack struct {
	Unit army.ID    `json:"unit"`
	Hits int        `json:"hits"`
	To   field.Cell `json:"to"`
}

func (f fallBack) Run(g *turn.Game) {
	b, u := battleOf(g), g.Unit(f.Unit)
	if !u.Active() || !b.sys.Fits(g, u, f.To) {
		g.Push(stand{f.Unit, f.Hits})
		return
	}
	retreatTo(g, u, f.To, "S-33")
	roll, morale, result := g.Roll(die), b.morale(u), "fails to avoid a hit"
	if roll <= morale {
		f.Hits, result = f.Hits-1, "avoids one hit"
	}
	g.Emit(core.Event{
		Kind: core.EventMorale, Rule: "S-34", Side: u.Side, Units: []string{u.Name}, Dice: []int{roll},
		Text: u.Name + " " + result + ".", Working: fmt.Sprintf("roll %d against morale %d", roll, morale),
	})
	takeHits(g, u, f.Hits)
	g.Push(tactics.Displace{Side: u.Side.Enemy()})
}

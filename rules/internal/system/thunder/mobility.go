package thunder

import (
	"math/bits"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/system/thunder/charts"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// mobilityRules works out movement allowances, and what a change of formation or an entry costs.
type mobilityRules struct {
	game   *turn.Game
	charts *charts.Charts
	state  *battleState
	units  *unitRules
}

// The reasons why a step is forbidden.
var (
	barEnemy        = turn.Bar{Rule: "C-16.1", Why: "can enter the enemy's hex only by close combat", Hint: `Move next to it, and add "melee".`}
	barUnlimbered   = turn.Bar{Rule: "C-11.1", Why: "is unlimbered, and cannot move", Hint: `Begin its order with "limber".`}
	barRouted       = turn.Bar{Rule: "C-24.1a", Why: "is routed, and cannot move by choice", Hint: "It must rally first."}
	barRoutedFriend = turn.Bar{Rule: "C-24.3.1", Why: "would be routed by entering a routed friend's hex", Hint: "Go round."}
	barZoneToZone   = turn.Bar{Rule: "C-14.1.1", Why: "cannot step from one enemy zone of control into another", Hint: "Step clear first."}
	barOffRoad      = turn.Bar{Rule: "C-28.3", Why: "must keep to primary and secondary roads"}
)

// allowance is a piece's movement for the turn (C-16.2, C-24.1a, C-18.0b).
func (r *mobilityRules) allowance(u *army.Unit) int {
	allowance := r.charts.Rates[charts.ModeOf(u)].Allowance
	if u.Is(army.Disorganized) {
		allowance /= 2
	}
	if u.Formation == army.Column {
		allowance += forcedMarchBonus * bits.OnesCount8(uint8(r.state.Flags[u.ID]&(forceMarched|forceMarchedTwice)))
	}
	return allowance
}

// Mobility implements turn.System.
func (s *system) Mobility(g *turn.Game, u *army.Unit) turn.Mobility {
	b := on(g)
	w := &stepPricer{game: g, charts: s.charts, mobility: &b.mobility, u: u, mode: charts.ModeOf(u), train: s.scenario.Counters[u.ID].Train, restrained: b.limits.stepBar(u)}
	if g.Now().Is("rain") && u.Kind != army.Cavalry && u.Fights() { // T-4.1
		w.mud = mp
	}
	return turn.Mobility{Allowance: b.mobility.allowance(u), Per: mp, Rates: field.Rates{Cheapest: s.charts.Rates[w.mode].Cheapest}, Terrain: w.ground, Enemy: w.step}
}

// stepPricer prices one piece's steps.
type stepPricer struct {
	game       *turn.Game
	charts     *charts.Charts
	mobility   *mobilityRules
	u          *army.Unit
	mode       charts.Mode
	mud        int  // what rain adds off the road
	train      bool // it is an army train
	restrained func(field.Cell, field.Link) *turn.Bar
}

func (w *stepPricer) ground(from field.Cell, l field.Link) int {
	return w.charts.Cost(w.game.Field, w.mode, from, l, w.mud)
}

func (w *stepPricer) step(from field.Cell, l field.Link) (extra int, stop bool, bar *turn.Bar) {
	u, enemy := w.u, w.u.Side.Enemy()
	top := topUnit(w.game, l.To)
	stop = tactics.Zone(w.game, enemy, l.To) != nil // C-14.1
	switch {
	case u.Formation == army.Unlimbered:
		bar = &barUnlimbered
	case u.Is(army.Routed):
		bar = &barRouted
	case top != nil && top.Side == enemy, !isUnit(u) && enemyIn(w.game, u.Side, l.To):
		bar = &barEnemy
	case top != nil && top.Is(army.Routed) && isUnit(u):
		bar = &barRoutedFriend
	case stop && tactics.Zone(w.game, enemy, from) != nil:
		bar = &barZoneToZone
	case w.train && !w.charts.Highway(w.game.Field, from, l) && w.charts.OnHighway(w.game.Field, from):
		bar = &barOffRoad
	case w.restrained != nil:
		bar = w.restrained(from, l)
	}
	if u.Spent == 0 && from == u.At { // C-16.1e: the first step costs no more than all it has
		extra = min(0, w.mobility.allowance(u)-w.ground(from, l))
	}
	return extra, stop, bar
}

// enemyIn reports whether a side's enemy has any piece in a hex.
func enemyIn(g *turn.Game, side core.Side, c field.Cell) bool {
	for u := range g.In(c) {
		if u.Side != side {
			return true
		}
	}
	return false
}

// Controls gives line and unlimbered units a zone in their three front hexes (C-14.0).
func (*system) Controls(g *turn.Game, u *army.Unit, c field.Cell) bool {
	return u.Formation.Deployed() && !u.Is(army.Routed) && tactics.Ahead(g, u, c)
}

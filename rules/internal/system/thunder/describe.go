package thunder

import (
	"fmt"
	"slices"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/system/thunder/charts"
	"adjutant/rules/internal/system/thunder/scenario"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// viewRules words what a viewer may know of the pieces and their orders.
type viewRules struct {
	game     *turn.Game
	charts   *charts.Charts
	scenario *scenario.Tables
	state    *battleState
	command  *commandState
	units    *unitRules
	chain    *chainRules
	orders   *orderRules
	limits   *limitRules
	supply   *supplyRules
	arrivals *arrivalRules
	victory  *victoryRules
}

// describe completes a view with what its viewer may know of each piece (C-9.0a, C-9.0b).
func describe(g *turn.Game, v *core.View) {
	b := on(g)
	describeOrders(g, v)
	tactics.ShowFacing(g, v)
	v.Counters = slices.DeleteFunc(v.Counters, func(c core.Counter) bool { return b.views.concealed(g.Named(c.Name)) })
	for c, u := range turn.Counters(g, v) {
		if b.state.Redacted[u.Side.Index()] {
			c.Strength, c.Full = 0, 0
		} else if u.Fights() {
			b.views.describeOwn(u, c)
		}
	}
	for i, score := range v.Scores {
		if b.state.Redacted[score.Side.Index()] {
			v.Scores[i].Lost = -1
		}
	}
	notes := core.Section{Title: "Sight and ammunition"}
	if limit := b.sight.visibility(); limit < field.Far {
		notes.Lines = append(notes.Lines, fmt.Sprintf("Visibility is %d.", limit))
	}
	for _, side := range core.Sides() {
		if left := b.supply.ammunition(side); left != scenario.Unlimited && !b.state.Redacted[side.Index()] {
			notes.Lines = append(notes.Lines, fmt.Sprintf("The %s guns have %d points left.", side.Title(), left))
		}
	}
	if notes.Lines != nil {
		v.Sections = append(v.Sections, notes)
	}
	describeSetUp(g, v)
}

// concealed reports whether an enemy unit lies beneath another of its arm, and so is not shown (C-9.0b).
func (r *viewRules) concealed(u *army.Unit) bool {
	if !r.state.Redacted[u.Side.Index()] || !u.Active() || !isUnit(u) {
		return false
	}
	units := stackIn(r.game, u.At)
	return units[slices.IndexFunc(units, func(other *army.Unit) bool { return isBattery(other) == isBattery(u) })] != u
}

func (r *viewRules) describeOwn(u *army.Unit, c *core.Counter) {
	state := func(when bool, format string, args ...any) {
		if when {
			c.State = append(c.State, fmt.Sprintf(format, args...))
		}
	}
	if u.Kind == army.Wagon {
		state(u.Orderable() && !r.scenario.Counters[u.ID].Train, "load-%d", wagonLoad-r.state.Issued[u.ID])
		return
	}
	c.Morale, c.Full = r.units.moraleLetter(u).String(), max(c.Full, c.Strength)
	if isBattery(u) {
		state(u.Active() && !r.supply.supplied(u), "out-of-supply")
		return
	}
	if r.units.isBrigade(u) {
		c.Strength = r.units.present(u)
	}
	if u.Orderable() {
		core.SetLevel(c, levelName(r.units.quarters(u)))
	}
	state(r.state.Stragglers[u.ID] > 0, "stragglers-%d", r.state.Stragglers[u.ID])
	state(u.Orderable() && r.units.wrecked(u), "wrecked")
	state(u.Orderable() && r.chain.wreckLevel(u) == 2, "division-wrecked")
}

// levelName spells some quarters as fire levels: 3 are "BC".
func levelName(quarters int) string {
	return strings.Repeat("A", quarters/4) + strings.Repeat("B", quarters%4/2) + strings.Repeat("C", quarters%2)
}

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

// viewRules writes the parts of a view that depend on these rules: the state of each piece, and the order log.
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
		} else if u.IsCombatUnit() {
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

// concealed reports whether an enemy unit is hidden, as troops beneath other troops and guns beneath other guns are (C-9.0b).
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

// describeOrders adds to a view the leaders' ranks, the running result, and the viewer's own order log.
func describeOrders(known *turn.Game, v *core.View) {
	b := on(known)
	for c, u := range turn.Counters(known, v) {
		if u.Kind == army.Leader {
			c.Stars = max(1, int(b.chain.rank(u)-army.Brigade))
		}
		b.views.trimOffers(u, c)
	}
	var sections []core.Section
	for _, side := range core.Sides() {
		whose := ""
		if v.Viewer != core.Viewer(side) {
			whose = " (" + side.Title() + ")"
		}
		if v.Viewer == core.Viewer(side) || v.Viewer == core.Referee || v.Outcome != nil {
			sections = append(sections,
				core.Section{Title: "Command" + whose, Lines: b.views.commandLines(side)},
				core.Section{Title: "Order log" + whose, Lines: b.views.logLines(side)},
				core.Section{Title: "Reinforcements" + whose, Lines: b.views.forceLines(side)},
				core.Section{Title: "Set-up" + whose, Lines: b.setUp.limitLines(side)})
		}
	}
	if v.Outcome == nil && b.scenario.Victory.HasLevels {
		sections = append(sections, core.Section{Title: "Victory", Lines: b.views.victoryLines()})
	}
	v.Sections = slices.DeleteFunc(append(sections, v.Sections...), func(s core.Section) bool { return s.Lines == nil })
}

// describeSetUp offers "place" for the pieces whose set-up the viewer may still change.
func describeSetUp(known *turn.Game, v *core.View) {
	b := on(known)
	for _, p := range v.Prompts {
		if p.Kind != core.PromptTurn || v.Viewer != core.Viewer(p.Side) || b.command.of(p.Side).SetUpOver {
			continue
		}
		for c, u := range turn.Counters(known, v) {
			if row := b.scenario.Deployment[u.ID]; row != nil && row.Freedom() > 0 && c.Side == p.Side && c.At != "" {
				c.Can = append(c.Can, "place")
			}
		}
	}
}

// trimOffers removes from a counter the moves and attacks that may not be possible. Before play, or while its coming hangs on a plot, that is all.
// A piece out of radius or bounds loses its attacks, since the rules may move it first.
func (r *viewRules) trimOffers(u *army.Unit, c *core.Counter) {
	switch {
	case r.game.Mover == "" || r.arrivals.awaitsPlot(u):
		c.Reach, c.Ways, c.Targets, c.Can = nil, nil, nil, nil
	case r.limits.mayBeCompelled(u):
		c.Targets, c.Can = nil, slices.DeleteFunc(c.Can, func(verb string) bool { return verb == "fire" || verb == "melee" })
		for i := range c.Ways {
			c.Ways[i].Targets = nil
		}
	}
}

func (r *viewRules) victoryLines() []string {
	lines := []string{"If the battle ended now, it would be " + r.victory.outcome().Text}
	if r.state.Redacted != [2]bool{} {
		lines = append(lines, "That leaves out the losses that are hidden from you.")
	}
	return lines
}

// commandLines says who can send orders, and which forces have none.
func (r *viewRules) commandLines(side core.Side) []string {
	if r.charts.Orders == nil || r.game.Outcome != nil {
		return nil
	}
	lines := []string{r.commanderText(side)}
	var idle, ratings []string
	for _, u := range r.game.ByIDs(r.scenario.Leaders) {
		if u.Side != side || !u.Orderable() {
			continue
		}
		ratings = append(ratings, fmt.Sprint(u.Name, " ", r.chain.rating(u)))
		if r.orders.holder(u) == u && r.orders.current(u) == nil && len(r.orders.followers(u)) > 1 && r.chain.rank(u) < army.Commander {
			idle = append(idle, u.Name)
		}
	}
	if idle != nil {
		lines = append(lines, "No order in force, so defending in place: "+core.List(idle, "and")+".")
	}
	if ratings != nil {
		lines = append(lines, "Ratings: "+strings.Join(ratings, ", ")+".")
	}
	return lines
}

func (r *viewRules) commanderText(side core.Side) string {
	commander, hq := r.chain.commander(side), r.chain.armyHQ(side)
	if commander == nil {
		return "No army commander is on the field. Leaders can only try their initiative."
	}
	text := fmt.Sprintf("%s commands, with %d command points a turn", commander.Name, r.charts.Orders.Points[r.chain.rating(commander)])
	switch {
	case hq != nil && commander.At != hq.At && r.command.of(side).UsedInPerson:
		return text + ", but can give no order until he is back at " + hq.Name + "."
	case hq != nil && commander.At != hq.At:
		return text + ". Away from " + hq.Name + " he can give one order, in person."
	case hq != nil && r.orders.hqMoving(hq):
		return text + ", but sends nothing until " + hq.Name + " has stood still for a turn."
	}
	return text + "."
}

func (r *viewRules) logLines(side core.Side) []string {
	var lines []string
	for d := range pointers(r.command.of(side).Log) {
		if open := d.Stage.pending() || d.Stage == inForce; open || d.Since >= r.game.Turn-keptTurns && !d.Interim {
			lines = append(lines, r.orders.dispatchTitle(d)+": "+r.orders.logLine(d))
		}
	}
	return lines
}

func (r *viewRules) forceLines(side core.Side) []string {
	var lines []string
	own := r.command.of(side)
	for f := range pointers(own.Forces) {
		if !own.expects(r.game, f) {
			continue
		}
		line := r.arrivals.forceText(f) + "."
		if f.Plot != scenario.NoPlot && !own.SetUpOver {
			line += " It can be plotted to come by " + r.arrivals.entriesFor(f) + "."
		}
		if f.Plot == scenario.MustPlot && !own.SetUpOver {
			line += " Unless it is, it does not come."
		}
		lines = append(lines, line)
	}
	return lines
}

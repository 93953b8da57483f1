package thunder

import (
	"fmt"
	"slices"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/system/thunder/scenario"
	"adjutant/rules/internal/turn"
)

// hideOrders cuts a side's orders, and all that would betray them, from a copy of the game (C-9.0a).
func hideOrders(known *turn.Game, owner core.Side) {
	b := on(known)
	b.arrivals.hideForces(owner)
	*b.command.of(owner) = newSideOrders()
	for i := range known.Units[1:] {
		u := &known.Units[i+1]
		if u.Side != owner {
			continue
		}
		if home := known.SetUp[u.ID].Under; u.Kind != army.Leader && home != army.Nobody && !b.units.isExtension(u) {
			u.Under = b.chain.incumbent(home).ID
		} else if u.Kind == army.Leader && b.chain.rank(u) == army.Division {
			u.Under = b.chain.incumbent(known.SetUp[b.chain.firstHolder(u)].Under).ID
		}
	}
}

// describeOrders adds to a view the leaders' ranks, the standing of the battle, and the viewer's own order log.
func describeOrders(known *turn.Game, v *core.View) {
	b := on(known)
	for i := range v.Counters {
		c := &v.Counters[i]
		u := known.Unit(known.Roster.Find(c.Name).ID)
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
	v.Sections = slices.DeleteFunc(append(sections, v.Sections...), func(s core.Section) bool { return s.Lines == nil || s.Title == "Formation orders" })
}

// trimOffers takes from a counter what it cannot count on: anything before
// play, and attacks by a stray, which may be made to move on.
func (r *viewRules) trimOffers(u *army.Unit, c *core.Counter) {
	switch {
	case r.game.Mover == "":
		c.Reach, c.Ways, c.Targets, c.Can = nil, nil, nil, nil
	case u.Is(army.OutOfCommand) || u.Active() && r.limits.beyondBounds(u, u.At) > 0:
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
	for _, u := range r.game.Each(r.scenario.Leaders) {
		if u.Side != side || !u.Orderable() {
			continue
		}
		if ratings = append(ratings, fmt.Sprint(u.Name, " ", r.chain.rating(u))); r.orders.holder(u) == u && r.orders.current(u) == nil && len(r.orders.followers(u)) > 1 && r.chain.rank(u) < army.Commander {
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
	log := r.command.of(side).Log
	for i := range log {
		d := &log[i]
		if open := d.Stage.pending() || d.Stage == inForce; open || d.Since >= r.game.Turn-keptTurns && !d.Interim {
			lines = append(lines, r.orders.dispatchTitle(d)+": "+r.orders.logLine(d))
		}
	}
	return lines
}

// logLine is an order's line in the log, after its title (C-10.1c).
func (r *orderRules) logLine(d *dispatch) string {
	to, text := r.game.Unit(d.To), d.Text
	switch {
	case d.Parent != 0:
		text += fmt.Sprintf(" (a clause of order %d)", d.Parent)
	case d.From != army.Nobody:
		text += fmt.Sprintf(" (%s, %s, from %s at %s)", d.kind(), strings.ReplaceAll(d.Method, "-", " "), r.game.Unit(d.From).Name, timeText(r.game, d.Sent))
	}
	if to.Status == army.Due && d.Stage == inForce && len(r.followers(to)) == 0 {
		return text + ": on arrival"
	}
	return text + ": " + r.stageText(d)
}

// dispatchTitle names an order by its number and its receiver: "3. Ewell".
func (r *orderRules) dispatchTitle(d *dispatch) string {
	return fmt.Sprintf("%d. %s", d.Number, r.game.Unit(d.To).Name)
}

func (r *orderRules) stageText(d *dispatch) string {
	switch {
	case d.Stage == inTransit && d.Parent != 0:
		return "waiting for that order"
	case d.Stage == inTransit && d.Due > len(r.game.Track):
		return "on its way, and too late to arrive"
	case d.Stage == inTransit:
		return "due at " + timeText(r.game, d.Due)
	case d.Stage.delayed():
		return "delayed (" + string(d.Stage) + ")"
	case d.Stage == accepted && r.waitsFor(d) != "":
		return "accepted, and waiting for " + r.waitsFor(d)
	case d.Stage == inForce && d.Interim:
		return "in force until it is in radius"
	}
	return string(d.Stage)
}

func (r *viewRules) forceLines(side core.Side) []string {
	var lines []string
	own := r.command.of(side)
	for i := range own.Forces {
		f := &own.Forces[i]
		if r.game.Unit(f.Pieces[0]).Status != army.Due {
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

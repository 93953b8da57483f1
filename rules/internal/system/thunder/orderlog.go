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
	b.hideForces(owner)
	*b.command.of(owner) = newSideOrders()
	for i := range b.game.Units[1:] {
		u := &b.game.Units[i+1]
		if u.Side != owner {
			continue
		}
		if home := b.game.SetUp[u.ID].Under; u.Kind != army.Leader && home != army.Nobody && !b.isExtension(u) {
			u.Under = b.incumbent(home).ID
		} else if u.Kind == army.Leader && b.rank(u) == army.Division {
			u.Under = b.incumbent(b.game.SetUp[b.firstHolder(u)].Under).ID
		}
	}
}

// describeOrders adds to a view the leaders' ranks, the standing of the battle, and the viewer's own order log.
func describeOrders(known *turn.Game, v *core.View) {
	b := on(known)
	for i := range v.Counters {
		c := &v.Counters[i]
		u := b.game.Unit(b.game.Roster.Find(c.Name).ID)
		if u.Kind == army.Leader {
			c.Stars = max(1, int(b.rank(u)-army.Brigade))
		}
		b.trimOffers(u, c)
	}
	var sections []core.Section
	for _, side := range core.Sides() {
		whose := ""
		if v.Viewer != core.Viewer(side) {
			whose = " (" + side.Title() + ")"
		}
		if v.Viewer == core.Viewer(side) || v.Viewer == core.Referee || v.Outcome != nil {
			sections = append(sections,
				core.Section{Title: "Command" + whose, Lines: b.commandLines(side)},
				core.Section{Title: "Order log" + whose, Lines: b.logLines(side)},
				core.Section{Title: "Reinforcements" + whose, Lines: b.forceLines(side)},
				core.Section{Title: "Set-up" + whose, Lines: b.limitLines(side)})
		}
	}
	if v.Outcome == nil && b.scenario.Victory.HasLevels {
		sections = append(sections, core.Section{Title: "Victory", Lines: b.victoryLines()})
	}
	v.Sections = slices.DeleteFunc(append(sections, v.Sections...), func(s core.Section) bool { return s.Lines == nil || s.Title == "Formation orders" })
}

// trimOffers takes from a counter what it cannot count on: anything before
// play, and attacks by a stray, which may be made to move on.
func (b battle) trimOffers(u *army.Unit, c *core.Counter) {
	switch {
	case b.game.Mover == "":
		c.Reach, c.Ways, c.Targets, c.Can = nil, nil, nil, nil
	case u.Is(army.OutOfCommand) || u.Active() && b.beyondBounds(u, u.At) > 0:
		c.Targets, c.Can = nil, slices.DeleteFunc(c.Can, func(verb string) bool { return verb == "fire" || verb == "melee" })
		for i := range c.Ways {
			c.Ways[i].Targets = nil
		}
	}
}

func (b battle) victoryLines() []string {
	lines := []string{"If the battle ended now, it would be " + b.outcome().Text}
	if b.state.Redacted != [2]bool{} {
		lines = append(lines, "That leaves out the losses that are hidden from you.")
	}
	return lines
}

// commandLines says who can send orders, and which forces have none.
func (b battle) commandLines(side core.Side) []string {
	if b.charts.Orders == nil || b.game.Outcome != nil {
		return nil
	}
	lines := []string{b.commanderText(side)}
	var idle, ratings []string
	for _, u := range b.game.Each(b.scenario.Leaders) {
		if u.Side != side || !u.Orderable() {
			continue
		}
		if ratings = append(ratings, fmt.Sprint(u.Name, " ", b.rating(u))); b.holder(u) == u && b.current(u) == nil && len(b.followers(u)) > 1 && b.rank(u) < army.Commander {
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

func (b battle) commanderText(side core.Side) string {
	commander, hq := b.commander(side), b.armyHQ(side)
	if commander == nil {
		return "No army commander is on the field. Leaders can only try their initiative."
	}
	text := fmt.Sprintf("%s commands, with %d command points a turn", commander.Name, b.charts.Orders.Points[b.rating(commander)])
	switch {
	case hq != nil && commander.At != hq.At && b.command.of(side).UsedInPerson:
		return text + ", but can give no order until he is back at " + hq.Name + "."
	case hq != nil && commander.At != hq.At:
		return text + ". Away from " + hq.Name + " he can give one order, in person."
	case hq != nil && b.hqMoving(hq):
		return text + ", but sends nothing until " + hq.Name + " has stood still for a turn."
	}
	return text + "."
}

func (b battle) logLines(side core.Side) []string {
	var lines []string
	log := b.command.of(side).Log
	for i := range log {
		d := &log[i]
		if open := d.Stage.pending() || d.Stage == inForce; open || d.Since >= b.game.Turn-keptTurns && !d.Interim {
			lines = append(lines, b.dispatchTitle(d)+": "+b.logLine(d))
		}
	}
	return lines
}

// logLine is an order's line in the log, after its title (C-10.1c).
func (b battle) logLine(d *dispatch) string {
	to, text := b.game.Unit(d.To), d.Text
	switch {
	case d.Parent != 0:
		text += fmt.Sprintf(" (a clause of order %d)", d.Parent)
	case d.From != army.Nobody:
		text += fmt.Sprintf(" (%s, %s, from %s at %s)", d.kind(), strings.ReplaceAll(d.Method, "-", " "), b.game.Unit(d.From).Name, b.timeText(d.Sent))
	}
	if to.Status == army.Due && d.Stage == inForce && len(b.followers(to)) == 0 {
		return text + ": on arrival"
	}
	return text + ": " + b.stageText(d)
}

// dispatchTitle names an order by its number and its receiver: "3. Ewell".
func (b battle) dispatchTitle(d *dispatch) string {
	return fmt.Sprintf("%d. %s", d.Number, b.game.Unit(d.To).Name)
}

func (b battle) stageText(d *dispatch) string {
	switch {
	case d.Stage == inTransit && d.Parent != 0:
		return "waiting for that order"
	case d.Stage == inTransit && d.Due > len(b.game.Track):
		return "on its way, and too late to arrive"
	case d.Stage == inTransit:
		return "due at " + b.timeText(d.Due)
	case d.Stage.delayed():
		return "delayed (" + string(d.Stage) + ")"
	case d.Stage == accepted && b.waitsFor(d) != "":
		return "accepted, and waiting for " + b.waitsFor(d)
	case d.Stage == inForce && d.Interim:
		return "in force until it is in radius"
	}
	return string(d.Stage)
}

func (b battle) forceLines(side core.Side) []string {
	var lines []string
	own := b.command.of(side)
	for i := range own.Forces {
		f := &own.Forces[i]
		if b.game.Unit(f.Pieces[0]).Status != army.Due {
			continue
		}
		line := b.forceText(f) + "."
		if f.Plot != scenario.NoPlot && !own.SetUpOver {
			line += " It can be plotted to come by " + b.entriesFor(f) + "."
		}
		if f.Plot == scenario.MustPlot && !own.SetUpOver {
			line += " Unless it is, it does not come."
		}
		lines = append(lines, line)
	}
	return lines
}

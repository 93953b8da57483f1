package thunder

import (
	"fmt"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/system/thunder/scenario"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// setUpSheet asks the side that moves second for its set-up. The other gives its own in its first sheet.
type setUpSheet turn.Phase

const setUpTitle = "Your set-up"

func (s setUpSheet) Run(g *turn.Game) {
	b := on(g)
	notes := append(b.notes(s.Side), `Your first turn comes later. Write "pass" to keep the set-up as it is.`)
	if !g.AskOrders(setUpTitle, notes, s.Side) {
		return
	}
	b.arrange(s.Side)
	for _, d := range b.takeDirectives(s.Side) {
		if !b.plots(d) {
			g.Skip(g.Unit(d.subject), d.steps[0], notDuringSetUp())
		}
	}
	b.closeSetUp(s.Side)
	for _, o := range g.Take(s.Side, func(*army.Unit, order.Step) bool { return true }) {
		g.Skip(g.Unit(o.Unit), o.Steps[0], notDuringSetUp())
	}
}

// describeSetUp offers "place" before play, and in a sheet that only sets up, nothing else.
func describeSetUp(known *turn.Game, v *core.View) {
	b := on(known)
	for _, p := range v.Prompts {
		if p.Kind != core.PromptTurn || v.Viewer != core.Viewer(p.Side) || b.command.of(p.Side).SetUpOver {
			continue
		}
		for i := range v.Counters {
			c := &v.Counters[i]
			if p.Title == setUpTitle {
				c.Reach, c.Targets, c.Ways, c.Can = nil, nil, nil, nil
			}
			if row := b.scenario.Deployment[b.game.Roster.Find(c.Name).ID]; row != nil && row.Freedom() > 0 && c.Side == p.Side && c.At != "" {
				c.Can = append(c.Can, "place")
			}
		}
	}
}

func notDuringSetUp() *core.Refusal {
	return core.Refuse("T-4.4c", "the battle has not begun, and this sheet only sets up").Try(`Use "place", or write "pass"; keep this line for your first turn.`)
}

// notes says what a side may still do before play, if anything.
func (b battle) notes(side core.Side) []string {
	if b.command.of(side).SetUpOver {
		return nil
	}
	var notes []string
	for u := range b.game.Fighting(side) {
		if b.scenario.Deployment[u.ID] != nil && isUnit(u) {
			notes = append(notes, fmt.Sprintf(`The staff has set up your troops. Before play you may change that for nothing, `+
				`within the limits under "Set-up": write "%s place HEX", with a formation or a facing after it if you like.`, u.Name))
			break
		}
	}
	for _, f := range b.command.of(side).Forces {
		if f.Plot != scenario.NoPlot {
			notes = append(notes, fmt.Sprintf(`Plot your reinforcements now, in secret: write "%s enter LETTER", with an order after it if you like. `+
				`They are listed under "Reinforcements".`, b.game.Unit(f.Pieces[0]).Name))
			break
		}
	}
	return notes
}

// arrange carries out "place" and "lend". The formation and facing that follow "place" belong to it.
func (b battle) arrange(side core.Side) {
	var placing *army.Unit
	wanted := func(u *army.Unit, s order.Step) bool {
		if s.Verb == "place" {
			placing = u
		} else if u != placing || s.Verb != "face" && formationNamed(u, s.Verb) == "" {
			placing = nil
		}
		return placing != nil || s.Verb == "lend"
	}
	var placed []order.Order
	for u, steps := range b.game.Orders(side, turn.NoStaff, wanted) {
		for _, s := range steps {
			if why := b.adjust(u, s); why != nil {
				b.game.Skip(u, s, why)
				break
			}
		}
		placed = append(placed, order.Order{Unit: u.ID, Steps: steps})
	}
	for _, o := range placed {
		u := b.game.Unit(o.Unit)
		if err := tactics.Illegal(b.game, u); err != nil {
			b.game.Skip(u, o.Steps[0], core.Refuse("C-1.4", "%v", err).Try("Choose another hex."))
		} else if u.Active() {
			b.game.EmitOf(core.EventNote, "T-4.4c", u, u.Name+" sets up in "+b.game.Field.Name(u.At)+u.Formation.Phrase()+".")
		}
	}
}

// formationNamed returns the formation that a verb puts a piece in, or none.
func formationNamed(u *army.Unit, verb string) army.Formation {
	fighting, marching := u.Kind.Formations()
	switch verb {
	case "line", "dismount", "unlimber":
		return fighting
	case "column", "mount", "limber":
		return marching
	}
	return ""
}

func (b battle) adjust(u *army.Unit, s order.Step) *core.Refusal {
	row := b.scenario.Deployment[u.ID]
	switch {
	case b.command.of(u.Side).SetUpOver:
		return core.Refuse("T-4.4c", "the set-up is over").Try(`Use "move".`)
	case !u.Active() || row == nil && u.Kind != army.Leader:
		return core.Refuse("T-4.4c", "%s's set-up is not yours to change", u.Name).Try("Leave this out.")
	case s.Verb == "lend":
		return b.lend(u, b.game.Unit(s.Units[0]))
	case s.Verb == "face":
		dir, why := tactics.FaceDirection(b.game, u, s)
		for _, other := range b.stackIn(u.At) {
			other.Facing = dir
		}
		return why
	case s.Verb != "place":
		to := formationNamed(u, s.Verb)
		if to != u.Formation && (row.Formation != "" || b.extensions(u) != nil) {
			return core.Refuse("T-4.4c", "the scenario fixes %s's formation", u.Name).Try("Change it in your first turn.")
		}
		u.Formation = to
	case len(s.Cells) > 0 && s.Cells[0] != u.At:
		return b.relocate(u, row, s.Cells[0])
	}
	return nil
}

// relocate moves a piece within its area. A division leader left alone goes with it.
func (b battle) relocate(u *army.Unit, row *scenario.Placement, to field.Cell) *core.Refusal {
	if row != nil && !row.Allows(b.game.Field, b.game.Units, u.ID)(to) {
		return core.Refuse("C-1.4", "%s must set up %s", u.Name, b.areaText(row)).Try("Choose such a hex.")
	}
	if row == nil && !slices.ContainsFunc(slices.Collect(b.game.In(to)), func(other *army.Unit) bool { return b.game.Serves(other, u.ID) }) {
		return core.Refuse("T-4.4a", "%s must set up with his command", u.Name).Try("Name the hex of one of his pieces.")
	}
	from := u.At
	if u.Facing = tactics.FacingEnemy(b.game, u, to); b.topUnit(to) != nil {
		u.Facing = b.topUnit(to).Facing
	}
	b.game.Place(u, to)
	u.Began = to
	leader := b.game.Unit(u.Under)
	if leader.At == from && !slices.ContainsFunc(slices.Collect(b.game.In(from)), func(other *army.Unit) bool { return other.Under == leader.ID && u.Kind != army.HQ }) {
		b.game.Place(leader, to)
		leader.Began = to
	}
	return nil
}

// lend lets a player choose which of a corps' batteries bear its earlier losses (T-CS.2).
func (b battle) lend(from, to *army.Unit) *core.Refusal {
	if from.Kind != army.Artillery || to.Kind != army.Artillery || !to.Active() || to == from || to.Side != from.Side ||
		b.corpsOf(from) != b.corpsOf(to) || from.Strength < 2 || to.Strength == to.Full {
		return core.Refuse("T-CS.2", "a battery may lend a gun point, but not its last, to one of its own corps that has lost some").Try("Choose two such batteries.")
	}
	moveGunPoints(from, to, 1)
	return nil
}

// limitLines lists the areas within which a side may still move its pieces.
func (b battle) limitLines(side core.Side) []string {
	var areas []string
	names := map[string][]string{}
	for u := range b.game.Active(side) {
		if row := b.scenario.Deployment[u.ID]; row != nil && row.Freedom() > 0 && !b.command.of(side).SetUpOver {
			where := b.areaText(row)
			if names[where] == nil {
				areas = append(areas, where)
			}
			names[where] = append(names[where], u.Name)
		}
	}
	for i, where := range areas {
		areas[i] = core.List(names[where], "and") + ": " + where
	}
	return areas
}

// placeLeaders sets up each leader whom no row places with his headquarters, or
// else with the midmost of his brigades (T-4.4a).
func (b battle) placeLeaders() {
	for _, leader := range b.game.Each(b.scenario.Leaders) {
		if leader.Status != army.Absent {
			continue
		}
		if hq := b.hqOf(leader); hq != nil {
			b.game.Place(leader, hq.At)
		} else if posts := b.bestPosts(leader, field.Nowhere); b.rank(leader) == army.Division && posts != nil {
			b.game.Place(leader, posts[0].At)
		}
	}
}

// setFacings turns each piece that is set up as the scenario says, or else toward
// the nearest enemy unit, or else toward an entry of his.
func (b battle) setFacings() {
	for u := range b.game.All() {
		if !u.Active() {
			continue
		}
		if entries := b.game.Home(u.Side.Enemy()).Entries; entries != nil {
			u.Facing = b.game.Field.Bearing(u.At, nearest(b.game.Field, u.At, entries))
		}
		u.Facing = tactics.FacingEnemy(b.game, u, u.At)
		for other := range b.game.In(u.At) {
			if dir, given := b.scenario.Facing[other.ID]; given {
				u.Facing = dir
			}
		}
	}
}

package thunder

import (
	"fmt"
	"slices"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/data"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/setup"
	"adjutant/rules/internal/system/thunder/scenario"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// setUpRules readies the pieces before play, and lets a player change their set-up (T-4.4).
type setUpRules struct {
	game     *turn.Game
	scenario *scenario.Tables
	command  *commandState
	given    []givenOrder
	units    *unitRules
	chain    *chainRules
	radius   *radiusRules
	missions *missionRules
}

// setUpSheet asks a side for its set-up. The side that opens gives its own in its first sheet, unless it must roll for a force before that.
type setUpSheet turn.Phase

func (s setUpSheet) Run(g *turn.Game) {
	b := on(g)
	notes := append(b.setUp.notes(s.Side), `Your first turn comes later. Write "pass" to keep the set-up as it is.`)
	if !g.AskOrders("Your set-up", notes, s.Side) {
		return
	}
	b.setUp.arrange(s.Side)
	for _, d := range b.takeDirectives(s.Side) {
		if !b.arrivals.plots(d) {
			g.Skip(g.Unit(d.subject), d.steps[0], notDuringSetUp())
		}
	}
	b.arrivals.closeSetUp(s.Side)
	for _, o := range g.Take(s.Side, func(*army.Unit, order.Step) bool { return true }) {
		g.Skip(g.Unit(o.Unit), o.Steps[0], notDuringSetUp())
	}
}

func notDuringSetUp() *core.Refusal {
	return core.Refuse("T-4.4c", "the battle has not begun, and this sheet only sets up").Try(`Use "place", or write "pass"; keep this line for your first turn.`)
}

// notes tells a side what it may still do before play. It returns nil if there is nothing.
func (r *setUpRules) notes(side core.Side) []string {
	if r.command.of(side).SetUpOver {
		return nil
	}
	var notes []string
	for u := range r.game.CombatUnits(side) {
		if r.scenario.Deployment[u.ID] != nil && isUnit(u) {
			notes = append(notes, fmt.Sprintf(`The staff has set up your troops. Before play you may change that for nothing, `+
				`within the limits under "Set-up": write "%s place HEX", with a formation or a facing after it if you like.`, u.Name))
			break
		}
	}
	for _, f := range r.command.of(side).Forces {
		withOrder := ", with an order after it if you like"
		if f.Plot == scenario.EntryOnly {
			withOrder = ""
		}
		if f.Plot != scenario.NoPlot {
			notes = append(notes, fmt.Sprintf(`Plot your reinforcements now, in secret: write "%s enter LETTER"%s. `+
				`They are listed under "Reinforcements".`, r.game.Unit(f.Pieces[0]).Name, withOrder))
			break
		}
	}
	return notes
}

// arrange carries out a side's "place" and "lend" lines. A formation or a facing written after "place" is part of the set-up.
func (r *setUpRules) arrange(side core.Side) {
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
	for u, steps := range r.game.Orders(side, turn.NoStaff, wanted) {
		for _, s := range steps {
			if why := r.adjust(u, s); why != nil {
				r.game.Skip(u, s, why)
				break
			}
		}
		placed = append(placed, order.Order{Unit: u.ID, Steps: steps})
	}
	for _, o := range placed {
		u := r.game.Unit(o.Unit)
		if why := r.checkPlaced(u, o.Steps); why != nil {
			r.game.Skip(u, o.Steps[0], why)
		} else if u.Active() {
			r.game.EmitOf(core.EventNote, "T-4.4c", u, u.Name+" sets up in "+r.game.Field.Name(u.At)+u.Formation.Phrase()+".")
		}
	}
}

// checkPlaced says why a piece may not stand where the set-up has left it, or which hex its steps have overstacked (C-1.4).
// Stacking is tested here too, since the opener sets up in his first turn, when an overstacked hex may stand (C-12.5).
func (r *setUpRules) checkPlaced(u *army.Unit, steps []order.Step) *core.Refusal {
	if err := tactics.CheckPlacement(r.game, u); err != nil {
		return core.Refuse("C-1.4", "%v", err).Try("Choose another hex.")
	}
	changed := []*army.Unit{u}
	for _, s := range steps {
		if s.Verb == "lend" {
			changed = append(changed, r.game.ByIDs(s.Units)...)
		}
	}
	for _, piece := range changed {
		if isUnit(piece) && piece.Active() && piece.Side == u.Side && !r.command.of(u.Side).SetUpOver && !r.units.roomFor(nil, piece.At) {
			return core.Refuse("C-1.4", "there is no room for %s in %s", names(stackIn(r.game, piece.At)), r.game.Field.Name(piece.At)).Try("Place one of them elsewhere.")
		}
	}
	return nil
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

func (r *setUpRules) adjust(u *army.Unit, s order.Step) *core.Refusal {
	row := r.scenario.Deployment[u.ID]
	onlyTurns := s.Verb == "face" || s.Verb == "place" && (len(s.Cells) == 0 || s.Cells[0] == u.At)
	switch {
	case r.command.of(u.Side).SetUpOver:
		return core.Refuse("T-4.4c", "the set-up is over").Try(`Use "move".`)
	case !u.Active() || row == nil && u.Kind != army.Leader && (!r.units.isExtension(u) || !onlyTurns):
		return core.Refuse("T-4.4c", "%s's set-up is not yours to change", u.Name).Try("Leave this out.")
	case s.Verb == "lend":
		return r.lend(u, r.game.ByIDs(s.Units))
	case s.Verb == "face":
		dir, why := tactics.FaceDirection(r.game, u, s)
		for _, other := range stackIn(r.game, u.At) {
			other.Facing = dir
		}
		return why
	case s.Verb != "place":
		to := formationNamed(u, s.Verb)
		if to != u.Formation && (row.Formation != "" || r.units.extensions(u) != nil) {
			return core.Refuse("T-4.4c", "the scenario fixes %s's formation", u.Name).Try("Change it in your first turn.")
		}
		u.Formation = to
	case len(s.Cells) > 0 && s.Cells[0] != u.At:
		return r.relocate(u, row, s.Cells[0])
	}
	return nil
}

// relocate moves a piece within its area. A division leader left alone goes with it, and so do pieces that had to set up with it.
func (r *setUpRules) relocate(u *army.Unit, row *scenario.Placement, to field.Cell) *core.Refusal {
	if row != nil && !row.Allows(r.game.Field, r.game.Units, u.ID)(to) {
		return core.Refuse("C-1.4", "%s must set up %s", u.Name, r.chain.areaText(row)).Try("Choose such a hex.")
	}
	if row == nil && !slices.ContainsFunc(slices.Collect(r.game.In(to)), func(other *army.Unit) bool { return r.game.ServesUnder(other, u.ID) }) {
		return core.Refuse("T-4.4a", "%s must set up with his command", u.Name).Try("Name the hex of one of his pieces.")
	}
	from := u.At
	if u.Facing = tactics.FacingEnemy(r.game, u, to); topUnit(r.game, to) != nil {
		u.Facing = topUnit(r.game, to).Facing
	}
	r.game.Place(u, to)
	u.Began = to
	leader := r.game.Unit(u.Under)
	if leader.At == from && !slices.ContainsFunc(slices.Collect(r.game.In(from)), func(other *army.Unit) bool { return other.Under == leader.ID && u.Kind != army.HQ }) {
		r.game.Place(leader, to)
		leader.Began = to
	}
	r.bringCompanions(u, from)
	return nil
}

// bringCompanions moves the pieces that may set up in a hex no longer, now that a brigade has left it, to that brigade's new hex.
func (r *setUpRules) bringCompanions(moved *army.Unit, from field.Cell) {
	for _, u := range slices.Collect(r.game.In(from)) {
		row := r.scenario.Deployment[u.ID]
		if row == nil || row.With == army.Nobody {
			continue
		}
		if allows := row.Allows(r.game.Field, r.game.Units, u.ID); !allows(from) && allows(moved.At) {
			r.game.Place(u, moved.At)
			u.Began, u.Facing = moved.At, moved.Facing
		}
	}
}

// lend lets a player choose which of a corps' batteries bear its earlier losses. One that lends its last gun point is gone (T-CS.2).
func (r *setUpRules) lend(from *army.Unit, receivers []*army.Unit) *core.Refusal {
	for _, to := range receivers {
		if !isBattery(from) || !isBattery(to) || !to.Active() || to == from || to.Side != from.Side ||
			r.chain.corpsOf(from) != r.chain.corpsOf(to) || from.Strength == 0 || to.Strength == to.Full {
			return core.Refuse("T-CS.2", "a battery may lend the gun points that it has to others of its own corps, up to what they have lost").Try("Choose such batteries, or lend fewer.")
		}
		moveGunPoints(from, to, 1)
	}
	if from.Strength == 0 {
		r.game.Remove(from, army.Eliminated)
	}
	return nil
}

// limitLines lists the areas within which a side may still move its pieces.
func (r *setUpRules) limitLines(side core.Side) []string {
	var areas []string
	names := map[string][]string{}
	for u := range r.game.Active(side) {
		if row := r.scenario.Deployment[u.ID]; row != nil && row.Freedom() > 0 && !r.command.of(side).SetUpOver {
			where := r.chain.areaText(row)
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

// placeLeaders sets up each leader whom the scenario does not place: with his headquarters, or else his most central brigade (T-4.4a).
func (r *setUpRules) placeLeaders() {
	for _, leader := range r.game.ByIDs(r.scenario.Leaders) {
		if leader.Status != army.Absent {
			continue
		}
		if hq := r.chain.hqOf(leader); hq != nil {
			r.game.Place(leader, hq.At)
		} else if posts := r.radius.bestPosts(leader); r.chain.rank(leader) == army.Division && posts != nil {
			r.game.Place(leader, posts[0].At)
		}
	}
}

// setFacings gives each piece its first facing: as the scenario says, or else toward the nearest enemy unit or enemy entry.
func (r *setUpRules) setFacings() {
	for u := range r.game.All() {
		if !u.Active() {
			continue
		}
		if entries := r.game.Home(u.Side.Enemy()).Entries; entries != nil {
			u.Facing = r.game.Field.Bearing(u.At, nearest(r.game.Field, u.At, entries))
		}
		u.Facing = tactics.FacingEnemy(r.game, u, u.At)
		for other := range r.game.In(u.At) {
			if dir, given := r.scenario.Facing[other.ID]; given {
				u.Facing = dir
			}
		}
	}
}

// givenOrder is an order that a scenario gives before play (C-10.1i).
type givenOrder struct {
	order.Order
	marching      bool     // it holds only for a piece that is yet to come
	unless        []string // the variants under which it is not given
	delayed, held bool     // it begins in delay (T-6.4c); its troops may not move until it starts (T-6.4b)
	interim       bool     // it holds only until its division is in radius (C-10.5a.4)
}

// staffPlan is a row of [designs]: an order that the staff sends from some turn on, when it plays a side by itself.
type staffPlan struct {
	from  int
	order order.Order
}

// loadGivenOrders reads [marching-orders], [orders] and [designs]. Their rows are written like the lines of a sheet.
func (s *system) loadGivenOrders(base *setup.Scenario, set *data.Set) {
	if set.Table("marching-orders") == nil && set.Table("orders") == nil && set.Table("designs") == nil {
		return
	}
	grammar := order.NewGrammar(base.Field, base.Roster, slices.Concat(orderVerbs(), turn.MissionVerbs()))
	read := func(row *data.Row, text string) (order.Order, bool) {
		o, why := order.Reader{Grammar: grammar, InPlay: func(army.ID) bool { return true }}.Parse(text, 0)
		if why != nil {
			row.Fault("%v", why)
			return o, false
		}
		if all := parseDirectives(o.Unit, o.Steps); len(all) != 1 || all[0].goal.Verb == "" || all[0].receivers != nil || o.Unit == army.Nobody {
			row.Fault(`this should be one formation order, such as "Heth attack Gettysburg"`)
			return o, false
		}
		return o, true
	}
	for _, table := range []string{"marching-orders", "orders"} {
		for _, row := range set.Table(table) {
			g := givenOrder{marching: table != "orders"}
			text, unless, _ := strings.Cut(row.Text(0), " unless ")
			g.unless = strings.Fields(unless)
			text, g.delayed = strings.CutSuffix(text, "delayed")
			text, g.held = strings.CutSuffix(text, "held")
			text, g.interim = strings.CutSuffix(text, "interim")
			if o, ok := read(row, text); ok {
				g.Order = o
				s.given = append(s.given, g)
			}
		}
	}
	for _, row := range set.Table("designs") {
		when := setup.Time(row, 0)
		base.Track.RefuseLate(row)
		if o, ok := read(row, row.Text(3)); ok && len(base.Track) > 0 && when.YearDay() >= base.Track[0].Time.YearDay() {
			s.plans = append(s.plans, staffPlan{base.Track.From(when), o})
		}
	}
	slices.SortStableFunc(s.plans, func(d, other staffPlan) int { return d.from - other.from })
}

// giveOrders puts the scenario's orders in the log. Each goes to the leader who now holds the post that it names.
func (r *setUpRules) giveOrders() {
	for _, given := range r.given {
		u := r.chain.incumbent(given.Unit)
		if u.Status == army.Absent || given.marching && u.Status != army.Due || slices.ContainsFunc(given.unless, func(name string) bool { return optionOn(r.game, name) }) {
			continue
		}
		if why := r.missions.giveFree(parseDirectives(u.ID, given.Steps)[0]); why != nil {
			r.game.Skip(u, given.Steps[0], why)
			continue
		}
		if own := r.command.of(u.Side); given.Steps[0].Verb != "attach" {
			d := &own.Log[len(own.Log)-1]
			if d.Held, d.Interim = given.held, given.interim; given.delayed {
				d.Stage = delayed1
			}
		}
	}
	for own := range pointers(r.command.Sides[:]) {
		own.Log = slices.DeleteFunc(own.Log, func(d dispatch) bool { return d.Stage == replaced })
	}
}

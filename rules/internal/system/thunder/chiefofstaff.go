package thunder

import (
	"math/rand/v2"
	"slices"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/system/thunder/charts"
	"adjutant/rules/internal/system/thunder/scenario"
	"adjutant/rules/internal/turn"
)

// chiefOfStaff chooses formation orders and the moves of headquarters for a player who leaves them to the staff.
type chiefOfStaff struct {
	game     *turn.Game
	charts   *charts.Charts
	scenario *scenario.Tables
	command  *commandState
	plans    []staffPlan
	units    *unitRules
	chain    *chainRules
	orders   *orderRules
	radius   *radiusRules
	limits   *limitRules
	missions *missionRules
	mobility *mobilityRules
}

// advise adds to a player's own formation orders those of a staff that is left
// to itself. It plots, sends the scenario's designs, and pulls a beaten corps
// out; it never tries initiative.
func (cs *chiefOfStaff) advise(side core.Side, drafted []directive, random *rand.Rand, give func(order.Order)) {
	if cs.command.randomPlay = random != nil; cs.charts.Orders == nil || !cs.game.Sheet(side).Auto {
		return
	}
	if !slices.ContainsFunc(drafted, func(d directive) bool { return d.entry != "" }) {
		cs.plotForces(side, give)
	}
	if cs.game.Mover == side {
		cs.draftOrders(side, drafted, random, give)
	}
}

// plotForces brings all that must be plotted by its own entry.
func (cs *chiefOfStaff) plotForces(side core.Side, give func(order.Order)) {
	own := cs.command.of(side)
	if own.SetUpOver {
		return
	}
	for _, f := range own.Forces {
		if i := slices.IndexFunc(cs.game.Field.Entries, func(e field.Entry) bool { return e.At == f.Entry }); f.Plot == scenario.MustPlot && i >= 0 {
			give(order.Order{Unit: f.Pieces[0], Steps: []order.Step{{Verb: "enter", Words: []string{strings.ToLower(cs.game.Field.Entries[i].Key)}}}})
		}
	}
}

// draftOrders tries each order on a copy of the game, after the player's own, and gives those that can be sent.
func (cs *chiefOfStaff) draftOrders(side core.Side, drafted []directive, random *rand.Rand, give func(order.Order)) {
	wanted := slices.Concat(cs.retreatsWanted(side), cs.plansWanted(side))
	if random != nil {
		wanted = cs.randomOrders(side, random)
	}
	if wanted == nil {
		return
	}
	trial := on(cs.game.Trial())
	var named []army.ID
	for _, d := range drafted {
		if named = append(append(named, d.subject), d.receivers...); d.goal.Verb != "" || d.kind == emergencyRetreat {
			_ = trial.direct(d) // its own line is told what is wrong with it
		}
	}
	for _, o := range wanted {
		if !slices.Contains(named, o.Unit) && trial.direct(parseDirectives(o.Unit, o.Steps)[0]) == nil {
			named = append(named, o.Unit)
			give(order.Order{Unit: o.Unit, Steps: slices.Clone(o.Steps)})
		}
	}
}

// beaten reports whether most of a force's brigades are wrecked or gone.
func (cs *chiefOfStaff) beaten(holder *army.Unit) bool {
	sound, all := 0, 0
	for u := range cs.game.Of(holder.Side) {
		if cs.units.isBrigade(u) && u.Status != army.Due && (u == holder || cs.game.Serves(u, holder.ID)) && cs.orders.holder(u) == holder {
			if all++; !cs.units.wrecked(u) {
				sound++
			}
		}
	}
	return 2*sound < all
}

// retreatsWanted pulls out each corps that is beaten, under fire, and holding ground that does not score.
func (cs *chiefOfStaff) retreatsWanted(side core.Side) []order.Order {
	var wanted []order.Order
	scores := func(c field.Cell) bool { return cs.game.Holders[c] == side }
	for _, leader := range cs.game.Each(cs.scenario.Leaders) {
		hq := cs.chain.hqOf(leader)
		if leader.Side != side || cs.chain.rank(leader) != army.Corps || hq == nil || !hq.Active() || !threatened(cs.game, side, hq.At) {
			continue
		}
		d := cs.orders.current(leader)
		holds := d != nil && (d.Mission.Verb == turn.Attack || !d.Settled && !d.Complex || slices.ContainsFunc(d.Mission.Cells, scores))
		if !holds && cs.beaten(leader) && cs.orders.firedOn(side, halfTurn(cs.game)-2, func(u *army.Unit) bool { return cs.orders.holder(u) == leader }) {
			wanted = append(wanted, order.Order{Unit: leader.ID, Steps: []order.Step{{Verb: emergency}}})
		}
	}
	return wanted
}

// plansWanted returns the latest design for each force, where that is not yet in hand.
func (cs *chiefOfStaff) plansWanted(side core.Side) []order.Order {
	var latest []staffPlan
	for _, d := range cs.plans {
		if d.order.Unit = cs.chain.incumbent(d.order.Unit).ID; d.from <= cs.game.Turn && cs.game.Unit(d.order.Unit).Side == side {
			latest = append(slices.DeleteFunc(latest, func(old staffPlan) bool { return old.order.Unit == d.order.Unit && old.from <= d.from }), d)
		}
	}
	var wanted []order.Order
	for _, d := range latest {
		if u := cs.game.Unit(d.order.Unit); u.Active() && cs.needsOrder(u, parseDirectives(u.ID, d.order.Steps)[0]) {
			wanted = append(wanted, d.order)
		}
	}
	return wanted
}

// needsOrder reports whether the staff should send an order: not while another is on
// its way, nor one that was abandoned, nor an attack for troops who cannot make it.
func (cs *chiefOfStaff) needsOrder(u *army.Unit, d directive) bool {
	if d.goal.Verb == turn.Halt {
		return cs.orders.current(u) != nil && cs.radius.inCommand(u)
	}
	if cs.orders.find(u, stage.pending) != nil || d.goal.Verb == turn.Attack && cs.beaten(u) {
		return false
	}
	m := cs.game.NewMission(u, d.goal)
	last := cs.orders.current(u)
	if last == nil {
		last = cs.orders.find(u, func(s stage) bool { return s != distorted })
	}
	if last == nil || !slices.Equal(last.Mission.Cells, m.Cells) {
		return true
	}
	switch last.Stage {
	case inForce:
		return last.Mission.Verb != m.Verb && !last.carriedOut()
	case void:
		return false
	}
	return last.Since < cs.game.Turn-1
}

// randomOrders now and then gives a leader an order at random, by aide or by initiative.
func (cs *chiefOfStaff) randomOrders(side core.Side, random *rand.Rand) []order.Order {
	var wanted, initiatives []order.Order
	for _, leader := range cs.game.Each(cs.scenario.Leaders) {
		if leader.Side != side || !leader.Active() || random.IntN(12) > 0 {
			continue
		}
		near := cs.game.Field.Explore(leader.At, 6, field.Steps)
		verbs := []string{turn.Attack, turn.Attack, turn.Defend, turn.March, turn.Withdraw}
		steps := []order.Step{{Verb: verbs[random.IntN(len(verbs))], Cells: []field.Cell{near[random.IntN(len(near))].Cell}}}
		switch random.IntN(8) {
		case 0:
			steps = []order.Step{{Verb: emergency}}
		case 1, 2, 3:
			steps = slices.Insert(steps, 0, order.Step{Verb: "initiative"})
		}
		if o := (order.Order{Unit: leader.ID, Steps: steps}); len(steps) > 1 {
			initiatives = append(initiatives, o)
		} else {
			wanted = append(wanted, o)
		}
	}
	return append(wanted, initiatives...) // as the command phase takes them
}

package thunder

import (
	"math/rand/v2"
	"slices"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/system/thunder/scenario"
	"adjutant/rules/internal/turn"
)

// advise adds to a player's own formation orders those of a staff that is left
// to itself. It plots, sends the scenario's designs, and pulls a beaten corps
// out; it never tries initiative.
func (b battle) advise(side core.Side, drafted []directive, random *rand.Rand, give func(order.Order)) {
	if b.command.randomPlay = random != nil; b.charts.Orders == nil || !b.game.Sheet(side).Auto {
		return
	}
	if !slices.ContainsFunc(drafted, func(d directive) bool { return d.entry != "" }) {
		b.plotForces(side, give)
	}
	if b.game.Mover == side {
		b.draftOrders(side, drafted, random, give)
	}
}

// plotForces brings all that must be plotted by its own entry.
func (b battle) plotForces(side core.Side, give func(order.Order)) {
	own := b.command.of(side)
	if own.SetUpOver {
		return
	}
	for _, f := range own.Forces {
		if i := slices.IndexFunc(b.game.Field.Entries, func(e field.Entry) bool { return e.At == f.Entry }); f.Plot == scenario.MustPlot && i >= 0 {
			give(order.Order{Unit: f.Pieces[0], Steps: []order.Step{{Verb: "enter", Words: []string{strings.ToLower(b.game.Field.Entries[i].Key)}}}})
		}
	}
}

// draftOrders tries each order on a copy of the game, after the player's own, and gives those that can be sent.
func (b battle) draftOrders(side core.Side, drafted []directive, random *rand.Rand, give func(order.Order)) {
	wanted := slices.Concat(b.retreatsWanted(side), b.plansWanted(side))
	if random != nil {
		wanted = b.randomOrders(side, random)
	}
	if wanted == nil {
		return
	}
	trial := on(b.game.Trial())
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
func (b battle) beaten(holder *army.Unit) bool {
	sound, all := 0, 0
	for u := range b.game.Of(holder.Side) {
		if b.isBrigade(u) && u.Status != army.Due && (u == holder || b.game.Serves(u, holder.ID)) && b.holder(u) == holder {
			if all++; !b.wrecked(u) {
				sound++
			}
		}
	}
	return 2*sound < all
}

// retreatsWanted pulls out each corps that is beaten, under fire, and holding ground that does not score.
func (b battle) retreatsWanted(side core.Side) []order.Order {
	var wanted []order.Order
	scores := func(c field.Cell) bool { return b.game.Holders[c] == side }
	for _, leader := range b.game.Each(b.scenario.Leaders) {
		hq := b.hqOf(leader)
		if leader.Side != side || b.rank(leader) != army.Corps || hq == nil || !hq.Active() || !b.threatened(side, hq.At) {
			continue
		}
		d := b.current(leader)
		holds := d != nil && (d.Mission.Verb == turn.Attack || !d.Settled && !d.Complex || slices.ContainsFunc(d.Mission.Cells, scores))
		if !holds && b.beaten(leader) && b.firedOn(side, b.halfTurn()-2, func(u *army.Unit) bool { return b.holder(u) == leader }) {
			wanted = append(wanted, order.Order{Unit: leader.ID, Steps: []order.Step{{Verb: emergency}}})
		}
	}
	return wanted
}

// plansWanted returns the latest design for each force, where that is not yet in hand.
func (b battle) plansWanted(side core.Side) []order.Order {
	var latest []staffPlan
	for _, d := range b.plans {
		if d.order.Unit = b.incumbent(d.order.Unit).ID; d.from <= b.game.Turn && b.game.Unit(d.order.Unit).Side == side {
			latest = append(slices.DeleteFunc(latest, func(old staffPlan) bool { return old.order.Unit == d.order.Unit && old.from <= d.from }), d)
		}
	}
	var wanted []order.Order
	for _, d := range latest {
		if u := b.game.Unit(d.order.Unit); u.Active() && b.needsOrder(u, parseDirectives(u.ID, d.order.Steps)[0]) {
			wanted = append(wanted, d.order)
		}
	}
	return wanted
}

// needsOrder reports whether the staff should send an order: not while another is on
// its way, nor one that was abandoned, nor an attack for troops who cannot make it.
func (b battle) needsOrder(u *army.Unit, d directive) bool {
	if d.goal.Verb == turn.Halt {
		return b.current(u) != nil && b.inCommand(u)
	}
	if b.find(u, stage.pending) != nil || d.goal.Verb == turn.Attack && b.beaten(u) {
		return false
	}
	m := b.game.NewMission(u, d.goal)
	last := b.current(u)
	if last == nil {
		last = b.find(u, func(s stage) bool { return s != distorted })
	}
	if last == nil || !slices.Equal(last.Mission.Cells, m.Cells) {
		return true
	}
	switch last.Stage {
	case inForce:
		return last.Mission.Verb != m.Verb && !strings.HasSuffix(last.Text, carriedOut)
	case void:
		return false
	}
	return last.Since < b.game.Turn-1
}

// randomOrders now and then gives a leader an order at random, by aide or by initiative.
func (b battle) randomOrders(side core.Side, random *rand.Rand) []order.Order {
	var wanted, initiatives []order.Order
	for _, leader := range b.game.Each(b.scenario.Leaders) {
		if leader.Side != side || !leader.Active() || random.IntN(12) > 0 {
			continue
		}
		near := b.game.Field.Explore(leader.At, 6, field.Steps)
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

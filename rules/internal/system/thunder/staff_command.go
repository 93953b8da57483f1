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
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// advise adds the staff's formation orders to a player's own, if his sheet says "auto". The staff plots entries,
// sends the scenario's plans, and pulls beaten corps out. It never tries initiative.
func (r *staffRules) advise(side core.Side, drafted []directive, random *rand.Rand, give func(order.Order)) {
	if r.command.randomPlay = random != nil; r.charts.Orders == nil || !r.game.Sheet(side).Auto {
		return
	}
	if !slices.ContainsFunc(drafted, func(d directive) bool { return d.entry != "" }) {
		r.plotForces(side, give)
	}
	if r.game.Mover == side {
		r.draftOrders(side, drafted, random, give)
	}
}

// plotForces plots each force that would otherwise not come, by its historical entry.
func (r *staffRules) plotForces(side core.Side, give func(order.Order)) {
	own := r.command.of(side)
	if own.SetUpOver {
		return
	}
	for _, f := range own.Forces {
		if i := slices.IndexFunc(r.game.Field.Entries, func(e field.Entry) bool { return e.At == f.Entry }); f.Plot == scenario.MustPlot && i >= 0 {
			give(order.Order{Unit: f.Pieces[0], Steps: []order.Step{{Verb: "enter", Words: []string{strings.ToLower(r.game.Field.Entries[i].Key)}}}})
		}
	}
}

// draftOrders tries each order on a copy of the game, after the player's own, and gives those that can be sent.
func (r *staffRules) draftOrders(side core.Side, drafted []directive, random *rand.Rand, give func(order.Order)) {
	wanted := slices.Concat(r.retreatsWanted(side), r.plansWanted(side))
	if random != nil {
		wanted = r.randomOrders(side, random)
	}
	if wanted == nil {
		return
	}
	trial := on(r.game.Trial())
	var named []army.ID
	for _, d := range drafted {
		if named = append(append(named, d.subject), d.receivers...); d.goal.Verb != "" || d.kind == emergencyRetreat {
			_ = trial.direct(d) // the command phase will report what is wrong with the player's line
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
func (r *staffRules) beaten(holder *army.Unit) bool {
	sound, all := 0, 0
	for u := range r.game.Of(holder.Side) {
		if r.units.isBrigade(u) && u.Status != army.Due && (u == holder || r.game.ServesUnder(u, holder.ID)) && r.orders.holder(u) == holder {
			if all++; !r.units.wrecked(u) {
				sound++
			}
		}
	}
	return 2*sound < all
}

// retreatsWanted returns an emergency retreat for each corps that is beaten, under fire, and holding ground that does not score.
func (r *staffRules) retreatsWanted(side core.Side) []order.Order {
	var wanted []order.Order
	scores := func(c field.Cell) bool { return r.game.Holders[c] == side }
	for _, leader := range r.game.ByIDs(r.scenario.Leaders) {
		hq := r.chain.hqOf(leader)
		if leader.Side != side || r.chain.rank(leader) != army.Corps || hq == nil || !hq.Active() || !threatened(r.game, side, hq.At) {
			continue
		}
		d := r.orders.current(leader)
		holds := d != nil && (d.Mission.Verb == turn.Attack || !d.Settled && !d.Complex || slices.ContainsFunc(d.Mission.Cells, scores))
		if !holds && r.beaten(leader) && r.orders.firedOn(side, halfTurn(r.game)-2, func(u *army.Unit) bool { return r.orders.holder(u) == leader }) {
			wanted = append(wanted, order.Order{Unit: leader.ID, Steps: []order.Step{{Verb: emergency}}})
		}
	}
	return wanted
}

// plansWanted returns the scenario's latest plan for each force that does not yet have that order.
func (r *staffRules) plansWanted(side core.Side) []order.Order {
	var latest []staffPlan
	for _, d := range r.plans {
		if d.order.Unit = r.chain.incumbent(d.order.Unit).ID; d.from <= r.game.Turn && r.game.Unit(d.order.Unit).Side == side {
			latest = append(slices.DeleteFunc(latest, func(old staffPlan) bool { return old.order.Unit == d.order.Unit && old.from <= d.from }), d)
		}
	}
	var wanted []order.Order
	for _, d := range latest {
		if u := r.game.Unit(d.order.Unit); u.Active() && r.needsOrder(u, parseDirectives(u.ID, d.order.Steps)[0]) {
			wanted = append(wanted, d.order)
		}
	}
	return wanted
}

// needsOrder reports whether the staff should send an order. It should not while another is on its way,
// nor if this one was given and became void, nor if it is an attack and the troops are beaten.
func (r *staffRules) needsOrder(u *army.Unit, d directive) bool {
	if d.goal.Verb == turn.Halt {
		return r.orders.current(u) != nil && r.radius.inCommand(u)
	}
	if r.orders.find(u, stage.pending) != nil || d.goal.Verb == turn.Attack && r.beaten(u) {
		return false
	}
	m := r.game.NewMission(u, d.goal)
	last := r.orders.current(u)
	if last == nil {
		last = r.orders.find(u, func(s stage) bool { return s != distorted })
	}
	if last == nil || !slices.Equal(last.Mission.Cells, m.Cells) {
		return true
	}
	switch last.Stage {
	case inForce:
		return last.Mission.Verb != m.Verb && !last.CarriedOut
	case void:
		return false
	}
	return last.Since < r.game.Turn-1
}

// randomOrders serves random play. It gives about one leader in twelve an order, by aide or by initiative.
func (r *staffRules) randomOrders(side core.Side, random *rand.Rand) []order.Order {
	var wanted, initiatives []order.Order
	for _, leader := range r.game.ByIDs(r.scenario.Leaders) {
		if leader.Side != side || !leader.Active() || random.IntN(12) > 0 {
			continue
		}
		near := r.game.Field.Explore(leader.At, 6, field.CountSteps)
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
	return append(wanted, initiatives...) // in the order in which the command phase takes them
}

// hqSafeDistance is how far from the enemy the staff keeps a headquarters.
const hqSafeDistance = 7

// threatened reports whether a hex is too near the enemy for a headquarters.
func threatened(g *turn.Game, side core.Side, c field.Cell) bool {
	for u := range g.CombatUnits(side.Enemy()) {
		if g.Field.Distance(u.At, c) < hqSafeDistance {
			return true
		}
	}
	return false
}

// moveHighCommand writes the moves of the headquarters that the player has left alone, and then of their leaders.
func (r *staffRules) moveHighCommand(side core.Side, give func(order.Order)) {
	for _, u := range r.game.ByIDs(slices.Concat(r.scenario.Headquarters, r.scenario.Leaders)) {
		if u.Side != side || !u.Orderable() || !r.chain.movesFirst(u) || slices.Contains(r.game.Sheet(side).Ordered, u.ID) || u.Spent > 0 && u.Active() {
			continue
		}
		var to field.Cell
		switch holder := r.orders.holder(u); {
		case r.command.has(holder, retreating) && r.chain.commandPost(holder) == u && u.Active():
			to = r.retreatHex(u)
		case u.Kind == army.HQ:
			to = r.hqDestination(u)
		default:
			to = r.leaderDestination(u)
		}
		if to != u.At {
			give(order.Order{Unit: u.ID, Steps: moveOrder(r.game, u, to)})
		}
	}
}

func moveOrder(g *turn.Game, u *army.Unit, to field.Cell) []order.Step {
	if u.Status == army.Arriving && tactics.EntryCell(g, u, field.Nowhere) != u.Entry {
		return moveStep(tactics.EntryCell(g, u, field.Nowhere), to)
	}
	return moveStep(to)
}

// bestHex returns the hex in a piece's reach with the lowest cost by some measure. The piece stays where it is if that is as good.
func (r *staffRules) bestHex(u *army.Unit, measure func(field.Stop) int) field.Cell {
	piece := *u
	if u.Status == army.Arriving {
		if piece.At = tactics.EntryCell(r.game, u, field.Nowhere); r.mobility.queue(&piece, piece.At) != nil {
			return u.At
		}
	}
	r.command.cachedLimit = nil
	best, least := piece.At, field.Far
	for _, stop := range tactics.Reach(r.game, &piece, 0) {
		if cost := measure(stop); cost < least && (stop.Cell == u.At || tactics.MayEnd(r.game, u, stop.Cell)) {
			best, least = stop.Cell, cost
		}
	}
	return best
}

// dangerNear returns a function that gives each hex a cost for being near the enemy.
func dangerNear(g *turn.Game, u *army.Unit) func(field.Cell) int {
	const farthestRide = 30
	enemies := slices.DeleteFunc(enemyCells(g, u.Side), func(c field.Cell) bool { return g.Field.Distance(c, u.Where()) > farthestRide })
	return func(c field.Cell) int {
		if len(enemies) == 0 {
			return 0
		}
		return 200 * max(0, hqSafeDistance-g.Field.Nearest(c, enemies))
	}
}

// retreatHex chooses where a headquarters flees: clear of the enemy, toward ground that scores, and no farther than it must.
func (r *staffRules) retreatHex(post *army.Unit) field.Cell {
	var held []field.Cell
	for _, o := range r.game.Objectives {
		if tactics.HolderOf(r.game, o) == post.Side && !threatened(r.game, post.Side, o.Cells[0]) {
			held = append(held, o.Cells[0])
		}
	}
	danger, home := dangerNear(r.game, post), r.game.Home(post.Side).Steps
	return r.bestHex(post, func(stop field.Stop) int {
		if stop.Cell == post.At {
			return field.Far
		}
		rear := int(home[stop.Cell])
		if held != nil {
			rear = r.game.Field.Nearest(stop.Cell, held)
		}
		return danger(stop.Cell) + 10*rear + 5*stop.Cost/mp
	})
}

// hqDestination chooses where a headquarters goes under its order: among its divisions, on the side toward their goal.
func (r *staffRules) hqDestination(hq *army.Unit) field.Cell {
	const (
		inTouch = 16 // a division farther off than this is left to catch up
		inSight = 10 // from its post, a headquarters goes straight there
	)
	holder := r.orders.holder(hq)
	var goal, posts []field.Cell
	d := r.orders.current(holder)
	if d != nil {
		m := r.missions.missionOf(holder, d)
		if goal = m.Cells; len(m.Via) > 0 {
			goal = m.Via[:1]
		} else if r.game.Unit(m.Target).Orderable() {
			goal = []field.Cell{r.game.Unit(m.Target).Where()}
		}
	}
	for _, u := range r.chain.divisions(holder) {
		if u.Orderable() && r.orders.holder(u) == holder && !u.Is(army.OutOfCommand) && r.game.Field.Distance(u.Where(), hq.Where()) <= inTouch {
			posts = append(posts, u.Where())
		}
	}
	if d != nil && d.Post != field.Nowhere && r.game.Field.Distance(hq.Where(), d.Post) <= inSight {
		goal, posts = []field.Cell{d.Post}, nil
	}
	danger := dangerNear(r.game, hq)
	return r.bestHex(hq, func(stop field.Stop) int {
		c := stop.Cell
		cost := danger(c) + 50*r.limits.beyondBounds(hq, c)
		for _, post := range posts {
			cost += 30 * max(1, r.game.Field.Distance(c, post)) / len(posts)
		}
		if len(goal) > 0 {
			cost += 20 * r.game.Field.Nearest(c, goal)
		}
		if posts != nil && !r.game.Field.Carries(c, field.AnyRoad) {
			cost += 15
		}
		return cost
	})
}

// leaderDestination sends a corps or army leader to his headquarters if he was with it, is needed there, or the sheet says "auto".
func (r *staffRules) leaderDestination(leader *army.Unit) field.Cell {
	hq := r.chain.hqOf(leader)
	if commander := r.chain.commander(leader.Side); commander == leader && r.chain.armyHQ(leader.Side) != nil && r.orders.summons(leader) == nil {
		hq = r.chain.armyHQ(leader.Side)
	}
	needed := leader.Status == army.Arriving || r.game.Sheet(leader.Side).Auto || r.orders.summons(leader) != nil
	if hq == nil && needed {
		hq = r.nearestHQ(leader)
	}
	if hq == nil || !needed && leader.At != hq.Began {
		return r.bestHex(leader, func(stop field.Stop) int { return stop.Cost })
	}
	return r.bestHex(leader, func(stop field.Stop) int { return r.game.Field.Distance(stop.Cell, hq.Where()) })
}

func (r *staffRules) nearestHQ(leader *army.Unit) *army.Unit {
	var nearest *army.Unit
	for _, hq := range r.game.ByIDs(r.scenario.Headquarters) {
		if hq.Side == leader.Side && hq.Active() && (nearest == nil || r.game.Field.Distance(hq.At, leader.Where()) < r.game.Field.Distance(nearest.At, leader.Where())) {
			nearest = hq
		}
	}
	return nearest
}

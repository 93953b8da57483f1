package thunder

import (
	"fmt"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/system/thunder/charts"
	"adjutant/rules/internal/system/thunder/scenario"
	"adjutant/rules/internal/turn"
)

// courierRules sends the army commander's orders, and rolls for their acceptance (C-10.1).
type courierRules struct {
	game     *turn.Game
	charts   *charts.Charts
	scenario *scenario.Tables
	command  *commandState
	chain    *chainRules
	orders   *orderRules
	radius   *radiusRules
	missions *missionRules
}

// aideSpeed is the leader's movement points that an aide covers in a turn (C-10.1e).
const aideSpeed = 10

// sendDirective sends the order in a directive. An order to an independent piece, or one to drop a goal, takes effect at once instead.
func (r *courierRules) sendDirective(d directive) *core.Refusal {
	subject := r.game.Unit(d.subject)
	if d.receivers == nil {
		if r.chain.independent(subject) {
			return r.missions.giveFree(d)
		}
		if d.goal.Verb == turn.Halt && r.orders.current(subject) != nil && r.radius.inCommand(subject) {
			r.orders.cancel(subject, nil, func(s stage) bool { return s == inForce || s == accepted }, replaced)
			emitSecret(r.game, core.EventOrder, "C-10.5b.2", subject, subject.Name+" gives up the goal, and comes under its superior's order again.")
			return nil
		}
		d.receivers = []army.ID{d.subject}
	} else if commander := r.chain.commander(subject.Side); commander != nil && commander != subject {
		return core.Refuse("C-10.1b", "%s commands the army, and only he sends orders", commander.Name).
			Try(`Write "%s orders ...", or for a leader in %s's hex, "%[2]s initiative orders ...".`, commander.Name, subject.Name)
	}
	var orders []dispatch
	for _, to := range r.game.ByIDs(d.receivers) {
		if why := r.orders.mayReceiveWith(subject.Side, to, orders); why != nil {
			return why
		}
		out, why := compose(r.game, d, to)
		if why != nil {
			return why
		}
		orders = append(orders, out)
	}
	return r.send(subject.Side, orders, d)
}

// mayReceive says why a piece cannot be sent an order, or returns nil.
func (r *orderRules) mayReceive(side core.Side, to *army.Unit) *core.Refusal {
	switch {
	case to.Side != side:
		return core.Refuse("", "%s is not one of your pieces", to.Name).Try("Name one of your leaders.")
	case !to.Orderable():
		return r.game.Unavailable(to)
	}
	return r.mayHold(to)
}

// mayHold says why a piece cannot hold an order of its own, or returns nil (C-10.5b, T-2.8, T-3.4).
func (r *orderRules) mayHold(to *army.Unit) *core.Refusal {
	leader := r.game.Unit(to.Under)
	switch {
	case r.units.isExtension(to), to.Kind == army.HQ && r.chain.rank(leader) != army.Commander:
		return core.Refuse("C-10.5b", "%s takes no orders of its own", to.Name).Try("Send the order to %s.", leader.Name)
	case r.chain.rank(to) == army.Commander:
		return core.Refuse("C-10.1b", "%s commands the army, and holds no order himself", to.Name).Try(`Write "%s orders LEADER ..." for each corps.`, to.Name)
	case to.Kind != army.Infantry || r.scenario.Counters[to.ID].OwnDivision || r.chain.rank(leader) != army.Division:
		return nil
	case to.Side == core.Union:
		return core.Refuse("T-2.8", "a Union infantry brigade can have no goal of its own").Try("Send the order to %s, or move %s yourself.", leader.Name, to.Name)
	}
	for other := range r.game.Of(to.Side) {
		if r.shareOneGoal(to, other) && r.find(other, func(s stage) bool { return s == inForce || s.pending() }) != nil {
			return core.Refuse("T-3.4", "%s already has the one goal allowed to a brigade of %s's", other.Name, leader.Name).Try(`Bring it into radius and write "%s halt".`, other.Name)
		}
	}
	return nil
}

// shareOneGoal reports whether two pieces are infantry brigades of one division, which may have only one goal between them (T-3.4).
func (r *orderRules) shareOneGoal(u, other *army.Unit) bool {
	bound := func(u *army.Unit) bool {
		return u.Kind == army.Infantry && r.units.isBrigade(u) && (u.Orderable() || u.Status == army.Due) && !r.chain.independent(u)
	}
	return u != other && u.Under == other.Under && r.chain.rank(r.game.Unit(u.Under)) == army.Division && bound(u) && bound(other)
}

// mayReceiveWith is mayReceive for a piece that one line gives an order along with some others.
func (r *orderRules) mayReceiveWith(side core.Side, to *army.Unit, others []dispatch) *core.Refusal {
	if why := r.mayReceive(side, to); why != nil {
		return why
	}
	for _, d := range others {
		if other := r.game.Unit(d.To); r.shareOneGoal(to, other) {
			return core.Refuse("T-3.4", "only one brigade of %s's may have a goal, and this gives one to both %s and %s", r.game.Unit(to.Under).Name, other.Name, to.Name).
				Try("Leave one of them out.")
		}
	}
	return nil
}

// send pays for some orders of one directive, and starts them on their way.
func (r *courierRules) send(side core.Side, orders []dispatch, d directive) *core.Refusal {
	commander := r.chain.commander(side)
	if commander == nil {
		return core.Refuse("C-10.1b", "no army commander is on the field to send an order").Try("%s", r.orders.waysToOrder(r.game.Unit(orders[0].To), d.goal.Verb+" ..."))
	}
	clauses, why := r.orders.composeClauses(d, &orders[0])
	if why != nil {
		return why
	}
	method, why := r.chooseMethod(commander, orders, d.method)
	if why != nil {
		return why
	}
	for i := range orders {
		if why := r.address(commander, &orders[i], method); why != nil {
			return why
		}
	}
	own := r.command.of(side)
	own.Points += r.price(commander, orders, method)
	if hq := r.chain.armyHQ(side); method == charts.InPerson && hq != nil && orders[0].To != commander.ID {
		if commander.At == hq.At {
			own.Conference = r.game.Now().Time.YearDay()
		} else {
			own.UsedInPerson = true
		}
	}
	for _, out := range orders {
		filed := r.orders.add(out)
		emitSecretOrder(r.game, "C-10.1c", r.game.Unit(out.To), commander.Name+" sends order "+r.orders.dispatchTitle(filed), r.orders.logLine(filed))
		r.orders.addClauses(clauses, filed.Number)
		clauses = nil
	}
	return nil
}

// address fills in an order's sender, method and time of arrival (C-10.1e).
func (r *courierRules) address(commander *army.Unit, out *dispatch, method string) *core.Refusal {
	out.From, out.SenderRating, out.Method, out.Stage, out.Due = commander.ID, r.chain.rating(commander), method, inTransit, r.game.Turn
	if method == charts.InPerson {
		return nil
	}
	post := r.chain.commandPost(r.game.Unit(out.To))
	cost, found := r.radius.leaderCost(commander.Side, commander.At, post.Where(), field.Far)
	if !found {
		return core.Refuse("C-10.1e", "no aide can get through to %s", post.Name).Try("%s", r.orders.waysToOrder(r.game.Unit(out.To), "..."))
	}
	out.Due += max(1, (cost+aideSpeed*mp-1)/(aideSpeed*mp))
	return nil
}

// chooseMethod checks the method of sending that was asked for. If none was, it takes the first allowed of written, oral and in person.
func (r *courierRules) chooseMethod(commander *army.Unit, orders []dispatch, asked string) (string, *core.Refusal) {
	methods := []string{charts.Written, charts.Oral, charts.InPerson}
	switch to := r.game.Unit(orders[0].To); {
	case asked != "":
		methods = []string{asked}
	case to == commander:
		methods = []string{charts.InPerson}
	case to.Kind == army.HQ:
		methods = []string{charts.Oral}
	}
	var first *core.Refusal
	for _, method := range methods {
		why := r.mayUse(commander, orders, method)
		if left, price := r.pointsLeft(commander), r.price(commander, orders, method); why == nil && price > left {
			why = core.Refuse("C-10.1b", "that costs %d command points, and %s has %d left in this turn", price, commander.Name, left).
				Try("An oral order costs %d less than a written one. Or send it next turn.", r.charts.Orders.Costs[charts.Written]-r.charts.Orders.Costs[charts.Oral])
		}
		if why == nil {
			return method, nil
		}
		if first == nil {
			first = why
		}
	}
	return "", first
}

func (r *courierRules) pointsLeft(commander *army.Unit) int {
	return r.charts.Orders.Points[r.chain.rating(commander)] - r.command.of(commander.Side).Points
}

// price is the command points that some orders cost. A conference pays for only one (C-10.1b, C-10.6c).
func (r *courierRules) price(commander *army.Unit, orders []dispatch, method string) int {
	price, costs := 0, r.charts.Orders.Costs
	for _, out := range orders {
		if each := costs[method] + costs[out.kind()]; method == charts.InPerson && r.chain.armyHQ(commander.Side) != nil {
			price = max(price, each)
		} else {
			price += each
		}
	}
	return price
}

// mayUse says why a commander cannot give some orders by a method (C-10.6).
func (r *courierRules) mayUse(commander *army.Unit, orders []dispatch, method string) *core.Refusal {
	hq, to := r.chain.armyHQ(commander.Side), r.game.Unit(orders[0].To)
	switch {
	case to.Kind == army.HQ:
		if method != charts.Oral || commander.At != to.At || len(orders) > 1 || orders[0].Mission.Verb != turn.March {
			return core.Refuse("C-10.6a", "the army headquarters moves only on an oral order to march, given in its hex").
				Try(`With %s there, write "%s march HEX".`, commander.Name, to.Name)
		}
		return nil
	case to == commander && len(orders) == 1 && method == charts.InPerson:
		return nil
	case hq != nil && commander.At == hq.At && r.orders.hqMoving(hq):
		return core.Refuse("C-10.6a.1", "%s sends nothing until it has stood still for a whole turn", hq.Name).Try("%s", r.orders.waysToOrder(to, "..."))
	case method == charts.InPerson:
		return r.mayGiveInPerson(commander, hq, orders)
	case hq != nil && commander.At != hq.At:
		return core.Refuse("C-10.6b", "%s can send aides only from %s", commander.Name, hq.Name).Try("Move him there, or to the receiver's hex to give the order in person.")
	}
	return nil
}

func (r *courierRules) mayGiveInPerson(commander, hq *army.Unit, orders []dispatch) *core.Refusal {
	own := r.command.of(commander.Side)
	if i := slices.IndexFunc(orders, func(d dispatch) bool { return r.game.Unit(d.To).At != commander.At }); i >= 0 {
		return core.Refuse("C-10.1a.1", "%s is not in %s's hex", r.game.Unit(orders[i].To).Name, commander.Name).Try("Send the order by aide, or bring them together first.")
	}
	switch {
	case hq == nil:
	case commander.At != hq.At && (own.UsedInPerson || len(orders) > 1):
		return core.Refuse("C-10.6b", "away from %s, %s has one order to give, to one leader", hq.Name, commander.Name).Try("A whole turn at the headquarters gives him another.")
	case commander.At != hq.At:
	case own.Conference == r.game.Now().Time.YearDay():
		return core.Refuse("C-10.6c", "%s has held today's conference", commander.Name).Try("Send the order by aide.")
	case slices.ContainsFunc(orders, func(d dispatch) bool { return r.chain.rank(r.game.Unit(d.To)) != army.Corps }):
		return core.Refuse("C-10.6c", "a conference is for corps leaders").Try("Send the order by aide.")
	default:
		return r.checkAttendance(commander, orders)
	}
	return nil
}

// checkAttendance refuses a conference whose order leaves out a corps leader who is in the hex (C-10.6c).
func (r *courierRules) checkAttendance(commander *army.Unit, orders []dispatch) *core.Refusal {
	for u := range r.game.In(commander.At) {
		if u != commander && r.chain.rank(u) == army.Corps && !slices.ContainsFunc(orders, func(d dispatch) bool { return d.To == u.ID }) {
			return core.Refuse("C-10.6c", "a conference gives its order to all the corps leaders in the hex, and this leaves out %s", u.Name).
				Try("Name him too, or send the order by aide.")
		}
	}
	return nil
}

// hqMoving reports whether the army headquarters counts as moving (C-10.6a.1).
func (r *orderRules) hqMoving(hq *army.Unit) bool {
	return !hq.Active() || r.current(hq) != nil || r.find(hq, accepted.is) != nil || r.game.Turn <= r.command.of(hq.Side).HQMovingUntil
}

// waysToOrder is the hint for a refusal: it lists the ways in which a force could get an order now.
func (r *orderRules) waysToOrder(holder *army.Unit, goal string) string {
	var ways []string
	if d := r.find(holder, stage.pending); d != nil && d.AttachTo == army.Nobody {
		ways = append(ways, fmt.Sprintf("wait for order %d, which is %s", d.Number, r.stageText(d)))
	}
	if commander := r.chain.commander(holder.Side); commander != nil && holder.Orderable() && r.mayHold(holder) == nil {
		if hq := r.chain.armyHQ(holder.Side); hq == nil || holder == commander || commander.At == hq.At && !r.hqMoving(hq) {
			ways = append(ways, fmt.Sprintf(`send one with "%s orders %s %s"`, commander.Name, holder.Name, goal))
		}
	}
	if r.mayTryInitiative(holder) == nil {
		ways = append(ways, fmt.Sprintf(`try "%s initiative %s", which needs %d on 2d6`, holder.Name, goal, r.initiativeNeeds(holder)))
	}
	if ways == nil {
		return "It must wait until the army commander can send an order."
	}
	return "You can " + core.List(ways, "or") + "."
}

// attach puts a piece under another leader. To move a division out of its corps, it sends an order to the corps leader (C-10.5c.1).
func (r *courierRules) attach(d directive) *core.Refusal {
	u, leader := r.game.Unit(d.subject), r.game.Unit(d.goal.Units[0])
	if why := r.chain.mayAttach(u, leader); why != nil {
		return why
	}
	if corps := r.chain.corpsOf(u); u.Kind == army.Leader && !r.chain.unassigned(u) && !r.chain.independent(u) && corps != nil && corps.Status != army.Absent {
		out := dispatch{To: corps.ID, Text: "attach " + u.Name + " to " + leader.Name, Mission: army.Mission{Target: u.ID}, AttachTo: leader.ID, Sent: r.game.Turn}
		if why := r.orders.mayReceive(u.Side, corps); why != nil {
			return why
		}
		return r.send(u.Side, []dispatch{out}, d)
	}
	if own := r.orders.current(u); own != nil && u.Kind == army.Leader && own.Mission.Verb == report {
		r.orders.setStage(own, replaced) // it marches to its new headquarters instead (T-4.2c)
	}
	u.Under = leader.ID
	emitSecret(r.game, core.EventOrder, "C-10.5c.1", u, u.Name+" now serves under "+leader.Name+".")
	return nil
}

// rollDelays rolls for each order that has been in delay since an earlier turn (C-10.1f.2).
func (r *courierRules) rollDelays(side core.Side) {
	for d := range pointers(r.command.of(side).Log) {
		if !d.Stage.delayed() {
			continue
		}
		if r.game.InDryRun() {
			r.orders.expect(d)
			continue
		}
		u, roll, most := r.game.Unit(d.To), r.game.Roll(6), 1
		if d.Stage == delayed1 {
			most = 2
		}
		text, working := fmt.Sprintf("%s still delays over order %d.", u.Name, d.Number), fmt.Sprintf("%s needs %d or less", d.Stage, most)
		if roll <= most {
			text = fmt.Sprintf("%s accepts order %d at last: %s.", u.Name, d.Number, d.Text)
			d.Late = d.From == army.Nobody
			r.orders.accept(d)
		}
		emitSecretRoll(r.game, "C-10.1f.2", u, text, roll2{[]int{roll}, roll}, working)
	}
}

// deliver rolls for each order that arrives now (C-10.1f.1).
func (r *courierRules) deliver(side core.Side) {
	for d := range pointers(r.command.of(side).Log) {
		if d.Stage != inTransit || d.Due > r.game.Turn || d.Parent != 0 {
			continue
		}
		if u := r.game.Unit(d.To); !u.Orderable() {
			r.orders.setStage(d, void)
		} else if r.game.InDryRun() {
			r.orders.expect(d)
		} else {
			r.receive(u, d)
		}
	}
}

// receive rolls on the acceptance table for an order that has reached its receiver (C-10.1f).
func (r *courierRules) receive(u *army.Unit, d *dispatch) {
	table, from := r.charts.Orders, r.game.Unit(d.From)
	var mods core.Mods
	mods.Add(d.SenderRating, from.Name)
	mods.Add(r.chain.rating(u), u.Name)
	mods.Add(table.Values[d.Method], d.Method)
	mods.Add(table.Values[d.kind()], d.kind())
	busy, roll := r.orders.hasOrder(u, received), roll2d6(r.game)
	working := fmt.Sprintf("value %d:%v", mods.Sum(), mods)
	if busy {
		working += ", a row worse for his other order"
	}
	result := [...]stage{accepted, delayed1, delayed2, distorted}[table.Acceptance(mods.Sum(), busy, roll.sum)]
	text := fmt.Sprintf("Order %d reaches %s, who delays (%s): %s.", d.Number, u.Name, result, d.Text)
	if r.orders.setStage(d, result); result != distorted {
		r.orders.cancel(u, d, stage.delayed, replaced) // C-10.1f.3
	}
	switch result {
	case accepted:
		text = fmt.Sprintf("Order %d reaches %s, who accepts it: %s.", d.Number, u.Name, d.Text)
		r.orders.accept(d)
	case distorted:
		text = fmt.Sprintf("Order %d reaches %s so distorted that it is lost.", d.Number, u.Name)
	}
	emitSecretRoll(r.game, "C-10.1f.1", u, text, roll, working)
	if sender, wayward := r.scenario.LooseCannons[u.ID]; wayward && sender == d.From && !from.Is(army.Repl) && !u.Is(army.Repl) && roll.sum == looseCannonRoll {
		r.game.Push(looseCannon{u.ID, "T-2.9"})
	}
}

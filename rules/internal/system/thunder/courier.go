package thunder

import (
	"fmt"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/system/thunder/charts"
	"adjutant/rules/internal/turn"
)

// aideSpeed is the leader's movement points that an aide covers in a turn (C-10.1e).
const aideSpeed = 10

// post sends the order of a directive, unless it needs no sending.
func (b battle) post(d directive) *core.Refusal {
	subject := b.game.Unit(d.subject)
	if d.receivers == nil {
		if b.independent(subject) {
			return b.prepare(d)
		}
		if d.goal.Verb == turn.Halt && b.own(subject) != nil && b.traces(subject) {
			b.cancel(subject, nil, func(s stage) bool { return s == inForce }, replaced)
			b.confide(core.EventOrder, "C-10.5b.2", subject, subject.Name+" gives up the goal, and comes under its superior's order again.")
			return nil
		}
		d.receivers = []army.ID{d.subject}
	} else if boss := b.commander(subject.Side); boss != nil && boss != subject {
		return core.Refuse("C-10.1b", "%s commands the army, and only he sends orders", boss.Name).
			Try(`Write "%s orders ...", or for a leader in %s's hex, "%[2]s initiative orders ...".`, boss.Name, subject.Name)
	}
	var orders []dispatch
	for _, to := range b.game.Each(d.receivers) {
		if why := b.mayReceive(subject.Side, to); why != nil {
			return why
		}
		out, why := b.compose(d, to)
		if why != nil {
			return why
		}
		out.Complex = out.Complex || to.Kind != army.HQ && b.hostile(to.Side, &out.Mission)
		orders = append(orders, out)
	}
	return b.send(subject.Side, orders, d)
}

// mayReceive says why a piece can hold no order of its own (C-10.5b, T-2.8, T-3.4).
func (b battle) mayReceive(side core.Side, to *army.Unit) *core.Refusal {
	switch {
	case to.Side != side:
		return core.Refuse("", "%s is not one of your pieces", to.Name).Try("Name one of your leaders.")
	case !to.Orderable():
		return b.game.Unavailable(to)
	}
	return b.mayHold(to)
}

func (b battle) mayHold(to *army.Unit) *core.Refusal {
	chief := b.game.Unit(to.Under)
	switch {
	case b.isExtension(to), to.Kind == army.HQ && b.rank(chief) != army.Commander:
		return core.Refuse("C-10.5b", "%s takes no orders of its own", to.Name).Try("Send the order to %s.", chief.Name)
	case b.rank(to) == army.Commander:
		return core.Refuse("C-10.1b", "%s commands the army, and holds no order himself", to.Name).Try(`Write "%s orders LEADER ..." for each corps.`, to.Name)
	case to.Kind != army.Infantry || b.scenario.Counters[to.ID].OwnDivision || b.rank(chief) != army.Division:
		return nil
	case to.Side == core.Union:
		return core.Refuse("T-2.8", "a Union infantry brigade can have no goal of its own").Try("Send the order to %s, or move %s yourself.", chief.Name, to.Name)
	}
	for _, other := range b.brigades(chief) {
		if other != to && b.find(other, func(s stage) bool { return s == inForce || s.pending() }) != nil {
			return core.Refuse("T-3.4", "%s already has the one goal allowed to a brigade of %s's", other.Name, chief.Name).Try(`Bring it into radius and write "%s halt".`, other.Name)
		}
	}
	return nil
}

// send pays for some orders of one directive, and starts them on their way.
func (b battle) send(side core.Side, orders []dispatch, d directive) *core.Refusal {
	boss := b.commander(side)
	if boss == nil {
		return core.Refuse("C-10.1b", "no army commander is on the field to send an order").Try("%s", b.waysOpen(b.game.Unit(orders[0].To), d.goal.Verb+" ..."))
	}
	method, why := b.chooseMethod(boss, orders, d.method)
	if why != nil {
		return why
	}
	for i := range orders {
		if why := b.address(boss, &orders[i], method); why != nil {
			return why
		}
	}
	clauses, why := b.composeClauses(d, b.game.Unit(orders[0].To))
	if why != nil {
		return why
	}
	papers := b.papers(side)
	papers.Points += b.price(boss, orders, method)
	if hq := b.armyHQ(side); method == charts.InPerson && hq != nil && orders[0].To != boss.ID {
		if boss.At == hq.At {
			papers.Conference = b.game.Now().Time.YearDay()
		} else {
			papers.Spoken = true
		}
	}
	for _, out := range orders {
		filed := b.file(out)
		b.confideOrder("C-10.1c", b.game.Unit(out.To), boss.Name+" sends order "+b.dispatchTitle(filed), b.wordDispatch(filed))
		b.fileClauses(clauses, filed.Number)
		clauses = nil
	}
	return nil
}

// address fills in an order's sender, method and time of arrival (C-10.1e).
func (b battle) address(boss *army.Unit, out *dispatch, method string) *core.Refusal {
	out.From, out.Sender, out.Method, out.Stage, out.Due = boss.ID, b.rating(boss), method, riding, b.game.Turn
	if method == charts.InPerson {
		return nil
	}
	seat := b.seat(b.game.Unit(out.To))
	cost, found := b.ride(boss.Side, boss.At, seat.Where(), field.Far)
	if !found {
		return core.Refuse("C-10.1e", "no aide can get through to %s", seat.Name).Try("%s", b.waysOpen(b.game.Unit(out.To), "..."))
	}
	out.Due += max(1, (cost+aideSpeed*mp-1)/(aideSpeed*mp))
	return nil
}

// chooseMethod checks the method asked for. With none it takes the surest that is open, and keeps a word in person for last.
func (b battle) chooseMethod(boss *army.Unit, orders []dispatch, asked string) (string, *core.Refusal) {
	methods := []string{charts.Written, charts.Oral, charts.InPerson}
	switch to := b.game.Unit(orders[0].To); {
	case asked != "":
		methods = []string{asked}
	case to == boss:
		methods = []string{charts.InPerson}
	case to.Kind == army.HQ:
		methods = []string{charts.Oral}
	}
	var first *core.Refusal
	for _, method := range methods {
		why := b.mayUse(boss, orders, method)
		if left, price := b.pointsLeft(boss), b.price(boss, orders, method); why == nil && price > left {
			why = core.Refuse("C-10.1b", "that costs %d command points, and %s has %d left in this turn", price, boss.Name, left).
				Try("An oral order costs %d less than a written one. Or send it next turn.", b.charts.Orders.Costs[charts.Written]-b.charts.Orders.Costs[charts.Oral])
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

func (b battle) pointsLeft(boss *army.Unit) int {
	return b.charts.Orders.Points[b.rating(boss)] - b.papers(boss.Side).Points
}

func (d *dispatch) kind() string {
	if d.Complex {
		return charts.Complex
	}
	return charts.Simple
}

// price is the cost of some orders. A conference pays for one (C-10.1b, C-10.6c).
func (b battle) price(boss *army.Unit, orders []dispatch, method string) int {
	price, costs := 0, b.charts.Orders.Costs
	for _, out := range orders {
		if each := costs[method] + costs[out.kind()]; method == charts.InPerson && b.armyHQ(boss.Side) != nil {
			price = max(price, each)
		} else {
			price += each
		}
	}
	return price
}

// mayUse says why a commander cannot give some orders by a method (C-10.6).
func (b battle) mayUse(boss *army.Unit, orders []dispatch, method string) *core.Refusal {
	hq, to := b.armyHQ(boss.Side), b.game.Unit(orders[0].To)
	switch {
	case to.Kind == army.HQ:
		if method != charts.Oral || boss.At != to.At || len(orders) > 1 || orders[0].Mission.Verb != turn.March {
			return core.Refuse("C-10.6a", "the army headquarters moves only on an oral order to march, given in its hex").
				Try(`With %s there, write "%s march HEX".`, boss.Name, to.Name)
		}
		return nil
	case to == boss && len(orders) == 1 && method == charts.InPerson:
		return nil
	case hq != nil && boss.At == hq.At && b.hqMoving(hq):
		return core.Refuse("C-10.6a.1", "%s sends nothing until it has stood still for a whole turn", hq.Name).Try("%s", b.waysOpen(to, "..."))
	case method == charts.InPerson:
		return b.maySpeak(boss, hq, orders)
	case hq != nil && boss.At != hq.At:
		return core.Refuse("C-10.6b", "%s can send aides only from %s", boss.Name, hq.Name).Try("Move him there, or to the receiver's hex to give the order in person.")
	}
	return nil
}

func (b battle) maySpeak(boss, hq *army.Unit, orders []dispatch) *core.Refusal {
	papers := b.papers(boss.Side)
	if i := slices.IndexFunc(orders, func(d dispatch) bool { return b.game.Unit(d.To).At != boss.At }); i >= 0 {
		return core.Refuse("C-10.1a.1", "%s is not in %s's hex", b.game.Unit(orders[i].To).Name, boss.Name).Try("Send the order by aide, or bring them together first.")
	}
	switch {
	case hq == nil:
	case boss.At != hq.At && (papers.Spoken || len(orders) > 1):
		return core.Refuse("C-10.6b", "away from %s, %s has one order to give, to one leader", hq.Name, boss.Name).Try("A whole turn at the headquarters gives him another.")
	case boss.At != hq.At:
	case papers.Conference == b.game.Now().Time.YearDay():
		return core.Refuse("C-10.6c", "%s has held today's conference", boss.Name).Try("Send the order by aide.")
	case slices.ContainsFunc(orders, func(d dispatch) bool { return b.rank(b.game.Unit(d.To)) != army.Corps }):
		return core.Refuse("C-10.6c", "a conference is for corps leaders").Try("Send the order by aide.")
	}
	return nil
}

// hqMoving reports whether the army headquarters counts as moving (C-10.6a.1).
func (b battle) hqMoving(hq *army.Unit) bool {
	return !hq.Active() || b.own(hq) != nil || b.game.Turn <= b.papers(hq.Side).Unsettled
}

// waysOpen says how a force could come by an order now.
func (b battle) waysOpen(head *army.Unit, goal string) string {
	var ways []string
	if d := b.find(head, stage.pending); d != nil {
		ways = append(ways, fmt.Sprintf("wait for order %d, which is %s", d.Number, b.wordStage(d)))
	}
	if boss := b.commander(head.Side); boss != nil && head.Orderable() && b.mayHold(head) == nil {
		if hq := b.armyHQ(head.Side); hq == nil || head == boss || boss.At == hq.At && !b.hqMoving(hq) {
			ways = append(ways, fmt.Sprintf(`send one with "%s orders %s %s"`, boss.Name, head.Name, goal))
		}
	}
	if b.mayDare(head) == nil {
		ways = append(ways, fmt.Sprintf(`try "%s initiative %s", which needs %d on 2d6`, head.Name, goal, b.initiativeNeeds(head)))
	}
	if ways == nil {
		return "It must wait until the army commander can send an order."
	}
	return "You can " + core.List(ways, "or") + "."
}

package thunder

import (
	"fmt"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/system/thunder/scenario"
	"adjutant/rules/internal/turn"
)

// initiativeRules lets leaders give themselves orders (C-10.2).
type initiativeRules struct {
	game     *turn.Game
	command  *commandState
	chain    *chainRules
	orders   *orderRules
	missions *missionRules
}

// looseCannonRoll is the roll that makes a loose cannon (C-10.2g).
const looseCannonRoll = 2

// mayTryInitiative says why a piece cannot roll for initiative, or returns nil (C-10.2, C-10.2c, T-2.6b).
func (r *orderRules) mayTryInitiative(u *army.Unit) *core.Refusal {
	switch corps := r.chain.corpsOf(u); {
	case !u.Orderable():
		return r.game.Unavailable(u)
	case r.chain.rank(u) != army.Division && r.chain.rank(u) != army.Corps || u == r.chain.commander(u.Side):
		return core.Refuse("C-10.2", "only corps and division leaders use initiative, and not while they command the army").Try("Send an order instead.")
	case r.command.has(u, triedInitiative) || corps != nil && r.command.has(corps, triedInitiative):
		return alreadyRolled(u)
	case u.Side == core.Union && corps == nil && r.chain.rank(r.game.Unit(u.Under)) == army.Commander:
		return core.Refuse("T-2.6b", "%s belongs to no corps, and acts only on the army's orders", u.Name).Try("Send him one, or attach him to a corps.")
	case r.command.has(r.holder(u), retreating):
		return core.Refuse("C-10.4", "%s is making an emergency retreat, which ends with no order", u.Name).Try("Try it next turn.")
	}
	return nil
}

func alreadyRolled(u *army.Unit) *core.Refusal {
	return core.Refuse("C-10.2c", "one roll for initiative already covers %s's troops in this turn", u.Name).Try("Keep one of the two lines.")
}

// initiativeNeeds is the 2d6 that a leader needs for initiative, counting the anti-initiative of his superiors (C-10.2d, T-3.1).
func (r *orderRules) initiativeNeeds(u *army.Unit) int {
	total := r.chain.rating(u)
	for id, anti := range r.scenario.AntiInitiative {
		if r.game.ServesUnder(u, r.chain.incumbent(id).ID) && !slices.ContainsFunc(r.scenario.VariantsOn(r.game.Options), func(v *scenario.Variant) bool { return v.Frees == id }) {
			total += anti
		}
	}
	return r.charts.Orders.Initiative[max(0, total)]
}

// try rolls a leader's initiative, for an order to himself or a goal for a part of his command in his hex (C-10.5b.1).
func (r *initiativeRules) try(d directive) *core.Refusal {
	leader := r.game.Unit(d.subject)
	if r.chain.independent(leader) {
		return r.missions.giveFree(d)
	}
	out, clauses, why := r.composeOwn(d, leader)
	if why != nil {
		return why
	}
	to, needs := r.game.Unit(out.To), r.orders.initiativeNeeds(leader)
	if r.command.set(leader, triedInitiative); r.game.InDryRun() {
		r.orders.expect(&out)
		emitSecretOrder(r.game, "C-10.2", leader, fmt.Sprintf("%s will try his initiative, and needs %d on 2d6", leader.Name, needs), out.Text)
		return nil
	}
	roll, text := roll2d6(r.game), leader.Name+" does not dare act on his own."
	if roll.sum >= needs {
		r.keepDivisionOrders(to)
		r.orders.cancel(to, nil, stage.delayed, replaced)
		filed := r.orders.add(out)
		r.orders.accept(filed)
		text = leader.Name + " acts on his own: order " + r.orders.dispatchTitle(filed) + ": " + r.orders.logLine(filed) + "."
		r.orders.addClauses(clauses, filed.Number)
	} else if roll.sum == looseCannonRoll {
		text = leader.Name + " loses his head, and the enemy will choose what he does."
		r.game.Push(looseCannon{leader.ID, "C-10.2g"})
	}
	emitSecretRoll(r.game, "C-10.2d", leader, text, roll, fmt.Sprintf("needs %d", needs))
	return nil
}

func (r *initiativeRules) composeOwn(d directive, leader *army.Unit) (out dispatch, clauses []dispatch, why *core.Refusal) {
	to := leader
	if d.receivers != nil {
		to = r.game.Unit(d.receivers[0])
	}
	if why = r.orders.mayTryInitiative(leader); why != nil {
		return out, nil, why
	}
	if to != leader && (len(d.receivers) > 1 || to.Where() != leader.Where() || !r.game.ServesUnder(to, leader.ID)) {
		return out, nil, core.Refuse("C-10.5b.1", "%s can give a goal only to one part of his own command, in his own hex", leader.Name).Try("Move him there first.")
	}
	if division := r.chain.above(to, army.Division); division != nil && r.command.has(division, triedInitiative) {
		return out, nil, alreadyRolled(to)
	}
	if why = r.orders.mayReceive(leader.Side, to); why != nil {
		return out, nil, why
	}
	if out, why = compose(r.game, d, to); why != nil {
		return out, nil, why
	}
	if late := r.orders.find(to, stage.delayed); late != nil && sameGoal(&late.Mission, &out.Mission) {
		return out, nil, core.Refuse("C-10.2f", "%s holds that very order in delay", to.Name).Try("Wait for it, or choose another.")
	}
	out.From, out.Method = leader.ID, "initiative"
	clauses, why = r.orders.composeClauses(d, &out)
	return out, clauses, why
}

func sameGoal(m, other *army.Mission) bool {
	return m.Verb == other.Verb && m.Target == other.Target && (len(m.Cells) == 0 && len(other.Cells) == 0 ||
		slices.ContainsFunc(m.Cells, func(c field.Cell) bool { return slices.Contains(other.Cells, c) }))
}

// keepDivisionOrders leaves on the corps' old order those divisions that have rolled for initiative themselves (C-10.2c).
func (r *initiativeRules) keepDivisionOrders(corps *army.Unit) {
	for _, u := range r.chain.divisions(corps) {
		if r.command.has(u, triedInitiative) && r.orders.current(u) == nil {
			r.orders.keepOrder(u, r.orders.current(corps))
		}
	}
}

// looseCannon lets the enemy dictate a leader's turn (C-10.2g, T-2.9).
type looseCannon struct {
	Leader army.ID `json:"leader"`
	Rule   string  `json:"rule"`
}

func (l looseCannon) Run(g *turn.Game) {
	b := on(g)
	leader := g.Unit(l.Leader)
	enemies := collect(g.CombatUnits(leader.Side.Enemy()), isUnit)
	if !leader.Orderable() {
		return
	}
	news := leader.Name + " is a loose cannon. He had no order."
	if b.orders.hasOrder(b.orders.holder(leader), inForce.is) {
		news = leader.Name + " is a loose cannon. He had an order."
	}
	answers, ok := g.Ask(b.initiative.looseCannonQuestion(leader, enemies, news))
	if !ok {
		return
	}
	goal := order.Step{Verb: answers[0].Verb}
	if answers[0].Unit != army.Nobody {
		goal.Units = []army.ID{answers[0].Unit}
	}
	if hq := b.chain.hqOf(leader); hq != nil && hq.Active() && leader.Active() {
		g.Place(leader, hq.At)
	}
	if b.orders.cancelGoals(leader); b.command.has(leader, triedInitiative) {
		b.initiative.keepDivisionOrders(leader)
	}
	b.orders.cancel(leader, nil, received, void)
	b.command.set(leader, isLooseCannon)
	text := g.Grammar.Format(order.Order{Steps: []order.Step{goal}})
	b.orders.add(dispatch{To: leader.ID, Text: text + ", as a loose cannon", Mission: *g.NewMission(leader, goal), Complex: true, Stage: inForce, Sent: g.Turn})
	if goal.Verb == report {
		text = "advance on " + g.Unit(answers[0].Unit).Name
	}
	g.EmitOf(core.EventOrder, l.Rule, leader, news+" For one turn he will "+text+".")
	g.CancelOrders(leader.Side, army.IDs(b.orders.followers(leader)))
	g.Push(replanMoves{leader.Side})
}

// endLooseCannons leaves each force that has moved as a loose cannon with no order (C-10.2g).
func (r *initiativeRules) endLooseCannons(side core.Side) {
	for leader := range r.game.Of(side) {
		if r.command.has(leader, isLooseCannon) {
			r.orders.cancel(leader, nil, inForce.is, done)
			r.orders.awaitHeadquarters(leader)
		}
	}
}

// looseCannonQuestion offers an advance on, or an attack on, each of the nearest enemies, and a withdrawal (C-10.2g.1).
func (r *initiativeRules) looseCannonQuestion(leader *army.Unit, enemies []*army.Unit, news string) turn.Question {
	const offered = 4
	troops := collect(r.game.CombatUnits(leader.Side), func(u *army.Unit) bool { return isUnit(u) && r.game.ServesUnder(u, leader.ID) })
	posts := army.Cells(troops)
	if len(posts) == 0 {
		posts = []field.Cell{leader.Where()}
	}
	slices.SortStableFunc(enemies, func(u, v *army.Unit) int {
		return r.game.Field.Nearest(u.At, posts) - r.game.Field.Nearest(v.At, posts)
	})
	q := turn.Question{Side: leader.Side.Enemy(), Kind: "cannon", Unit: leader.ID, Rule: "C-10.2g.1", Text: func() string {
		return news + ` You choose what his force does for one turn: "report" advances on a unit of yours without close combat.`
	}}
	for _, verb := range []string{report, turn.Attack} {
		for _, u := range enemies[:min(len(enemies), offered)] {
			q.Choices = append(q.Choices, turn.Choice{Verb: verb, Unit: u.ID})
		}
	}
	if q.Choices = append(q.Choices, turn.Choice{Verb: turn.Withdraw}); enemies != nil && r.game.Field.Nearest(enemies[0].At, posts) <= closeRange {
		q.Best = len(q.Choices) - 1
	}
	return q
}

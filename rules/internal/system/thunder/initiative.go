package thunder

import (
	"fmt"
	"slices"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/system/thunder/scenario"
	"adjutant/rules/internal/turn"
)

// looseCannonRoll is the roll that makes a loose cannon (C-10.2g).
const looseCannonRoll = 2

// mayTryInitiative says why a piece cannot roll for initiative (C-10.2, C-10.2c).
func (b battle) mayTryInitiative(u *army.Unit) *core.Refusal {
	switch corps := b.corpsOf(u); {
	case !u.Orderable():
		return b.game.Unavailable(u)
	case b.rank(u) != army.Division && b.rank(u) != army.Corps || u == b.commander(u.Side):
		return core.Refuse("C-10.2", "only corps and division leaders use initiative, and not while they command the army").Try("Send an order instead.")
	case b.command.has(u, triedInitiative) || corps != nil && b.command.has(corps, triedInitiative):
		return core.Refuse("C-10.2c", "one roll for initiative already covers %s's troops in this turn", u.Name).Try("Keep one of the two lines.")
	case b.command.has(b.holder(u), retreating):
		return core.Refuse("C-10.4", "%s is making an emergency retreat, which ends with no order", u.Name).Try("Try it next turn.")
	}
	return nil
}

// initiativeNeeds is the roll that a leader needs, with the anti-initiative of those over him (C-10.2d, T-3.1).
func (b battle) initiativeNeeds(u *army.Unit) int {
	total := b.rating(u)
	for id, anti := range b.scenario.AntiInitiative {
		if b.game.Serves(u, b.incumbent(id).ID) && !slices.ContainsFunc(b.scenario.VariantsOn(b.game.Options), func(v *scenario.Variant) bool { return v.Frees == id }) {
			total += anti
		}
	}
	return b.charts.Orders.Initiative[max(0, total)]
}

// try rolls for a leader to give an order to himself, or a goal to a part of his command in his hex (C-10.5b.1).
func (b battle) try(d directive) *core.Refusal {
	leader := b.game.Unit(d.subject)
	if b.independent(leader) {
		return b.giveFree(d)
	}
	out, clauses, why := b.composeOwn(d, leader)
	if why != nil {
		return why
	}
	to, needs := b.game.Unit(out.To), b.initiativeNeeds(leader)
	if b.command.set(leader, triedInitiative); b.game.InDryRun() {
		b.expect(&out)
		b.emitSecretOrder("C-10.2", leader, fmt.Sprintf("%s will try his initiative, and needs %d on 2d6", leader.Name, needs), out.Text)
		return nil
	}
	roll, text := b.roll2d6(), leader.Name+" does not dare act on his own."
	if roll.sum >= needs {
		b.keepDivisionOrders(to)
		b.cancel(to, nil, stage.delayed, replaced)
		filed := b.add(out)
		b.accept(filed)
		text = leader.Name + " acts on his own: order " + b.dispatchTitle(filed) + ": " + b.logLine(filed) + "."
		b.addClauses(clauses, filed.Number)
	} else if roll.sum == looseCannonRoll {
		text = leader.Name + " loses his head, and the enemy will choose what he does."
		b.game.Push(looseCannon{leader.ID, "C-10.2g"})
	}
	b.emitSecretRoll("C-10.2d", leader, text, roll, fmt.Sprintf("needs %d", needs))
	return nil
}

func (b battle) composeOwn(d directive, leader *army.Unit) (out dispatch, clauses []dispatch, why *core.Refusal) {
	to := leader
	if d.receivers != nil {
		to = b.game.Unit(d.receivers[0])
	}
	if why = b.mayTryInitiative(leader); why != nil {
		return out, nil, why
	}
	if to != leader && (len(d.receivers) > 1 || to.At != leader.At || !b.game.Serves(to, leader.ID)) {
		return out, nil, core.Refuse("C-10.5b.1", "%s can give a goal only to one part of his own command, in his own hex", leader.Name).Try("Move him there first.")
	}
	if why = b.mayReceive(leader.Side, to); why != nil {
		return out, nil, why
	}
	if out, why = b.compose(d, to); why != nil {
		return out, nil, why
	}
	if late := b.find(to, stage.delayed); late != nil && sameGoal(&late.Mission, &out.Mission) {
		return out, nil, core.Refuse("C-10.2f", "%s holds that very order in delay", to.Name).Try("Wait for it, or choose another.")
	}
	out.From, out.Method, out.Complex = leader.ID, "initiative", out.Complex || b.hostile(to.Side, &out.Mission)
	clauses, why = b.composeClauses(d, to)
	return out, clauses, why
}

func sameGoal(m, other *army.Mission) bool {
	return m.Verb == other.Verb && m.Target == other.Target && (len(m.Cells) == 0 && len(other.Cells) == 0 ||
		slices.ContainsFunc(m.Cells, func(c field.Cell) bool { return slices.Contains(other.Cells, c) }))
}

// keepDivisionOrders keeps the divisions that have rolled for themselves on their old order (C-10.2c).
func (b battle) keepDivisionOrders(corps *army.Unit) {
	for _, u := range b.divisions(corps) {
		if b.command.has(u, triedInitiative) && b.current(u) == nil {
			b.keepOrder(u, b.current(corps))
		}
	}
}

// keepOrder gives a division a copy of an order as its own; with none, an order to stay where it is.
func (b battle) keepOrder(u *army.Unit, d *dispatch) *dispatch {
	kept := dispatch{Text: turn.Defend + " " + inPlace, Mission: *b.standFast(u), Settled: true}
	if d != nil {
		kept = *d
	}
	kept.To, kept.Stage, kept.Post = u.ID, inForce, field.Nowhere
	return b.add(kept)
}

// looseCannon lets the enemy dictate a leader's turn (C-10.2g, T-2.9).
type looseCannon struct {
	Leader army.ID `json:"leader"`
	Rule   string  `json:"rule"`
}

func (l looseCannon) Run(g *turn.Game) {
	b := on(g)
	leader := b.game.Unit(l.Leader)
	enemies := slices.Collect(b.game.Fighting(leader.Side.Enemy()))
	if !leader.Orderable() || enemies == nil {
		return
	}
	news := leader.Name + " is a loose cannon. He had no order."
	if b.current(b.holder(leader)) != nil {
		news = leader.Name + " is a loose cannon. He had an order."
	}
	answers, ok := g.Ask(b.looseCannonQuestion(leader, enemies, news))
	if !ok {
		return
	}
	goal := order.Step{Verb: answers[0].Verb}
	if answers[0].Unit != army.Nobody {
		goal.Units = []army.ID{answers[0].Unit}
	}
	if hq := b.hqOf(leader); hq != nil && hq.Active() && leader.Active() {
		b.game.Place(leader, hq.At)
	}
	b.cancel(leader, nil, received, void)
	b.command.set(leader, isLooseCannon)
	text := b.game.Grammar.Format(order.Order{Steps: []order.Step{goal}})
	b.add(dispatch{To: leader.ID, Text: text + ", as a loose cannon", Mission: *b.game.NewMission(leader, goal), Complex: true, Stage: inForce, Sent: b.game.Turn})
	b.game.EmitOf(core.EventOrder, l.Rule, leader, news+" For one turn he will "+strings.Replace(text, report+" ", "advance on ", 1)+".")
	b.game.CancelOrders(leader.Side, army.IDs(b.followers(leader)))
	g.Push(replanMoves{leader.Side})
}

// looseCannonQuestion offers an advance on, or an attack on, each of the nearest enemies, and a withdrawal (C-10.2g.1).
func (b battle) looseCannonQuestion(leader *army.Unit, enemies []*army.Unit, news string) turn.Question {
	const offered = 4
	posts := []field.Cell{leader.Where()}
	for u := range b.game.Fighting(leader.Side) {
		if u.Troops() && b.game.Serves(u, leader.ID) {
			posts = append(posts, u.At)
		}
	}
	slices.SortStableFunc(enemies, func(u, v *army.Unit) int {
		return b.game.Field.Nearest(u.At, posts) - b.game.Field.Nearest(v.At, posts)
	})
	q := turn.Question{Side: leader.Side.Enemy(), Kind: "cannon", Unit: leader.ID, Rule: "C-10.2g.1", Text: func() string {
		return news + ` You choose what his force does for one turn: "report" advances on a unit of yours without close combat.`
	}}
	for _, verb := range []string{report, turn.Attack} {
		for _, u := range enemies[:min(len(enemies), offered)] {
			q.Choices = append(q.Choices, turn.Choice{Verb: verb, Unit: u.ID})
		}
	}
	if q.Choices = append(q.Choices, turn.Choice{Verb: turn.Withdraw}); b.game.Field.Nearest(enemies[0].At, posts) <= closeRange {
		q.Best = len(q.Choices) - 1
	}
	return q
}

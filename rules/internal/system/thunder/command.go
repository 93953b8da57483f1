package thunder

import (
	"maps"
	"slices"

	"adjutant/rules/internal/core"
	"adjutant/rules/internal/turn"
)

// commandCatalogue adds the verbs, steps, decisions, books, options and hooks of the chain of command.
func (s *system) commandCatalogue(c *turn.Catalogue) {
	own := &c.Own
	own.Verbs = slices.Concat(own.Verbs, orderVerbs(), commandVerbs())
	own.Decisions = append(own.Decisions, commandDecisions()...)
	own.SystemStates["thunder.orders"] = newChainBook()
	maps.Copy(own.Steps, map[string]turn.Step{
		"set-up": setUpSheet{}, "release": release{}, "admit": admit{}, "roll-call": rollCall{}, "command": commanding{},
		"loose-cannon": looseCannon{}, "rethink": rethink{}, "posting": posting{}, "regroup": regroup{},
		"stand-off": standOff{}, "succession": succession{}, "take-post": takePost{}, "orders-sheet": ordersSheet{},
	})
	own.MayEndMove, own.MayMelee, own.Posted = mayEndMove, mayClose, true
	c.Allowed, c.Cite.Objective, c.Cite.Victory = append(c.Allowed, s.scenario.Options()...), "T-5.1a", "T-5.4"
	c.Pauses = slices.Insert(c.Pauses, 0, "command")
	own.Redact = func(known *turn.Game, owner core.Side, v core.Viewer) {
		hideOrders(known, owner)
		redact(known, owner, v)
	}
	own.Describe = func(known *turn.Game, v *core.View) {
		describeOrders(known, v)
		describe(known, v)
		describeSetUp(known, v)
	}
}

// muster schedules the reinforcements, posts the leaders and gives the scenario's orders.
func (b battle) muster() {
	b.callUp()
	b.changeLeaders()
	b.recallChanges()
	if len(b.scenario.Deployment) > 0 {
		b.postLeaders()
	}
	b.giveOrders()
}

// open pushes a game's first steps.
func (b battle) open() {
	opener := b.scenario.Opener
	if b.game.Push(half{opener}); b.setUpNotes(opener.Enemy()) != nil {
		b.game.Push(setUpSheet{opener.Enemy()}, turn.CloseSheet{Side: opener.Enemy()})
	} else {
		b.closeSetUp(opener.Enemy())
	}
}

// handOver begins the other side's half, advances the clock, or ends the game (C-8.1a).
func (b battle) handOver(side core.Side) {
	if side == b.game.First || b.game.NextTurn() {
		b.game.Push(half{side.Enemy()})
	} else {
		b.endGame()
	}
}

// commandPhase returns the steps before movement. One of them asks for the sheet.
func (battle) commandPhase(side core.Side) []turn.Step {
	return []turn.Step{
		release{side}, admit{side}, rollCall{side}, ordersSheet{side}, commanding{side},
		turn.Pause{Side: side, After: "command", Kind: "command"}, posting{side},
	}
}

// afterMovement returns the steps that follow all movement and close combat, before any fire.
func (battle) afterMovement(side core.Side) []turn.Step { return []turn.Step{regroup{side}} }

// rollCall brings a side's orders up to date before it is asked for its sheet.
type rollCall turn.Phase

func (m rollCall) Run(g *turn.Game) {
	b := on(g)
	for u := range b.game.Of(m.Side) {
		b.tire(u)
	}
	b.prune(m.Side)
	b.keepOldOrders(m.Side)
	b.review(m.Side)
	b.fleeAsDriven(m.Side)
	b.implement(m.Side)
	b.testRadius(m.Side)
	b.brief(m.Side)
}

// ordersSheet asks for the mover's sheet, and makes the changes to the set-up that it holds.
type ordersSheet turn.Phase

func (s ordersSheet) Run(g *turn.Game) {
	b := on(g)
	if g.AskOrders("Your orders", b.setUpNotes(s.Side), s.Side) {
		b.arrange(s.Side)
		g.House.SheetStart(g, s.Side)
	}
}

// commanding is the command phase (C-8.1b).
type commanding turn.Phase

func (c commanding) Run(g *turn.Game) {
	b := on(g)
	all := slices.DeleteFunc(b.takeDirectives(c.Side), b.plots)
	b.closeSetUp(c.Side)
	carryOut := func(initiative bool) {
		for _, d := range all {
			if (d.kind == daring) != initiative {
				continue
			}
			if why := b.direct(d); why != nil {
				g.Skip(g.Unit(d.subject), d.steps[0], why)
			}
		}
	}
	carryOut(false)
	b.implement(c.Side)
	if b.charts.Orders == nil {
		carryOut(true)
		return
	}
	before := b.ordersInHand(c.Side)
	b.checkStoppages(c.Side)
	carryOut(true)
	b.rollDelays(c.Side)
	b.deliver(c.Side)
	b.implement(c.Side)
	if !slices.Equal(before, b.ordersInHand(c.Side)) || slices.ContainsFunc(all, func(d directive) bool { return d.kind == fleeing }) {
		g.Push(rethink(c))
	}
}

// direct carries out one directive.
func (b battle) direct(d directive) *core.Refusal {
	switch d.kind {
	case daring:
		return b.dare(d)
	case fleeing:
		return b.flee(b.game.Unit(d.subject))
	case attaching:
		return b.attach(d)
	}
	return b.post(d)
}

// ordersInHand lists the numbers of a side's accepted orders, and the negatives of those in force.
func (b battle) ordersInHand(side core.Side) []int {
	var numbers []int
	for _, d := range b.papers(side).Log {
		switch d.Stage {
		case accepted:
			numbers = append(numbers, d.Number)
		case inForce:
			numbers = append(numbers, -d.Number)
		}
	}
	return numbers
}

// rethink has the staff write its moves again, once the dice have changed the orders that it worked from.
type rethink turn.Phase

func (r rethink) Run(g *turn.Game) {
	on(g).testRadius(r.Side)
	on(g).brief(r.Side)
	g.Reconsider(r.Side)
}

package thunder

import (
	"slices"

	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// steps lists every step under its stored name. Saved games use these names, so they stay the same when a type is renamed.
func steps() map[string]turn.Step {
	return map[string]turn.Step{
		"half": halfTurnStart{}, "half-end": halfTurnEnd{}, "set-up": setUpSheet{}, "release": release{}, "admit": admit{},
		"roll-call": updateOrders{}, "orders-sheet": ordersSheet{}, "command": commandPhase{}, "loose-cannon": looseCannon{}, "rethink": replanMoves{},
		"posting": highCommandMoves{}, "regroup": commandAfterMoves{}, "stand-off": stoppageWithdrawal{}, "succession": succession{}, "take-post": takePost{},
		"movement": movement{}, "stride": pieceMove{}, "line-up": automaticMoves{}, "close-ranks": movementEnd{}, "stack-test": stackTest{},
		"charges": chargeOrders{}, "handshake": handshake{}, "assault": assault{}, "onset": chargeEntry{}, "riposte": attackerFire{},
		"struggle": closeCombatMorale{}, "decision": oddsRoll{}, "conquest": takeHex{}, "aftermath": closeCombatEnd{},
		"defensive-fire": defensiveFire{}, "offensive-fire": offensiveFire{}, "reaction": reactionFire{}, "shot": shot{}, "deploy": deployUnderFire{},
		"waver": optionalRetreat{}, "retreat": retreat{}, "baggage": wagonsFollow{}, "meeting": meetFriends{}, "flight": retreatMove{}, "halt": retreatEnd{},
		"recoil": recoil{}, "aftershock": moraleAfterDefeat{}, "wheel": freeTurn{}, "restack": restack{}, "shorten": dropExtension{}, "close-up": keepTouch{},
		"stranded": leadersAlone{}, "refuge": chooseStack{}, "rally": rally{}, "stampede": routMove{}, "displace": tactics.Displace{},
	}
}

// Begin implements turn.System (C-1.4).
func (s *system) Begin(g *turn.Game) {
	for i, standing := range s.scenario.Standing {
		g.Sides[i].Standing = standing
	}
	b := on(g)
	b.arrivals.schedule()
	b.leaders.applyVariants()
	b.leaders.applyEarlierChanges()
	if len(s.scenario.Deployment) > 0 {
		b.setUp.placeLeaders()
	}
	b.setUp.giveOrders()
	b.setUp.setFacings()
	second := s.scenario.Opener.Enemy()
	if g.Push(halfTurnStart{s.scenario.Opener}); b.arrivals.rollsAtOnce(s.scenario.Opener) {
		g.Push(setUpSheet{s.scenario.Opener}, turn.CloseSheet{Side: s.scenario.Opener})
	}
	if b.setUp.notes(second) != nil {
		g.Push(setUpSheet{second}, turn.CloseSheet{Side: second})
	} else {
		b.arrivals.closeSetUp(second)
	}
}

// halfTurnStart begins one side's half of a game turn, and pushes all its steps in order (C-8.1a).
type halfTurnStart turn.Phase

func (h halfTurnStart) Run(g *turn.Game) {
	b := on(g)
	g.BeginTurn(h.Side)
	b.state.MovementOver = false
	clear(b.state.Flags)
	clear(b.state.Queue)
	g.Push(
		// The command phase (C-8.1b). The sheet for the whole half-turn is asked for in it.
		release(h), admit(h), updateOrders(h), ordersSheet(h), commandPhase(h), turn.Pause{Side: h.Side, After: "command", Kind: "command"},
		// Movement and close combat (C-8.1c).
		highCommandMoves(h), movement{Side: h.Side}, turn.Pause{Side: h.Side, After: "melee", Kind: "exploit"}, movement{Side: h.Side, Again: true},
		automaticMoves(h), commandAfterMoves(h), movementEnd(h),
		// Fire (C-8.1d).
		defensiveFire(h), turn.Pause{Side: h.Side, After: "movement", Kind: "targets"}, offensiveFire(h), turn.CloseSheet{Side: h.Side}, stackTest{},
		// Rally (C-8.1e).
		rally(h), halfTurnEnd(h),
	)
}

// halfTurnEnd begins the other side's half, advances the clock, or ends the game (C-8.1a).
type halfTurnEnd turn.Phase

func (h halfTurnEnd) Run(g *turn.Game) {
	g.House.TurnEnd(g, h.Side)
	if h.Side == g.First || g.NextTurn() {
		g.Push(halfTurnStart{h.Side.Enemy()})
		return
	}
	outcome := on(g).victory.outcome()
	outcome.Text = "The battle ends in " + outcome.Text
	g.End(outcome)
}

// halfTurn returns the number of the half-turn being played: twice the turn, and one more in its second half.
func halfTurn(g *turn.Game) int {
	if g.Mover == g.First {
		return 2 * g.Turn
	}
	return 2*g.Turn + 1
}

func isNight(g *turn.Game) bool { return g.Now().Is("night") }

// timeText spells a turn's time, with its date if that is not today.
func timeText(g *turn.Game, number int) string {
	t := g.Track[min(number, len(g.Track))-1]
	if t.Time.YearDay() == g.Now().Time.YearDay() {
		return t.Time.Format("3:04pm")
	}
	return t.Clock()
}

func optionOn(g *turn.Game, option string) bool { return slices.Contains(g.Options, option) }

func asSteps[T turn.Step](list []T) []turn.Step {
	steps := make([]turn.Step, len(list))
	for i, s := range list {
		steps[i] = s
	}
	return steps
}

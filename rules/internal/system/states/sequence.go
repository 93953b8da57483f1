package states

import (
	"fmt"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// steps lists every step under the name by which it is stored.
func steps() map[string]turn.Step {
	return map[string]turn.Step{
		"turn": gameTurn{}, "sheets": sheets{}, "paroles": paroles{}, "round": round{}, "choice": nextActivation{},
		"activation": activation{}, "charges": charges{}, "charge": charge{}, "ride-down": chargeEnd{},
		"bombardments": bombardments{}, "bombardment": bombardment{}, "movement": movement{}, "assault": assault{},
		"reply": reply{}, "hits": assaultHits{}, "stand": stand{}, "fall-back": fallBack{}, "activation-end": activationEnd{},
		"interval": pause{}, "turn-end": turnEnd{}, "displace": tactics.Displace{},
	}
}

// Begin implements turn.System.
func (s *system) Begin(g *turn.Game) { g.Push(gameTurn{}) }

// gameTurn starts a turn. It settles command and initiative first, so that both sides know them when they write their orders.
type gameTurn struct{}

func (gameTurn) Run(g *turn.Game) {
	b, t := battleOf(g), tracksOf(g)
	g.BeginJointTurn()
	for u := range g.All() {
		u.Marks &^= army.Fired
	}
	if g.Now().Is("rest") {
		b.restArmies()
	}
	for _, side := range core.Sides() {
		b.checkCommand(side)
	}
	t.First, t.Acted, t.HasNews = b.rollInitiative(), nil, [2]bool{}
	g.Push(sheets{}, turnEnd{})
}

// sheets asks both sides at once for their orders for the whole turn (S-47). It leaves out a side that will be asked before
// each of its activations.
type sheets struct{}

func (sheets) Run(g *turn.Game) {
	first := tracksOf(g).First
	for _, side := range core.Sides() {
		if !asksAlways(g, side) && !g.InDryRun() {
			g.AskOrders("Your orders", promptNotes(g, side, first), side)
		}
	}
	if g.Waits() {
		return
	}
	checkActivateLines(g)
	g.Push(paroles{}, round{Side: first})
	g.House.SheetStart(g, first.Enemy())
	g.House.SheetStart(g, first)
}

func promptNotes(g *turn.Game, side, first core.Side) []string {
	who := "The enemy goes first"
	if side == first {
		who = "You go first"
	}
	notes := []string{"Both sides write at once, and then take turns to activate formations. " + who + "."}
	if waiting := unactivated(g, side); len(waiting) > 1 {
		notes = append(notes, fmt.Sprintf(`The turn may end before all have acted. Yours go in the order of your lines, or as you list them: "activate %s, %s".`,
			waiting[0].Name, waiting[1].Name))
	}
	return notes
}

// paroles moves the units that have surrendered, which need no activation.
type paroles struct{}

func (paroles) Run(g *turn.Game) {
	for _, side := range core.Sides() {
		g.House.MoveStart(g, side)
	}
}

// turnEnd drops the orders that were never reached, and advances the clock or ends the game.
type turnEnd struct{}

func (turnEnd) Run(g *turn.Game) {
	for _, side := range core.Sides() {
		dropUnusedOrders(g, side)
		g.House.TurnEnd(g, side)
	}
	if g.NextTurn() {
		g.Push(gameTurn{})
	} else {
		tactics.EndOnPoints(g)
	}
}

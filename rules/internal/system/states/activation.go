package states

import (
	"cmp"
	"fmt"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/turn"
)

// initiative returns the initiative of a side's army commander, even before he has arrived. Once he has left the map,
// his stand-in's counts (S-37). A side with no leader has the lowest initiative, 1.
func (b battle) initiative(side core.Side) int {
	commander := b.commander(side)
	if commander == nil {
		return 1
	}
	for commander.Under != army.Nobody && b.game.Unit(commander.Under).Status != army.Departed {
		commander = b.game.Unit(commander.Under)
	}
	return b.rating(commander).initiative
}

// maxTies limits the rerolls for initiative, so that dice which always tie cannot stall the game.
const maxTies = 12

// rollInitiative decides which side goes first (S-6).
func (b battle) rollInitiative() core.Side {
	e := core.Event{Kind: core.EventNote, Rule: "S-6"}
	for e.Side == "" {
		north, south := b.game.Roll(die), b.game.Roll(die)
		n, s := b.initiative(core.Union), b.initiative(core.Confederate)
		e.Side = []core.Side{core.Confederate, "", core.Union}[1+cmp.Compare(north+n, south+s)]
		e.Working += fmt.Sprintf("Union %d + %d = %d, Confederate %d + %d = %d", north, n, north+n, south, s, south+s)
		if e.Dice = append(e.Dice, north, south); e.Side == "" && len(e.Dice) == 2*maxTies {
			e.Side = b.game.First
		} else if e.Side == "" {
			e.Working += "; again: "
		}
	}
	e.Text = "The " + e.Side.Title() + " side has the initiative."
	b.game.Emit(e)
	return e.Side
}

// round is one side's roll for activations. The sides alternate (S-9) until no orders are left or both fail in a row (S-11).
type round struct {
	Side core.Side `json:"side"`
	// Last is true if the enemy has just failed, so that a failure now ends the turn.
	Last bool `json:"last,omitempty"`
}

func (r round) Run(g *turn.Game) {
	b := battleOf(g)
	switch {
	case g.InDryRun():
		dryRunActivations(g, g.DryRunSide())
	case !hasOrdersLeft(g, r.Side) && !hasOrdersLeft(g, r.Side.Enemy()):
	default:
		if n := b.rollActivations(r.Side); n > 0 {
			g.Push(nextActivation{Side: r.Side, Left: n}, round{Side: r.Side.Enemy()})
		} else if !r.Last {
			g.Push(round{Side: r.Side.Enemy(), Last: true})
		}
	}
}

// rollActivations returns how many formations a side may activate now (S-7).
func (b battle) rollActivations(side core.Side) int {
	if unactivated(b.game, side) == nil {
		return 0
	}
	roll, initiative := b.game.Roll(die), b.initiative(side)
	n, says := 0, "can activate no formation"
	if roll <= initiative {
		n = max(1, initiative-roll)
		says = "may activate " + countText(n, "formation")
	}
	b.game.Emit(core.Event{
		Kind: core.EventNote, Rule: "S-7", Side: side, Dice: []int{roll}, Text: "The " + side.Title() + " side " + says + ".",
		Working: fmt.Sprintf("initiative %d - roll %d = %d", initiative, roll, initiative-roll),
	})
	return n
}

// nextActivation activates the next of a side's formations (S-8), after a pause if the player has asked for one.
type nextActivation struct {
	Side  core.Side `json:"side"`
	Left  int       `json:"left"`
	Asked bool      `json:"asked,omitempty"`
}

func (n nextActivation) Run(g *turn.Game) {
	waiting := unactivated(g, n.Side)
	if g.InDryRun() || n.Left == 0 || waiting == nil {
		return
	}
	if !n.Asked && (asksAlways(g, n.Side) || tracksOf(g).HasNews[n.Side.Index()] && usePause(g, n.Side, afterActivation)) {
		n.Asked = true
		g.Push(pause{n.Side, fmt.Sprintf("You may activate %s now. Yet to act: %s.",
			countText(min(n.Left, len(waiting)), "formation"), core.List(army.Names(waiting), "and"))}, n)
		return
	}
	g.Push(activation{nextFormation(g, n.Side).ID}, nextActivation{Side: n.Side, Left: n.Left - 1})
}

// activation is one formation's part of the turn (S-10, S-12).
type activation struct {
	Leader army.ID `json:"leader"`
}

func (a activation) Run(g *turn.Game) {
	t, leader := tracksOf(g), g.Unit(a.Leader)
	t.Active, t.Acted = a.Leader, append(t.Acted, a.Leader)
	if !g.InDryRun() {
		g.EmitOf(core.EventNote, "S-8", leader, leader.Name+"'s formation is activated.")
	}
	side := turn.Phase{Side: leader.Side}
	g.Push(charges(side), bombardments(side), movement(side), activationEnd(side))
}

type activationEnd turn.Phase

func (a activationEnd) Run(g *turn.Game) {
	t := tracksOf(g)
	t.Active, t.Turned, t.HasNews[a.Side.Index()] = army.Nobody, nil, true
}

// unactivated returns the leaders of those of a side's formations that are in play and have yet to act.
func unactivated(g *turn.Game, side core.Side) []*army.Unit {
	var leaders []*army.Unit
	for u := range g.Of(side) {
		if !u.Orderable() {
			continue
		}
		if leader := formationOf(g, u); !slices.Contains(leaders, leader) && !slices.Contains(tracksOf(g).Acted, leader.ID) {
			leaders = append(leaders, leader)
		}
	}
	return leaders
}

// hasOrdersLeft reports whether activating a side's remaining formations could still change anything.
func hasOrdersLeft(g *turn.Game, side core.Side) bool {
	waiting := unactivated(g, side)
	if waiting != nil && (asksAlways(g, side) || slices.Contains(g.Sheet(side).Pauses, afterActivation)) {
		return true
	}
	return slices.ContainsFunc(waiting, func(leader *army.Unit) bool { return priorityOf(g, leader)[0] < unordered })
}

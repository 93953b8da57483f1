package states

import (
	"cmp"
	"fmt"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/turn"
)

// initiative is that of a side's army commander, even before he has come; once
// he has left the field it is his stand-in's (S-37). With no leader it is the least there is.
func (b battle) initiative(side core.Side) int {
	chief := b.commander(side)
	if chief == nil {
		return 1
	}
	for chief.Under != army.Nobody && b.game.Unit(chief.Under).Status != army.Departed {
		chief = b.game.Unit(chief.Under)
	}
	return b.rating(chief).initiative
}

// maxTies keeps dice that never differ from holding up the game.
const maxTies = 12

// rollInitiative settles who goes first (S-6).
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

// round is one side's roll for activations. The sides alternate (S-9) until
// nothing is left to do, or neither can go on (S-11).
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

// nextActivation activates the next of a side's formations (S-8), after a pause if the player wants one.
type nextActivation struct {
	Side  core.Side `json:"side"`
	Left  int       `json:"left"`
	Asked bool      `json:"asked,omitempty"`
}

func (c nextActivation) Run(g *turn.Game) {
	idle := unactivated(g, c.Side)
	if g.InDryRun() || c.Left == 0 || idle == nil {
		return
	}
	if !c.Asked && (asksAlways(g, c.Side) || tracksOf(g).HasNews[c.Side.Index()] && usePause(g, c.Side, afterActivation)) {
		c.Asked = true
		g.Push(pause{c.Side, fmt.Sprintf("You may activate %s now. Yet to act: %s.",
			countText(min(c.Left, len(idle)), "formation"), core.List(army.Names(idle), "and"))}, c)
		return
	}
	g.Push(activation{nextFormation(g, c.Side).ID}, nextActivation{Side: c.Side, Left: c.Left - 1})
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

// hasOrdersLeft reports whether activating a side's formations could still change anything.
func hasOrdersLeft(g *turn.Game, side core.Side) bool {
	idle := unactivated(g, side)
	if idle != nil && (asksAlways(g, side) || slices.Contains(g.Sheet(side).Pauses, afterActivation)) {
		return true
	}
	return slices.ContainsFunc(idle, func(leader *army.Unit) bool { return priorityOf(g, leader)[0] < unordered })
}

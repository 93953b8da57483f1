package states

import (
	"fmt"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/turn"
)

// commander returns a side's army commander or his stand-in (S-37), or nil if the side has no leader in play.
func (b battle) commander(side core.Side) *army.Unit {
	var best *army.Unit
	seniority := func(u *army.Unit) []int {
		return []int{slices.Index([]army.Status{army.Arriving, army.Present}, u.Status), int(u.Rank), b.rating(u).initiative}
	}
	for u := range b.game.Of(side) {
		if u.Kind == army.Leader && u.Orderable() && (best == nil || slices.Compare(seniority(u), seniority(best)) > 0) {
			best = u
		}
	}
	return best
}

// inRadius reports whether a piece is within a leader's command radius.
func (b battle) inRadius(leader, u *army.Unit) bool {
	return leader.Active() && b.game.Field.Distance(leader.At, u.At) <= b.rating(leader).radius
}

// checkCommand marks a side's leaders, and then its troops, as in or out of command for the turn (S-3).
func (b battle) checkCommand(side core.Side) {
	g, t := b.game, tracksOf(b.game)
	commander := b.commander(side)
	for u := range g.Active(side) {
		if u.Kind == army.Leader {
			u.Marks.Set(army.OutOfCommand, !b.inRadius(commander, u) && !b.passesInitiative(u, commander))
		}
	}
	var out []*army.Unit
	for u := range g.Active(side) {
		if u.Kind == army.Leader {
			continue
		}
		leader := g.Unit(u.Under)
		near := b.inRadius(leader, u)
		if near || g.HasAdjacent(side.Enemy(), u.At) { // a reinforcement's march is over (S-39)
			t.Marching = slices.DeleteFunc(t.Marching, func(id army.ID) bool { return id == u.ID })
		}
		u.Marks.Set(army.OutOfCommand, !near || leader.Is(army.OutOfCommand))
		if u.Is(army.OutOfCommand) {
			out = append(out, u)
		}
	}
	if out != nil {
		text := core.List(army.Names(out), "and") + core.Plural(len(out), " is", " are") + " out of command."
		g.Emit(core.Event{Kind: core.EventNote, Rule: "S-3", Side: side, Units: army.Names(out), Text: text})
	}
}

// hampered reports whether lack of command limits a piece's move (S-4). It does not limit a leader's, nor that of
// a reinforcement that is still marching to join him (S-39).
func hampered(g *turn.Game, u *army.Unit) bool {
	return u.Is(army.OutOfCommand) && u.Kind != army.Leader && !slices.Contains(tracksOf(g).Marching, u.ID)
}

// passesInitiative rolls for a leader who is beyond his commander's radius (S-5).
func (b battle) passesInitiative(leader, commander *army.Unit) bool {
	roll, initiative := b.game.Roll(die), b.rating(leader).initiative
	result := "acts on his own initiative"
	if roll > initiative {
		result = "waits for orders"
	}
	b.game.Emit(core.Event{
		Kind: core.EventNote, Rule: "S-5", Side: leader.Side, Units: []string{leader.Name}, Dice: []int{roll},
		Text:    fmt.Sprintf("%s is beyond %s's radius, and %s.", leader.Name, commander.Name, result),
		Working: fmt.Sprintf("roll %d against initiative %d", roll, initiative),
	})
	return roll <= initiative
}

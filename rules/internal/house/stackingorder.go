package house

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/turn"
)

// closeGunRange is the range beyond which guns may fire at any unit of a stack (H-I.B.2a).
const closeGunRange = 3

// StackingOrder returns the option stacking-order. The top unit of a stack must be fired at before those under it.
func StackingOrder(s Scale) *turn.Option {
	return &turn.Option{
		Name: "stacking-order", Rulebook: rulebook,
		Help:         "A stack is fired at from the top down.",
		Verbs:        []order.Verb{{Word: "top", Form: "UNIT top", Help: "End its move on top of its stack, at no cost. A unit that joins a stack otherwise goes underneath."}},
		SystemStates: map[string]turn.SystemState{"stacking-order": &list[stackShot]{}},
		MayFire:      s.mayPickFromStack,
		UnitHooks: turn.UnitHooks{
			Manoeuvres: map[string]manoeuvre{"top": goOnTop},
			Moved:      restack,
			Attacked: func(g *turn.Game, u, target *army.Unit, melee bool) {
				if !melee {
					*stackShots(g) = append(*stackShots(g), stackShot{Firer: u.ID, Target: target.ID})
				}
			},
			FireEnd: forgetAnswered,
		},
	}
}

type stackShot struct {
	Firer  army.ID `json:"firer"`
	Target army.ID `json:"target"`
	Past   bool    `json:"past,omitempty"` // its phase is over
}

// stackShots returns the fire of this phase, and the earlier fire that its target has not yet had a chance to return.
func stackShots(g *turn.Game) *list[stackShot] {
	return g.SystemStates["stacking-order"].(*list[stackShot])
}

// forgetAnswered drops the shots that a side has now had its chance to return (H-I.B.2b).
func forgetAnswered(g *turn.Game, side core.Side) {
	all := stackShots(g)
	*all = slices.DeleteFunc(*all, func(e stackShot) bool { return g.Unit(e.Target).Side == side })
	for i := range *all {
		(*all)[i].Past = true
	}
}

// mayPickFromStack applies H-I.B.0 and its exceptions, H-I.B.2a to H-I.B.2c.
func (s Scale) mayPickFromStack(g *turn.Game, u, target *army.Unit) *core.Refusal {
	all := *stackShots(g)
	if u.Kind == army.Artillery && g.Field.Distance(u.At, target.At) > closeGunRange || slices.Contains(all, stackShot{target.ID, u.ID, true}) {
		return nil
	}
	for above := range g.In(target.At) {
		if above == target {
			break
		}
		targeted := slices.ContainsFunc(all, func(e stackShot) bool { return e.Target == above.ID && !e.Past })
		if s.Men(g, above) > skirmisherSize && !targeted && !above.Is(army.Scouting) { // H-V.A.1c
			return core.Refuse("H-I.B.0", "%s is under %s, at whom nobody has fired yet", target.Name, above.Name).
				Try(`Fire at %s, or put another unit's fire at it on an earlier line. A unit may also answer one that fires at it; "pause after movement" lets it answer defensive fire.`, above.Name)
		}
	}
	return nil
}

func goOnTop(_ *turn.Game, m *turn.Move, _ order.Step) *core.Refusal {
	if !m.IsCombatUnit() {
		return core.Refuse("H-I.B.1", "%s is no combat unit, and has no place in the order of a stack", m.Name).Try(`Leave "top" out.`)
	}
	m.Marks |= army.Uppermost
	m.Words = append(m.Words, "takes the top of the stack")
	return nil
}

// restack puts a unit that was ordered to the top of its stack there (H-I.B.1).
func restack(g *turn.Game, u *army.Unit, _ field.Cell) {
	if u.Is(army.Uppermost) {
		u.Marks &^= army.Uppermost
		g.PutOnTop(u)
	}
}

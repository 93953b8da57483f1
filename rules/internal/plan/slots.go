package plan

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/turn"
)

// The slots of a piece's line, in their order. A step replaces the one in its slot, so the order of taps does not matter.
// The verbs that share no slot have one each, counted on from opening, ending or clause.
const (
	opening   = 100 // steps before the move, such as "hasten"
	forming   = 200 // a change of formation before the move
	going     = 210 // the move, or what is done in its place
	closing   = 220 // a change of formation after the move
	facing    = 230
	ending    = 300 // other steps after the move, such as "skirmish"
	firing    = 400 // or holding fire
	closingIn = 410 // a melee, a charge or an assault
	advancing = 420
	relay     = 500 // how a formation order is given: "enter", "initiative" and "orders"
	goal      = 600 // the formation order itself
	method    = 610 // written, oral or in person
	clause    = 700
)

// slotOf returns the slot of a verb. A change of formation has forming, though after a move it stands in closing.
func slotOf(g *turn.Game, word string) int {
	v := g.Grammar.Verb(word)
	own := slices.IndexFunc(g.Grammar.Verbs, func(other order.Verb) bool { return other.Word == v.Word })
	switch {
	case v.Role == order.Mission:
		return missionSlot(v, own)
	case changesFormation(word):
		return forming
	case word == "move" || stays(word):
		return going
	case word == "face":
		return facing
	case word == turn.HoldFire || turn.IsFire(g, word):
		return firing
	case v.Attacks:
		return closingIn
	case word == "advance":
		return advancing
	case slices.Contains([]string{"place", "scout", "ready", "close", "rejoin"}, word) || turn.OnlyQualifies(g, []order.Step{{Verb: word}}):
		return opening + own
	}
	return ending + own
}

func missionSlot(v *order.Verb, own int) int {
	switch i := slices.Index([]string{"enter", "initiative", "orders"}, v.Word); {
	case i >= 0:
		return relay + i
	case v.Subject != order.ByOrder:
		return goal
	case slices.Contains([]string{"written", "oral", "in-person"}, v.Word):
		return method
	}
	return clause + own
}

func changesFormation(word string) bool {
	f := army.FormationOf(word)
	return f.Deployed() || f.Marching() || word == "mounted-line"
}

// stays reports whether a verb takes the place of a piece's whole move.
func stays(word string) bool { return word == "hold" || word == "build" }

// isAttack reports whether a slot is one of those for what follows the move.
func isAttack(slot int) bool { return slot >= firing && slot < relay }

// slots returns the slot of each step of a line.
func slots(g *turn.Game, steps []order.Step) []int {
	all, moved := make([]int, len(steps)), false
	for i, s := range steps {
		if all[i] = slotOf(g, s.Verb); all[i] == forming && moved {
			all[i] = closing
		}
		moved = moved || s.Verb == "move"
	}
	return all
}

// where returns the steps of a line whose slots pass a test.
func where(g *turn.Game, steps []order.Step, keep func(slot int) bool) []order.Step {
	var kept []order.Step
	for i, slot := range slots(g, steps) {
		if keep(slot) {
			kept = append(kept, steps[i])
		}
	}
	return kept
}

// put returns a line with a slot's steps replaced by others, or by none.
func put(g *turn.Game, steps []order.Step, slot int, with ...order.Step) []order.Step {
	at := slices.IndexFunc(append(slots(g, steps), slot), func(other int) bool { return other >= slot })
	rest := where(g, steps, func(other int) bool { return other != slot })
	return slices.Insert(rest, at, with...)
}

// inSlot returns the first step in a slot of a line. Its Verb is empty if there is none.
func inSlot(g *turn.Game, steps []order.Step, slot int) order.Step {
	if i := slices.Index(slots(g, steps), slot); i >= 0 {
		return steps[i]
	}
	return order.Step{}
}

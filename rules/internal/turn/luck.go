package turn

import (
	"slices"

	"adjutant/rules/internal/core"
)

// A RollKind says how to read the dice of some events, for telling which side was the luckier.
// Only rolls that are better the higher they are, or the lower, have one.
type RollKind struct {
	What  string // for people; kinds with the same What are counted together, and must agree in Faces and Low
	Event core.EventKind
	Rule  string // if set, only events of that rule
	Faces int
	Low   bool // a low roll is good for the roller
	// The dice that count are Count of them, after the first Skip. With no Count, all the rest do.
	Skip, Count int
	Enemy       bool // they are rolled by the enemy of the event's side
}

// Luck adds up each side's dice in some events, by what they were rolled for.
func Luck(s System, events []core.Event) (all []core.Luck) {
	for _, kind := range s.RollKinds() {
		for _, e := range events {
			if e.Kind != kind.Event || kind.Rule != "" && e.Rule != kind.Rule || len(e.Dice) <= kind.Skip || !e.SeenBy(core.Referee) {
				continue
			}
			side, dice := e.Side, e.Dice[kind.Skip:]
			if kind.Enemy {
				side = side.Enemy()
			}
			if kind.Count > 0 {
				dice = dice[:min(kind.Count, len(dice))]
			}
			i := slices.IndexFunc(all, func(l core.Luck) bool { return l.Side == side && l.What == kind.What })
			if i < 0 {
				i, all = len(all), append(all, core.Luck{Side: side, What: kind.What, Faces: kind.Faces, Low: kind.Low})
			}
			for _, die := range dice {
				all[i].Dice++
				all[i].Total += die
			}
		}
	}
	return all
}

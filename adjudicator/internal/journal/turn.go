package journal

import (
	"slices"

	"adjutant/rules"
)

// mostReplayed is how many turns of one entry are played again to find a position within it.
const mostReplayed = 8

// AfterTurn returns the position in which an entry left a turn. If the staff played on from there under "auto until",
// that position was never stored, and the entry is played again with its own dice as far as that. If this would
// take too long, or the entry was ruled by other rules, it returns the position at the entry's end.
func (l *Log) AfterTurn(e EntryEvents, scenario *rules.Scenario, turn int) (*rules.Game, error) {
	playedOn := slices.ContainsFunc(e.Events, func(event rules.Event) bool { return event.Turn > turn && event.Kind != rules.EventTurn })
	if playedOn && e.Kind == Orders && e.Rules == rules.Version && turn-e.Turn < mostReplayed {
		game, err := l.position(e.basis(), scenario)
		if err != nil {
			return nil, err
		}
		game, events, err := e.play(scenario, game, &recordedDice{e.Private.Dice, turn})
		same := func(a, b rules.Event) bool { return a.Text == b.Text }
		if err == nil && slices.EqualFunc(events, e.Events[:min(len(events), len(e.Events))], same) {
			return game, nil
		}
	}
	return l.position(e.Number, scenario)
}

func (l *Log) position(n int, scenario *rules.Scenario) (*rules.Game, error) {
	state, err := l.State(n)
	if err != nil {
		return nil, err
	}
	return scenario.Resume(state)
}

// recordedDice rolls an entry's dice again, and stops the staff after a turn.
type recordedDice struct {
	left []int
	last int
}

func (d *recordedDice) Roll(sides int) (face int) {
	if len(d.left) == 0 {
		return 1
	}
	face, d.left = min(d.left[0], sides), d.left[1:]
	return face
}

func (d *recordedDice) LastTurn() int { return d.last }

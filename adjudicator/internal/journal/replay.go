package journal

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"adjutant/rules"
)

// checkDice draws every die again from the seeds, and returns how many there are.
func (x *Export) checkDice() (count int, err error) {
	var tip Tip
	for n, e := range x.Entries {
		if e.Commitment != "" {
			if len(tip.Seeds) == len(x.Seeds) || tip.Reseed(x.Seeds[len(tip.Seeds)]) != e.Commitment {
				return 0, fmt.Errorf("the seed is not the one that entry %d committed to", n)
			}
		}
		d, p := tip.dice(), e.Private
		for _, sides := range p.Sides {
			if sides > 0 {
				d.Roll(sides)
			}
		}
		if p.Stream != d.stream || !slices.Equal(p.Dice, d.rolled) || !slices.Equal(p.Sides, d.sides) {
			return 0, fmt.Errorf("the dice of entry %d are not those that the seed gives", n)
		}
		count += len(p.Dice)
		tip.advance(e)
		if e.Kind == Rollback {
			if err := tip.Undo(e, func(n int) (*Entry, error) { return x.Entries[n], nil }); err != nil {
				return 0, err
			}
		}
	}
	if len(tip.Seeds) != len(x.Seeds) {
		return 0, errors.New("the journal has a seed that no entry committed to")
	}
	return count, nil
}

// replay plays every entry of this rules version again, each from the saved
// position before it, as the daemon did.
func (x *Export) replay(f *Findings) error {
	scenario, err := x.scenario()
	if err != nil {
		return err
	}
	restored := map[int]bool{}
	for _, e := range x.Entries {
		if e.Kind == Rollback {
			restored[*e.Restores] = true
		}
	}
	seed := -1
	for n, e := range x.Entries {
		if e.Commitment != "" {
			seed++
		}
		f.Outcome = ""
		if e.Rules != rules.Version {
			f.Older = append(f.Older, n)
			continue
		}
		game, err := x.replayEntry(e, scenario, x.Seeds[seed])
		if err != nil {
			return fmt.Errorf("entry %d does not replay: %w", n, err)
		}
		if outcome := game.Outcome(); outcome != nil {
			f.Outcome = outcome.Text
		}
		if n > 0 && !restored[n-1] {
			x.Entries[n-1].State = nil // A long game's states need not all be in memory.
		}
	}
	return nil
}

// scenario checks the files, and opens them if any entry can be replayed.
func (x *Export) scenario() (*rules.Scenario, error) {
	setup := x.Entries[0].Setup
	for name, sum := range setup.Files {
		if Sum(x.Files[name]) != sum {
			return nil, fmt.Errorf("the scenario file %q is not the one that the game began with", name)
		}
	}
	if len(x.Files) != len(setup.Files) {
		return nil, errors.New("the journal has a scenario file that the game did not begin with")
	}
	if !slices.ContainsFunc(x.Entries, func(e *Entry) bool { return e.Rules == rules.Version }) {
		return nil, nil
	}
	return openFiles(setup.Scenario, x.Files)
}

// replayEntry leaves the position that it comes to in the entry's State.
func (x *Export) replayEntry(e *Entry, scenario *rules.Scenario, seed string) (game *rules.Game, err error) {
	if e.Kind != Start {
		state := x.Entries[e.basis()].State
		if state == nil {
			return nil, errors.New("the position before it is missing")
		}
		if game, err = scenario.Resume(state); err != nil {
			return nil, err
		}
	}
	d := &dice{seed: seed, stream: e.Private.Stream}
	game, events, err := e.play(scenario, game, d)
	if err != nil {
		return nil, err
	}
	if e.State, err = game.MarshalBinary(); err != nil {
		return nil, err
	}
	switch {
	case !slices.Equal(d.sides, e.Private.Sides):
		return nil, errors.New("its orders call for other dice")
	case !sameEvents(events, e.Private.Events) || !slices.Equal(story(events), e.Story):
		return nil, errors.New("its orders lead to other events")
	case stateDigest(e.Private.Salt, e.State) != e.StateDigest:
		return nil, errors.New("its orders lead to another position")
	}
	return game, nil
}

func sameEvents(events []rules.Event, recorded json.RawMessage) bool {
	if len(events) == 0 {
		return len(recorded) == 0
	}
	ours, err := digest(events)
	theirs, theirErr := digest(recorded)
	return err == nil && theirErr == nil && ours == theirs
}

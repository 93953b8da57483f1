package journal

import (
	"errors"
	"fmt"
)

// CheckStored checks the entries of a game as they are stored, each with its State: their chain up to the tip,
// their digests and their dice. It replays nothing, so it is quick, and works under any version of the rules.
func CheckStored(game string, tip Tip, entries []*Entry) error {
	if len(entries) != tip.Entries {
		return fmt.Errorf("%d of its %d entries are there", len(entries), tip.Entries)
	}
	if len(tip.Seeds) == 0 {
		return errors.New("its seed is lost")
	}
	x := Export{Game: game, Head: tip.Head, Seeds: tip.Seeds, Entries: entries}
	if err := x.checkChain(); err != nil {
		return err
	}
	_, err := x.checkDice()
	return err
}

package journal

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"slices"
)

// A Tip is the growing end of a journal: all that is needed to add an entry.
type Tip struct {
	Entries int    `json:"entries"`
	Head    string `json:"head"`
	// Seeds are the secret seeds in the order of their use. The last is in use now.
	Seeds []string `json:"seeds"`
	// Kept are the streams of undone entries, which the next entries that roll use again.
	Kept []int `json:"kept,omitempty"`
}

// Last is the number of the newest entry.
func (t *Tip) Last() int { return t.Entries - 1 }

// Seed returns the seed that is in use.
func (t *Tip) Seed() string { return t.Seeds[len(t.Seeds)-1] }

// Reseed puts a seed in use from the next entry on, and returns the commitment
// that this entry must carry. Given no seed it makes a secret one.
func (t *Tip) Reseed(seed string) (commitment string) {
	t.Seeds = append(t.Seeds, cmp.Or(seed, rand.Text()+rand.Text()))
	return Sum([]byte(t.Seed()))
}

// StaffSeed varies the staff's plans for the next entry, and tells it nothing of the dice.
func (t *Tip) StaffSeed() uint64 { return draw(t.Seed(), fmt.Sprintf("staff:%d", t.Entries)) }

// Undo chooses the dice that follow a rollback, once that has been appended.
// With KeepDice they are those of the entries that it undid.
func (t *Tip) Undo(rollback *Entry, entry func(int) (*Entry, error)) error {
	var undone []int
	for n := rollback.Number - 1; rollback.KeepDice && n > *rollback.Restores; n-- {
		e, err := entry(n)
		if err != nil {
			return err
		}
		if e.Kind == Rollback {
			n = *e.Restores + 1 // What lies between was undone already.
		} else if len(e.Private.Dice) > 0 {
			undone = append(undone, e.Private.Stream)
		}
	}
	if !rollback.KeepDice {
		t.Kept = nil
	}
	slices.Reverse(undone)
	t.Kept = append(undone, t.Kept...)
	return nil
}

// dice returns the dice of the next entry.
func (t *Tip) dice() *dice {
	if len(t.Kept) > 0 {
		return &dice{seed: t.Seed(), stream: t.Kept[0]}
	}
	return &dice{seed: t.Seed(), stream: t.Entries}
}

// advance moves the tip beyond an entry.
func (t *Tip) advance(e *Entry) {
	t.Entries, t.Head = e.Number+1, e.Hash
	if len(t.Kept) > 0 && len(e.Private.Dice) > 0 {
		t.Kept = t.Kept[1:]
	}
}

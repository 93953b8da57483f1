package journal

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// shortestHead is the fewest digits of a head that are worth comparing.
const shortestHead = 16

// Verify checks an export: the chain, the head if one is given, and once the
// secrets are out every die and, by playing the game again, every ruling.
func Verify(data []byte, head string) (Findings, error) {
	var x Export
	decoder := json.NewDecoder(bytes.NewReader(bytes.TrimPrefix(data, []byte("\ufeff"))))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&x); err != nil {
		return Findings{}, fmt.Errorf("this is not an Adjutant journal: %w", err)
	}
	if decoder.More() {
		return Findings{}, errors.New("this is not an Adjutant journal: something follows its end")
	}
	if x.Format != exportFormat {
		return Findings{}, fmt.Errorf("the journal has format %d, and this release reads format %d", x.Format, exportFormat)
	}
	if err := x.checkChain(); err != nil {
		return Findings{}, err
	}
	f := Findings{Game: x.Game, Head: x.Head, Entries: len(x.Entries), Revealed: len(x.Seeds) > 0, Test: x.Entries[0].Setup.Test}
	err := x.checkHead(head)
	if err != nil || !f.Revealed {
		return f, err
	}
	if f.Dice, err = x.checkDice(); err != nil {
		return f, err
	}
	return f, x.replay(&f)
}

func (x *Export) checkChain() error {
	previous := ""
	for n, e := range x.Entries {
		if err := x.checkLink(n, e, previous); err != nil {
			return fmt.Errorf("entry %d %w", n, err)
		}
		previous = e.Hash
	}
	switch {
	case len(x.Entries) == 0:
		return errors.New("the journal has no entries")
	case x.Head != previous:
		return errors.New("the journal's head is not the hash of its last entry")
	case x.Game != x.Entries[0].Setup.Game:
		return errors.New("the journal's name is not the one in its first entry")
	}
	return nil
}

func (x *Export) checkLink(n int, e *Entry, previous string) error {
	switch {
	case e == nil || e.Number != n || e.Previous != previous:
		return errors.New("does not follow from the entry before it")
	case (n == 0) != (e.Kind == Start), n == 0 && (e.Setup == nil || e.Commitment == ""):
		return errors.New("breaks the rule that a journal begins with its one start")
	case e.Kind == Rollback && (e.Restores == nil || *e.Restores < 0 || *e.Restores >= n):
		return errors.New("rolls back to no earlier entry")
	case (e.Private != nil) != (len(x.Seeds) > 0):
		return errors.New("must have its private part exactly if the journal has its seed")
	}
	if sum, err := digest(e.Public); err != nil || sum != e.Hash {
		return errors.New("has been altered: it does not match its hash")
	}
	if e.Private == nil {
		return nil
	}
	if sum, err := digest(e.Private); err != nil || sum != e.PrivateDigest {
		return errors.New("has been altered: its orders, dice or events do not match their digest")
	}
	if e.State != nil && stateDigest(e.Private.Salt, e.State) != e.StateDigest {
		return errors.New("has been altered: its state does not match its digest")
	}
	return nil
}

// checkHead demands that a report's head be that of the last entry: it vouches
// for nothing that comes after it.
func (x *Export) checkHead(head string) error {
	head = strings.ToLower(strings.Join(strings.Fields(head), ""))
	if head == "" {
		return nil
	}
	if len(head) < shortestHead {
		return fmt.Errorf("give at least %d digits of the head", shortestHead)
	}
	last := len(x.Entries) - 1
	for n, e := range x.Entries {
		if !strings.HasPrefix(e.Hash, head) {
			continue
		}
		if n < last {
			return fmt.Errorf("that head vouches only for entries 0 to %d, and the journal goes on to %d; give the head of the last report", n, last)
		}
		return nil
	}
	return errors.New("the journal does not lead to that head: it has been rewritten or cut short, or is another game's")
}

// Findings say how far a sound journal could be checked.
type Findings struct {
	Game    string
	Head    string
	Entries int
	// Revealed is false while the game lasts: then only the chain was checked.
	Revealed bool
	Test     bool
	Dice     int
	// Older are the entries ruled by another rules version, which were not replayed.
	Older []int
	// Outcome is the result that the replay came to, if it came to one.
	Outcome string
}

// Describe writes the findings for a person to read. It says so if the check was given no head.
func (f Findings) Describe(headGiven bool) string {
	said := []string{fmt.Sprintf("The journal of %s is sound: entries 0 to %d form one chain, with the head\n%s", f.Game, f.Entries-1, f.Head)}
	add := func(when bool, format string, args ...any) {
		if when {
			said = append(said, fmt.Sprintf(format, args...))
		}
	}
	add(!f.Revealed, "It holds no seed and no orders, as is right until the game is over, so no die or ruling was checked.")
	add(f.Revealed, "All %d dice come from the seed that was committed to.", f.Dice)
	add(f.Revealed && f.Older == nil, "Every entry replays to the same events and position.")
	rest := "The rest replay."
	if len(f.Older) == f.Entries {
		rest = "To replay them, verify the journal with the release that played it."
	}
	add(f.Older != nil, "Entries %s were ruled by another rules version, and got only the chain and dice checks. %s", ranges(f.Older), rest)
	add(f.Outcome != "", "%s", f.Outcome)
	add(f.Test, "This was a test game: its host chose the seed.")
	add(!headGiven, "Only the head ties this journal to the game that was played: pass the last report's as --head.")
	return strings.Join(said, "\n")
}

// ranges writes ascending numbers as "0 to 4, 7".
func ranges(numbers []int) string {
	var parts []string
	for i := 0; i < len(numbers); i++ {
		first := numbers[i]
		for i+1 < len(numbers) && numbers[i+1] == numbers[i]+1 {
			i++
		}
		if part := fmt.Sprint(first); first == numbers[i] {
			parts = append(parts, part)
		} else {
			parts = append(parts, fmt.Sprintf("%s to %d", part, numbers[i]))
		}
	}
	return strings.Join(parts, ", ")
}

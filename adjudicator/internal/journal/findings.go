package journal

import (
	"fmt"
	"strings"
)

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
	add(f.Older != nil, "Entries %s were ruled by another rules version, and got only the chain and dice checks. The rest replay.", ranges(f.Older))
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

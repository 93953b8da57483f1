package adjudicator

import (
	"fmt"
	"strings"

	"adjutant/adjudicator/internal/journal"
)

func (d *desk) exportGame(name string) ([]byte, error) {
	s, err := d.load(name)
	if err != nil {
		return nil, err
	}
	return s.export()
}

// Verify checks an exported journal or an archive, and that it ends at the head printed in a
// report if one is given. It returns a few lines on what it was able to check.
func Verify(export []byte, head string) (string, error) {
	export, err := journalIn(export)
	if err != nil {
		return "", err
	}
	f, err := journal.Verify(export, head)
	if err != nil {
		return "", err
	}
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
	add(head == "", "Only the head ties this journal to the game that was played: pass the last report's as --head.")
	return strings.Join(said, "\n"), nil
}

// ranges spells ascending numbers as "0 to 4, 7".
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

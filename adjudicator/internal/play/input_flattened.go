package play

import (
	"slices"
	"strings"
)

// lineMark ends each line of the order pad's ready reply, the last of which is the ticket.
const lineMark = ";;"

// restoreBreaks parts the lines of the pad's reply at their marks, since some mail programs run them together and then
// wrap them anywhere. The marks mean nothing in a mail whose ticket has none.
func restoreBreaks(in *Input) {
	last := slices.IndexFunc(in.Lines, func(line string) bool {
		return strings.Contains(line, lineMark) && slices.ContainsFunc(in.Tickets, func(word string) bool { return strings.Contains(line, word+lineMark) })
	})
	if last < 0 {
		return
	}
	first := slices.IndexFunc(in.Lines, func(line string) bool { return strings.Contains(line, lineMark) })
	marked := slices.Clone(in.Lines[first : last+1])
	for i, line := range marked {
		marked[i] = strings.TrimSuffix(strings.TrimSpace(line), lineMark)
	}
	// If the lines are still apart, one with no mark may be the player's own addition.
	if !strings.Contains(strings.Join(marked, "\n"), lineMark) {
		in.Wrapped = slices.DeleteFunc(slices.Clone(in.Wrapped), func(i int) bool { return strings.Contains(in.Lines[i-1], lineMark) })
		in.Lines = slices.Concat(in.Lines[:first], marked, in.Lines[last+1:])
		return
	}
	parted := strings.Split(strings.Join(in.Lines[first:last+1], " "), lineMark)
	outside := func(indexes []int) (kept []int) {
		for _, i := range indexes {
			if i < first {
				kept = append(kept, i)
			} else if i > last+1 {
				kept = append(kept, i+len(parted)-len(marked))
			}
		}
		return kept
	}
	in.Lines, in.Wrapped, in.Spaced = slices.Concat(in.Lines[:first], parted, in.Lines[last+1:]), outside(in.Wrapped), outside(in.Spaced)
}

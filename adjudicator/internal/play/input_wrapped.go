package play

import (
	"fmt"
	"slices"

	"adjutant/adjudicator/internal/command"
	"adjutant/adjudicator/internal/table"
	"adjutant/rules"
)

// A reading is how the engine takes a line on its own.
type reading int

const (
	unread reading = iota
	refused
	good
)

// unwrap joins the lines that a mail client has broken. Tails are the indexes of those that may continue
// the line before. It leaves a line with nothing to read for each that it joins, so that the lines keep their numbers.
// It fails if it cannot tell whether a line is a tail.
func unwrap(m *Match, st *table.Seat, lines []string, tails []int) ([]string, error) {
	if st.Invited {
		return lines, nil
	}
	lines = slices.Clone(lines)
	alone := &lineReader{m: m, st: st, known: map[string]rules.Verdict{}}
	for done := 0; done < len(tails); {
		// A run of tails may be one line broken several times, or several lines.
		head, last := tails[done]-1, tails[done]
		for _, next := range tails[done+1:] {
			if next == last+1 {
				last = next
			}
		}
		end, err := lineEnd(alone, lines[head:min(last, head+longestWrap)+1])
		if err != nil {
			return nil, err
		}
		if alone.orders > mostTrialOrders {
			return nil, errTooManyWrapped
		}
		for i := head + 1; i <= head+end; i++ {
			if lines[head], lines[i] = lines[head]+" "+lines[i], ""; st.Plays() {
				lines[i] = takenOut
			}
		}
		for done < len(tails) && tails[done] <= head+end+1 {
			done++
		}
	}
	return lines, nil
}

// longestWrap is the most tails that one line is taken to have.
const longestWrap = 8

// lineEnd returns the index of the last of these lines that belongs to the first.
func lineEnd(alone *lineReader, lines []string) (end int, err error) {
	m, st := alone.m, alone.st
	if verb, _ := command.Split(lines[0]); !st.Plays() || verb == "say" || verb == "appeal" {
		// Prose and the referee's commands go on until something else begins.
		for end+1 < len(lines) && alone.begins(lines[0]) && !alone.begins(lines[end+1]) {
			end++
		}
		return end, nil
	}
	head, apart := alone.read(lines[0])
	whole, parted := lines[0], head == good
	for i := 1; i < len(lines) && !command.Begins(lines[i], st.Role()); i++ {
		tail, orders := alone.read(lines[i])
		whole, parted, apart = whole+" "+lines[i], parted && tail == good, slices.Concat(apart, orders)
		switch joined, together := alone.read(whole); {
		case joined == unread && tail != good, joined == good && !parted && (head != unread || tail != good):
			end = i
		case joined != good:
			// Join a bare name even so. Alone it would be taken for a signature, and half an order would be obeyed.
			if _, err := m.Game.Locate(m.Viewer(st), lines[i]); err == nil && head != unread && tail == unread && end == i-1 {
				end = i
			}
		case parted && !slices.Equal(apart, together):
			return 0, fmt.Errorf("%q may be an order of its own, or the end of the long line above it. "+
				"Nothing in your mail was read. Send it again with an empty line between them, or with the long line shortened", lines[i])
		}
		if tail == good && end < i {
			break // An order of its own has begun, and any later tail is that one's.
		}
	}
	return end, nil
}

// A lineReader has the engine read lines on their own, each only once.
type lineReader struct {
	m      *Match
	st     *table.Seat
	known  map[string]rules.Verdict
	orders int // how many of them were more than talk
}

func (r *lineReader) check(line string) rules.Verdict {
	v, known := r.known[line]
	if !known {
		v = r.m.Check(r.st.Name, []string{line})
		if r.known[line] = v; len(v.Lines) > 0 && !v.Lines[0].Unread() {
			r.orders++
		}
	}
	return v
}

// begins reports whether a line opens as a command or an order does.
func (r *lineReader) begins(line string) bool {
	return command.Begins(line, r.st.Role()) || r.st.Plays() && hasOrder(r.check(line))
}

// read says how the engine takes a line, and returns its orders in the strict form.
func (r *lineReader) read(line string) (reading, []string) {
	v := r.check(line)
	switch {
	case len(v.Lines) == 0 || v.Lines[0].Unread():
		return unread, nil
	case slices.ContainsFunc(v.Lines, func(l rules.Line) bool { return l.Refusal != nil }):
		return refused, nil
	}
	return good, readingsOf(v)
}

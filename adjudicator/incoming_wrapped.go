package adjudicator

import (
	"fmt"
	"slices"
	"strings"
)

// mostWrapped bounds the checks that one mail can cause. No sheet has more long lines.
const mostWrapped = 200

// How the engine takes a line on its own.
type sense int

const (
	unread sense = iota
	refused
	good
)

// unwrap joins the lines that a client has broken, leaving a blank in the place
// of each tail so that numbers hold. It fails where it cannot tell.
func (s *sitting) unwrap(st *seat, lines []string, tails []int) ([]string, error) {
	if st.Invited {
		return lines, nil
	}
	lines = slices.Clone(lines)
	tails = tails[:min(len(tails), mostWrapped)]
	for done := 0; done < len(tails); {
		// A run of tails may be one line broken several times, or several lines.
		head, last := tails[done]-1, tails[done]
		for _, next := range tails[done+1:] {
			if next == last+1 {
				last = next
			}
		}
		end, err := s.lineEnd(st, lines[head:min(last, head+longestWrap)+1])
		if err != nil {
			return nil, err
		}
		for i := head + 1; i <= head+end; i++ {
			lines[head], lines[i] = lines[head]+" "+lines[i], ""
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
func (s *sitting) lineEnd(st *seat, lines []string) (end int, err error) {
	if verb, _ := command(lines[0]); !st.Plays() || verb == "say" || verb == "appeal" {
		// Prose and the referee's commands go on until something else begins.
		for end+1 < len(lines) && s.begins(st, lines[0]) && !s.begins(st, lines[end+1]) {
			end++
		}
		return end, nil
	}
	head := s.sense(st, lines[0])
	whole, parted := lines[0], head == good
	for i := 1; i < len(lines) && head != unread; i++ {
		tail := s.sense(st, lines[i])
		whole, parted = whole+" "+lines[i], parted && tail == good
		switch {
		case s.sense(st, whole) != good:
			// A bare name would pass for a signature, and leave half an order to be obeyed.
			if _, err := s.game.Locate(s.Viewer(st), lines[i]); err == nil && tail == unread && end == i-1 {
				end = i
			}
		case parted:
			return 0, fmt.Errorf("%q may be an order of its own, or the end of the long line above it. "+
				"Nothing in your mail was read. Send it again with an empty line between them, or with the long line shortened", lines[i])
		default:
			end = i
		}
	}
	return end, nil
}

// begins reports whether a line opens as a command or an order does.
func (s *sitting) begins(st *seat, line string) bool {
	verb, rest := command(line)
	_, power := powers[verb]
	_, _, errand := errandIn(st, line)
	next, _ := command(rest)
	if _, tried := powers[next]; errand || verb == "say" || verb == "check" && tried ||
		slices.Contains(deskTopics, verb) && len(strings.Fields(rest)) <= longestTopic {
		return true
	}
	return st.Referees() && (power || nearPower(verb) != "") || st.Plays() && s.sense(st, line) != unread
}

func (s *sitting) sense(st *seat, line string) sense {
	read := s.game.Check(st.Side(), []string{line}).Lines
	switch {
	case len(read) == 0 || read[0].Unread():
		return unread
	case read[0].Refusal != nil:
		return refused
	}
	return good
}

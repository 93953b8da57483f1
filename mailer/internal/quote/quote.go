// Package quote tells a reply from the quote around it, by comparing the reply
// with what it answers.
//
// A line's being in the original does not make it a quote, for people type the
// examples that they were shown. A line is quoted when it is marked so, or when
// it takes its turn in a run of lines that follows the original. Where neither
// reading is safe the line is doubtful, and the caller can ask.
package quote

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

const (
	// maxLines and maxSearches bound the work on one text. A search is made for
	// each line that does not simply continue a quote.
	maxLines    = 50000
	maxSearches = 2000
	// maxInsert is how far ahead an interrupted quote is expected to resume.
	maxInsert = 400
	// substantial is the size of a run that does not begin a mail by chance.
	substantial = 40
)

var errTooMany = fmt.Errorf("the mail has more than %d lines of its own, or %d with the quote; send it again with fewer", maxSearches, maxLines)

// A Reading sorts the lines of a reply, leaving out the quote and its frame.
type Reading struct {
	Own      []string
	Doubtful []string
}

// Read sorts the lines of a text, in which '>' may or may not mark the quote.
func (o *Original) Read(text string) (Reading, error) {
	if strings.Count(text, "\n") > maxLines {
		return Reading{}, errTooMany
	}
	r := reader{Original: o, lines: split(text)}
	o.markHeaders(r.lines)
	for r.next < len(r.lines) {
		if r.step(); r.searches > maxSearches {
			return Reading{}, errTooMany
		}
	}
	r.settle(r.trailing)
	markSignatures(r.lines)
	markNotices(r.lines)
	var reading Reading
	for _, l := range r.lines {
		switch {
		case l.key == "" && !strings.ContainsFunc(withoutLinks(l.text), unicode.IsLetter):
		case l.role == own:
			reading.Own = append(reading.Own, l.text)
		case l.role == doubtful:
			reading.Doubtful = append(reading.Doubtful, l.text)
		}
	}
	return reading, nil
}

// A reader goes down a reply. Lines that are not plainly quoted wait, undecided,
// until what comes after them shows where they stood.
type reader struct {
	*Original
	lines    []line
	next     int
	waiting  int // the first line that may be undecided
	searches int

	cursors    []place // where the last quoted line left off
	open       bool    // an unmarked quote has begun and has not reached its end
	attributed bool    // a header has announced a quote that has not yet begun
}

func (r *reader) step() {
	l, rest := &r.lines[r.next], r.lines[r.next:]
	switch {
	case l.key == "":
		r.next++
	case l.marked:
		r.readMarked(l, rest)
	case r.wrappedTail(*l):
		r.take(longest(r.cursors, rest[:1]))
	case r.open && r.resumes(rest):
		r.settle(func(line) role { return own }) // Nothing is missing, so all between was added.
		r.takeUnmarked(longest(r.cursors, rest))
	case l.header:
		r.settle(r.trailing)
		l.role, r.attributed, r.open, r.cursors = frame, true, false, nil
		r.next++
	case r.isCaption(*l):
		l.role = quoted
		r.next++
	default:
		r.readUnmarked(rest)
	}
}

// readMarked never finds the sender's own words: he may be quoting an earlier
// mail of his. But if they are not ours, he may have typed inside the quote.
func (r *reader) readMarked(l *line, rest []line) {
	markAttribution(r.lines[:r.next])
	r.settle(r.trailing)
	r.open, r.attributed = false, false
	runs := longest(r.cursors, rest)
	if len(runs) == 0 || runs[0].size() < substantial {
		r.searches++
		runs = longest(append(r.cursors, r.find(*l)...), rest)
	}
	if len(runs) > 0 {
		r.take(runs)
		return
	}
	if l.role = doubtful; l.header || r.isCaption(*l) || r.rearranged(*l) {
		l.role = quoted
	}
	r.next++
}

// wrappedTail reports whether an unmarked line is the end of the marked line
// above it, broken off by a gateway.
func (r *reader) wrappedTail(l line) bool {
	if r.open || r.next == 0 || r.lines[r.next-1].role != quoted || r.lines[r.next-1].key == "" {
		return false
	}
	return slices.ContainsFunc(r.cursors, func(p place) bool {
		_, ok := p.pass(l)
		return ok && p.midLine()
	})
}

// resumes reports whether lines take up the open quote just where it broke off.
// A word such as "go" may do that by chance, but will not end where a line does.
func (r *reader) resumes(lines []line) bool {
	return slices.ContainsFunc(longest(r.cursors, lines), func(found run) bool {
		return found.size() >= substantial || !found.to.midLine()
	})
}

func (r *reader) resumesLater() bool {
	for i := r.next + 1; i < min(r.next+maxInsert, len(r.lines)) && !r.lines[i].header; i++ {
		if r.lines[i].key != "" && !r.lines[i].marked && r.resumes(r.lines[i:]) {
			return true
		}
	}
	return false
}

// readUnmarked decides whether a quote begins, or begins again, at this line.
func (r *reader) readUnmarked(rest []line) {
	r.searches++
	if r.open && r.resumesLater() {
		r.next++
		return
	}
	runs := longest(r.find(rest[0]), rest)
	switch {
	case len(runs) == 0:
		r.next++
	case slices.ContainsFunc(runs, r.convinces):
		markAttribution(r.lines[:r.next])
		fromTop := slices.ContainsFunc(runs, func(found run) bool { return found.from.at == 0 })
		r.settle(func(l line) role { return r.leading(l, fromTop) })
		r.takeUnmarked(runs)
	case slices.ContainsFunc(runs, func(found run) bool { return found.paragraphs() == 1 }):
		r.next += runs[0].lines // Examples or a draft, perhaps copied on purpose.
	default:
		r.mark(runs[0].lines, doubtful)
	}
}

// convinces reports whether a run is more than anyone would type or paste.
func (r *reader) convinces(found run) bool {
	top, end := found.from.at == 0, found.to.atEnd()
	if top && (end || found.size() >= substantial) {
		return true
	}
	if r.open || r.attributed {
		return top || end || found.paragraphs() >= 3
	}
	return end && found.paragraphs() >= 3
}

// leading judges a line that stands above the start of an unmarked quote, or
// in a gap where some of the original is missing.
func (r *reader) leading(l line, fromTop bool) role {
	switch {
	case !r.open && !r.attributed && (fromTop || !r.ours(l)):
		return own
	case (r.open || r.attributed) && !fromTop && (r.ours(l) || r.rearranged(l)):
		return quoted
	}
	return doubtful
}

// trailing judges a line after which no unmarked quote goes on.
func (r *reader) trailing(l line) role {
	if r.attributed || r.open && r.ours(l) {
		return doubtful
	}
	return own
}

// ours reports whether a line is a whole line, or a long piece, of the original.
func (r *reader) ours(l line) bool {
	return slices.ContainsFunc(r.find(l), func(p place) bool {
		end, _ := p.pass(l)
		return len(l.key) >= substantial || !p.midLine() && !end.midLine()
	})
}

// rearranged reports whether a line holds only words from just after the
// cursor, as when a client lays a table out in its own way.
func (r *reader) rearranged(l line) bool {
	keys := words(l.text)
	return slices.ContainsFunc(r.cursors, func(p place) bool {
		near := p.key[p.at:min(len(p.key), p.at+2*len(l.key))]
		return !slices.ContainsFunc(keys, func(key string) bool { return !strings.Contains(near, key) })
	})
}

func (r *reader) takeUnmarked(runs []run) {
	r.take(runs)
	r.attributed, r.open = false, !slices.ContainsFunc(r.cursors, place.atEnd)
}

func (r *reader) take(runs []run) {
	r.cursors = nil
	for _, found := range runs {
		r.cursors = append(r.cursors, found.to)
	}
	r.mark(runs[0].lines, quoted)
}

func (r *reader) mark(n int, as role) {
	for range n {
		r.lines[r.next].role = as
		r.next++
	}
}

// settle decides the lines that have been waiting.
func (r *reader) settle(judge func(line) role) {
	for ; r.waiting < r.next; r.waiting++ {
		switch l := &r.lines[r.waiting]; {
		case l.role != undecided:
		case l.marked:
			l.role = quoted
		default:
			l.role = judge(*l)
		}
	}
}

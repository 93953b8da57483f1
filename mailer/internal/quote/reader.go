package quote

import "slices"

// A reader classifies a reply's lines from the top down. A line that is not clearly quoted stays undecided until later
// lines show whether it lies before, inside or after the quote.
type reader struct {
	*Original
	lines    []line
	next     int
	pending  int // the first line that may be undecided
	searches int

	cursors    []position // the positions in the original just after the last quoted line
	inQuote    bool       // an unmarked quote has begun and has not reached its end
	attributed bool       // a header has announced a quote that has not yet begun
}

func (r *reader) step() {
	l, rest := &r.lines[r.next], r.lines[r.next:]
	switch {
	case l.key == "":
		r.next++
	case l.marked:
		r.readMarked(l, rest)
	case r.wrappedTail(*l):
		r.acceptRuns(longest(r.cursors, rest[:1]))
	case r.inQuote && r.resumes(rest):
		r.decidePending(func(line) role { return own }) // The quote has no gap, so the sender added the lines between.
		r.acceptUnmarkedRuns(longest(r.cursors, rest))
	case l.header:
		r.decidePending(r.roleAfterQuote)
		l.role, r.attributed, r.inQuote, r.cursors = boilerplate, true, false, nil
		r.next++
	case r.isCaption(*l):
		l.role = quoted
		r.next++
	default:
		r.readUnmarked(rest)
	}
}

// readMarked classifies a line that begins with '>'. Such a line is never taken as the sender's own, because he may be
// quoting an earlier mail of his. If it is not in our mail it is doubtful, because he may have typed inside the quote.
func (r *reader) readMarked(l *line, rest []line) {
	markAttribution(r.lines[:r.next])
	r.decidePending(r.roleAfterQuote)
	r.inQuote, r.attributed = false, false
	runs := longest(r.cursors, rest)
	inTurn := len(runs) > 0
	if !inTurn || runs[0].size() < longRun {
		r.searches++
		runs = longest(append(r.cursors, r.find(*l)...), rest)
	}
	if len(runs) > 0 && (inTurn || runs[0].lines > 1 || !r.addedBefore(rest[1:])) {
		r.acceptRuns(runs)
		return
	}
	if l.role = doubtful; l.header || r.isCaption(*l) || r.rearranged(*l) && !r.addedBefore(rest[1:]) {
		l.role = quoted
	}
	r.next++
}

// addedBefore reports whether the quote is complete without the line just above these lines. If so, the sender added
// that line, even if its words occur in our mail.
func (r *reader) addedBefore(lines []line) bool {
	i := slices.IndexFunc(lines, func(l line) bool { return l.key != "" })
	return slices.ContainsFunc(r.cursors, position.atEnd) || i >= 0 && r.resumes(lines[i:])
}

// wrappedTail reports whether an unmarked line is the end of the marked line
// above it, broken off by a gateway.
func (r *reader) wrappedTail(l line) bool {
	if r.inQuote || r.next == 0 || r.lines[r.next-1].role != quoted || r.lines[r.next-1].key == "" {
		return false
	}
	return slices.ContainsFunc(r.cursors, func(p position) bool {
		_, ok := p.advance(l)
		return ok && p.midLine()
	})
}

// resumes reports whether lines continue the quote exactly where it broke off. A word such as "go" may match by chance,
// so the match must be long or must complete a line of the original.
func (r *reader) resumes(lines []line) bool {
	return slices.ContainsFunc(longest(r.cursors, lines), func(found run) bool {
		return found.size() >= longRun || found.finishesALine()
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
	if r.inQuote && r.resumesLater() {
		r.next++
		return
	}
	runs := longest(r.find(rest[0]), rest)
	switch {
	case len(runs) == 0:
		r.next++
	case slices.ContainsFunc(runs, r.provesQuote):
		markAttribution(r.lines[:r.next])
		r.decidePending(func(l line) role { return r.roleBeforeQuote(l, runs) })
		r.acceptUnmarkedRuns(runs)
	case slices.ContainsFunc(runs, func(found run) bool { return found.paragraphs() == 1 }):
		// These lines are examples or a draft, which the sender may have copied on purpose.
		r.next, r.searches = r.next+runs[0].lines, r.searches+runs[0].lines-1
	default:
		r.mark(runs[0].lines, doubtful)
	}
}

// provesQuote reports whether a run must be a quote, because nobody would type or paste so much of the original.
func (r *reader) provesQuote(found run) bool {
	top, end := found.from.at == 0, found.to.atEnd()
	if top && (end || found.size() >= longRun) {
		return true
	}
	if r.inQuote || r.attributed {
		return top || end || found.paragraphs() >= 3
	}
	return end && found.paragraphs() >= 3
}

// roleBeforeQuote classifies a line above the start of an unmarked quote, or in a gap where part of the original is
// missing.
func (r *reader) roleBeforeQuote(l line, runs []run) role {
	fromTop := slices.ContainsFunc(runs, func(found run) bool { return found.from.at == 0 })
	switch {
	case !r.inQuote && !r.attributed && (fromTop || !r.inOriginal(l)):
		return own
	case r.inQuote && !fromTop && r.inGap(l, runs):
		return quoted
	}
	return doubtful
}

// roleAfterQuote classifies a line that is not followed by more of an unmarked quote.
func (r *reader) roleAfterQuote(l line) role {
	if r.attributed || r.inQuote && r.inOriginal(l) {
		return doubtful
	}
	return own
}

// inOriginal reports whether a line is a whole line, or a long piece, of the original.
func (r *reader) inOriginal(l line) bool {
	return slices.ContainsFunc(r.find(l), func(p position) bool {
		end, _ := p.advance(l)
		return len(l.key) >= longRun || !p.midLine() && !end.midLine()
	})
}

// inGap reports whether a line is made of words that the quote has skipped
// between the cursor and the runs, as when a client lays a table out anew.
func (r *reader) inGap(l line, runs []run) bool {
	for _, p := range r.cursors {
		for _, found := range runs {
			if p.variant == found.from.variant && p.at < found.from.at && l.wordsAllIn(p.key[p.at:found.from.at]) {
				return true
			}
		}
	}
	return false
}

// rearranged reports whether all of a line's words occur in the original just after one of the cursors.
func (r *reader) rearranged(l line) bool {
	return slices.ContainsFunc(r.cursors, func(p position) bool {
		return l.wordsAllIn(p.key[p.at:min(len(p.key), p.at+2*len(l.key))])
	})
}

func (r *reader) acceptUnmarkedRuns(runs []run) {
	start := r.next
	r.acceptRuns(runs)
	r.attributed, r.inQuote = false, !slices.ContainsFunc(r.cursors, position.atEnd)
	if !runs[0].to.midLine() || r.resumesLater() {
		return
	}
	// The last line accepted may be the sender's own, and just happen to begin like the original's next line.
	var from []position
	for _, found := range runs {
		from = append(from, found.from)
	}
	shorter := reader{lines: r.lines, next: r.next - 1}
	for _, found := range longest(from, r.lines[start:shorter.next]) {
		shorter.cursors = append(shorter.cursors, found.to)
	}
	if shorter.resumesLater() {
		r.cursors, r.lines[shorter.next].role = shorter.cursors, undecided
	}
}

func (r *reader) acceptRuns(runs []run) {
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

// decidePending gives a role to each line before r.next that is still undecided.
func (r *reader) decidePending(judge func(line) role) {
	for ; r.pending < r.next; r.pending++ {
		switch l := &r.lines[r.pending]; {
		case l.role != undecided:
		case l.marked:
			l.role = quoted
		default:
			l.role = judge(*l)
		}
	}
}

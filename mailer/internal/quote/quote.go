// Package quote separates the lines that the sender of a reply wrote from the text that he quoted, by comparing the
// reply with the mail that it answers.
//
// A line is not a quote just because it occurs in the original, since people type the examples that they were shown. A
// line is quoted if it is marked with '>', or if it is part of a run of lines that repeats the original in order. If
// neither reading is safe, the line is doubtful, and the caller can ask the sender.
package quote

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

const (
	// maxLines and maxSearches bound the work on one text. A search is made for
	// each line that does not simply continue a quote. With no original it costs nothing.
	maxLines    = 50000
	maxSearches = 2000
	// maxInsert is how many lines ahead to look for an interrupted quote to resume.
	maxInsert = 400
	// longRun is the size, in letters and digits, of a run that is too long to match the start of a mail by chance.
	longRun = 40
)

var errTooManyLines = fmt.Errorf("the mail has more than %d lines that are not quoted from the mail that it answers, or %d in all; send it again with fewer", maxSearches, maxLines)

// A Reading holds the lines of a reply, without the quote and the boilerplate around it.
type Reading struct {
	Own      []string
	Doubtful []string
	// Signature holds the lines under "-- ". Somebody who types that as a rule has orders there.
	Signature []string
	// Wrapped are the indexes in Own of lines that may be the end of the line before.
	Wrapped []int
	// Spaced are the indexes in Own of lines that an empty line, a rule or a quote parts from the line before.
	Spaced []int
}

// Drop takes a line out of Own. It keeps Spaced true, but not Wrapped.
func (r *Reading) Drop(i int) {
	r.Own = slices.Delete(r.Own, i, i+1)
	for n, at := range r.Spaced {
		if at > i {
			r.Spaced[n]--
		}
	}
}

// Read classifies the lines of a text, whether or not its quote is marked with '>'.
func (o *Original) Read(text string) (Reading, error) {
	if strings.Count(text, "\n") > maxLines {
		return Reading{}, errTooManyLines
	}
	r := reader{Original: o, lines: split(text)}
	o.markHeaders(r.lines)
	for r.next < len(r.lines) {
		if r.step(); r.searches > maxSearches && o.variants != nil {
			return Reading{}, errTooManyLines
		}
	}
	r.decidePending(r.roleAfterQuote)
	markSignatures(r.lines)
	markNotices(r.lines)
	var reading Reading
	var places []int // of the own lines
	for i, l := range r.lines {
		switch {
		case l.key == "" && !strings.ContainsFunc(withoutLinks(l.text), unicode.IsLetter):
		case l.role == own:
			if i > 0 && len(reading.Own) > 0 && r.lines[i-1].text == reading.Own[len(reading.Own)-1] && r.lines[i-1].mayWrapInto(l) {
				reading.Wrapped = append(reading.Wrapped, len(reading.Own))
			}
			reading.Own, places = append(reading.Own, l.text), append(places, i)
		case l.role == signature:
			reading.Signature = append(reading.Signature, l.text)
		case l.role == doubtful:
			reading.Doubtful = append(reading.Doubtful, l.text)
		}
	}
	if len(reading.Own) > maxSearches {
		return Reading{}, errTooManyLines
	}
	reading.Spaced = spaced(r.lines, places)
	return reading, nil
}

// spaced returns the indexes of those places that do not follow the one before. Some clients, such as Outlook, put an empty
// line after every line, and so three for one that the sender left empty. Only those three count then.
func spaced(lines []line, places []int) (found []int) {
	everyLine, tripled := true, false
	for n, at := range places {
		everyLine = everyLine && (n == 0 || at > places[n-1]+1)
		tripled = tripled || at+3 < len(lines) && lines[at+1].text+lines[at+2].text+lines[at+3].text == ""
	}
	step := 1
	if everyLine && tripled {
		step = 2
	}
	for n := 1; n < len(places); n++ {
		if places[n] > places[n-1]+step {
			found = append(found, n)
		}
	}
	return found
}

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
	// longRun is the size of a run that does not begin a mail by chance.
	longRun = 40
)

var errTooManyLines = fmt.Errorf("the mail has more than %d lines of its own, or %d with the quote; send it again with fewer", maxSearches, maxLines)

// A Reading sorts the lines of a reply, leaving out the quote and its frame.
type Reading struct {
	Own      []string
	Doubtful []string
	// Wrapped are the indexes in Own of lines that may be the end of the line before.
	Wrapped []int
}

// Read sorts the lines of a text, in which '>' may or may not mark the quote.
func (o *Original) Read(text string) (Reading, error) {
	if strings.Count(text, "\n") > maxLines {
		return Reading{}, errTooManyLines
	}
	r := reader{Original: o, lines: split(text)}
	o.markHeaders(r.lines)
	for r.next < len(r.lines) {
		if r.step(); r.searches > maxSearches {
			return Reading{}, errTooManyLines
		}
	}
	r.decidePending(r.roleAfterQuote)
	markSignatures(r.lines)
	markNotices(r.lines)
	var reading Reading
	for i, l := range r.lines {
		switch {
		case l.key == "" && !strings.ContainsFunc(withoutLinks(l.text), unicode.IsLetter):
		case l.role == own:
			if i > 0 && len(reading.Own) > 0 && r.lines[i-1].text == reading.Own[len(reading.Own)-1] && r.lines[i-1].mayWrapInto(l) {
				reading.Wrapped = append(reading.Wrapped, len(reading.Own))
			}
			reading.Own = append(reading.Own, l.text)
		case l.role == doubtful:
			reading.Doubtful = append(reading.Doubtful, l.text)
		}
	}
	return reading, nil
}

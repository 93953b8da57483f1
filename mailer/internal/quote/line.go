package quote

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// A role says whose words a line holds.
type role int

const (
	undecided role = iota
	own
	quoted
	doubtful    // it may be the sender's, and it may not
	signature   // it stands where a signature does
	boilerplate // what clients add: attributions, header blocks, legal notices
)

// A line is one line of a reply.
type line struct {
	text          string // trimmed, and without its quote marks
	key           string // the text as Key reduces it
	unnumbered    string // the key without the number of a list item
	marked        bool   // it began with '>'
	signatureMark bool   // it is the "-- " that opens a signature
	header        bool   // it is part of a header block or a full attribution
	role          role
}

var (
	// Clients add these when they turn HTML into text.
	linkOrPicture = regexp.MustCompile(`(?i)[<\[(] ?(https?:|mailto:|cid:|tel:|#)[^\s>\])]* ?[>\])]|\[image: ?|<[\w-]+\.(png|jpg|gif)>`)
	listNumber    = regexp.MustCompile(`^\d{1,3}[.)] `)
)

func split(text string) []line {
	var lines []line
	for raw := range strings.Lines(text) {
		l := line{text: strings.TrimSpace(raw), signatureMark: strings.TrimLeft(raw, " ") == "-- \n"}
		if l.marked = strings.HasPrefix(l.text, ">"); l.marked {
			l.text = strings.TrimLeft(l.text, "> ")
		}
		plain := withoutLinks(l.text)
		l.key = Key(plain)
		if l.unnumbered = l.key; l.key != "" && l.key[0] <= '9' {
			l.unnumbered = Key(listNumber.ReplaceAllString(plain, ""))
		}
		lines = append(lines, l)
	}
	return lines
}

// Clients that wrap plain text do so somewhere between these widths.
const (
	minWrapWidth = 64
	maxWrapWidth = 80
)

// mayWrapInto reports whether a client may have broken the line because the next
// one's first word would not fit.
func (l line) mayWrapInto(next line) bool {
	word, _, _ := strings.Cut(next.text, " ")
	width := utf8.RuneCountInString(l.text)
	return l.role == own && width <= maxWrapWidth && width+1+utf8.RuneCountInString(word) > minWrapWidth
}

func withoutLinks(text string) string {
	if !strings.ContainsAny(text, "<[(") {
		return text
	}
	return linkOrPicture.ReplaceAllString(text, " ")
}

// Key reduces text to what every client preserves: its ASCII letters, in lower case, and its digits. Differences of
// wrapping, spacing, bullets, emphasis and charset all disappear.
func Key(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r >= 'a' && r <= 'z', r >= '0' && r <= '9':
			return r
		case r >= 'A' && r <= 'Z':
			return r - 'A' + 'a'
		}
		return -1
	}, text)
}

// KeyWithoutLinks is Key for text in which a client may have spelled out links and pictures.
func KeyWithoutLinks(text string) string { return Key(withoutLinks(text)) }

// words returns the key of each word.
func words(text string) []string {
	var keys []string
	for word := range strings.FieldsSeq(withoutLinks(text)) {
		if key := Key(word); key != "" {
			keys = append(keys, key)
		}
	}
	return keys
}

// wordsAllIn reports whether every word of the line occurs somewhere in a key.
func (l line) wordsAllIn(key string) bool {
	return !slices.ContainsFunc(words(l.text), func(word string) bool { return !strings.Contains(key, word) })
}

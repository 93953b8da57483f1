// Package ticket makes the secret words that sign a mail or open a seat's page, and finds them in text.
package ticket

import (
	"crypto/rand"
	"regexp"
	"strings"
)

// A ticket is 13 letters of 5 bits each. The alphabet lacks 0, 1, I and O,
// which are mistaken for one another.
const (
	alphabet = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"
	length   = 13
)

// New returns a fresh ticket.
func New() string {
	word := make([]byte, length)
	rand.Read(word)
	for i, b := range word {
		word[i] = alphabet[int(b)%len(alphabet)]
	}
	return string(word)
}

// Words returns the words of a text that could be tickets, in capitals,
// each once and in their order. The word "ticket" is not needed, because
// clients wrap and translate what surrounds it.
func Words(text string) []string {
	var words []string
	met := map[string]bool{}
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool {
		return (r < '0' || r > '9') && (r < 'A' || r > 'Z') && (r < 'a' || r > 'z')
	}) {
		if len(word) != length {
			continue
		}
		if word = strings.ToUpper(word); !met[word] && strings.Trim(word, alphabet) == "" {
			met[word], words = true, append(words, word)
		}
	}
	return words
}

// Cut cuts some tickets, and every link to a page, out of a sender's lines, so
// that they are not read as orders nor passed on to anyone.
func Cut(lines, tickets []string) []string {
	if lines = withoutLinks(lines); len(tickets) == 0 {
		return lines
	}
	typed := regexp.MustCompile(`(?i)(\bticket[ :=]*)?(` + strings.Join(tickets, "|") + `)\.?`)
	cut := make([]string, len(lines))
	for i, line := range lines {
		cut[i] = strings.TrimSpace(typed.ReplaceAllString(strings.ToValidUTF8(line, "\ufffd"), ""))
	}
	return cut
}

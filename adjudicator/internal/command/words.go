// Package command says what a typed line is: a command, a typo for one, or
// neither. It knows the commands' words and their syntax, and carries none out.
// Orders to units are not commands; the engine reads those.
package command

import (
	"fmt"
	"net/mail"
	"slices"
	"strings"

	"adjutant/mailer/mailaddr"
	"adjutant/rules"
)

// longestTopic is the most words after a verb such as `map` or `help` that are
// surely meant as a command. A longer line may be talk.
const longestTopic = 2

// Split returns a line's first word, in lower case, and the rest.
// It ignores bullets, quotation marks and a closing stop.
func Split(line string) (verb, rest string) {
	words := strings.Fields(strings.Trim(line, " \t-*•\"'`.,!?"))
	if len(words) == 0 {
		return "", ""
	}
	return strings.ToLower(strings.TrimRight(words[0], ":")), strings.Join(words[1:], " ")
}

// WordsAfter returns what follows a line's first word, as it was typed.
func WordsAfter(line string) string {
	_, words, _ := strings.Cut(strings.Join(strings.Fields(strings.TrimLeft(line, " \t-*•\"'`")), " "), " ")
	return words
}

// HasLine reports whether any line begins with one of the words, and has little else.
func HasLine(lines []string, words ...string) bool {
	return slices.ContainsFunc(lines, func(line string) bool {
		verb, rest := Split(line)
		return slices.Contains(words, strings.TrimRight(verb, ",.!")) && len(strings.Fields(rest)) <= longestTopic
	})
}

// Side reads a side's name as people write it, and reports whether it is one.
func Side(word string) (rules.Side, bool) {
	side := rules.Side(strings.TrimSuffix(strings.ToLower(strings.Trim(word, ":,")), "s"))
	return side, side == rules.Union || side == rules.Confederate
}

// longestAddress is the limit of RFC 5321. An address is a key in the database, which has its limit too.
const longestAddress = 254

// Address returns a person's bare mail address, in lower case. It refuses own,
// which is the address of Adjutant's mailbox.
func Address(text, own string) (string, error) {
	text, _, _ = strings.Cut(text, "<mailto:") // Some clients add such a link to whatever looks like an address.
	address, err := mail.ParseAddress(text)
	if err != nil || len(address.Address) > longestAddress {
		return "", fmt.Errorf("%.300q is not a mail address", text)
	}
	bare := strings.ToLower(address.Address)
	if mailaddr.Same(bare, own) {
		return "", fmt.Errorf("%s is Adjutant's own mailbox; give a person's address", bare)
	}
	return bare, nil
}

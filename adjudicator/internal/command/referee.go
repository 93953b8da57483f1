package command

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"adjutant/adjudicator/internal/deadline"
	"adjutant/rules"
)

// These are the referee's verbs. Package play has the handler of each.
var (
	// readOnly verbs change nothing, so an old ticket will do for them.
	readOnly = []string{"history", "show", "resend"}
	// mayFavour verbs could favour a side, so a referee who also plays needs his opponent's consent to them.
	mayFavour = []string{"set", "remove", "restore", "vp", "option", "end", "rollback", "force", "as", "replace", "key"}
	// neutral verbs need no consent, except for a deadline that is short.
	neutral = []string{"deadline", "observer", "pause", "resume", "announce", "retry"}
)

// RefereeVerbs holds all the verbs of the referee's commands, in alphabetical order.
var RefereeVerbs = slices.Sorted(slices.Values(slices.Concat(readOnly, mayFavour, neutral)))

// IsRuling reports whether a word is the verb of one of the referee's commands.
func IsRuling(verb string) bool { return slices.Contains(RefereeVerbs, verb) }

// A Ruling is one line of the referee's, taken as a command. Its verb may be unknown.
type Ruling struct {
	Line       string // as it was written
	Verb, Rest string
	Reason     string // what follows "because"
}

func (r Ruling) String() string { return strings.TrimSpace(r.Verb + " " + r.Rest) }

// Side reads the side that the ruling names first, and returns what follows it. The side is empty if none is named.
func (r Ruling) Side() (_ rules.Side, rest string) {
	word, rest, _ := strings.Cut(r.Rest, " ")
	if side, named := Side(word); named {
		return side, rest
	}
	return "", r.Rest
}

// ReadOnly reports whether the ruling changes nothing.
func (r Ruling) ReadOnly() bool { return slices.Contains(readOnly, r.Verb) }

// ampleTime is a deadline long enough to hurry nobody. A referee who also plays may set one
// without consent, because otherwise an opponent who has vanished could never be timed out.
const ampleTime = 7 * 24 * time.Hour

// NeedsConsent reports whether a referee who also plays could gain by the ruling.
func (r Ruling) NeedsConsent() bool {
	if r.Verb == "deadline" {
		span, err := deadline.ReadSpan(r.Rest)
		return !strings.HasPrefix(r.Rest, "+") && (err != nil || span < ampleTime)
	}
	return slices.Contains(mayFavour, r.Verb)
}

// Unknown returns the error for a ruling whose verb is no command.
func (r Ruling) Unknown() error {
	if near := nearestRuling(r.Verb); near != "" {
		return fmt.Errorf("%q is no command; did you mean %q?", r.Verb, near)
	}
	return fmt.Errorf("%q is no command; the commands are %s", r.Verb, strings.Join(RefereeVerbs, ", "))
}

var because = regexp.MustCompile(`(?i),?(^|\s+)because\b[\s:]*`)

// ReadRuling splits one line into its verb, its arguments and its reason.
func ReadRuling(line string) Ruling {
	r := Ruling{Line: line}
	if r.Verb, r.Rest = Split(line); r.Verb == "announce" {
		r.Rest = WordsAfter(line)
		return r
	}
	if parts := because.Split(line, 2); len(parts) == 2 {
		r.Verb, r.Rest = Split(parts[0])
		r.Reason = strings.TrimRight(parts[1], `. "`)
	}
	return r
}

// ReadRulings returns a ruling for each line of the referee's mail, and whether any line asks for
// a dry run. A line that asks for nothing else gives an empty ruling.
func ReadRulings(lines []string) (rulings []Ruling, check bool) {
	for _, line := range lines {
		line, checked := withoutCheck(line)
		if AsksForCheck(line) {
			line, checked = "", true
		}
		rulings, check = append(rulings, ReadRuling(line)), check || checked
	}
	return rulings, check
}

// ReadShell reads a command from the shell, and reports whether `check` stood before it.
func ReadShell(line string) (_ Ruling, check bool) {
	line, check = withoutCheck(strings.ToValidUTF8(strings.Join(strings.Fields(line), " "), "\ufffd"))
	return ReadRuling(line), check
}

// withoutCheck takes `check` off a line on which it stands alone or before a command.
func withoutCheck(line string) (_ string, check bool) {
	verb, rest := Split(line)
	next, _ := Split(rest)
	if verb == "check" && (rest == "" || IsRuling(next)) {
		return WordsAfter(line), true
	}
	return line, false
}

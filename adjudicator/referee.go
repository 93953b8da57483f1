package adjudicator

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"adjutant/adjudicator/internal/deadline"
	"adjutant/rules"
)

// A ruling is one command of the referee's.
type ruling struct {
	line       string // as it was written
	verb, rest string
	reason     string // what follows "because"
}

func (r ruling) String() string { return strings.TrimSpace(r.verb + " " + r.rest) }

// side reads the side at the head of a ruling, and returns what follows it. The side is empty if none is named.
func (r ruling) side() (_ rules.Side, rest string) {
	word, rest, _ := strings.Cut(r.rest, " ")
	if side, named := sideNamed(word); named {
		return side, rest
	}
	return "", r.rest
}

// ampleTime is a deadline that hurries nobody. A referee who also plays may set
// one by himself, or an opponent who has vanished could never be timed out.
const ampleTime = 7 * 24 * time.Hour

// needsConsent reports whether a referee who also plays could gain by the ruling.
func (r ruling) needsConsent() bool {
	if r.verb == "deadline" {
		span, err := deadline.ReadSpan(r.rest)
		return !strings.HasPrefix(r.rest, "+") && (err != nil || span < ampleTime)
	}
	return powers[r.verb].partial
}

// A power is something that the referee can do. It returns lines for him to read.
type power struct {
	use func(*sitting, ruling) ([]string, error)
	// asks marks a power that changes nothing, and so needs no current ticket.
	asks bool
	// partial marks one that could favour a side.
	partial bool
}

var powers = map[string]power{
	"set":      {use: (*sitting).edit, partial: true},
	"remove":   {use: (*sitting).edit, partial: true},
	"restore":  {use: (*sitting).edit, partial: true},
	"vp":       {use: (*sitting).edit, partial: true},
	"option":   {use: (*sitting).edit, partial: true},
	"end":      {use: (*sitting).edit, partial: true},
	"rollback": {use: (*sitting).rollback, partial: true},
	"force":    {use: (*sitting).force, partial: true},
	"as":       {use: (*sitting).orderAs, partial: true},
	"deadline": {use: (*sitting).setDeadline},
	"replace":  {use: (*sitting).replace, partial: true},
	"key":      {use: (*sitting).setKey, partial: true},
	"observer": {use: (*sitting).observer},
	"pause":    {use: (*sitting).pause},
	"resume":   {use: (*sitting).pause},
	"announce": {use: (*sitting).announce},
	"retry":    {use: (*sitting).askRetry},
	"history":  {use: (*sitting).history, asks: true},
	"show":     {use: (*sitting).show, asks: true},
	"resend":   {use: (*sitting).resend, asks: true},
}

func powerWords() []string { return slices.Sorted(maps.Keys(powers)) }

var because = regexp.MustCompile(`(?i),?(^|\s+)because\b[\s:]*`)

func readRuling(line string) ruling {
	r := ruling{line: line}
	if r.verb, r.rest = command(line); r.verb == "announce" {
		r.rest = wordsAfter(line)
		return r
	}
	if parts := because.Split(line, 2); len(parts) == 2 {
		r.verb, r.rest = command(parts[0])
		r.reason = strings.TrimRight(parts[1], `. "`)
	}
	return r
}

// rule carries out one command, from the shell or from a mail.
func (s *sitting) rule(r ruling) ([]string, error) {
	if p, known := powers[r.verb]; known {
		before := s.Tip.Entries
		said, err := p.use(s, r)
		if err == nil && s.Tip.Entries > before {
			s.closeAppeal()
		}
		return said, err
	}
	if near := nearPower(r.verb); near != "" {
		return nil, fmt.Errorf("%q is no command; did you mean %q?", r.verb, near)
	}
	return nil, fmt.Errorf("%q is no command; the commands are %s", r.verb, strings.Join(powerWords(), ", "))
}

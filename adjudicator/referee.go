package adjudicator

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"adjutant/adjudicator/internal/report"
	"adjutant/rules"
)

// A ruling is one command of the referee's.
type ruling struct {
	verb, rest string
	reason     string // what follows "because"
}

func (r ruling) String() string { return strings.TrimSpace(r.verb + " " + r.rest) }

// A power is something that the referee can do. It returns lines for him to read.
type power struct {
	use func(*sitting, ruling) ([]string, error)
	// asks marks a power that changes nothing, and so needs no current ticket.
	asks bool
}

var powers = map[string]power{
	"set":      {use: (*sitting).edit},
	"remove":   {use: (*sitting).edit},
	"restore":  {use: (*sitting).edit},
	"vp":       {use: (*sitting).edit},
	"option":   {use: (*sitting).edit},
	"end":      {use: (*sitting).edit},
	"rollback": {use: (*sitting).rollback},
	"force":    {use: (*sitting).force},
	"as":       {use: (*sitting).orderAs},
	"pause":    {use: (*sitting).pause},
	"resume":   {use: (*sitting).pause},
	"announce": {use: (*sitting).announce},
	"retry":    {use: (*sitting).askRetry},
	"history":  {use: (*sitting).history, asks: true},
	"show":     {use: (*sitting).show, asks: true},
	"resend":   {use: (*sitting).resend, asks: true},
}

var refereesHelp = report.Notice{
	Title: "The referee's commands",
	Text:  `One to a line; if one is wrong, none is carried out. End a line with "because" and a reason for the players.`,
	Lines: []string{
		"set UNIT at PLACE | set UNIT strength N | set UNIT STATE [off]",
		"remove UNIT | restore UNIT at PLACE | vp SIDE +N",
		"option NAME [off] | end SIDE|draw",
		"rollback ENTRY [keep dice]",
		"force [SIDE] | as SIDE ORDER; ORDER...",
		"pause | resume | announce TEXT",
		"history [ENTRY] | show ENTRY | resend SEAT | retry",
		"status | map [PLACE] | help [TOPIC] | rule ID",
	},
}

var because = regexp.MustCompile(`(?i),?(^|\s+)because\b[\s:]*`)

func readRuling(line string) ruling {
	var r ruling
	if r.verb, r.rest = command(line); r.verb == "announce" {
		_, r.rest, _ = strings.Cut(strings.Join(strings.Fields(line[strings.IndexAny(line, "aA"):]), " "), " ")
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
		return p.use(s, r)
	}
	if near := nearPower(r.verb); near != "" {
		return nil, fmt.Errorf("%q is no command; did you mean %q?", r.verb, near)
	}
	return nil, fmt.Errorf("%q is no command; the commands are %s", r.verb, strings.Join(slices.Sorted(maps.Keys(powers)), ", "))
}

// nearPower returns the command that a word is a slip for, if any. Short words
// are left alone, or "See you" would be taken for "set".
func nearPower(word string) string {
	for _, verb := range slices.Sorted(maps.Keys(powers)) {
		if len(verb) > 4 && levenshtein.ComputeDistance(word, verb) <= len(verb)/4 {
			return verb
		}
	}
	return ""
}

// readCommands acts on the referee's own lines: on all of them, or on none.
func (s *sitting) readCommands(st *seat, lines []string, current bool) error {
	var unread []rules.Line
	for i, line := range lines {
		r := readRuling(line)
		p, known := powers[r.verb]
		asked, wrong := s.ask(st, line)
		switch {
		case asked || line == "":
		case r.String() == "check":
			wrong = errors.New("the referee's commands have no dry run; leave this line out, and use rollback to undo one")
		case !known && nearPower(r.verb) == "":
			unread = append(unread, rules.Line{Number: i + 1, Text: line})
		case !current && !p.asks:
			return s.startOver(func(st *seat) { s.refuseStale(st) })
		default:
			var said []string
			if said, wrong = s.rule(r); wrong == nil {
				s.letterTo(st).tell(report.Notice{Title: "Done: " + r.String(), Lines: said})
			}
		}
		if wrong != nil {
			return s.startOver(func(st *seat) {
				l := s.letterTo(st)
				l.kind, l.verdict = report.KindRefusal, &rules.Verdict{Lines: []rules.Line{refusedLine(i, line, wrong)}}
			})
		}
	}
	if s.letters[st.Name] == nil {
		if !s.mayRebuff(st, empty) {
			return nil
		}
		s.refuse(st, "Your mail holds no command.").tell(refereesHelp)
	}
	s.letterTo(st).verdict = &rules.Verdict{Lines: unread}
	return nil
}

// startOver undoes the commands carried out so far, and answers their author instead.
func (s *sitting) startOver(answer func(author *seat)) error {
	if err := s.revert(); err != nil {
		return err
	}
	answer(s.seat(s.author))
	return nil
}

// referee carries out a command from the shell.
func (d *desk) referee(game, line string) (string, error) {
	r := readRuling(strings.ToValidUTF8(strings.Join(strings.Fields(line), " "), "\ufffd"))
	if r.verb == "help" {
		return strings.Join(refereesHelp.Lines[:len(refereesHelp.Lines)-1], "\n"), nil
	}
	var said []string
	s, err := d.sit(game, func(s *sitting) (err error) {
		said, err = s.rule(r)
		return err
	})
	if err != nil {
		return "", err
	}
	d.Log.Info("referee's command", "game", s.Setup.Game, "command", r.verb, "entries", len(s.change.Entries))
	return strings.Join(said, "\n"), d.retry(s)
}

package adjudicator

import (
	"slices"
	"strings"

	"adjutant/adjudicator/internal/help"
	"adjutant/adjudicator/internal/notice"
	"adjutant/rules"
)

// A docket is the referee's mail, read but not yet acted on.
type docket struct {
	rulings []ruling // one for each line
	check   bool
	consent bool // it must wait for his opponent's `agree`
}

func (s *sitting) readDocket(st *seat, lines []string) docket {
	var d docket
	for _, line := range lines {
		line, check := withoutCheck(line)
		r := readRuling(line)
		if asksForCheck(line) {
			r, check = ruling{}, true
		}
		d.rulings, d.check = append(d.rulings, r), d.check || check
		if _, _, isErrand := errandIn(st, line); isErrand {
			continue
		}
		d.consent = d.consent || r.needsConsent() && s.Consenter() != nil
		if r.verb == "key" && len(s.keys) < len(s.Seats) {
			s.takeKey(r)
		}
	}
	return d
}

// withoutCheck takes `check` off a line on which it stands alone or before a command.
func withoutCheck(line string) (_ string, check bool) {
	verb, rest := command(line)
	next, _ := command(rest)
	if _, known := powers[next]; verb == "check" && (rest == "" || known) {
		return wordsAfter(line), true
	}
	return line, false
}

// readCommands acts on the referee's own lines: on all of them, or on none.
func (s *sitting) readCommands(st *seat, lines []string, current bool) (err error) {
	d := s.readDocket(st, lines)
	var stage *sitting // where the changes are only tried, if they are
	if d.check || d.consent {
		if stage, err = s.rehearsal(); err != nil {
			return err
		}
	}
	var unread []rules.Line
	var tried []string
	for i, r := range d.rulings {
		p, known := powers[r.verb]
		_, _, isErrand := errandIn(st, r.line)
		asked, wrong := s.ask(st, r.line)
		switch {
		case asked || r.line == "":
		case !known && !isErrand:
			if wrong = s.refereesSlip(r.line); wrong == nil {
				unread = append(unread, rules.Line{Number: i + 1, Text: lines[i]})
			}
		case !current && !p.asks:
			return s.startOver(func(st *seat) { s.refuseStale(st) })
		case isErrand:
			wrong = s.runErrand(st, r.line)
		case stage == nil || p.asks:
			wrong = s.report(st, "Done: ", r, s.rule)
		case d.check:
			tried, wrong = append(tried, r.line), s.report(st, "Would do: ", r, stage.rehearse)
		default:
			tried = append(tried, r.line)
			_, wrong = stage.rehearse(r)
		}
		if wrong != nil {
			return s.startOver(func(st *seat) {
				l := s.letterTo(st)
				l.kind, l.verdict = notice.KindRefusal, &rules.Verdict{Lines: []rules.Line{refusedLine(i, lines[i], wrong)}}
			})
		}
	}
	switch {
	case tried != nil && d.check:
		s.preview(st, stage)
	case tried != nil:
		s.putMotion(st, tried)
	}
	s.closeDocket(st, unread)
	return nil
}

// report tells the referee what has come of a ruling.
func (s *sitting) report(st *seat, title string, r ruling, do func(ruling) ([]string, error)) error {
	said, err := do(r)
	if err == nil {
		s.letterTo(st).tell(notice.Notice{Title: title + r.String(), Lines: said})
	}
	return err
}

func (s *sitting) closeDocket(st *seat, unread []rules.Line) {
	if s.letters[st.Name] == nil {
		if !s.mayRebuff(st, empty) {
			return
		}
		s.refuse(st, "Your mail holds no command.").tell(help.Referees)
	}
	s.letterTo(st).verdict = &rules.Verdict{Lines: unread}
}

// startOver undoes the commands carried out so far, and answers their author instead.
func (s *sitting) startOver(answer func(author *seat)) error {
	if err := s.revert(); err != nil {
		return err
	}
	answer(s.Seat(s.author))
	return nil
}

// referee carries out a command from the shell, with any keys that come with it.
func (d *desk) referee(game, line string, keys ...[]byte) (string, error) {
	line, check := withoutCheck(strings.ToValidUTF8(strings.Join(strings.Fields(line), " "), "\ufffd"))
	r := readRuling(line)
	switch {
	case r.verb == "help":
		return help.Shell(), nil
	case check:
		return d.checkRuling(game, r, keys)
	}
	var said []string
	s, err := d.sit(game, func(s *sitting) (err error) {
		s.keys = keys
		said, err = s.rule(r)
		return err
	})
	if err != nil {
		return "", err
	}
	d.Log.Info("referee's command", "game", s.Setup.Game, "command", r.verb, "entries", len(s.change.Entries))
	return strings.Join(said, "\n"), d.retry(s)
}

func (d *desk) checkRuling(game string, r ruling, keys [][]byte) (string, error) {
	defer d.lock(game)()
	s, err := d.load(game)
	if err != nil {
		return "", err
	}
	s.keys = keys
	stage, err := s.rehearsal()
	if err != nil {
		return "", err
	}
	said, err := stage.rehearse(r)
	if err != nil {
		return "", err
	}
	return strings.Join(slices.Concat([]string{"Nothing has run. This is what would:"}, said, s.foresee(stage)), "\n"), nil
}

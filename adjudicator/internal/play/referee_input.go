package play

import (
	"errors"
	"slices"

	"adjutant/adjudicator/internal/command"
	"adjutant/adjudicator/internal/help"
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/table"
	"adjutant/rules"
)

// A rulingsMail is the referee's mail, as far as it has been read.
type rulingsMail struct {
	check  bool
	trial  *Match   // if set, rulings that change anything are only tried on this dry run
	tried  []string // those that have been
	unread []rules.Line
}

var errStale = errors.New("the ticket is out of date")

// readRulings acts on the referee's lines: on all of them, or on none. If he asks for a check, or
// also plays and could gain by them, the rulings are first tried on a copy of the game.
func readRulings(m *Match, st *table.Seat, lines []string) (err error) {
	rulings, check := command.ReadRulings(lines)
	check = check || m.in.trial != nil
	mail := rulingsMail{check: check}
	if mayGain := prepareRulings(m, rulings); check || mayGain {
		if mail.trial, err = newDryRun(m); err != nil {
			return err
		}
	}
	for i, r := range rulings {
		if wrong := mail.read(m, st, r, rules.Line{Number: i + 1, Text: lines[i]}); errors.Is(wrong, errStale) {
			return startOver(m, func(st *table.Seat) { refuseStale(m, st) })
		} else if wrong != nil {
			return startOver(m, func(st *table.Seat) {
				msg := m.messageTo(st)
				msg.Kind, msg.Verdict = notice.KindRefusal, &rules.Verdict{Lines: []rules.Line{refusedLine(i, lines[i], wrong)}}
			})
		}
	}
	switch {
	case mail.tried == nil:
	case check:
		if err := preview(m, st, mail.trial); err != nil {
			return err
		}
	case m.Consenter() != nil:
		askConsent(m, mail.trial, st, mail.tried)
	case runTried(m, mail.tried) != nil: // The staff is his opponent, and is not asked.
		return startOver(m, func(st *table.Seat) {
			msg := m.messageTo(st)
			msg.Kind = notice.KindRefusal
			msg.tell(notPossible(m, st, "", mail.tried))
		})
	}
	if sameReferee(m, st) {
		reportUnread(m, st, mail.unread)
	}
	return nil
}

// read acts on one line, and returns what is wrong with it.
func (mail *rulingsMail) read(m *Match, st *table.Seat, r command.Ruling, line rules.Line) (wrong error) {
	read := command.Read(r.Line, st.Role())
	if read.Kind == command.Seat && !sameReferee(m, st) {
		return errors.New("you give your seat away above this line, so its settings are no longer yours")
	}
	asked, wrong := answerQuery(m, st, read)
	switch {
	case asked || r.Line == "":
		return wrong
	case !command.IsRuling(r.Verb) && read.Kind != command.Seat:
		mail.unread = append(mail.unread, line)
		return notTalk(m, r.Line)
	case !m.in.Current && !r.ReadOnly():
		return errStale
	case read.Kind == command.Seat:
		return runSeatCommand(m, st, read)
	case mail.trial == nil || r.ReadOnly():
		return runAndAnswer(m, r)
	}
	mail.tried = append(mail.tried, r.Line)
	said, wrong := tryRuling(mail.trial, r)
	if mail.check {
		answerReferee(m, notice.Notice{Title: "Would do: " + r.String(), Lines: said})
	}
	return wrong
}

// runAndAnswer carries out a ruling from the referee's seat, and tells him what it has done.
func runAndAnswer(m *Match, r command.Ruling) error {
	said, err := runRuling(m, r)
	if err == nil {
		answerReferee(m, notice.Notice{Title: "Done: " + r.String(), Lines: said})
	}
	return err
}

// prepareRulings collects the keys that the rulings name, and reports whether the referee also plays and could gain by them.
func prepareRulings(m *Match, rulings []command.Ruling) (mayGain bool) {
	for _, r := range rulings {
		if command.Read(r.Line, rules.Referee).Kind == command.Seat {
			continue // His own `key` is no ruling.
		}
		mayGain = mayGain || r.NeedsConsent() && refereesView(m) != rules.Referee
		if r.Verb == "key" && len(m.in.Keys) < len(m.Seats) {
			takeKey(m, r)
		}
	}
	return mayGain
}

// notTalk says why a line of the referee's that is no command cannot be ignored as talk, or returns nil.
func notTalk(m *Match, line string) error {
	if typo := command.RefereesTypo(line); typo != nil {
		return typo
	}
	for _, st := range m.Players() {
		if viewer := refereesView(m); viewer != rules.Referee && viewer != st.Name {
			continue
		}
		if slices.ContainsFunc(m.Check(st.Name, []string{line}).Lines, func(l rules.Line) bool { return command.MeantForAPiece(line, l) }) {
			return errors.New(`this is no command; change a piece with "set", or give a side's orders with "as union" or "as confederate"`)
		}
	}
	return nil
}

// reportUnread lists the lines that were taken for talk, and refuses a mail that held nothing else.
func reportUnread(m *Match, st *table.Seat, unread []rules.Line) {
	if m.messages[st.Name] == nil {
		if !m.withinRefusalLimit(st, limitEmpty) {
			return
		}
		m.refuse(st, "Your mail holds no command.").tell(help.Referees)
	}
	m.messageTo(st).Verdict = &rules.Verdict{Lines: unread}
}

// startOver undoes all that the input has done so far, and has its writer answered instead.
func startOver(m *Match, answer func(writer *table.Seat)) error {
	fresh, err := m.reload()
	if err != nil {
		return err
	}
	*m = *fresh
	answer(m.Seat(m.in.Seat))
	return nil
}

// hostsCommand carries out a referee's command from the shell, or only tries it if it begins with `check`.
func hostsCommand(m *Match, line string) (_ Effects, err error) {
	r, check := command.ReadShell(line)
	if !check {
		if m.effects.Reply, err = runRuling(m, r); err != nil {
			return Effects{}, err
		}
		return m.finish()
	}
	trial, err := newDryRun(m)
	if err != nil {
		return Effects{}, err
	}
	said, err := tryRuling(trial, r)
	if err != nil {
		return Effects{}, err
	}
	also, err := consequences(m, trial)
	return Effects{DryRun: true, Reply: slices.Concat([]string{"Nothing has run. This is what would:"}, said, also)}, err
}

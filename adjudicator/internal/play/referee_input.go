package play

import (
	"crypto/rand"
	"errors"
	"fmt"
	"slices"

	"adjutant/adjudicator/internal/command"
	"adjutant/adjudicator/internal/help"
	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/table"
	"adjutant/rules"
)

// readRulings acts on the referee's lines: on all of them, or on none. If he asks for a check,
// or also plays and needs his opponent's consent, the rulings are only tried on a copy of the game.
func readRulings(m *Match, st *table.Seat, lines []string) (err error) {
	rulings, check := command.ReadRulings(lines)
	var trial *Match
	if consent := prepareRulings(m, rulings); check || consent {
		if trial, err = newDryRun(m); err != nil {
			return err
		}
	}
	var unread []rules.Line
	var tried []string
	for i, r := range rulings {
		read := command.Read(r.Line, st.Role())
		asked, wrong := answerQuery(m, st, read)
		switch {
		case asked || r.Line == "":
		case !command.IsRuling(r.Verb) && read.Kind != command.Seat:
			if wrong = notTalk(m, r.Line); wrong == nil {
				unread = append(unread, rules.Line{Number: i + 1, Text: lines[i]})
			}
		case !m.in.Current && !r.ReadOnly():
			return startOver(m, func(st *table.Seat) { refuseStale(m, st) })
		case read.Kind == command.Seat:
			wrong = runSeatCommand(m, st, read)
		case trial == nil || r.ReadOnly():
			var said []string
			said, wrong = runRuling(m, r)
			m.messageTo(st).tell(notice.Notice{Title: "Done: " + r.String(), Lines: said})
		default:
			var said []string
			tried = append(tried, r.Line)
			if said, wrong = tryRuling(trial, r); check {
				m.messageTo(st).tell(notice.Notice{Title: "Would do: " + r.String(), Lines: said})
			}
		}
		if wrong != nil {
			return startOver(m, func(st *table.Seat) {
				msg := m.messageTo(st)
				msg.Kind, msg.Verdict = notice.KindRefusal, &rules.Verdict{Lines: []rules.Line{refusedLine(i, lines[i], wrong)}}
			})
		}
	}
	switch {
	case tried != nil && check:
		preview(m, st, trial)
	case tried != nil:
		askConsent(m, st, tried)
	}
	reportUnread(m, st, unread)
	return nil
}

// prepareRulings collects the keys that the rulings name, and reports whether they must wait for the opponent's consent.
func prepareRulings(m *Match, rulings []command.Ruling) (consent bool) {
	for _, r := range rulings {
		if command.Read(r.Line, rules.Referee).Kind == command.Seat {
			continue // His own `key` is no ruling.
		}
		consent = consent || r.NeedsConsent() && m.Consenter() != nil
		if r.Verb == "key" && len(m.in.Keys) < len(m.Seats) {
			takeKey(m, r)
		}
	}
	return consent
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
	return Effects{DryRun: true, Reply: slices.Concat([]string{"Nothing has run. This is what would:"}, said, consequences(m, trial))}, nil
}

// newDryRun returns a copy of the stored game, on which rulings can be tried and
// then thrown away. It has a seed of its own, so its outcome tells nothing of the real dice.
func newDryRun(m *Match) (*Match, error) {
	t, err := m.reload()
	if err == nil {
		t.Tip.Seeds = []string{rand.Text()}
	}
	return t, err
}

// tryRuling carries out a ruling on a dry run. For a referee who also plays it uses only what his side
// knows, so that he cannot find hidden enemies by seeing which commands are refused.
func tryRuling(m *Match, r command.Ruling) ([]string, error) {
	viewer := refereesView(m)
	if viewer == rules.Referee {
		return runRuling(m, r)
	}
	if r.Verb == "as" || r.Verb == "force" {
		return []string{"This cannot be tried beforehand, because you also play."}, nil
	}
	m.Game = m.Game.Known(viewer)
	return runRuling(m, r)
}

// consequences returns what else the dry run t has shown: what each player would be told, and whose prompt would end.
func consequences(m, t *Match) (said []string) {
	for _, st := range t.Players() {
		if msg := t.messages[st.Name]; msg != nil && st.Address != "" && refereesView(m) == rules.Referee {
			for _, i := range msg.announced {
				said = append(said, fmt.Sprintf("The %s would read: %s %s", st.Title(), msg.Notices[i].Text, msg.Notices[i].Quote))
			}
		}
		if _, back := t.carried[st.Name]; back && !t.rewound {
			said = append(said, fmt.Sprintf("The %s's sealed orders would be handed back to him as a draft.", st.Title()))
		}
		if before := promptID(m.Prompt(st)); before != table.NoPrompt && (t.rewound || promptID(t.Prompt(st)) != before) {
			said = append(said, fmt.Sprintf("The %s's prompt would end, with his ticket and his draft.", st.Title()))
		}
	}
	return said
}

// preview makes the referee's message a check. It shows the map as the dry run t left it, unless dice decided that.
func preview(m *Match, st *table.Seat, t *Match) {
	msg := m.messageTo(st)
	msg.Kind = notice.KindCheck
	for _, line := range consequences(m, t) {
		msg.tell(notice.Notice{Text: line})
	}
	msg.tell(notice.Notice{Text: `To carry this out, send it again without "check".`})
	rolled := slices.ContainsFunc(t.effects.Entries, func(e *journal.Entry) bool { return e.Private.Dice != nil })
	// The view of a game that is over would show its secrets.
	if !rolled && !t.Over() && refereesView(m) == rules.Referee {
		msg.preview = t.Game
	}
}

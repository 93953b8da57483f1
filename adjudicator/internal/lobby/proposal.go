package lobby

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"adjutant/adjudicator/internal/command"
	"adjutant/adjudicator/internal/games"
	"adjutant/adjudicator/internal/help"
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/play"
	"adjutant/adjudicator/internal/report"
	"adjutant/adjudicator/internal/ticket"
	"adjutant/mailer"
	"adjutant/mailer/mailaddr"
	"adjutant/rules"
)

// proposalLife is how long a host has to confirm.
const proposalLife = 7 * 24 * time.Hour

// A proposal is a game that a host's address has asked for. Anyone can write in his
// name, so the game is created only when he replies with the proposal's ticket.
type proposal struct {
	Settings play.Settings `json:"settings"`
	Made     time.Time     `json:"made"`
	Sent     mailer.Sent   `json:"sent"`
}

func proposalKey(word string) string { return "proposal/" + word }

// proposalTicket returns the ticket of the visitor's proposal that his mail answers, or "".
func (v *visit) proposalTicket() string {
	for _, word := range ticket.Words(v.in.AllText) {
		if slices.Contains(v.Proposals, word) && v.host {
			return word
		}
	}
	return ""
}

func (v *visit) refuse(why error) error {
	m := report.Mail{Kind: notice.KindRefusal, Notices: []notice.Notice{{Title: "No game has been created.", Text: "The cause: " + strings.TrimSuffix(why.Error(), ".") + ".", Alert: true}}}
	if v.host {
		m.Notices = append(m.Notices, help.Hosts)
	}
	return v.answer(m)
}

// propose checks a game's settings, and asks the host to confirm them.
func (v *visit) propose(form []string) error {
	if !v.host {
		return v.refuse(errors.New("only the hosts of this club can create games; ask one of them"))
	}
	settings, unread, err := readSettings(form, v.in.Attachments)
	if err = cmp.Or(err, v.givenBefore(form)); err != nil {
		return v.refuse(err)
	}
	tx, err := v.lobby.Games.Preview(settings)
	if err != nil {
		return v.refuse(err)
	}
	m := report.Mail{Kind: notice.KindNotice, Game: settings.Game, Ticket: ticket.New(), Verdict: &rules.Verdict{}, Notices: []notice.Notice{
		{Title: "Reply to create this game", Text: `Nobody else has been written to. Reply "yes" within a week to create the game and send ` +
			`the invitations, or else "cancel". If you did not ask for this, do nothing.`},
		{Title: tx.Match.Scenario.Summary().Title, Text: strings.Join(describe(tx.Match), "\n"), Lines: tx.Match.Seating()},
	}}
	for _, line := range unread {
		m.Verdict.Lines = append(m.Verdict.Lines, rules.Line{Text: line})
	}
	sent, err := v.queue(m)
	if err != nil {
		return err
	}
	if v.Proposals = append(v.Proposals, m.Ticket); len(v.Proposals) > VisitsADay {
		v.forget(v.Proposals[0])
	}
	if v.change.Notes[proposalKey(m.Ticket)], err = json.Marshal(proposal{settings, v.now, sent}); err != nil {
		return err
	}
	return v.save()
}

// describe returns the settings of a new game that its list of seats does not show.
func describe(m *play.Match) []string {
	said := append(m.Remarks(), m.Terms.String(), "Mail is signed by "+m.Signing+".")
	if m.Setup.Options != nil {
		said = append(said, "Options: "+strings.Join(m.Setup.Options, ", ")+".")
	}
	if m.Setup.Test {
		said = append(said, "The seed is given, so this will be announced as a test game.")
	}
	for _, st := range m.Seats {
		if key, err := mailer.ReadKey(st.Key); err == nil {
			said = append(said, fmt.Sprintf("The %s's key is %s.", st.Title(), key.Fingerprint()))
		}
	}
	return said
}

func (v *visit) forget(word string) {
	v.Proposals = slices.DeleteFunc(v.Proposals, func(other string) bool { return other == word })
	v.change.Notes[proposalKey(word)] = nil
}

// answerProposal creates the game, unless the reply cancels it or asks for another.
func (v *visit) answerProposal(word string) error {
	var p proposal
	if err := v.lobby.note(proposalKey(word), &p); err != nil {
		return err
	}
	sent := []mailer.Sent{p.Sent}
	lines, err := v.in.TypedLines(sent)
	if err != nil {
		return v.refuse(err)
	}
	v.forget(word)
	form := command.NewGameIn(lines)
	reply, _ := v.in.Reply(sent, nil) // A file that is too long to be read is no objection.
	switch fields, _, wrong := readForm(lines); {
	case form != nil:
		return v.propose(form)
	case command.HasLine(lines, "cancel", "no"):
		return v.answer(report.Mail{Kind: notice.KindNotice, Game: p.Settings.Game, Notices: []notice.Notice{{Title: "Cancelled", Text: "No game has been created."}}})
	case fields != nil || wrong != nil:
		return v.refuse(errors.New(`your reply seems to change a setting; send "new" again, with all of them`))
	case command.Objects(lines) || command.Objects(reply.Lines):
		return v.refuse(errors.New(`your reply seems to object; if you want the game, send "new" again, and then reply "yes"`))
	case v.now.Sub(p.Made) > proposalLife:
		return v.refuse(errors.New(`you asked for it more than a week ago; send "new" again`))
	}
	return v.create(p.Settings)
}

// create creates the game. Everybody in it except the host is invited, and must join.
func (v *visit) create(settings play.Settings) error {
	accepted := false
	_, err := v.lobby.Games.Create(settings, func(tx *games.Tx) (play.Effects, error) {
		accepted, tx.ReplyTo = true, v.in.ID
		m := tx.Match
		for _, st := range m.People() {
			st.Invited = !mailaddr.Same(st.Address, v.in.From)
		}
		fx, err := m.Begin(v.in.From)
		if len(m.SeatsOf(v.in.From)) == 0 {
			fx.Plain = append(fx.Plain, play.PlainMessage{To: v.in.From, Answer: true, Notice: notice.Notice{
				Title: "The game has been created", Text: "The invitations are on their way.", Lines: m.Seating(),
			}})
		}
		return fx, cmp.Or(err, v.finishIn(&tx.Change))
	})
	if !accepted {
		return v.refuse(err)
	}
	return err
}

// flags returns where the value of each flag of `adjutant new` goes: into a string, a list, or the content of a file.
func flags(s *play.Settings) map[string]any {
	return map[string]any{
		"scenario": &s.Scenario, "union": &s.Union, "confederate": &s.Confederate, "referee": &s.Referee,
		"union-key": &s.UnionKey, "confederate-key": &s.ConfederateKey, "referee-key": &s.RefereeKey,
		"signing": &s.Signing, "option": &s.Options, "seed": &s.Seed,
		"deadline": &s.Deadline, "grace": &s.Grace, "late": &s.Late, "away": &s.Away,
	}
}

func readForm(lines []string) (fields []command.Field, unread []string, err error) {
	return command.ReadForm(lines, slices.Sorted(maps.Keys(flags(new(play.Settings)))))
}

// readSettings reads what follows `new` in a mail. A file's name means an attachment, and never a path on the host's machine.
func readSettings(lines []string, attached []mailer.Attachment) (s play.Settings, unread []string, err error) {
	game, _, _ := strings.Cut(lines[0], " ")
	s.Game = strings.TrimRight(game, ",:.")
	fields, unread, err := readForm(afterName(lines))
	if err != nil {
		return s, nil, err
	}
	files, given := attachmentsOf(attached), map[string]bool{}
	for _, f := range fields {
		if given[settingOf(f)] {
			return s, nil, fmt.Errorf("%s is given twice", settingOf(f))
		}
		switch given[settingOf(f)] = true; into := flags(&s)[f.Name].(type) {
		case *string:
			*into = f.Value
		case *[]string:
			*into = append(*into, f.Value)
		case *[]byte:
			if *into, err = files.file(f.Value); err != nil {
				return s, nil, err
			}
		}
	}
	if !given["scenario"] || !given["union"] || !given["confederate"] {
		return s, nil, errors.New("a new game needs its scenario, union and confederate")
	}
	return s, unread, files.useOwnScenario(&s)
}

// settingOf names what a field sets. Each house option is a setting of its own.
func settingOf(f command.Field) string {
	if f.Name != "option" {
		return f.Name
	}
	name, _, _ := strings.Cut(strings.ToLower(f.Value), "=")
	return "option " + name
}

// givenBefore refuses a setting that has another value in the subject, or on a line above the form. Neither is read.
func (v *visit) givenBefore(form []string) error {
	fields, _, _ := readForm(afterName(form))
	before := slices.Clone(v.body[:max(0, len(v.body)-len(form))])
	if subject := command.NewGameIn([]string{v.in.Subject}); subject != nil {
		before = append(before, afterName(subject)...)
	}
	for _, line := range before {
		earlier, _, _ := readForm([]string{line}) // A line that is no form is talk.
		for _, e := range earlier {
			if slices.ContainsFunc(fields, func(f command.Field) bool {
				return settingOf(f) == settingOf(e) && !strings.EqualFold(f.Value, e.Value)
			}) {
				return fmt.Errorf("%s is given twice", settingOf(e))
			}
		}
	}
	return nil
}

// afterName returns a form without the game's name, which begins it.
func afterName(form []string) []string {
	_, rest, _ := strings.Cut(form[0], " ")
	return append([]string{rest}, form[1:]...)
}

package adjudicator

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"adjutant/adjudicator/internal/help"
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/report"
	"adjutant/adjudicator/internal/ticket"
	"adjutant/mailer"
	"adjutant/rules"
)

// proposalLife is how long a host has to confirm.
const proposalLife = 7 * 24 * time.Hour

// A proposal is a game that a host's address has asked for. Anyone can write in
// his name, so nothing comes of it until he replies to its ticket.
type proposal struct {
	Settings Settings    `json:"settings"`
	Made     time.Time   `json:"made"`
	Sent     mailer.Sent `json:"sent"`
}

func proposalKey(word string) string { return "proposal/" + word }

// newGameIn returns the lines from `new GAME` on, or nil.
func newGameIn(lines []string) []string {
	for i, line := range lines {
		if verb, rest := command(strings.TrimPrefix(line, "adjutant ")); verb == "new" && rest != "" {
			return append([]string{wordsAfter(strings.TrimPrefix(line, "adjutant "))}, lines[i+1:]...)
		}
	}
	return nil
}

// proposalTicket returns the ticket of the visitor's proposal that his mail answers, or "".
func (v *visit) proposalTicket() string {
	for _, word := range ticket.Words(v.in.text) {
		if slices.Contains(v.Proposals, word) && v.isHost(v.in.From) {
			return word
		}
	}
	return ""
}

func (v *visit) refuse(why error) error {
	m := report.Mail{Kind: notice.KindRefusal, Notices: []notice.Notice{{Title: "No game has been created.", Text: "The cause: " + strings.TrimSuffix(why.Error(), ".") + ".", Alert: true}}}
	if v.isHost(v.in.From) {
		m.Notices = append(m.Notices, help.Hosts)
	}
	return v.answer(m)
}

// propose checks a game's settings, and asks the host to confirm them.
func (v *visit) propose(form []string) error {
	if !v.isHost(v.in.From) {
		return v.refuse(errors.New("only the hosts of this club can create games; ask one of them"))
	}
	settings, unread, err := readSettings(form, v.in.Attachments)
	if err != nil {
		return v.refuse(err)
	}
	s, err := v.found(settings)
	if err != nil {
		return v.refuse(err)
	}
	m := report.Mail{Kind: notice.KindNotice, Game: settings.Game, Ticket: ticket.New(), Verdict: &rules.Verdict{}, Notices: []notice.Notice{
		{Title: "Reply to create this game", Text: `Nobody else has been written to. Reply "yes" within a week to create the game and send ` +
			`the invitations, or else "cancel". If you did not ask for this, do nothing.`},
		{Title: s.scenario.Summary().Title, Text: strings.Join(s.particulars(), "\n"), Lines: s.Seating()},
	}}
	for _, line := range unread {
		m.Verdict.Lines = append(m.Verdict.Lines, rules.Line{Text: line})
	}
	mail, sent, err := v.address(m)
	if err != nil {
		return err
	}
	if v.Proposals = append(v.Proposals, m.Ticket); len(v.Proposals) > visitsADay {
		v.forget(v.Proposals[0])
	}
	if v.change.Notes[proposalKey(m.Ticket)], err = json.Marshal(proposal{settings, v.now, sent}); err != nil {
		return err
	}
	v.change.Outgoing = append(v.change.Outgoing, mail)
	return v.save()
}

// particulars are all the settings that the table does not show.
func (s *sitting) particulars() []string {
	said := append(s.Remarks(), s.Terms.String(), "Mail is signed by "+s.Signing+".")
	if s.Setup.Options != nil {
		said = append(said, "Options: "+strings.Join(s.Setup.Options, ", ")+".")
	}
	if s.Setup.Test {
		said = append(said, "The seed is given, so this will be announced as a test game.")
	}
	for _, st := range s.Seats {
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
	if err := v.note(proposalKey(word), &p); err != nil {
		return err
	}
	reply, err := v.in.Reply([]mailer.Sent{p.Sent}, nil)
	if err != nil {
		return v.refuse(err)
	}
	v.forget(word)
	lines := reply.Lines[:reply.InBody]
	form := newGameIn(lines)
	switch fields, _, wrong := readForm(lines); {
	case form != nil:
		return v.propose(form)
	case hasLine(lines, "cancel", "no"):
		return v.answer(report.Mail{Kind: notice.KindNotice, Game: p.Settings.Game, Notices: []notice.Notice{{Title: "Cancelled", Text: "No game has been created."}}})
	case fields != nil || wrong != nil:
		return v.refuse(errors.New(`your reply seems to change a setting; send "new" again, with all of them`))
	case demurs(reply.Lines):
		return v.refuse(errors.New(`your reply seems to object; if you want the game, send "new" again, and then reply "yes"`))
	case v.now.Sub(p.Made) > proposalLife:
		return v.refuse(errors.New(`you asked for it more than a week ago; send "new" again`))
	}
	return v.create(p.Settings)
}

var (
	plainYes  = regexp.MustCompile(`(?i)^\W*(yes|ok|okay|confirm(ed)?|create( it)?|go( ahead)?)\W*(please|thanks)?\W*$`)
	objection = regexp.MustCompile(`(?i)\b(cancel\w*|no|not|don.?t|stop|wrong|mistake|but|except|instead|change)\b`)
	proviso   = regexp.MustCompile(`(?i)^\W*(but|except|however|wait|actually)\b|\b(cancel|wrong)`)
)

// demurs reports whether a reply to a proposal objects to it in words. Only its
// first lines are judged, since those of a disclaimer are full of such words.
func demurs(lines []string) bool {
	lines = lines[:min(len(lines), 3)]
	return slices.ContainsFunc(lines, proviso.MatchString) ||
		!slices.ContainsFunc(lines, plainYes.MatchString) && slices.ContainsFunc(lines, objection.MatchString)
}

func (v *visit) create(settings Settings) error {
	defer v.lock(settings.Game)()
	s, err := v.found(settings)
	if err != nil {
		return v.refuse(err)
	}
	for _, st := range s.People() {
		st.Invited = st.Address != v.in.From
	}
	if len(s.SeatsOf(v.in.From)) == 0 {
		s.farewells = append(s.farewells, card{v.in.From, report.Mail{Kind: notice.KindNotice, Game: settings.Game, Notices: []notice.Notice{
			{Title: "The game has been created", Text: "The invitations are on their way.", Lines: s.Seating()},
		}}, v.in.ID})
	}
	if err := v.closeIn(&s.change); err != nil {
		return err
	}
	return s.begin(v.in.From)
}

package adjudicator

import (
	"cmp"
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strings"
	"time"

	"adjutant/adjudicator/internal/help"
	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/report"
	"adjutant/mailer"
	"adjutant/rules"
	"adjutant/store"
)

const (
	// visitsADay is how often one address is answered in the lobby, where anyone
	// can write in its name. It leaves a host room to set up a tournament.
	visitsADay = 50
	// visitsKept is how many of an address's mails are remembered, to know repeats.
	visitsKept = 200
)

// A visitor is what is stored of an address that has written about no one game.
type visitor struct {
	Day       string   `json:"day"`
	Visits    int      `json:"visits"`              // on Day
	Seen      []string `json:"seen"`                // oldest first
	Proposals []string `json:"proposals,omitempty"` // their tickets, oldest first
}

// A visit is one such mail. Like a sitting, it ends in one commit.
type visit struct {
	*desk
	visitor
	in     *incoming
	now    time.Time
	change store.Change
}

func (d *desk) isHost(address string) bool {
	return slices.ContainsFunc(d.Hosts, func(host string) bool { return strings.EqualFold(host, address) })
}

func (d *desk) newVisit(in *incoming) (*visit, error) {
	v := &visit{desk: d, in: in, now: d.clock.now(), change: store.Change{Notes: map[string][]byte{}}}
	if err := d.note("visitor/"+in.From, &v.visitor); err != nil && !errors.Is(err, store.ErrNotFound) {
		return nil, err
	}
	return v, nil
}

// namesScenario tells the setting from the same word in a player's talk.
var namesScenario = regexp.MustCompile(`(?i)(^\W*|[-–—])scenario\b`)

// forLobby reports whether a mail whose game has been looked for is about none.
func (d *desk) forLobby(in *incoming) (bool, error) {
	host := d.isHost(in.From)
	if readable := in.unreadable == nil; !readable || !host && (in.game == "" || in.tickets != nil) {
		return false, nil
	}
	v, err := d.newVisit(in)
	if err != nil {
		return false, err
	}
	if in.game == "" || v.proposalTicket() != "" || slices.Contains(v.Seen, v.identity()) {
		return true, nil
	}
	// People start a fresh mail by replying to an old one, ticket and all.
	lines := v.lines()
	if form := newGameIn(lines); form != nil && slices.ContainsFunc(form, namesScenario.MatchString) {
		return true, nil
	}
	return in.tickets == nil && (hasLine(lines, "help", "scenarios", "games") || host && newGameIn(lines) != nil), nil
}

// identity is a key that the mail shares with its repeats.
func (v *visit) identity() string {
	return journal.Sum([]byte(cmp.Or(v.in.ID, v.in.Header("Date")) + v.in.text))[:16]
}

// lines are the sender's own, behind his subject if that is the command. An attached file is not among them.
func (v *visit) lines() []string {
	reply, _ := v.in.Reply(nil, nil) // What cannot be read holds no command.
	subject, body := []string{v.in.Subject}, reply.Lines[:reply.InBody]
	if newGameIn(body) == nil && (newGameIn(subject) != nil || hasLine(subject, "help", "scenarios", "games")) {
		return append(subject, body...)
	}
	return body
}

// receiveInLobby answers a known address's mail about no one game. A repeat does nothing.
func (d *desk) receiveInLobby(in *incoming) error {
	d.visiting.Lock()
	defer d.visiting.Unlock()
	v, err := d.newVisit(in)
	if err != nil {
		return err
	}
	if day := v.now.Format(time.DateOnly); v.Day != day {
		v.Day, v.Visits = day, 0
	}
	word := v.proposalTicket()
	capped := word == "" && v.Visits >= visitsADay
	if capped {
		d.Log.Warn("too many mails about no game today", "from", in.From)
	}
	if capped || slices.Contains(v.Seen, v.identity()) {
		return d.commit(store.Change{Done: in.done()})
	}
	v.Visits, v.Seen = v.Visits+1, append(v.Seen[max(0, len(v.Seen)-visitsKept+1):], v.identity())
	if word != "" {
		return v.answerProposal(word)
	}
	if form := newGameIn(v.lines()); form != nil {
		return v.propose(form)
	}
	return v.answerAsks()
}

func (v *visit) answerAsks() error {
	lines := v.lines()
	m := report.Mail{Kind: notice.KindNotice, Verdict: &rules.Verdict{}}
	if hasLine(lines, "games") {
		m.Notices = append(m.Notices, v.gamesOf(v.in.From))
	}
	if hasLine(lines, "scenarios") {
		m.Notices = append(m.Notices, scenarioList())
	}
	if hasLine(lines, "help") || m.Notices == nil {
		if m.Notices = append(m.Notices, help.Lobby); v.isHost(v.in.From) {
			m.Notices = append(m.Notices, help.Hosts)
		}
	}
	for i, line := range lines {
		if !hasLine([]string{line}, "help", "scenarios", "games") {
			m.Verdict.Lines = append(m.Verdict.Lines, rules.Line{Number: i + 1, Text: line})
		}
	}
	if err := v.answer(m); err != nil {
		return err
	}
	v.repeatPrompts(v.in.From, "")
	return nil
}

// answer ends the visit with a mail to the visitor.
func (v *visit) answer(m report.Mail) error {
	mail, _, err := v.address(m)
	if err != nil {
		return err
	}
	v.change.Outgoing = append(v.change.Outgoing, mail)
	return v.save()
}

// address makes a mail for the visitor, and warns him if it is the day's last.
func (v *visit) address(m report.Mail) (store.Mail, mailer.Sent, error) {
	if v.Visits >= visitsADay {
		m.Notices = append(m.Notices, notice.Notice{Alert: true, Text: "You have had all of today's answers to mail that is about no one game. " +
			"Replies to a ticket are still read; for anything else, write again tomorrow."})
	}
	return v.compose(card{v.in.From, m, v.in.ID})
}

func (v *visit) save() error {
	if err := v.closeIn(&v.change); err != nil {
		return err
	}
	return v.commit(v.change)
}

// closeIn makes a change the one that finishes the visit.
func (v *visit) closeIn(change *store.Change) (err error) {
	change.Done, change.Notes = v.in.done(), v.change.Notes
	change.Notes["visitor/"+v.in.From], err = json.Marshal(v.visitor)
	return err
}

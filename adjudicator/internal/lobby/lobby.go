// Package lobby answers mail that is about no one game: `help`, `games` and
// `scenarios` from anybody who has a seat, and `new` from the club's hosts.
package lobby

import (
	"cmp"
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"adjutant/adjudicator/internal/command"
	"adjutant/adjudicator/internal/games"
	"adjutant/adjudicator/internal/help"
	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/mailin"
	"adjutant/adjudicator/internal/mailout"
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/report"
	"adjutant/mailer"
	"adjutant/mailer/mailaddr"
	"adjutant/rules"
	"adjutant/store"
)

const (
	// VisitsADay is how often in a day one address is answered here, where anyone
	// can write in its name. It leaves a host enough to set up a tournament.
	VisitsADay = 50
	// visitsKept is how many of an address's mails are remembered, to recognise repeats.
	visitsKept = 200
)

// A Lobby answers the mail of one mailbox.
type Lobby struct {
	Games    *games.Service
	Renderer *mailout.Renderer
	Hosts    []string // who may create games

	mu sync.Mutex // makes visits serial; never take it while a game is locked
}

// A visitor is what is stored of an address that has written to the lobby.
type visitor struct {
	Day       string   `json:"day"`
	Visits    int      `json:"visits"`              // on Day
	Seen      []string `json:"seen"`                // oldest first
	Proposals []string `json:"proposals,omitempty"` // their tickets, oldest first
}

// A visit is one mail to the lobby. It ends in one commit.
type visit struct {
	lobby *Lobby
	visitor
	in     *mailin.Mail
	body   []string // the sender's own lines in it
	unread error    // why those cannot be read
	host   bool     // the sender may create games
	now    time.Time
	change store.Change
}

func (l *Lobby) isHost(address string) bool {
	return slices.ContainsFunc(l.Hosts, func(host string) bool { return mailaddr.Same(strings.ToLower(host), address) })
}

func (l *Lobby) newVisit(in *mailin.Mail) (*visit, error) {
	v := &visit{lobby: l, in: in, host: l.isHost(in.From), now: l.Games.Now(), change: store.Change{Notes: map[string][]byte{}}}
	if err := l.note("visitor/"+in.From, &v.visitor); err != nil && !errors.Is(err, store.ErrNotFound) {
		return nil, err
	}
	if v.unread = in.Unreadable; v.unread == nil {
		v.body, v.unread = in.TypedLines(nil)
	}
	return v, nil
}

func (l *Lobby) note(key string, into any) error {
	data, err := l.Games.Store.Note(key)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}

// namesScenario matches the setting "scenario", and not the same word in a player's talk.
var namesScenario = regexp.MustCompile(`(?i)(^\W*|[-–—])scenario\b`)

// Wants reports whether a mail is for the lobby. The mail's game, if it has one, has been found already.
func (l *Lobby) Wants(in *mailin.Mail) (bool, error) {
	host := l.isHost(in.From)
	if !host && (in.Game == "" || in.Tickets != nil) {
		return false, nil
	}
	v, err := l.newVisit(in)
	if err != nil {
		return false, err
	}
	if v.unread != nil { // A host is told why, since it may ask for a new game. A game answers the rest.
		return host && in.Tickets == nil, nil
	}
	if in.Game == "" || v.proposalTicket() != "" || slices.Contains(v.Seen, v.identity()) {
		return true, nil
	}
	// People start a fresh mail by replying to an old one, ticket and all.
	lines := v.lines()
	if form := command.NewGameIn(lines); form != nil && slices.ContainsFunc(form, namesScenario.MatchString) {
		return true, nil
	}
	return in.Tickets == nil && (command.HasLine(lines, "help", "scenarios", "games") || host && command.NewGameIn(lines) != nil), nil
}

// identity returns a key that the mail shares with its repeats.
func (v *visit) identity() string {
	return journal.Sum([]byte(cmp.Or(v.in.ID, v.in.Header("Date")) + v.in.AllText))[:16]
}

// lines returns the sender's own lines, after his subject if the command stands there. It leaves out attached files.
func (v *visit) lines() []string {
	subject := []string{v.in.Subject}
	if command.NewGameIn(v.body) == nil && (command.NewGameIn(subject) != nil || command.HasLine(subject, "help", "scenarios", "games")) {
		return append(subject, v.body...)
	}
	return v.body
}

// Receive answers a mail that the lobby wants. A repeat does nothing.
func (l *Lobby) Receive(in *mailin.Mail) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	v, err := l.newVisit(in)
	if err != nil {
		return err
	}
	if day := v.now.Format(time.DateOnly); v.Day != day {
		v.Day, v.Visits = day, 0
	}
	word := v.proposalTicket()
	capped := word == "" && v.Visits >= VisitsADay
	if capped {
		l.Games.Log.Warn("too many mails about no game today", "from", in.From)
	}
	if capped || slices.Contains(v.Seen, v.identity()) {
		return l.Games.Commit(store.Change{Done: in.Done()})
	}
	v.Visits, v.Seen = v.Visits+1, append(v.Seen[max(0, len(v.Seen)-visitsKept+1):], v.identity())
	if v.unread != nil {
		return v.answer(report.Mail{Kind: notice.KindRefusal, Notices: []notice.Notice{{Text: "Your mail was not read: " + v.unread.Error() + ".", Alert: true}}})
	}
	if word != "" {
		return v.answerProposal(word)
	}
	if form := command.NewGameIn(v.lines()); form != nil {
		return v.propose(form)
	}
	return v.answerQueries()
}

// answerQueries answers `games`, `scenarios` and `help`. Any other mail gets the help.
func (v *visit) answerQueries() error {
	lines := v.lines()
	m := report.Mail{Kind: notice.KindNotice, Verdict: &rules.Verdict{}}
	if command.HasLine(lines, "games") {
		m.Notices = append(m.Notices, v.lobby.Games.GamesOf(v.in.From))
	}
	if command.HasLine(lines, "scenarios") {
		m.Notices = append(m.Notices, help.Scenarios())
	}
	if command.HasLine(lines, "help") || m.Notices == nil {
		if m.Notices = append(m.Notices, help.Lobby); v.host {
			m.Notices = append(m.Notices, help.Hosts)
		}
	}
	for i, line := range lines {
		if !command.HasLine([]string{line}, "help", "scenarios", "games") {
			m.Verdict.Lines = append(m.Verdict.Lines, rules.Line{Number: i + 1, Text: line})
		}
	}
	if err := v.answer(m); err != nil {
		return err
	}
	v.lobby.Games.RepeatPrompts(v.in.From, "")
	return nil
}

// answer ends the visit with a mail to the visitor.
func (v *visit) answer(m report.Mail) error {
	if _, err := v.queue(m); err != nil {
		return err
	}
	return v.save()
}

// queue adds a mail to the visitor to the change, and warns him if it is the day's last.
func (v *visit) queue(m report.Mail) (mailer.Sent, error) {
	if v.Visits >= VisitsADay {
		m.Notices = append(m.Notices, notice.Notice{Alert: true, Text: "You have had all of today's answers to mail that is about no one game. " +
			"Replies to a ticket are still read; for anything else, write again tomorrow."})
	}
	return v.lobby.Renderer.Plain(&v.change, v.in.From, v.in.ID, m)
}

func (v *visit) save() error {
	if err := v.finishIn(&v.change); err != nil {
		return err
	}
	return v.lobby.Games.Commit(v.change)
}

// finishIn makes a change the one that finishes the visit.
func (v *visit) finishIn(change *store.Change) (err error) {
	change.Done, change.Notes = v.in.Done(), v.change.Notes
	change.Notes["visitor/"+v.in.From], err = json.Marshal(v.visitor)
	return err
}

package adjudicator

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"adjutant/rules"
)

// members play in a year's games, each in several at once. The umpire is the host, and referees them all.
var members = []string{union, rebel, carol, dan}

// people holds what a year's players and its host have in mind. The players know nothing but their mail.
type people struct {
	toAnswer map[string]*sent // by game and address
	answered map[string]bool  // by ticket, and whether the mail had a JSON copy
	toSee    map[string]bool  // the games of which the host has had a notice
}

func newPeople() people { return people{map[string]*sent{}, map[string]bool{}, map[string]bool{}} }

func (y *year) anyMember() string { return members[y.IntN(len(members))] }

// found begins a game. Every sixth is of another system.
func (y *year) found() {
	if y.boot(); y.server == nil {
		return
	}
	n, seats := len(y.ledger.games), y.Perm(len(members))
	s := Settings{Game: fmt.Sprintf("game%03d", n), Scenario: "mcphersons-ridge", Union: members[seats[0]], Confederate: members[seats[1]], Deadline: "3d"}
	if n%6 == 5 {
		s.Scenario = []string{"states-july-1", "round-top"}[y.IntN(2)]
	}
	_, err := y.newGame(s)
	if y.allow(err); err == nil {
		y.ledger.begun(s)
	}
}

// unasked reports whether a mail is no answer to one of its reader's.
func (m *sent) unasked() bool { return m.Header("Auto-Submitted") == "auto-generated" }

// prompt returns what a mail's JSON copy asks of a side, if anything, and whether it has a copy.
func (y *year) prompt(m *sent) (_ *rules.Prompt, hasCopy bool) {
	game := m.Header("Adjutant-Game")
	for _, file := range m.Attachments {
		if file.Type != "application/json" {
			continue
		}
		var copied struct{ View rules.View }
		y.must(nil, json.Unmarshal(file.Data, &copied))
		for _, p := range copied.View.Prompts {
			if y.ledger.games[game].players[p.Side] == m.to {
				return &p, true
			}
		}
		hasCopy = true
	}
	return nil, hasCopy
}

// read shows a mail to its reader. A player means to answer each ticket once, and again whenever he is asked again.
func (y *year) read(m *sent) {
	game := m.Header("Adjutant-Game")
	if m.to == umpire {
		y.toSee[game] = y.toSee[game] || m.kind == "notice"
		return
	}
	if m.ticket == "" || m.kind == "final" {
		return
	}
	prompt, hasCopy := y.prompt(m)
	key := fmt.Sprint(m.ticket, hasCopy)
	if (prompt != nil || !hasCopy) && (m.unasked() || !y.answered[key]) {
		y.answered[key], y.toAnswer[game+m.to] = true, m
	}
}

// playersAnswer has most of them send the prompt's own example. Some mails arrive twice, and some are written twice.
func (y *year) playersAnswer() {
	for _, seat := range slices.Sorted(maps.Keys(y.toAnswer)) {
		m, luck := y.toAnswer[seat], y.IntN(10)
		if luck == 0 {
			continue
		}
		if luck != 1 {
			delete(y.toAnswer, seat)
		}
		prompt, _ := y.prompt(m)
		out := m.answer("json on\npad off")
		if prompt != nil {
			out = m.answer("clear\n" + strings.Join(prompt.Examples, "\n"))
		}
		out.Date = y.games.Now()
		raw := y.raw(out)
		if prompt != nil {
			y.ledger.wrote(m, *prompt, raw)
		}
		if y.mailbox = append(y.mailbox, raw); luck == 2 {
			y.mailbox = append(y.mailbox, raw)
		}
	}
}

// hostLooks has the host see to each game of which he has had a notice, once the daemon has read the mailbox.
func (y *year) hostLooks() {
	for _, game := range slices.Sorted(maps.Keys(y.toSee)) {
		if !y.caughtUp || !y.toSee[game] {
			continue
		}
		status, err := y.status(game)
		if err != nil { // It is gone, or the notice was about no game.
			delete(y.toSee, game)
			continue
		}
		for _, command := range remedies(status) {
			if _, err := y.referee(game, command); err != nil {
				y.allow(err)
				return
			}
		}
		delete(y.toSee, game)
	}
}

func remedies(s Status) (commands []string) {
	switch {
	case s.Aside > 0:
		commands = append(commands, "retry")
	case !s.Paused:
		for _, wait := range s.Waiting {
			commands = append(commands, "resend "+wait.Side)
		}
	}
	if s.Paused {
		commands = append(commands, "resume")
	}
	return commands
}

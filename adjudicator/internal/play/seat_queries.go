package play

import (
	"strings"

	"adjutant/adjudicator/internal/command"
	"adjutant/adjudicator/internal/help"
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/table"
	"adjutant/rules"
)

// answerQuery answers a line that only asks something, which any of a seat's tickets
// allows. It reports whether the line was a query, and what is wrong with it.
func answerQuery(m *Match, st *table.Seat, q command.Line) (asked bool, wrong error) {
	switch {
	case q.Kind != command.Query:
		return false, nil
	case q.Past:
		return true, askPast(m, st, q)
	case q.Verb == "status":
		msg := m.messageTo(st)
		msg.Position, msg.summary = true, true
	case q.Verb == "map" && q.Rest == "":
		m.messageTo(st).Position = true
	case q.Verb == "map", q.Verb == "los":
		return askToLook(m, st, q)
	case q.Verb == "games" && !m.effects.ListedGames:
		m.effects.ListedGames = true
		m.messageTo(st).tell(m.env.GamesOf(st.Address))
	case q.Verb == "scenarios":
		m.messageTo(st).tell(help.Scenarios())
	case q.Verb == "help":
		wrong = askHelp(m, st, q.Rest)
	case q.Verb == "rule":
		wrong = askRule(m, st, q.Rest)
	}
	if wrong != nil && !q.Short() {
		return false, nil // "Help me find Buford" is talk.
	}
	return true, wrong
}

func askHelp(m *Match, st *table.Seat, topic string) error {
	if n, found := commandHelp(st, strings.ToLower(topic)); found {
		m.messageTo(st).tell(n)
		return nil
	}
	if strings.EqualFold(topic, "corrections") {
		for _, n := range help.Corrections(m.Scenario) {
			m.messageTo(st).tell(n)
		}
		return nil
	}
	paragraphs, err := m.Game.Help(topic)
	if err != nil {
		return err
	}
	msg := m.messageTo(st)
	msg.tell(notice.Notice{Title: strings.TrimSpace("Help " + topic), Text: strings.Join(paragraphs, "\n")})
	if topic == "" {
		msg.tell(help.Players)
	}
	return nil
}

func askRule(m *Match, st *table.Seat, id string) error {
	text, err := m.Scenario.Rule(id)
	if err == nil {
		m.messageTo(st).tell(notice.Notice{Title: "Rule " + id, Text: text})
	}
	return err
}

// commandHelp returns the help on a topic that is about commands, which the engine knows nothing of.
func commandHelp(st *table.Seat, topic string) (_ notice.Notice, found bool) {
	switch {
	case topic == "new":
		return help.Hosts, true
	case st.Referees() && (topic == "" || command.IsRuling(topic)):
		return help.Referees, true
	case st.Role() == rules.Observer && topic == "":
		return help.Observers, true
	}
	return help.Players, command.IsTopic(topic)
}

// RepeatPrompts sends an address the latest report again, for each of its seats that owes an answer.
func (m *Match) RepeatPrompts(address string) (Effects, error) {
	for _, st := range m.Owing(address) {
		if m.withinRefusalLimit(st, LimitUnsigned) {
			repeatReport(m, st, "You asked, so here is this report again.")
		}
	}
	return m.finish()
}

func repeatReport(m *Match, st *table.Seat, why string) {
	msg := m.messageTo(st)
	msg.Report, msg.Opening, st.Told = true, st.Reported == 0, st.Reported
	msg.tell(notice.Notice{Text: why})
}

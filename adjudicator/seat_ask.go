package adjudicator

import (
	"slices"
	"strings"

	"adjutant/adjudicator/internal/help"
	"adjutant/adjudicator/internal/notice"
	"adjutant/rules"
)

// ask answers a line that only asks something, which any ticket of a seat may
// do. It reports whether the line was one, and what is wrong with it.
func (s *sitting) ask(st *seat, line string) (asked bool, wrong error) {
	verb, rest := command(line)
	words := len(strings.Fields(rest))
	switch {
	case verb == "status" && words == 0:
		l := s.letterTo(st)
		l.position, l.table = true, true
	case verb == "map" && words == 0:
		s.letterTo(st).position = true
	case verb == "games" && words == 0 && !s.listing:
		s.listing = true
		s.letterTo(st).tell(s.gamesOf(st.Address))
	case verb == "games" && words == 0:
	case verb == "scenarios" && words == 0:
		s.letterTo(st).tell(scenarioList())
	case verb == "map":
		wrong = s.askMap(st, rest)
	case verb == "help":
		wrong = s.askHelp(st, rest)
	case verb == "rule" && words <= 1:
		wrong = s.askRule(st, rest)
	default:
		return false, nil
	}
	if wrong != nil && words > longestTopic {
		return false, nil // "Help me find Buford" is talk.
	}
	return true, wrong
}

func (s *sitting) askMap(st *seat, place string) error {
	focus, err := s.game.Locate(s.Viewer(st), place)
	if err == nil {
		l := s.letterTo(st)
		l.closeUps = append(l.closeUps, focus)
	}
	return err
}

func (s *sitting) askHelp(st *seat, topic string) error {
	if help, found := deskHelp(st, strings.ToLower(topic)); found {
		s.letterTo(st).tell(help)
		return nil
	}
	paragraphs, err := s.game.Help(topic)
	if err != nil {
		return err
	}
	l := s.letterTo(st)
	l.tell(notice.Notice{Title: strings.TrimSpace("Help " + topic), Text: strings.Join(paragraphs, "\n")})
	if topic == "" {
		l.tell(help.Players)
	}
	return nil
}

func (s *sitting) askRule(st *seat, id string) error {
	text, err := s.scenario.Rule(id)
	if err == nil {
		s.letterTo(st).tell(notice.Notice{Title: "Rule " + id, Text: text})
	}
	return err
}

// deskHelp returns the help on a topic that is not the engine's to explain.
func deskHelp(st *seat, topic string) (_ notice.Notice, found bool) {
	_, isErrand := errands[topic]
	switch {
	case topic == "new":
		return help.Hosts, true
	case st.Referees() && (topic == "" || slices.Contains(powerWords(), topic)):
		return help.Referees, true
	case st.Role() == rules.Observer && topic == "":
		return help.Observers, true
	}
	return help.Players, isErrand || slices.Contains(deskTopics, topic)
}

// deskTopics are the topics of help that help.Players covers, besides the errands.
var deskTopics = []string{"check", "go", "clear", "draft", "drafts", "status", "map", "help", "rule", "say", "draw", "deadline", "deadlines", "games", "pad", "json"}

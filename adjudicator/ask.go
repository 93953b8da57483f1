package adjudicator

import (
	"slices"
	"strings"

	"adjutant/adjudicator/internal/report"
	"adjutant/rules"
)

// longestTopic is the most words after `map` or `help` that are surely meant
// as a request. With more, what cannot be found is taken for talk.
const longestTopic = 2

// deskTopics are the topics of help that playersHelp covers.
var deskTopics = []string{"check", "go", "clear", "draft", "drafts", "status", "map", "help", "rule", "say", "pad", "json"}

var playersHelp = report.Notice{
	Title: "Your mail",
	Text:  "Besides orders, any of these may stand on a line of its own.",
	Lines: []string{
		"check         a dry run; the good lines are kept as a draft",
		"go            run the draft as it is",
		"clear [UNIT]  empty the draft, or drop one unit's lines",
		"status        the position, and what is wanted",
		"map [PLACE]   the map, or a close-up",
		"help [TOPIC]  this, or more on one thing",
		"rule ID       the text of a rule",
		"say TEXT      a word to your opponent",
		"pad off|on    the order pad, attached to each prompt",
		"json on|off   a copy of each mail, for programs",
	},
}

// command splits a line into its first word, in lower case, and the rest.
// Bullets, quotes and a closing stop do not matter.
func command(line string) (verb, rest string) {
	words := strings.Fields(strings.Trim(line, " \t-*•\"'`.,!?"))
	if len(words) == 0 {
		return "", ""
	}
	return strings.ToLower(strings.TrimRight(words[0], ":")), strings.Join(words[1:], " ")
}

// ask answers a line that only asks something, which any ticket of a seat may
// do. It reports whether the line was one, and what is wrong with it.
func (s *sitting) ask(st *seat, line string) (asked bool, wrong error) {
	verb, rest := command(line)
	words := len(strings.Fields(rest))
	switch {
	case verb == "status" && words == 0, verb == "map" && words == 0:
		s.letterTo(st).position = true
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
	focus, err := s.game.Locate(s.viewer(st), place)
	if err == nil {
		l := s.letterTo(st)
		l.closeUps = append(l.closeUps, focus)
	}
	return err
}

func (s *sitting) askHelp(st *seat, topic string) error {
	if topic == "" && !st.plays() {
		s.letterTo(st).tell(refereesHelp)
		return nil
	}
	if slices.Contains(deskTopics, strings.ToLower(topic)) {
		s.letterTo(st).tell(playersHelp)
		return nil
	}
	paragraphs, err := s.game.Help(topic)
	if err != nil {
		return err
	}
	l := s.letterTo(st)
	l.tell(report.Notice{Title: strings.TrimSpace("Help " + topic), Text: strings.Join(paragraphs, "\n")})
	if topic == "" {
		l.tell(playersHelp)
	}
	return nil
}

func (s *sitting) askRule(st *seat, id string) error {
	text, err := s.scenario.Rule(id)
	if err == nil {
		s.letterTo(st).tell(report.Notice{Title: "Rule " + id, Text: text})
	}
	return err
}

// refusedLine is the verdict on a line that the desk itself refuses.
func refusedLine(i int, text string, why error) rules.Line {
	return rules.Line{Number: i + 1, Text: text, Refusal: &rules.Refusal{Why: strings.TrimSuffix(why.Error(), ".")}}
}

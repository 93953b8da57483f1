package play

import (
	"fmt"
	"slices"
	"strings"

	"adjutant/adjudicator/internal/command"
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/table"
)

// mostCloseUps is how many `map PLACE` lines of one mail get a picture.
const mostCloseUps = 4

// askToLook answers `map PLACE`, `map UNIT`, `map clean` or `los A B`, as answerQuery does any query.
func askToLook(m *Match, st *table.Seat, q command.Line) (asked bool, wrong error) {
	known := func(name string) bool {
		_, err := m.Game.Locate(m.Viewer(st), strings.Trim(name, ","))
		return err == nil
	}
	words := slices.DeleteFunc(strings.Fields(strings.ToLower(q.Rest)), func(word string) bool { return word == "from" || word == "to" })
	switch {
	case q.Verb == "los":
		wrong = askSight(m, st, q.Rest)
	case strings.EqualFold(q.Rest, "clean") && !known(q.Rest):
		msg := m.messageTo(st)
		msg.Position, msg.Clean = true, true
	default:
		wrong = askMap(m, st, q.Rest)
	}
	if wrong == nil {
		return true, nil
	}
	// "Map reading is hard" and "Los Angeles" are talk, and "Los hold" is an order if a piece has that name.
	short := command.Line{Rest: strings.Join(words, " ")}.Short()
	if !short || known(q.Verb) || q.Verb == "los" && len(words) > 0 && !slices.ContainsFunc(words, known) {
		return false, nil
	}
	return true, wrong
}

func askMap(m *Match, st *table.Seat, name string) error {
	if _, err := m.Game.Locate(m.Viewer(st), name); err != nil {
		return err
	}
	msg := m.messageTo(st)
	if len(msg.CloseUps) == mostCloseUps {
		msg.tell(notice.Notice{Text: fmt.Sprintf("One mail brings the first %d close-ups that you ask for.", mostCloseUps)})
		return nil
	}
	look, err := m.Game.Look(m.Viewer(st), name)
	msg.CloseUps = append(msg.CloseUps, look)
	return err
}

func askSight(m *Match, st *table.Seat, ends string) error {
	paragraphs, err := m.Game.Sight(m.Viewer(st), ends)
	if err == nil {
		m.messageTo(st).tell(notice.Notice{Title: "Line of sight", Text: strings.Join(paragraphs, "\n")})
	}
	return err
}

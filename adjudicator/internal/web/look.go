package web

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/mailout"
	"adjutant/adjudicator/internal/orderpad"
	"adjutant/adjudicator/internal/play"
	"adjutant/adjudicator/internal/report"
	"adjutant/adjudicator/internal/table"
	"adjutant/rules"
)

// page answers with the frame of the page. Its script fetches the rest.
func (s *Server) page(v *visit) (reply, error) {
	m, st, err := s.record(v)
	if err != nil {
		return reply{}, err
	}
	title := fmt.Sprintf("%s: the %s seat", m.Setup.Game, st.Label())
	return reply{kind: "text/html; charset=utf-8", data: orderpad.Shell(title, s.prefix+assetsFolder())}, nil
}

// board answers with the map. That is large and holds no secret, so a browser may keep it.
func (s *Server) board(v *visit) (reply, error) {
	m, st, err := s.record(v)
	if err != nil {
		return reply{}, err
	}
	tag := tagOf(m.Setup.Scenario, m.Setup.Files)
	if v.unchanged(tag) {
		return reply{status: http.StatusNotModified, tag: tag, keep: true}, nil
	}
	if err := m.LoadPosition(); err != nil {
		return reply{}, err
	}
	view := m.Game.View(rules.Observer, nil)
	data, err := mailout.Pads.Board(s.padOf(m, st, play.Look{View: &view}))
	return reply{data: data, tag: tag, keep: true}, err
}

// tagOf returns the ETag of an answer that is made from these things. A new script may need a new answer, so it counts as one.
func tagOf(things ...any) string {
	data, _ := json.Marshal(append(things, assetsFolder())) // They are plain data.
	return journal.Sum(data)[:32]
}

func (s *Server) padOf(m *play.Match, st *table.Seat, look play.Look) orderpad.Pad {
	return s.Renderer.PadOf(report.Mail{Game: m.Setup.Game, Seat: st.Role(), Ticket: st.Ticket, Signing: m.SigningOf(st), View: look.View, Prompt: look.Prompt})
}

// A scene is one position as a seat knows it.
type scene struct {
	Turn     int             `json:"turn"`
	Clock    string          `json:"clock"`
	Units    any             `json:"units"`
	Events   []rules.Event   `json:"events"`
	Story    []string        `json:"story"` // the events in a few sentences
	Log      []report.Line   `json:"log"`   // and in full, as a report tells them
	Position json.RawMessage `json:"position"`
}

// mostEvents is more than a turn has. A long digest loses its oldest, which the history still shows.
const mostEvents = 2000

func (s *Server) sceneOf(m *play.Match, st *table.Seat, look play.Look) (scene, error) {
	view := look.View
	position, err := mailout.Pads.Position(s.padOf(m, st, look))
	story := report.Story(view)
	view.Events = append([]rules.Event{}, view.Events[max(0, len(view.Events)-mostEvents):]...)
	return scene{view.Turn, view.Clock, s.Units(*view), view.Events, story, report.Log(view), position}, err
}

// A standing is what a seat's page shows of its game's record.
type standing struct {
	Game    string       `json:"game"`
	Seat    rules.Viewer `json:"seat"`
	Ticket  *string      `json:"ticket"` // null when nothing is wanted
	Entry   int          `json:"entry"`
	Paused  bool         `json:"paused"`
	Due     time.Time    `json:"due,omitzero"`
	CanSend bool         `json:"can_send"`
	Draft   []string     `json:"draft"`
}

func standingOf(m *play.Match, st *table.Seat) standing {
	now := standing{
		Game: m.Setup.Game, Seat: st.Role(), Entry: m.Tip.Last(), Paused: m.Paused, Due: m.Due(st), CanSend: maySend(m, st), Draft: []string{},
	}
	if st.Prompt != table.NoPrompt {
		now.Ticket = &st.Ticket
	}
	for _, line := range st.Draft {
		now.Draft = append(now.Draft, line.Text)
	}
	return now
}

type state struct {
	standing
	scene
	Title  string `json:"title"`
	Turns  int    `json:"turns"`
	Over   bool   `json:"over"`
	Result string `json:"result,omitempty"`
}

// state answers with the game as it stands. A page asks again and again, so finding that nothing has changed takes no view.
func (s *Server) state(v *visit) (reply, error) {
	m, st, err := s.record(v)
	if err != nil {
		return reply{}, err
	}
	now := state{standing: standingOf(m, st)}
	tag := tagOf(now.standing, st.Ticket, st.Reported, m.Tip.Head)
	if v.unchanged(tag) {
		return reply{status: http.StatusNotModified, tag: tag}, nil
	}
	if err := m.LoadPosition(); err != nil {
		return reply{}, err
	}
	look, err := play.LookOf(m, st)
	if err != nil {
		return reply{}, err
	}
	now.Title, now.Turns, now.Over = look.View.Scenario.Title, look.View.Scenario.Turns, m.Over()
	if now.Over {
		now.Result = m.Game.Outcome().Text
	}
	now.scene, err = s.sceneOf(m, st, look)
	return reply{value: now, tag: tag}, err
}

var errNoTurn = &failure{status: http.StatusNotFound, text: "The game has had no such turn."}

// turn answers with a turn of the game's history, as the seat knew it then.
func (s *Server) turn(v *visit) (reply, error) {
	m, st, err := s.position(v)
	if err != nil {
		return reply{}, err
	}
	n, _ := strconv.Atoi(v.PathValue("turn")) // What is no number is turn 0.
	view, err := play.History(m, st, n)
	if errors.Is(err, play.ErrNoTurn) {
		return reply{}, errNoTurn
	} else if err != nil {
		return reply{}, err
	}
	then, err := s.sceneOf(m, st, play.Look{View: &view})
	then.Turn = n // The position is the one after it.
	return reply{value: then}, err
}

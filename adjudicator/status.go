package adjudicator

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"adjutant/adjudicator/internal/games"
	"adjutant/adjudicator/internal/table"
	"adjutant/rules"
)

// Status is where a game stands.
type Status struct {
	Game     string `json:"game"`
	Scenario string `json:"scenario"`
	Turn     int    `json:"turn"`
	Turns    int    `json:"turns"`
	Clock    string `json:"clock"`
	Entry    int    `json:"entry"` // the number of the journal's last entry
	Head     string `json:"head"`  // and its hash
	Paused   bool   `json:"paused"`
	Over     bool   `json:"over"`
	Winner   string `json:"winner,omitempty"` // a side, or "draw"
	Result   string `json:"result,omitempty"` // a sentence
	// Seats gives the address in each seat, or "staff".
	Seats   map[string]string `json:"seats"`
	Points  map[string]int    `json:"points"` // by side
	Waiting []Wait            `json:"waiting"`
	Units   []Unit            `json:"units,omitempty"`
	// Invited lists the seats whose holders have yet to join.
	Invited   []string `json:"invited,omitempty"`
	Observers []string `json:"observers,omitempty"` // their addresses
	Appealed  bool     `json:"appealed,omitempty"`  // an appeal waits for the referee
	// Aside counts the mails that wait for the referee's `retry`.
	Aside int `json:"aside,omitempty"`
	// Held says since when and why the mail server takes no mail, of this game or any other.
	Held string `json:"held,omitempty"`
	// Archive names the file to which the game has been moved. It then has no Units.
	Archive string `json:"archive,omitempty"`
	// Fault says why the game cannot be loaded. Only a list of games has it, and then nothing else but Game.
	Fault string `json:"fault,omitempty"`
}

// A Wait is a prompt that is open.
type Wait struct {
	Side string    `json:"side"`
	Kind string    `json:"kind"` // "turn" or "question"
	Due  time.Time `json:"due,omitzero"`
}

// A Unit is any piece of either army, leaders included.
type Unit struct {
	Name     string `json:"name"`
	Side     string `json:"side"`
	Kind     string `json:"kind,omitempty"`
	At       string `json:"at"` // empty off the map
	Strength int    `json:"strength"`
	// State holds its formation and its conditions. A piece that has yet to come has only "expected".
	State []string `json:"state"`
}

// Status returns where a game stands, as its referee sees it.
func (h Host) Status(game string) (Status, error) {
	r, err := h.call(request{Do: doStatus, Game: game})
	if err != nil {
		return Status{}, err
	}
	return r.Games[0], nil
}

// Games returns where every game stands, without Units, in the order of their names.
func (h Host) Games() ([]Status, error) {
	r, err := h.call(request{Do: doGames})
	return r.Games, err
}

func (s *server) status(name string) (Status, error) {
	m, err := s.games.Read(name)
	if archived, is := errors.AsType[*games.Marker](err); is {
		var status Status
		err := json.Unmarshal(archived.Status, &status)
		return status, err
	}
	if err != nil {
		return Status{}, cmp.Or(s.games.Check(name), err)
	}
	view := m.Game.View(rules.Referee, nil)
	status := Status{
		Game: m.Setup.Game, Scenario: view.Scenario.ID, Turn: view.Turn, Turns: view.Scenario.Turns, Clock: view.Clock,
		Entry: m.Tip.Last(), Head: m.Tip.Head, Paused: m.Paused, Over: m.Over(), Aside: len(m.Aside), Appealed: m.Appealed,
		Seats: map[string]string{}, Points: map[string]int{}, Waiting: []Wait{}, Units: units(view), Held: s.describeHold(),
	}
	if outcome := m.Game.Outcome(); outcome != nil {
		status.Winner, status.Result = cmp.Or(string(outcome.Winner), "draw"), outcome.Text
	}
	for _, st := range m.Seats {
		if st.Invited {
			status.Invited = append(status.Invited, string(st.Name))
		}
		if st.Role() == rules.Observer {
			status.Observers = append(status.Observers, st.Address)
			continue
		}
		status.Seats[string(st.Name)] = cmp.Or(st.Address, table.Staff)
		if p := m.Prompt(st); p != nil {
			st.Timer.CreditOutboxTime(m.Now)
			status.Waiting = append(status.Waiting, Wait{string(p.Side), string(p.Kind), st.Timer.Shown(m.Terms)})
		}
	}
	for _, score := range view.Scores {
		status.Points[string(score.Side)] = score.Points
	}
	return status, nil
}

func units(view rules.View) []Unit {
	var all []Unit
	for _, c := range view.Counters {
		state := append([]string{}, c.State...)
		if c.Formation != "" {
			state = append(state, c.Formation)
		}
		all = append(all, Unit{c.Name, string(c.Side), c.Kind, c.At, c.Strength, state})
	}
	for _, arrival := range view.Arrivals {
		for _, name := range arrival.Units {
			if !slices.ContainsFunc(all, func(u Unit) bool { return u.Name == name }) {
				all = append(all, Unit{Name: name, Side: string(arrival.Side), State: []string{"expected"}})
			}
		}
	}
	return all
}

// allStatuses lists every game. One that cannot be loaded does not hide the rest.
func (s *server) allStatuses() ([]Status, error) {
	names, err := s.store.Games()
	var all []Status
	for _, name := range names {
		status, err := s.status(name)
		if err != nil {
			if _, stopped := s.store.Games(); stopped != nil { // The store has met damage, and reads no other game either.
				return nil, stopped
			}
			status = Status{Game: name, Fault: withAdvice(err).Error()}
		}
		status.Units = nil
		all = append(all, status)
	}
	return all, err
}

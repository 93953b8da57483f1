package play

import (
	"encoding/json"
	"errors"
	"log/slog"
	"maps"
	"strings"
	"testing"
	"time"

	"adjutant/adjudicator/internal/notice"
	"adjutant/rules"
)

const (
	union   = rules.Viewer(rules.Union)
	rebel   = rules.Viewer(rules.Confederate)
	referee = rules.Referee
	day     = 24 * time.Hour
)

var noon = time.Date(2027, 7, 1, 12, 0, 0, 0, time.UTC)

// memory is a game's Storage, with no database behind it.
type memory struct {
	record          []byte
	entries, states [][]byte
	files, data     map[string][]byte
}

func (s *memory) Record() (*Record, error) {
	if s.record == nil {
		return nil, ErrNoGame
	}
	r := &Record{}
	return r, json.Unmarshal(s.record, r)
}

func (s *memory) Entry(n int) ([]byte, error)      { return s.entries[n], nil }
func (s *memory) State(n int) ([]byte, error)      { return s.states[n], nil }
func (s *memory) File(hash string) ([]byte, error) { return s.files[hash], nil }
func (s *memory) Data(key string) ([]byte, error)  { return s.data[key], nil }

// A club referees one game of McPherson's Ridge in memory. The Confederate moves first.
type club struct {
	*testing.T
	env   Env
	saved memory
	now   time.Time
	last  Effects
}

func newClub(t *testing.T, change ...func(*Settings)) *club {
	t.Parallel()
	return openClub(t, change...)
}

func openClub(t *testing.T, change ...func(*Settings)) *club {
	c := &club{T: t, now: noon, saved: memory{files: map[string][]byte{}, data: map[string][]byte{}}, env: Env{
		Address: "adjutant@example.test", Referee: "umpire@example.test", Log: slog.New(slog.DiscardHandler),
		Zone:    func(string) string { return "" },
		ReadKey: func([]byte) (Key, error) { return nil, errors.New("no key") },
	}}
	settings := Settings{Game: "ridge", Scenario: "mcphersons-ridge", Union: "union@example.test", Confederate: "rebel@example.test", Seed: "test"}
	for _, f := range change {
		f(&settings)
	}
	m, err := New(&c.env, &c.saved, settings, c.now)
	c.must(err)
	c.run(m, func(m *Match) (Effects, error) { return m.Begin("") })
	return c
}

func (c *club) must(err error) {
	if c.Helper(); err != nil {
		c.Fatal(err)
	}
}

func (c *club) load() *Match {
	m, err := Load(&c.env, &c.saved, c.now)
	c.must(err)
	c.must(m.LoadPosition())
	return m
}

// run gives a match one input and stores the effects. Every prompt is delivered at once, which starts its clock.
func (c *club) run(m *Match, input func(*Match) (Effects, error)) Effects {
	c.Helper()
	fx, err := input(m)
	c.must(err)
	for _, e := range fx.Entries {
		data, err := e.WithoutState()
		c.must(err)
		c.saved.entries, c.saved.states = append(c.saved.entries, data), append(c.saved.states, e.State)
	}
	maps.Copy(c.saved.files, fx.Files)
	maps.Copy(c.saved.data, fx.Data)
	for _, st := range m.Players() {
		st.Timer.Sent(c.now)
	}
	c.saved.record, err = json.Marshal(m.Record)
	c.must(err)
	c.last = fx
	return fx
}

func (c *club) submit(in Input) Effects {
	c.Helper()
	return c.run(c.load(), func(m *Match) (Effects, error) { return m.Submit(in) })
}

// send submits lines under the seat's current ticket.
func (c *club) send(seat rules.Viewer, text string) Effects {
	c.Helper()
	return c.submit(Input{Seat: seat, Lines: strings.Split(text, "\n"), Current: true})
}

func (c *club) shell(line string) Effects { return c.send("", line) }

func (c *club) tickAfter(d time.Duration) Effects {
	c.now = noon.Add(d)
	return c.run(c.load(), func(m *Match) (Effects, error) { return m.Tick(c.now) })
}

type kinds map[rules.Viewer]notice.Kind

// want demands so many new entries, and exactly these messages.
func (c *club) want(fx Effects, entries int, want kinds) {
	c.Helper()
	got := kinds{}
	for _, msg := range fx.Messages {
		got[msg.To.Name] = msg.Kind
	}
	if len(fx.Entries) != entries || len(fx.Messages) != len(want) || !maps.Equal(got, want) {
		c.Fatalf("got %d entries and %v, want %d and %v", len(fx.Entries), got, entries, want)
	}
}

// message returns what the latest input has sent to a seat.
func (c *club) message(to rules.Viewer) *Message {
	c.Helper()
	for _, msg := range c.last.Messages {
		if msg.To.Name == to {
			return msg
		}
	}
	c.Fatalf("%s got no message", to)
	return nil
}

func (c *club) wantAt(unit, cell string) {
	c.Helper()
	for _, counter := range c.load().Game.View(referee, nil).Counters {
		if counter.Name == unit && counter.At == cell {
			return
		}
	}
	c.Errorf("%s is not at %s", unit, cell)
}

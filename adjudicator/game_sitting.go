package adjudicator

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/table"
	"adjutant/rules"
	"adjutant/store"
)

// Who makes an entry, when it is not a seat.
const (
	theStaff = "staff"
	theHost  = "host"
)

// A record is what is stored of a game besides its journal. A rollback leaves it alone.
type record struct {
	Setup journal.Setup `json:"setup"`
	Tip   journal.Tip   `json:"tip"`
	table.Table
	Restored *restoration `json:"restored,omitempty"`
	Archived *marker      `json:"archived,omitempty"`
	// Aside lists the papers that hold mails set aside, oldest first.
	Aside []string `json:"aside,omitempty"`
}

type seat = table.Seat

// A sitting is one game, loaded for one mail or command. Nothing that is done
// to it lasts until it is committed.
type sitting struct {
	*desk
	record
	cause
	now       time.Time
	scenario  *rules.Scenario
	game      *rules.Game
	change    store.Change
	entries   map[int]*journal.Entry // those read or made so far
	letters   map[rules.Viewer]*letter
	farewells []card
	carried   map[rules.Viewer]carry

	wasOver   bool
	moved     bool // the position has changed, by more than a standing order
	played    bool // a prompt has been answered
	rewound   bool
	seated    bool // somebody has taken a seat
	appealing bool
	listing   bool // the author's prompts in other games are to be repeated, once this is committed
	retrying  bool // the mails set aside are to be tried once this is committed
}

// A cause is the mail behind a sitting. It is zero for the command line.
type cause struct {
	in     *incoming
	author rules.Viewer    // set once the mail is authenticated
	signer *journal.Signer // likewise
	text   []string        // its own lines, likewise
	keys   [][]byte        // the public keys that came with a referee's command
	seen   []string        // the keys by which a repeat will be known
}

// errNoGame is wrapped with the name that was asked for.
var errNoGame = errors.New("there is no game")

func (d *desk) newSitting(name string) *sitting {
	return &sitting{
		desk:    d,
		now:     d.clock.now(),
		change:  store.Change{Game: gameKey(name), Papers: map[string][]byte{}},
		entries: map[int]*journal.Entry{},
		letters: map[rules.Viewer]*letter{},
		carried: map[rules.Viewer]carry{},
	}
}

// loadRecord begins a sitting without the position, which a damaged game may not have.
func (d *desk) loadRecord(name string) (*sitting, error) {
	s := d.newSitting(name)
	data, revision, err := d.store.Game(s.change.Game)
	if errors.Is(err, store.ErrNotFound) {
		return nil, fmt.Errorf("%w named %q; `adjutant status` lists the games", errNoGame, name)
	}
	if err != nil {
		return nil, err
	}
	s.change.Revision = revision
	return s, json.Unmarshal(data, &s.record)
}

// load begins a sitting from the game's last position.
func (d *desk) load(name string) (*sitting, error) {
	s, err := d.loadRecord(name)
	if err != nil {
		return nil, err
	}
	if s.Archived != nil {
		return nil, s.Archived
	}
	if s.scenario, err = s.Setup.Open(d.store.File); err != nil {
		return nil, err
	}
	if s.game, err = s.position(s.Tip.Last()); err != nil {
		return nil, err
	}
	s.wasOver = s.over()
	return s, nil
}

// sit does some work on a game, alone, and commits it. A panic on the way is returned as an error.
func (d *desk) sit(name string, work func(*sitting) error) (s *sitting, err error) {
	defer d.lock(name)()
	err = d.guard(func() (err error) {
		if s, err = d.load(name); err != nil {
			return err
		}
		if err := work(s); err != nil {
			return err
		}
		if err := s.settle(); err != nil {
			return err
		}
		return s.save()
	})
	return s, err
}

// revert forgets all that the sitting has done, but not its cause.
func (s *sitting) revert() error {
	fresh, err := s.load(s.Setup.Game)
	if err != nil {
		return err
	}
	fresh.cause = s.cause
	*s = *fresh
	return nil
}

// save writes the letters and commits everything together.
func (s *sitting) save() error {
	s.change.Alarm = s.UpdateClocks(s.now)
	if err := s.writeLetters(); err != nil {
		return err
	}
	if s.in != nil {
		s.change.Done, s.change.Seen = s.in.done(), s.seen
		s.unshelve(s.in.paper)
	}
	var err error
	if s.change.Record, err = json.Marshal(s.record); err != nil {
		return err
	}
	return s.commit(s.change)
}

func (s *sitting) over() bool { return s.game.Outcome() != nil }

// prompt returns what a seat owes, or nil.
func (s *sitting) prompt(st *seat) *rules.Prompt { return promptOf(st, s.game.Waiting()) }

func promptOf(st *seat, prompts []rules.Prompt) *rules.Prompt {
	for i := range prompts {
		if prompts[i].Side == st.Side() {
			return &prompts[i]
		}
	}
	return nil
}

// paper reads what has been filed with the game, in this sitting or before.
func (s *sitting) paper(key string, into any) (err error) {
	data := s.change.Papers[key]
	if data == nil {
		if data, err = s.store.Paper(s.change.Game, key); err != nil {
			return fmt.Errorf("paper of %s: %w", s.Setup.Game, err)
		}
	}
	return json.Unmarshal(data, into)
}

func (s *sitting) file(key string, paper any) (err error) {
	s.change.Papers[key], err = json.Marshal(paper)
	return err
}

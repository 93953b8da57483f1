// Package play referees one game in memory. A seat's lines go in by
// [Match.Submit] and a deadline by [Match.Tick]; journal entries and messages
// come out as [Effects]. It knows nothing of mail or of the database. The caller
// authenticates the lines, stores the effects and delivers the messages.
//
// A command's handler adds entries to the journal and notices to each seat's
// message. Then the match settles: the staff plays its seats, and each person
// who needs one gets a new ticket and a report.
//
// Files named player_* handle a player's lines, referee_* the referee's, and
// seat_* what any seat may write. The rest are the match itself.
package play

import (
	"errors"
	"fmt"
	"log/slog"
	"time"

	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/table"
	"adjutant/rules"
)

// A Record is what is stored of a game besides its journal. A rollback leaves it alone.
type Record struct {
	Setup journal.Setup `json:"setup"`
	Tip   journal.Tip   `json:"tip"`
	table.Table
	Restored *Restoration `json:"restored,omitempty"`
	// WentBackTo is the time of the copy that the game was last restored from. It outlasts Restored.
	WentBackTo time.Time `json:"went_back_to,omitzero"`
	// Aside holds the keys of the mails that have been set aside, oldest first.
	Aside []string `json:"aside,omitempty"`
}

// ErrNoGame means that no game has the name that was asked for.
var ErrNoGame = errors.New("there is no game")

// Storage reads one game as it was last committed.
type Storage interface {
	journal.Storage
	Record() (*Record, error)         // a fresh copy, or ErrNoGame
	File(hash string) ([]byte, error) // a scenario file
	Data(key string) ([]byte, error)  // as in Effects.Data; nil if there is none
}

// Env is what a match needs to know of the installation that it runs in.
type Env struct {
	Address string // that of Adjutant's own mailbox, which may hold no seat
	Referee string // the referee of a new game that names none; may be empty
	HasKey  bool   // Adjutant has an OpenPGP key of its own
	// PagesURL is what the link to a seat's page begins with, or "" if the host serves none.
	PagesURL string
	Log      *slog.Logger
	ReadKey  func(data []byte) (Key, error)
	Zone     func(address string) string        // the time zone that an address chose last, or ""
	GamesOf  func(address string) notice.Notice // the answer to `games`
}

// A Match is one game, loaded to handle one input at one moment. After a method
// has returned Effects, store them together with the Record, and load the game again.
type Match struct {
	*Record
	Journal *journal.Log
	Now     time.Time
	// Scenario and Game are nil until LoadPosition. Other packages may only read them.
	Scenario *rules.Scenario
	Game     *rules.Game

	env     *Env
	storage Storage
	in      Input // zero unless Submit was called
	referee refereeOnArrival

	effects  Effects
	messages map[rules.Viewer]*Message
	carried  map[rules.Viewer]carriedDraft
	sealed   map[rules.Viewer]*sealedSheet // as they were before a ruling

	wasOver   bool // the game was over when it was loaded
	moved     bool // the position has changed, by more than a standing order
	played    bool // a prompt has been answered
	rewound   bool // a rollback, or the end of a restore, has made every ticket void
	seated    bool // somebody has taken a seat
	appealing bool // this input has made an appeal
}

func newMatch(env *Env, storage Storage, r *Record, now time.Time) *Match {
	return &Match{
		Record: r, Journal: journal.NewLog(&r.Tip, storage), Now: now, env: env, storage: storage, referee: refereeOf(&r.Table),
		effects: Effects{Data: map[string][]byte{}}, messages: map[rules.Viewer]*Message{}, carried: map[rules.Viewer]carriedDraft{},
		sealed: map[rules.Viewer]*sealedSheet{},
	}
}

// Load reads a game's record but not its position, which a damaged or archived
// game may lack. Until LoadPosition is called, only the Record and Notify may be used.
func Load(env *Env, storage Storage, now time.Time) (*Match, error) {
	r, err := storage.Record()
	if err != nil {
		return nil, err
	}
	return newMatch(env, storage, r, now), nil
}

// LoadPosition opens the game's scenario and its latest position.
func (m *Match) LoadPosition() (err error) {
	if m.Scenario, err = m.Setup.Open(m.storage.File); err != nil {
		return err
	}
	if m.Game, err = m.Position(m.Tip.Last()); err != nil {
		return err
	}
	m.wasOver = m.Over()
	return nil
}

// reload returns a second match of the game as it is stored, with the same input and nothing done yet.
func (m *Match) reload() (*Match, error) {
	fresh, err := Load(m.env, m.storage, m.Now)
	if err != nil {
		return nil, err
	}
	fresh.in = m.in
	return fresh, fresh.LoadPosition()
}

// Position returns a private copy of the position after an entry.
func (m *Match) Position(n int) (*rules.Game, error) {
	state, err := m.Journal.State(n)
	if err != nil {
		return nil, fmt.Errorf("the position after entry %d of %s: %w", n, m.Setup.Game, err)
	}
	return m.Scenario.Resume(state)
}

// Over reports whether the game has ended.
func (m *Match) Over() bool { return m.Game.Outcome() != nil }

// Prompt returns what a seat has yet to answer, or nil.
func (m *Match) Prompt(st *table.Seat) *rules.Prompt { return promptOf(st, m.Game.Waiting()) }

func promptOf(st *table.Seat, prompts []rules.Prompt) *rules.Prompt {
	for i := range prompts {
		if prompts[i].Side == st.Side() {
			return &prompts[i]
		}
	}
	return nil
}

func promptID(p *rules.Prompt) int {
	if p == nil {
		return table.NoPrompt
	}
	return p.ID
}

// Export returns the journal as JSON. It holds the secrets only if the game is over.
func (m *Match) Export() ([]byte, error) { return m.Journal.Export(m.Scenario.Files(), m.Over()) }

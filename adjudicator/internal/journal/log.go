package journal

import (
	"crypto/rand"
	"encoding/json"
	"slices"

	"adjutant/rules"
)

// Storage reads the stored entries of one game.
type Storage interface {
	Entry(n int) ([]byte, error) // as Entry.WithoutState wrote it
	State(n int) ([]byte, error)
}

// A Log reads a game's entries, both those that are stored and those that have been appended since.
type Log struct {
	tip     *Tip
	storage Storage
	entries map[int]*Entry // those read or appended so far
}

// NewLog returns the log that ends at a tip.
func NewLog(tip *Tip, storage Storage) *Log { return &Log{tip, storage, map[int]*Entry{}} }

// Append plays an entry on a game, and then completes the entry, State included, and chains it
// to the tip. For a start the game is nil; for a rollback it is the restored one. After an
// error the tip is unchanged. So is the game, unless the entry is an edit.
func (l *Log) Append(e *Entry, scenario *rules.Scenario, game *rules.Game) (*rules.Game, []rules.Event, error) {
	d := l.tip.dice()
	game, events, err := e.play(scenario, game, d)
	if err != nil {
		return nil, nil, err
	}
	if e.State, err = game.MarshalBinary(); err != nil {
		return nil, nil, err
	}
	p := e.Private
	p.Salt, p.Stream, p.Dice, p.Sides = rand.Text(), d.stream, d.rolled, d.sides
	if len(events) > 0 {
		e.Turn = events[0].Turn
		if p.Events, err = json.Marshal(events); err != nil {
			return nil, nil, err
		}
	} else if e.Kind == Orders { // Or the lack of a turn would tell the enemy that a sealed sheet is a "pass".
		e.Turn = game.View(rules.Observer, nil).Turn
	}
	e.Number, e.Rules, e.Story, e.StateDigest = l.tip.Entries, rules.Version, story(events), stateDigest(p.Salt, e.State)
	if err := e.seal(l.tip.Head); err != nil {
		return nil, nil, err
	}
	l.tip.advance(e)
	l.entries[e.Number] = e
	return game, events, nil
}

// Entry returns an entry by its number.
func (l *Log) Entry(n int) (*Entry, error) {
	if e := l.entries[n]; e != nil {
		return e, nil
	}
	data, err := l.storage.Entry(n)
	if err != nil {
		return nil, err
	}
	e := &Entry{}
	if err := json.Unmarshal(data, e); err != nil {
		return nil, err
	}
	l.entries[n] = e
	return e, nil
}

// State returns the saved position after an entry. Several goroutines may call it at once.
func (l *Log) State(n int) ([]byte, error) {
	if e := l.entries[n]; e != nil && e.State != nil {
		return e.State, nil
	}
	return l.storage.State(n)
}

// EntryEvents is an entry with its events decoded.
type EntryEvents struct {
	*Entry
	Events []rules.Event
}

// WithEvents returns an entry and its events.
func (l *Log) WithEvents(n int) (e EntryEvents, err error) {
	if e.Entry, err = l.Entry(n); err == nil {
		e.Events, err = e.Entry.Events()
	}
	return e, err
}

// WalkBack visits the entries that no rollback has undone, from the last down to first, until visit returns false.
func (l *Log) WalkBack(first int, visit func(EntryEvents) bool) error {
	for n := l.tip.Last(); n >= first; n-- {
		e, err := l.WithEvents(n)
		if err != nil || !visit(e) {
			return err
		}
		if e.Kind == Rollback {
			n = *e.Restores + 1
		}
	}
	return nil
}

// InForce returns the entries from first on that no rollback has undone, oldest first.
func (l *Log) InForce(first int) (entries []EntryEvents, err error) {
	err = l.WalkBack(first, func(e EntryEvents) bool { entries = append(entries, e); return true })
	slices.Reverse(entries)
	return entries, err
}

// EventsFrom returns the events of the entries that InForce returns.
func (l *Log) EventsFrom(first int) (events []rules.Event, err error) {
	entries, err := l.InForce(first)
	for _, e := range entries {
		events = append(events, e.Events...)
	}
	return events, err
}

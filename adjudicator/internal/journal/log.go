package journal

import (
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

// Append is [Tip.Append], and keeps the entry for later reads.
func (l *Log) Append(e *Entry, scenario *rules.Scenario, game *rules.Game) (*rules.Game, []rules.Event, error) {
	game, events, err := l.tip.Append(e, scenario, game)
	if err == nil {
		l.entries[e.Number] = e
	}
	return game, events, err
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
	if err := l.WalkBack(first, func(e EntryEvents) bool { entries = append(entries, e); return true }); err != nil {
		return nil, err
	}
	slices.Reverse(entries)
	return entries, nil
}

// EventsFrom returns the events of the entries that InForce returns.
func (l *Log) EventsFrom(first int) (events []rules.Event, err error) {
	entries, err := l.InForce(first)
	for _, e := range entries {
		events = append(events, e.Events...)
	}
	return events, err
}

// Export is [Tip.Export] for this log, with the files of its scenario.
func (l *Log) Export(files map[string][]byte, reveal bool) ([]byte, error) {
	return l.tip.Export(Source{Entry: l.Entry, State: l.State, Files: files}, reveal)
}

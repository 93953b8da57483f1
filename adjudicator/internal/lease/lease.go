// Package lease lets only one copy of a database referee a mailbox.
//
// The mailbox has an empty folder whose name ends in a random word, and the database knows that word. A daemon changes
// it at its start, and before it sends any mail that was queued since the last change. So every other copy of the
// database, running or not, is left with an old word before anybody has been told something that it does not know.
// A word begins with a count, so that a mailbox that has itself gone back in time is not taken for another daemon's work.
package lease

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"adjutant/adjudicator/internal/games"
	"adjutant/adjudicator/internal/journal"
	"adjutant/mailer"
	"adjutant/store"
)

const (
	leaseNote = "lease"
	// wordsKept allows for a daemon that died, or lost its link, without learning whether a change took effect.
	wordsKept = 8
	// patience is how long mail waits for the IMAP server. After that it goes out unguarded.
	patience = 15 * time.Second
)

// ErrLost means that the folder has a word that this database never gave it.
var ErrLost = errors.New("another Adjutant has used this mailbox with a copy of this database")

// A record is what the database keeps of its lease.
type record struct {
	// Family is shared by all copies of a database. One that has nothing to do with it has a folder of its own.
	Family string   `json:"family"`
	Words  []string `json:"words"` // the newest last
}

// isRivals reports whether another copy of the database has chosen a word. One that is older than all
// the words kept has come back with the mailbox, from its provider's backup or in a move to another.
func (r record) isRivals(word string) bool {
	return !slices.Contains(r.Words, word) && (len(r.Words) == 0 || countOf(word) >= countOf(slices.Min(r.Words)))
}

// A Lease is safe for concurrent use.
type Lease struct {
	games *games.Service
	lost  func(error)

	mu      sync.Mutex
	marker  mailer.Marker
	covered uint64 // the last place in the outbox when the word was last changed
	overdue bool   // that change failed
}

// New returns a lease that has yet to be renewed. It calls lost with ErrLost when it finds that.
func New(s *games.Service, account mailer.Account, lost func(error)) *Lease {
	return &Lease{games: s, lost: lost, marker: mailer.Marker{Account: account}, overdue: true}
}

// Check finds out whether the lease is lost, and renews it if that is overdue.
func (l *Lease) Check(ctx context.Context) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.visit(ctx, l.overdue)
}

// Cover fails unless the mail with this place in the outbox may be sent.
func (l *Lease) Cover(ctx context.Context, place uint64) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if place <= l.covered {
		return nil
	}
	return l.visit(ctx, true)
}

// Confirm is Check for a daemon that tells people things on their pages, and so before any mail
// has gone. It changes the word if anything has been queued since the last change.
func (l *Lease) Confirm(ctx context.Context) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	last, err := l.games.Store.LastPlace()
	if err != nil {
		return err
	}
	return l.visit(ctx, l.overdue || last > l.covered)
}

// Close ends the lease's connection. The word stays.
func (l *Lease) Close() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.marker.Close()
}

// visit looks at the folder, and changes its word if asked to. A fault of the
// server's is no error: a daemon that cannot reach the mailbox reads no orders either.
func (l *Lease) visit(ctx context.Context, renew bool) error {
	last, err := l.games.Store.LastPlace()
	if err != nil {
		return err
	}
	limited, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if err = l.swap(limited, renew); err != nil { // The link may have gone stale, or another daemon have been quicker.
		err = l.swap(limited, renew)
	}
	switch {
	case errors.Is(err, ErrLost):
		l.covered = 0
		l.lost(err)
		return err
	case errors.Is(err, games.ErrUnsaved), ctx.Err() != nil:
		return cmp.Or(ctx.Err(), err)
	case err != nil:
		l.games.Log.Warn("cannot make sure that no other daemon uses the mailbox", "error", err)
	}
	if renew {
		l.covered, l.overdue = last, err != nil
	}
	return nil
}

func (l *Lease) swap(ctx context.Context, renew bool) error {
	r, err := l.read()
	if err != nil {
		return err
	}
	_, unset := l.games.Store.Note(games.TakeoverNote)
	l.marker.Prefix = "Adjutant-" + r.Family + "-"
	return l.marker.Swap(ctx, func(found []string) (string, error) {
		if unset != nil && slices.ContainsFunc(found, r.isRivals) {
			return "", ErrLost
		}
		if !renew && len(found) > 0 {
			return "", nil
		}
		// The new word is stored before it is used, and the old one is kept in case it never is.
		word := nextWord(slices.Concat(r.Words, found))
		r.Words = slices.Concat(r.Words[max(0, len(r.Words)-wordsKept):], found, []string{word})
		note, err := json.Marshal(r)
		if err != nil {
			return "", err
		}
		change := store.Change{Notes: map[string][]byte{leaseNote: note, games.TakeoverNote: nil}}
		return word, l.games.Write("lease", func() error { return l.games.Store.Commit(change) })
	})
}

// read returns the record. If there is none yet, copies of the database must agree on its family without one.
func (l *Lease) read() (r record, err error) {
	db := l.games.Store
	note, err := db.Note(leaseNote)
	if !errors.Is(err, store.ErrNotFound) {
		err = cmp.Or(err, json.Unmarshal(note, &r))
		return r, err
	}
	names, err := db.Games()
	for _, name := range names {
		if start, err := db.Entry(name, 0); err == nil { // It holds a random salt. An archived game has none.
			return record{Family: journal.Sum(start)[:8]}, nil
		}
	}
	return record{Family: randomWord()}, err
}

// nextWord returns a new word, whose count is above those of the others.
func nextWord(others []string) string {
	count := 0
	for _, word := range others {
		count = max(count, countOf(word))
	}
	return fmt.Sprintf("%08d-%s", count+1, randomWord())
}

func countOf(word string) int {
	digits, _, _ := strings.Cut(word, "-")
	count, _ := strconv.Atoi(digits) // A folder that a person has renamed counts as the oldest.
	return count
}

func randomWord() string { return strings.ToLower(rand.Text()[:8]) }

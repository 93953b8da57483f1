// Package store keeps games, their journals, the inbox's progress and the outbox in one bbolt file. It does not
// interpret the values that it stores.
//
// Every read is a look-up by key or a short range, so the cost of handling a mail does not grow with the number of
// games or the length of a journal.
package store

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"time"

	bolterrors "go.etcd.io/bbolt/errors"
)

// The failures that a caller can act on.
var (
	// ErrBusy means that another process has the database open.
	ErrBusy = errors.New("another process has the database open")
	// ErrNotFound means that there is no such game, entry, paper or file.
	ErrNotFound = errors.New("not in the database")
)

// errConflict means that the game is not at the revision a change was made for.
var errConflict = errors.New("the game has changed meanwhile")

// The top-level buckets.
var (
	metaBucket    = []byte("meta")    // formatKey
	gamesBucket   = []byte("games")   // name -> a bucket laid out in game.go
	ticketsBucket = []byte("tickets") // ticket -> game
	membersBucket = []byte("members") // address, 0, sequence -> game
	filesBucket   = []byte("files")   // hash -> content
	alarmsBucket  = []byte("alarms")  // second, game -> game
	notesBucket   = []byte("notes")   // key -> value
	inboxBucket   = []byte("inbox")   // laid out in inbox.go
	outboxBucket  = []byte("outbox")  // sequence -> mail
)

// A Store is an open database. It is safe for concurrent use.
type Store struct {
	db *dbFile
}

// Open opens or creates a database, and migrates an older format. If another process has the database open, it waits up
// to the given time and then returns [ErrBusy]. A damaged file, or an empty one, is left as it is: see [ErrDamaged].
func Open(path string, wait time.Duration) (*Store, error) {
	f, err := openChecked(path, wait)
	if errors.Is(err, bolterrors.ErrTimeout) {
		return nil, ErrBusy
	}
	if err != nil {
		return nil, fmt.Errorf("cannot open %s: %w", path, err)
	}
	return &Store{f}, nil
}

func openChecked(path string, wait time.Duration) (*dbFile, error) {
	if err := checkBeforeOpening(path, wait); err != nil {
		return nil, err
	}
	return openSound(path, wait)
}

// openSound opens a file that has been checked, or creates one.
func openSound(path string, wait time.Duration) (f *dbFile, err error) {
	_, missing := os.Stat(path)
	f = &dbFile{path: path}
	f.sound, f.spoil = context.WithCancelCause(context.Background())
	if f.db, err = openBolt(path, wait); err != nil {
		// A full disk may have cut the file's creation short. What is left of it would be taken for damage.
		if errors.Is(missing, os.ErrNotExist) && !errors.Is(err, bolterrors.ErrTimeout) {
			os.Remove(path)
		}
		return nil, err
	}
	if err := f.guard(func() error { return migrate(f.db.DB) }); err != nil {
		f.db.Close()
		return nil, err
	}
	return f, nil
}

// Close waits for running transactions and releases the file.
func (s *Store) Close() error { return s.db.Close() }

// encodeUint encodes n so that keys sort in numeric order.
func encodeUint(n uint64) []byte { return binary.BigEndian.AppendUint64(nil, n) }

// decodeUint decodes what encodeUint wrote. A missing value is zero.
func decodeUint(value []byte) uint64 {
	if len(value) < 8 {
		return 0
	}
	return binary.BigEndian.Uint64(value)
}

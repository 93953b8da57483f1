package store

import (
	"context"
	"errors"
	"runtime/debug"

	bolt "go.etcd.io/bbolt"
)

// OnDamage arranges for a function to be called, in a goroutine of its own, once the store has met damage.
func (s *Store) OnDamage(then func(damage error)) {
	context.AfterFunc(s.db.sound, func() { then(context.Cause(s.db.sound)) })
}

// guard runs some work on the file, unless that is known to be damaged. bbolt answers a bad page with a
// panic, and the system answers a read beyond the end of a mapped file with a fault. Both become errors.
func (f *dbFile) guard(work func() error) (err error) {
	if f.sound.Err() != nil {
		return context.Cause(f.sound)
	}
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			err = damaged("a page cannot be read (%v)", cause)
		}
		if errors.Is(err, ErrDamaged) {
			f.spoil(err)
		}
	}()
	if err := f.db.checkHeader(); err != nil {
		return err
	}
	return work()
}

// checkHeader finds the damage that bbolt must not meet: it reads the headers while it holds a lock, which a
// panic would leave locked, and it passes over a bad one in silence, which would undo the last commit.
func (db *boltFile) checkHeader() error {
	committed := db.committed.Load()
	m, sound := readMetas(db.file)
	info, err := db.file.Stat()
	switch {
	case err != nil:
		return err
	case sound == 0 || m.tx < committed:
		return damaged("its header has been overwritten")
	}
	return m.checkLength(info.Size())
}

// update is bbolt's Update, except that after a panic it does not read the file again in order to roll back.
func (db *boltFile) update(change func(*bolt.Tx) error) error {
	tx, err := db.Begin(true)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // It fails only if the transaction has ended.
	id := tx.ID()
	if err := change(tx); err != nil {
		return err
	}
	if err := tx.Commit(); err != nil {
		return err
	}
	db.committed.Store(uint64(id))
	return nil
}

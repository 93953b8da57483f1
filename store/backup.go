package store

import (
	"errors"
	"fmt"

	bolt "go.etcd.io/bbolt"
)

// Backup copies the database to a file without blocking other work, and checks every page and value of the copy. The
// notes are written only to the copy, so that whoever opens it can tell it from the original.
func (s *Store) Backup(path string, notes map[string][]byte) error {
	if err := s.db.View(func(tx *bolt.Tx) error { return tx.CopyFile(path, 0o600) }); err != nil {
		return fmt.Errorf("cannot write the backup: %w", err)
	}
	if err := checkFile(path, true); err != nil {
		if errors.Is(err, ErrDamaged) {
			s.db.spoil(err)
		}
		return err
	}
	backup, err := Open(path, 0)
	if err != nil {
		return err
	}
	// The commit syncs the file.
	return errors.Join(backup.Commit(Change{Notes: notes}), backup.Close())
}

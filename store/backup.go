package store

import (
	"errors"
	"fmt"

	bolt "go.etcd.io/bbolt"
)

// Backup is [Store.Copy], and writes the notes only to the copy, so that whoever opens it can tell it from the original.
func (s *Store) Backup(path string, notes map[string][]byte) error {
	backup, err := s.Copy(path)
	if err != nil {
		return err
	}
	return errors.Join(backup.Commit(Change{Notes: notes}), backup.Close())
}

// Copy copies the database to a file without blocking other work, checks every page and value of the copy, and opens it.
// The copy's first commit syncs the file.
func (s *Store) Copy(path string) (*Store, error) {
	if err := s.db.View(func(tx *bolt.Tx) error { return tx.CopyFile(path, 0o600) }); err != nil {
		return nil, fmt.Errorf("cannot write the backup: %w", err)
	}
	if err := checkFile(path, true); err != nil {
		if errors.Is(err, ErrDamaged) {
			s.db.spoil(err)
		}
		return nil, err
	}
	f, err := openSound(path, 0)
	if err != nil {
		return nil, err
	}
	return &Store{f}, nil
}

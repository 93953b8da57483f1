package store

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	bolt "go.etcd.io/bbolt"
)

// This test changes the list of migrations, so it must not run in parallel with others.
func TestMigration(t *testing.T) {
	path, released := filepath.Join(t.TempDir(), "db"), migrations
	defer func() { migrations = released }()
	// note opens the file as a release with these extra migrations would, and returns a note as they have left it.
	note := func(steps ...func(*bolt.Tx) error) string {
		migrations = slices.Concat(released, steps)
		s, err := Open(path, 0)
		if err != nil {
			return err.Error()
		}
		defer s.Close()
		value, err := s.Note("n")
		if errors.Is(err, ErrNotFound) {
			commit(t, s, Change{Notes: map[string][]byte{"n": []byte("old")}})
		}
		return string(value)
	}
	add := func(tx *bolt.Tx) error {
		notes := tx.Bucket(notesBucket)
		old, err := valueAt(notes, []byte("n"))
		return errors.Join(err, putNotes(notes, map[string][]byte{"n": append(old, '+')}))
	}
	fail := func(*bolt.Tx) error { return errors.New("no room") }

	note()
	for i, step := range [][2]string{
		{note(add, fail), "no room"},
		{note(), "old"},
		{note(add), "old+"},
		{note(add), "old+"},
		{note(add, add, add), "old+++"},
		{note(add), "install a newer Adjutant"},
	} {
		if !strings.HasSuffix(step[0], step[1]) {
			t.Errorf("opening %d: got %q, want %q", i+1, step[0], step[1])
		}
	}
}

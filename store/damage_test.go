package store

import (
	"bytes"
	"compress/flate"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"testing"
)

func openUnsynced(t *testing.T) (*Store, string) {
	path := filepath.Join(t.TempDir(), "db")
	s, err := Open(path, 0)
	must(t, err)
	t.Cleanup(func() { s.Close() })
	s.db.db.NoSync = true
	return s, path
}

// stocked returns an open store with three games of several pages each, and what Whole gives for them.
func stocked(t *testing.T) (s *Store, path string, games map[string]Change) {
	s, path = openUnsynced(t)
	games, noise := map[string]Change{}, rand.NewChaCha8([32]byte{})
	text := func(n int) []byte { b := make([]byte, n); _, _ = noise.Read(b); return b }
	for _, name := range []string{"a", "b", "c"} {
		for n := range 4 {
			commit(t, s, Change{
				Game: name, Revision: uint64(n), Record: text(700), Entries: []Entry{{Number: n, Record: text(900), State: text(3000)}},
				Papers: map[string][]byte{fmt.Sprint("p", n): text(500)}, Tickets: []string{fmt.Sprint(name, n)}, Outgoing: []Mail{{To: name, Raw: text(300)}},
			})
		}
		whole, err := s.Whole(name)
		must(t, err)
		games[name] = whole
	}
	return s, path, games
}

// spoilers damage a file in the ways that a disk does, at a place.
var spoilers = map[string]func(file []byte, at int) []byte{
	"cut":     func(file []byte, at int) []byte { return file[:at] },
	"zeroed":  func(file []byte, at int) []byte { clear(file[at&^511:][:512]); return file },
	"flipped": func(file []byte, at int) []byte { file[at] ^= 1 << (at % 7); return file },
}

// Whatever the damage, the file is refused or gives back what was stored, and so does each game that is salvaged.
func TestDamageIsNeverReadAsData(t *testing.T) {
	t.Parallel()
	s, path, games := stocked(t)
	used, free, err := s.Usage()
	must(t, errors.Join(err, s.Close()))
	good, err := os.ReadFile(path)
	must(t, err)
	into, _ := openUnsynced(t)
	for kind, spoil := range spoilers {
		refused, saved := 0, 0
		for page := range int(used+free) / 4096 {
			at := page*4096 + []int{10, 24, 1 + page*37%200, 900}[page%4]
			must(t, os.WriteFile(path, spoil(bytes.Clone(good[:used+free]), at), 0o600))
			if !readsBack(t, path, games) {
				refused++
				saved += salvaged(t, into, path, games)
			}
		}
		if refused < 10 || saved == 0 {
			t.Errorf("%s: %d files were refused, and %d games saved", kind, refused, saved)
		}
	}
}

func readsBack(t *testing.T, path string, games map[string]Change) (opened bool) {
	s, err := Open(path, 0)
	if errors.Is(err, ErrDamaged) {
		return false
	}
	must(t, err)
	defer s.Close()
	for name, want := range games {
		if got, err := s.Whole(name); err != nil || !reflect.DeepEqual(got.Entries, want.Entries) || !reflect.DeepEqual(got.Papers, want.Papers) {
			t.Errorf("a damaged file opened, and %s has changed: %v", name, err)
		}
	}
	return true
}

func salvaged(t *testing.T, into *Store, path string, games map[string]Change) (whole int) {
	f, err := os.Open(path)
	must(t, err)
	defer f.Close()
	copies, _, err := into.Salvage(f)
	must(t, err)
	for _, c := range copies {
		got, err := c.Read()
		if want := games[c.Name]; err == nil && want.Record != nil {
			// Without its newest header, the file is as it was one commit earlier.
			if whole++; len(got.Entries) < 3 || !reflect.DeepEqual(got.Entries, want.Entries[:len(got.Entries)]) {
				t.Errorf("%s was salvaged with other entries", c.Name)
			}
		}
	}
	return whole
}

func TestDamageWhileOpenStopsTheStore(t *testing.T) {
	t.Parallel()
	for kind, spoil := range map[string]func(f *os.File, size int64) error{
		"emptied":         func(f *os.File, _ int64) error { return f.Truncate(0) },
		"cut":             func(f *os.File, _ int64) error { return f.Truncate(5 * 4096) },
		"zeroed":          func(f *os.File, size int64) error { _, err := f.WriteAt(make([]byte, size-8192), 8192); return err },
		"without headers": func(f *os.File, _ int64) error { _, err := f.WriteAt(make([]byte, 8192), 0); return err },
	} {
		s, path, _ := stocked(t)
		met := make(chan error)
		s.OnDamage(func(err error) { met <- err })
		f, err := os.OpenFile(path, os.O_WRONLY, 0)
		must(t, err)
		size, err := f.Seek(0, io.SeekEnd)
		must(t, errors.Join(err, spoil(f, size), f.Close()))
		writeErr := s.Commit(Change{Game: "d", Record: []byte("new")})
		_, readErr := s.Whole("a")
		for _, err := range []error{writeErr, readErr, s.Backup(filepath.Join(t.TempDir(), "backup"), nil), s.Compact(), <-met} {
			if !errors.Is(err, ErrDamaged) {
				t.Errorf("%s: %v", kind, err)
			}
		}
		must(t, s.Close())
	}
}

// The first release inflates whatever follows a first byte that is not 0.
func TestEarlierReleasesReadSummedValues(t *testing.T) {
	for _, value := range [][]byte{{}, []byte("short"), bytes.Repeat([]byte("long"), 1000)} {
		stored := compress([]byte("key"), value)
		if got, err := io.ReadAll(flate.NewReader(bytes.NewReader(stored[1:]))); stored[0] == 0 || err != nil || !bytes.Equal(got, value) {
			t.Errorf("%d bytes came back as %d: %v", len(value), len(got), err)
		}
	}
}

func TestFullDiskCountsAgainstNoMail(t *testing.T) {
	s, _, _ := stocked(t)
	used, free, err := s.Usage()
	must(t, err)
	s.db.db.MaxSize = int(used+free) * 4
	for range 4 {
		before, _, err := s.Begin("box", 1)
		if must(t, err); before != 0 {
			t.Fatalf("the mail counts as begun %d times", before)
		}
		if s.Commit(Change{Outgoing: []Mail{{Raw: make([]byte, 4<<20)}}, Done: &Mark{Mailbox: "box", UID: 1}}) == nil {
			t.Fatal("the disk had room")
		}
	}
}

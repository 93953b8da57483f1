package store

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"testing"
	"testing/synctest"
	"time"

	bolt "go.etcd.io/bbolt"
)

func noise(n int) []byte {
	b := make([]byte, n)
	rand.Read(b)
	return b
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// drainBacklog leaves the given number of free bytes in the database.
func drainBacklog(t *testing.T, s *Store, bytes int) {
	commit(t, s, Change{Outgoing: []Mail{{Raw: make([]byte, bytes)}}})
	m, err := s.NextMail(0)
	must(t, errors.Join(err, s.Dequeue(m.Place)))
}

func TestWholeReturnsWhatShedRemoves(t *testing.T) {
	s, _ := open(t)
	want := Change{
		Game: "g", Record: []byte("record"), Papers: map[string][]byte{"p": noise(2000)}, Seen: []string{"a", "b"},
		Entries: []Entry{{0, []byte("start"), noise(3000), nil}, {1, []byte("orders"), []byte("state"), []byte("mail")}},
	}
	commit(t, s, want)
	commit(t, s, Change{Game: "g", Revision: 1, Record: want.Record, Shed: true})
	if shed, err := s.Whole("g"); err != nil || shed.Entries != nil || len(shed.Papers) != 1 {
		t.Fatalf("after shedding: %d entries, %d papers, %v", len(shed.Entries), len(shed.Papers), err)
	}
	if _, err := s.read("g", mailsBucket, encodeUint(1)); !errors.Is(err, ErrNotFound) {
		t.Errorf("a shed mail: %v", err)
	}
	commit(t, s, Change{Game: "g", Revision: 2, Record: want.Record, Entries: want.Entries})
	want.Revision = 3
	if got, err := s.Whole("g"); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("the game did not come back as it was: %v", err)
	}
}

func TestCompactShrinksTheFileAndLosesNoCommit(t *testing.T) {
	s, path := open(t)
	commit(t, s, Change{Game: "g", Entries: []Entry{{Number: 0}}, Done: &Mark{"box", 7, 7}})
	drainBacklog(t, s, 4<<20)
	must(t, os.WriteFile(path+".compacting", []byte("left by a crash"), 0o600))
	written := make(chan error)
	go func() {
		var err error
		for n := 1; n <= 20; n++ {
			_, revision, readErr := s.Game("g")
			err = errors.Join(err, readErr, s.Commit(Change{Game: "g", Revision: revision, Entries: []Entry{{Number: n}}}))
		}
		written <- err
	}()
	must(t, errors.Join(s.Compact(), <-written))
	if _, err := Open(path, 0); !errors.Is(err, ErrBusy) {
		t.Errorf("the new file is not locked: %v", err)
	}
	must(t, errors.Join(s.Backup(filepath.Join(t.TempDir(), "backup"), nil), s.Close()))
	s, err := Open(path, 0)
	must(t, err)
	defer s.Close()
	game, err := s.Whole("g")
	low, _ := s.LowWater("box")
	if err != nil || game.Revision != 21 || len(game.Entries) != 21 || low != 7 {
		t.Errorf("revision %d, %d entries, low water %d, %v", game.Revision, len(game.Entries), low, err)
	}
	files, _ := filepath.Glob(path + "*")
	if info, _ := os.Stat(path); info.Size() > 1<<20 || len(files) != 1 {
		t.Errorf("the file has %d bytes, among %v", info.Size(), files)
	}
}

func TestExchangeOfClosedFiles(t *testing.T) {
	s, path := open(t)
	commit(t, s, Change{Game: "g"})
	drainBacklog(t, s, 4<<20)
	small, err := s.db.copyTo(path + ".new")
	must(t, err)
	must(t, s.db.replaceClosed(small, path))
	commit(t, s, Change{Game: "g", Revision: 1})
	if _, free, err := s.Usage(); err != nil || free > 1<<20 {
		t.Errorf("%d bytes are free: %v", free, err)
	}
}

func TestOpenerWhoWaitedGetsTheNewFile(t *testing.T) {
	s, path := open(t)
	opened := make(chan *Store)
	go func() {
		waiter, _ := Open(path, time.Minute)
		opened <- waiter
	}()
	for n := range uint64(5) {
		must(t, s.Compact())
		commit(t, s, Change{Game: "g", Revision: n})
	}
	must(t, s.Close())
	waiter := <-opened
	defer waiter.Close()
	if _, revision, err := waiter.Game("g"); revision != 5 {
		t.Errorf("he sees revision %d: %v", revision, err)
	}
}

// Without a free list in the file, opening it reads every page.
func TestFreeListIsStoredUnlessLongAndBusy(t *testing.T) {
	s, path := open(t)
	var listed []bool
	look := func() {
		copied, err := os.ReadFile(path)
		must(t, errors.Join(err, os.WriteFile(path+".copy", copied, 0o600)))
		db, err := bolt.Open(path+".copy", 0o600, nil) // This adds a missing list, by a commit.
		must(t, err)
		defer db.Close()
		stats := db.Stats()
		listed = append(listed, stats.TxStats.GetWrite() == 0)
	}
	synctest.Test(t, func(t *testing.T) {
		drainBacklog(t, s, 1<<20)
		look()
		drainBacklog(t, s, (shortFreeList+1)*os.Getpagesize())
		commit(t, s, Change{Game: "g"})
		look()
		time.Sleep(2 * idleDelay)
		look()
		commit(t, s, Change{Game: "h"})
		must(t, s.Close())
		look()
	})
	if got := fmt.Sprint(listed); got != "[true false true true]" {
		t.Errorf("listed when short, when long, after a lull, and once closed: %s", got)
	}
}

package store

import (
	"bytes"
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	bolt "go.etcd.io/bbolt"
)

func open(t *testing.T) (*Store, string) {
	t.Helper()
	t.Parallel()
	path := filepath.Join(t.TempDir(), "db")
	s, err := Open(path, 0)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s, path
}

func commit(t *testing.T, s *Store, c Change) {
	t.Helper()
	if err := s.Commit(c); err != nil {
		t.Fatal(err)
	}
}

func TestChangeSurvivesReopening(t *testing.T) {
	s, path := open(t)
	state := bytes.Repeat([]byte("a long state "), 1000)
	commit(t, s, Change{
		Game: "g", Record: []byte("record"),
		Entries: []Entry{{0, []byte("entry"), state, []byte("mail")}},
		Papers:  map[string][]byte{"kept": []byte("paper"), "gone": []byte("x")},
		Seen:    []string{"m1"}, Tickets: []string{"T1"}, Files: map[string][]byte{"h": []byte("file")},
	})
	commit(t, s, Change{Game: "g", Revision: 1, Record: []byte("second"), Papers: map[string][]byte{"gone": nil}})
	s.Close()
	s, err := Open(path, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()

	is := func(want string) func([]byte, error) {
		return func(got []byte, err error) {
			t.Helper()
			if err != nil || string(got) != want {
				t.Errorf("got %.20q, %v; want %.20q", got, err, want)
			}
		}
	}
	is("entry")(s.Entry("g", 0))
	is(string(state))(s.State("g", 0))
	is("mail")(s.read("g", mailsBucket, encodeUint(0)))
	is("paper")(s.Paper("g", "kept"))
	is("file")(s.File("h"))
	if record, revision, _ := s.Game("g"); string(record) != "second" || revision != 2 {
		t.Errorf("game is %q at revision %d", record, revision)
	}
	if _, err := s.Paper("g", "gone"); !errors.Is(err, ErrNotFound) {
		t.Errorf("removed paper: %v", err)
	}
	if got, _ := s.Tickets([]string{"T0", "T1"}); !maps.Equal(got, map[string]string{"T1": "g"}) {
		t.Errorf("tickets: %v", got)
	}
	for key, want := range map[string]bool{"m1": true, "m2": false} {
		if got, _ := s.Seen("g", "other", key); got != want {
			t.Errorf("Seen(%s) = %v", key, got)
		}
	}
}

func TestFailedChangeLeavesNothing(t *testing.T) {
	s, _ := open(t)
	commit(t, s, Change{Game: "g", Record: []byte("first"), Entries: []Entry{{Number: 0}}})
	for name, c := range map[string]Change{
		"created twice":   {Game: "g"},
		"wrong revision":  {Game: "g", Revision: 2},
		"no such game":    {Game: "h", Revision: 1},
		"entry rewritten": {Game: "g", Revision: 1, Entries: []Entry{{Number: 0}}},
		"entry skipped":   {Game: "g", Revision: 1, Entries: []Entry{{Number: 2}}},
	} {
		c.Outgoing, c.Done = []Mail{{To: "a@example.test"}}, &Mark{"box", 1, 1}
		if s.Commit(c) == nil {
			t.Errorf("%s: committed", name)
		}
	}
	record, _, _ := s.Game("g")
	games, _ := s.Games()
	low, _ := s.LowWater("box")
	if _, err := s.NextMail(0); string(record) != "first" || len(games) != 1 || low != 0 || !errors.Is(err, ErrNotFound) {
		t.Errorf("record %q, games %v, low water %d, outbox %v", record, games, low, err)
	}
}

func TestGamesOfAnAddress(t *testing.T) {
	s, _ := open(t)
	commit(t, s, Change{Game: "z", Members: []string{"a@x", "b@x"}})
	commit(t, s, Change{Game: "y", Members: []string{"a@x", "a@xy"}})
	commit(t, s, Change{Game: "x", Members: []string{"a@x", "b@x"}})
	for address, want := range map[string][]string{"a@x": {"x", "y"}, "a@xy": {"y"}, "b@x": {"x", "z"}, "a": nil, "c@x": nil} {
		if got, err := s.GamesOf(address, 2); err != nil || !slices.Equal(got, want) {
			t.Errorf("GamesOf(%s) = %v, %v; want %v", address, got, err, want)
		}
	}
}

func TestInboxProgress(t *testing.T) {
	s, _ := open(t)
	begin := func(box string, uid uint32, wantBefore int, wantDone bool) {
		t.Helper()
		if before, done, err := s.Begin(box, uid); err != nil || before != wantBefore || done != wantDone {
			t.Errorf("Begin(%s, %d) = %d, %v, %v", box, uid, before, done, err)
		}
	}
	begin("a", 5, 0, false)
	begin("a", 7, 0, false)
	commit(t, s, Change{Done: &Mark{"a", 7, 4}})
	begin("a", 4, 0, true)
	begin("a", 5, 1, false)
	begin("a", 7, 0, true)
	begin("b", 7, 0, false)
	commit(t, s, Change{Done: &Mark{"a", 5, 7}})
	commit(t, s, Change{Done: &Mark{"a", 9, 6}})
	if low, _ := s.LowWater("a"); low != 7 {
		t.Errorf("low water is %d, want 7", low)
	}
	begin("a", 8, 0, false)
}

func TestOutboxKeepsOrder(t *testing.T) {
	s, _ := open(t)
	commit(t, s, Change{Outgoing: []Mail{{Game: "g", To: "a", Raw: []byte("one\ntwo")}, {To: "b"}}})
	first, _ := s.NextMail(0)
	second, _ := s.NextMail(first.Place)
	if first.Game != "g" || first.To != "a" || string(first.Raw) != "one\ntwo" || second.To != "b" {
		t.Errorf("got %+v and %+v", first, second)
	}
	if err := s.Dequeue(first.Place); err != nil {
		t.Fatal(err)
	}
	if next, _ := s.NextMail(0); next.To != "b" {
		t.Errorf("after the first was sent: %+v", next)
	}
}

func TestOpenRefuses(t *testing.T) {
	s, path := open(t)
	if _, err := Open(path, 0); !errors.Is(err, ErrBusy) {
		t.Errorf("a second opener: %v", err)
	}
	if err := s.db.Update(func(tx *bolt.Tx) error { return tx.Bucket(metaBucket).Put(formatKey, encodeUint(99)) }); err != nil {
		t.Fatal(err)
	}
	s.Close()
	if _, err := Open(path, 0); err == nil || !strings.Contains(err.Error(), "format 99") {
		t.Errorf("a newer format: %v", err)
	}
}

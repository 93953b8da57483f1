package store

import (
	"errors"
	"slices"
	"testing"
	"time"
)

func TestEachGameHasOneAlarm(t *testing.T) {
	s, _ := open(t)
	noon := time.Date(2027, 7, 1, 12, 0, 0, 0, time.UTC)
	commit(t, s, Change{Game: "moved", Alarm: noon})
	commit(t, s, Change{Game: "dropped", Alarm: noon})
	commit(t, s, Change{Game: "kept", Alarm: noon.Add(time.Millisecond)})
	commit(t, s, Change{Game: "moved", Revision: 1, Alarm: noon.Add(time.Hour)})
	commit(t, s, Change{Game: "dropped", Revision: 1})
	want := []Alarm{{"kept", noon.Add(time.Second)}, {"moved", noon.Add(time.Hour)}}
	for _, limit := range []int{1, 9} {
		if got, err := s.Alarms(limit); err != nil || !slices.Equal(got, want[:min(limit, 2)]) {
			t.Errorf("the first %d alarms: %v, %v", limit, got, err)
		}
	}
}

func TestNotesNeedNoGame(t *testing.T) {
	s, _ := open(t)
	commit(t, s, Change{Notes: map[string][]byte{"kept": []byte("a"), "gone": []byte("b")}})
	commit(t, s, Change{Notes: map[string][]byte{"gone": nil}})
	if note, err := s.Note("kept"); string(note) != "a" || err != nil {
		t.Errorf("kept: %q, %v", note, err)
	}
	if _, err := s.Note("gone"); !errors.Is(err, ErrNotFound) {
		t.Errorf("gone: %v", err)
	}
}

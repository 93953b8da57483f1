package adjudicator

import (
	"iter"
	"slices"
	"testing"

	"adjutant/adjudicator/internal/mapview"
	"adjutant/rules"
)

func TestReplayLeavesOutWhatWasUndone(t *testing.T) {
	c := newClub(t)
	var archer []string
	c.out.Replay = func(views iter.Seq[rules.View], _ int) (mapview.Animation, error) {
		for v := range views {
			archer = append(archer, v.Counters[slices.IndexFunc(v.Counters, func(c rules.Counter) bool { return c.Name == "Archer" })].At)
		}
		return mapview.Animation{Name: "replay.gif"}, nil
	}
	for _, command := range []string{"as confederate Archer move A10.19", "rollback 0", "announce Again", "as union standing fire hold", "as confederate Archer move A11.19", "end draw"} {
		c.shell(command)
	}
	if want := []string{"A12.19", "A11.19", "A11.19"}; !slices.Equal(archer, want) {
		t.Errorf("the frames have Archer at %v, want %v", archer, want)
	}
}

func TestResultGoesOutWithoutItsReplay(t *testing.T) {
	c := newClub(t)
	c.out.Replay = nil // Drawing now panics.
	c.want(c.shell("end draw"), rebel, "final", union, "final", umpire, "final")
	if files := c.latest[union].Attachments; len(files) != 1 || files[0].Name != "ridge-journal.json" {
		t.Errorf("got %d attachments", len(files))
	}
}

func TestTheReplayGetsTheRoomThatTheJournalLeaves(t *testing.T) {
	c := newClub(t)
	room := 0
	c.out.Replay = func(_ iter.Seq[rules.View], bytes int) (mapview.Animation, error) {
		room = bytes
		return mapview.Animation{Name: "replay.gif"}, nil
	}
	files := c.shell("end draw")[union].Attachments
	if journal := len(files[len(files)-1].Data); journal == 0 || room+journal != 5_700_000 {
		t.Errorf("the replay may take %d bytes beside a journal of %d", room, journal)
	}
}

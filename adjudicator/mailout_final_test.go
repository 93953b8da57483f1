package adjudicator

import (
	"iter"
	"slices"
	"strings"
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

func TestResultGoesOutWithoutItsPictures(t *testing.T) {
	c := newClub(t)
	c.out.Replay, c.out.Overview = nil, nil // Drawing now panics.
	c.want(c.shell("end draw"), rebel, "final", union, "final", umpire, "final")
	if files := c.latest[union].Attachments; len(files) != 1 || files[0].Name != "ridge-journal.json" {
		t.Errorf("got %d attachments", len(files))
	}
}

func TestTheReplayGetsTheRoomThatTheOtherFilesLeave(t *testing.T) {
	c := newClub(t)
	room := 0
	c.out.Replay = func(_ iter.Seq[rules.View], bytes int) (mapview.Animation, error) {
		room = bytes
		return mapview.Animation{Name: "replay.gif"}, nil
	}
	files := c.shell("end draw")[union].Attachments
	if others := len(files[0].Data) + len(files[2].Data); others == 0 || room+others != 5_700_000 {
		t.Errorf("the replay may take %d bytes beside %d", room, others)
	}
}

func TestTheAfterActionReportHasTheGameAndNothingOfItsPeople(t *testing.T) {
	c := newClub(t)
	tickets := []string{c.latest[rebel].Header("Adjutant-Ticket")}
	c.reply(rebel, "Archer move A10.19")
	c.shell("rollback 0")
	tickets = append(tickets, c.latest[rebel].Header("Adjutant-Ticket"))
	c.reply(rebel, "say write to me at "+rebel+"\nArcher move A11.19 # from "+rebel)
	c.shell("announce Ask " + umpire)
	file := c.shell("end draw")[union].Attachments[0]
	page := string(file.Data)
	if file.Name != "ridge-after-action.html" || !strings.Contains(page, "Archer move A11.19") || strings.Contains(page, "A10.19") {
		t.Errorf("%s should have the Confederate order that stood, and not the one undone:\n%s", file.Name, page)
	}
	for _, private := range append(tickets, "example.test", c.latest[union].Header("Adjutant-Ticket")) {
		if strings.Contains(page, private) {
			t.Errorf("the report holds %q", private)
		}
	}
	c.says(union, "ridge-after-action.html")
}

func TestAnAfterActionReportSentBackGivesNoOrders(t *testing.T) {
	c := newClub(t)
	c.reply(rebel, "Archer move A11.19")
	file := c.shell("end draw")[rebel].Attachments[0]
	file.Data = append(file.Data, strings.Repeat("<p>All is quiet.", 200_000)...) // more than a mail's text may be
	c.shell("rollback 0")
	mail := c.latest[rebel].answer("Davis move A11.20")
	mail.Attachments = append(mail.Attachments, file)
	c.post(mail)
	c.wantAt("Davis", "A11.20")
	c.wantAt("Archer", "A12.19")
}

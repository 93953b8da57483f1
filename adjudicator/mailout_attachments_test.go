package adjudicator

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
)

func (m *sent) files() (names []string) {
	for _, a := range m.Attachments {
		names = append(names, a.Name)
	}
	return names
}

func (c *club) wantFiles(m *sent, want ...string) {
	c.Helper()
	if got := m.files(); !slices.Equal(got, want) {
		c.Errorf("the %s mail to %s has the files %q, want %q", m.kind, m.to, got, want)
	}
}

func TestPadComesWithEachPrompt(t *testing.T) {
	c := newClub(t)
	c.wantFiles(c.latest[rebel], "ridge-turn-1-pad.html")
	c.wantFiles(c.latest[union])
	c.wantFiles(c.latest[umpire])
	if page := string(c.latest[rebel].Attachments[0].Data); !strings.Contains(page, c.latest[rebel].Subject) {
		t.Error("the pad's reply would not carry the mail's subject")
	} else if !strings.Contains(page, `"Archer":[`) {
		t.Error("the pad has no choices for Archer")
	}
	c.wantFiles(c.reply(rebel, "Archer move A15.19\ncheck")[rebel])
	c.reply(umpire, holdFire)
	got := c.reply(rebel, charge)
	c.wantFiles(got[rebel])
	c.wantFiles(got[union], "ridge-turn-1-pad.html")
}

func TestSwitches(t *testing.T) {
	c := newClub(t)
	opening := c.latest[rebel]
	c.wantFiles(c.reply(rebel, "Pad OFF")[rebel])
	c.restart()
	c.wantFiles(c.reply(rebel, "status")[rebel])
	got := c.reply(rebel, "json on\npass")
	c.wantFiles(got[union], "ridge-turn-1-pad.html")
	c.wantFiles(got[rebel], "ridge-turn-1.json")
	var copied struct {
		Kind, Ticket string
		View         struct{ Viewer string }
	}
	c.must(nil, json.Unmarshal(got[rebel].Attachments[0].Data, &copied))
	if copied.Kind != "result" || copied.Ticket != got[rebel].ticket || copied.View.Viewer != "confederate" {
		t.Errorf("the JSON copy says %+v", copied)
	}
	if m := c.post(opening.answer("json off"))[rebel]; m.kind != "refusal" || len(m.files()) != 1 {
		t.Errorf("an old ticket got a %s with the files %q", m.kind, m.files())
	}
	c.wantFiles(c.reply(umpire, "json on")[umpire], "ridge-turn-1.json")
	c.reply(union, "pass")
	c.wantFiles(c.reply(rebel, "pad on\njson off")[rebel], "ridge-turn-2-pad.html")
}

// Some mail programs send a mail's attachments back with the reply.
func TestReturnedPadIsNotReadAsOrders(t *testing.T) {
	c := newClub(t)
	out := c.latest[rebel].answer("Archer move A13.19")
	out.Attachments = c.latest[rebel].Attachments
	if m := c.post(out)[rebel]; m.kind != "result" || strings.Contains(m.text, "Not read") {
		t.Errorf("got a %s:\n%s", m.kind, m.text)
	}
}

// Whether the enemy saw a move would tell where his hidden pieces can look.
func TestJSONCopySaysNotWhoElseSawAnEvent(t *testing.T) {
	c := newClub(t, func(s *Settings) { s.Options = []string{"fog"} })
	files := c.reply(rebel, "json on\nArcher move A7.19")[rebel].Attachments
	if data := string(files[len(files)-1].Data); !strings.Contains(data, "Archer moves to A7.19") || strings.Contains(data, `"hidden"`) {
		t.Errorf("the copy is %s", data)
	}
}

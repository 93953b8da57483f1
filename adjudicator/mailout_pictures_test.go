package adjudicator

import (
	"regexp"
	"slices"
	"testing"

	"adjutant/adjudicator/internal/mailout"
	"adjutant/adjudicator/internal/mapview"
)

// RFC 2045, section 7: a Content-ID is written as a Message-ID is, and must be unique in the world.
func TestEachPictureHasAnIDOfItsOwn(t *testing.T) {
	c := newClub(t)
	c.out.Draw = func(*mailout.PendingMail) ([]mapview.Picture, error) {
		return []mapview.Picture{{Name: "map.png"}, {Name: "place-1.png"}}, nil
	}
	c.receive(c.raw(c.latest[rebel].answer("pass")))
	find := func(pattern, text string) (found []string) {
		for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
			found = append(found, match[1])
		}
		return found
	}
	seen := map[string]bool{}
	for m, err := c.store.NextMail(0); err == nil; m, err = c.store.NextMail(m.Place) {
		mail := opened(t, m.To, m.Raw)
		_, html := mail.Body()
		ids := find(`(?i)\nContent-ID:\s+<([\w.-]+@example\.test)>`, string(m.Raw))
		if shown := find(`src="cid:([^"]+)"`, html); !slices.Equal(shown, ids) || mail.Attachments[0].Name != "map.png" {
			t.Errorf("the mail to %s shows %q, and has %q", m.To, shown, ids)
		}
		for _, id := range ids {
			seen[id] = true
		}
	}
	if len(seen) != 6 {
		t.Errorf("three mails with two pictures each have the IDs %v", seen)
	}
}

package report

import (
	"strings"
	"testing"
)

func TestLongMailsFitGmail(t *testing.T) {
	t.Parallel()
	speech := func(words string) Mail {
		return with(turnMail(), func(m *Mail) { m.Notices = []Notice{{Quote: words + "Farewell"}} })
	}
	for _, c := range []struct {
		name       string
		mail       Mail
		text, page []string
	}{
		{"200 pieces", battle(200, 40), nil, []string{"!Shortened"}},
		{"and 600 fights", battle(200, 600), []string{"Volley 0 ", "Brigade199", "!Shortened"}, []string{"Shortened", "!Volley 0 ", "Volley 599 ", "Brigade198"}},
		{"2000 pieces", battle(2000, 0), []string{"Brigade1998"}, []string{"Shortened", "Brigade0"}},
		{"one huge line", speech(strings.Repeat("<é> ", 30_000)), []string{"Farewell"}, []string{"Shortened", "Reaches 80 hexes", "rolled 7"}},
		{"many lines", speech(strings.Repeat("so there\n", 10_000)), []string{"Farewell"}, []string{"Shortened", "Reaches 80 hexes", "rolled 7"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			_, text, page := render(t, c.mail)
			says(t, text, c.text...)
			says(t, page, append(c.page, "your orders, please", "cid:map.png", "Gamble fire Archer", digest)...)
		})
	}
}

package report

import (
	"fmt"
	"strings"
	"testing"

	"adjutant/adjudicator/internal/notice"
	"adjutant/rules"
)

func TestLongMailsFitGmail(t *testing.T) {
	t.Parallel()
	speech := func(words string) Mail {
		return with(turnMail(), func(m *Mail) { m.Notices = []notice.Notice{{Quote: words + "Farewell"}} })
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

func TestAnEndlessDigestKeepsItsLatestFights(t *testing.T) {
	view := &rules.View{}
	for i := range 4000 {
		view.Events = append(view.Events, rules.Event{Kind: rules.EventFire, Text: fmt.Sprintf("Shot %d.", i), Working: strings.Repeat("roll 6 ", 12)})
	}
	_, text, html := Render(Mail{Kind: notice.KindResult, View: view})
	if len(text) > 300_000 || strings.Contains(html, "plain-text version") {
		t.Errorf("the text has %d bytes, or the HTML claims that it is whole", len(text))
	}
	says(t, text, "Shot 3999.", "!Shot 0.", "Shortened to fit")
}

func TestACutKeepsTheNewsAndDropsIdleShots(t *testing.T) {
	t.Parallel()
	m := turnMail()
	m.View.Events = append([]rules.Event{{Kind: rules.EventObjective, Turn: 2, Side: rebel, Text: "Davis takes Oak Hill."}}, m.View.Events...)
	for i := range 1500 {
		m.View.Events = append(m.View.Events, rules.Event{Kind: rules.EventFire, Turn: 2, Side: union, Text: fmt.Sprintf("Shot %d has no effect.", i), Working: "roll 1"})
	}
	_, _, page := render(t, m)
	says(t, shown(t, page), "Pettigrew to A5.11", "Archer A6.10 to A9.10", "who loses 3. 16 SP, rolled 7", "Calef routs to", "Davis cannot melee", "Davis takes Oak Hill.",
		"Reaches 80 hexes", "!Shot 0 ", `Shortened to fit. "report turn N"`, "!plain-text")
}

package adjudicator

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"adjutant/adjudicator/internal/mailout"
	"adjutant/rules"
)

// twinClubs returns two games that differ only in what one side cannot see, and orders of that side that reach for it.
func twinClubs(t *testing.T, scenario func(*Settings)) (same, other *club, side rules.Side, probes []string) {
	same, other = openClub(t, scenario), openClub(t, scenario)
	side = same.game().Waiting()[0].Side
	known := same.game().View(rules.Viewer(side), nil).Counters
	for _, u := range same.troops(side.Enemy()) {
		if len(probes) < 3 && !slices.ContainsFunc(known, func(k rules.Counter) bool { return k.Name == u.Name && k.Strength > 0 }) {
			same.shell(fmt.Sprint("set ", u.Name, " strength ", u.Strength))
			other.shell(fmt.Sprint("set ", u.Name, " strength ", u.Strength-1))
			probes = append(probes, same.troops(side)[0].Name+" move "+u.At, same.troops(side)[0].Name+" fire "+u.Name)
		}
	}
	same.reply(holders[side.Enemy()], "standing surrender ask")
	other.reply(holders[side.Enemy()], "standing surrender refuse")
	if len(same.game().Waiting()) > 1 { // The enemy's sheet can lie sealed.
		same.reply(holders[side.Enemy()], "pass")
		other.reply(holders[side.Enemy()], "auto")
	} else if probes == nil {
		t.Fatal("no enemy is hidden, so nothing is tested")
	}
	return same, other, side, probes
}

// TestMailsShowNoSecret is the engine's TestSecretsChangeNothing at the far end: two games
// differ in what one side cannot see, and every part of every mail that it can ask for is the same.
func TestMailsShowNoSecret(t *testing.T) {
	inEverySystem(t, func(t *testing.T, scenario func(*Settings)) {
		t.Parallel()
		if testing.Short() {
			t.Skip("it draws maps")
		}
		same, other, side, probes := twinClubs(t, scenario)
		want, got := same.shownTo(side, probes), other.shownTo(side, probes)
		for part := range want {
			if want[part] != got[part] {
				t.Errorf("the %s side can tell the games apart by %s", side, part)
			}
		}
		for _, part := range []string{"map.png", "-pad.html", ".json"} {
			if !strings.Contains(fmt.Sprint(slices.Collect(maps.Keys(want))), part) {
				t.Errorf("no %s was compared", part)
			}
		}
	})
}

// shownTo returns each part of the mails that a side gets for asking, but for their tickets and digests.
func (c *club) shownTo(side rules.Side, probes []string) map[string]string {
	c.out.Draw = mailout.DrawMaps
	parts := map[string]string{}
	note := func(cause string, m *sent) {
		_, html := m.Body()
		html = strings.ReplaceAll(html, m.ID, "#") // It is part of each picture's Content-ID.
		parts[cause+": subject"], parts[cause+": text"], parts[cause+": HTML"] = m.Subject, m.text, html
		for _, file := range m.Attachments {
			parts[cause+": "+file.Name] = string(file.Data)
		}
	}
	c.reply(holders[side], "json on")
	note("the prompt", c.shell("resend " + string(side))[holders[side]])
	for _, typed := range []string{"auto\ncheck", strings.Join(append(probes, "pass", "check"), "\n")} {
		note(typed, c.reply(holders[side], typed)[holders[side]])
	}
	for name, part := range parts {
		if !strings.HasSuffix(name, ".png") {
			parts[name] = random.ReplaceAllString(part, "#")
		}
	}
	return parts
}

package play

import (
	"io/fs"
	"slices"
	"strings"
	"testing"

	"adjutant/adjudicator/internal/notice"
	"adjutant/scenarios"
)

func TestLookingChangesNothing(t *testing.T) {
	c := newClub(t)
	c.want(c.send(rebel, "LOS from Pegram to Gamble?\nmap Archer\nmap Herbst Woods\nmap clean"), 0, kinds{rebel: notice.KindNotice})
	msg := c.message(rebel)
	if len(msg.CloseUps) != 2 || !slices.Contains(msg.CloseUps[0].Sees, "A13.19") || msg.CloseUps[1].Piece || !msg.Clean || !msg.Position {
		t.Errorf("the close-ups are %v, and the map is clean: %v", msg.CloseUps, msg.Clean)
	}
	if !slices.ContainsFunc(msg.Notices, func(n notice.Notice) bool { return strings.Contains(n.Text, "6 hexes") }) {
		t.Errorf("the notices are %v", msg.Notices)
	}
	if c.send(rebel, strings.Repeat("map Archer\n", 9)); len(c.message(rebel).CloseUps) != 4 {
		t.Errorf("one mail brings %d close-ups", len(c.message(rebel).CloseUps))
	}
}

func TestAMistypedLookStopsTheOrders(t *testing.T) {
	c := newClub(t)
	for _, line := range []string{"los", "los Archer", "los Archer Gambel", "los from Archer to A99.99", "map Archr"} {
		c.want(c.send(rebel, "Davis move A13.21\n"+line), 0, kinds{rebel: notice.KindRefusal})
	}
}

func TestTalkThatBeginsLikeALookStopsNothing(t *testing.T) {
	c := newClub(t)
	c.send(rebel, "Davis move A13.21\n\nMap reading was never my strong point.\nLos Angeles is hot this week.\n\nTom\nLos Angeles, CA")
	c.wantAt("Davis", "A13.21")
}

func TestPiecesNamedLikeALookKeepWorking(t *testing.T) {
	files := map[string][]byte{}
	for _, name := range []string{"mcphersons-ridge.txt", "armies/gettysburg.txt", "maps/gettysburg.txt", "charts/brigade.txt", "schedules/brigade-july-1.txt"} {
		data, err := fs.ReadFile(scenarios.FS(), name)
		if err != nil {
			t.Fatal(err)
		}
		files[name] = []byte(strings.NewReplacer("Archer", "Los", "Davis", "Map", "Pegram", "Clean").Replace(string(data)))
	}
	c := newClub(t, func(s *Settings) { s.Files = files })
	if c.send(rebel, "map Clean\nlos Los Map"); len(c.message(rebel).CloseUps) != 1 || c.message(rebel).Clean {
		t.Errorf("the close-ups are %v", c.message(rebel).CloseUps)
	}
	c.send(rebel, "Los move A13.19\nMap to A13.21")
	c.wantAt("Los", "A13.19")
	c.wantAt("Map", "A13.21")
}

package mailout

import (
	"bytes"
	"slices"
	"testing"

	"adjutant/adjudicator/internal/mapview"
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/play"
	"adjutant/adjudicator/internal/report"
	"adjutant/rules"
	"adjutant/scenarios"
)

type ones struct{}

func (ones) Roll(int) int { return 1 }

func TestWhichMapsAMessageGets(t *testing.T) {
	t.Parallel()
	must := func(err error) {
		if t.Helper(); err != nil {
			t.Fatal(err)
		}
	}
	scenario, err := rules.Open(scenarios.FS(), "mcphersons-ridge")
	must(err)
	game, _, err := scenario.Start(nil, ones{})
	must(err)
	events, err := game.Apply(rules.Confederate, []string{"Archer move A13.19"}, ones{})
	must(err)
	look, err := game.Look("confederate", "Archer")
	must(err)
	draw := func(msg play.Message, events []rules.Event) []mapview.Picture {
		pictures, err := DrawMaps(&PendingMail{msg: &msg, mail: report.Mail{Kind: notice.KindNotice, View: new(game.View("confederate", events))}})
		must(err)
		return pictures
	}
	same := func(a, b []mapview.Picture) bool {
		return slices.EqualFunc(a, b, func(a, b mapview.Picture) bool { return bytes.Equal(a.PNG, b.PNG) })
	}
	position, clean := draw(play.Message{Position: true}, events), draw(play.Message{Position: true, Clean: true}, events)
	if same(position, clean) || !same(clean, draw(play.Message{Position: true}, nil)) {
		t.Error("a clean map is not the map without its arrows")
	}
	if result := draw(play.Message{Position: true, Report: true}, events); same(result, position) {
		t.Error("a report that asks nothing has the close-ups of all his pieces")
	}
	if asked := draw(play.Message{Position: true, CloseUps: []rules.Look{look}}, events); len(asked) != 2+len(position) || asked[0].Name != "place-1.png" {
		t.Errorf("a piece's map makes %d pictures, the first of them %s", len(asked), asked[0].Name)
	}
}

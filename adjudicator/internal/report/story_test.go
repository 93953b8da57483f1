package report

import (
	"math/rand/v2"
	"strings"
	"testing"

	"adjutant/adjudicator/internal/notice"
	"adjutant/rules"
	"adjutant/scenarios"
)

func TestOneManIsSingular(t *testing.T) {
	_, text, _ := Render(Mail{Kind: notice.KindResult, Seat: rules.Viewer(union), View: &rules.View{
		Counters: []rules.Counter{{Name: "2WI", Side: union, Kind: "infantry", At: "A1", Strength: 301, Full: 302}},
		Scores:   []rules.Score{{Side: union, Lost: 1}},
		Events:   []rules.Event{{Kind: rules.EventFire, Side: rebel, Target: "2WI", Loss: 1, Text: "7TN fires."}},
	}})
	says(t, text, "you lose 1 man and the Confederates none", "Lost 1 man.")
}

func TestGunsAreNotCountedAsMen(t *testing.T) {
	_, text, _ := Render(Mail{Kind: notice.KindResult, Seat: rules.Viewer(union), View: &rules.View{
		Counters: []rules.Counter{{Name: "2WI", Side: union, Kind: "infantry", At: "A1", Full: 302}, {Name: "Hall", Side: union, Kind: "artillery", At: "A2", Full: 6}},
		Events: []rules.Event{
			{Kind: rules.EventFire, Side: rebel, Target: "2WI", Loss: 8, Text: "7TN fires."},
			{Kind: rules.EventFire, Side: rebel, Target: "Hall", Loss: 1, Text: "14TN fires."},
		},
	}})
	says(t, text, "you lose 8 men and 1 gun, and the Confederates no men.")
}

func TestStrengthIsCalledMenOnlyWhereItIs(t *testing.T) {
	t.Parallel()
	for _, s := range must(rules.List(scenarios.FS())) {
		g, _, err := must(rules.Open(scenarios.FS(), s.ID)).Start(nil, dice{rand.New(rand.NewPCG(1, 2))})
		if err != nil {
			t.Fatal(err)
		}
		view := g.View(rules.Referee, nil)
		if got := newTeller(scene{view: &view}).countsMen(); got != (s.System == "regimental") {
			t.Errorf("%s counts men: %v", s.ID, got)
		}
	}
}

func TestTheSummaryKeepsALeadersFallAndNotHisLuck(t *testing.T) {
	leader := func(name, text string, routine bool) rules.Event {
		return rules.Event{Kind: rules.EventLeader, Side: union, Units: []string{name}, Text: name + text, Routine: routine}
	}
	_, text, _ := Render(Mail{Kind: notice.KindResult, View: &rules.View{Events: []rules.Event{
		leader("Reynolds", " is killed.", false), leader("Buford", " is unhurt.", true), leader("Birney", " rides to Ward-2 in B1.1.", true),
	}}})
	for words, want := range map[string]int{"is killed": 2, "is unhurt": 1, "rides to": 1} { // The log has each once.
		if got := strings.Count(strings.Join(strings.Fields(text), " "), words); got != want {
			t.Errorf("%q is told %d times, want %d:\n%s", words, got, want, text)
		}
	}
}

func TestAnExtendedLineMovesWithItsDivision(t *testing.T) {
	story := Story(&rules.View{
		Counters: []rules.Counter{{Name: "Pender", Kind: "leader"}, {Name: "Thomas", Superior: "Pender"}, {Name: "Thomas-2", Superior: "Thomas"}},
		Events:   []rules.Event{move(1, "Thomas", "A1", "A2"), move(1, "Thomas-2", "A2", "A3")},
	})
	says(t, strings.Join(story, " "), "the Confederates move Pender.")
}

func TestTheFirstScreenSaysWhatThreatens(t *testing.T) {
	m := turnMail()
	m.Page = "https://club.example.test/seat/ridge/x?a&b"
	m.View.Objectives[0].Threats = []string{"Pettigrew"}
	m.View.Counters[1].Threats, m.View.Counters[2].Threats = []string{"Archer"}, []string{"Archer", "Pettigrew"}
	_, text, page := render(t, m)
	top, _, _ := strings.Cut(text, "[The field")
	says(t, top, "your orders, please", m.Page, "On your side, Calef routs.",
		"Threats: Pettigrew can reach Herr Ridge. Archer and Pettigrew can reach or hit Calef and Gamble. In danger: Calef (routed).")
	says(t, page, `href="https://club.example.test/seat/ridge/x?a&amp;b"`)
}

func TestASkippedOrderMayHaveBeenTheStaffs(t *testing.T) {
	m := turnMail()
	m.View.Events = []rules.Event{
		{Kind: rules.EventOrder, Turn: 2, Side: union, Label: "Staff", Text: "Staff: Gamble fire Archer."},
		{Kind: rules.EventSkipped, Turn: 2, Side: union, Text: `"Gamble fire Archer" is skipped: Archer has gone.`},
	}
	_, text, _ := render(t, m)
	says(t, text, "Skipped: 1 order on your side, as told below.", "!of yours")
}

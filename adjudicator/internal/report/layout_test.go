package report

import (
	"strings"
	"testing"
	"time"

	"adjutant/adjudicator/internal/notice"
	"adjutant/rules"
)

func TestWording(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name   string
		change func(*Mail)
		want   []string
	}{
		{"no zone", func(m *Mail) { m.Zone = nil }, []string{"by Mon 4 Jan, 13:00 UTC."}},
		{"a zone without a name", func(m *Mail) { m.Zone = time.FixedZone("+0545", 20700) }, []string{"18:45 UTC+05:45."}},
		{"no deadline", func(m *Mail) { m.Deadline = time.Time{} }, []string{"Union: your orders, please."}},
		{"paused", func(m *Mail) { m.Paused = true }, []string{"The game is paused", "!4 Jan"}},
		{"pgp", func(m *Mail) { m.Signing, m.Opening = "pgp", true }, []string{"in your reply, and sign it", "clear-signed", "!signs for you"}},
		{"dkim", func(m *Mail) { m.Signing, m.Opening = "dkim", true }, []string{"DKIM signature"}},
		{"waiting", func(m *Mail) { m.Kind, m.Prompt, m.View.Waiting = notice.KindResult, nil, []rules.Side{rebel} },
			[]string{"Nothing for you to do now. Waiting for the Confederates, due by Mon", "!How to reply"}},
		{"referee's opening", func(m *Mail) { m.Kind, m.Seat, m.Prompt, m.Opening = notice.KindNotice, rules.Referee, nil, true },
			[]string{"You are its referee", "rollback ENTRY", "Confederate forces", "!How to play", "!Decided for you"}},
		{"a notice is short", func(m *Mail) { m.Kind = notice.KindNotice }, []string{"your orders, please", "!Your forces"}},
		{"status", func(m *Mail) { m.Kind, m.Position = notice.KindNotice, true }, []string{"Your forces", "Score"}},
		{"a stranger's mail", func(m *Mail) {
			m.Kind, m.Notices = notice.KindRefusal, []notice.Notice{{Alert: true, Text: "It came from eve@example.test.\nThat is not your address."}}
		}, []string{"Not accepted", "your orders, please", "It came from eve@example.test. That is not your address."}},
		{"a check that fails", func(m *Mail) {
			m.Kind, m.Verdict = notice.KindCheck, &rules.Verdict{Faults: []*rules.Refusal{{Why: "nothing answers for Gamble", Hint: "Add a line."}}}
		}, []string{"not in order yet", "Nothing answers for Gamble. Add a line."}},
		{"a draft beyond the sheet", func(m *Mail) { m.Kind, m.Verdict, m.Draft = notice.KindCheck, verdict(), []string{"Cutler hold"} }, []string{"Cutler hold"}},
		{"an objective of no points", func(m *Mail) {
			m.View.Objectives = []rules.Objective{{Name: "Little Round Top", Holder: union}}
		}, []string{"Held by you: Little Round Top.", "!0 points)"}},
		{"points for a number of things", func(m *Mail) { m.View.Scores[0].Parts[0].Why = "2 brigades wrecked" }, []string{" for 2 brigades wrecked"}},
		{"areas", func(m *Mail) { m.View.Board.Noun = "area" }, []string{"Reaches 80 areas", "!hex"}},
		{"no board", func(m *Mail) { m.View.Board = nil }, []string{"Reaches 80 places."}},
		{"a draw", func(m *Mail) { m.Kind, m.Prompt, m.View.Outcome = notice.KindFinal, nil, &rules.Outcome{} }, []string{"The game is over: a draw."}},
		{"the seed waits for its field", func(m *Mail) { m.SeedHash = "c0ffee" }, []string{"!c0ffee", "!in history"}},
		{"a short lesson", func(m *Mail) {
			m.Opening = true
			m.View.Verbs = append(m.View.Verbs, rules.Verb{Word: "melee", Subject: "unit", Form: "UNIT melee"}, rules.Verb{Word: "line", Subject: "unit", Form: "UNIT line"},
				rules.Verb{Word: "attack", Takes: "goal", Subject: "leader", Form: "LEADER attack"}, rules.Verb{Word: "pass", Form: "pass", Help: "do nothing"})
		}, []string{"UNIT melee LEADER attack pass Do nothing.", "other order words: line.", "!UNIT line"}},
		{"attacks from one cell and from two", func(m *Mail) {
			m.View.Counters[1].Targets = []rules.Target{
				{Verb: "fire", Unit: "Heth", From: []string{"A11.11", "A7.10", "A9.10"}}, {Verb: "melee", Unit: "Heth", From: []string{"A7.10", "A9.10"}},
				{Verb: "fire", Unit: "Archer", From: []string{"A9.12"}}, {Verb: "melee", Unit: "Archer", From: []string{"A9.11"}},
			}
		}, []string{"After moving: fire or melee Heth from A9.10; fire Archer from A9.12; melee Archer from A9.11."}},
		{"guns in battery", func(m *Mail) { m.View.Counters[2].Can = []string{"limber", "hold"} }, []string{"Cannot move as it is. It may limber or hold."}},
		{"the staff's orders", func(m *Mail) {
			m.View.Events = nil
			for i, order := range []string{"Calef hold", "Gamble hold", "Buford hold"} {
				m.View.Events = append(m.View.Events, rules.Event{Kind: rules.EventOrder, Turn: min(i+1, 2), Side: union, Label: "Staff", Text: "Staff: " + order + "."})
			}
		}, []string{"Staff: Gamble hold; Buford hold.", "!Calef hold", "!What happened"}},
		{"a retreat only declared", func(m *Mail) {
			m.View.Events = []rules.Event{{Kind: rules.EventRetreat, Units: []string{"Gamble"}, Text: "Gamble declines."}}
		}, []string{"Gamble declines.", "!falls back"}},
		{"an objective that one side scores", func(m *Mail) { m.View.Objectives[0].Worth = [2]int{0, 5} },
			[]string{"Held by you: Herr Ridge (5 points to the Confederates)."}},
		{"many arrivals", func(m *Mail) {
			for range 9 {
				m.View.Arrivals = append(m.View.Arrivals, rules.Arrival{Side: union, Clock: "July 2, 6:00am", Entry: "the pike", Units: []string{"A", "B"}})
			}
		}, []string{"Yours, July 2, 6:00am: A and B by the pike.", "Yours, later: 8 more pieces by July 2, 6:00am."}},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, text, _ := render(t, with(turnMail(), c.change))
			says(t, text, c.want...)
		})
	}
}

func TestEveryKindStandsAlone(t *testing.T) {
	t.Parallel()
	for _, kind := range []notice.Kind{notice.KindTurn, notice.KindQuestion, notice.KindResult, notice.KindCheck, notice.KindRefusal, notice.KindNotice, notice.KindFinal} {
		if subject, text, _ := render(t, Mail{Kind: kind}); !strings.HasPrefix(subject, "[Adjutant] ") || len(text) < 10 {
			t.Errorf("%s: %q, %q", kind, subject, text)
		}
	}
}

func TestPromptSharesItsSubject(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"turn", "opening", "check", "refusal"} {
		if subject, _, _ := Render(samples()[name]); subject != "[ridge] Turn 2: Your orders - ticket "+ticket {
			t.Errorf("%s: %q", name, subject)
		}
	}
	if subject, _, _ := Render(Mail{Subject: "As\r\nbefore"}); subject != "As before" {
		t.Errorf("a given subject became %q", subject)
	}
}

func TestPlayersTextStaysText(t *testing.T) {
	t.Parallel()
	const nasty = "<script>alert(1)</script>\"><img src=x>&amp;\r\nBcc: eve@example.test\x1b[2J\x00\u202e\xff"
	m := with(turnMail(), func(m *Mail) {
		m.Kind, m.Game, m.Draft = notice.KindRefusal, nasty, []string{nasty}
		m.Notices = []notice.Notice{{Title: nasty, Text: nasty, Quote: nasty + strings.Repeat("é", 200), Lines: []string{nasty}}, {Alert: true, Text: nasty}}
		m.Verdict = &rules.Verdict{Lines: []rules.Line{{Text: nasty}, {Text: nasty, Refusal: &rules.Refusal{Why: nasty, Hint: nasty}}}}
		m.Pictures = []Picture{{CID: `"><i>`, Caption: nasty}}
	})
	_, text, page := render(t, m)
	says(t, text, `| <script>alert(1)</script>"><img src=x>&amp; | Bcc: | eve@example.test[2J`)
	says(t, page, "&lt;script&gt;", "&amp;amp;", "!<img src=x", "!<i>")
}

func TestSpecialMovesKeepTheirWords(t *testing.T) {
	move := func(unit, rule, text string, path ...string) rules.Event {
		return rules.Event{Kind: rules.EventMove, Side: rules.Union, Rule: rule, Units: []string{unit}, Path: path, Text: text, Routine: rule == "B-9.1"}
	}
	_, text, _ := Render(Mail{Kind: notice.KindResult, View: &rules.View{Events: []rules.Event{
		move("Devin", "B-9.1", "Devin mounts and moves to A3.", "A1", "A3"),
		move("Gamble", "H-XI.3d", "Gamble, on parole, marches to A9.", "A5", "A9"),
		move("Calef", "B-9.1", "Calef moves to A4.", "A2", "A4"),
		move("Devin", "B-12.0", "Devin advances into A6.", "A3", "A6"),
	}}})
	want := "Union moves: Devin A1 to A3; Calef A2 to A4.\nGamble, on parole, marches to A9. Devin advances into A6.\n"
	if !strings.Contains(text, want) {
		t.Errorf("no %q in:\n%s", want, text)
	}
}

func TestLongMarchesComeAfterTheFighting(t *testing.T) {
	var events []rules.Event
	var corps []rules.Counter
	for _, name := range strings.Split("ABCDEFGHIJK", "") {
		corps = append(corps, rules.Counter{Name: name, Superior: "Gibbon"})
		events = append(events, rules.Event{Kind: rules.EventMove, Turn: 2, Side: rules.Union, Units: []string{name}, Path: []string{"1", "2"}, Routine: true, Text: name + " moves to 2."})
	}
	for _, name := range []string{"Webb", "Hall"} {
		events = append(events, rules.Event{Kind: rules.EventFormation, Side: rules.Union, Units: []string{name}, Text: name + " digs in."})
	}
	_, text, _ := Render(Mail{Kind: notice.KindResult, View: &rules.View{Counters: corps, Events: append(events, rules.Event{Kind: rules.EventFire, Text: "Webb fires."})}})
	says(t, text, "Union moves, by formation: Gibbon to 2. Each")
	want := "Each of Webb and Hall digs in.\nWebb fires.\n\nMarches\n=======\nUnion moves, turn 2: A 1 to 2; B 1"
	if !strings.Contains(text, want) {
		t.Errorf("no %q in:\n%s", want, text)
	}
}

func TestALeadersFallIsNoLossOfStrength(t *testing.T) {
	_, text, _ := Render(Mail{Kind: notice.KindResult, View: &rules.View{Events: []rules.Event{
		{Kind: rules.EventFire, Side: rules.Confederate, Target: "Gamble", Loss: 2, Text: "Archer fires."},
		{Kind: rules.EventLeader, Side: rules.Union, Units: []string{"Buford"}, Loss: 1, Text: "Buford falls."},
	}}})
	says(t, text, "the Union loses 2 strength")
}

func TestFacingAndSecretLossesAreTold(t *testing.T) {
	_, text, _ := Render(Mail{Kind: notice.KindResult, Seat: rules.Viewer(rules.Union), View: &rules.View{
		Counters: []rules.Counter{
			{Name: "Cutler", Side: rules.Union, Kind: "infantry", At: "A1", Faces: &rules.Point{X: -173, Y: 100}},
			{Name: "Meredith", Side: rules.Union, Kind: "infantry", At: "A2", Faces: &rules.Point{Y: -200}},
		},
		Scores: []rules.Score{{Side: rules.Confederate, Lost: -1}},
		Events: []rules.Event{{Kind: rules.EventFire, Side: rules.Confederate, Target: "Cutler", Loss: 2, Text: "Davis fires."}},
	}})
	says(t, text, "Cutler (A1): infantry, facing NW", "Meredith (A2): infantry, facing S", "you lose 2 strength; the enemy's losses are not known")
}

func TestLessonTeachesWholeOrders(t *testing.T) {
	_, text, _ := Render(Mail{Kind: notice.KindResult, Seat: rules.Viewer(rules.Union), Opening: true, View: &rules.View{Verbs: []rules.Verb{
		{Word: "move", Takes: "goal", Subject: "unit", Form: "UNIT move HEX"},
		{Word: "rebuild", Takes: "goal", Form: "rebuild BRIGADE HEX"},
		{Word: "orders", Takes: "unit", Subject: "commander", Relays: true, Form: "COMMANDER orders LEADER ORDER"},
		{Word: "when", Takes: "goal", Subject: "order", Form: "ORDER, when UNIT"},
		{Word: "pass", Form: "pass"},
	}}})
	says(t, text, "COMMANDER orders LEADER ORDER", "the other order words: rebuild and when.")
}

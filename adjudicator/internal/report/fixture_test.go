package report

import (
	"fmt"
	"time"

	"adjutant/adjudicator/internal/notice"
	"adjutant/rules"
)

const (
	union  = rules.Union
	rebel  = rules.Confederate
	ticket = "7K3M9QX2TB4WD"
	digest = "9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08"
)

// board is twenty squares by twenty, 100 yards apart, named A<east>.<north>.
func board() *rules.Board {
	b := &rules.Board{Noun: "hex", Labels: []rules.Label{
		{Kind: "farm", Name: "Forney Farm", At: rules.Point{X: 1010, Y: 1090}},
		{Kind: "ridge", Name: "Herr Ridge", At: rules.Point{X: 800, Y: 1000}},
		{Kind: "hill", Name: "Oak Hill", At: rules.Point{X: 1900, Y: 1900}},
	}}
	for x := range 20 {
		for y := range 20 {
			b.Cells = append(b.Cells, rules.Shape{Name: fmt.Sprintf("A%d.%d", x, y), Centre: rules.Point{X: float64(100 * x), Y: float64(100 * y)}})
		}
	}
	return b
}

func around(x, y, radius int) []string {
	var cells []string
	for i := x - radius; i <= x+radius; i++ {
		for j := y - radius; j <= y+radius; j++ {
			cells = append(cells, fmt.Sprintf("A%d.%d", i, j))
		}
	}
	return cells
}

func move(turn int, unit, from, to string) rules.Event {
	return rules.Event{Kind: rules.EventMove, Turn: turn, Side: rebel, Units: []string{unit}, Path: []string{from, to}, Routine: true, Text: unit + " moves from " + from + " to " + to + "."}
}

func skirmish() []rules.Event {
	return []rules.Event{
		{Kind: rules.EventTurn, Turn: 2, Side: rebel, Text: "10:00am: the Confederate turn."},
		{Kind: rules.EventArrival, Turn: 2, Side: rebel, Units: []string{"Pettigrew"}, Path: []string{"A1.12", "A5.11"}, Text: "Pettigrew arrives."},
		move(2, "Archer", "A6.10", "A9.10"),
		{Kind: rules.EventFormation, Turn: 2, Side: rebel, Units: []string{"Archer"}, Text: "Archer forms line."},
		move(2, "Heth", "A5.10", "A8.10"),
		{Kind: rules.EventDecision, Turn: 2, Side: union, Text: "Gamble fires at Archer, under your standing order."},
		{Kind: rules.EventFire, Turn: 2, Side: union, Rule: "B-10.2", Units: []string{"Gamble"}, Target: "Archer", Loss: 3, Dice: []int{7},
			Text: "Gamble fires at Archer, who loses 3.", Working: "16 SP, rolled 7 -1 woods +1 carbines = 7: 3 lost"},
		{Kind: rules.EventMorale, Turn: 2, Side: rebel, Rule: "B-10.6a", Units: []string{"Archer"}, Dice: []int{4}, Mods: []rules.Mod{{By: -1, Why: "leader"}}, Text: "Archer holds."},
		{Kind: rules.EventMelee, Turn: 2, Side: rebel, Units: []string{"Archer"}, Target: "Calef", Loss: 1, Text: "Archer charges Calef, who loses 1.", Working: "9 SP, rolled 9: 1 lost"},
		{Kind: rules.EventRout, Turn: 2, Side: union, Units: []string{"Calef"}, Text: "Calef routs to A14.10."},
		{Kind: rules.EventSkipped, Turn: 2, Side: rebel, Rule: "B-11.1", Text: "Davis cannot melee Calef, who is no longer there."},
		{Kind: rules.EventTurn, Turn: 2, Side: union, Text: "10:00am: the Union turn."},
	}
}

func position() *rules.View {
	near := []string{"A9.9", "A9.11", "A8.9", "A8.11"}
	return &rules.View{
		Scenario: rules.Summary{Title: "McPherson's Ridge", Turns: 5, Briefing: []string{"Two brigades of cavalry must hold the ridges until the infantry comes up."},
			Options: []rules.Option{{Name: "rbm", Help: "skirmishers may retreat before melee", On: true}, {Name: "fog", Help: "strengths are secret"}}},
		Viewer: rules.Viewer(union), Turn: 2, Clock: "July 1, 10:00am", Waiting: []rules.Side{union}, Events: skirmish(), Board: board(),
		Counters: []rules.Counter{
			{Name: "Buford", Side: union, Kind: "leader", At: "A11.10", Reach: []string{"A11.10", "A12.10", "A12.11"}},
			{Name: "Gamble", Side: union, Kind: "cavalry", Depth: 1, At: "A10.10", Strength: 16, Full: 16, Morale: "7", Formation: "dismounted", Reach: around(10, 10, 4),
				Targets: []rules.Target{{Verb: "fire", Unit: "Archer", Here: true}, {Verb: "melee", Unit: "Archer", Here: true}, {Verb: "fire", Unit: "Pettigrew", From: near}}},
			{Name: "Calef", Side: union, Kind: "artillery", Depth: 1, At: "A14.10", Strength: 2, Full: 3, Morale: "7", Formation: "limbered", State: []string{"routed", "out-of-command"}},
			{Name: "Devin", Side: union, Kind: "cavalry", Depth: 1, State: []string{"eliminated"}},
			{Name: "Cutler", Side: union, Kind: "infantry", Strength: 20, Formation: "column", State: []string{"arriving"}, Entry: "A15.0", Reach: []string{"A15.0", "A15.1"}},
			{Name: "Heth", Side: rebel, Kind: "leader", At: "A8.10"},
			{Name: "Archer", Side: rebel, Kind: "infantry", Depth: 1, At: "A9.10", Strength: 9, Full: 12, Morale: "7", Formation: "line"},
			{Name: "Pettigrew", Side: rebel, Kind: "infantry", Depth: 1, At: "A5.11", State: []string{"last-seen"}},
		},
		Scores: []rules.Score{
			{Side: union, Points: 8, Parts: []rules.Mod{{By: 5, Why: "objectives"}, {By: 3, Why: "enemy losses"}}, Lost: 1100, History: 1400},
			{Side: rebel, Points: 1, Lost: -1},
		},
		Objectives: []rules.Objective{{Name: "Herr Ridge", Worth: [2]int{5, 5}, Holder: union}, {Name: "Oak Hill", Worth: [2]int{1, 1}}},
		Arrivals:   []rules.Arrival{{Side: union, Turn: 3, Clock: "July 1, 11:00am", Entry: "Emmitsburg Road (A15.0)", Units: []string{"Wadsworth", "Meredith"}}},
		Sections:   []rules.Section{{Title: "Standing orders", Lines: []string{"Retreat before melee: ask."}}},
		Verbs:      []rules.Verb{{Word: "move", Subject: "unit", Form: "UNIT move HEX...", Help: "go there by the cheapest path."}, {Word: "fire", Subject: "unit", Form: "UNIT fire ENEMY", Help: "shoot."}},
	}
}

func turnMail() Mail {
	return Mail{
		Kind: notice.KindTurn, Game: "ridge", Seat: rules.Viewer(union), Ticket: ticket, View: position(), Entry: 4, Head: digest,
		Prompt:   &rules.Prompt{Side: union, Kind: rules.PromptTurn, Title: "Your orders", Examples: []string{"Gamble fire Archer", "Cutler move A15.1"}},
		Deadline: time.Date(2027, 1, 4, 13, 0, 0, 0, time.UTC), Zone: time.FixedZone("CET", 3600),
		Pictures: []Picture{{CID: "map.png", Caption: "The field at 10:00am", Width: 1200, Height: 900}},
	}
}

func with(m Mail, change func(*Mail)) Mail {
	change(&m)
	return m
}

func verdict() *rules.Verdict {
	return &rules.Verdict{
		Lines: []rules.Line{{Number: 1, Text: "Hi Sam,"}, {Number: 2, Text: "gamble fire at archer", Reading: "Gamble fire Archer"}},
		Staff: []string{"Buford move A12.10"}, Idle: []string{"Calef", "Cutler"},
		Dropped: []rules.Line{{Text: "Calef unlimber", Refusal: &rules.Refusal{Why: "Calef is routed", Rule: "B-10.8"}}},
		Preview: []rules.Event{{Kind: rules.EventFire, Side: union, Text: "Gamble would fire at Archer.", Working: "16 SP: 1.4 lost on average, 30% to rout"}},
	}
}

// samples holds one mail of each sort.
func samples() map[string]Mail {
	dry := func(kind notice.Kind, lines ...rules.Line) Mail {
		return with(turnMail(), func(m *Mail) {
			m.Kind, m.Verdict, m.Draft = kind, verdict(), []string{"gamble fire at archer"}
			if m.Verdict.Lines = append(m.Verdict.Lines, lines...); lines != nil {
				m.Pictures, m.Verdict = nil, &rules.Verdict{Lines: m.Verdict.Lines}
			}
		})
	}
	return map[string]Mail{
		"turn": with(turnMail(), func(m *Mail) {
			m.Notices = []notice.Notice{{Title: "Your opponent says", Quote: "Good morning.\nGamble surrender"}}
		}),
		"opening": with(turnMail(), func(m *Mail) { m.Opening, m.TestGame, m.SeedHash, m.View.Events = true, true, digest, nil }),
		"question": with(turnMail(), func(m *Mail) {
			m.Kind, m.View = notice.KindQuestion, &rules.View{Turn: 2, Clock: "July 1, 7:00pm", Light: "dusk"}
			m.Prompt = &rules.Prompt{Side: union, Kind: rules.PromptQuestion, Title: "Retreat or stand?", Examples: []string{"Gamble retreat"}, Questions: []rules.Question{
				{Rule: "B-11.0b", Text: "Archer will melee Gamble.", Answers: []string{"Gamble retreat", "Gamble stand"}},
				{Text: "Calef is surrounded and must stand.", Answers: []string{"Calef stand"}},
			}}
		}),
		"check": dry(notice.KindCheck),
		"refusal": dry(notice.KindRefusal, rules.Line{Number: 3, Text: "Cutler move A19.19", Refusal: &rules.Refusal{
			Why: "that takes 8 MP and Cutler has 6", Rule: "B-9.14", Hint: "The nearest he can reach is A17.19.", Quote: "A piece spends no more than its allowance."}}),
		"observer": with(turnMail(), func(m *Mail) { m.Kind, m.Seat, m.Prompt, m.Ticket = notice.KindResult, rules.Observer, nil, "" }),
		"final": with(turnMail(), func(m *Mail) {
			m.Kind, m.Prompt, m.Seed, m.View.Events = notice.KindFinal, nil, digest, nil
			m.View.Outcome = &rules.Outcome{Winner: union, Text: "The Union wins, 8 points to 1."}
		}),
		"notice": {Kind: notice.KindNotice, Notices: []notice.Notice{{Title: "Help", Text: "You sit in no game.\nYou can send:", Lines: []string{"games       list your games", "scenarios   list the battles"}}}},
	}
}

// battle is a mail with the given numbers of pieces and of fights.
func battle(pieces, fights int) Mail {
	m := turnMail()
	gamble := m.View.Counters[1]
	for i := range pieces {
		c := gamble
		if c.Name = fmt.Sprintf("Brigade%d", i); i%2 == 1 {
			c.Side, c.Reach, c.Targets = rebel, nil, nil
		}
		m.View.Counters = append(m.View.Counters, c)
	}
	for i := range fights {
		fight := skirmish()[6]
		fight.Text, fight.Side = fmt.Sprintf("Volley %d strikes home.", i), []rules.Side{union, rebel}[i%2]
		if i%10 == 0 {
			m.View.Events = append(m.View.Events, skirmish()[0])
		}
		m.View.Events = append(m.View.Events, fight)
	}
	return m
}

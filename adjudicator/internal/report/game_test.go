package report

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"adjutant/adjudicator/internal/mapview"
	"adjutant/adjudicator/internal/notice"
	"adjutant/rules"
	"adjutant/scenarios"
)

type dice struct{ *rand.Rand }

func (d dice) Roll(sides int) int { return 1 + d.IntN(sides) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// reportOn is the mail that a seat would get after some events.
func reportOn(g *rules.Game, seat rules.Viewer, events []rules.Event) Mail {
	view := g.View(seat, events)
	m := Mail{Kind: notice.KindResult, Game: "ridge", Seat: seat, Ticket: ticket, View: &view, Head: digest, SeedHash: digest, Deadline: turnMail().Deadline}
	for _, p := range view.Prompts {
		if rules.Viewer(p.Side) == seat {
			m.Kind, m.Prompt = notice.Kind(p.Kind), &p
		}
	}
	if view.Outcome != nil {
		m.Kind, m.Seed = notice.KindFinal, digest
	}
	return m
}

// TestRealGame reads every mail of a game between two staffs.
func TestRealGame(t *testing.T) {
	t.Parallel()
	d := dice{rand.New(rand.NewPCG(1, 2))}
	g, events, err := must(rules.Open(scenarios.FS(), "mcphersons-ridge")).Start(nil, d)
	if err != nil {
		t.Fatal(err)
	}
	rolls := 0
	for step := 0; ; step++ {
		for _, seat := range []rules.Viewer{rules.Viewer(union), rules.Viewer(rebel), rules.Referee, rules.Observer} {
			m := reportOn(g, seat, events)
			m.Opening = step == 0
			t.Run(fmt.Sprintf("%02d-%s-%s", step, seat, m.Kind), func(t *testing.T) { rolls += tellsAll(t, m) })
		}
		if len(g.Waiting()) == 0 {
			break
		}
		side := g.Waiting()[0].Side
		sheet := g.Suggest(side, "staff", 1)
		verdict := g.Check(side, sheet)
		check := reportOn(g, rules.Viewer(side), verdict.Preview)
		check.Kind, check.Verdict, check.Draft = notice.KindCheck, &verdict, sheet
		t.Run(fmt.Sprintf("%02d-%s-check", step, side), func(t *testing.T) { tellsAll(t, check) })
		events = must(g.Apply(side, sheet, d))
	}
	if rolls == 0 {
		t.Error("the game had no roll to report")
	}
}

// tellsAll checks that a mail leaves out no roll, piece or answer, and returns the number of rolls.
func tellsAll(t *testing.T, m Mail) (rolls int) {
	t.Helper()
	if *keep != "" && (m.Seat == "union" || m.Opening) {
		p := must(mapview.New().Draw(*m.View, 1<<20))[0]
		m.Pictures = []Picture{{CID: p.Name, Caption: p.Caption, Width: p.Width, Height: p.Height}}
		write(t, kept(t)+".png", string(p.PNG))
	}
	_, text, page := render(t, m)
	says(t, page, "!Shortened")
	for _, e := range m.View.Events {
		if e.Working != "" {
			says(t, text, strings.TrimSuffix(clean(e.Text), "."), clean(e.Working))
		}
		rolls += len(e.Dice)
	}
	if m.Kind == notice.KindCheck {
		return 0
	}
	for _, c := range m.View.Counters {
		if c.At != "" {
			says(t, text, c.Name+" ("+c.At+"): "+c.Kind)
		}
	}
	if m.Prompt != nil {
		says(t, text, m.Prompt.Examples...)
	}
	return rolls
}

func TestRealOpeningAndRefusal(t *testing.T) {
	t.Parallel()
	g, events, err := must(rules.Open(scenarios.FS(), "mcphersons-ridge")).Start(nil, dice{rand.New(rand.NewPCG(1, 2))})
	if err != nil {
		t.Fatal(err)
	}
	m := reportOn(g, rules.Viewer(rebel), events)
	_, text, _ := Render(with(m, func(m *Mail) { m.Opening = true }))
	says(t, text, "UNIT move", "UNIT fire", "UNIT melee", "LEADER attack", "!In answer to", "Lutheran Seminary (5 points to you)")

	verdict := g.Check(rebel, []string{"Hello", "Pegram fire Gamble", "Archer move A30.19", "Davs move A13.21"})
	m.Kind, m.Verdict, m.Draft = notice.KindRefusal, &verdict, []string{"Pegram fire Gamble"}
	_, text, _ = render(t, m)
	says(t, text, `Line 3, "Archer move A30.19":`, "Rule B-", "Read as: Davis move A13.21", `Not read as orders: "Hello"`, "!With nothing to do")
}

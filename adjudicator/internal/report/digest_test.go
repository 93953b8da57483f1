package report

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"adjutant/rules"
	"adjutant/scenarios"
)

var wholeGames = flag.Int("games", 0, "how many whole games of july-1 to measure, beside the first; also digest 27 turns of gettysburg")

// staffGame has the staff play a game up to a turn. Before each prompt it calls asked, unless that is nil, with the events so far.
func staffGame(id string, seed uint64, until int, asked func(*rules.Game, rules.Prompt, []rules.Event)) (*rules.Game, []rules.Event) {
	d := dice{rand.New(rand.NewPCG(seed, 2))}
	g, events, err := must(rules.Open(scenarios.FS(), id)).Start(nil, d)
	for must(g, err); g.Outcome() == nil && (len(events) == 0 || events[len(events)-1].Turn < until); {
		prompt := g.Waiting()[0]
		if asked != nil {
			asked(g, prompt, events)
		}
		events = append(events, must(g.Apply(prompt.Side, []string{"auto"}, d))...)
	}
	return g, events
}

func TestLongDigestsInEverySystem(t *testing.T) {
	t.Parallel()
	games := map[string]int{"july-1": 8, "thunder-1": 11, "states-july-1": 8, "round-top": 8}
	if *wholeGames > 0 {
		games["gettysburg"] = 28
	}
	for id, until := range games {
		t.Run(id, func(t *testing.T) {
			t.Parallel()
			g, events := staffGame(id, 1, until, nil)
			m := reportOn(g, rules.Viewer(g.Waiting()[0].Side), events)
			_, text, page := render(t, m)
			w := newWriter(m, &document{}).chronicle
			onPage := shown(t, page)
			says(t, onPage, "Threats:", `"report turn N"`, "!plain-text")
			for _, c := range where(m.View.Counters, func(c rules.Counter) bool { return c.At != "" }) {
				says(t, onPage, c.Name+" ("+w.cellName(c.At)+"): "+c.Kind)
			}
			if strings.Index(text, "Your forces") > strings.Index(text, "What happened") {
				t.Error("the roster stands below the digest")
			}
			wantArrivals(t, w, text)
			earlier, _ := w.split()
			if len(earlier) == 0 || strings.Count(text, "\n---") > until+2 {
				t.Errorf("%d events are digested, under %d headings", len(earlier), strings.Count(text, "\n---"))
			}
			for _, e := range earlier {
				if e.Kind == rules.EventSkipped {
					says(t, text, cited(e.Text, e.Rule))
				}
			}
			for turn := 1; turn < until; turn++ {
				wantNoGhosts(t, w.over(where(m.View.Events, func(e rules.Event) bool { return e.Turn == turn })))
			}
		})
	}
}

// wantArrivals demands that each unit that came on is named under its own side, itself or by its leader, and never under the other.
func wantArrivals(t *testing.T, w chronicle, text string) {
	t.Helper()
	named := map[string]string{}
	for _, match := range regexp.MustCompile(`(\w+) arrivals[^:]*: (.*?)\.(?: |$)`).FindAllStringSubmatch(strings.Join(strings.Fields(text), " "), -1) {
		named[match[1]] += " " + match[2]
	}
	for _, e := range w.events(rules.EventArrival) {
		c := w.pieces[e.Units[0]]
		name := regexp.MustCompile(`[ (](` + e.Units[0] + `|` + cmp.Or(c.Superior, e.Units[0]) + `)([ ,;)]|$)`)
		if isUnit(c) && (!name.MatchString(named[w.whose(e.Side)]) || name.MatchString(named[w.whose(e.Side.Enemy())])) {
			t.Errorf("%s The arrivals named are %q", e.Text, named)
		}
	}
}

// wantNoGhosts demands that a unit that is destroyed does nothing more, in the story or in the log.
func wantNoGhosts(t *testing.T, w chronicle) {
	t.Helper()
	story, log := strings.Join(Story(w.view), " "), strings.Join(each(Log(w.view), func(l Line) string { return l.Text }), "\n")
	for _, end := range w.events(rules.EventEliminated) {
		name := end.Units[0]
		if fates := regexp.MustCompile(`\b` + name + `\b[^.;]* (routs?|falls? back)\b`); fates.MatchString(story) {
			t.Errorf("%s is destroyed, and the story is: %s", name, story)
		}
		_, after, _ := strings.Cut(log, end.Text)
		for _, e := range w.events(rules.EventFire, rules.EventMelee, rules.EventRout, rules.EventRetreat) {
			if slices.Contains(e.Units, name) && strings.Contains(after, e.Text) {
				t.Errorf("%q is told after %q", e.Text, end.Text)
			}
		}
	}
}

func TestTheStoryNamesWhoTookAnObjectiveLast(t *testing.T) {
	view := &rules.View{Viewer: rules.Viewer(union)}
	for _, name := range []string{"Oak Hill", "Herr Ridge", "Gettysburg"} {
		view.Objectives = append(view.Objectives, rules.Objective{Name: name, Cells: []string{name[:1]}})
		view.Events = append(view.Events, rules.Event{Kind: rules.EventObjective, Side: rebel, To: name[:1], Text: "Davis takes " + name + "."})
	}
	view.Events = append(view.Events, rules.Event{Kind: rules.EventObjective, Side: union, To: "H", Text: "Cutler takes Herr Ridge."})
	if got, want := Story(view), []string{"Cutler takes Herr Ridge.", "The Confederates take Oak Hill and Gettysburg."}; !slices.Equal(got, want) {
		t.Errorf("the story is %q", got)
	}
}

func TestADigestGoesByTheHour(t *testing.T) {
	m := turnMail()
	m.View.Events = nil
	m.View.Counters[6].Superior, m.View.Counters[7].Superior = "Heth", "Heth"
	for turn := 1; turn <= 9; turn++ {
		m.View.Clocks = append(m.View.Clocks, fmt.Sprintf("July 1, %d:%02dam", 7+(turn-1)/2, (turn-1)%2*30))
		m.View.Events = append(m.View.Events, rules.Event{Kind: rules.EventTurn, Turn: turn, Text: fmt.Sprint("Game turn ", turn)},
			move(turn, "Archer", "A0.0", fmt.Sprintf("A%d.10", turn)), move(turn, "Pettigrew", "A0.0", fmt.Sprintf("A%d.11", turn)))
		if turn > 4 {
			m.View.Events = append(m.View.Events, rules.Event{Kind: rules.EventFire, Turn: turn, Side: union, Units: []string{"Gamble"}, Target: "Archer", Loss: turn, Text: fmt.Sprint("Volley ", turn)})
		}
	}
	_, text, _ := render(t, m)
	says(t, text, "Turns 1 to 4, July 1, 7:00am --", "-- Confederate moves: Heth to A4.10. Turns 5 to 6, July 1, 9:00am",
		"Heth to A6.10 (Herr Ridge). Fighting: Gamble against Heth. Confederate losses: Archer 11. Turns 7 to 8, July 1, 10:00am", "!Volley 8", "Game turn 9", "Volley 9")
}

// TestBriefReports reads each player's reports of july-1, as they come when the staff writes every sheet.
func TestBriefReports(t *testing.T) {
	t.Parallel()
	lengths := map[string][]int{}
	for seed := range uint64(*wholeGames + 1) {
		told := map[rules.Side]int{}
		staffGame("july-1", seed+1, 99, func(g *rules.Game, p rules.Prompt, events []rules.Event) {
			m := reportOn(g, rules.Viewer(p.Side), events[told[p.Side]:])
			told[p.Side], m.Page = len(events), "https://club.example.test/seat/ridge/secret"
			var text string
			for _, length := range []string{"full", "brief"} {
				m.Brief = length == "brief"
				_, text, _ = Render(m)
				kind := length + " " + string(p.Kind)
				lengths[kind] = append(lengths[kind], strings.Count(text, "\n"))
			}
			for _, e := range newWriter(m, &document{}).chronicle.events(rules.EventSkipped) {
				says(t, text, cited(e.Text, e.Rule))
			}
			for _, q := range p.Questions {
				if len(q.Answers) > 1 {
					says(t, text, q.Answers...)
				}
			}
			for _, c := range m.View.Counters {
				if p.Kind == rules.PromptTurn && c.At != "" && (c.Side == p.Side || isUnit(c)) {
					says(t, text, c.Name+" ("+c.At+")")
				}
			}
		})
	}
	for kind, lines := range lengths {
		slices.Sort(lines)
		median, worst := lines[len(lines)/2], slices.Max(lines)
		t.Logf("%d %ss: median %d lines, worst %d", len(lines), kind, median, worst)
		// A turn is to fit in about 60 lines. A question keeps all its answers, however many.
		if kind == "brief turn" && (median > 60 || worst > 72) {
			t.Errorf("brief turns have %d lines at the median and %d at worst", median, worst)
		}
	}
}

func TestABriefReportKeepsWhatMustBeAnswered(t *testing.T) {
	m := with(samples()["question"], func(m *Mail) {
		m.Brief, m.Verdict, m.Draft, m.View = true, verdict(), []string{"Calef stand"}, position()
		m.Prompt.Notes = []string{"The turn goes on once you answer."}
		m.View.Sections = append(m.View.Sections, rules.Section{Title: "Orders for later", Lines: []string{"turn 4: Gamble move A1.1"}})
		m.View.Events = append(m.View.Events, rules.Event{Kind: rules.EventEdit, Turn: 2, Text: "The referee moves Calef."},
			rules.Event{Kind: rules.EventNote, Turn: 2, Side: union, Text: "The staff hands the command back."})
	})
	_, text, page := Render(m)
	for _, part := range []string{text, shown(t, page)} {
		says(t, part, "Archer will melee Gamble (B-11.0b). Gamble retreat Gamble stand", "The turn goes on once you answer.", "Your draft", `Not read as orders: "Hi Sam,"`,
			"Read as: Gamble fire Archer", "Davis cannot melee Calef", "Orders for later: turn 4: Gamble move A1.1", "The referee moves Calef.", "hands the command back", "!rolled 7")
	}
	says(t, page, "cid:map.png")
}

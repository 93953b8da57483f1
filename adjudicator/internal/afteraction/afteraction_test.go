package afteraction

import (
	"flag"
	"fmt"
	"html"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/mapview"
	"adjutant/rules"
	"adjutant/scenarios"
)

var (
	pages = flag.String("pages", "", "a folder in which to leave the reports, with real maps")
	ids   = flag.String("scenarios", "mcphersons-ridge,states-july-1,round-top,thunder-8", "the scenarios to report on")
)

type dice struct{ *rand.Rand }

func (d dice) Roll(sides int) int { return 1 + d.IntN(sides) }

// A fight is a game that keeps what a journal would.
type fight struct {
	*testing.T
	Battle
	game   *rules.Game
	dice   dice
	states [][]byte
}

func begin(t *testing.T, id string) *fight {
	s, err := rules.Open(scenarios.FS(), id)
	if err != nil {
		t.Fatal(err)
	}
	f := &fight{T: t, dice: dice{rand.New(rand.NewPCG(1, 2))}}
	f.Scenario, f.Position = s, func(n int) (*rules.Game, error) { return s.Resume(f.states[n]) }
	f.Draw = func(rules.View, int) (mapview.Picture, error) {
		return mapview.Picture{PNG: []byte(strings.Repeat("\xfb\xef\xbe", 400))}, nil // all "+" in base64
	}
	if *pages != "" {
		f.Draw = mapview.New().Overview
	}
	var events []rules.Event
	f.game, events, err = s.Start(nil, f.dice)
	f.record(journal.Start, "", nil, events, err)
	return f
}

func (f *fight) record(kind journal.Kind, side rules.Side, orders []string, events []rules.Event, err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
	state, _ := f.game.MarshalBinary()
	entry := &journal.Entry{Public: journal.Public{Number: len(f.states), Kind: kind, Side: side}, Private: &journal.Private{Orders: orders}}
	f.states, f.Entries = append(f.states, state), append(f.Entries, journal.EntryEvents{Entry: entry, Events: events})
}

func (f *fight) order(side rules.Side, lines ...string) {
	f.Helper()
	events, err := f.game.Apply(side, lines, f.dice)
	f.record(journal.Orders, side, lines, events, err)
}

func (f *fight) edit(line string) {
	f.Helper()
	events, err := f.game.Edit(line, f.dice)
	f.record(journal.Edit, "", []string{line}, events, err)
}

func (f *fight) playOut() {
	for f.game.Outcome() == nil {
		side := f.game.Waiting()[0].Side
		f.order(side, f.game.Suggest(side, "staff", 1)...)
	}
}

func (f *fight) write(room int) string {
	f.Helper()
	page, err := Write(f.Battle, room)
	if err != nil || len(page) > room {
		f.Fatalf("%d bytes in room for %d: %v", len(page), room, err)
	}
	return string(page)
}

// turnOf returns the text of one turn's chapter.
func turnOf(page string, turn int) string {
	_, chapter, _ := strings.Cut(page, fmt.Sprintf(`<h3 id="turn-%d">`, turn))
	chapter, _, _ = strings.Cut(chapter, "<h3 ")
	return html.UnescapeString(chapter)
}

var fetches = regexp.MustCompile(`<script|<link|href=|url\(|src="[^d]`)

func TestEveryTurnIsToldWithBothSidesOrdersAndSecrets(t *testing.T) {
	for id := range strings.SplitSeq(*ids, ",") {
		t.Run(id, func(t *testing.T) {
			t.Parallel()
			f := begin(t, id)
			f.playOut()
			page := f.write(2_500_000)
			if *pages != "" {
				if err := os.WriteFile(filepath.Join(*pages, id+".html"), []byte(page), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			if found := fetches.FindString(page); found != "" {
				t.Errorf("the page needs something outside it: %s", found)
			}
			turns := f.game.View(rules.Referee, nil).Turn
			if maps, charts := strings.Count(page, "<img "), strings.Count(page, "<polyline"); maps < min(turns, 12) || charts != 4 || strings.Count(page, " games in 100") != 2 {
				t.Errorf("%d maps of %d turns, and %d lines on charts; or a side's luck is missing", maps, turns, charts)
			}
			f.wantSecretsInTheirTurns(page, turns)
		})
	}
}

func (f *fight) wantSecretsInTheirTurns(page string, turns int) {
	told := map[int]string{}
	for turn := 1; turn <= turns; turn++ {
		if told[turn] = turnOf(page, turn); told[turn] == "" {
			f.Fatalf("turn %d has no chapter", turn)
		}
	}
	for _, entry := range f.Entries {
		for _, e := range entry.Events {
			secret := e.Side != "" && e.SeenBy(rules.Referee) && !e.SeenBy(rules.Viewer(e.Side.Enemy()))
			if secret && e.Turn > 0 && !strings.Contains(told[e.Turn], e.Text) {
				f.Fatalf("turn %d lacks the secret %q", e.Turn, e.Text)
			}
		}
	}
}

func TestOrdersStandInTheirTurnAndNothingPrivateIsShown(t *testing.T) {
	f := begin(t, "mcphersons-ridge")
	f.order(rules.Confederate, "Archer move A13.19")
	f.order(rules.Union, "pass")
	f.order(rules.Confederate, "Davis move A11.20")
	typed := f.Entries[len(f.Entries)-1]
	typed.Rules, typed.Private.Orders[0] = "1", "Davis move A11.20 # <b>as</b> agreed with lee@example.test, 7K3M9QX2TB4WD, at https://club.example.test/p/secret"
	f.edit("end draw")
	page := f.write(1_000_000)
	if one, two := turnOf(page, 1), turnOf(page, 2); !strings.Contains(one, "Archer move A13.19") || !strings.Contains(two, "Davis move A11.20") || strings.Contains(one, "Davis move A11.20") {
		t.Errorf("turn 1:\n%s\nturn 2:\n%s", one, two)
	}
	if !strings.Contains(page, "&lt;b&gt;as&lt;/b&gt; agreed with") {
		t.Error("the remark is missing, or is not text")
	}
	for _, private := range []string{"example.test", "7K3M9QX2TB4WD", "/secret"} {
		if strings.Contains(page, private) {
			t.Errorf("the page holds %q", private)
		}
	}
}

func TestAGameThatEndsAtOnceOrInOneEntryIsTold(t *testing.T) {
	f := begin(t, "mcphersons-ridge")
	f.edit("end draw")
	if page := f.write(1_000_000); turnOf(page, 1) == "" {
		t.Error("the first turn has no chapter")
	}
	f = begin(t, "mcphersons-ridge")
	f.order(rules.Confederate, "auto until end")
	f.order(rules.Union, "auto until end")
	if page := f.write(1_000_000); !strings.Contains(page, "Turns 1 to 5") {
		t.Errorf("got:\n%s", turnOf(page, 1))
	}
}

func TestLessRoomLeavesOutDetailAndSaysSo(t *testing.T) {
	f := begin(t, "mcphersons-ridge")
	f.playOut()
	page := f.write(24_000)
	if strings.Contains(page, "Blow by blow") || !strings.Contains(page, "leaves out") || !strings.Contains(turnOf(page, 5), "<img ") || strings.Count(page, "<img ") > 2 {
		t.Errorf("want no log, a note of that, and the last turn's map:\n%s", turnOf(page, 5))
	}
	if _, err := Write(f.Battle, 1000); err == nil {
		t.Error("a report was written in 1,000 bytes")
	}
}

func TestLuckIsThePlaceOnTheNormalCurve(t *testing.T) {
	// 100 fair six-sided dice sum to 350, with a standard deviation of 17.08. One deviation above is the 84th percentile.
	for _, test := range []struct {
		total int
		low   bool
		beats int
		word  string
	}{{350, false, 50, "ordinary luck"}, {367, false, 84, "lucky"}, {367, true, 16, "unlucky"}, {600, false, 99, "very lucky"}} {
		got := luckOf([]rules.Luck{{Side: rules.Union, Faces: 6, Dice: 100, Total: test.total, Low: test.low}})
		if len(got) != 1 || got[0].Beats != test.beats || got[0].Verdict() != test.word {
			t.Errorf("%+v: got %+v", test, got)
		}
	}
}

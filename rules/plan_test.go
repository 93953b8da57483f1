package rules_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"adjutant/rules"
)

// page is a sheet that is made by taps.
type page struct {
	*testing.T
	game  *rules.Game
	side  rules.Side
	lines []string
	piece string
}

// openPage starts a scenario, and passes until it is a side's turn.
func openPage(t *testing.T, id string, side rules.Side, lines ...string) *page {
	p := &page{T: t, game: startScenario(t, id, randDice{rand.New(rand.NewPCG(1, 1))}), side: side, lines: lines}
	for !slices.ContainsFunc(p.game.Waiting(), func(w rules.Prompt) bool { return w.Side == side && w.Kind == rules.PromptTurn }) {
		p.send(p.game.Waiting()[0].Side, "auto")
	}
	return p
}

func (p *page) send(side rules.Side, lines ...string) {
	p.Helper()
	if _, err := p.game.Apply(side, lines, randDice{rand.New(rand.NewPCG(1, 1))}); err != nil {
		p.Fatal(err)
	}
}

func (p *page) plan() rules.Plan { return p.game.Plan(p.side, p.lines, p.piece) }

// find returns the choice for a tap: a button, a cell, a unit, or "button: object".
func (p *page) find(tap string) (c rules.Choice, object string, found bool) {
	label, object, asks := strings.Cut(tap, ": ")
	if !asks {
		object = tap
	}
	for _, c := range p.plan().Choices {
		takes := c.Anywhere || slices.Contains(c.Cells, object) || slices.Contains(c.Units, object)
		if asks && c.Label == label && takes || !asks && c.Ask == "" && (c.Label == label || takes) {
			return c, object, true
		}
	}
	return c, "", false
}

func (p *page) tap(piece string, taps ...string) *page {
	p.Helper()
	p.piece = piece
	for _, tap := range taps {
		c, object, found := p.find(tap)
		if !found {
			p.Fatalf("%s is not offered %q after %q", piece, tap, p.lines)
		}
		p.lines = take(p.lines, c, object)
	}
	return p
}

func (p *page) wantSheet(want ...string) {
	p.Helper()
	if err := p.plan().Verdict.Err(); err != nil || !slices.Equal(p.lines, want) {
		p.Errorf("the sheet is %q, and should be %q: %v", p.lines, want, err)
	}
}

func (p *page) wantNo(taps ...string) {
	p.Helper()
	for _, tap := range taps {
		if c, _, found := p.find(tap); found {
			p.Errorf("%s is offered %q after %q: %q", p.piece, tap, p.lines, c.Text)
		}
	}
}

func (p *page) planned(name string) rules.Planned {
	pieces := p.plan().Pieces
	if i := slices.IndexFunc(pieces, func(piece rules.Planned) bool { return piece.Name == name }); i >= 0 {
		return pieces[i]
	}
	return rules.Planned{}
}

func (p *page) counter(name string) rules.Counter {
	all := padView(p.game, p.side, nil).Counters
	return all[slices.IndexFunc(all, func(c rules.Counter) bool { return c.Name == name })]
}

func TestALaterTapReplacesWhatItContradicts(t *testing.T) {
	t.Parallel()
	const ridge, thunder = "mcphersons-ridge", "thunder-1"
	for _, c := range []struct {
		id, piece, taps, want string
	}{
		{ridge, "Archer", "A14.19; A15.19", "Archer move A15.19"},
		{ridge, "Archer", "A15.19; Gamble; hold", "Archer hold"},
		{ridge, "Archer", "hold; A15.19; Gamble", "Archer move A15.19, fire Gamble"},
		{ridge, "Archer", "A15.19; melee Gamble; fire Gamble", "Archer move A15.19, fire Gamble, melee Gamble"},
		{ridge, "Archer", "A15.19; Gamble; advance; A11.19", "Archer move A11.19"},
		{ridge, "Archer", "A11.19; column first", "Archer column, move A11.19"},
		{ridge, "Archer", "column; A11.19", "Archer column, move A11.19"},
		{ridge, "Heth", "attack: Gamble; defend: Herr Ridge", "Heth defend Herr Ridge"},
		{thunder, "Reynolds", "orders: Buford; defend: Cemetery Hill; march: Seminary Ridge", "Reynolds orders Buford, march Seminary Ridge"},
		{thunder, "Reynolds", "defend: Cemetery Hill; orders: Buford", "Reynolds orders Buford, defend Cemetery Hill"},
		{thunder, "Reynolds", "orders: Buford; written; defend: Cemetery Hill; oral", "Reynolds orders Buford, defend Cemetery Hill, oral"},
		{thunder, "Reynolds", "orders: Buford; defend: Cemetery Hill; orders: Buford; march: Seminary Ridge", "Reynolds orders Buford, march Seminary Ridge"},
		{thunder, "Wadsworth", "attack: Herr Ridge; initiative", "Wadsworth initiative, attack Herr Ridge"},
		{thunder, "Wadsworth", "initiative; attack: Herr Ridge", "Wadsworth initiative, attack Herr Ridge"},
	} {
		side := rules.Confederate
		if c.id == thunder {
			side = rules.Union
		}
		t.Run(c.taps, func(t *testing.T) {
			openPage(t, c.id, side).tap(c.piece, strings.Split(c.taps, "; ")...).wantSheet(c.want)
		})
	}
}

func TestAnOrderReplacesAnotherLinesToTheSameReceiver(t *testing.T) {
	t.Parallel()
	p := openPage(t, "thunder-1", rules.Union, "Buford defend Cemetery Hill")
	p.tap("Reynolds", "orders: Buford", "march: Seminary Ridge").wantSheet("Reynolds orders Buford, march Seminary Ridge")
}

func TestATapKeepsTheOtherOrdersOfATypedLine(t *testing.T) {
	t.Parallel()
	p := openPage(t, "mcphersons-ridge", rules.Confederate, "Good luck!", "Archer and Davis hold", "next turn: Archer column")
	p.tap("Archer", "A15.19").wantSheet("Good luck!", "Archer move A15.19", "Davis hold", "next turn: Archer column")
}

func TestAPlanShowsWhereASheetLeavesThePieces(t *testing.T) {
	t.Parallel()
	p := openPage(t, "mcphersons-ridge", rules.Confederate, "", "Archer move A15.19, fire Gamble")
	archer := p.planned("Archer")
	if archer.At != "A15.19" || !slices.Equal(archer.Lines, []int{2}) || !strings.Contains(strings.Join(archer.Notes, ""), "%") {
		t.Errorf("Archer is %+v", archer)
	}
	if arrows := p.plan().Arrows; !slices.ContainsFunc(arrows, func(a rules.Arrow) bool { return a.Kind == rules.EventFire }) {
		t.Errorf("the arrows are %v", arrows)
	}
	if p.piece = "Gamble"; len(p.plan().Choices) > 0 {
		t.Error("an enemy has choices")
	}
}

func TestAfterAPauseOnlyTheRestOfTheTurnIsOffered(t *testing.T) {
	t.Parallel()
	p := openPage(t, "mcphersons-ridge", rules.Confederate)
	p.send(rules.Union, "standing fire hold")
	p.send(p.side, "Archer move A15.19, fire Gamble, melee Gamble", "pause after movement")
	davis := p.counter("Davis")
	if p.piece = "Davis"; len(davis.Reach)+len(davis.Ways) > 0 || slices.ContainsFunc(slices.Concat(davis.Choices, p.plan().Choices), func(c rules.Choice) bool { return c.Kind == "move" }) {
		t.Errorf("Davis is offered a move: %v %v", davis.Reach, davis.Ways)
	}
	const ordered = "Archer fire Gamble, melee Gamble"
	if archer, offline := p.planned("Archer"), newPadLine(p.counter("Archer")).String(); archer.Order != ordered || !archer.Kept || offline != ordered {
		t.Errorf("Archer's line is %+v, and %q on the pad", archer, offline)
	}
	p.tap("Archer", "fire Gamble").wantSheet("Archer melee Gamble")
	p.tap("Archer", "melee Gamble")
	if plan := p.plan(); plan.Verdict.Err() != nil || len(plan.Arrows) > 0 {
		t.Errorf("%q still attacks: %v %v", p.lines, plan.Arrows, plan.Verdict.Err())
	}
}

func TestAMoveAllowsForTheEarlierLines(t *testing.T) {
	t.Parallel()
	for _, c := range [][5]string{
		{"bufords-stand", "7TN", "J12.14", "Archer", "J12.14"},      // a leader goes with his unit
		{"mcphersons-ridge", "Archer", "A14.19", "Davis", "A12.19"}, // a hex is vacated
	} {
		p := openPage(t, c[0], rules.Confederate).tap(c[3])
		if p.wantNo(c[4]); !slices.ContainsFunc(p.counter(c[3]).Choices, func(o rules.Choice) bool { return o.Unsure && slices.Contains(o.Cells, c[4]) }) {
			t.Errorf("the pad does not let %s try %s", c[3], c[4])
		}
		p.tap(c[1], c[2]).tap(c[3], c[4]).wantSheet(c[1]+" move "+c[2], c[3]+" move "+c[4])
	}
}

func TestFacingNeedsMovementAndDecidesFire(t *testing.T) {
	t.Parallel()
	p := openPage(t, "bufords-stand", rules.Confederate)
	p.tap("7TN", "J13.14").wantNo("face N", "face NW")
	pad := newPadLine(p.counter("7TN"))
	for _, c := range pad.piece.Choices {
		if c.Kind == "move" && strings.Contains(asJSON(t, c.Set), "skirmish") || c.Label == "face" && slices.Contains(c.From, "J13.14") && c.When[200] == "" {
			t.Errorf("the pad offers %+v", c)
		}
	}
	p.tap("7TN", "J12.14", "fire 8IL").wantSheet("7TN move J12.14, fire 8IL")
	p.tap("7TN", "face NW").wantSheet("7TN move J12.14, face nw")
	p.wantNo("fire 8IL")
}

func TestAStacksFireLimitIsWarnedOf(t *testing.T) {
	t.Parallel()
	p := openPage(t, "bufords-stand", rules.Confederate).tap("7TN", "J12.14", "fire 8IL").tap("14TN", "J12.14")
	if p.wantNo("fire 8IL"); !strings.Contains(strings.Join(p.planned("14TN").Notes, " "), "fire 8IL") {
		t.Errorf("14TN has the notes %q", p.planned("14TN").Notes)
	}
}

func TestAUnitThatJoinsAFriendIsOfferedFire(t *testing.T) {
	t.Parallel()
	p := openPage(t, "bufords-stand", rules.Union)
	cell := p.counter("8IL").At
	p.tap("12IL", cell)
	fires := func(c rules.Choice) bool {
		return c.Kind == "attack" && c.Ask == "" && (c.From == nil || slices.Contains(c.From, cell))
	}
	if !slices.ContainsFunc(p.plan().Choices, fires) || !slices.ContainsFunc(p.counter("12IL").Choices, fires) {
		t.Error("12IL is offered no fire")
	}
}

// A forced march adds 2 MP (C-18.0b).
func TestHasteLightsMoreHexes(t *testing.T) {
	t.Parallel()
	lit := func(choices []rules.Choice) (n int) {
		for _, c := range choices {
			if c.Kind == "move" && !c.Extra {
				n += len(c.Cells)
			}
		}
		return n
	}
	p := openPage(t, "thunder-1", rules.Union).tap("Cutler")
	pad := newPadLine(p.counter("Cutler"))
	live, offline := lit(p.plan().Choices), lit(pad.offered())
	pad.take(pad.offered()[slices.IndexFunc(pad.offered(), func(c rules.Choice) bool { return c.Label == "hasten" })], "")
	if p.tap("Cutler", "hasten"); lit(p.plan().Choices) <= live || lit(pad.offered()) <= offline {
		t.Errorf("%d hexes became %d, and on the pad %d became %d", live, lit(p.plan().Choices), offline, lit(pad.offered()))
	}
}

func TestAnOverlongLineIsOfferedOnlyUndo(t *testing.T) {
	t.Parallel()
	p := openPage(t, "mcphersons-ridge", rules.Confederate, slices.Repeat([]string{"Archer column, line"}, 13)...).tap("Archer")
	if notes := p.planned("Archer").Notes; len(p.plan().Choices) != 1 || !strings.Contains(strings.Join(notes, " "), "24 steps") {
		t.Errorf("there are %d choices, and the notes %q", len(p.plan().Choices), notes)
	}
	p.tap("Archer", "Undo").wantSheet()
}

// A line from before a pause goes first, and goes last once it is written out again.
func TestAChoiceThatReordersAKeptMoveIsUnsure(t *testing.T) {
	t.Parallel()
	p := openPage(t, "mcphersons-ridge", rules.Confederate)
	p.send(p.side, "Archer move A15.19", "pause after artillery")
	p.tap("Heth", "A15.19").tap("Archer")
	for _, c := range p.plan().Choices {
		if err := p.game.Check(p.side, take(p.lines, c, "A14.19")).Err(); err != nil && !c.Unsure && !c.Partial && !strings.Contains(c.Text, "{}") {
			t.Errorf("%q is offered as legal: %v", c.Text, err)
		}
	}
	if c, _, found := p.find("hold"); !found || !c.Unsure {
		t.Errorf("hold, which would leave Heth alone, is offered as %+v", c)
	}
}

func TestOnThePadHoldAndAMoveReplaceEachOther(t *testing.T) {
	t.Parallel()
	pad := newPadLine(openPage(t, "mcphersons-ridge", rules.Confederate).counter("Archer"))
	for _, c := range [][2]string{{"hold", "hold"}, {"column", "column"}, {"hold", "hold"}, {"A14.19", "move A14.19"}, {"hold", "hold"}} {
		offered := pad.offered()
		pad.take(offered[slices.IndexFunc(offered, func(o rules.Choice) bool { return o.Label == c[0] || slices.Contains(o.Cells, c[0]) })], c[0])
		if got := pad.String(); got != "Archer "+c[1] {
			t.Fatalf("after %q the line is %q", c[0], got)
		}
	}
}

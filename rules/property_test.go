package rules_test

import (
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"adjutant/rules"
	"adjutant/scenarios"
)

var (
	soak = flag.Int("soak", 0, "play this many random games of each scenario to the end")
	seed = flag.Uint64("seed", 1, "the seed of the first random game")
)

// effort limits a run without -soak: it is the prompts played in one scenario, times its pieces.
const effort = 1200

// openAll opens the built-in scenarios once for all the tests that share them.
var openAll = sync.OnceValues(func() ([]*rules.Scenario, error) {
	summaries, err := rules.List(scenarios.FS())
	all := make([]*rules.Scenario, len(summaries))
	for i := 0; i < len(all) && err == nil; i++ {
		all[i], err = rules.Open(scenarios.FS(), summaries[i].ID)
	}
	return all, err
})

// builtIn returns the n shortest scenarios of each system: under -short only one, and under -soak all.
func builtIn(t testing.TB, n int) []*rules.Scenario {
	all, err := openAll()
	if err != nil || len(all) == 0 {
		t.Fatalf("there are %d scenarios: %v", len(all), err)
	}
	if testing.Short() {
		n = 1
	}
	seen := map[string]int{}
	return slices.DeleteFunc(slices.Clone(all), func(s *rules.Scenario) bool {
		seen[s.Summary().System]++
		return seen[s.Summary().System] > n && *soak == 0
	})
}

// TestRandomPlay checks the properties that every rule system must have. In every second game the referee makes edits
// too.
func TestRandomPlay(t *testing.T) {
	t.Parallel()
	for _, s := range builtIn(t, 3) {
		for n := range uint64(max(2, *soak)) {
			t.Run(fmt.Sprint(s.Summary().ID, "/seed", *seed+n), func(t *testing.T) {
				t.Parallel()
				newTrial(t, s, *seed+n).play()
			})
		}
	}
}

// trial is one random game, played twice: once in memory, and once from its
// stored state at every prompt, with no check or view in between.
type trial struct {
	*testing.T
	chooser
	scenario      *rules.Scenario
	game, resumed *rules.Game
	dice          seededDice
	edits         bool
	log           []string
}

func newTrial(t *testing.T, s *rules.Scenario, seed uint64) *trial {
	tr := &trial{T: t, chooser: chooser{rand.New(rand.NewPCG(seed, 1))}, scenario: s, edits: seed%2 == 0}
	tr.dice.source.Seed(seed, 2)
	t.Cleanup(func() {
		if t.Failed() {
			t.Log("the latest steps:\n" + strings.Join(tr.log[max(0, len(tr.log)-6):], "\n"))
		}
	})
	options, same := tr.options(s), tr.dice
	var err error
	if tr.game, _, err = s.Start(options, &tr.dice); err != nil {
		t.Fatal(err)
	}
	tr.resumed, _, _ = s.Start(options, &same)
	t.Log("options:", options)
	return tr
}

func (tr *trial) play() {
	truth := tr.game.View(rules.Referee, nil)
	// No turn needs nearly so many prompts, so a game that gets to them is stuck.
	stuck := 200 * len(truth.Counters)
	for spent, inTurn := 0, 0; tr.game.Outcome() == nil && (spent < effort || *soak > 0); spent += len(truth.Counters) {
		waiting := tr.game.Waiting()
		if inTurn++; len(waiting) == 0 || inTurn > stuck {
			tr.Fatalf("the game is stuck in turn %d, waiting for %v", truth.Turn, waiting)
		}
		edited := tr.edits && tr.IntN(4) == 0
		if edited {
			line := tr.edit(truth)
			_ = tr.both(line, func(g *rules.Game, d rules.Dice) ([]rules.Event, error) { return g.Edit(line, d) })
		} else {
			tr.answer(pick(tr.chooser, waiting))
		}
		before := truth
		if truth = tr.game.View(rules.Referee, nil); truth.Turn != before.Turn {
			inTurn = 0
		}
		tr.checkInvariants(before, truth, edited)
	}
	if over := tr.game.Outcome() != nil; over != (len(tr.game.Waiting()) == 0) {
		tr.Errorf("the outcome is %v, and the game waits for %v", tr.game.Outcome(), tr.game.Waiting())
	}
}

func (tr *trial) state(g *rules.Game) []byte {
	state, err := g.MarshalBinary()
	if err != nil {
		tr.Fatal(err)
	}
	return state
}

// both makes one change to the game and to its resumed copy, which must come out the same.
func (tr *trial) both(what string, change func(*rules.Game, rules.Dice) ([]rules.Event, error)) error {
	tr.log = append(tr.log, what)
	before, same := tr.state(tr.resumed), tr.dice
	if !bytes.Equal(tr.state(tr.game), before) {
		tr.Fatal("a check, a view or a suggestion changed the game")
	}
	var err error
	if tr.resumed, err = tr.scenario.Resume(before); err != nil {
		tr.Fatal(err)
	}
	events, err := change(tr.game, &tr.dice)
	again, _ := change(tr.resumed, &same)
	switch after := tr.state(tr.game); {
	case !reflect.DeepEqual(events, again) || same != tr.dice:
		tr.Fatalf("the resumed game told\n%v\nand the other\n%v", again, events)
	case !bytes.Equal(after, tr.state(tr.resumed)):
		tr.Fatalf("the resumed game became\n%s\nand the other\n%s", tr.state(tr.resumed), after)
	case err != nil && !bytes.Equal(after, before):
		tr.Fatalf("the game changed, though it said %v", err)
	}
	return err
}

func (tr *trial) answer(p rules.Prompt) {
	v := tr.game.View(rules.Viewer(p.Side), nil)
	tr.checkOffers(v)
	lines, extras := tr.sheet(tr.game, p, v)
	tr.passes(p.Side, "a suggestion", lines...)
	if all := slices.Concat(lines, extras); tr.game.Check(p.Side, all).Err() == nil {
		lines = all
	}
	for range 3 {
		i := tr.IntN(len(lines))
		if branched := slices.Concat(lines[:i], tr.branch(lines[i], v), lines[i+1:]); tr.IntN(2) == 0 {
			if verdict := tr.game.Check(p.Side, branched); verdict.Err() == nil && verdict.Answers {
				lines = branched
			}
		}
	}
	what := fmt.Sprint(p.Side, " ", p.Title, ": ", strings.Join(lines, " | "))
	if err := tr.both(what, func(g *rules.Game, d rules.Dice) ([]rules.Event, error) { return g.Apply(p.Side, lines, d) }); err != nil {
		tr.Fatalf("a sheet that passed its check was refused: %v", err)
	}
	if slices.ContainsFunc(tr.game.Waiting(), func(open rules.Prompt) bool { return open.ID == p.ID }) {
		tr.Fatal("the prompt is still open after its answer")
	}
}

func (tr *trial) passes(side rules.Side, what string, lines ...string) {
	tr.Helper()
	if v := tr.game.Check(side, lines); v.Err() != nil || !v.Answers {
		tr.Fatalf("%s does not answer the prompt %q: %q\n%v", what, tr.game.Waiting()[0].Title, lines, v.Err())
	}
}

func hasLaterOrders(v rules.View) bool {
	return slices.ContainsFunc(v.Sections, func(s rules.Section) bool { return s.Title == "Orders for later" })
}

// checkOffers checks what a view offers its player: the examples, every answer
// to every question, and one piece's targets and reach (in a short run, a few cells of it).
func (tr *trial) checkOffers(v rules.View) {
	p := v.Prompts[0]
	tr.passes(p.Side, "the example", p.Examples...)
	for _, q := range p.Questions {
		for _, answer := range q.Answers {
			tr.passes(p.Side, "a listed answer", answer, "auto")
		}
	}
	mobile := slices.DeleteFunc(slices.Clone(v.Counters), func(c rules.Counter) bool { return len(c.Reach) == 0 })
	if len(mobile) == 0 || strings.Contains(fmt.Sprint(p.Notes), " move ") || hasLaterOrders(v) { // an earlier sheet's move may be in the way
		return
	}
	c := pick(tr.chooser, mobile)
	for i, n := range tr.Perm(len(c.Reach)) {
		if i < 4 || *soak > 0 {
			tr.passes(p.Side, "a move within reach", c.Name+" move "+c.Reach[n])
		}
	}
	for _, target := range c.Targets {
		attack := target.Verb + " " + target.Unit
		if target.Here {
			tr.passes(p.Side, "an attack on offer", c.Name+" "+attack)
		}
		if target.From != nil {
			tr.passes(p.Side, "a move and attack on offer", c.Name+" move "+pick(tr.chooser, target.From)+", "+attack)
		}
	}
}

func (tr *trial) checkInvariants(before, after rules.View, edited bool) {
	if err := tr.game.Illegal(); err != nil {
		tr.Fatal(err)
	}
	if after.Turn < before.Turn {
		tr.Fatalf("the clock went back from turn %d to %d", before.Turn, after.Turn)
	}
	was := map[string]rules.Counter{}
	for _, c := range before.Counters {
		was[c.Name] = c
	}
	for _, c := range after.Counters {
		old := was[c.Name]
		is := func(c rules.Counter, state string) bool { return slices.Contains(c.State, state) }
		switch {
		case c.Strength < 0 || c.Strength > c.Full || c.Full > 0 && c.At != "" && c.Strength == 0:
			tr.Fatalf("%s has a strength of %d out of %d in %q", c.Name, c.Strength, c.Full, c.At)
		case is(c, "eliminated") && c.At != "":
			tr.Fatalf("%s is eliminated, but stands in %s", c.Name, c.At)
		case edited:
		case is(old, "eliminated") && !is(c, "eliminated") && c.Full > 0:
			tr.Fatalf("%s has come back from the dead", c.Name)
		case is(old, "paroled") && (!is(c, "paroled") || c.Strength != old.Strength):
			tr.Fatalf("%s was on parole with %d, and is now %v with %d", c.Name, old.Strength, c.State, c.Strength)
		}
	}
}

package turn_test

import (
	"slices"
	"testing"
	"testing/fstest"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/data"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/setup"
	"adjutant/rules/internal/turn"
)

const toyScenario = `title: Toy
men-per-point: 100
begins: July 1 9:00am
ends: July 1 1:00pm
first: union
[grid]
columns 1 6
rows 1 6
yards 200
[sheets]
A 1 6 0
[turns]
July 1 9:00am 1:00pm 60
[homes]
union north
confederate south
[union]
Buford division - - - -
Gamble cavalry 16 regular Buford -
Devin cavalry 12 regular Buford -
Cutler infantry 20 regular - -
[confederate]
Archer infantry 12 regular - -
[set-up]
Buford A2.05
Gamble A2.05
Devin A3.05
Cutler A4.05
Archer A3.01
`

// toy is a rule system whose game is the steps that a test gives it. Its one order is "fire",
// which takes a die roll off the target's strength, and its one question is "retreat or stand?".
type toy struct {
	turn.System // the driver calls none of the other methods
	steps       []turn.Step
}

func (s toy) Begin(g *turn.Game) { g.Push(s.steps...) }

func (toy) RollKinds() []turn.RollKind { return nil }

func (toy) Catalogue() turn.Catalogue {
	return turn.Catalogue{
		Own: turn.Option{
			Verbs: []order.Verb{
				{Word: "fire", Takes: order.Units},
				{Word: "retreat", Role: order.Answer},
				{Word: "stand", Role: order.Answer},
			},
			Decisions:    []turn.Decision{{Name: "rbm", Values: []string{"ask", "always", "never", "auto"}}},
			Steps:        map[string]turn.Step{"note": note{}, "sheets": sheets{}, "fire": fire{}, "choose": choose{}},
			SystemStates: map[string]turn.SystemState{"tally": &tally{Rounds: 9}},
		},
		Allowed: []*turn.Option{
			{Name: "fog"},
			{Name: "recon", Needs: []string{"fog"}},
			{Name: "balloon", Conflicts: []string{"fog"}, Verbs: []order.Verb{{Word: "ascend"}}},
		},
		Pauses: []string{"fire"},
	}
}

// tally is the toy's own state. A count that reaches zero is left out when it is stored.
type tally struct {
	Rounds int `json:"rounds,omitempty"`
}

func (t *tally) Copy() turn.SystemState { return &tally{t.Rounds} }

func tallyOf(g *turn.Game) *tally { return g.SystemStates["tally"].(*tally) }

// note emits its text.
type note struct{ Text string }

func (n note) Run(g *turn.Game) { g.Emit(core.Event{Kind: core.EventNote, Text: n.Text}) }

// call runs a function. It is not listed, and so cannot be stored.
type call func(*turn.Game)

func (c call) Run(g *turn.Game) { c(g) }

// sheets asks some sides for their orders, carries them out, and begins again in the next turn.
type sheets struct{ Sides []core.Side }

func sheetsOf(sides ...core.Side) sheets { return sheets{sides} }

func (s sheets) Run(g *turn.Game) {
	if !g.AskOrders("Your orders", nil, s.Sides...) {
		return
	}
	var steps []turn.Step
	for _, side := range s.Sides {
		steps = append(steps, fire{side}, turn.CloseSheet{Side: side})
	}
	if g.NextTurn() {
		steps = append(steps, s)
	}
	g.Push(steps...)
}

type fire turn.Phase

func (f fire) Run(g *turn.Game) {
	for u, steps := range g.Orders(f.Side, turn.Firing, turn.Verbs("fire")) {
		switch target := g.Unit(steps[0].Units[0]); {
		case target.Side == u.Side || !target.Active():
			g.Skip(u, steps[0], core.Refuse("X-1", "that is no target"))
		case g.InDryRun():
			g.EmitOf(core.EventFire, "X-1", u, "odds")
		default:
			g.EmitOf(core.EventFire, "X-1", u, "shot")
			if target.Strength -= g.Roll(20); target.Strength <= 0 {
				g.Remove(target, army.Eliminated)
			}
		}
	}
}

// choose asks whether each unit retreats or stands, and notes the answers. The staff would
// stand. A unit in Trapped has no other choice.
type choose struct{ Units, Trapped []string }

func (c choose) Run(g *turn.Game) {
	var questions []turn.Question
	for _, name := range c.Units {
		u := g.Named(name)
		q := turn.Question{Side: u.Side, Kind: "rbm", Unit: u.ID, Text: func() string { return "Well?" }}
		if !slices.Contains(c.Trapped, name) {
			q.Choices, q.Best = []turn.Choice{{Verb: "retreat", When: "always"}}, 1
		}
		q.Choices = append(q.Choices, turn.Choice{Verb: "stand", When: "never"})
		questions = append(questions, q)
	}
	answers, _ := g.Ask(questions...)
	for _, a := range answers {
		note{g.Unit(a.For).Name + " " + a.Verb}.Run(g)
	}
}

// toyStaff has Cutler fire at Archer, unless the player has given him an order.
type toyStaff struct{}

func (toyStaff) Advise(g *turn.Game, _ turn.Stage, give func(order.Order)) {
	if cutler := g.Named("Cutler").ID; !slices.Contains(g.Sheet(core.Union).Ordered, cutler) {
		give(order.Order{Unit: cutler, Steps: []order.Step{{Verb: "fire", Units: []army.ID{g.Named("Archer").ID}}}})
	}
}

// dice gives its rolls in order, and panics if there are too few.
type dice []int

func (d *dice) Roll(int) int {
	roll := (*d)[0]
	*d = (*d)[1:]
	return roll
}

func toyRules(t *testing.T, steps ...turn.Step) *turn.Rules {
	t.Helper()
	set, err := data.Read(fstest.MapFS{"toy.txt": {Data: []byte(toyScenario)}}, "toy.txt")
	if err != nil {
		t.Fatal(err)
	}
	scenario := setup.Load(set, nil)
	if err := set.Err(); err != nil {
		t.Fatal(err)
	}
	return turn.NewRules(scenario, toy{steps: steps}, func(core.Side) turn.Adviser { return toyStaff{} })
}

func start(t *testing.T, steps ...turn.Step) (*turn.Game, []core.Event) {
	t.Helper()
	g, events, err := toyRules(t, steps...).Start(nil, &dice{})
	if err != nil {
		t.Fatal(err)
	}
	return g, events
}

// send applies a sheet that must be accepted, and must use exactly the given rolls.
func send(t *testing.T, g *turn.Game, side core.Side, rolls dice, lines ...string) []core.Event {
	t.Helper()
	events, err := g.Apply(side, lines, &rolls)
	if err != nil || len(rolls) > 0 {
		t.Fatalf("%q: error %v, rolls left %v", lines, err, rolls)
	}
	return events
}

func saved(t *testing.T, g *turn.Game) string {
	t.Helper()
	state, err := g.Save()
	if err != nil {
		t.Fatal(err)
	}
	return string(state)
}

func ofKind(kind core.EventKind, events []core.Event) []core.Event {
	return slices.DeleteFunc(slices.Clone(events), func(e core.Event) bool { return e.Kind != kind })
}

func wantNotes(t *testing.T, events []core.Event, want ...string) {
	t.Helper()
	var got []string
	for _, e := range ofKind(core.EventNote, events) {
		got = append(got, e.Text)
	}
	if !slices.Equal(got, want) {
		t.Errorf("the notes are %q, want %q", got, want)
	}
}

func wantWaiting(t *testing.T, g *turn.Game, want ...core.Side) {
	t.Helper()
	var got []core.Side
	for _, p := range g.Waiting() {
		got = append(got, p.Side)
	}
	if !slices.Equal(got, want) {
		t.Fatalf("the game waits for %v, want %v", got, want)
	}
}

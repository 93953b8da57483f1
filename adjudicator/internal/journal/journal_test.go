package journal

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"

	"adjutant/rules"
	"adjutant/scenarios"
)

// The figures come from the formula in docs/trust.md, worked in Python.
func TestDiceFollowThePublishedFormula(t *testing.T) {
	d := dice{seed: "test", stream: 3}
	for range 8 {
		d.Roll(10)
	}
	if want := []int{4, 7, 10, 1, 9, 2, 4, 6}; !slices.Equal(d.rolled, want) {
		t.Errorf("rolled %v, want %v", d.rolled, want)
	}
}

func TestDiceAreEven(t *testing.T) {
	d := dice{seed: "test"}
	var faces [6]int
	for range 60000 {
		faces[d.Roll(6)-1]++
	}
	chi := 0.0
	for _, n := range faces {
		chi += float64((n-10000)*(n-10000)) / 10000
	}
	if chi > 20.5 { // Fair dice exceed this once in a thousand seeds.
		t.Errorf("faces %v give a chi-square of %.1f", faces, chi)
	}
}

// A played is a whole game by the staff, with a rollback at entry 3.
type played struct {
	tip      Tip
	entries  []*Entry
	scenario *rules.Scenario
}

var game = sync.OnceValue(func() *played {
	p := &played{}
	must := func(err error) {
		if err != nil {
			panic(err)
		}
	}
	var err error
	p.scenario, err = rules.Open(scenarios.FS(), "mcphersons-ridge")
	must(err)
	setup := &Setup{Game: "g", Scenario: "mcphersons-ridge", Files: map[string]string{}}
	for name, content := range p.scenario.Files() {
		setup.Files[name] = Sum(content)
	}
	var g *rules.Game
	enter := func(public Public, orders ...string) {
		e := &Entry{Public: public, Private: &Private{Orders: orders}}
		g, _, err = NewLog(&p.tip, nil).Append(e, p.scenario, g)
		must(err)
		p.entries = append(p.entries, e)
	}
	enter(Public{Kind: Start, Setup: setup, Commitment: p.tip.Reseed("test")})
	enter(Public{Kind: Orders, Side: rules.Confederate}, "Archer move A15.19, fire Gamble")
	enter(Public{Kind: Edit}, "remove Devin")
	g, err = p.scenario.Resume(p.entries[1].State)
	must(err)
	enter(Public{Kind: Rollback, Restores: new(1)})
	for g.Outcome() == nil {
		side := g.Waiting()[0].Side
		enter(Public{Kind: Orders, Side: side}, g.Suggest(side, "staff", p.tip.StaffSeed())...)
	}
	return p
})

func (p *played) export(t *testing.T, reveal bool) []byte {
	t.Helper()
	log := &Log{tip: &p.tip, entries: maps.Collect(slices.All(p.entries))}
	data, err := log.Export(p.scenario.Files(), reveal)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// rechain does what a forger would: it makes every hash fit again.
func rechain(t *testing.T, entries []*Entry) (head string) {
	for _, e := range entries {
		if err := e.seal(head); err != nil {
			t.Fatal(err)
		}
		head = e.Hash
	}
	return head
}

func TestVerifyAcceptsAnyLayout(t *testing.T) {
	p := game()
	var tree any
	if err := json.Unmarshal(p.export(t, true), &tree); err != nil {
		t.Fatal(err)
	}
	sorted, _ := json.Marshal(tree)
	f, err := Verify(sorted, strings.ToUpper(p.tip.Head[:20]))
	if err != nil || !f.Revealed || f.Dice == 0 || f.Outcome == "" || f.Older != nil || f.Entries != len(p.entries) {
		t.Errorf("%+v, %v", f, err)
	}
}

func TestExportBeforeTheEnd(t *testing.T) {
	p := game()
	data := p.export(t, false)
	for _, secret := range []string{`"seeds"`, `"private":`, `"state":`, "Archer move A15.19", p.entries[1].Private.Salt} {
		if strings.Contains(string(data), secret) {
			t.Errorf("it holds %s", secret)
		}
	}
	if f, err := Verify(data, p.tip.Head); err != nil || f.Revealed {
		t.Errorf("%+v, %v", f, err)
	}
	if _, err := Verify([]byte(strings.Replace(string(data), `"edit"`, `"pause"`, 1)), ""); err == nil {
		t.Error("an altered entry passes")
	}
}

func TestVerifyRejects(t *testing.T) {
	p := game()
	for name, test := range map[string]struct {
		alter func(*Export)
		// rechained is the error once the hashes fit again; "" if then only the head can tell.
		rechained string
	}{
		"a die":              {func(x *Export) { d := x.Entries[1].Private.Dice; d[0] = d[0]%6 + 1 }, "dice of entry 1"},
		"an order":           {func(x *Export) { x.Entries[1].Private.Orders[0] = "Archer move A14.19" }, "entry 1 does not replay"},
		"a reason":           {func(x *Export) { x.Entries[2].Private.Reason = "as agreed" }, ""},
		"an edit":            {func(x *Export) { x.Entries[2].Private.Orders[0] = "remove Calef" }, "entry 2 does not replay"},
		"an event":           {func(x *Export) { x.Entries[1].Private.Events = json.RawMessage(`[]`) }, "other events"},
		"the story":          {func(x *Export) { x.Entries[1].Story[0] = "Nothing happened." }, "other events"},
		"the position":       {func(x *Export) { x.Entries[1].StateDigest = Sum(nil) }, "another position"},
		"the stream":         {func(x *Export) { x.Entries[1].Private.Stream = 2 }, "dice of entry 1"},
		"a rollback":         {func(x *Export) { x.Entries[3].Restores = new(2) }, "entry 3 does not replay"},
		"a rollback forward": {func(x *Export) { x.Entries[3].Restores = new(9) }, "no earlier entry"},
		"the seed":           {func(x *Export) { x.Seeds[0] = "other" }, "seed is not the one"},
		"a chart":            {func(x *Export) { x.Files["mcphersons-ridge.txt"] = nil }, "scenario file"},
		"an entry dropped":   {func(x *Export) { x.Entries = slices.Delete(x.Entries, 2, 3) }, "does not follow"},
		"the end cut off":    {func(x *Export) { x.Entries = x.Entries[:4] }, ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var x Export
			if err := json.Unmarshal(p.export(t, true), &x); err != nil {
				t.Fatal(err)
			}
			verify := func(head string) error {
				data, _ := json.Marshal(x)
				_, err := Verify(data, head)
				return err
			}
			if test.alter(&x); verify("") == nil {
				t.Error("it passes as it is")
			}
			x.Head = rechain(t, x.Entries)
			if verify(p.tip.Head) == nil {
				t.Error("it passes with new hashes and the true head")
			}
			if err := verify(""); (err == nil) != (test.rechained == "") || err != nil && !strings.Contains(err.Error(), test.rechained) {
				t.Errorf("with new hashes: %v, want %q", err, test.rechained)
			}
		})
	}
}

func TestVerifyRejectsBadInput(t *testing.T) {
	p := game()
	sound := string(p.export(t, false))
	for _, test := range [][3]string{
		{"", "", "not an Adjutant journal"},
		{`{"format": 2}`, "", "format 2"},
		{`{"format": 1}`, "", "no entries"},
		{`{"format": 1, "entries": [null]}`, "", "does not follow"},
		{`{"format": 1, "entries": [{"kind": "start"}]}`, "", "one start"},
		{sound + "{}", "", "not an Adjutant journal"},
		{sound, p.tip.Head[:8], "at least 16 digits"},
		{sound, p.entries[2].Hash, "only for entries 0 to 2"},
	} {
		if _, err := Verify([]byte(test[0]), test[1]); err == nil || !strings.Contains(err.Error(), test[2]) {
			t.Errorf("got %v, want %q", err, test[2])
		}
	}
}

func TestOlderRulesAreNamedAndNotReplayed(t *testing.T) {
	p := *game()
	p.entries = slices.Clone(p.entries)
	for n, e := range p.entries {
		p.entries[n] = new(*e)
		if n < 3 {
			p.entries[n].Rules = "0"
		}
	}
	p.tip.Head = rechain(t, p.entries)
	data := p.export(t, true)
	f, err := Verify(data, p.tip.Head)
	if states := strings.Count(string(data), `"state":`); err != nil || !slices.Equal(f.Older, []int{0, 1, 2}) || f.Outcome == "" || states != 1 {
		t.Errorf("%+v, %v, with %d states", f, err, states)
	}
	if said := f.Describe(true); !strings.Contains(said, "Entries 0 to 2 were") || !strings.Contains(said, "The rest replay.") {
		t.Errorf("verify says: %s", said)
	}
}

package scenario_test

import (
	"slices"
	"testing"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/data"
	"adjutant/rules/internal/setup"
	"adjutant/rules/internal/system/thunder/charts"
	"adjutant/rules/internal/system/thunder/scenario"
	"adjutant/scenarios"
)

type loaded struct {
	*scenario.Tables
	base *setup.Scenario
	t    *testing.T
}

func load(t *testing.T, name string) loaded {
	t.Helper()
	set, err := data.Read(scenarios.FS(), name+".txt")
	if err != nil {
		t.Fatal(err)
	}
	base := setup.Load(set, charts.TurnTags())
	tables := scenario.Load(base, set)
	tables.LoadPieces(base, set, charts.Load(set), nil)
	if err := set.Err(); err != nil {
		t.Fatal(err)
	}
	return loaded{tables, base, t}
}

func (l loaded) id(name string) army.ID {
	l.t.Helper()
	p := l.base.Roster.Find(name)
	if p == nil {
		l.t.Fatalf("there is no %s", name)
	}
	return p.ID
}

func TestTheFirstDay(t *testing.T) {
	l := load(t, "thunder-1")
	if l.Opener != core.Union || l.Ammunition[core.Union.Index()] != 60 || l.Ammunition[core.Confederate.Index()] != 80 {
		t.Errorf("T-6.1a: the %s side opens, with ammunition of %v", l.Opener, l.Ammunition)
	}
	if !l.Victory.ByBrigades || l.Victory.Levels[1] != 10 || l.Victory.Levels[2] != 5 {
		t.Errorf("T-6.1c, T-6.1d: the victory conditions are %+v", l.Victory)
	}
}

func TestEntriesOffTheOneMap(t *testing.T) {
	l := load(t, "thunder-2")
	for key, want := range map[string][2]int{"L": {3, 4}, "K": {2, 4}, "I": {1, 2}, "A": {0, 0}} {
		for _, e := range l.base.Field.Entries {
			if got := l.EntryFor(e.At); e.Key == key && want == [2]int{got.Late, got.Spent} {
				key = ""
			}
		}
		if key != "" {
			t.Errorf("T-6.1b: troops for %s should be %d turns late with %d MP spent", key, want[0], want[1])
		}
	}
}

func TestLeaders(t *testing.T) {
	l := load(t, "thunder-10")
	for name, want := range map[string]int{"Lee": 1, "Ewell": 1, "APHill": 1, "Longstreet": 2, "Meade": 3, "Jackson": 4} { // T-3.6, C-X.5
		if got := l.Ratings[l.id(name)]; got != want {
			t.Errorf("%s is rated %d, want %d", name, got, want)
		}
	}
	var seniority []army.ID
	for _, name := range []string{"Reynolds", "Slocum", "Sedgwick", "Hancock", "Howard", "Sickles", "Sykes", "Pleasonton"} {
		seniority = append(seniority, l.id(name))
	}
	for rule, holds := range map[string]bool{
		"T-2.1":  slices.Equal(l.Seniority[core.Union.Index()], seniority),
		"T-2.2a": l.Deputy.Who == l.id("Hancock") && l.Deputy.Of == l.id("Reynolds") && l.Deputy.Turns == 8,
		"T-2.9":  l.LooseCannons[l.id("Sickles")] == l.id("Meade"),
		"T-3.1":  l.AntiInitiative[l.id("Lee")] == -1,
		"T-3.2":  slices.Contains(l.SpareLeaders, l.id("Trimble")),
	} {
		if !holds {
			t.Errorf("%s does not hold", rule)
		}
	}
}

func TestCounters(t *testing.T) {
	l := load(t, "thunder-10")
	meredith := l.Counters[l.id("Meredith")] // 1-1-1 in C-X.8
	if meredith.Letter.String() != "A" || meredith.WreckPoint != 12 {
		t.Errorf("Meredith has morale %s and is wrecked at %d, want A and 12", meredith.Letter, meredith.WreckPoint)
	}
	if want := []army.ID{l.id("Meredith-2"), l.id("Meredith-3")}; !slices.Equal(meredith.Spares, want) || l.Counters[want[0]].Parent != l.id("Meredith") {
		t.Errorf("C-17.0: Meredith's extensions are %v, want %v", meredith.Spares, want)
	}
	if meredith.PlusWeapons || !l.Counters[l.id("Gamble")].PlusWeapons || !l.Counters[l.id("Gamble-2")].PlusWeapons {
		t.Error("T-2.5: the Union's cavalry and its extensions have plus weapons, and its infantry has not")
	}
}

func TestVariants(t *testing.T) {
	l := load(t, "thunder-10")
	on := l.VariantsOn([]string{"surrender", "4.3d"})
	if len(on) != 1 || on[0].Price != 4 || on[0].PaidTo != core.Union || on[0].Ratings[l.id("Ewell")] != 3 || on[0].Frees != l.id("Lee") {
		t.Fatalf("T-4.3d: the variants are %+v", on)
	}
	if with, without := l.PlotFor([]string{"4.3g"}, l.id("Buckner")), l.PlotFor(nil, l.id("Buckner")); with != scenario.MayPlot || without != scenario.NoPlot {
		t.Errorf("T-4.3g: Buckner's plot is %q with the variant and %q without", with, without)
	}
	if len(l.Forces) != 13+18 || !slices.Equal(l.Detours, []int{4, 9, 13}) {
		t.Errorf("T-6.12: there are %d forces, and the detours take %v hours", len(l.Forces), l.Detours)
	}
}

func TestTheStaffSetsUpWithinEachArea(t *testing.T) {
	l := load(t, "thunder-3")
	f, graham := l.base.Field, l.id("Graham")
	centre, _ := f.Parse("B26.31")
	allows := l.Deployment[graham].Allows(f, l.base.SetUp, graham)
	if at := l.base.SetUp[graham].At; f.Distance(at, centre) > 3 || !allows(at) {
		t.Errorf("Graham is in %s, want within 3 of B26.31", f.Name(at))
	}
	if far, _ := f.Parse("B26.27"); allows(far) {
		t.Error("Graham may set up 4 hexes from B26.31")
	}
}

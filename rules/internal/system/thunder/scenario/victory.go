package scenario

import (
	"fmt"
	"math"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/data"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/setup"
	"adjutant/rules/internal/system/thunder/charts"
	"adjutant/rules/internal/turn"
)

// victoryConditions are a scenario's victory conditions.
type victoryConditions struct {
	ByBrigades    bool   // wrecked brigades score, in place of the standard conditions (T-5.0a)
	Levels        [6]int // the least score of each level but the last
	HasLevels     bool   // the scenario gives Levels
	Shifts        []string
	EarlierLosses [2]int // losses before the scenario (T-5.0b)
	LossPoints    []int
	LossSteps     [2][]int
	Formations    []scoringFormation
	Exits         []Exit
}

// scoringFormation is a corps or division that scores when it is wrecked.
type scoringFormation struct {
	Leader         army.ID
	Pieces         []army.ID
	Points, Needed int
	Variants       []string // each of these that is on adds one to Needed
}

func loadVictory(s *setup.Scenario, set *data.Set) victoryConditions {
	t := victoryConditions{Levels: [6]int{math.MaxInt, math.MaxInt, 1, 0, math.MinInt, math.MinInt}}
	if row := set.Setting("victory"); row != nil {
		t.ByBrigades = row.OneOf(0, "standard", "brigades") == 1
	}
	if row := set.Setting("levels"); row != nil {
		t.HasLevels = true
		for i := range t.Levels {
			if t.Levels[i] = math.MaxInt; row.Word(i) != "-" {
				t.Levels[i] = row.Int(i, -999, 999)
			}
		}
	}
	if row := set.Setting("shifts"); row != nil {
		for i, name := range row.Fields {
			if t.Shifts = append(t.Shifts, name); !slices.ContainsFunc(s.Objectives, func(o setup.Objective) bool { return o.Name == name }) {
				row.FaultAt(i, "%q is not among the [objectives]", name)
			}
		}
	}
	if row := set.Setting("earlier-losses"); row != nil {
		t.EarlierLosses = [2]int{row.Int(0, 0, 9999), row.Int(1, 0, 9999)}
	}
	t.loadTables(s, set)
	return t
}

func (t *victoryConditions) loadTables(s *setup.Scenario, set *data.Set) {
	if set.Table("loss-points") != nil {
		rows := set.Chart("loss-points", "points", string(core.Union), string(core.Confederate))
		for i := 1; i < rows["points"].Len(); i++ {
			t.LossPoints = append(t.LossPoints, rows["points"].Int(i, 0, 999))
			for n, side := range core.Sides() {
				t.LossSteps[n] = append(t.LossSteps[n], rows[string(side)].Int(i, 0, 9999))
			}
		}
	}
	for _, row := range set.Table("wrecked-formations") {
		leader := readID(s, row, 0)
		t.Formations = append(
			slices.DeleteFunc(t.Formations, func(f scoringFormation) bool { return f.Leader == leader }),
			scoringFormation{leader, s.Roster.Command(leader), row.Int(1, 0, 999), row.Int(2, 1, 99), row.Rest(3)},
		)
	}
	for _, row := range set.Table("exits") {
		t.Exits = append(t.Exits, Exit{readID(s, row, 0), s.Field.Cell(row, 1), s.Track.From(setup.Time(row, 2)), row.Int(5, 0, 999)})
	}
}

// Exit is a piece that must leave the map.
type Exit struct {
	Unit         army.ID
	At           field.Cell
	From, Points int
}

// Variant is an option of sections 4.2 and 4.3, with its price.
type Variant struct {
	Name, help string
	PaidTo     core.Side
	Price      int

	excludes       []string
	Rebates        map[string]int // what comes off the price when another variant is on
	Ratings        map[army.ID]int
	Frees          army.ID // the leader who loses his anti-initiative
	plots          map[army.ID]Plot
	Entries        map[army.ID][]string // the only entries that a leader's force may be plotted to use, with no delay
	Parts          []army.ID            // the price is for each of these that comes (T-4.3f)
	Replaces, Heir army.ID
	KeepsAsSpare   bool // the replaced leader becomes a spare division leader
}

// loadVariants reads [variants] and [variant-terms], and keeps those that the setting "variants" offers.
func loadVariants(s *setup.Scenario, set *data.Set) []*Variant {
	var all []*Variant
	var names []string
	for _, row := range set.Table("variants") {
		names = append(names, row.Word(0))
		all = append(all, &Variant{
			Name: row.Word(0), PaidTo: row.Side(1), Price: row.Int(2, 0, 999), help: row.Word(3),
			Rebates: map[string]int{}, Ratings: map[army.ID]int{}, plots: map[army.ID]Plot{}, Entries: map[army.ID][]string{},
		})
	}
	for _, row := range set.Table("variant-terms") {
		if i := row.OneOf(0, names...); i >= 0 {
			all[i].loadTerm(s, row)
		}
	}
	var offered []*Variant
	if row := set.Setting("variants"); row != nil {
		for field := range row.Len() {
			if i := row.OneOf(field, names...); i >= 0 {
				offered = append(offered, all[i])
			}
		}
	}
	return offered
}

func (v *Variant) loadTerm(s *setup.Scenario, row *data.Row) {
	terms := []string{"rates", "frees", "excludes", "rebate", "replaces", "plots", "may-plot", "choice"}
	switch terms[max(0, row.OneOf(1, terms...))] {
	case "rates":
		v.Ratings[readID(s, row, 2)] = row.Int(3, 0, charts.BestRating)
	case "frees":
		v.Frees = readID(s, row, 2)
	case "excludes":
		v.excludes = append(v.excludes, row.Word(2))
	case "rebate":
		v.Rebates[row.Word(2)] = row.Int(3, 0, 999)
	case "replaces":
		v.Replaces, v.Heir, v.KeepsAsSpare = readID(s, row, 2), readID(s, row, 3), row.Len() > 4 && row.OneOf(4, "spare") == 0
	case "choice":
		leader := readID(s, row, 2)
		v.plots[leader], v.Entries[leader] = EntryOnly, row.Rest(3)
	case "may-plot":
		v.plots[readID(s, row, 2)] = MayPlot
	default:
		for i := 2; i < row.Len(); i++ {
			id := readID(s, row, i)
			v.plots[id], v.Parts = MustPlot, append(v.Parts, id)
		}
	}
}

// Options returns the variants, and the ways of varying arrivals, as a game's options.
func (t *Tables) Options() []*turn.Option {
	var options []*turn.Option
	for _, v := range t.variants {
		help := fmt.Sprintf("%s %d VP to the %s side.", v.help, v.Price, v.PaidTo.Title())
		options = append(options, &turn.Option{Name: v.Name, Help: help, Conflicts: v.excludes, Fixed: true})
	}
	if t.Forces != nil {
		options = append(options, &turn.Option{
			Name: PlannedArrival, Fixed: true, Conflicts: []string{ShortArrival},
			Help: "Variable arrivals: each side secretly plots the entry and orders of its forces, and rolls for their release.",
		}, &turn.Option{
			Name: ShortArrival, Fixed: true,
			Help: "Variable arrivals, the short way: troops keep their entries and orders, and roll for release from an earlier hour.",
		})
	}
	return options
}

// VariantsOn returns the variants that are among a game's options.
func (t *Tables) VariantsOn(options []string) []*Variant {
	var on []*Variant
	for _, v := range t.variants {
		if slices.Contains(options, v.Name) {
			on = append(on, v)
		}
	}
	return on
}

// PlotFor says what a game's variants let a player plot for the reinforcements that a leader heads.
func (t *Tables) PlotFor(options []string, leader army.ID) Plot {
	for _, v := range t.VariantsOn(options) {
		switch how := v.plots[leader]; {
		case how == EntryOnly && slices.Contains(options, PlannedArrival):
			return MayPlot
		case how != NoPlot:
			return how
		}
	}
	return NoPlot
}

package scenario

import (
	"fmt"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/data"
	"adjutant/rules/internal/setup"
	"adjutant/rules/internal/system/thunder/charts"
	"adjutant/rules/internal/turn"
)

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
		v.plots[leader], v.Entries[leader] = MayPlot, row.Rest(3)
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
		if how := v.plots[leader]; how != NoPlot {
			return how
		}
	}
	return NoPlot
}

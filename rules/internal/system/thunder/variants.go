package thunder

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

// variant is an option of sections 4.2 and 4.3, with its price.
type variant struct {
	name, help string
	paid       core.Side
	price      int

	excludes     []string
	rebates      map[string]int // off its price, with another variant
	ratings      map[army.ID]int
	frees        army.ID // of his anti-initiative
	plots        map[army.ID]plot
	entries      map[army.ID][]string // the only ones that his force may be plotted to use, all at its own time
	parts        []army.ID            // the price is for each of these that comes (T-4.3f)
	ousts, heir  army.ID
	oustedSpared bool // he becomes a spare division leader
}

// loadVariants reads [variants] and [variant-terms], and keeps those that the setting "variants" offers.
func loadVariants(s *setup.Scenario, set *data.Set) []*variant {
	var all []*variant
	var names []string
	for _, row := range set.Table("variants") {
		names = append(names, row.Word(0))
		all = append(all, &variant{
			name: row.Word(0), paid: row.Side(1), price: row.Int(2, 0, 999), help: row.Word(3),
			rebates: map[string]int{}, ratings: map[army.ID]int{}, plots: map[army.ID]plot{}, entries: map[army.ID][]string{},
		})
	}
	for _, row := range set.Table("variant-terms") {
		if i := row.OneOf(0, names...); i >= 0 {
			all[i].loadTerm(s, row)
		}
	}
	var offered []*variant
	if row := set.Setting("variants"); row != nil {
		for field := range row.Len() {
			if i := row.OneOf(field, names...); i >= 0 {
				offered = append(offered, all[i])
			}
		}
	}
	return offered
}

// readID reads field i as a piece. After a fault it returns army.Nobody.
func readID(s *setup.Scenario, row *data.Row, i int) army.ID {
	if p := s.Roster.Named(row, i); p != nil {
		return p.ID
	}
	return army.Nobody
}

func (v *variant) loadTerm(s *setup.Scenario, row *data.Row) {
	terms := []string{"rates", "frees", "excludes", "rebate", "replaces", "plots", "may-plot", "choice"}
	switch terms[max(0, row.OneOf(1, terms...))] {
	case "rates":
		v.ratings[readID(s, row, 2)] = row.Int(3, 0, charts.BestRating)
	case "frees":
		v.frees = readID(s, row, 2)
	case "excludes":
		v.excludes = append(v.excludes, row.Word(2))
	case "rebate":
		v.rebates[row.Word(2)] = row.Int(3, 0, 999)
	case "replaces":
		v.ousts, v.heir, v.oustedSpared = readID(s, row, 2), readID(s, row, 3), row.Len() > 4 && row.OneOf(4, "spare") == 0
	case "choice":
		leader := readID(s, row, 2)
		v.plots[leader], v.entries[leader] = mayPlot, row.Rest(3)
	case "may-plot":
		v.plots[readID(s, row, 2)] = mayPlot
	default:
		for i := 2; i < row.Len(); i++ {
			id := readID(s, row, i)
			v.plots[id], v.parts = mustPlot, append(v.parts, id)
		}
	}
}

// options returns the variants, and the ways of varying arrivals, as a game's options.
func (c *command) options() []*turn.Option {
	var options []*turn.Option
	for _, v := range c.variants {
		help := fmt.Sprintf("%s %d VP to the %s side.", v.help, v.price, v.paid.Title())
		options = append(options, &turn.Option{Name: v.name, Help: help, Conflicts: v.excludes, Fixed: true})
	}
	if c.forces != nil {
		options = append(options, &turn.Option{
			Name: plannedArrival, Fixed: true, Conflicts: []string{shortArrival},
			Help: "Variable arrivals: each side secretly plots the entry and orders of its forces, and rolls for their release.",
		}, &turn.Option{
			Name: shortArrival, Fixed: true,
			Help: "Variable arrivals, the short way: troops keep their entries and orders, and roll for release from an earlier hour.",
		})
	}
	return options
}

func (b battle) plays(option string) bool { return slices.Contains(b.game.Options, option) }

// variants returns those that are on.
func (b battle) variants() []*variant {
	var on []*variant
	for _, v := range b.sys.command.variants {
		if b.plays(v.name) {
			on = append(on, v)
		}
	}
	return on
}

// plotFor says what a variant lets a player decide of the reinforcements that a leader heads.
func (b battle) plotFor(leader army.ID) plot {
	for _, v := range b.variants() {
		if how := v.plots[leader]; how != noPlot {
			return how
		}
	}
	return noPlot
}

// changeLeaders puts the variants' leaders in the places of those they replace (T-4.3h, T-4.3i).
func (b battle) changeLeaders() {
	for _, v := range b.variants() {
		if v.ousts == army.Nobody {
			continue
		}
		old, heir := b.game.Unit(v.ousts), b.game.Unit(v.heir)
		if heir.Status, heir.Due, heir.Entry = old.Status, old.Due, old.Entry; old.Active() {
			heir.Status = army.Absent
			b.game.Place(heir, old.At)
		}
		if f := b.forceOf(old); f != nil {
			f.Pieces[slices.Index(f.Pieces, old.ID)] = heir.ID
		}
		b.handDown(old, heir)
		b.leaveOutOfGame(old)
		b.chain().Originals = append(b.chain().Originals, heir.ID)
		if v.oustedSpared {
			b.chain().Ranks[old.ID] = army.Division
		}
	}
}

// prices lists what a side is paid for the variants in play.
func (b battle) prices(side core.Side) core.Mods {
	var points core.Mods
	for _, v := range b.variants() {
		price := v.price
		if v.parts != nil {
			price *= len(slices.DeleteFunc(b.game.Each(v.parts), func(u *army.Unit) bool { return u.Status == army.Absent }))
		}
		for other, rebate := range v.rebates {
			if b.plays(other) {
				price -= rebate
			}
		}
		if v.paid == side {
			points.Add(price, "variant "+v.name)
		}
	}
	return points
}

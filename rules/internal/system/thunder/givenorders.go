package thunder

import (
	"slices"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/data"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/setup"
	"adjutant/rules/internal/turn"
)

// givenOrder is an order that a scenario gives before play (C-10.1i).
type givenOrder struct {
	order.Order
	marching      bool     // it holds only for a piece that is yet to come
	unless        []string // the variants under which it is not given
	delayed, held bool     // T-6.4c, T-6.4b
}

// staffPlan is an order that a staff left to itself sends, from a turn on.
type staffPlan struct {
	from  int
	order order.Order
}

// loadGivenOrders reads [marching-orders], [orders] and [designs], all in the words of a sheet.
func (s *system) loadGivenOrders(base *setup.Scenario, set *data.Set) {
	if set.Table("marching-orders") == nil && set.Table("orders") == nil && set.Table("designs") == nil {
		return
	}
	grammar := order.NewGrammar(base.Field, base.Roster, slices.Concat(orderVerbs(), turn.MissionVerbs()))
	read := func(row *data.Row, text string) (order.Order, bool) {
		o, why := order.Reader{Grammar: grammar, InPlay: func(army.ID) bool { return true }}.Parse(text, 0)
		if why != nil {
			row.Fault("%v", why)
			return o, false
		}
		if all := parseDirectives(o.Unit, o.Steps); len(all) != 1 || all[0].goal.Verb == "" || all[0].receivers != nil || o.Unit == army.Nobody {
			row.Fault(`this should be one formation order, such as "Heth attack Gettysburg"`)
			return o, false
		}
		return o, true
	}
	for _, table := range []string{"marching-orders", "orders"} {
		for _, row := range set.Table(table) {
			g := givenOrder{marching: table != "orders"}
			text, unless, _ := strings.Cut(row.Text(0), " unless ")
			g.unless = strings.Fields(unless)
			text, g.delayed = strings.CutSuffix(text, "delayed")
			text, g.held = strings.CutSuffix(text, "held")
			if o, ok := read(row, text); ok {
				g.Order = o
				s.given = append(s.given, g)
			}
		}
	}
	for _, row := range set.Table("designs") {
		when := setup.Time(row, 0)
		base.Track.RefuseLate(row)
		if o, ok := read(row, row.Text(3)); ok && len(base.Track) > 0 && when.YearDay() >= base.Track[0].Time.YearDay() {
			s.plans = append(s.plans, staffPlan{base.Track.From(when), o})
		}
	}
	slices.SortStableFunc(s.plans, func(d, other staffPlan) int { return d.from - other.from })
}

// giveOrders puts the scenario's orders in the log, for those who now hold the posts that it names.
func (r *setUpRules) giveOrders() {
	for _, given := range r.given {
		u := r.chain.incumbent(given.Unit)
		if u.Status == army.Absent || given.marching && u.Status != army.Due || slices.ContainsFunc(given.unless, func(name string) bool { return optionOn(r.game, name) }) {
			continue
		}
		if why := r.missions.giveFree(parseDirectives(u.ID, given.Steps)[0]); why != nil {
			r.game.Skip(u, given.Steps[0], why)
			continue
		}
		if own := r.command.of(u.Side); given.Steps[0].Verb != "attach" {
			d := &own.Log[len(own.Log)-1]
			if d.Held = given.held; given.delayed {
				d.Stage = delayed1
			}
		}
	}
	for i := range r.command.Sides {
		own := &r.command.Sides[i]
		own.Log = slices.DeleteFunc(own.Log, func(d dispatch) bool { return d.Stage == replaced })
	}
}

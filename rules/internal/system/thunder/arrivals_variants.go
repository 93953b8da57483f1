package thunder

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/system/thunder/scenario"
)

// applies reports whether a row of the order of arrival holds under some options.
func applies(a scenario.Arrival, options []string) bool {
	allOn := func(names []string) bool {
		return !slices.ContainsFunc(names, func(name string) bool { return !slices.Contains(options, name) })
	}
	return a.Needs == nil || slices.ContainsFunc(a.Needs, allOn)
}

// joinDivisions moves each variant's row of brigades into their leader's row, if that has the
// same time and entry. They then share his roll for release (T-4.2a, T-4.3a, T-4.3b, T-6.12.4).
func (r *arrivalRules) joinDivisions(rows []scenario.Arrival) []scenario.Arrival {
	for a := range pointers(rows) {
		first := r.game.Unit(a.Pieces[0])
		i := slices.IndexFunc(rows, func(host scenario.Arrival) bool {
			return host.When.Equal(a.When) && host.Entry == a.Entry && slices.Contains(host.Pieces, first.Under)
		})
		if a.Needs != nil && first.IsTroops() && i >= 0 && &rows[i] != a {
			rows[i].Pieces, a.Pieces = append(rows[i].Pieces, a.Pieces...), nil
		}
	}
	return slices.DeleteFunc(rows, func(a scenario.Arrival) bool { return a.Pieces == nil })
}

// optionsWithout returns the game's options, less one variant.
func (r *arrivalRules) optionsWithout(v *scenario.Variant) []string {
	return slices.DeleteFunc(slices.Clone(r.game.Options), func(name string) bool { return name == v.Name })
}

// dependents returns the pieces of a side that are yet to come, and owe their place in the order of arrival to a variant with parts to plot.
func (r *arrivalRules) dependents(side core.Side, v *scenario.Variant) []army.ID {
	if v.Parts == nil {
		return nil
	}
	var pieces []army.ID
	others := r.optionsWithout(v)
	for _, a := range r.scenario.Arrivals {
		if applies(a, r.game.Options) && !applies(a, others) {
			pieces = append(pieces, a.Pieces...)
		}
	}
	return slices.DeleteFunc(pieces, func(id army.ID) bool {
		u := r.game.Unit(id)
		return u.Side != side || u.Status != army.Due && u.Status != army.Arriving
	})
}

// awaitsPlot reports whether the set-up that is still open decides if a piece comes on now.
func (r *arrivalRules) awaitsPlot(u *army.Unit) bool {
	return u.Status == army.Arriving && !r.command.of(u.Side).SetUpOver &&
		slices.ContainsFunc(r.scenario.VariantsOn(r.game.Options), func(v *scenario.Variant) bool { return slices.Contains(r.dependents(u.Side, v), u.ID) })
}

// dropUnplotted undoes a variant of which a side's set-up plots no part, since it is then not in use (T-4.3f, T-4.3-note).
func (r *arrivalRules) dropUnplotted(side core.Side, sheet []directive) {
	if r.command.of(side).SetUpOver {
		return
	}
	for _, v := range r.scenario.VariantsOn(r.game.Options) {
		plotsPart := func(d directive) bool {
			f := r.forceOf(r.game.Unit(d.subject))
			return d.entry != "" && f != nil && slices.Contains(v.Parts, f.Pieces[0])
		}
		if pieces := r.dependents(side, v); len(pieces) > 0 && !slices.ContainsFunc(sheet, plotsPart) {
			r.reschedule(side, pieces, r.optionsWithout(v))
		}
	}
}

// reschedule gives some pieces the arrivals and orders that they have under other options.
// One in a plotted force that is led by a piece outside them stays with that force.
func (r *arrivalRules) reschedule(side core.Side, pieces []army.ID, options []string) {
	own := r.command.of(side)
	moved := army.IDs(filter(r.game.ByIDs(pieces), func(u *army.Unit) bool {
		f := r.forceOf(u)
		return f == nil || f.Plot == scenario.NoPlot || slices.Contains(pieces, f.Pieces[0])
	}))
	isMoved := func(id army.ID) bool { return slices.Contains(moved, id) }
	for _, u := range r.game.ByIDs(moved) {
		leaveOutOfGame(r.game, u)
	}
	for f := range pointers(own.Forces) {
		f.Pieces = slices.DeleteFunc(slices.Clone(f.Pieces), isMoved)
	}
	own.Forces = slices.DeleteFunc(own.Forces, func(f force) bool { return len(f.Pieces) == 0 })
	own.Log = slices.DeleteFunc(own.Log, func(d dispatch) bool { return isMoved(d.To) })
	r.scheduleRows(r.timetable(options, isMoved))
	for _, given := range slices.Backward(r.given) { // a piece's last order is the one that holds
		u := r.game.Unit(given.Unit)
		barred := slices.ContainsFunc(given.unless, func(name string) bool { return slices.Contains(options, name) })
		if isMoved(u.ID) && u.Status == army.Due && !barred && r.missions.orders.find(u, received) == nil {
			_ = r.missions.giveFree(parseDirectives(u.ID, given.Steps)[0]) // a scenario's faulty order is reported as the game begins
		}
	}
}

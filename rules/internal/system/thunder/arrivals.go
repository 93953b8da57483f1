package thunder

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/system/thunder/scenario"
	"adjutant/rules/internal/turn"
)

// arrivalRules decides when and where reinforcements are due (T-OA.1, T-6.12).
type arrivalRules struct {
	game     *turn.Game
	scenario *scenario.Tables
	command  *commandState
	given    []givenOrder
	missions *missionRules
}

// timetable returns the rows of the order of arrival that apply under some options, with
// those of their pieces that pass a test. A piece comes with the first row that lists it.
func (r *arrivalRules) timetable(options []string, wanted func(army.ID) bool) []scenario.Arrival {
	var rows []scenario.Arrival
	listed := map[army.ID]bool{}
	for _, a := range r.scenario.Arrivals {
		if !applies(a, options) {
			continue
		}
		if a.Needs != nil && !slices.Contains(options, scenario.PlannedArrival) { // the book brackets no time for a variant (T-6.12.4)
			a.FirstRoll = time.Time{}
		}
		if start := r.game.Track[0].Time; a.Needs != nil && a.When.Before(start) { // a variant's troops that were due before the start come at the start
			a.When, a.FirstRoll = start, time.Time{}
		}
		a.Pieces = slices.DeleteFunc(slices.Clone(a.Pieces), func(id army.ID) bool { return listed[id] || !wanted(id) })
		for _, id := range a.Pieces {
			listed[id] = true
		}
		if len(a.Pieces) > 0 && !a.When.Before(r.game.Track[0].Time) {
			rows = append(rows, a)
		}
	}
	return r.joinDivisions(rows)
}

// turnAt is the turn in which troops listed for a time and an entry come on. The turns that they are late
// on one map count from that time, even if it is before the start (T-6.1b).
func (r *arrivalRules) turnAt(when time.Time, entry field.Cell) int {
	past := max(0, int(r.game.Track[0].Time.Sub(when)/turnLength))
	return r.game.Track.From(when) + max(0, r.scenario.EntryFor(entry).Late-past)
}

// makeDue makes a piece due at an entry. It returns false, and changes nothing, if that would be after the game's end.
func (r *arrivalRules) makeDue(u *army.Unit, when time.Time, entry field.Cell) bool {
	due := r.turnAt(when, entry)
	if due > len(r.game.Track) {
		return false
	}
	_, u.Formation = u.Kind.Formations()
	u.Status, u.Due, u.Entry = army.Due, due, r.scenario.EntryFor(entry).At
	return true
}

// payOffMap charges an arriving piece the MP for the part of its road that is off the map, in a one-map scenario (T-6.1b).
func (r *arrivalRules) payOffMap(u *army.Unit) {
	for _, by := range r.scenario.OffMap {
		if u.Status == army.Arriving && u.Entry == by.At {
			u.Spent = max(u.Spent, by.Spent*mp)
		}
	}
}

// releaseRoll is the 2d6 that releases a force (T-6.12.2a).
const releaseRoll = 10

// force is a group of reinforcements whose entry or time is plotted or rolled for. Only its owner knows about it.
type force struct {
	Pieces   []army.ID     `json:"pieces"`
	Entry    field.Cell    `json:"entry"` // its historical entry, until a plot changes it
	From     time.Time     `json:"from"`  // when it comes, or first rolls
	Plot     scenario.Plot `json:"plot,omitempty"`
	Plotted  bool          `json:"plotted,omitempty"`
	Rolls    bool          `json:"rolls,omitempty"`
	Released bool          `json:"released,omitempty"`
}

// expects reports whether a force is yet to come, or may yet be plotted.
func (s *sideOrders) expects(g *turn.Game, f *force) bool {
	return g.Unit(f.Pieces[0]).Status == army.Due || f.Plot != scenario.NoPlot && !s.SetUpOver
}

// schedule makes all reinforcements due.
func (r *arrivalRules) schedule() {
	r.scheduleRows(r.timetable(r.game.Options, func(id army.ID) bool { return r.game.Unit(id).Status == army.Absent }))
}

// scheduleRows makes some rows' pieces due, and gathers into forces those that are plotted or rolled for.
func (r *arrivalRules) scheduleRows(rows []scenario.Arrival) {
	loose := map[army.ID]*scenario.Arrival{}
	for i, a := range rows {
		for _, id := range a.Pieces {
			loose[id] = &rows[i]
			r.makeDue(r.game.Unit(id), a.When, a.Entry)
		}
	}
	gather := func(pieces []army.ID, how scenario.Plot) {
		pieces = slices.DeleteFunc(slices.Clone(pieces), func(id army.ID) bool { return loose[id] == nil })
		if len(pieces) == 0 {
			return
		}
		a := loose[pieces[0]]
		f := force{Pieces: pieces, Entry: a.Entry, From: a.When, Plot: how}
		if f.Rolls = (optionOn(r.game, scenario.PlannedArrival) || optionOn(r.game, scenario.ShortArrival)) && !a.FirstRoll.IsZero(); f.Rolls {
			f.From = a.FirstRoll
		}
		for _, id := range pieces {
			delete(loose, id)
		}
		if own := r.command.of(r.game.Unit(pieces[0]).Side); (f.Rolls || how != scenario.NoPlot) && r.makeForceDue(&f) {
			own.Forces = append(own.Forces, f)
		}
	}
	for _, a := range rows {
		if how := r.scenario.PlotFor(r.game.Options, a.Pieces[0]); how != scenario.NoPlot {
			gather(a.Pieces, how)
		} else if optionOn(r.game, scenario.ShortArrival) {
			gather(a.Pieces, scenario.NoPlot)
		}
	}
	for _, pieces := range r.scenario.Forces {
		if optionOn(r.game, scenario.PlannedArrival) {
			gather(pieces, scenario.MayPlot)
		}
	}
}

// makeForceDue makes a force's pieces due, and reports whether they can come before the game's end.
func (r *arrivalRules) makeForceDue(f *force) bool {
	for _, u := range r.game.ByIDs(f.Pieces) {
		if !r.makeDue(u, f.From, f.Entry) {
			return false
		}
		if f.Rolls {
			u.Due = len(r.game.Track) + 1
		} else if u.Side == r.game.Mover && u.Due <= r.game.Turn { // it is plotted in the very turn of its coming
			u.Status = army.Arriving
		}
	}
	return true
}

func (r *arrivalRules) forceOf(u *army.Unit) *force {
	forces := r.command.of(u.Side).Forces
	if i := slices.IndexFunc(forces, func(f force) bool { return slices.Contains(f.Pieces, u.ID) }); i >= 0 {
		return &forces[i]
	}
	return nil
}

// byEntry returns when a force would come, or first roll, if it used an entry, and whether that entry is open to it (T-6.12.1).
func (r *arrivalRules) byEntry(f *force, entry int) (time.Time, bool) {
	entries := r.game.Field.Entries
	own := slices.IndexFunc(entries, func(e field.Entry) bool { return e.At == f.Entry })
	letters := min((entry-own+len(entries))%len(entries), (own-entry+len(entries))%len(entries))
	gate, when := r.scenario.EntryFor(entries[entry].At), f.From
	if !optionOn(r.game, scenario.PlannedArrival) {
		for _, v := range r.scenario.VariantsOn(r.game.Options) {
			if open := v.Entries[f.Pieces[0]]; open != nil {
				return when, slices.Contains(open, entries[entry].Key)
			}
		}
		letters = min(letters, len(r.scenario.Detours)) // a variant's plot may use any entry (T-4.3f)
	}
	if own < 0 || letters > len(r.scenario.Detours) || len(r.game.Field.Links(gate.At)) == 0 {
		return when, false
	}
	if letters > 0 {
		when = when.Add(time.Duration(r.scenario.Detours[letters-1]) * time.Hour)
	}
	return when, r.turnAt(when, entries[entry].At) <= len(r.game.Track)
}

// entriesFor lists the entries open to a force, with their times.
func (r *arrivalRules) entriesFor(f *force) string {
	var open []string
	for i, e := range r.game.Field.Entries {
		if when, can := r.byEntry(f, i); can {
			open = append(open, e.Key+" ("+r.game.Track[r.turnAt(when, e.At)-1].Clock()+")")
		}
	}
	return core.List(open, "or")
}

// plots carries out a directive that plots a force's entry or orders, and reports whether it was one.
func (r *arrivalRules) plots(d directive) bool {
	u := r.game.Unit(d.subject)
	f := r.openForce(u)
	if d.entry == "" && (!r.takesPlottedOrder(u) || d.kind != bySending || d.receivers != nil) {
		return false
	}
	var why *core.Refusal
	switch {
	case f == nil:
		why = core.Refuse("T-6.12.1", "%s's entry is not yours to choose now", u.Name).Try("An entry is plotted before play, where an option allows it.")
	case d.goal.Verb != "" && !r.takesPlottedOrder(u):
		why = core.Refuse("T-4.2d", "only the entry of %s's force can be plotted", u.Name).Try("Leave the order out. Attach him to a corps, or send him one when he has come.")
	case d.entry != "":
		why = r.plotEntry(f, d.entry)
	}
	if why == nil && d.goal.Verb != "" {
		why = r.plotOrder(u, d)
	}
	if why != nil {
		r.game.Skip(u, d.steps[0], why)
	}
	return true
}

// openForce returns a piece's force if that may still be plotted, or nil.
func (r *arrivalRules) openForce(u *army.Unit) *force {
	if f := r.forceOf(u); f != nil && f.Plot != scenario.NoPlot && !r.command.of(u.Side).SetUpOver {
		return f
	}
	return nil
}

func (r *arrivalRules) takesPlottedOrder(u *army.Unit) bool {
	f := r.openForce(u)
	return f != nil && f.Plot != scenario.EntryOnly
}

// plotOrder gives a piece its order before play, and the parts of its corps the goals that the order assigns (T-6.12.3).
func (r *arrivalRules) plotOrder(u *army.Unit, d directive) *core.Refusal {
	for _, clause := range d.clauses {
		if to := r.game.Unit(clause.subject); r.missions.chain.corpsOf(to) != u || to == u || !r.takesPlottedOrder(to) {
			return core.Refuse("C-10.5b.1", "%s is not a part of %s's corps whose order can be plotted", to.Name, u.Name).Try("Leave that clause out.")
		}
	}
	for _, part := range append([]directive{d}, d.clauses...) {
		if why := r.missions.giveFree(part); why != nil {
			return why
		}
	}
	return nil
}

func (r *arrivalRules) plotEntry(f *force, letter string) *core.Refusal {
	lead := r.game.Unit(f.Pieces[0])
	if f.Plotted {
		return core.Refuse("T-6.12.1", "an earlier line has plotted the entry of %s's force", lead.Name).Try("Keep one of the two.")
	}
	for i, e := range r.game.Field.Entries {
		if when, can := r.byEntry(f, i); can && strings.EqualFold(e.Key, letter) {
			f.From, f.Entry, f.Plotted = when, e.At, true
			r.makeForceDue(f)
			emitSecretOrder(r.game, "T-6.12.1", lead, "Plotted", r.forceText(f))
			return nil
		}
	}
	return core.Refuse("T-6.12.1", "%s's force cannot come by %q", lead.Name, strings.ToUpper(letter)).Try("It can come by %s.", r.entriesFor(f))
}

// closeSetUp ends a side's set-up, and leaves out the forces that had to be plotted and were not.
func (r *arrivalRules) closeSetUp(side core.Side) {
	own := r.command.of(side)
	if own.SetUpOver {
		return
	}
	own.SetUpOver = true
	own.Forces = slices.DeleteFunc(own.Forces, func(f force) bool {
		out := f.Plot == scenario.MustPlot && !f.Plotted
		for _, u := range r.game.ByIDs(f.Pieces) {
			if out {
				leaveOutOfGame(r.game, u)
				own.Log = slices.DeleteFunc(own.Log, func(d dispatch) bool { return d.To == u.ID })
			}
		}
		return out
	})
}

func (r *arrivalRules) forceText(f *force) string {
	names, entry := army.Names(r.game.ByIDs(f.Pieces)), r.game.EntryName(r.scenario.EntryFor(f.Entry).At)
	if len(names) > 4 {
		names = append(names[:3], fmt.Sprintf("%d more", len(names)-3))
	}
	clock := r.game.Track[r.firstTurn(f)-1].Clock()
	switch who := core.List(names, "and"); {
	case f.Released:
		return who + ": released, and waiting at " + entry
	case f.Rolls:
		return who + ": rolling for release at " + entry + " from " + clock
	default:
		return who + ": due at " + entry + " on " + clock
	}
}

// firstTurn is the turn in which a force comes, or first rolls.
func (r *arrivalRules) firstTurn(f *force) int { return r.turnAt(f.From, f.Entry) }

// rollsAtOnce reports whether a side has a force that it may plot, and that could roll in the first turn.
// Its plots must then be made before that turn begins (T-6.12.1).
func (r *arrivalRules) rollsAtOnce(side core.Side) bool {
	return slices.ContainsFunc(r.command.of(side).Forces, func(f force) bool { return f.Rolls && f.Plot != scenario.NoPlot && r.firstTurn(&f) <= 1 })
}

// release rolls for each force whose time has come (T-6.12.2a). It comes before the sheet, which can then move them.
type release turn.Phase

func (r release) Run(g *turn.Game) {
	b := on(g)
	own := b.command.of(r.Side)
	own.Forces = slices.DeleteFunc(own.Forces, func(f force) bool { return !own.expects(g, &f) })
	for f := range pointers(own.Forces) {
		if !f.Rolls || f.Released || f.Plot != scenario.NoPlot && !own.SetUpOver || b.arrivals.firstTurn(f) > g.Turn {
			continue
		}
		lead, roll := g.Unit(f.Pieces[0]), roll2d6(g)
		text := lead.Name + "'s force is still on the road."
		if f.Released = roll.sum >= releaseRoll; f.Released {
			text = lead.Name + "'s force is released, and may enter."
		}
		emitSecretRoll(g, "T-6.12.2a", lead, text, roll, fmt.Sprintf("needs %d", releaseRoll))
	}
}

// admit asks a side which of its released forces enter now (T-6.12.2b).
type admit turn.Phase

func (a admit) Run(g *turn.Game) {
	b := on(g)
	var questions []turn.Question
	for _, f := range b.command.of(a.Side).Forces {
		if f.Released {
			questions = append(questions, turn.Question{
				Side: a.Side, Kind: "release", Unit: f.Pieces[0], Rule: "T-6.12.2b", Routine: true,
				Choices: []turn.Choice{{Verb: "enter"}, {Verb: "hold", When: "hold"}},
				Text:    func() string { return b.arrivals.forceText(&f) + ". It may enter now, or wait off the map." },
			})
		}
	}
	answers, ok := g.Ask(questions...)
	if !ok {
		return
	}
	for _, answer := range answers {
		for _, u := range g.ByIDs(b.arrivals.forceOf(g.Unit(answer.For)).Pieces) {
			if answer.Verb == "enter" && u.Status == army.Due {
				u.Status, u.Due = army.Arriving, g.Turn
			}
		}
	}
}

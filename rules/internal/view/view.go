// Package view builds what one viewer is shown of a game: counters, arrows, scores, prompts with examples, and help.
package view

import (
	"maps"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/staff"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// Build makes a viewer's view. The game must hold only what he knows (see turn.Game.Known),
// unless it is over, when nothing is secret any more.
func Build(g *turn.Game, s *staff.Staff, viewer core.Viewer, events []core.Event) core.View {
	v := core.View{
		Viewer: viewer, Turn: g.Turn, Clock: g.Now().Clock(), Light: g.Now().Light(), Outcome: g.Outcome,
		Board: g.Field.Board(), Counters: counters(g), Arrivals: arrivals(g), Verbs: verbs(g),
	}
	for _, e := range events {
		if e.SeenBy(viewer) {
			v.Events = append(v.Events, e)
		}
	}
	v.Arrows = append(arrows(g, v.Events), threats(g)...)
	for _, p := range g.Waiting() {
		v.Waiting = append(v.Waiting, p.Side)
		if viewer == core.Viewer(p.Side) || viewer == core.Referee {
			v.Prompts = append(v.Prompts, p)
		}
		if viewer == core.Viewer(p.Side) {
			v.Prompts[0].Examples = examples(g, s, p)
			addLegalOrders(g, s, p, v.Counters)
		}
	}
	for _, t := range g.Track {
		v.Clocks = append(v.Clocks, t.Clock())
	}
	addScores(g, &v)
	addThreats(g, s, &v)
	for _, side := range core.Sides() {
		if viewer == core.Viewer(side) {
			v.Sections = orderSections(g, side)
		}
	}
	g.House.Describe(g, &v)
	addLeaderVerbs(g, s, &v)
	v.Focus = focus(g, &v)
	return v
}

// addScores adds the scores and objectives to a view, with markers for the objectives and
// for the entries about to be used.
func addScores(g *turn.Game, v *core.View) {
	for _, side := range core.Sides() {
		parts := tactics.Score(g, side)
		v.Scores = append(v.Scores, core.Score{
			Side: side, Points: parts.Sum(), Parts: parts, Lost: g.Losses(side) * g.Roster.MenPerPoint, History: g.History[side.Index()],
		})
	}
	for _, o := range g.Objectives {
		holder := tactics.HolderOf(g, o)
		v.Objectives = append(v.Objectives, core.Objective{
			Name: o.Name, Cells: g.Field.Names(o.Cells), Worth: o.Points, Holder: holder,
		})
		for _, c := range o.Cells {
			v.Markers = append(v.Markers, turn.Marker(g, "objective", o.Name, g.Holders[c], c))
		}
	}
	for u := range g.All() {
		entry := turn.Marker(g, "entry", "", u.Side, u.Entry)
		if (u.Status == army.Arriving || u.Status == army.Due && u.Due <= g.Turn+1) && !slices.Contains(v.Markers, entry) {
			v.Markers = append(v.Markers, entry)
		}
	}
}

func arrivals(g *turn.Game) []core.Arrival {
	var all []core.Arrival
	for u := range g.All() {
		if u.Status != army.Due || u.Due > len(g.Track) {
			continue
		}
		a := core.Arrival{Side: u.Side, Turn: u.Due, Clock: g.Track[u.Due-1].Clock(), Entry: g.EntryName(u.Entry)}
		i := slices.IndexFunc(all, func(b core.Arrival) bool { return b.Side == a.Side && b.Turn == a.Turn && b.Entry == a.Entry })
		if i < 0 {
			i, all = len(all), append(all, a)
		}
		all[i].Units = append(all[i].Units, u.Name)
	}
	slices.SortStableFunc(all, func(a, b core.Arrival) int { return a.Turn - b.Turn })
	return all
}

// orderSections lists a side's sealed sheet, formation orders, orders for later and standing orders.
// A system that posts its formation orders shows its own log of them.
func orderSections(g *turn.Game, side core.Side) []core.Section {
	missions, standing := core.Section{Title: "Formation orders"}, core.Section{Title: "Standing orders"}
	for u := range g.Of(side) {
		if m := u.Mission; m != nil && m.Verb != turn.Halt && !g.Own.Posted {
			missions.Lines = append(missions.Lines, u.Name+": "+m.Verb+" "+m.Goal)
		}
	}
	if until := g.Delegation(side); until != "" {
		standing.Lines = append(standing.Lines, "The staff plays for you until "+until+`; "auto off" takes the command back.`)
	}
	set := g.Sides[side.Index()].Standing
	for _, key := range slices.Sorted(maps.Keys(set)) {
		standing.Lines = append(standing.Lines, key+": "+set[key])
	}
	sections := []core.Section{{Title: "Your sheet, sealed", Lines: g.Sealed(side)}, missions, {Title: "Orders for later", Lines: g.Later(side)}, standing}
	return slices.DeleteFunc(sections, func(s core.Section) bool { return s.Lines == nil })
}

// verbs lists the order words of a game.
func verbs(g *turn.Game) []core.Verb {
	var verbs []core.Verb
	for _, v := range g.Grammar.Verbs {
		if g.MissingOption(v.Word) != nil {
			continue
		}
		shown := core.Verb{
			Word: v.Word, Form: v.Form, Help: v.Help, Answer: v.Role == order.Answer,
			Goal: v.Takes&order.Goal == order.Goal, Optional: v.Takes&order.Maybe != 0, Bare: v.Bare, Relays: v.Relays,
		}
		if v.Role != order.Sheet {
			shown.Subject = [...]string{order.ByUnit: "unit", order.ByLeader: "leader", order.ByCommander: "commander", order.ByOrder: "order"}[v.Subject]
		}
		switch {
		case v.Takes&order.Words != 0:
			shown.Takes = "words"
		case shown.Goal:
			shown.Takes = "goal"
		case v.Takes&order.Cells != 0:
			shown.Takes = "cell"
		case v.Takes&order.Units != 0:
			shown.Takes = "unit"
		}
		verbs = append(verbs, shown)
	}
	return verbs
}

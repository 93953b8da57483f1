package thunder

import (
	"cmp"
	"slices"
	"time"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// turnLength is the length of a day turn. T-2.2a counts its delay in these from a time before the scenario.
const turnLength = 30 * time.Minute

// loseLeader takes a killed or wounded leader off the map, and pushes the step that replaces him (C-25.4a).
func (r *leaderRules) loseLeader(leader *army.Unit) {
	r.command.cachedLimit = nil
	r.game.Push(succession{leader.ID, leader.At, army.IDs(stackIn(r.game, leader.At))})
	r.game.Remove(leader, army.Eliminated)
	r.sendDeputy(leader, r.game.Now().Time)
}

// sendDeputy brings the scenario's deputy (Hancock) on ahead of his corps, if the leader whom he follows has fallen (T-2.2a, T-2.2b).
func (r *leaderRules) sendDeputy(fallen *army.Unit, when time.Time) {
	d := r.scenario.Deputy
	if fallen.ID != d.Of || fallen.Is(army.Repl) || when.After(d.Until) {
		return
	}
	r.command.Deputy = d.Who
	u, comes := r.game.Unit(d.Who), when.Add(time.Duration(d.Turns)*turnLength)
	if !when.Before(r.game.Track[0].Time) { // night turns are longer
		due := r.game.Track.From(when) + d.Turns
		if due > len(r.game.Track) {
			return
		}
		comes = r.game.Track[due-1].Time
	}
	if early := *u; u.Status == army.Due && r.arrivals.makeDue(&early, comes, d.Entry) && early.Due < u.Due {
		*u = early
		if f := r.arrivals.forceOf(u); f != nil {
			f.Pieces = slices.DeleteFunc(slices.Clone(f.Pieces), func(id army.ID) bool { return id == u.ID })
		}
	}
}

// deputyWithCorps brings the deputy on with his headquarters, if that has been released before he is due (T-2.2b).
func (r *leaderRules) deputyWithCorps(side core.Side) {
	u := r.game.Unit(r.command.Deputy)
	if u.Status != army.Due || u.Side != side {
		return
	}
	if hq := r.chain.hqOf(u); hq != nil && hq.Status == army.Arriving {
		u.Status, u.Due, u.Entry = army.Arriving, hq.Due, hq.Entry
		if f := r.arrivals.forceOf(hq); f != nil {
			f.Pieces = append(slices.Clone(f.Pieces), u.ID)
		}
	}
}

// hasTroops reports whether a brigade of a leader's command is on the map.
func (r *leaderRules) hasTroops(leader *army.Unit) bool {
	return collect(r.game.CombatUnits(leader.Side), func(u *army.Unit) bool { return u.IsTroops() && r.game.ServesUnder(u, leader.ID) }) != nil
}

// fillVacancies replaces the corps and division leaders who fell when none of their troops was on the map, now that some are.
func (r *leaderRules) fillVacancies(side core.Side) {
	for _, u := range r.game.ByIDs(r.scenario.Leaders) {
		if u.Side == side && u.Status == army.Eliminated && r.chain.rank(u) < army.Commander && r.hasTroops(u) {
			r.game.Push(succession{Leader: u.ID, At: field.Nowhere})
		}
	}
}

// handOver gives one leader another's post: his troops, his superior, his orders and his place in those of others.
func (r *leaderRules) handOver(old, heir *army.Unit) {
	for i := range r.game.Units {
		if u := &r.game.Units[i]; u.Under == old.ID && u != heir {
			u.Under = heir.ID
		}
	}
	heir.Under, heir.Mission, old.Mission, r.command.Ranks[heir.ID] = old.Under, old.Mission, nil, r.chain.rank(old)
	for id, holder := range r.command.Incumbents {
		if holder == old.ID {
			r.command.Incumbents[id] = heir.ID
		}
	}
	if _, moved := r.command.Incumbents[old.ID]; !moved {
		r.command.Incumbents[old.ID] = heir.ID
	}
	own := r.command.of(old.Side)
	for d := range pointers(own.Log) {
		for _, id := range []*army.ID{&d.To, &d.AttachTo, &d.Signal, &d.Mission.Target} {
			if *id == old.ID {
				*id = heir.ID
			}
		}
	}
	own.Flags[heir.ID], own.Flags[old.ID] = own.Flags[old.ID], 0
}

// replacementFor returns the piece that would take a leader's division if he were promoted, or army.Nobody.
// A spare with none of his own has that of the division's first leader (T-4.3h).
func (r *leaderRules) replacementFor(leader *army.Unit) army.ID {
	return cmp.Or(r.scenario.Replacements[leader.ID], r.scenario.Replacements[r.chain.firstIncumbent(leader)])
}

// promote gives a division leader a corps, and returns the replacement who takes his division.
func (r *leaderRules) promote(old, heir *army.Unit) *army.Unit {
	repl := r.game.Unit(r.replacementFor(heir))
	repl.Marks |= army.Repl
	r.handOver(heir, repl)
	r.handOver(old, heir)
	return repl
}

// leaveOutOfGame takes a piece away before play. It clears the arrival too, which is not stored for an absent piece.
func leaveOutOfGame(g *turn.Game, u *army.Unit) {
	g.Remove(u, army.Absent)
	u.Due, u.Entry = 0, field.Nowhere
}

// applyEarlierChanges makes the changes of leader that came before the scenario (T-4.4b).
func (r *leaderRules) applyEarlierChanges() {
	for _, c := range r.scenario.EarlierChanges {
		old, heir := r.game.Unit(c.Old), r.game.Unit(c.Heir)
		switch {
		case c.Heir == army.Nobody:
			old.Marks |= army.Repl
			continue
		case r.chain.rank(heir) < r.chain.rank(old) && r.scenario.Replacements[heir.ID] != army.Nobody:
			r.promote(old, heir)
		default:
			r.handOver(old, heir)
		}
		if !c.Stays {
			leaveOutOfGame(r.game, old)
		}
		if !c.When.IsZero() {
			r.sendDeputy(old, c.When)
		}
	}
}

// succession fills the post of a leader who has fallen in a hex, or has left it for a higher one.
type succession struct {
	Leader army.ID    `json:"leader"`
	At     field.Cell `json:"at"`
	With   []army.ID  `json:"with,omitempty"` // the units there, which the same shot may drive elsewhere
}

func (s succession) Run(g *turn.Game) {
	b := on(g)
	old := g.Unit(s.Leader)
	if old.Status != army.Eliminated {
		return
	}
	if b.chain.rank(old) == army.Commander {
		b.leaders.succeedCommander(s)
		return
	}
	if !b.leaders.hasTroops(old) { // fillVacancies comes back to it
		return
	}
	q := turn.Question{Side: old.Side, Kind: "successor", Unit: old.ID, Rule: "C-25.4a"}
	for _, heir := range b.leaders.heirs(old) {
		q.Choices = append(q.Choices, turn.Choice{Verb: "appoint", Unit: heir.ID})
	}
	if b.chain.rank(old) < army.Corps || q.Choices == nil {
		q.Choices = append(q.Choices, turn.Choice{Verb: "repl"})
	}
	q.Text = func() string { return old.Name + " has fallen. Who takes his command?" }
	answers, ok := g.Ask(q)
	if !ok {
		return
	}
	switch heir := g.Unit(answers[0].Unit); {
	case heir.ID == army.Nobody:
		old.Marks |= army.Repl
		g.Push(takePost(s))
	case b.chain.rank(old) == army.Corps:
		g.Push(takePost{Leader: b.leaders.promote(old, heir).ID, At: field.Nowhere})
		b.command.set(heir, newInPost)
		g.EmitOf(core.EventLeader, "C-25.4a", heir, heir.Name+" takes over "+old.Name+"'s corps.")
	default:
		b.leaders.handOver(old, heir)
		g.Push(takePost{heir.ID, s.At, s.With})
		g.EmitOf(core.EventLeader, "T-3.2", heir, heir.Name+" takes over "+old.Name+"'s division.")
	}
}

// succeedCommander gives the army to the ranking corps leader, whose own post is then filled as if he had fallen.
func (r *leaderRules) succeedCommander(s succession) {
	old := r.game.Unit(s.Leader)
	heir := r.chain.rankingLeader(old.Side)
	if heir != nil && old.Side == core.Union && r.heirs(heir) == nil { // he acts for the commander, and keeps what corps he has
		r.game.EmitOf(core.EventLeader, "T-2.1", heir, heir.Name+" takes command of the army.")
		return
	}
	if heir == nil || r.heirs(heir) == nil {
		old.Marks |= army.Repl
		r.game.Push(takePost(s))
		return
	}
	r.game.EmitOf(core.EventLeader, "T-2.1", heir, heir.Name+" takes command of the army.")
	next := r.heirs(heir)
	r.game.Push(takePost{Leader: r.promote(heir, next[0]).ID, At: field.Nowhere})
	r.handOver(old, heir)
	r.command.set(heir, newInPost)
	r.command.set(next[0], newInPost)
	r.game.EmitOf(core.EventLeader, "C-25.4a", next[0], next[0].Name+" takes over "+heir.Name+"'s corps.")
}

// heirs lists the leaders who may replace another, the staff's choice first. For a corps that is the listed successor,
// or else the best rated division leaders (C-X.6). For a division it is the spare leaders (T-3.2).
func (r *leaderRules) heirs(old *army.Unit) []*army.Unit {
	if r.chain.rank(old) < army.Corps {
		return filter(r.game.ByIDs(r.scenario.Leaders), func(u *army.Unit) bool { return u.Side == old.Side && u.Status == army.Absent && r.chain.isSpare(u) })
	}
	var heirs []*army.Unit
	for _, u := range r.chain.divisions(old) {
		if !u.Active() || u.Is(army.Repl) || r.replacementFor(u) == army.Nobody {
			continue
		}
		switch {
		case u.ID == r.scenario.Successors[old.ID]:
			return []*army.Unit{u}
		case heirs == nil || r.chain.rating(u) > r.chain.rating(heirs[0]):
			heirs = []*army.Unit{u}
		case r.chain.rating(u) == r.chain.rating(heirs[0]):
			heirs = append(heirs, u)
		}
	}
	return heirs
}

// takePost puts a new leader with his troops. If he can, he avoids the hex where the last one fell (C-25.4c).
type takePost succession

func (t takePost) Run(g *turn.Game) {
	b := on(g)
	leader := g.Unit(t.Leader)
	posts := b.radius.newPosts(leader, succession(t))
	if hq := b.chain.hqOf(leader); hq != nil && hq.Active() {
		posts = []*army.Unit{hq}
	}
	if leader.Active() || posts == nil {
		return
	}
	q := tactics.JoinQuestion(g, leader, posts, "C-25.4c", "")
	q.Text = func() string {
		return leader.Name + " takes up his command, and may join " + core.List(army.Names(posts), "or") + "."
	}
	answers, ok := g.Ask(q)
	if !ok {
		return
	}
	with, who := g.Unit(answers[0].Unit), leader.Name
	if leader.Is(army.Repl) {
		who = "A replacement, who goes by the name " + who + ","
	}
	g.Place(leader, with.At)
	leader.Began = with.At
	g.EmitOf(core.EventLeader, "C-25.4c", leader, who+" takes command with "+with.Name+" in "+g.Field.Name(with.At)+".")
}

// newPosts lists where a new leader may appear, by one unit in each hex: with his brigades, the best first, or with his
// extensions and guns. It leaves out the stack with which the last one fell, unless there is no other (C-25.4c).
func (r *radiusRules) newPosts(leader *army.Unit, fall succession) []*army.Unit {
	var elsewhere []*army.Unit
	posts := r.bestPosts(leader)
	for _, u := range slices.Concat(posts, collect(r.game.CombatUnits(leader.Side), isUnit)) {
		listed := slices.ContainsFunc(elsewhere, func(other *army.Unit) bool { return other.At == u.At })
		if !listed && u.At != fall.At && !slices.Contains(fall.With, u.ID) && r.game.ServesUnder(u, leader.ID) {
			elsewhere = append(elsewhere, u)
		}
	}
	if elsewhere == nil {
		return posts
	}
	return elsewhere
}

// bestPosts lists the hexes of a leader's brigades by one unit in each, those that keep most brigades in radius first.
func (r *radiusRules) bestPosts(leader *army.Unit) []*army.Unit {
	var posts []*army.Unit
	troops := collect(r.game.CombatUnits(leader.Side), func(u *army.Unit) bool { return r.units.isBrigade(u) && r.game.ServesUnder(u, leader.ID) })
	kept, spread := map[army.ID]int{}, map[army.ID]int{}
	for _, u := range troops {
		if slices.ContainsFunc(posts, func(other *army.Unit) bool { return other.At == u.At }) {
			continue
		}
		posts = append(posts, u)
		for _, other := range troops {
			if spread[u.ID] += r.game.Field.Distance(u.At, other.At); r.covers(leader.Side, u.At, other.At, divisionRadius) {
				kept[u.ID]++
			}
		}
	}
	slices.SortStableFunc(posts, func(u, v *army.Unit) int { return cmp.Or(kept[v.ID]-kept[u.ID], spread[u.ID]-spread[v.ID]) })
	return posts
}

// applyVariants puts the variants' leaders in the places of those they replace (T-4.3h, T-4.3i).
func (r *leaderRules) applyVariants() {
	for _, v := range r.scenario.VariantsOn(r.game.Options) {
		if v.Replaces == army.Nobody {
			continue
		}
		old, heir := r.game.Unit(v.Replaces), r.game.Unit(v.Heir)
		if heir.Status, heir.Due, heir.Entry = old.Status, old.Due, old.Entry; old.Active() {
			heir.Status = army.Absent
			r.game.Place(heir, old.At)
		}
		if f := r.arrivals.forceOf(old); f != nil {
			f.Pieces[slices.Index(f.Pieces, old.ID)] = heir.ID
		}
		r.handOver(old, heir)
		leaveOutOfGame(r.game, old)
		r.command.Originals = append(r.command.Originals, heir.ID)
		if v.KeepsAsSpare {
			r.command.Ranks[old.ID] = army.Division
		}
	}
}

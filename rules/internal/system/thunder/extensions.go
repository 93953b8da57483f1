package thunder

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// bringOut puts a spare piece (an extension or a detachment) in its parent's hex, with its parent's formation, facing and marks.
func bringOut(g *turn.Game, spare, parent *army.Unit) {
	*spare = army.Unit{
		Piece: spare.Piece, Under: parent.ID, Formation: parent.Formation, Facing: parent.Facing,
		Marks: parent.Marks, Began: parent.Began, Spent: parent.Spent,
	}
	g.Place(spare, parent.At)
}

// removeSpare takes a spare piece out of the game.
func (r *unitRules) removeSpare(spare *army.Unit) {
	r.game.Remove(spare, army.Absent)
	*spare = army.Unit{Piece: spare.Piece}
	delete(r.state.Flags, spare.ID)
}

// extend moves an extension out into each hex that a step names (C-17.0).
func (r *movementRules) extend(u *army.Unit, s order.Step) *core.Refusal {
	switch level := r.charts.Level(r.units.present(u)); {
	case !r.units.isBrigade(u) || !u.CanFire():
		return core.Refuse("C-17.0", "only a brigade in line, or dismounted, can extend").Try("Deploy it first; an extension cannot itself extend.")
	case len(r.units.extensions(u))+len(s.Cells) > level.MostExtensions():
		return core.Refuse("C-17.0", "%s is of level %s", u.Name, level.Name).Try("One extension needs level B, and two need A.")
	case slices.ContainsFunc(s.Cells, func(c field.Cell) bool { return r.game.Field.Distance(u.At, c) != 1 }):
		return core.Refuse("C-17.0", "an extension goes into a hex next to %s", r.game.Field.Name(u.At)).Try("Name one.")
	}
	for _, c := range s.Cells {
		part := filter(r.game.ByIDs(r.scenario.Counters[u.ID].Spares), func(p *army.Unit) bool { return !p.Active() })[0]
		bringOut(r.game, part, u)
		if r.march(part, []order.Step{{Verb: "move", Cells: []field.Cell{c}, Line: s.Line}}, false); part.At == u.At {
			r.units.removeSpare(part) // its move has been refused
		}
	}
	return nil
}

// orderRejoin carries out "rejoin", said to a brigade or to one of its extensions. Stays says that no move follows it.
func (r *movementRules) orderRejoin(u *army.Unit, stays bool) *core.Refusal {
	brigade := r.units.brigadeOf(u)
	out := r.units.extensions(brigade)
	coming := filter(out, func(part *army.Unit) bool { return u == brigade || u == part })
	if len(coming) == 0 {
		return core.Refuse("C-17.0", "%s has no extension out", u.Name).Try("Leave that word out.")
	}
	if stays && !r.units.isPassing(brigade) && r.units.quartersLeft(brigade)+r.units.quartersWith(brigade, len(out)-len(coming)) > mostQuarters {
		return core.Refuse("C-12.1", "there is no room for %s in %s", names(coming), r.game.Field.Name(brigade.At)).Try("Make room on an earlier line, or move on.")
	}
	for _, part := range coming {
		if part.Active() {
			brigade.Spent = max(brigade.Spent, part.Spent)
			r.morale.rejoin(part, "C-17.0")
		}
	}
	return nil
}

// recallExtensions draws all of a brigade's extensions back into it.
func (r *moraleRules) recallExtensions(u *army.Unit, rule string) {
	for _, part := range r.units.extensions(u) {
		if part.Active() {
			r.rejoin(part, rule)
		}
	}
}

// rejoin draws one extension back in. The brigade takes the worse morale state of the two, and low ammunition if either has it (C-17.2a.1).
func (r *moraleRules) rejoin(part *army.Unit, rule string) {
	u, s := r.units.brigadeOf(part), stateOf(part)
	r.units.checkWayBack(part)
	if u.Side != r.game.Mover || r.units.state.MovementOver { // it has been driven in
		r.game.Push(leadersAlone{part.At})
	}
	r.game.Emit(core.Event{
		Kind: core.EventMove, Rule: rule, Side: u.Side, Units: []string{part.Name},
		Path: r.game.Field.Names(slices.Compact([]field.Cell{part.At, u.At})), Text: part.Name + " closes on " + u.Name + ".",
	})
	u.Marks |= part.Marks & army.LowOnAmmunition
	r.units.disturb(u.At)
	if r.units.removeSpare(part); s > stateOf(u) {
		r.impose(stackIn(r.game, u.At), s, "C-17.2a.1", "like "+part.Name)
	}
}

// noteSentOff records, in a dry run, the line by which a player moves an extension.
func (r *unitRules) noteSentOff(u *army.Unit, steps []order.Step) {
	if !r.game.InDryRun() || !r.isExtension(u) || !order.Says(steps, "move") || steps[0].Line == 0 {
		return
	}
	if r.state.SentOff == nil {
		r.state.SentOff = map[army.ID]int{}
	}
	r.state.SentOff[u.ID] = steps[0].Line
}

// checkWayBack refuses the line that has left an extension farther from its brigade than it has the MP to make good (C-17.2a).
// A dry run fights no close combat, so a part that is to charge may yet use what it has left.
func (r *unitRules) checkWayBack(part *army.Unit) {
	line, sent := r.state.SentOff[part.ID]
	if !sent {
		return
	}
	delete(r.state.SentOff, part.ID)
	u := r.brigadeOf(part)
	gap := (r.game.Field.Distance(part.At, u.At) - 1) * mp
	for _, piece := range []*army.Unit{part, u} {
		if r.isPassing(piece) || piece == part && !part.Is(army.Halted) {
			gap -= max(0, r.game.Mobility(piece).Allowance-piece.Spent)
		}
	}
	if gap > 0 {
		r.game.Skip(part, order.Step{Verb: "move", Line: line}, core.Refuse("C-17.2a", "%s must end next to %s, and cannot get there from %s", part.Name, u.Name, r.game.Field.Name(part.At)).
			Try("Move %s beside it, or leave this line out, and it follows by itself.", u.Name))
	}
}

// followParents has each of the mover's extensions that is not next to its parent follow it, or else rejoin it (C-17.2a).
func (r *movementRules) followParents(side core.Side) {
	for part := range r.game.CombatUnits(side) {
		u := r.units.brigadeOf(part)
		if u == part || r.game.Field.Distance(u.At, part.At) == 1 {
			continue
		}
		for _, stop := range tactics.Reach(r.game, part, 0) {
			if part.At != u.At && r.game.Field.Distance(stop.Cell, u.At) == 1 && topUnit(r.game, stop.Cell) == nil && tactics.MayEnd(r.game, part, stop.Cell) {
				r.march(part, moveStep(stop.Cell), false)
				break
			}
		}
		if part.Active() && r.game.Field.Distance(u.At, part.At) != 1 {
			r.morale.rejoin(part, "C-17.2a")
		}
	}
}

// overextended reports whether a brigade is too weak to have one quarter of fire level in each of its hexes (C-17.2d).
func (r *unitRules) overextended(u *army.Unit) bool {
	return u.Active() && u.IsTroops() && len(r.extensions(u)) >= max(1, r.charts.Level(r.present(u)).Quarters)
}

// dropExtension gives up a hex of a brigade that losses have thinned (C-17.2d).
type dropExtension struct {
	Unit army.ID `json:"unit"`
}

func (s dropExtension) Run(g *turn.Game) {
	b, u := on(g), g.Unit(s.Unit)
	if !b.units.overextended(u) {
		return
	}
	parts, leader := b.units.extensions(u), g.Unit(u.Under)
	if leader.Active() {
		slices.SortStableFunc(parts, func(x, y *army.Unit) int {
			return g.Field.Distance(y.At, leader.At) - g.Field.Distance(x.At, leader.At)
		})
	}
	q := turn.Question{Side: u.Side, Kind: "extension", Unit: u.ID, Rule: "C-17.2d", Routine: true, Text: func() string {
		return u.Name + " is too weak for all its hexes. Name the one that it is to leave."
	}}
	for _, part := range parts {
		q.Choices = append(q.Choices, turn.Choice{Verb: "leave", Cell: part.At})
	}
	if len(parts) == 1 || g.Field.Distance(parts[0].At, parts[1].At) == 1 { // the parent takes an extension's hex, next to any other
		q.Choices = append(q.Choices, turn.Choice{Verb: "leave", Cell: u.At})
	}
	answers, ok := g.Ask(q)
	if !ok {
		return
	}
	i := slices.IndexFunc(parts, func(part *army.Unit) bool { return part.At == answers[0].Cell })
	if i < 0 {
		i, u.Facing = 0, parts[0].Facing
		g.Push(leadersAlone{u.At})
		g.Place(u, parts[0].At)
	}
	g.Push(s)
	b.morale.rejoin(parts[i], "C-17.2d")
	b.morale.shareWorst(u.At)
}

// apartInMove returns the brigades of some units whose parts are out of touch in the middle of their own movement (C-17.2a).
func (r *unitRules) apartInMove(units []*army.Unit) []army.ID {
	var apart []army.ID
	for _, part := range units {
		u := r.brigadeOf(part)
		far := func(extension *army.Unit) bool { return r.game.Field.Distance(extension.At, u.At) > 1 }
		if u.Side == r.game.Mover && !r.state.MovementOver && slices.ContainsFunc(r.extensions(u), far) {
			apart = append(apart, u.ID)
		}
	}
	return apart
}

// keepTouch brings the rest of a brigade back beside a part that has retreated (C-17.2b).
type keepTouch struct {
	Part  army.ID      `json:"part"`
	From  []field.Cell `json:"from"`
	Avoid []field.Cell `json:"avoid,omitempty"` // as for the part's retreat
}

func (c keepTouch) Run(g *turn.Game) {
	b, part := on(g), g.Unit(c.Part)
	if !part.Active() {
		return
	}
	u := b.units.brigadeOf(part)
	for _, extension := range b.units.extensions(u) {
		switch distance := g.Field.Distance(extension.At, u.At); {
		case distance == 0:
			b.morale.rejoin(extension, "C-17.2a")
		case distance == 1 && extension == part && b.units.loadIn(nil, part.At).extensions > 1:
			b.morale.rejoin(extension, "C-17.0")
		case distance == 1:
			continue
		case extension == part:
			b.retreats.fallBack(c, u, part, extension)
		default:
			b.retreats.fallBack(c, extension, u, extension)
		}
		if len(g.Waiting()) == 0 && !extension.Active() {
			g.Push(c)
		}
		return
	}
}

// wayToTouch returns the shortest path that takes a part of a brigade next to another, or nil.
// Of those equally short, it takes the one through the fewest enemy zones, and then the fewest friends.
func (r *retreatRules) wayToTouch(rest, anchor *army.Unit, avoid []field.Cell) []field.Cell {
	const hexCost, zoneCost, farthest = 20, 2, 6
	path, _, _ := r.game.Field.Seek(rest.At, farthest*hexCost, func(from field.Cell, l field.Link) (int, bool) {
		there := stackIn(r.game, l.To)
		if !r.mobility.passable([]*army.Unit{rest}, from, l) || slices.Contains(avoid, l.To) || slices.ContainsFunc(there, r.units.isExtension) {
			return field.Barred, false
		}
		return hexCost + zoneCost*inEnemyZone(r.game, rest.Side, l.To) + min(1, len(there)), false
	}, func(at field.Cell) int { return hexCost * (r.game.Field.Distance(at, anchor.At) - 1) })
	return path
}

// fallBack moves the stack of rest back until it is next to anchor. If there is no path, the extension rejoins its brigade instead.
// Either way, rest is one state worse.
func (r *retreatRules) fallBack(c keepTouch, rest, anchor, extension *army.Unit) {
	path, worse := r.wayToTouch(rest, anchor, c.Avoid), min(routed, stateOf(rest)+1)
	if len(path) == 0 {
		if r.morale.impose([]*army.Unit{rest}, worse, "C-17.2b", "as its line is broken"); extension.Active() {
			r.morale.rejoin(extension, "C-17.2b")
		}
		r.morale.shareWorst(r.units.brigadeOf(rest).At)
		return
	}
	here := partyIn(r.game, rest.At)
	alone := len(filter(here.units, func(u *army.Unit) bool { return u.IsTroops() })) == 1
	var questions []turn.Question
	for _, guns := range filter(here.units, func(u *army.Unit) bool { return isBattery(u) && r.mobility.canFollow([]*army.Unit{u}, rest.At, path) }) {
		q := turn.Question{
			Side: rest.Side, Kind: "ground", Unit: guns.ID, Rule: "C-17.2b",
			Choices: []turn.Choice{{Verb: "stand", When: "stand"}, {Verb: "retreat", When: "retreat"}},
			Text: func() string {
				return rest.Name + " must fall back to keep touch. " + guns.Name + " may go with it, or stay."
			},
		}
		if alone {
			q.Best = 1
		}
		questions = append(questions, q)
	}
	answers, ok := r.game.Ask(questions...)
	if !ok {
		return
	}
	going := party{units: append([]*army.Unit{rest}, answeredWith(r.game, answers, "retreat")...)}
	if alone {
		going.leaders = here.leaders
	}
	if worse == routed {
		r.morale.impose(here.units, worse, "C-17.2b", "as its line is broken")
	} else {
		r.game.Push(keepTouch{Part: anchor.ID, From: c.From, Avoid: c.Avoid})
		r.begin(retreatMove{retreat: retreat{Pieces: going.ids(), At: rest.At, From: c.From, Avoid: c.Avoid}, Path: path, Rule: "C-17.2b"})
		r.morale.impose(going.units, worse, "C-17.2b", "in falling back to keep touch")
	}
}

// repairBrigades brings brigades and their extensions back into agreement after a surrender or a referee's edit.
func (r *movementRules) repairBrigades() {
	for part := range r.game.All() {
		u := r.units.brigadeOf(part)
		switch {
		case u == part || u.Status == army.Unseen: // under fog, the enemy may see an extension and not its brigade
		case part.Is(army.Paroled) && u.Active():
			r.game.Parole(u, true)
			u.Marks, u.Route, u.Mission = army.Paroled, part.Route, nil
			r.repairBrigades()
		case !u.Active() || !part.Active() || !u.Formation.Deployed() || !part.Formation.Deployed() || r.units.overextended(u):
			r.units.removeSpare(part)
		}
	}
}

package plan

import (
	"cmp"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/turn"
)

// directive is one formation order on a line, with the words that say how and to whom it is given. An army's commander may
// have several on his line. Taps change the last.
type directive []order.Step

// splitLine parts a line into the piece's own steps and its formation orders. Of two for one receiver it keeps the later.
func splitLine(g *turn.Game, steps []order.Step) (own []order.Step, all []directive) {
	hasGoal := false
	for _, s := range steps {
		slot := slotOf(g, s.Verb)
		if slot < relay {
			own = append(own, s)
			continue
		}
		if all == nil || hasGoal && slot <= goal {
			all, hasGoal = append(all, nil), false
		}
		all[len(all)-1] = append(all[len(all)-1], s)
		hasGoal = (hasGoal || slot == goal) && s.Verb != "assign" // the goal that follows belongs to that clause
	}
	for i := len(all) - 2; i >= 0; i-- {
		if to := all[i].receivers(); to != nil && slices.ContainsFunc(all[i+1:], func(d directive) bool { return slices.Equal(d.receivers(), to) }) {
			all = slices.Delete(all, i, i+1)
		}
	}
	return own, all
}

// receivers returns those whom a directive names after "orders".
func (d directive) receivers() []army.ID {
	if i := slices.IndexFunc(d, func(s order.Step) bool { return s.Verb == "orders" }); i >= 0 {
		return d[i].Units
	}
	return nil
}

// sentTo returns the piece to whom the commander sends a directive on a piece's line. It is Nobody for one by initiative.
func (d directive) sentTo(subject army.ID) army.ID {
	switch to := d.receivers(); {
	case order.Says(d, "initiative") || len(to) > 1 || len(d) == 0:
		return army.Nobody
	case to != nil:
		return to[0]
	}
	return subject
}

func joinLine(own []order.Step, all []directive) []order.Step {
	return append(slices.Clip(own), slices.Concat(all...)...)
}

// orderChooser offers changes to the last of a piece's formation orders.
type orderChooser struct {
	*chooser
	own     []order.Step
	earlier []directive
	last    directive
}

// formationOrders offers the goals of a formation order, and the words that say how it is given.
func (c *chooser) formationOrders() (all []core.Choice) {
	own, directives := splitLine(c.game, c.steps)
	o := orderChooser{chooser: c, own: own}
	if n := len(directives); n > 0 {
		o.earlier, o.last = directives[:n-1], directives[n-1]
	}
	may := c.orderVerbs()
	for _, v := range pieceVerbs(c.game, order.Mission) {
		switch slot := slotOf(c.game, v.Word); {
		case slot >= method && o.last != nil:
			all = append(all, o.clause(v, slot)...)
		case v.Subject == order.ByUnit && c.piece.Kind != army.Infantry:
			all = append(all, o.clause(v, slot)...)
		case !slices.Contains(may, v.Word):
		case v.Word == "orders":
			all = append(all, o.receivers(v)...)
		case slot == goal:
			all = append(all, o.goal(v)...)
		default:
			all = append(all, o.clause(v, slot)...)
		}
	}
	return slices.Concat(all, o.moreGround(), o.route())
}

// orderVerbs returns the words of a formation order with which the piece's line may begin. A commander has the goals that he sends
// to others. A unit has them if it can be sent an order of its own.
func (c *chooser) orderVerbs() []string {
	may := c.staff.LeaderVerbs(c.game, c.piece)
	if slices.Contains(may, "orders") || c.piece.IsCombatUnit() && c.staff.MayReceive(c.game, c.piece) {
		may = append(may, turn.Attack, turn.Defend, turn.March, turn.Withdraw, turn.Follow, turn.Halt, "report", "camp")
	}
	return may
}

// with returns the rewrite that makes a directive the last. It strikes out any order that another line sends to the same piece.
func (o orderChooser) with(d directive) rewrite {
	g, to := o.game, d.sentTo(o.piece.ID)
	r := o.rewrite(joinLine(o.own, append(slices.Clip(o.earlier), d)))
	if !g.Own.Posted || to == army.Nobody || inSlot(g, d, goal).Verb == "" {
		return r
	}
	for _, e := range o.entries {
		if e.Unit == army.Nobody || e.in(r) >= 0 || !e.isFor(e.Unit) {
			continue
		}
		own, theirs := splitLine(g, o.written(e.Unit))
		if left := slices.DeleteFunc(slices.Clone(theirs), func(other directive) bool { return other.sentTo(e.Unit) == to }); len(left) < len(theirs) {
			r = append(r, order.Order{Unit: e.Unit, Steps: joinLine(own, left)})
		}
	}
	return r
}

// test tries the line with a directive as its last.
func (o orderChooser) test(d directive) result {
	r, _ := o.judge(o.tryRewrite(o.with(d), nil), never)
	return r
}

func (r result) sound() bool { return r.why == nil && !r.partial }

// mendable reports whether a refused directive would be legal if it were given in another way.
func (o orderChooser) mendable(d directive) bool {
	g := o.game
	if !g.Own.Posted {
		return false
	}
	if inSlot(g, d, goal).Verb == "" {
		if d = put(g, d, goal, o.sample(g.Grammar.Verb(turn.Defend), o.piece.Where())); o.test(d).sound() {
			return true
		}
	}
	if d.receivers() == nil && slices.Contains(o.orderVerbs(), "orders") {
		return true
	}
	return slices.ContainsFunc([]string{"initiative", "oral", "in-person"}, func(word string) bool {
		slot := slotOf(g, word)
		return inSlot(g, d, slot).Verb == "" && o.test(put(g, d, slot, order.Step{Verb: word})).sound()
	})
}

// sample makes a step that gives a verb some ground.
func (o orderChooser) sample(v *order.Verb, at field.Cell) order.Step {
	return order.Step{Verb: v.Word, Cells: []field.Cell{at}}
}

// offer adds to a choice the change that makes a directive the last. It judges that by some samples of it, and returns nothing if none can be given.
func (o orderChooser) offer(choice core.Choice, d directive, samples ...directive) []core.Choice {
	if choice.Extra && !choice.On && o.game.Own.Posted { // trials are too slow there to spend on a rare word
		choice.Unsure, samples = true, nil
	}
	sound := 0
	for _, sample := range samples {
		r := o.test(sample)
		if choice.Unsure = choice.Unsure || r.clash != nil; r.sound() {
			sound++
		}
	}
	if choice.Partial = sound == 0 && samples != nil; choice.Partial && !choice.On && !o.mendable(samples[0]) {
		return nil
	}
	choice.Unsure = choice.Unsure || sound > 0 && sound < len(samples)
	return []core.Choice{o.write(choice, o.with(d))}
}

// goal offers a formation order in place of the one that the line has.
func (o orderChooser) goal(v *order.Verb) (all []core.Choice) {
	g, there := o.game, inSlot(o.game, o.last, goal)
	in := func(s order.Step) directive { return put(g, o.last, goal, s) }
	choice := core.Choice{Kind: "order", Label: v.Word, Help: v.Help, On: there.Verb == v.Word, Extra: !isUsual(v.Word) || o.piece.IsCombatUnit()}
	if v.Takes == 0 || v.Takes&order.Maybe != 0 {
		bare, d := choice, in(order.Step{Verb: v.Word})
		if v.Word == "emergency retreat" {
			d = directive{{Verb: v.Word}}
		}
		if bare.On = bare.On && there.Cells == nil; bare.On {
			d = nil
		}
		if v.Takes != 0 {
			bare.Label, bare.Extra = v.Word+" (no place)", true
		}
		if all = o.offer(bare, d, d); v.Takes == 0 {
			return all
		}
	}
	choice.Anywhere, choice.Ask = v.Takes&order.Cells != 0, "Tap its goal."
	choice.Unsure = o.staffMayCross()
	holder := g.Unit(cmp.Or(o.last.sentTo(o.piece.ID), o.piece.ID))
	var samples []directive
	if v.Takes&order.Units != 0 {
		targets := goalPieces(g, holder, v, o.enemies)
		if choice.Units = army.Names(targets); len(targets) > 0 && !choice.Anywhere {
			samples = append(samples, in(order.Step{Verb: v.Word, Units: []army.ID{targets[0].ID}}))
		}
	}
	if choice.Anywhere {
		samples = append(samples, in(o.sample(v, holder.Where())))
		if g.Own.Posted && len(o.enemies) > 0 && !v.Attacks { // an order toward the enemy costs more
			samples = append(samples, in(o.sample(v, o.enemies[0].At)))
		}
	}
	if samples == nil {
		return all
	}
	return append(o.offer(choice, in(tapped(v.Word)), samples...), all...)
}

// goalPieces returns the pieces that a formation order may name.
func goalPieces(g *turn.Game, holder *army.Unit, v *order.Verb, enemies []*army.Unit) []*army.Unit {
	pieces := slices.Clone(enemies)
	if !v.Attacks {
		pieces = slices.Collect(g.Active(holder.Side))
	}
	return slices.DeleteFunc(pieces, func(u *army.Unit) bool {
		return u == holder || g.CheckMission(holder, order.Step{Verb: v.Word, Units: []army.ID{u.ID}}) != nil
	})
}

// clause offers to put a word on the last formation order, or to take it off.
func (o orderChooser) clause(v *order.Verb, slot int) []core.Choice {
	g := o.game
	choice := core.Choice{Kind: "order", Label: v.Word, Help: v.Help, On: inSlot(g, o.last, slot).Verb == v.Word, Extra: !isUsual(v.Word)}
	switch {
	case choice.On:
		d := put(g, o.last, slot)
		return o.offer(choice, d, d)
	case standsAlone(v):
		d := put(g, o.last, slot, order.Step{Verb: v.Word})
		return o.offer(choice, d, d)
	}
	choice = askFor(g, o.piece, v, "order")
	choice.Extra = !isUsual(v.Word)
	return o.offer(choice, put(g, o.last, slot, tapped(v.Word)))
}

// receivers offers the commander's "orders": to a new receiver, or to one who has an order on his line already.
func (o orderChooser) receivers(v *order.Verb) (all []core.Choice) {
	g, slot := o.game, slotOf(o.game, v.Word)
	choice := core.Choice{Kind: "order", Label: v.Word, Help: v.Help, Ask: "Tap the leader who is to get it.", Units: army.Names(o.staff.Receivers(g, o.piece))}
	next, d := o, put(g, o.last, slot, tapped(v.Word))
	switch hasGoal := inSlot(g, o.last, goal).Verb != ""; {
	case hasGoal && o.last.receivers() != nil:
		next.earlier, d = append(slices.Clip(o.earlier), o.last), directive{tapped(v.Word)}
		choice.Partial = true
	case hasGoal:
		choice.Unsure = true // the cost, and whether an aide can get there, depend on the receiver
	default:
		choice.Partial = true
	}
	all = append(all, o.write(choice, o.rewrite(joinLine(o.own, append(slices.Clip(next.earlier), d)))))
	directives := append(slices.Clip(o.earlier), o.last)
	for i, given := range directives {
		if given.receivers() == nil {
			continue
		}
		rest := slices.Delete(slices.Clone(directives), i, i+1)
		if i < len(o.earlier) { // it becomes the one that taps change
			rest = append(slices.DeleteFunc(rest, func(d directive) bool { return inSlot(g, d, goal).Verb == "" }), given)
		}
		r := o.settle(joinLine(o.own, rest), never)
		r.partial = !r.sound()
		all = append(all, o.chooser.offer(core.Choice{Kind: "order", Label: spell(g, inSlot(g, given, slot)), On: i == len(o.earlier)}, r))
	}
	return all
}

// moreGround offers to add a cell to the goal of the last formation order, if that can have several.
func (o orderChooser) moreGround() []core.Choice {
	g := o.game
	s := inSlot(g, o.last, goal)
	if s.Cells == nil || s.Place != "" || g.Grammar.Verb(s.Verb).Takes&order.Many == 0 {
		return nil
	}
	s.Words = []string{core.Tapped}
	choice := core.Choice{Kind: "order", Label: s.Verb + " also", Ask: "Tap more ground for its goal.", Anywhere: true, Extra: true, Unsure: g.Own.Posted || o.staffMayCross()}
	return o.offer(choice, put(g, o.last, goal, s))
}

// route offers a waypoint or a road for the last formation order.
func (o orderChooser) route() []core.Choice {
	g := o.game
	s := inSlot(g, o.last, goal)
	if s.Cells == nil {
		return nil
	}
	choice := core.Choice{
		Kind: "order", Label: "via", Help: "The way that his command is to go.", Ask: "Tap a " + g.Field.Noun() + " on the way, or type a road's name.",
		Anywhere: true, Typed: true, Extra: true, Unsure: true, On: s.Along != "" || s.Via != nil,
	}
	s.Along = core.Tapped
	return o.offer(choice, put(g, o.last, goal, s))
}

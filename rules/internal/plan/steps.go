package plan

import (
	"slices"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// pieceVerbs returns the verbs of a role that the game's options allow.
func pieceVerbs(g *turn.Game, role order.Role) (verbs []*order.Verb) {
	for i := range g.Grammar.Verbs {
		if v := &g.Grammar.Verbs[i]; v.Role == role && g.MissingOption(v.Word) == nil {
			verbs = append(verbs, v)
		}
	}
	return verbs
}

// standsAlone reports whether a verb is a whole step with nothing after it.
func standsAlone(v *order.Verb) bool { return v.Takes == 0 || v.Bare }

// isUsual reports whether a verb deserves a button in plain view.
func isUsual(word string) bool {
	return changesFormation(word) || stays(word) || slices.Contains([]string{"face", "advance", "hasten", "skirmish", "close", "top", "place", "exit"}, word) ||
		slices.Contains([]string{turn.Attack, turn.Defend, turn.March, turn.Withdraw, "orders", "initiative", "enter", "written", "oral", "in-person"}, word)
}

// suits reports whether a verb could mean anything to a piece. It only spares the trials, and buttons that would change nothing.
func (c *chooser) suits(v *order.Verb) bool {
	u := c.piece
	leads := u.Kind == army.Leader || u.Kind == army.HQ
	switch {
	case !c.staff.Suits(c.game, u, v.Word):
		return false
	case v.Subject == order.ByLeader:
		return leads
	case changesFormation(v.Word) && v.Word != "mounted-line":
		return u.MayForm(army.FormationOf(v.Word), "") == nil
	case v.Word == "detach" || v.Word == "merge" || v.Word == "lend":
		return u.Kind == army.Artillery
	}
	return !leads || slices.Contains([]string{"hold", turn.HoldFire, "place", "exit"}, v.Word)
}

// buttons offers the steps that are neither moves, attacks nor formation orders.
func (c *chooser) buttons() (all []core.Choice) {
	for _, v := range pieceVerbs(c.game, order.Action) {
		switch slot := slotOf(c.game, v.Word); {
		case v.Word == "move" || v.Attacks || !c.suits(v):
		case slot == facing:
			all = append(all, c.turns(v)...)
		case slot == forming:
			all = append(all, c.formations(v)...)
		case !standsAlone(v):
			all = append(all, c.asking(v)...)
		case c.means(v.Word):
			all = append(all, c.button(v, slot, order.Step{Verb: v.Word}, v.Word)...)
		}
	}
	return append(all, c.hasteAgain()...)
}

// means reports whether a step that is always accepted would do anything on the piece's line.
func (c *chooser) means(word string) bool {
	switch word {
	case "advance":
		return slices.ContainsFunc(c.steps, func(s order.Step) bool { return attacks(c.game, s) })
	case turn.HoldFire:
		return order.Says(c.steps, word) || !order.Says(c.steps, "hold")
	case "top":
		return order.Says(c.steps, word) || c.now.Game.Stackmates(c.piece, c.end()) != nil
	}
	return true
}

// end returns the cell in which the piece's line leaves it.
func (c *chooser) end() field.Cell { return c.now.Game.Unit(c.piece.ID).Where() }

// turns offers each facing. Where turning is free, and bears on no attack and no stack, one trial does for all.
func (c *chooser) turns(v *order.Verb) (all []core.Choice) {
	g := c.game
	alike := g.Own.Posted && c.now.sound() && !order.Says(c.steps, "hold") &&
		where(g, c.steps, func(slot int) bool { return slot >= facing && slot < relay }) == nil && c.now.Game.Stackmates(c.piece, c.end()) == nil
	for i, s := range facings(g, c.end()) {
		if !alike || i == 0 {
			all = append(all, c.button(v, facing, s, faceLabel(g, s))...)
		} else if all != nil {
			next := all[0]
			next.Label, next.Drop = faceLabel(g, s), nil
			all = append(all, c.write(next, c.rewrite(put(g, c.steps, facing, s))))
		}
	}
	return all
}

// facings returns a "face" step for each way that a piece can face in a cell.
func facings(g *turn.Game, at field.Cell) (steps []order.Step) {
	if g.Grammar.Verb("face").Takes&order.Words != 0 {
		for dir := range uint8(6) {
			steps = append(steps, tactics.FaceStep(dir))
		}
		return steps
	}
	for _, dir := range g.Field.Facings(at) {
		steps = append(steps, order.Step{Verb: "face", Cells: []field.Cell{g.Field.Links(at)[dir].To}})
	}
	return steps
}

func faceLabel(g *turn.Game, s order.Step) string {
	return "face " + strings.ToUpper(strings.TrimPrefix(spell(g, s), "face "))
}

// formations offers a change of formation before the piece's move, and after it.
func (c *chooser) formations(v *order.Verb) (all []core.Choice) {
	step, moves := order.Step{Verb: v.Word}, order.Says(c.steps, "move")
	label, marches := v.Word, c.piece.Formation.Verb()
	if moves {
		label += " first"
	}
	if v.Word != marches {
		all = c.button(v, forming, step, label)
	}
	if first := inSlot(c.game, c.steps, forming); first.Verb != "" {
		marches = first.Verb
	}
	if moves && v.Word != marches {
		all = append(all, c.button(v, closing, step, "then "+v.Word)...)
	}
	return all
}

// button offers to put a step in a slot of the line, or to take it out if it is there.
func (c *chooser) button(v *order.Verb, slot int, s order.Step, label string) []core.Choice {
	g := c.game
	choice := core.Choice{Kind: "step", Label: label, Help: v.Help, Extra: !isUsual(v.Word)}
	if there := inSlot(g, c.steps, slot); there.Verb != "" && spell(g, there) == spell(g, s) {
		return c.takeBack(choice, put(g, c.steps, slot))
	}
	steps := put(g, c.steps, slot, s)
	if stays(v.Word) {
		steps = where(g, steps, func(other int) bool { return other == going || other >= firing })
		steps = slices.DeleteFunc(steps, func(s order.Step) bool { return s.Verb == turn.HoldFire })
	} else if slot < firing && stays(inSlot(g, steps, going).Verb) {
		steps = put(g, steps, going)
	}
	r := c.settle(steps, func(other int) bool {
		return other != slot && other < relay && (other != going || slot < going)
	})
	if r.why != nil && slot < going && !order.Says(steps, "move") && turn.OnlyQualifies(g, []order.Step{s}) { // it is of use only with a move
		r = result{steps: steps, partial: true, why: c.settle(put(g, withoutAttacks(g, steps), going, c.stepInPlace()), never).why}
	}
	if r.why != nil {
		return nil
	}
	return []core.Choice{c.offer(choice, r)}
}

// takeBack offers the line without a step that it has, and without whatever needed that step.
func (c *chooser) takeBack(choice core.Choice, steps []order.Step) []core.Choice {
	choice.On = true
	r := c.settle(withoutIdleAdvance(c.game, steps), func(slot int) bool { return slot < relay })
	if line := c.replacingKept(r.steps); len(line) != len(r.steps) {
		r = c.settle(line, never)
	}
	r.partial = r.partial || r.why != nil
	return []core.Choice{c.offer(choice, r)}
}

// replacingKept returns a line that leaves the piece with no more than some steps. After a pause an empty line will not do,
// since the piece's earlier order would stand.
func (c *chooser) replacingKept(steps []order.Step) []order.Step {
	replaces := func(line []order.Step) bool {
		return len(turn.WithKept(c.game, c.side, order.Order{Unit: c.piece.ID, Steps: line})) == len(line)
	}
	held := put(c.game, steps, firing, order.Step{Verb: turn.HoldFire})
	switch {
	case replaces(steps):
		return steps
	case replaces(held):
		return held
	}
	return put(c.game, steps, going, order.Step{Verb: "hold"})
}

// hasteAgain offers the second "hasten", which is the one step that may be given twice.
func (c *chooser) hasteAgain() []core.Choice {
	isHaste := func(s order.Step) bool { return s.Verb == "hasten" }
	first := slices.IndexFunc(c.steps, isHaste)
	if first < 0 || slices.ContainsFunc(c.steps[first+1:], isHaste) {
		return nil
	}
	r := c.settle(slices.Insert(slices.Clone(c.steps), first, c.steps[first]), never)
	if r.why != nil {
		return nil
	}
	return []core.Choice{c.offer(core.Choice{Kind: "step", Label: "hasten again", Help: c.game.Grammar.Verb("hasten").Help}, r)}
}

// asking offers a verb that needs a cell, a friend or words. The near cells and friends are tried, and the rest is left to the check.
func (c *chooser) asking(v *order.Verb) []core.Choice {
	g, slot := c.game, slotOf(c.game, v.Word)
	choice := askFor(g, c.piece, v, "step")
	if choice.Extra = !isUsual(v.Word); inSlot(g, c.steps, slot).Verb != "" {
		choice.Ask, choice.Units, choice.Anywhere, choice.Typed, choice.Unsure = "", nil, false, false, false
		return c.takeBack(choice, put(g, c.steps, slot))
	}
	legal := func(s order.Step) bool {
		r := c.settle(put(g, c.steps, slot, s), never)
		return r.why == nil && r.clash == nil && !r.partial
	}
	switch v.Word {
	case "extend":
		const spare = 20 // trials to keep for the moves
		choice.Anywhere, choice.Unsure = false, c.trials < spare
		for _, l := range g.Field.Links(c.end()) {
			open := c.now.Game.Unit(c.piece.ID).CanFire() && !g.Holds(c.side.Enemy(), l.To)
			if open && (choice.Unsure || legal(order.Step{Verb: v.Word, Cells: []field.Cell{l.To}})) {
				choice.Cells = append(choice.Cells, g.Field.Name(l.To))
			}
		}
	case "merge":
		choice.Units, choice.Unsure = nil, false
		for _, mate := range c.now.Game.Stackmates(c.piece, c.end()) {
			if legal(order.Step{Verb: v.Word, Units: []army.ID{mate.ID}}) {
				choice.Units = append(choice.Units, mate.Name)
			}
		}
	case "place", "lend":
		if !legal(order.Step{Verb: "place"}) {
			return nil
		}
	case "scout":
		if !slices.ContainsFunc(g.Field.Links(c.piece.Where()), func(l field.Link) bool { return legal(order.Step{Verb: v.Word, Cells: []field.Cell{l.To}}) }) {
			return nil
		}
	}
	if choice.Cells == nil && choice.Units == nil && !choice.Anywhere && !choice.Typed {
		return nil
	}
	return []core.Choice{c.write(choice, c.rewrite(put(g, c.steps, slot, tapped(v.Word))))}
}

// askFor begins the choice of a verb whose object is tapped or typed next, and is left to the check.
func askFor(g *turn.Game, u *army.Unit, v *order.Verb, kind string) core.Choice {
	choice := core.Choice{Kind: kind, Label: v.Word, Help: v.Help, Unsure: true}
	switch {
	case v.Takes&order.Words != 0 || v.Word == "assign":
		choice.Typed, choice.Ask = true, "Type the rest: "+v.Form+"."
	case v.Takes&order.Cells != 0:
		choice.Anywhere, choice.Ask = true, "Tap the "+g.Field.Noun()+", or name a place."
	default:
		choice.Ask = "Tap the piece."
		for friend := range g.Of(u.Side) {
			if friend.Orderable() && mayName(v, friend) {
				choice.Units = append(choice.Units, friend.Name)
			}
		}
	}
	return choice
}

// mayName reports whether a friend is of the kind that a verb takes.
func mayName(v *order.Verb, friend *army.Unit) bool {
	switch v.Word {
	case "merge", "lend":
		return friend.Kind == army.Artillery
	case "attach":
		return friend.Kind == army.Leader
	}
	return true
}

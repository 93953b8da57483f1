package plan

import (
	"cmp"
	"maps"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/staff"
	"adjutant/rules/internal/turn"
)

// A page that cannot ask the engine is given all its choices beforehand, as for a sheet with no other line. They are made
// from a view's lists of moves and targets. What hangs on other lines, or on steps that those lists leave out, is Unsure.

// anyText, in a choice's When, matches a slot that is not empty.
const anyText = "*"

// staying is the slot of "hold" and "build" here. Every step of a move empties it, and they empty the slots of a move.
const staying = going + 1

// AddChoices fills in the Choices of a side's view, and of its counters.
func AddChoices(g *turn.Game, st *staff.Staff, side core.Side, v *core.View) {
	prompt := g.PendingFor(side)
	if prompt.Kind == core.PromptQuestion {
		v.Choices = answerChoices(g, prompt)
	}
	for _, o := range sideWords(g, side) {
		choice := sideChoice(g, o)
		choice.Text = choice.Label
		v.Choices = append(v.Choices, choice)
	}
	for i, choice := range v.Choices { // the answers for one piece share a slot
		slot := slices.IndexFunc(v.Choices, func(other core.Choice) bool {
			return cmp.Or(other.Piece, other.Text) == cmp.Or(choice.Piece, choice.Text)
		})
		v.Choices[i].Set = map[int]string{slot: choice.Text}
	}
	if prompt.Kind == core.PromptQuestion {
		return
	}
	p := &pad{sheet: &sheet{game: g, side: side}, staff: st, counters: v.Counters, enemies: Position{g, v.Counters}.enemies(side)}
	for c, u := range turn.Counters(g, v) {
		if u != nil && u.Side == side && u.Orderable() {
			c.Choices = p.choicesOf(u, c)
		}
	}
	v.Choices = append(v.Choices, p.activation(len(v.Choices))...)
}

// pad makes the choices of one side's pieces.
type pad struct {
	*sheet
	staff    *staff.Staff
	counters []core.Counter
	enemies  []*army.Unit
}

// padPiece makes those of one piece.
type padPiece struct {
	*chooser
	counter *core.Counter
	ways    []core.Way     // the plain move first, with the piece's own cell
	plain   map[int]string // the slots that its ways use, all empty
}

func (p *pad) choicesOf(u *army.Unit, c *core.Counter) []core.Choice {
	pp := padPiece{chooser: &chooser{sheet: p.sheet, staff: p.staff, piece: u, enemies: p.enemies}, counter: c, plain: map[int]string{}}
	pp.steps, _ = p.line(u.ID)
	pp.ways = slices.Concat([]core.Way{{Reach: c.Reach, Targets: c.Targets}}, c.Ways, pp.hastened())
	for _, w := range pp.ways {
		for slot := range pp.stepsOf(w) {
			pp.plain[slot] = ""
		}
	}
	all := slices.Concat(pp.kept(), pp.moveChoices(), p.withItsUnits(u, c), pp.attackChoices(), pp.formChoices(), pp.faceChoices(), pp.stepChoices(), pp.orderChoices())
	for i, choice := range all {
		if moves := choice.Kind == "move" || choice.Kind == "step"; moves && choice.Set[staying] == "" && slices.Max(slices.Collect(maps.Keys(choice.Set))) < firing {
			all[i].Set = with(choice.Set, staying, "")
		}
	}
	if pp.steps != nil && (pp.mayMove() || !pp.try(pp.steps).sound()) { // the lists know nothing of a move from before a pause, or of what the dice have done to its attack
		for i := range all {
			all[i].Unsure = true
		}
	}
	return all
}

func (p padPiece) mayMove() bool { return len(p.counter.Reach)+len(p.counter.Ways) > 0 }

// with returns some slots and one more.
func with(slots map[int]string, slot int, text string) map[int]string {
	more := map[int]string{}
	maps.Copy(more, slots)
	more[slot] = text
	return more
}

func without(slots map[int]string, gone ...int) map[int]string {
	left := maps.Clone(slots)
	maps.DeleteFunc(left, func(slot int, _ string) bool { return slices.Contains(gone, slot) })
	return left
}

// kept puts on the line the steps that are left from before a pause, and offers to strike them out.
func (p padPiece) kept() (all []core.Choice) {
	g, none := p.game, map[int]string{}
	for i, slot := range slots(g, p.steps) {
		text := spell(g, p.steps[i])
		choice := core.Choice{Kind: "step", Label: text, On: true, Set: map[int]string{slot: text}}
		if attacks(g, p.steps[i]) {
			choice.Kind = "attack"
		} else if slot == advancing && i > 0 {
			choice.When = all[i-1].Set
		}
		all, none[slot] = append(all, choice), ""
	}
	if all == nil {
		return nil
	}
	for _, s := range p.replacingKept(nil) {
		all = append(all, core.Choice{Kind: "undo", Label: "Undo", Set: with(none, slotOf(g, s.Verb), s.Verb)})
	}
	return all
}

// stepChoices offers the piece's other verbs. A trial settles those that stand alone, where trials are quick.
func (p padPiece) stepChoices() (all []core.Choice) {
	g := p.game
	for _, v := range pieceVerbs(g, order.Action) {
		slot := slotOf(g, v.Word)
		_, listed := p.plain[slot]
		if listed || v.Word == "move" || v.Attacks || slot == forming || slot == facing || !p.suits(v) || !p.mayUse(v) {
			continue
		}
		choice := core.Choice{Kind: "step", Label: v.Word, Help: v.Help, Unsure: true, Set: map[int]string{slot: v.Word}}
		switch {
		case !standsAlone(v):
			choice = askFor(g, p.piece, v, "step")
			choice.Set = map[int]string{slot: spell(g, tapped(v.Word))}
		case slot == advancing:
			choice.Unsure, choice.When = false, map[int]string{closingIn: anyText}
			all = append(all, choice)
			choice.Unsure, choice.When = true, map[int]string{firing: anyText}
		case slot == firing:
			choice.Unsure = false
		case slot == going:
			choice.Set, choice.Unsure = with(p.plain, staying, v.Word), g.Own.Posted || v.Word != "hold"
			choice.Set[going], choice.Set[facing] = "", ""
		}
		choice.Extra = !isUsual(v.Word) || choice.Unsure && !slices.Contains(p.counter.Can, v.Word) && slot != going
		all = append(all, choice)
	}
	return all
}

// mayUse reports whether a verb that is neither a move nor an attack could be legal for the piece in this turn.
func (p padPiece) mayUse(v *order.Verb) bool {
	switch v.Word {
	case "place", "lend":
		return slices.Contains(p.counter.Can, "place")
	case "advance":
		return p.piece.IsTroops()
	case turn.HoldFire:
		return true
	case "hasten":
		return false // it is one of the ways, if it is legal
	}
	if p.game.Own.Posted || !standsAlone(v) || slotOf(p.game, v.Word) >= ending && v.Word != "surrender" {
		return p.mayMove()
	}
	return p.settle([]order.Step{{Verb: v.Word}}, never).why == nil
}

// orderChoices offers formation orders. Where those must be sent, only a check can tell what they cost.
func (p padPiece) orderChoices() (all []core.Choice) {
	g, may := p.game, p.orderVerbs()
	for _, v := range pieceVerbs(g, order.Mission) {
		slot := slotOf(g, v.Word)
		if !slices.Contains(may, v.Word) && (slot < method || len(may) == 0) {
			continue
		}
		choice := core.Choice{Kind: "order", Label: v.Word, Help: v.Help, Unsure: g.Own.Posted, Set: map[int]string{slot: v.Word}}
		if !standsAlone(v) {
			choice = p.asksGoal(v, slot)
		}
		if choice.Extra = !isUsual(v.Word) || p.piece.IsCombatUnit(); slot >= method {
			choice.When = map[int]string{goal: anyText}
		}
		all = append(all, choice)
	}
	return all
}

// asksGoal offers a word of a formation order that needs a tap. Its pieces are the same for every leader, so that the pad holds them once.
func (p padPiece) asksGoal(v *order.Verb, slot int) core.Choice {
	g := p.game
	choice := askFor(g, p.piece, v, "order")
	choice.Set = map[int]string{slot: spell(g, tapped(v.Word))}
	switch {
	case v.Word == "orders":
		choice.Units = army.Names(p.staff.Receivers(g, p.piece))
	case v.Attacks:
		choice.Units, choice.Unsure = army.Names(p.enemies), g.Own.Posted
	case slot == goal && choice.Anywhere:
		choice.Unsure = g.Own.Posted
	}
	return choice
}

// activation offers to name the leader whose formation acts first.
func (p *pad) activation(slot int) []core.Choice {
	v := p.game.Grammar.Verb("activate")
	if v == nil {
		return nil
	}
	text := spell(p.game, tapped(v.Word))
	return []core.Choice{{
		Kind: "side", Label: v.Word, Help: v.Help, Ask: "Tap the leader who is to act first.", Units: army.Names(slices.Collect(p.game.Leaders(p.side))),
		Unsure: true, Text: text, Set: map[int]string{slot: text},
	}}
}

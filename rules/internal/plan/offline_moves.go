package plan

import (
	"cmp"
	"maps"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
)

// This file turns the ways that a view lists into the choices of a move, and of what hangs on where it ends.

// stepsOf returns the steps around a way's move, by slot.
func (p padPiece) stepsOf(w core.Way) map[int]string {
	steps := map[int]string{}
	if w.Before != "" {
		steps[slotOf(p.game, w.Before)] = w.Before
	}
	if w.After != "" {
		steps[closing] = w.After
	}
	return steps
}

// by returns what the slots hold on a line that goes by a way.
func (p padPiece) by(w core.Way) map[int]string {
	held := maps.Clone(p.plain)
	maps.Copy(held, p.stepsOf(w))
	return held
}

func except(cells, others []string) []string {
	known := make(map[string]bool, len(others))
	for _, c := range others {
		known[c] = true
	}
	return slices.DeleteFunc(slices.Clone(cells), func(c string) bool { return known[c] })
}

// hastened returns the way of a forced march, if the piece can make one.
func (p padPiece) hastened() []core.Way {
	if p.game.Grammar.Verb("hasten") == nil || p.piece.Formation != army.Column || len(p.counter.Reach) == 0 {
		return nil
	}
	r := p.survey([]order.Step{{Verb: "hasten"}, p.stepInPlace()}, field.Nowhere)
	if r == nil {
		return nil
	}
	way := core.Way{Before: "hasten"}
	for _, m := range r.moves(map[field.Cell]bool{p.piece.At: true}) {
		if !m.unsure {
			way.Reach = append(way.Reach, p.game.Field.Name(m.to))
		}
	}
	return []core.Way{way}
}

func moveSlot() map[int]string { return map[int]string{going: "move " + core.Tapped} }

// moveChoices offers the plain move, then the cells that need a step first, and then those that a friend may leave.
func (p padPiece) moveChoices() (all []core.Choice) {
	add := func(choice core.Choice) {
		if choice.Kind = "move"; len(choice.Cells) > 0 {
			all = append(all, choice)
		}
	}
	near := append(slices.Clip(p.counter.Reach), p.counter.At)
	add(core.Choice{Cells: p.counter.Reach, Set: moveSlot()})
	for _, w := range p.ways {
		if w.Before != "" && w.After == "" {
			add(core.Choice{Cells: except(w.Reach, near), Set: moveSlot(), When: p.stepsOf(w)})
		}
	}
	for _, w := range p.ways {
		if w.Before != "" && w.After == "" && changesFormation(w.Before) {
			add(core.Choice{Cells: except(w.Reach, near), Extra: true, Set: with(without(p.by(w), closing), going, moveSlot()[going])})
			near = append(near, w.Reach...)
		}
	}
	if p.mayMove() {
		add(core.Choice{Cells: except(p.game.Field.Names(p.staff.Contested(p.game, p.piece)), near), Unsure: true, Set: moveSlot()})
	}
	return all
}

// withItsUnits offers a leader the other cells to which his own units can go.
func (p *pad) withItsUnits(u *army.Unit, leader *core.Counter) []core.Choice {
	var cells []string
	for _, c := range p.counters {
		if len(leader.Reach) > 0 && u.Kind == army.Leader && c.Strength > 0 && (c.Superior == u.Name || c.At == leader.At && c.Side == u.Side) {
			cells = append(cells, except(c.Reach, slices.Concat(cells, leader.Reach, []string{leader.At}))...)
		}
	}
	if len(cells) == 0 {
		return nil
	}
	return []core.Choice{{Kind: "move", Cells: cells, Unsure: true, Set: moveSlot()}}
}

// formChoices offers the steps before and after a move, each for the cells that it can go with.
func (p padPiece) formChoices() (all []core.Choice) {
	for _, w := range p.ways[1:] {
		word, slot, label := w.After, closing, "then "+w.After
		if w.After == "" {
			word, slot, label = w.Before, slotOf(p.game, w.Before), w.Before
		}
		choice := core.Choice{Kind: "step", Label: label, Help: p.game.Grammar.Verb(word).Help, Extra: !isUsual(word), Set: map[int]string{slot: word}, From: w.Reach}
		if choice.When = without(p.by(w), slot, closing); slot == closing {
			choice.When[going] = anyText
		} else if here := cmp.Or(p.counter.At, p.counter.Entry); !slices.Contains(w.Reach, here) { // it is of use only with a move
			choice.From, choice.Partial = append(slices.Clip(w.Reach), here), true
		}
		all = append(all, choice)
	}
	return all
}

// faceChoices offers to turn wherever the piece has the movement left for it.
func (p padPiece) faceChoices() (all []core.Choice) {
	v := p.game.Grammar.Verb("face")
	if v == nil || !p.mayMove() || !p.piece.IsCombatUnit() || p.counter.Faces == nil && p.piece.Active() {
		return nil
	}
	choice := core.Choice{
		Kind: "step", Label: v.Word, Help: v.Help, Ask: "Tap the " + p.game.Field.Noun() + " that it is to face.",
		Anywhere: true, Unsure: true, Set: map[int]string{facing: spell(p.game, tapped(v.Word))},
	}
	turning, costs := p.staff.TurningCells(p.game, p.piece)
	if !costs {
		return []core.Choice{choice}
	}
	for _, w := range p.ways {
		if cells := turning[w.Before+w.After]; cells != nil {
			choice.When, choice.From = p.by(w), p.game.Field.Names(cells)
			all = append(all, choice)
		}
	}
	return all
}

// attackChoices offers the listed attacks, and then as unsure those after a turn, and from where the lists cannot tell.
func (p padPiece) attackChoices() (all []core.Choice) {
	g := p.game
	choice := func(verb, enemy string, from []string, when map[int]string) core.Choice {
		text := verb + " " + enemy
		shared := slices.ContainsFunc(g.Sheet(p.side).Orders, func(kept order.Order) bool { return kept.Unit != p.piece.ID && !kept.Staff })
		return core.Choice{Kind: "attack", Label: text, Units: []string{enemy}, Unsure: shared, Set: map[int]string{slotOf(g, verb): text}, From: from, When: when}
	}
	for _, w := range p.ways {
		for _, t := range w.Targets {
			from := t.From
			if t.Here {
				from = append(slices.Clip(from), p.counter.At)
			}
			all = append(all, choice(t.Verb, t.Unit, from, with(p.by(w), facing, "")))
		}
	}
	if !p.mayMove() {
		return all
	}
	compelled := g.Own.Posted && p.piece.Is(army.OutOfCommand) // the rules may move it first, so it has no list
	turned, unlisted := p.staff.UnsureTargets(g, p.piece, attackVerbs(g, p.piece), p.enemies, compelled)
	if turned == nil && g.Grammar.Verb("face") != nil { // it is listed as turning to its target
		for _, t := range p.counter.Targets {
			turned = append(turned, core.Target{Verb: t.Verb, Unit: t.Unit, From: append(slices.Clip(t.From), p.counter.At)})
		}
	}
	for i, t := range slices.Concat(turned, unlisted) {
		unsure := choice(t.Verb, t.Unit, t.From, nil)
		if unsure.Unsure = true; i < len(turned) {
			unsure.When = map[int]string{facing: anyText}
		}
		all = append(all, unsure)
	}
	return all
}

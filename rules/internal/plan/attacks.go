package plan

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/turn"
)

// attackVerbs returns the verbs with which a piece might attack.
func attackVerbs(g *turn.Game, u *army.Unit) []*order.Verb {
	return slices.DeleteFunc(pieceVerbs(g, order.Action), func(v *order.Verb) bool {
		return !v.Attacks || !u.IsTroops() && (u.Kind != army.Artillery || !turn.IsFire(g, v.Word)) && (u.Kind != army.Leader || !v.LeaderJoins)
	})
}

func attackStep(v *order.Verb, enemy *army.Unit) order.Step {
	return order.Step{Verb: v.Word, Units: []army.ID{enemy.ID}}
}

// attackButtons offers the attacks from where the piece's line leaves it. An enemy is tapped for the first that names him.
func (c *chooser) attackButtons() (all []core.Choice) {
	g := c.game
	for _, v := range attackVerbs(g, c.piece) {
		slot := slotOf(g, v.Word)
		for _, enemy := range c.enemies {
			s, there := attackStep(v, enemy), inSlot(g, c.steps, slot)
			choice := core.Choice{Kind: "attack"}
			if !slices.ContainsFunc(all, func(other core.Choice) bool { return slices.Contains(other.Units, enemy.Name) }) {
				choice.Units = []string{enemy.Name}
			}
			if there.Verb == v.Word && slices.Equal(there.Units, s.Units) {
				choice.Label = spell(g, s)
				all = append(all, c.takeBack(choice, put(g, c.steps, slot))...)
			} else if r, open := c.attack(s, enemy); open {
				choice.Label = spell(g, s)
				all = append(all, c.offer(choice, r))
			}
		}
	}
	return all
}

// attack tries an attack on the piece's line. If it is another piece's attack that bars it, it makes a note of that.
func (c *chooser) attack(s order.Step, enemy *army.Unit) (result, bool) {
	g := c.game
	if !c.staff.Bears(g, c.piece, s.Verb, c.end(), enemy) && !c.staff.Bears(c.now.Game, c.piece, s.Verb, c.end(), enemy) {
		return result{}, false
	}
	steps := put(g, c.steps, slotOf(g, s.Verb), s)
	r := c.settle(steps, never)
	why := r.clash
	if r.why != nil && c.trials > 0 && c.openToItAlone(steps) {
		why = r.why
	}
	if why != nil {
		c.notes = append(c.notes, `"`+spell(g, s)+`" does not go with your other lines: `+why.Reason())
	}
	return r, r.why == nil && r.clash == nil
}

// openToItAlone reports whether a line would be legal if no other piece attacked.
func (c *chooser) openToItAlone(steps []order.Step) bool {
	r := c.rewrite(steps)
	for _, e := range c.entries {
		if e.Unit != army.Nobody && e.in(r) < 0 && e.isFor(e.Unit) && where(c.game, e.Steps, isAttack) != nil {
			r = append(r, order.Order{Unit: e.Unit, Steps: withoutAttacks(c.game, c.written(e.Unit))})
		}
	}
	if len(r) == 1 {
		return false
	}
	alone, _ := c.judge(c.tryRewrite(r, nil), never)
	return alone.why == nil
}

// approaches offers, for each enemy whom the piece cannot attack from where it is, the cells from which it could.
func (c *chooser) approaches(moves []move, open []core.Choice) (all []core.Choice) {
	enemies := slices.DeleteFunc(slices.Clone(c.enemies), func(enemy *army.Unit) bool {
		return slices.ContainsFunc(open, func(choice core.Choice) bool { return slices.Contains(choice.Units, enemy.Name) })
	})
	gap := func(enemy *army.Unit) int { return c.game.Field.Distance(c.piece.Where(), enemy.At) }
	slices.SortStableFunc(enemies, func(a, b *army.Unit) int { return gap(a) - gap(b) })
	moves = slices.DeleteFunc(slices.Clone(moves), func(m move) bool { return m.way != 0 || m.unsure || m.partial })
	for _, enemy := range enemies {
		for _, v := range attackVerbs(c.game, c.piece) {
			if choice := c.approach(moves, attackStep(v, enemy), enemy); choice.Cells != nil {
				all = append(all, choice)
				break
			}
		}
	}
	return all
}

func (c *chooser) approach(moves []move, s order.Step, enemy *army.Unit) core.Choice {
	g := c.game
	choice := core.Choice{Kind: "attack", Label: spell(g, s) + "…", About: enemy.Name, Ask: "Tap the " + g.Field.Noun() + " to do it from."}
	line := func(to order.Step) []order.Step {
		return put(g, put(g, where(g, c.steps, func(slot int) bool { return slot < going || slot >= relay }), going, to), slotOf(g, s.Verb), s)
	}
	if !c.now.Game.Unit(c.piece.ID).CanFire() && c.piece.Formation != "" {
		return choice
	}
	for _, m := range moves {
		if !c.staff.Bears(g, c.piece, s.Verb, m.to, enemy) {
			continue
		}
		if c.trials <= 0 {
			choice.Unsure = true
		} else if r := c.settle(line(order.Step{Verb: "move", Cells: []field.Cell{m.to}}), never); r.why != nil || r.clash != nil || r.partial {
			continue
		}
		choice.Cells = append(choice.Cells, g.Field.Name(m.to))
	}
	return c.write(choice, c.rewrite(line(tapped("move"))))
}

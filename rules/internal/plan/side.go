package plan

import (
	"slices"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/turn"
)

// sideWords returns the lines that a side can give now with no piece before them, and with nothing to tap.
func sideWords(g *turn.Game, side core.Side) (all []order.Order) {
	add := func(verb string, words ...string) {
		all = append(all, order.Order{Steps: []order.Step{{Verb: verb, Words: words, Line: 1}}})
	}
	if add("auto"); g.PendingFor(side).Kind == core.PromptQuestion {
		return all
	}
	for _, v := range pieceVerbs(g, order.Sheet) {
		if v.Takes == 0 {
			add(v.Word)
		}
	}
	for _, phase := range g.Pauses {
		if turn.MayPause(g, phase) {
			add("pause", "after", phase)
		}
	}
	return all
}

func sideChoice(g *turn.Game, o order.Order) core.Choice {
	return core.Choice{Kind: "side", Label: g.Grammar.Format(o), Help: g.Grammar.Verb(o.Steps[0].Verb).Help, Extra: o.Steps[0].Verb != "auto"}
}

// sideChoices offers to add each of the side's own words to the sheet, or to strike it out.
func (s *sheet) sideChoices() (all []core.Choice) {
	for _, o := range sideWords(s.game, s.side) {
		word, choice := o.Steps[0], sideChoice(s.game, o)
		same := func(e *entry) bool {
			return e.Unit == army.Nobody && e.Steps[0].Verb == word.Verb && (word.Words == nil || slices.Equal(e.Steps[0].Words, word.Words))
		}
		if off := s.replace(choice, same); off.Drop != nil {
			off.On = true
			all = append(all, off)
		} else {
			choice.Unsure = word.Verb == "auto" && s.staffMayCross()
			all = append(all, s.replace(choice, same, o))
		}
	}
	return all
}

// activation offers to add a leader to the list of those who act first, or to take him off it.
func (c *chooser) activation() []core.Choice {
	v := c.game.Grammar.Verb("activate")
	if v == nil || c.piece.Kind != army.Leader {
		return nil
	}
	lists := func(e *entry) bool { return e.Unit == army.Nobody && e.Steps[0].Verb == v.Word }
	var leaders []army.ID
	var others []order.Order
	for i := range c.entries {
		if e := &c.entries[i]; lists(e) {
			leaders = append(leaders, e.Steps[0].Units...)
		} else {
			others = append(others, e.Order)
		}
	}
	choice := core.Choice{Kind: "step", Label: v.Word, Help: v.Help, On: slices.Contains(leaders, c.piece.ID)}
	if leaders = slices.DeleteFunc(leaders, func(id army.ID) bool { return id == c.piece.ID }); !choice.On {
		leaders = append(leaders, c.piece.ID)
	}
	var list []order.Order
	if len(leaders) > 0 {
		list = []order.Order{{Steps: []order.Step{{Verb: v.Word, Units: leaders, Line: firstOwnLine}}}}
	}
	t := trial{Tried: turn.Try(c.game, c.side, append(others, list...), turn.Probe{})}
	if t.refusal(0) != nil && !choice.On {
		return nil
	}
	choice.Unsure = len(t.Refusals) > 0
	return []core.Choice{c.replace(choice, lists, list...)}
}

// answerChoices returns a choice for each answer to each question that has several. One that names a cell or a piece can also be tapped on the map.
func answerChoices(g *turn.Game, prompt *turn.Pending) (all []core.Choice) {
	for n, q := range prompt.Questions {
		var cells []field.Cell
		var units []army.ID
		for i, text := range q.Answers {
			choice := core.Choice{Kind: "answer", Piece: q.Unit, Label: strings.TrimPrefix(text, q.Unit+" "), Text: text}
			if open := prompt.Open[n].Choices; i < len(open) {
				if cell := open[i].Cell; cell != field.Nowhere && !slices.Contains(cells, cell) {
					choice.Cells, cells = []string{g.Field.Name(cell)}, append(cells, cell)
				}
				if id := open[i].Unit; id != army.Nobody && !slices.Contains(units, id) {
					choice.Units, units = []string{g.Unit(id).Name}, append(units, id)
				}
			}
			if len(q.Answers) > 1 {
				all = append(all, choice)
			}
		}
	}
	return all
}

// answers offers each answer in place of the one that the sheet has for its piece.
func (s *sheet) answers() []core.Choice {
	g := s.game
	all, reader := answerChoices(g, g.PendingFor(s.side)), turn.NewReader(g, s.side)
	lacks := func(piece string) bool {
		return !slices.ContainsFunc(s.entries, func(e entry) bool { return e.All || e.Steps[0].Verb == "auto" || e.isFor(g.Named(piece).ID) })
	}
	for i, choice := range all {
		o, _ := reader.Parse(choice.Text, 1)
		choice.On = spell(g, s.written(o.Unit)...) == spell(g, o.Steps...)
		choice.Partial = slices.ContainsFunc(all, func(other core.Choice) bool { return other.Piece != choice.Piece && lacks(other.Piece) })
		all[i] = s.write(choice, rewrite{o})
	}
	return all
}

// Package plan tells a page what a sheet in the making will do, and what may be tapped next. The page then needs
// no rules and no grammar. All of it is worked out on the game as the side knows it.
package plan

import (
	"fmt"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/staff"
	"adjutant/rules/internal/turn"
)

// Position is a side's copy of the game, with the counters that the side is shown of it.
type Position struct {
	Game     *turn.Game
	Counters []core.Counter
}

// enemies returns the enemy's combat units that are on the side's map.
func (p Position) enemies(side core.Side) (all []*army.Unit) {
	for _, c := range p.Counters {
		if u := p.Game.Named(c.Name); u != nil && u.Side != side && u.Active() && u.IsCombatUnit() {
			all = append(all, u)
		}
	}
	return all
}

// These limits keep a plan quick, whatever has been typed.
const mostOrders, mostSteps = 300, 24

// Make returns the plan of a checked sheet, without its arrows. It is given the position before the sheet and after its dry run.
func Make(before, after Position, st *staff.Staff, side core.Side, verdict core.Verdict, piece string) core.Plan {
	g := before.Game
	s := readSheet(g, side, verdict.Lines)
	p := core.Plan{Verdict: verdict, Choices: []core.Choice{}, Side: []core.Choice{}}
	var notes []string
	switch prompt, u := g.PendingFor(side), g.Named(piece); {
	case prompt == nil:
	case prompt.Kind == core.PromptQuestion:
		p.Choices, p.Side = append(p.Choices, s.answers()...), s.sideChoices()
	case u != nil && u.Side == side && (len(s.entries) > mostOrders || len(s.written(u.ID)) > mostSteps):
		p.Choices, p.Side = append(p.Choices, s.write(core.Choice{Kind: "undo", Label: "Undo", Unsure: true}, rewrite{{Unit: u.ID}})), s.sideChoices()
		notes = []string{fmt.Sprintf("No steps are offered on a sheet of more than %d orders, or for a piece with more than %d steps.", mostOrders, mostSteps)}
	case u != nil && u.Side == side && u.Orderable():
		c := newChooser(s, st, u, before.enemies(side))
		p.Choices, p.Side = append(p.Choices, c.choices()...), s.sideChoices()
		notes = c.notes
	default:
		p.Side = s.sideChoices()
	}
	p.Pieces = s.pieces(before.Counters, after.Counters, verdict.Preview, map[string][]string{piece: notes})
	return p
}

// choices returns the piece's next steps. Those that are found last may be left to the check, if the trials run out.
func (c *chooser) choices() []core.Choice {
	attacks, buttons := c.attackButtons(), slices.Concat(c.buttons(), c.formationOrders(), c.activation(), c.undo())
	moves := c.moves()
	return slices.Concat(c.moveChoices(moves), attacks, c.approaches(moves, attacks), buttons)
}

// undo offers to strike out the piece's line.
func (c *chooser) undo() []core.Choice {
	if c.steps == nil {
		return nil
	}
	var steps []order.Step
	if c.written(c.piece.ID) == nil { // all that it has is from before a pause
		steps = c.replacingKept(nil)
	}
	r := c.settle(steps, never)
	if r.why != nil {
		return nil
	}
	return []core.Choice{c.offer(core.Choice{Kind: "undo", Label: "Undo"}, r)}
}

// pieces describes each of the side's pieces that has a line or a note, or that the sheet leaves otherwise than it found it.
func (s *sheet) pieces(before, after []core.Counter, preview []core.Event, notes map[string][]string) []core.Planned {
	for _, e := range preview {
		if e.Side == s.side && (e.Kind == core.EventFire || e.Kind == core.EventMelee || e.Kind == core.EventSkipped || e.Kind == core.EventNote) {
			for _, name := range e.Units {
				notes[name] = append(notes[name], e.Text)
			}
		}
	}
	all := []core.Planned{}
	for _, c := range after {
		i := slices.IndexFunc(before, func(old core.Counter) bool { return old.Name == c.Name })
		if c.Side != s.side || i < 0 {
			continue
		}
		id, old := s.game.Named(c.Name).ID, before[i]
		p := core.Planned{Name: c.Name, At: c.At, Faces: c.Faces, Formation: c.Formation, Notes: notes[c.Name]}
		for _, e := range s.entries {
			if e.Unit == id && !slices.Contains(p.Lines, e.number) {
				p.Lines = append(p.Lines, e.number)
			}
		}
		steps, kept := s.line(id)
		if p.Staff = c.At != old.At && !order.Says(steps, "move") && !order.Says(steps, "place"); steps != nil {
			p.Order, p.Kept = s.game.Grammar.Format(order.Order{Unit: id, Steps: steps}), kept
		}
		turned := c.Faces != nil && old.Faces != nil && *c.Faces != *old.Faces
		if p.Lines != nil || p.Kept || p.Notes != nil || turned || c.At != old.At || c.Formation != old.Formation {
			all = append(all, p)
		}
	}
	return all
}

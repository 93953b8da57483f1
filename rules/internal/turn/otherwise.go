package turn

import (
	"maps"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/order"
)

// This file checks the branches of a sheet that its own dry run does not take.

// maxSuppositions is the most extra dry runs that a check makes for conditions. Any more conditions share them.
const maxSuppositions = 8

// supposition is another way that a turn may go.
type supposition struct {
	reversed []string // the keys of the conditions that come out the other way
	depth    int      // how many of each step's first choices are illegal
	pieces   []string // those whose steps it changes
	lines    []int
}

func (r *dryRun) reverses(c order.Condition) bool {
	if r == nil || r.reversed == nil {
		return false
	}
	key, _ := c.Key()
	return slices.Contains(r.reversed, key)
}

// noteTaken notes that a dry run is about to carry out a step whose conditions hold.
func (r *dryRun) noteTaken(s order.Step) {
	if r != nil && s.If != nil {
		r.conditional = append(r.conditional, s.Line)
	}
}

// suppositions lists the other ways that a sheet may go: one for each condition, and one for each depth of "else".
func suppositions(g *Game, orders []order.Order) []supposition {
	var reversing [maxSuppositions]supposition
	var deeper [maxAlternatives + 1]supposition
	var keys []string
	for _, o := range orders {
		for _, first := range o.Steps {
			for depth, s := range first.Chain() {
				for _, c := range s.If {
					key, _ := c.Key()
					if !slices.Contains(keys, key) {
						other := &reversing[len(keys)%maxSuppositions]
						keys, other.reversed = append(keys, key), append(other.reversed, key)
					}
					reversing[slices.Index(keys, key)%maxSuppositions].changes(g.Unit(o.Unit), s)
				}
				deeper[depth].depth = depth
				deeper[depth].changes(g.Unit(o.Unit), s)
			}
		}
	}
	return slices.DeleteFunc(slices.Concat(reversing[:], deeper[1:]), func(s supposition) bool { return s.lines == nil })
}

func (s *supposition) changes(u *army.Unit, step order.Step) {
	s.pieces, s.lines = append(s.pieces, u.Name), append(s.lines, step.Line)
}

// run makes the dry run of a supposition on a copy of a game that holds the sheet, and returns it with its events.
func (s *supposition) run(before *Game, p *parsedSheet) (*dryRun, []core.Event) {
	g := before.Clone()
	sheet := g.Sheet(p.side)
	sheet.Orders = slices.Clone(sheet.Orders)
	for i, o := range sheet.Orders {
		sheet.Orders[i].Steps = slices.Clone(o.Steps)
		for j := range o.Steps {
			for n, step := 0, &sheet.Orders[i].Steps[j]; n < s.depth && step.Else != nil; n++ {
				*step = *step.Else
			}
		}
	}
	r := (&dryRun{side: p.side, preview: p.preview, reversed: s.reversed}).run(g)
	return r, g.events
}

// checkOtherwise adds the other branches of a sheet to its dry run r, which was made in g and began from before. What is
// illegal in another branch is only pointed out, since the position will be different if that branch is taken. A
// plain line that is legal in some branch is not refused.
func checkOtherwise(g *Game, r *dryRun, p *parsedSheet, before *Game) {
	if !p.preview && len(r.refusals) == 0 {
		return
	}
	tell := func(e core.Event) {
		if !slices.ContainsFunc(g.events, func(told core.Event) bool { return told.Text == e.Text || told.Text == otherwise+": "+e.Text }) {
			g.Emit(core.Labelled(otherwise, e))
		}
	}
	refused := maps.Clone(r.refusals)
	for _, s := range suppositions(g, before.Sheet(p.side).Orders) {
		other, events := s.run(before, p)
		for _, e := range events {
			if e.Kind != core.EventSkipped && slices.ContainsFunc(e.Units, func(name string) bool { return slices.Contains(s.pieces, name) }) {
				tell(e)
			}
		}
		for _, l := range p.verdict.Lines {
			switch now, then := r.refusals[l.Number], other.refusals[l.Number]; {
			case now != nil && then == nil && s.depth == 0 && !slices.Contains(r.conditional, l.Number) && other.carriedOut(l.Number, &s):
				delete(r.refusals, l.Number)
				g.Emit(skipWarning(p.side, "As things stand", l, now))
			case refused[l.Number] == nil && then != nil && slices.Contains(s.lines, l.Number):
				tell(skipWarning(p.side, "unless the position changes", l, then))
			}
		}
	}
}

const otherwise = "In another branch"

// carriedOut reports whether the dry run of a supposition left nothing of a line undone that the sheet's own run had tried.
func (r *dryRun) carriedOut(line int, s *supposition) bool {
	return !slices.Contains(s.lines, line) || slices.Contains(r.conditional, line)
}

// skipWarning makes the event with which a check says that it lets a line stand though part of it may be skipped.
func skipWarning(side core.Side, when string, l core.Line, why *core.Refusal) core.Event {
	return core.Event{
		Kind: core.EventSkipped, Side: side, Hidden: core.AllBut(side), Rule: why.Rule,
		Text: when + `, part of "` + l.Text + `" will be skipped: ` + why.Reason(),
	}
}

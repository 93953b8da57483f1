package order

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/field"
)

// Format writes an order as a line that Parse reads back the same.
func (g *Grammar) Format(o Order) string {
	words := make([]string, 0, 16)
	if o.Wait != nil {
		words = append(words, g.FormatWait(*o.Wait)+":")
	}
	headings := g.sharedHeadings(o.Steps)
	for _, text := range headings {
		words = append(words, text+":")
	}
	if o.All {
		words = append(words, "all")
	} else if o.Unit != army.Nobody {
		words = append(words, g.roster.Pieces[o.Unit].Name)
	}
	words = g.appendSteps(words, o.Steps, len(headings))
	if o.Until != nil {
		words = append(words, "until", g.FormatCondition(*o.Until))
	}
	if o.Then != nil {
		words[len(words)-1] += ", then"
		words = g.appendSteps(words, o.Then, 0)
	}
	return strings.Join(words, " ")
}

// FormatWait writes the heading of an order for later, without its last colon.
func (g *Grammar) FormatWait(w Wait) string {
	var parts []string
	if w.Turn != 0 {
		parts = append(parts, cmp.Or(w.Said, fmt.Sprint("turn ", w.Turn)))
	}
	if w.When != nil {
		parts = append(parts, "when "+g.FormatCondition(*w.When))
	}
	return strings.Join(parts, ": ")
}

// sharedHeadings formats the headings that all the steps have. Steps from several lines may have different ones.
func (g *Grammar) sharedHeadings(steps []Step) (texts []string) {
	for i := 0; len(steps) > 0 && i < len(steps[0].If); i++ {
		text := g.FormatClause(steps[0].If[i])
		lacks := func(s Step) bool { return i >= len(s.If) || !s.If[i].Heading || g.FormatClause(s.If[i]) != text }
		if slices.ContainsFunc(steps, func(s Step) bool { return slices.ContainsFunc(s.Chain(), lacks) }) {
			break
		}
		texts = append(texts, text)
	}
	return texts
}

// appendSteps writes steps, leaving out the first few conditions of each, which are the line's headings.
func (g *Grammar) appendSteps(words []string, steps []Step, headings int) []string {
	for i := range steps {
		if i > 0 {
			words[len(words)-1] += ","
		}
		words = g.appendStep(words, &steps[i], g.spellVerb(steps[i].Verb, i > 0), headings)
		for before := &steps[i]; before.Else != nil; before = before.Else {
			s, verb := before.Else, g.spellVerb(before.Else.Verb, true)
			if s.Verb == before.Verb && len(s.Cells)+len(s.Units) > 0 {
				verb = ""
			}
			words = g.appendStep(append(words, "else"), s, verb, headings)
		}
	}
	return words
}

// spellVerb avoids a verb's usual spelling where that could be read as a name in the step before.
func (g *Grammar) spellVerb(verb string, follows bool) string {
	if follows {
		if m := g.lookUp(verb); m.isName() && m.added {
			return verb + "s"
		}
	}
	return verb
}

func (g *Grammar) appendStep(words []string, s *Step, verb string, headings int) []string {
	cells := func(cells []field.Cell) {
		for _, c := range cells {
			words = append(words, g.field.Name(c))
		}
	}
	if verb != "" {
		words = append(words, verb)
	}
	if cells(s.Cells); s.Place != "" {
		words[len(words)-1] = s.Place
	}
	for _, id := range s.Units {
		words = append(words, g.roster.Pieces[id].Name)
	}
	if words = append(words, s.Words...); len(s.Via) > 0 {
		words = append(words, "via")
		cells(s.Via)
	}
	if s.Along != "" {
		words = append(words, "via", s.Along)
	}
	for _, c := range s.If[headings:] {
		words = append(words, g.FormatClause(c))
	}
	return words
}

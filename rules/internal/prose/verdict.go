package prose

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/turn"
)

// An item is one order, or a whole line that is talk or is refused.
type item struct {
	core.Line
	strict  string // for the engine; empty unless it is an order
	unit    army.ID
	inProse bool // it was not typed in the strict form
}

// A Sheet is a mail's lines, read.
type Sheet struct{ items []item }

// Read reads a side's lines in a position. It asks for the scenario's names only if a line is not in the strict form.
func Read(g *turn.Game, names func() *Names, side core.Side, lines []string) Sheet {
	r := newReader(newPosition(g, names, side))
	r.read(lines)
	return Sheet{r.items}
}

// Strict returns the sheet's orders in the strict form.
func (s Sheet) Strict() []string { return strictLines(s.items) }

func strictLines(items []item) []string {
	lines := make([]string, 0, len(items))
	for _, it := range items {
		if it.strict != "" {
			lines = append(lines, it.strict)
		}
	}
	return lines
}

// Sure reports whether every line is talk, or an order whose meaning is certain.
func (s Sheet) Sure() bool {
	return !some(s.items, func(it item) bool { return it.Refusal != nil || it.Unsure })
}

// Verdict turns the engine's verdict on the strict lines into one on the lines as they were written.
func (s Sheet) Verdict(v core.Verdict) core.Verdict {
	checked := v.Lines
	v.Lines = slices.Grow([]core.Line(nil), len(s.items))
	for _, it := range s.items {
		l := it.Line
		switch {
		case it.strict != "" && len(checked) > 0:
			l.Subject, l.Reading, l.Refusal, checked = checked[0].Subject, checked[0].Reading, checked[0].Refusal, checked[1:]
			if l.Unsure = l.Unsure && l.Refusal == nil; l.Unsure {
				l.Refusal = core.Refuse("", "what this means is not certain").Try(`Its likeliest reading is in your draft, below.`).Objection()
			}
		case l.Refusal != nil && !l.Unclear:
			v.Faults = nil // a question is not left open, if its answer may be in this line
		}
		v.Lines = append(v.Lines, l)
	}
	return v
}

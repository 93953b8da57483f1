package turn

import (
	"errors"
	"slices"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/order"
)

// maxLines is the most lines that a sheet may have, blank ones left out.
const maxLines = 2000

// eventsPerOrder is about how many events an order leads to, with the enemy's answer to it.
const eventsPerOrder = 4

// Check makes a dry run of a sheet on what its side knows.
func (g *Game) Check(side core.Side, lines []string) core.Verdict {
	p := g.examine(&parsedSheet{side: side, shown: true}, lines)
	for i, l := range p.verdict.Lines {
		p.verdict.Lines[i].Refusal = g.Rulebook.quote(l.Refusal)
	}
	return p.verdict
}

// Apply carries out a sheet if it passes the check, and plays on to the next prompt.
func (g *Game) Apply(side core.Side, lines []string, d core.Dice) ([]core.Event, error) {
	p := g.examine(&parsedSheet{side: side}, lines)
	if err := p.verdict.Err(); err != nil {
		return nil, err
	}
	if !p.answers && p.standing == nil && !p.recall {
		return nil, errors.New(`there is no order in this; write "pass" to end a turn with nothing new`)
	}
	g.events = slices.Grow(g.events, eventsPerOrder*(len(p.orders)+len(p.advice)))
	g.accept(p)
	return g.Play(d), nil
}

// examine reads a sheet onto a blank paper and checks it. If its verdict has no error, it is ready for accept.
func (g *Game) examine(p *parsedSheet, lines []string) *parsedSheet {
	known := g.Known(core.Viewer(p.side))
	known.read(p, lines)
	switch put := known.PendingFor(p.side); {
	case put == nil:
	case put.Kind == core.PromptQuestion:
		known.examineAnswers(p, put.Open)
	case p.answers:
		known.examineOrders(p)
	}
	p.verdict.Answers = p.answers
	return p
}

func (g *Game) read(p *parsedSheet, lines []string) {
	reader := order.Reader{Grammar: g.Grammar, Side: p.side, InPlay: func(id army.ID) bool { return g.Unit(id).Status != army.Absent }}
	if put := g.PendingFor(p.side); put != nil {
		reader.Answers = answerVerbs(put.Open)
	}
	room := min(len(lines), maxLines)
	p.orders = make([]order.Order, 0, room)
	for i, text := range lines {
		if text = strings.TrimSpace(text); text == "" {
			continue
		}
		if len(p.verdict.Lines) == maxLines {
			p.fault(core.Refuse("", "a sheet may have at most %d lines", maxLines).Try("Send only your orders."))
			break
		}
		o, why := reader.Parse(text, i+1)
		line := core.Line{Number: i + 1, Text: text, Subject: g.subject(o)}
		if why == nil && o.Steps != nil {
			if why = g.file(p, o); p.shown {
				line.Reading = g.Grammar.Format(o)
			}
		}
		if p.verdict.Lines == nil {
			p.verdict.Lines = make([]core.Line, 0, room)
		}
		line.Refusal = why.Objection()
		p.verdict.Lines = append(p.verdict.Lines, line)
	}
}

// subject names what a line is about, so that a later line can replace it in a draft.
func (g *Game) subject(o order.Order) string {
	switch {
	case o.All:
		return "all"
	case o.Unit != army.Nobody:
		return g.Unit(o.Unit).Name
	case o.Steps == nil:
		return ""
	}
	s := o.Steps[0]
	switch {
	case g.Grammar.Verb(s.Verb).Role != order.Sheet:
		return "all"
	case s.Verb == "pause" && s.Words != nil:
		return "pause " + s.Words[len(s.Words)-1]
	case s.Verb == "standing" && s.Words != nil:
		return strings.Join(slices.Concat([]string{s.Verb}, army.Names(g.Each(s.Units)), s.Words[:1]), " ")
	}
	return s.Verb
}

// examineOrders rehearses a turn's sheet, and so uses up g, which must be a copy.
func (g *Game) examineOrders(p *parsedSheet) {
	g.accept(p)
	ordered := slices.Clone(g.Sheet(p.side).Ordered)
	var adviser Adviser
	if g.needsStaff(p.side) {
		adviser = g.NewStaff(p.side)
	}
	var ready []*army.Unit
	for u := range g.Of(p.side) {
		if u.Orderable() {
			ready = append(ready, u)
		}
	}
	var alone *Game
	if g.Own.Posted {
		alone = g.Clone()
	}
	r := g.runDry(p.side, adviser, p.shown)
	if alone != nil {
		g.excuse(r, p, alone)
	}
	for i, l := range p.verdict.Lines {
		if l.Refusal == nil {
			p.verdict.Lines[i].Refusal = r.refusals[l.Number].Objection()
		}
	}
	for i, o := range r.advice {
		if why := r.refusals[-1-i]; why != nil {
			p.verdict.Dropped = append(p.verdict.Dropped, core.Line{Text: g.Grammar.Format(o), Subject: g.subject(o), Refusal: why.Objection()})
		} else {
			p.advice, ordered = append(p.advice, o), append(ordered, o.Unit)
		}
	}
	for _, u := range ready {
		if !slices.Contains(ordered, u.ID) {
			p.verdict.Idle = append(p.verdict.Idle, u.Name)
		}
	}
	p.verdict.Staff, p.verdict.Preview, p.courses = g.format(p.advice), g.events, r.courses
}

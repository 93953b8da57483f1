package turn

import (
	"errors"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
)

// eventsPerOrder estimates how many events an order causes, the enemy's reaction included. It only sizes a buffer.
const eventsPerOrder = 4

// Check makes a dry run of a sheet, using only what its side knows. It rolls no dice and changes nothing.
func (g *Game) Check(side core.Side, lines []string) core.Verdict {
	verdict, _ := Preview(g, side, lines)
	return verdict
}

// Preview is Check, and also returns the side's copy of the game as the dry run left it.
func Preview(g *Game, side core.Side, lines []string) (core.Verdict, *Game) {
	known := g.Known(core.Viewer(side))
	p := checkKnown(known, &parsedSheet{side: side, preview: true}, lines)
	for i, l := range p.verdict.Lines {
		p.verdict.Lines[i].Refusal = g.Rulebook.quote(l.Refusal)
	}
	return p.verdict, known
}

// Apply carries out a sheet and plays on to the next prompt. If the sheet fails its check, nothing changes.
func (g *Game) Apply(side core.Side, lines []string, d core.Dice) ([]core.Event, error) {
	p := checkSheet(g, &parsedSheet{side: side}, lines)
	if err := p.verdict.Err(); err != nil {
		return nil, err
	}
	if !p.answers && p.standing == nil && !p.autoOff && p.later == nil && p.cancels == nil {
		return nil, errors.New(`there is no order in this; write "pass" to end a turn with nothing new`)
	}
	g.events = slices.Grow(g.events, eventsPerOrder*(len(p.orders)+len(p.staffOrders)))
	accept(g, p)
	return g.Play(d), nil
}

// checkSheet parses lines into the empty sheet p, checks them on a copy of the game as the
// side knows it, and returns p. If the verdict has no error, p is ready for accept.
func checkSheet(g *Game, p *parsedSheet, lines []string) *parsedSheet {
	return checkKnown(g.Known(core.Viewer(p.side)), p, lines)
}

// checkKnown is checkSheet on that copy, which it changes.
func checkKnown(known *Game, p *parsedSheet, lines []string) *parsedSheet {
	prompt := known.PendingFor(p.side)
	f := &facts{game: known, side: p.side, copy: known}
	sheetReader{known, prompt, p, f}.read(lines)
	switch {
	case prompt == nil:
	case prompt.Kind == core.PromptQuestion:
		checkAnswers(f, p, prompt.Open)
		p.verdict.Preview = p.notes
	case p.answers:
		checkOrders(known, p)
	}
	p.verdict.Answers = p.answers
	return p
}

// checkOrders makes the dry run of a turn's sheet and fills in its verdict. It changes g, which must be a copy.
func checkOrders(g *Game, p *parsedSheet) {
	notes := accept(g, p)
	ordered := slices.Clone(g.Sheet(p.side).Ordered)
	for _, o := range p.orders {
		if OnlyQualifies(g, o.Steps) {
			ordered = append(ordered, o.Unit)
		}
	}
	var adviser Adviser
	if needsStaff(g, p.side) {
		adviser = g.NewStaff(p.side)
	}
	var ready []*army.Unit
	for u := range g.Of(p.side) {
		if u.Orderable() {
			ready = append(ready, u)
		}
	}
	var beforeRun *Game
	branches := hasOpenSteps(g.Sheet(p.side).Orders)
	if g.Own.Posted || branches {
		beforeRun = g.Clone()
	}
	r := runDry(g, p.side, adviser, p.preview)
	if g.Own.Posted {
		allowStaffConflicts(g, r, p, beforeRun)
	}
	if branches {
		checkOtherwise(g, r, p, beforeRun)
	}
	if notes != nil {
		g.events = append(notes, g.events...)
	}
	for i, l := range p.verdict.Lines {
		if l.Refusal == nil {
			p.verdict.Lines[i].Refusal = r.refusals[l.Number].Objection()
		}
	}
	for i, o := range r.staffOrders {
		if why := r.refusals[-1-i]; why != nil {
			p.verdict.Dropped = append(p.verdict.Dropped, core.Line{Text: g.Grammar.Format(o), Subject: subject(g, o), Refusal: why.Objection()})
		} else {
			p.staffOrders, ordered = append(p.staffOrders, o), append(ordered, o.Unit)
		}
	}
	for _, u := range ready {
		if !slices.Contains(ordered, u.ID) {
			p.verdict.Idle = append(p.verdict.Idle, u.Name)
		}
	}
	p.verdict.Staff, p.verdict.Preview, p.paths = formatOrders(g, p.staffOrders), g.events, r.paths
}

// needsStaff reports whether the staff has any of a side's pieces to order.
func needsStaff(g *Game, side core.Side) bool {
	for u := range g.Of(side) {
		if u.Mission != nil {
			return true
		}
	}
	return g.Sheet(side).Auto || g.Own.Posted
}

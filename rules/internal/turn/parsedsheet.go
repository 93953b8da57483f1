package turn

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/order"
)

// parsedSheet is one mail's lines, read and sorted.
type parsedSheet struct {
	side    core.Side
	shown   bool // its verdict is for a reader, and so has readings and a preview
	verdict core.Verdict
	answers bool // it answers the side's prompt

	standing [][2]string // key and value
	orders   []order.Order
	missions []order.Order
	advice   []order.Order
	courses  []Course
	given    []Answer
	pauses   []string
	auto     bool
	until    Until
	recall   bool // it ends an earlier "auto until"
}

func (p *parsedSheet) fault(why *core.Refusal) {
	p.verdict.Faults = append(p.verdict.Faults, why.Objection())
}

func (p *parsedSheet) line(number int) *core.Line {
	return &p.verdict.Lines[slices.IndexFunc(p.verdict.Lines, func(l core.Line) bool { return l.Number == number })]
}

// file adds a line's order to the paper, if it is of a kind that the side may send now.
func (g *Game) file(p *parsedSheet, o order.Order) *core.Refusal {
	for _, s := range o.Steps {
		if off := g.MissingOption(s.Verb); off != nil {
			return core.Refuse("", "%q needs the option %s, which is off in this game", s.Verb, off.Name).Try("Only the referee can switch it on.")
		}
	}
	first, put := o.Steps[0], g.PendingFor(p.side)
	switch {
	case g.Outcome != nil:
		return core.Refuse("", "the game is over")
	case first.Verb == "standing":
		key, value, why := g.readStanding(p.side, first)
		if why == nil {
			p.standing = append(p.standing, [2]string{key, value})
		}
		return why
	case first.Verb == "auto" && recalls(first.Words):
		p.recall = true
		return nil
	case put == nil && g.Delegation(p.side) != "":
		return core.Refuse("", "the staff plays for you until %s", g.Delegation(p.side)).Try(`Send "auto off", and your next turn or question will come to you.`)
	case put == nil:
		return core.Refuse("", "the game is not waiting for you").Try("Send this in reply to your next report. Standing orders can be sent now.")
	case first.Verb == "auto":
		until, why := g.readUntil(first.Words)
		if why == nil {
			p.auto, p.answers, p.until = true, true, until
		}
		return why
	case put.Kind == core.PromptQuestion:
		p.orders, p.answers = append(p.orders, o), true
		return nil
	}
	why := g.fileForTurn(p, o)
	p.answers = p.answers || why == nil
	return why
}

func (g *Game) fileForTurn(p *parsedSheet, o order.Order) *core.Refusal {
	switch first := o.Steps[0]; {
	case first.Verb == "pass":
		return nil
	case first.Verb == "pause":
		return g.filePause(p, first.Words)
	case g.Grammar.Verb(first.Verb).Role == order.Sheet:
		p.orders = append(p.orders, o)
		return nil
	case o.Unit == army.Nobody:
		return core.Refuse("", "no question is open, and each order needs a unit").
			Try(`Order a whole command through its leader, or write "pass" or "auto".`)
	}
	u := g.Unit(o.Unit)
	if u.Side != p.side && u.Status != army.Absent {
		return core.Refuse("", "%s is not one of your pieces", u.Name).Try("Begin the line with your own unit, and put its target after the verb.")
	}
	for _, s := range o.Steps {
		if why := g.mayOrder(u, s); why != nil {
			return why
		}
	}
	missions, deeds := o.Split(func(s *order.Step) bool { return g.Grammar.Verb(s.Verb).Role == order.Mission })
	if deeds.Steps != nil {
		p.orders = append(p.orders, deeds)
	}
	switch {
	case missions.Steps == nil:
	case g.Own.Posted:
		missions.Posted = true
		p.orders = append(p.orders, missions)
	default:
		missions.Steps = missions.Steps[len(missions.Steps)-1:]
		p.missions = append(p.missions, missions)
	}
	return nil
}

// mayOrder says why a step has no place on a turn's sheet, or returns nil.
func (g *Game) mayOrder(u *army.Unit, s order.Step) *core.Refusal {
	switch role := g.Grammar.Verb(s.Verb).Role; {
	case role == order.Answer:
		return core.Refuse("", "%q only answers a question, and none is open", s.Verb).Try(`To fall back, use "move" or "withdraw".`)
	case role != order.Mission:
		return g.Unavailable(u)
	case g.Own.Posted:
		return nil
	}
	return g.CheckMission(u, s)
}

// accept writes a paper into the game.
func (g *Game) accept(p *parsedSheet) {
	for _, s := range p.standing {
		g.setStanding(p.side, s[0], s[1])
	}
	put := g.PendingFor(p.side)
	answers := p.answers && put != nil
	if answers && put.Kind == core.PromptTurn && len(g.Pending) > 1 {
		g.takeBack(put)
		put.Before = g.before(p.side)
	}
	if p.until != (Until{}) || p.recall {
		g.Sides[p.side.Index()].Until = p.until
	}
	if p.recall && put != nil && put.Before != nil { // or taking a sealed sheet back would delegate again
		put.Before = &Before{Missions: put.Before.Missions}
	}
	if !answers {
		return
	}
	if put.Kind == core.PromptQuestion {
		others := slices.DeleteFunc(slices.Clone(g.Given), func(a Answer) bool {
			return slices.ContainsFunc(put.Open, func(q Question) bool { return q.Unit == a.For && q.Kind == a.Kind })
		})
		g.Given = slices.Concat(others, p.given)
	} else {
		g.setMissions(p.missions)
		g.acceptSheet(p)
	}
	put.Answered = true
}

// acceptSheet keeps what is left of the player's own orders from before a
// pause, for the pieces that he does not name again.
func (g *Game) acceptSheet(p *parsedSheet) {
	sheet := g.Sheet(p.side)
	named := make([]army.ID, len(p.orders))
	for i, o := range p.orders {
		named[i] = o.Unit
	}
	kept := slices.DeleteFunc(slices.Clone(sheet.Orders), func(o order.Order) bool { return o.Staff || slices.Contains(named, o.Unit) })
	for i, o := range kept {
		kept[i].Steps = slices.Clone(o.Steps)
		for j := range o.Steps {
			kept[i].Steps[j].Line = 0
		}
	}
	*sheet = Sheet{
		Orders:  slices.Concat(kept, slices.DeleteFunc(byPiece(p.orders), isUnaided), p.advice),
		Ordered: slices.Concat(sheet.Ordered, g.inHand(p.side, p.orders)),
		Courses: p.courses,
		Pauses:  slices.Concat(sheet.Pauses, p.pauses),
		Auto:    sheet.Auto || p.auto,
	}
	for _, line := range p.verdict.Staff {
		g.EmitSecret(core.Labelled("Staff", core.Event{Kind: core.EventOrder, Side: p.side, Text: line + "."}))
	}
}

package turn

import (
	"slices"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
)

// answerVerbs returns the verbs that may begin an answer. "Hold fire" does for "hold".
func answerVerbs(open []Question) []string {
	verbs := offeredVerbs(open)
	if slices.Contains(verbs, "hold") {
		verbs = append(verbs, HoldFire)
	}
	return verbs
}

func offeredVerbs(open []Question) []string {
	var verbs []string
	add := func(verb string) {
		if verb != "" && !slices.Contains(verbs, verb) {
			verbs = append(verbs, verb)
		}
	}
	for _, q := range open {
		for _, c := range q.Choices {
			add(c.Verb)
		}
		add(q.Preface)
	}
	return verbs
}

// checkAnswers matches a sheet's lines to the open questions, and refuses the sheet if any is left unanswered.
// A line that names a unit has priority, then a line with "all", then a standing order, then "auto".
func checkAnswers(f *facts, p *parsedSheet, open []Question) {
	g := f.known()
	m := answerMatcher{facts: f, open: open, answered: make([]bool, len(open)), forAll: make([]string, len(open))}
	for _, named := range []bool{true, false} {
		for _, o := range p.orders {
			if (o.Unit != army.Nobody) == named {
				p.line(o.Steps[0].Line).Refusal = m.matchLine(o).Objection()
			}
		}
	}
	p.given, p.notes = m.given, m.passed
	for _, s := range p.standing {
		setStanding(g, p.side, s[0], s[1])
	}
	var missing []string
	for i, q := range open {
		switch {
		case m.answered[i] || q.forced() || g.Standing(q.Side, q.Unit, q.Kind) != "ask":
		case p.auto:
			a := q.answer(q.Best)
			a.ByStaff = true
			p.given, p.verdict.Staff = append(p.given, a), append(p.verdict.Staff, formatAnswer(g, a))
		default:
			missing = append(missing, g.Unit(q.Unit).Name)
		}
	}
	p.answers = p.answers || p.standing != nil && missing == nil
	if p.answers && missing != nil && p.verdict.Err() == nil {
		p.fault(core.Refuse(open[0].Rule, "%s %s no answer", core.List(missing, "and"), core.Plural(len(missing), "has", "have")).
			Try(`Write a line for each, with %s; or "all" for the name; or "auto".`, core.List(offeredVerbs(open), "or")))
	}
}

// answerMatcher pairs the lines of a reply with the open questions.
type answerMatcher struct {
	*facts
	open     []Question
	answered []bool   // by index in open
	forAll   []string // by the same index: the verb, if a line for all with no condition gave the answer
	given    []Answer
	passed   []core.Event // the steps that were passed over
}

// matchLine records a line as the answer to each question that it fits, or says why it fits none.
func (m *answerMatcher) matchLine(o order.Order) *core.Refusal {
	g, open := m.known(), m.open
	var why *core.Refusal
	var asked, matched int
	var passedOver bool
	for i, q := range open {
		if !q.forced() {
			asked++
		}
		if o.Unit != army.Nobody && o.Unit != q.Unit {
			continue
		}
		settled, wrong := m.settleAnswer(q, o)
		var a Answer
		if wrong == nil && settled.Steps != nil {
			a, wrong = matchChoice(g, q, settled)
		}
		switch {
		case wrong != nil:
			why = wrong
		case settled.Steps == nil:
			passedOver = true
		case m.answered[i] && o.Unit != army.Nobody:
			why = core.Refuse("", "an earlier line has already answered for %s", g.Unit(q.Unit).Name).Try("Keep one of the two.")
		case m.answered[i] && m.forAll[i] != "" && m.forAll[i] != a.Verb:
			why = core.Refuse("", "an earlier line has already answered for all").Try("Keep one of the two.")
		case m.answered[i]:
			matched++
		default:
			if o.Unit == army.Nobody && !slices.ContainsFunc(o.Steps, order.Step.Branches) {
				m.forAll[i] = a.Verb
			}
			m.answered[i], m.given = true, append(m.given, a)
			matched++
		}
	}
	switch {
	case o.Unit == army.Nobody && !o.All && (matched > 0 || passedOver) && asked > 1:
		return core.Refuse("", "more than one question is open").Try(`Begin with a unit's name, or with "all".`)
	case matched > 0 || passedOver:
		return nil
	case why == nil:
		return core.Refuse("", "the question is not about %s", g.Unit(o.Unit).Name).
			Try("Answer like this: %q. Other orders must wait for your turn.", formatAnswer(g, open[0].answer(open[0].Best)))
	}
	return why
}

// settleAnswer returns the steps of a line that are to answer a question now, which may be none.
func (m *answerMatcher) settleAnswer(q Question, o order.Order) (order.Order, *core.Refusal) {
	g, settled := m.known(), o
	settled.Steps, m.threat = nil, q.Threat
	for _, first := range o.Steps {
		for _, s := range first.Chain() {
			v := g.Grammar.Verb(s.Verb)
			if first.Branches() && v.Role != order.Answer && !v.Prefaces && !slices.Contains(answerVerbs(m.open), s.Verb) {
				return o, core.Refuse(q.Rule, "%q is no answer to this question", s.Verb).Try("Write %s.", core.List(answerVerbs(m.open), "or"))
			}
		}
		s, passed, _ := m.first(q.Unit, first, func(s order.Step) *core.Refusal {
			_, why := matchChoice(g, q, order.Order{Steps: []order.Step{s}})
			return why
		})
		if m.passed = append(m.passed, passed...); s.Verb != "" {
			settled.Steps = append(settled.Steps, s)
		}
	}
	return settled, nil
}

// matchChoice finds the choice that an order's steps stand for.
func matchChoice(g *Game, q Question, o order.Order) (Answer, *core.Refusal) {
	steps, prefaced := o.Steps, o.Steps[0].Verb == q.Preface
	if prefaced {
		steps = steps[1:]
	}
	choice := q.Fallback
	if len(steps) > 0 {
		barred := q.Barred[steps[0].Verb]
		if barred != nil && !o.All {
			return Answer{}, barred
		}
		if barred == nil {
			choice = slices.IndexFunc(q.Choices, func(c Choice) bool { return namesChoice(g, steps[0], c) })
		}
	}
	if choice < 0 || len(steps) > 1 {
		var legal []string
		for i := range q.Choices {
			legal = append(legal, `"`+formatAnswer(g, q.answer(i))+`"`)
		}
		return Answer{}, core.Refuse(q.Rule, "that is not one of the answers open to you").Try("Write %s.", core.List(legal, "or"))
	}
	a := q.answer(choice)
	if a.Prefaced = prefaced; a.Detour > 0 && len(steps) > 0 {
		a.Via = slices.Concat(steps[0].Via, steps[0].Cells)
		return a, checkDetour(g, q, a)
	}
	return a, nil
}

// namesChoice reports whether a step names a choice. The step may leave out the choice's cell or unit.
func namesChoice(g *Game, s order.Step, c Choice) bool {
	if s.Verb != c.Verb || c.Detour > 0 {
		return s.Verb == c.Verb || s.Verb == HoldFire && c.Verb == "hold"
	}
	cell := c.Cell
	if c.Unit != army.Nobody {
		cell = g.Unit(c.Unit).At
	}
	return s.Via == nil && s.Words == nil && !slices.ContainsFunc(s.Cells, func(x field.Cell) bool { return x != cell }) &&
		!slices.ContainsFunc(s.Units, func(id army.ID) bool { return id != c.Unit })
}

// checkDetour refuses waypoints that lengthen a unit's way to its own edge by more than the choice allows.
func checkDetour(g *Game, q Question, a Answer) *core.Refusal {
	u := g.Unit(q.Unit)
	home, at, length := g.Home(u.Side).Steps, u.At, 0
	for _, c := range a.Via {
		at, length = c, length+g.Field.Distance(at, c)
	}
	if extra := length + int(home[at]-home[u.At]); extra > a.Detour {
		return core.Refuse(q.Rule, "going by %s makes the way to %s's own edge %d steps longer, and it must be a quick one",
			strings.Join(g.Field.Names(a.Via), " "), u.Name, extra).Try("Add at most %d, or leave the route out.", a.Detour)
	}
	return nil
}

// Answers returns a line for each of a side's open questions. The function pick is given a
// question's legal answers and the index of the staff's choice, and returns the index to use.
func (g *Game) Answers(side core.Side, pick func(answers []string, best int) int) []string {
	var lines []string
	prompt := g.PendingFor(side)
	for i, q := range prompt.Open {
		if answers := prompt.Questions[i].Answers; !q.forced() {
			lines = append(lines, answers[pick(answers, q.Best)])
		}
	}
	return lines
}

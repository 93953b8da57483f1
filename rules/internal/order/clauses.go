package order

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
)

// This file reads the parts of a line that say whether and when its steps are done.

// A clause runs from its first word to a comma, a colon, or a word that begins something else.
var (
	timeHeading = regexp.MustCompile(`(?i)^\W*((?:next turn|this turn|turn\s|at\s)(?:\d:\d\d|[^:])*):`)
	whenHeading = regexp.MustCompile(`(?i)^\W*(when)\s`)
	clauseStart = regexp.MustCompile(`(?i)(?:^|[^\pL\d-])(?:only\s+)?(if|unless|until)(?:[^\pL\d-]|$)`)
	clauseEnd   = regexp.MustCompile(`(?i)[,;]|\D(:)|(:)(?:\D|$)|\s(?:and\s+then|then|else|otherwise|if|unless|until)\b`)
)

// withClauses lexes a line again if it has clauses, and makes each of them one token.
// A word that begins a clause gives way to a piece or a place of that name.
func (r Reader) withClauses(line string, tokens []token) []token {
	opens := func(t token) bool {
		return !t.known && (strings.EqualFold(t.text, "if") || strings.EqualFold(t.text, "unless") || strings.EqualFold(t.text, "until"))
	}
	headed := tokens[0].pieces == nil && (strings.Contains(line, ":") || strings.EqualFold(tokens[0].text, "when"))
	first := tokens[max(0, slices.IndexFunc(tokens, func(t token) bool { return !t.filler }))]
	if r.Scenario == nil || first.verb != nil && first.verb.Role == Sheet || !headed && !slices.ContainsFunc(tokens, opens) {
		return tokens
	}
	rest := Tidy(line[:min(len(line), MaxLine)])
	var cut []token
	if at := timeHeading.FindStringSubmatchIndex(rest); at != nil {
		cut, rest = append(cut, token{clause: "turn", text: rest[at[2]:at[3]]}), rest[at[1]:]
	}
	for at := whenHeading.FindStringSubmatchIndex(rest); ; at = nil {
		if at == nil {
			at = r.nextClause(rest)
		}
		if at == nil {
			break
		}
		t := token{clause: strings.ToLower(rest[at[2]:at[3]]), text: rest[at[3]:]}
		if end := clauseEnd.FindStringSubmatchIndex(t.text); end != nil {
			t.text = t.text[:max(end[0], end[2], end[4])]
		}
		cut, rest = append(append(cut, r.lex(rest[:at[0]])...), t), rest[at[3]+len(t.text):]
	}
	if cut == nil {
		return tokens
	}
	cut = append(cut, r.lex(rest)...)
	r.settle(cut[max(0, slices.IndexFunc(cut, func(t token) bool { return t.clause == "" })):])
	return cut
}

// nextClause returns the first match of clauseStart whose word is no name, or nil.
func (r Reader) nextClause(text string) []int {
	for _, at := range clauseStart.FindAllStringSubmatchIndex(text, -1) {
		if !r.lookUp(text[at[2]:at[3]]).isName() {
			return at
		}
	}
	return nil
}

// clauses is what the parser has read of a line's clauses.
type clauses struct {
	headings []Condition
	wait     Wait
	ended    bool  // a condition has ended the latest step
	orElse   bool  // "else" has been read, and its step has yet to begin
	elses    []int // the indexes of the steps that follow "else"
	then     int   // the index of the first step after "until"
}

// takeClause takes a token if it is a clause or "else", and reports whether it has. It also opens
// the step that "else" implies, and refuses anything but a new step after a condition.
func (p *parser) takeClause(t token) (bool, *core.Refusal) {
	switch {
	case t.clause != "":
		return true, p.readClause(t)
	case p.isElse(t) && (p.verb == nil || p.orElse || p.order.Until != nil && p.then == len(p.order.Steps)):
		return true, core.Refuse("", "%q needs a step before it, on the same line", t.text).Try(`Write "UNIT fire ENEMY else ENEMY", or "unless CONDITION: ORDER".`)
	case p.isElse(t):
		p.orElse = !p.verb.Prefaces
		return true, nil
	case t.filler || t.verb != nil:
	case p.orElse:
		return false, p.openStep(p.verb)
	case p.ended && (t.pieces == nil || !p.wantsSubject()):
		return true, core.Refuse("", "%q cannot follow a condition", t.text).Try("After the comma write another order word, or begin a new line.")
	}
	return false, nil
}

func (p *parser) isElse(t token) bool {
	return (t.filler && strings.EqualFold(t.text, "else") || !t.known && strings.EqualFold(t.text, "otherwise")) &&
		p.Scenario != nil && (p.verb == nil || p.verb.Role != Sheet)
}

func (p *parser) readClause(t token) (why *core.Refusal) {
	if t.clause == "turn" {
		p.wait, why = p.ReadTurn(t.text)
		return why
	}
	c, why := p.Condition(t.text)
	c.Unless, c.Heading = t.clause == "unless", p.verb == nil && t.clause != "when" && t.clause != "until"
	switch {
	case why != nil:
		return why
	case t.clause == "when":
		p.wait.When = awaited(c)
	case t.clause == "until" && p.verb != nil && p.order.Until == nil && !p.orElse:
		p.order.Until, p.then, p.ended = awaited(c), len(p.order.Steps), true
	case t.clause == "until" || p.orElse || p.order.Until != nil && p.then == len(p.order.Steps):
		return core.Refuse("", "%q is out of place", t.clause).Try(`Write "UNIT ORDER if CONDITION", or "UNIT ORDER until CONDITION, then ORDER".`)
	case c.Heading:
		p.headings = append(p.headings, c)
	default:
		p.step().If, p.ended = append(p.step().If, c), true
	}
	return nil
}

// awaited returns a condition that is waited for. A time or a strength may be passed between two tests, so that counts too.
func awaited(c Condition) *Condition {
	for i, t := range c.Tests {
		if t.Compare == "=" && !t.Not {
			c.Tests[i].Compare = cmp.Or(map[Fact]Comparison{Time: ">=", Strength: "<="}[t.Fact], "=")
		}
	}
	return &c
}

// placeClauses puts the clauses that have been read where they belong in the order.
func (p *parser) placeClauses() *core.Refusal {
	o := &p.order
	if p.orElse {
		return core.Refuse("", `"else" needs more after it`).Try(`Write "UNIT fire ENEMY else ENEMY".`)
	}
	if p.wait != (Wait{}) {
		o.Wait = new(Wait)
		*o.Wait = p.wait
	}
	if o.Wait == nil && o.Until == nil && p.headings == nil && p.elses == nil && !slices.ContainsFunc(o.Steps, Step.Branches) {
		return nil
	}
	if p.verb.Role == Sheet {
		return core.Refuse("", "%q cannot wait, or have a condition", p.verb.Word).Try("Only an order to a unit or a leader can.")
	}
	if why := cmp.Or(p.hoistFromMission(), p.bindConditions()); why != nil {
		return why
	}
	for _, i := range slices.Backward(p.elses) {
		next := o.Steps[i]
		if (p.Verb(next.Verb).Role == Mission) != (p.Verb(o.Steps[i-1].Verb).Role == Mission) {
			return core.Refuse("", `"else" cannot join a formation order to a unit's own step`).Try(`Write two lines, with "if" and "unless".`)
		}
		if o.Steps[i-1].Else, o.Steps = &next, slices.Delete(o.Steps, i, i+1); i < p.then {
			p.then--
		}
	}
	if o.Until != nil && p.then < len(o.Steps) {
		o.Steps, o.Then = o.Steps[:p.then:p.then], o.Steps[p.then:]
	}
	return nil
}

// main returns the steps that stand before "until", or all of them.
func (p *parser) main() []Step {
	if p.order.Until != nil {
		return p.order.Steps[:p.then]
	}
	return p.order.Steps
}

// hoistFromMission turns a condition after a formation order into a heading, where that
// order is spread over several steps or has an end. Its parts must stand or fall together.
func (p *parser) hoistFromMission() *core.Refusal {
	steps := p.main()
	spread, goals := p.order.Until != nil, 0
	for _, s := range steps {
		if v := p.Verb(s.Verb); v.Relays || v.Subject == ByOrder {
			spread = true
		} else {
			goals++
		}
	}
	for i, s := range steps {
		if !spread || s.If == nil || p.Verb(s.Verb).Role != Mission || slices.Contains(p.elses, i+1) {
			continue
		}
		if goals > 1 {
			return core.Refuse("", "this does not show how much of the order the condition covers").Try(`Begin the line with it: "if CONDITION: ORDER".`)
		}
		for _, c := range s.If {
			c.Heading = true
			p.headings = append(p.headings, c)
		}
		steps[i].If = nil
	}
	return nil
}

// bindConditions puts the headings on each step, and fills in what the conditions leave to the rest of the line.
func (p *parser) bindConditions() (why *core.Refusal) {
	bind := func(c *Condition, s Step) {
		c.Tests = slices.Clone(c.Tests)
		for i := range c.Tests {
			why = cmp.Or(why, p.bindTest(&c.Tests[i], s))
		}
	}
	for i := range p.order.Steps {
		s := &p.order.Steps[i]
		if i < len(p.main()) {
			s.If = slices.Concat(p.headings, s.If)
		}
		for j := range s.If {
			bind(&s.If[j], *s)
		}
	}
	for _, c := range []*Condition{p.wait.When, p.order.Until} {
		if c != nil {
			bind(c, Step{})
		}
	}
	return why
}

// bindTest gives a test of the odds its attack: the step's own, or else the line's first. It gives
// a test that names nobody the leader to whom an order is relayed, or refuses it if it could mean an enemy.
func (p *parser) bindTest(t *Test, s Step) *core.Refusal {
	steps := append([]Step{s}, p.order.Steps...)
	i := slices.IndexFunc(steps, func(s Step) bool { return s.Verb != "" && p.Verb(s.Verb).Attacks })
	switch {
	case t.Fact == Odds && i >= 0:
		t.Word, t.Other = steps[i].Verb, steps[i].Target()
	case t.Fact == Odds && p.Answers == nil:
		return core.Refuse("", "this line has no attack for the odds to be of").Try("Put the condition on a line that attacks.")
	case t.Who != Party{} || t.Fact == Odds || t.Fact == Time:
	case t.Fact != Losses && i >= 0 && (steps[i].Units != nil || p.Verb(steps[i].Verb).Role != Mission):
		return core.Refuse("", "this does not say whose %s is meant", t.Fact).Try("Name the unit in the condition.")
	}
	if doer := p.Doer(p.order); doer != p.order.Unit && t.Fact != Odds && t.Fact != Time {
		if t.Who = cmp.Or(t.Who, Party{Unit: doer}); t.Fact == Distance {
			t.Other = cmp.Or(t.Other, Party{Unit: doer})
		}
	}
	return nil
}

// Target returns the unit or the ground at which a step is aimed.
func (s Step) Target() Party {
	switch {
	case len(s.Units) > 0:
		return Party{Unit: s.Units[0]}
	case s.Place != "":
		return Party{Place: s.Place}
	}
	return Party{Cell: cmp.Or(append(slices.Clip(s.Cells), field.Nowhere)...)}
}

// Doer returns the piece that is to carry out an order: the one to which it is relayed, or else the one that it names.
func (g *Grammar) Doer(o Order) army.ID {
	if len(o.Steps) > 0 && len(o.Steps[0].Units) > 0 && g.Verb(o.Steps[0].Verb).Relays {
		return o.Steps[0].Units[0]
	}
	return o.Unit
}

package turn

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/order"
)

// MaxLines is the most lines that a sheet may have, blank ones left out.
const MaxLines = 2000

// parsedSheet is the lines of one mail, parsed and sorted by kind, together with the result of checking them.
type parsedSheet struct {
	side    core.Side
	preview bool // a person will read the verdict, so it needs each line's reading and the preview events
	verdict core.Verdict
	answers bool // the sheet answers the side's prompt

	standing    [][2]string // the key and value of each standing order
	orders      []order.Order
	missions    []order.Order
	staffOrders []order.Order
	paths       []PlannedPath
	given       []Answer
	later       []laterOrder
	branching   []order.Order // all its orders that have conditions or alternatives
	cancels     []order.Step
	notes       []core.Event // what the side is told of steps that were passed over as the sheet was read
	pauses      []string
	auto        bool
	until       delegation
	autoOff     bool // the sheet ends an earlier "auto until"
}

func (p *parsedSheet) fault(why *core.Refusal) {
	p.verdict.Faults = append(p.verdict.Faults, why.Objection())
}

func (p *parsedSheet) line(number int) *core.Line {
	return &p.verdict.Lines[slices.IndexFunc(p.verdict.Lines, func(l core.Line) bool { return l.Number == number })]
}

// sheetReader parses the lines of a sheet, and sorts their orders into a parsedSheet.
type sheetReader struct {
	known  *Game    // the game as the sender knows it
	prompt *Pending // the sender's prompt, or nil
	sheet  *parsedSheet
	facts  *facts
}

func (r sheetReader) read(lines []string) {
	g, p := r.known, r.sheet
	parser := NewReader(g, p.side)
	capacity := min(len(lines), MaxLines)
	p.orders = make([]order.Order, 0, capacity)
	for i, text := range lines {
		if text = strings.TrimSpace(text); text == "" {
			continue
		}
		if len(p.verdict.Lines) == MaxLines {
			p.fault(core.Refuse("", "a sheet may have at most %d lines", MaxLines).Try("Send only your orders."))
			break
		}
		o, why := parser.Parse(text, i+1)
		line := core.Line{Number: i + 1, Text: text, Subject: subject(g, o)}
		if why == nil && o.Steps != nil {
			if why = r.add(o); p.preview {
				line.Reading = g.Grammar.Format(o)
			}
		}
		if p.verdict.Lines == nil {
			p.verdict.Lines = make([]core.Line, 0, capacity)
		}
		line.Refusal = why.Objection()
		p.verdict.Lines = append(p.verdict.Lines, line)
	}
}

// add adds one line's order to the sheet, or refuses it if the side may not send that kind of order now.
func (r sheetReader) add(o order.Order) *core.Refusal {
	g, p := r.known, r.sheet
	if why := cmp.Or(checkOptions(g, o.Steps), checkOptions(g, o.Then)); why != nil {
		return why
	}
	if alternatives, tests := countBranches(o); alternatives+tests > 0 {
		if why := checkLimits(o, p.branching); why != nil {
			return why
		}
		p.branching = append(p.branching, o)
	}
	first := o.Steps[0]
	switch {
	case g.Outcome != nil:
		return core.Refuse("", "the game is over")
	case first.Verb == "standing":
		key, value, why := readStanding(g, p.side, first)
		if why == nil {
			p.standing = append(p.standing, [2]string{key, value})
		}
		return why
	case first.Verb == "auto" && isAutoOff(first.Words):
		p.autoOff = true
		return nil
	case first.Verb == "cancel":
		return r.addCancel(first)
	case o.Wait != nil:
		return r.addLater(o)
	case r.prompt == nil && g.Delegation(p.side) != "":
		return core.Refuse("", "the staff plays for you until %s", g.Delegation(p.side)).Try(`Send "auto off", and your next turn or question will come to you.`)
	case r.prompt == nil:
		return core.Refuse("", "the game is not waiting for you").Try("Send this in reply to your next report. Standing orders and orders for later can be sent now.")
	case first.Verb == "auto":
		until, why := readUntil(g, first.Words)
		if why == nil {
			p.auto, p.answers, p.until = true, true, until
		}
		return why
	case r.prompt.Kind == core.PromptQuestion && o.Until != nil:
		return core.Refuse("", `an answer is for now, and cannot have "until"`).Try(`To answer such questions in advance, use "standing".`)
	case r.prompt.Kind == core.PromptQuestion:
		p.orders, p.answers = append(p.orders, o), true
		return nil
	}
	why := r.addToTurn(o)
	p.answers = p.answers || why == nil
	return why
}

// checkOptions refuses a step whose verb belongs to an option that is off.
func checkOptions(g *Game, steps []order.Step) *core.Refusal {
	for i := range steps {
		for s := &steps[i]; s != nil; s = s.Else {
			if off := g.MissingOption(s.Verb); off != nil {
				return core.Refuse("", "%q needs the option %s, which is off in this game", s.Verb, off.Name).Try("Only the referee can switch it on.")
			}
		}
	}
	return nil
}

// addToTurn is the part of add for a side that has been asked for its turn.
func (r sheetReader) addToTurn(o order.Order) *core.Refusal {
	g, p := r.known, r.sheet
	switch first := o.Steps[0]; {
	case first.Verb == "pass":
		return nil
	case first.Verb == "pause":
		return r.addPause(first.Words)
	case g.Grammar.Verb(first.Verb).Role == order.Sheet:
		p.orders = append(p.orders, o)
		return nil
	case o.Until != nil:
		return r.addUntil(o)
	case o.Unit == army.Nobody:
		return core.Refuse("", "no question is open, and each order needs a unit").
			Try(`Order a whole command through its leader, or write "pass" or "auto".`)
	}
	u := g.Unit(o.Unit)
	if u.Side != p.side && u.Status != army.Absent {
		return notYours(u)
	}
	for _, s := range o.Steps {
		if why := mayOrder(g, u, s); why != nil {
			return why
		}
	}
	missions, actions := splitMissions(g, o)
	if !missions.Posted {
		chosen, passed, why := r.facts.chooseMission(missions)
		if why != nil {
			return why
		}
		if p.notes = append(p.notes, passed...); chosen.Steps != nil {
			p.missions = append(p.missions, chosen)
		}
	}
	if actions.Steps != nil {
		p.orders = append(p.orders, actions)
	}
	if missions.Posted {
		p.orders = append(p.orders, missions)
	}
	return nil
}

func notYours(u *army.Unit) *core.Refusal {
	return core.Refuse("", "%s is not one of your pieces", u.Name).Try("Begin the line with your own unit, and put its target after the verb.")
}

func onlyAnswers(s order.Step) *core.Refusal {
	return core.Refuse("", "%q only answers a question, and none is open", s.Verb).Try(`To fall back, use "move" or "withdraw".`)
}

// mayOrder says why a step may not appear on a turn's sheet, or returns nil.
func mayOrder(g *Game, u *army.Unit, s order.Step) *core.Refusal {
	switch role := g.Grammar.Verb(s.Verb).Role; {
	case role == order.Answer:
		return onlyAnswers(s)
	case role != order.Mission && !u.Orderable():
		return g.Unavailable(u)
	case s.Branches():
		return checkNames(g, u, s)
	}
	return nil
}

// subject names what a line is about, so that a later line can replace it in a draft.
func subject(g *Game, o order.Order) string {
	switch {
	case o.All:
		return "all"
	case o.Wait != nil && o.Unit != army.Nobody:
		return fmt.Sprint(g.Unit(g.Grammar.Doer(o)).Name, ", ", g.Grammar.FormatWait(order.Wait{Turn: o.Wait.Turn, When: o.Wait.When}))
	case o.Unit != army.Nobody:
		return g.Unit(o.Unit).Name
	case o.Steps == nil:
		return ""
	}
	s := o.Steps[0]
	switch {
	case g.Grammar.Verb(s.Verb).Role != order.Sheet:
		return "all"
	case s.Verb == "cancel":
		return g.Grammar.Format(o)
	case s.Verb == "pause" && s.Words != nil:
		return "pause " + s.Words[len(s.Words)-1]
	case s.Verb == "standing" && s.Words != nil:
		return strings.Join(slices.Concat([]string{s.Verb}, army.Names(g.ByIDs(s.Units)), s.Words[:1]), " ")
	}
	return s.Verb
}

func (r sheetReader) addPause(words []string) *core.Refusal {
	g, phase := r.known, words[len(words)-1]
	if len(words) != 2 || words[0] != "after" || !slices.Contains(g.Pauses, phase) {
		return core.Refuse("", "that is no place to pause").Try(`Write "pause after" and %s.`, core.List(g.Pauses, "or"))
	}
	if !MayPause(g, phase) {
		return core.Refuse("", "that phase is over").Try("Leave this line out.")
	}
	r.sheet.pauses = append(r.sheet.pauses, phase)
	return nil
}

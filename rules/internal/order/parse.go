package order

import (
	"slices"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/setup"
)

// Reader reads the lines of one side's sheet.
type Reader struct {
	*Grammar
	Side core.Side
	// InPlay reports whether the game uses a piece. The names of other pieces are recognised, but they are not suggested.
	InPlay func(army.ID) bool
	// Answers are the verbs that answer the open question, if there is one.
	Answers []string

	// The rest serves conditions and orders for later. A Reader with no Scenario reads neither.
	Scenario      *setup.Scenario
	Turn, Next    int      // the present turn, and the next in which the side will be asked for a turn's orders
	States        []string // the states that a roster can show; one that ends in a hyphen may have a value after it
	SecretRecords bool     // an enemy's strength is never known
}

// MaxLine is the length of the longest line that can be an order.
const MaxLine = 1000

// Parse reads a line in the strict form. A refused order still has its Unit, if that much was understood.
func (r Reader) Parse(line string, number int) (Order, *core.Refusal) {
	if len(line) > MaxLine {
		return Order{}, core.Refuse("", "a line may have at most %d characters", MaxLine)
	}
	text, _ := r.CutRemark(Tidy(line))
	tokens := r.lex(text)
	r.settle(tokens)
	p := parser{Reader: r, line: number}
	if len(tokens) > 0 {
		tokens = r.withClauses(line, tokens)
	}
	why := p.parse(tokens)
	return p.order, why
}

// settle decides between the verb and the piece for each frozen word that is both, such as "grant". It is the verb
// where it answers the open question, where the piece is not in play, and as the value that ends a standing order.
func (r Reader) settle(tokens []token) {
	for i := range tokens {
		t := &tokens[i]
		if t.verb == nil || t.pieces == nil {
			continue
		}
		isSubject := i == 0 && (len(tokens) == 1 || tokens[1].verb != nil)
		opener := tokens[0].verb
		value := i > 1 && i == len(tokens)-1 && opener != nil && opener.Role == Sheet && opener.Takes&Words != 0
		if value || !isSubject && (slices.Contains(r.Answers, t.verb.Word) || !r.InPlay(t.pieces[0])) {
			t.pieces = nil
		} else {
			t.verb = nil
		}
	}
}

type parser struct {
	Reader
	clauses
	line  int
	order Order
	verb  *Verb // the verb of the latest step
	via   bool  // "via" has been read, so the cells that follow are waypoints
}

func (p *parser) parse(tokens []token) *core.Refusal {
	for _, t := range tokens {
		if why := p.take(t); why != nil {
			return why
		}
	}
	if p.verb == nil {
		return core.Refuse("", "this names no order").Try("%s", p.example())
	}
	if why := p.closeStep(); why != nil {
		return why
	}
	if p.wantsSubject() && p.verb.Role != Answer && !slices.Contains(p.Answers, p.verb.Word) {
		return core.Refuse("", "this does not say who is to %s", p.order.Steps[0].Verb).Try(`Write "%s".`, p.verb.Form)
	}
	return p.placeClauses()
}

func (p *parser) wantsSubject() bool {
	return p.order.Unit == army.Nobody && !p.order.All && (p.verb == nil || p.verb.Role != Sheet)
}

// nameFits reports whether the piece or place that a token names could come next in the line.
func (p *parser) nameFits(t token) bool {
	return t.pieces != nil && (p.wantsSubject() || p.verb != nil && p.verb.Takes&(Units|Words) != 0) ||
		t.place != nil && p.verb != nil && p.verb.Takes&(Cells|Words) != 0
}

func (p *parser) take(t token) *core.Refusal {
	if t.added && t.isName() && !p.nameFits(t) {
		t.meaning = *p.lookUp(t.text)
		t.pieces, t.place = nil, nil
	}
	if taken, why := p.takeClause(t); taken || why != nil {
		return why
	}
	takesWords := p.verb != nil && p.verb.Takes&Words != 0
	switch {
	case t.verb != nil && (!takesWords || p.verb.Role != Sheet):
		return p.openStep(t.verb)
	case t.pieces != nil && (!takesWords || p.wantsSubject() || p.verb.Takes&Units != 0):
		return p.takePiece(t)
	case t.all && p.wantsSubject():
		p.order.All = true
	case takesWords && (p.verb.Takes&Cells == 0 || t.cell == field.Nowhere && t.place == nil):
		if !t.filler {
			p.step().Words = append(p.step().Words, strings.ToLower(t.text))
		}
	case t.cellLike || t.place != nil:
		return p.takeCell(t)
	case t.via:
		p.via = true
	case t.filler:
		p.via = p.via && !strings.HasPrefix(strings.ToLower(t.text), "to")
	default:
		return p.unknown(t)
	}
	return nil
}

func (p *parser) step() *Step { return &p.order.Steps[len(p.order.Steps)-1] }

func (p *parser) openStep(v *Verb) *core.Refusal {
	if v.Role == Sheet && (p.verb != nil || !p.wantsSubject()) {
		return core.Refuse("", "%q needs a line to itself", v.Word).Try(`Write "%s".`, v.Form)
	}
	if p.verb != nil {
		if p.verb.Role == Sheet {
			return core.Refuse("", "%q needs a line to itself", p.verb.Word).Try(`Write "%s".`, p.verb.Form)
		}
		if last := p.step().Units; p.verb == v && !p.orElse && !p.ended && v.Role == Action && last != nil && p.roster.Pieces[last[len(last)-1]].Side == p.Side {
			return core.Refuse("", "this seems to order %s too", p.roster.Pieces[last[len(last)-1]].Name).Try("Write one unit to a line, and all of a move's waypoints in one step.")
		}
		if why := p.closeStep(); why != nil {
			return why
		}
	}
	if p.orElse {
		p.elses = append(p.elses, len(p.order.Steps))
	}
	p.verb, p.via, p.orElse, p.ended = v, false, false, false
	p.order.Steps = append(p.order.Steps, Step{Verb: v.Word, Line: p.line})
	return nil
}

func (p *parser) closeStep() *core.Refusal {
	s, takes := p.step(), p.verb.Takes
	n := len(s.Cells) + len(s.Units) + len(s.Words)
	switch {
	case n == 0 && takes != 0 && takes&Maybe == 0:
		return core.Refuse("", "%q needs more after it", s.Verb).Try(`Write "%s".`, p.verb.Form)
	case n > 1 && takes&Many == 0:
		return core.Refuse("", "%q takes one name, and this has %d", s.Verb, n).Try(`Write "%s".`, p.verb.Form)
	}
	return nil
}

func (p *parser) takePiece(t token) *core.Refusal {
	id, why := p.choose(t, p.wantsSubject())
	switch {
	case why != nil:
		return why
	case p.wantsSubject():
		p.order.Unit = id
	case p.verb == nil:
		return core.Refuse("", "an order should come after the first name, not %q", t.text).
			Try("Give each unit a line of its own. %s", p.example())
	case p.verb.Takes&Units == 0 || p.via:
		return p.misplaced(t)
	default:
		p.step().Units = append(p.step().Units, id)
	}
	return nil
}

// choose picks among the pieces that share a designation. It prefers those in play and, for the subject, the side's
// own.
func (r Reader) choose(t token, subject bool) (army.ID, *core.Refusal) {
	ids := t.pieces
	for _, unfit := range []func(army.ID) bool{
		func(id army.ID) bool { return !r.InPlay(id) },
		func(id army.ID) bool { return subject && r.roster.Pieces[id].Side != r.Side },
	} {
		if len(ids) > 1 {
			if fit := slices.DeleteFunc(slices.Clone(ids), unfit); len(fit) > 0 {
				ids = fit
			}
		}
	}
	if len(ids) == 1 {
		return ids[0], nil
	}
	var names []string
	for _, id := range ids {
		names = append(names, r.roster.Pieces[id].Name)
	}
	return army.Nobody, core.Refuse("", "%q could be %s", t.text, core.List(names, "or")).Try("Use the name on the counter.")
}

func (p *parser) takeCell(t token) *core.Refusal {
	switch {
	case t.cellLike && t.cell == field.Nowhere:
		return p.noSuchCell(t.text)
	case p.verb == nil:
		return core.Refuse("", "%s comes before any order", t.text).
			Try("If your mail program broke a line in two, join it up. %s", p.example())
	case p.verb.Takes&Cells == 0:
		return p.misplaced(t)
	}
	s, cell, place := p.step(), t.cell, ""
	if t.place != nil {
		cell, place = t.place.At, t.place.Name
	}
	switch {
	case t.road && (p.via || p.verb.Takes&Words != 0 && slices.Contains(s.Words, "via")):
		if s.Along != "" || p.verb.Role != Mission {
			return core.Refuse("", "only a formation order can go by a road, and by only one").Try("Name a %s on it instead.", p.field.Noun())
		}
		s.Along, s.Words = place, slices.DeleteFunc(s.Words, func(w string) bool { return w == "via" })
	case p.via:
		s.Via = append(s.Via, cell)
	default:
		s.Cells, s.Place = append(s.Cells, cell), place
	}
	return nil
}

func (g *Grammar) noSuchCell(text string) *core.Refusal {
	return core.Refuse("", "there is no %s %s on this map", g.field.Noun(), text).Try("The map in your report shows the numbers.")
}

func (p *parser) misplaced(t token) *core.Refusal {
	return core.Refuse("", "%q cannot follow %q", t.text, p.verb.Word).Try(`Write "%s", with one unit to a line.`, p.verb.Form)
}

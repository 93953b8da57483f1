package prose

import (
	"cmp"
	"regexp"
	"strings"

	"adjutant/rules/internal/core"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/turn"
)

// A reader reads one mail of one side, line by line.
type reader struct {
	*memory
	lexer    lexer
	judge    *judge
	sentence *sentenceReader

	items    []item
	unjudged []unjudged // the lines since the latest order
	table    table      // the latest heads of columns
	latest   int        // the number of the latest line that has an order
	awaited  int        // the number of a heading that has yet to be followed by an order
	trials   int        // how many readings have been tried against the position
}

func newReader(p *position) *reader {
	m := &memory{position: p}
	j := &judge{memory: m, lexer: lexer{p}, writer: clauseWriter{m}}
	return &reader{memory: m, lexer: j.lexer, judge: j, sentence: &sentenceReader{memory: m, writer: j.writer, judge: j}}
}

// These limits keep the work in step with a mail's length.
const (
	mostLetters        = 4000 // in a line
	mostTails          = 8    // lines joined to one that breaks off, or to the first of a form
	mostTypos          = 3    // words mended in a sentence; one with more is not an order with slips in it
	mostConditionWords = 24   // searched for the end of a condition
	mostNested         = 4    // times and conditions inside one another
	mostWordings       = 8    // meanings of one order that are tried against the position
	mostTrials         = 16   // dry runs to settle one mail's meanings
	mostLookedBack     = 300  // orders searched for one that a new order contradicts; it is more than any side has pieces
)

// read sorts the lines into items.
func (r *reader) read(lines []string) {
	r.items = make([]item, 0, min(len(lines), turn.MaxLines))
	for i := 0; i < len(lines); i++ {
		l := core.Line{Number: i + 1, Text: strings.TrimSpace(lines[i])}
		switch {
		case l.Text == "" && r.awaited == 0:
			r.paragraph = paragraph{}
		case l.Text == "":
		case len(r.items) >= turn.MaxLines:
			r.refuse(l, core.Refuse("", "a sheet may have at most %d lines or orders", turn.MaxLines).Try("Send only your orders."))
			return
		case len(l.Text) > mostLetters:
			r.refuse(l, core.Refuse("", "a line may have at most %d characters", mostLetters).Try("Break it up."))
		default:
			i += r.line(l, lines[i+1:])
		}
	}
	r.dropHeading()
	r.judgeLines(0)
}

// line reads a line, and returns how many of those below it has taken for its broken-off end.
func (r *reader) line(l core.Line, below []string) (tails int) {
	text := tidy(l.Text)
	if r.sameLine = false; r.table != nil {
		text = r.table.sentence(text)
	} else if form, n := r.readForm(text, below); n > 0 {
		l.Text, text, tails, below = strings.Join(strings.Fields(l.Text+" "+strings.Join(below[:n], " ")), " "), form, n, nil
	}
	if !strings.HasSuffix(text, ":") && isUnmarked(text) {
		if o, why := r.strict.Parse(text, 0); why == nil && r.isPlain(o, text) {
			r.addOrders(l, []wording{r.strictly(o, text)})
			return tails
		}
	}
	tokens := r.lexer.tokens(text)
	switch heads := r.lexer.readTable(text); {
	case !some(tokens, func(t token) bool { return t.isWord() || t.is(amend|stop) || t.key == "?" }):
		r.items = append(r.items, item{Line: l}) // a rule, a smile or a comment
	case heads != nil:
		r.items, r.table = append(r.items, item{Line: l}), heads
	case r.heading.steps != nil && listed("none", strings.ToLower(typed(without(tokens, marks)))):
		r.items, r.awaited = append(r.items, item{Line: l}), 0
	case r.readHeading(tokens):
		r.items, r.awaited = append(r.items, item{Line: l}), cmp.Or(r.awaited, l.Number)
	default:
		for ; tails < min(len(below), mostTails) && breaksOff(tokens, below[tails]); tails++ {
			l.Text += " " + strings.TrimSpace(below[tails])
			tokens = r.lexer.tokens(tidy(l.Text))
		}
		r.prose(l, tokens)
	}
	return tails
}

// breaksOff reports whether a line ends in the middle of a sentence that the next goes on with: "Archer moves to".
func breaksOff(tokens []token, next string) bool {
	next, last := strings.TrimSpace(next), lastOf(tokens)
	dangles := last.is(article|to|and|intent|with|of) && !last.is(pointer|chat|filler) && !last.capitalised() && last.isWord()
	return dangles && len(tokens) > 1 && next != "" && len(next) <= mostLetters
}

var numberSign = regexp.MustCompile(`(?i)\b(hex|area|to|move) ?# ?([a-z]?\d)`) // "area #36", which begins no comment

var romanNumber = regexp.MustCompile(`^\(?([IVX]{1,4}|[ivx]{1,4})[.)] `)

// tidy drops a line's bullet or number, and its comment.
func tidy(line string) string {
	if strings.Contains(line, "#") {
		line = numberSign.ReplaceAllString(line, "$1 $2")
	}
	if line = order.Tidy(strings.Trim(line, "=")); len(line) > 2 && strings.ContainsAny(line[1:min(len(line), 6)], ".)") {
		return romanNumber.ReplaceAllString(line, "")
	}
	return line
}

// isUnmarked reports whether a line has no mark that the strict form would pass over, though it may change the meaning.
func isUnmarked(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r >= '~' || r == '?' || r == '(' }) && !strings.Contains(text, "--")
}

// prose reads a line sentence by sentence. If it has an order, one sentence that is unclear refuses the whole line.
func (r *reader) prose(l core.Line, tokens []token) {
	var found []wording
	var others [][]token             // the sentences that give no order
	ordered, leading := r.ordered, 0 // leading counts those that come before the first order
	r.inNotice = r.inNotice || has(tokens, notice)
	all := sentences(tokens)
	for i, s := range all {
		orders := r.sentence.understand(s)
		r.noteOrdered(orders)
		if found, r.sameLine = append(found, orders...), orders != nil; orders != nil {
			continue
		}
		if others = append(others, s); found == nil {
			leading++
		}
		if named := keep(s, r.isPiece); len(named) == 1 && r.isOwnPiece(named[0]) && i < len(all)-1 { // "Devin is tired. He holds."
			r.setLast(clause{who: []candidates{keep(named[0].pieces, r.isOwn)}})
		} else if named != nil {
			r.setLast(clause{})
		}
	}
	if r.ordered = ordered; found == nil {
		r.addOther(l, others)
		return
	}
	s := r.judge.leastLikeTalk(Over, others[:leading])
	if s == nil {
		s = r.judge.leastLikeTalk(Under, others[leading:])
	}
	if s == nil {
		r.addOrders(l, found)
		return
	}
	l = r.unclear(l, s)
	l.Unclear = false // "go" must not pass over a line that has an order
	r.items = append(r.items, item{Line: l})
}

// addOrders adds a line's orders, each in the one wording that the position allows.
func (r *reader) addOrders(l core.Line, found []wording) {
	r.judgeLines(cmp.Or(r.awaited, l.Number))
	if r.awaited, r.latest = 0, l.Number; r.heading.doubted != 0 {
		r.refuse(l, core.Refuse("", "this stands under line %d", r.heading.doubted).Try("If you mean it for now, send it again."))
		return
	}
	items, why := r.settle(l, prefixed(r.heading.time, prefixed(r.heading.condition, found)))
	if why != nil {
		r.refuse(l, why)
		return
	}
	for i, it := range items { // a second thought must not run beside the first
		items[i].Unsure = it.Unsure || it.inProse && r.contradicts(it)
	}
	r.items = append(r.items, items...)
	r.noteOrdered(found)
}

package prose

import (
	"cmp"
	"regexp"
	"slices"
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

// mostLetters is the length of the longest line that is read.
const mostLetters = 4000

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
	if !strings.HasSuffix(text, ":") && isBare(text) {
		if o, why := r.strict.Parse(text, 0); why == nil && r.isPlain(o, text) {
			r.addOrders(l, []wording{r.strictly(o, text)})
			return tails
		}
	}
	tokens := r.lexer.tokens(text)
	switch heads := r.lexer.readTable(text); {
	case !slices.ContainsFunc(tokens, func(t token) bool { return t.isWord() || t.is(amend|stop) || t.key == "?" }):
		r.items = append(r.items, item{Line: l}) // a rule, a smile or a comment
	case heads != nil:
		r.items, r.table = append(r.items, item{Line: l}), heads
	case r.heading.steps != nil && listed("none", strings.ToLower(typed(withoutMarks(tokens)))):
		r.items, r.awaited = append(r.items, item{Line: l}), 0
	case r.readHeading(tokens):
		r.items, r.awaited = append(r.items, item{Line: l}), cmp.Or(r.awaited, l.Number)
	default:
		for ; tails < min(len(below), mostTails) && r.breaksOff(tokens, below[tails]); tails++ {
			l.Text += " " + strings.TrimSpace(below[tails])
			tokens = r.lexer.tokens(tidy(l.Text))
		}
		r.prose(l, tokens)
	}
	return tails
}

// mostTails is the most lines that are joined to one that breaks off.
const mostTails = 8

// breaksOff reports whether a line ends in the middle of a sentence that the next goes on with.
func (r *reader) breaksOff(tokens []token, next string) bool {
	next = strings.TrimSpace(next)
	last := tokens[len(tokens)-1]
	dangles := last.is(article|to|and|intent|with|of) && !last.is(pointer|chat|filler) && !last.capitalised() && last.isWord()
	return dangles && len(tokens) > 1 && next != "" && len(next) <= mostLetters
}

var numberSign = regexp.MustCompile(`(?i)\b(hex|area|to|move) ?# ?([a-z]?\d)`)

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

// isBare reports whether a line has no mark that the strict form would pass over, though it may change the meaning.
func isBare(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r >= '~' || r == '?' || r == '(' }) && !strings.Contains(text, "--")
}

// prose reads a line sentence by sentence. If it has an order, one sentence that is unclear refuses the whole line.
func (r *reader) prose(l core.Line, tokens []token) {
	var found []wording
	var others [][]token
	ordered, leading := r.ordered, 0
	r.inNotice = r.inNotice || has(tokens, notice)
	all := sentences(tokens)
	for i, s := range all {
		orders := r.sentence.understand(s)
		for _, w := range orders {
			r.noteOrdered(w.unit)
		}
		if found, r.sameLine = append(found, orders...), orders != nil; orders != nil {
			continue
		}
		if others = append(others, s); found == nil {
			leading++
		}
		if named := keep(s, r.isPiece); named != nil { // "he" now means that piece, if there is only one
			if r.last, r.lastStrict = (clause{}), (order.Order{}); len(named) == 1 && r.isOwnPiece(named[0]) && i < len(all)-1 {
				r.last.who = []candidates{keep(named[0].pieces, r.isOwn)}
			}
		}
	}
	if r.ordered = ordered; found == nil {
		r.addOther(l, others)
		return
	}
	for i, sentences := range [][][]token{others[:leading], others[leading:]} {
		if s := r.judge.leastLikeTalk([]Place{Over, Under}[i], sentences); s != nil {
			l = r.unclear(l, s)
			l.Unclear = false
			r.items = append(r.items, item{Line: l})
			return
		}
	}
	r.addOrders(l, found)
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
	for _, w := range found {
		r.noteOrdered(w.unit)
	}
}

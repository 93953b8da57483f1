package prose

import (
	"cmp"
	"slices"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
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
	after    int        // the number of the last line that belongs to that one
	words    int        // how many have been read that are not in the strict form
	awaited  int        // the number of a heading that has yet to be followed by an order
	trials   int        // how many readings have been tried against the position
	spaced   bool       // an empty line follows a time or a condition, so a later one may not be meant to end it
}

func newReader(p *position) *reader {
	m := &memory{position: p}
	j := &judge{memory: m, lexer: lexer{p}, writer: clauseWriter{m}}
	return &reader{memory: m, lexer: j.lexer, judge: j, sentence: &sentenceReader{memory: m, writer: j.writer, judge: j}}
}

// These limits keep the work in step with a mail's length.
const (
	mostLetters        = 4000  // in a line
	mostInSentence     = 300   // words and marks
	mostWords          = 20000 // in a mail, outside its lines in the strict form
	mostTails          = 8     // lines joined to one that breaks off, or to the first of a form
	mostTypos          = 3     // words mended in a sentence; one with more is not an order with slips in it
	mostConditionWords = 24    // searched for the end of a condition
	mostNested         = 4     // times and conditions inside one another
	mostWordings       = 8     // meanings of one order that are tried against the position
	mostTrials         = 16    // dry runs to settle one mail's meanings
	mostLookedBack     = 300   // orders searched for one that a new order contradicts; it is more than any side has pieces
	mostForOnePiece    = 10    // of those orders, the latest of the same piece that are compared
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
			r.spaced = r.spaced || r.heading.time+r.heading.condition != ""
		case l.Text == "#": // it stands for a line that has been taken out, and so parts nothing
			r.stretch(l.Number)
		case r.words > mostWords:
			r.refuse(l, core.Refuse("", "a mail may have at most %d words outside its orders", mostWords).Try("Send only your orders."))
			return
		case len(r.items) >= turn.MaxLines:
			r.refuse(l, core.Refuse("", "a sheet may have at most %d lines or orders", turn.MaxLines).Try("Send only your orders."))
			return
		case len(l.Text) > mostLetters:
			r.refuse(l, core.Refuse("", "a line may have at most %d characters", mostLetters).Try("Break it up."))
		default:
			for range r.line(l, lines[i+1:]) {
				i++
				r.stretch(i + 1)
			}
		}
	}
	r.dropHeading()
	r.judgeLines(0)
}

// stretch makes a line part of the one above it.
func (r *reader) stretch(number int) {
	if n := len(r.unjudged); n > 0 && r.unjudged[n-1].end == number-1 {
		r.unjudged[n-1].end = number
	} else if r.after == number-1 {
		r.after = number
	}
}

// addOrders adds a line's orders, each in the one wording that the position allows.
func (r *reader) addOrders(l core.Line, found []wording) {
	r.judgeLines(cmp.Or(r.awaited, l.Number))
	if r.awaited, r.latest, r.after = 0, l.Number, l.Number; r.heading.doubted != 0 {
		r.refuse(l, core.Refuse("", "this stands under line %d", r.heading.doubted).Try("If you mean it for now, send it again."))
		return
	}
	items, why := r.settle(l, prefixed(r.heading.time, prefixed(r.heading.condition, found)))
	if why != nil {
		r.refuse(l, why)
		return
	}
	mayBeCovered := r.spaced && r.heading.time+r.heading.condition == "" && !r.qualified
	for _, it := range items { // a second thought must not run beside the first
		it.Unsure = it.Unsure || r.heading.wavers || mayBeCovered || r.contradicts(it)
		r.items = append(r.items, it)
	}
	if !r.qualified && r.heading.condition == "" {
		r.otherwise, r.severalIfs = "", false
	}
	if r.heading.who != nil && !some(slices.Concat(r.heading.who...), func(u *army.Unit) bool { return u.ID == found[0].unit }) {
		r.heading.who = nil // another piece's line ends a piece's heading
	}
	r.noteOrdered(found)
}

package prose

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/order"
)

// line reads a line, and returns how many of those below it has taken for its broken-off end.
func (r *reader) line(l core.Line, below []string) (tails int) {
	if laterTurn.MatchString(l.Text) {
		r.refuse(l, core.Refuse("", "this may be meant for a later turn").Try(`For that, begin it with "next turn:" or "turn 4:".`))
		return 0
	}
	text := tidy(l.Text)
	if r.sameLine = false; r.table != nil {
		text = r.table.sentence(text)
	} else if form, n := r.readForm(text, below); n > 0 {
		l.Text, text, tails, below = strings.Join(strings.Fields(l.Text+" "+strings.Join(below[:n], " ")), " "), form, n, nil
	}
	if w, ok := r.strictLine(text); ok {
		qualified := r.lastStrict.Wait != nil || r.lastStrict.Until != nil || some(r.lastStrict.Steps, order.Step.Branches)
		word, _, _ := strings.Cut(text, " ")
		w.unsure, r.qualified = r.qualified && !qualified && r.leansOnCondition(strings.ToLower(word)), qualified
		r.addOrders(l, []wording{w})
		return tails
	}
	if text == "" && r.isCommentedHeading(l.Text) {
		l.Heading = true
		r.refuse(l, core.Refuse("", "a line that begins with # is not read, and this one may be meant as a heading").Try("Take the # away, or the whole line."))
		r.heading.doubted = l.Number
		return tails
	}
	tokens := r.lexer.tokens(text)
	r.words += len(tokens)
	switch heads := r.lexer.readTable(text); {
	case some(sentences(tokens), func(s []token) bool { return len(s) > mostInSentence }):
		r.refuse(l, core.Refuse("", "a sentence may have at most %d words and marks", mostInSentence).Try("Break it up."))
	case !some(tokens, func(t token) bool { return t.isWord() || t.is(amend|stop) || t.key == "?" }):
		r.items = append(r.items, item{Line: l}) // a rule, a smile or a comment
	case isStock(tokens):
		r.items = append(r.items, item{Line: l})
		r.stretch(l.Number) // it parts no correction from its order
	case heads != nil:
		l.Heading = true
		r.items, r.table = append(r.items, item{Line: l}), heads
	case r.heading.steps != nil && isOneOf("none", tokens):
		r.items, r.awaited = append(r.items, item{Line: l}), 0
	case r.readHeading(tokens, l.Number == r.after+1 && r.latest != 0):
		l.Heading = true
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

var numberSign = regexp.MustCompile(`(?i)\b(hex|area|to|move|turn) ?# ?([a-z]?\d)`) // "area #36", which begins no comment

var itemSign = regexp.MustCompile(`^#\d{1,3}[.):]? `) // "#1 Pegram fire Gamble"

var webAddress = regexp.MustCompile(`\bhttps?://\S+`) // its slashes begin no comment

var laterTurn = regexp.MustCompile(`^(?i:t|turn)? ?\+[1-9]:`) // "T+1:"

var romanNumber = regexp.MustCompile(`^\(?([IVX]{1,4}|[ivx]{1,4})[.)] `)

// tidy drops a line's bullet or number, and its comment.
func tidy(line string) string {
	if strings.Contains(line, "://") {
		line = webAddress.ReplaceAllString(line, "www")
	}
	if strings.Contains(line, "#") {
		line = itemSign.ReplaceAllString(numberSign.ReplaceAllString(line, "$1 $2"), "")
	}
	if line = order.Tidy(strings.Trim(line, "=")); len(line) > 2 && strings.ContainsAny(line[1:min(len(line), 6)], ".)") {
		return romanNumber.ReplaceAllString(line, "")
	}
	return line
}

// strictLine reads a line that is plainly in the strict form, with at most a remark in brackets or after a dash.
func (r *reader) strictLine(line string) (wording, bool) {
	text, remark := r.game.Grammar.CutRemark(line)
	if strings.ContainsFunc(text, func(r rune) bool { return r == '?' || r == '~' || unicode.Is(unicode.So, r) }) || strings.HasPrefix(text, "[ ]") {
		return wording{}, false // the strict form would pass over a mark that may change the meaning
	}
	o, why := r.strict.Parse(text, 0)
	if why != nil || !r.isPlain(o, text) || strings.HasSuffix(text, ":") && r.question && o.Unit == army.Nobody { // "Retreat:" is a heading
		return wording{}, false
	}
	if remark != "" && !r.judge.isAside(r.lexer.tokens(remark)) {
		return wording{}, false
	}
	return r.strictly(o, text), true
}

// leansOnCondition reports whether a word may hang its order on the one before, where that has a time or a condition of its own.
func (r *reader) leansOnCondition(word string) bool {
	return r.qualified && vocabulary().phrases[word].class&(and|then|he|him|same|there) != 0
}

// isQualified reports whether the last of some orders has a time or a condition.
func (r *reader) isQualified(found []wording) bool {
	o, _ := r.strict.Parse(lastOf(found).lines[0], 0)
	return o.Wait != nil || o.Until != nil || some(o.Steps, order.Step.Branches)
}

// isCommentary reports whether a sentence that reads as an order may only cheer what is going on: "Gamble is hammering Archer!"
func isCommentary(s []token) bool {
	return lastOf(s).key == "!" && (has(s, be) && has(s, ing) || hasKey(s, "still") || some(s, func(t token) bool { return listed("against", t.key) }))
}

// mayBeCondition reports whether a sentence is a question on which the order after it may hang: "Gamble gone? Archer move A15.19".
func mayBeCondition(s []token) bool {
	return hasKey(s, "?") && (some(s, token.isName) || !has(s, chat|topic|speaker))
}

// markUnsure marks some orders as unsure, if there is a reason.
func markUnsure(found []wording, reason bool) {
	for i := range found {
		found[i].unsure = found[i].unsure || reason
	}
}

// prose reads a line sentence by sentence. If it has an order, one sentence that is unclear refuses the whole line.
func (r *reader) prose(l core.Line, tokens []token) {
	var found []wording
	var others [][]token             // the sentences that give no order
	ordered, leading := r.ordered, 0 // leading counts those that come before the first order
	r.inNotice = r.inNotice || has(tokens, notice) && len(tokens) >= 10 && !some(tokens, r.isPiece) && !hasKey(tokens, "i") && !has(tokens, drill)
	all := sentences(tokens)
	for i, s := range all {
		orders := r.sentence.understand(s)
		r.noteOrdered(orders)
		if orders != nil {
			leans := r.leansOnCondition(s[0].key) || r.qualified && has(s, same|him|there) && r.heading.time == ""
			markUnsure(orders, leans && !r.isQualified(orders) || r.heading.time != "" && saysNow(s) || isCommentary(s))
			r.qualified = r.isQualified(orders)
		}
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
	if at := slices.IndexFunc(others[leading:], func(s []token) bool { return isLoneName(without(s, marks)) }); s == nil && at >= 0 {
		s = others[leading+at] // "fire at Gamble. *Devin"
	}
	if before := lastOf(others[:leading]); s == nil && mayBeCondition(before) {
		s = before
	}
	if s == nil {
		r.addOrders(l, found)
		return
	}
	l = r.unclear(l, s)
	l.Unclear = false // "go" must not pass over a line that has an order
	r.items = append(r.items, item{Line: l})
}

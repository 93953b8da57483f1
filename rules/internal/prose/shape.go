package prose

import (
	"regexp"
	"slices"
	"strings"
)

var mailAddress = regexp.MustCompile(`\w@[\w-]+\.\w`)

// isSignature reports whether words are only a person's name or his mail address. Over an order, a rare word may be a heading.
func isSignature(tokens []token, at Place) bool {
	words := withoutMarks(tokens)
	if text := typed(tokens); mailAddress.MatchString(text) && !has(words, verb|amend|doubt|ifWord|intent|past) || len(words) == 1 && words[0].pieces != nil {
		return true
	}
	return len(words) <= 4 && at != Over && !slices.ContainsFunc(words, func(t token) bool {
		isNew := t.class&^title == 0 && t.places == nil && !t.number && (t.is(title) || !isUsual(t.key)) && !strings.HasSuffix(t.key, "ly")
		return !t.capitalised() || len(t.key) > 1 && t.text == strings.ToUpper(t.text) && len(t.key) > 3 || !isNew && (len(t.key) > 1 || t.number) && t.pieces == nil
	}) && len(keep(words, func(t token) bool { return t.pieces != nil && t.exact })) < 2
}

// isIntroduction reports whether words do no more than greet, and hand over the orders.
func isIntroduction(words []token) bool {
	const allowed = intro | chat | bye | filler | article | title | be | speaker | to | of | and | from | troops | arm | all | marks
	return !slices.ContainsFunc(words, func(t token) bool {
		return t.is(amend|stop) || !t.is(allowed) && !t.isName() && !t.number || t.is(doubt) && !t.is(intro|filler)
	})
}

// isTold reports whether words tell of the past: whether their first verb does. "Is shelled" and "goes where I said" do not.
func isTold(words []token) bool {
	for i, t := range words {
		isNoun := i > 0 && (words[i-1].is(article|chat|topic) && !words[i-1].is(pointer) || words[i-1].owner)
		switch {
		case t.is(past):
			return true
		case t.isName() || isNoun || listed("perfect", t.key):
		case t.is(verb|cause|intent|be|state) && !t.is(chat|topic), i > 0 && slices.Contains([]string{"where", "what", "as", "like", "that"}, t.key):
			return false
		}
	}
	return false
}

// givesVerbToPiece reports whether a sentence, not of the past, has one of the writer's pieces and a verb that could give it an order.
func (j *judge) givesVerbToPiece(words []token) bool {
	if !slices.ContainsFunc(words, j.isOwnPiece) || isTold(words) || has(words, habit|hope) {
		return false
	}
	hasEnemy := slices.ContainsFunc(words, func(t token) bool { return j.isPiece(t) && !j.isOwnPiece(t) })
	for i, t := range words {
		isNoun := i > 0 && (words[i-1].is(article|chat) || words[i-1].owner)
		if hasEnemy && t.is(intent|polite) || t.is(verb) && !t.is(past) && !isNoun && !t.isName() && (t.is(drill) || hasEnemy && slices.Contains(attacks, t.sense) || j.question && t.sense != "move") {
			return true
		}
	}
	return false
}

// isShapedLikeOrder reports whether words begin with one of the writer's pieces and what it is to do, or with a verb and a piece.
func (j *judge) isShapedLikeOrder(words []token) bool {
	from := func(words []token, skip class) []token {
		at := slices.IndexFunc(words, func(t token) bool { return t.isName() || !t.is(skip) })
		return append(slices.Clip(words[max(at, 0):]), token{}, token{})
	}
	words = from(words, filler|polite|title|article|and|then)
	if !j.isOwnPiece(words[0]) {
		return words[0].is(verb|cause|with) && !words[0].is(chat|ing|state) && j.isPiece(from(words[1:], to|with|title|article)[0]) && (!has(words, chat|topic) || has(words, stop))
	}
	rest := words[1:]
	for rest[0].pieces != nil || rest[0].is(and|troops|arm|all) {
		rest = rest[1:]
	}
	if rest[0].is(polite) {
		return true
	}
	switch rest = from(rest, filler|intent); {
	case rest[0].is(drill), rest[0].is(verb) && (rest[1].is(to) || has(rest, ground)), rest[0].is(to) && rest[1].is(article|verb):
		return true
	case rest[0].is(cause):
		return !rest[0].is(state) && has(rest, same|stop|ground)
	}
	word := rest[0]
	isSurname := word.capitalised() && word.text != strings.ToUpper(word.text)
	return word.class == 0 && !word.isName() && (len(rest) <= 7 && slices.ContainsFunc(rest, j.isPiece) || word.key != "" && rest[1].key == "" && !isSurname)
}

package prose

import (
	"regexp"
	"slices"
	"strings"

	"adjutant/rules/internal/core"
)

var titleCase = regexp.MustCompile(`^\p{Lu}\p{Ll}+$`)

var mailAddress = regexp.MustCompile(`\w@[\w-]+\.\w`)

// isSignature reports whether words are only a person's name or his mail address. Over an order, a rare word may be a heading.
func isSignature(tokens []token, at Place) bool {
	words := without(tokens, marks)
	isAddress := mailAddress.MatchString(typed(tokens)) && !has(words, verb|amend|doubt|ifWord|intent|past)
	const meaningful = amend | stop | doubt | ifWord | otherwise | proviso | drill | refer | pointer | same | all | past | verb
	isForename := len(tokens) == 1 && at != Over && tokens[0].class&meaningful == 0 && !tokens[0].number && tokens[0].places == nil && titleCase.MatchString(tokens[0].text) // "Will"
	if isAddress || isForename || isLoneName(words) {
		return true
	}
	return len(words) <= 4 && at != Over && every(words, mayNamePerson) && len(keep(words, func(t token) bool { return t.pieces != nil && t.exact })) < 2
}

// mayNamePerson reports whether a word may be part of a name such as "Col. J. Okafor". A long word in capitals may not.
func mayNamePerson(t token) bool {
	isNew := t.class&^title == 0 && t.places == nil && !t.number && (t.is(title) || !isUsual(t.key)) && !strings.HasSuffix(t.key, "ly")
	isInitial, isShouted := len(t.key) <= 1 && !t.number, len(t.key) > 3 && t.text == strings.ToUpper(t.text)
	return t.capitalised() && !isShouted && (isNew || isInitial || t.pieces != nil)
}

// isOneOf reports whether words are, whole, a phrase of a list in the word files. A question is not.
func isOneOf(list string, tokens []token) bool {
	var words []string
	for _, t := range without(tokens, marks) {
		words = append(words, t.key)
	}
	return !hasKey(tokens, "?") && listed(list, strings.Join(words, " "))
}

// isStock reports whether a sentence is a set phrase that stops nothing, and is not written as a heading.
func isStock(s []token) bool { return isOneOf("stock", s) && !lastOf(s).is(colon) }

func isLoneName(words []token) bool { return len(words) == 1 && words[0].pieces != nil }

// isIntroduction reports whether words do no more than greet, and hand over the orders: "Hi all, here are my moves:".
func isIntroduction(words []token) bool {
	const allowed = intro | chat | bye | filler | article | title | be | speaker | to | of | and | from | troops | arm | all | marks
	doubts := func(t token) bool { return t.is(amend|stop) || t.is(doubt) && !t.is(intro|filler) }
	return every(words, func(t token) bool { return (t.is(allowed) || t.isName() || t.number) && !doubts(t) })
}

// isTold reports whether words tell of the past: whether their first verb does. "Is shelled" and "goes where I said" do not.
func isTold(words []token) bool {
	for i, t := range words {
		before := nth(words, i-1)
		isNoun := before.is(article|chat|topic) && !before.is(pointer) || before.owner
		switch {
		case t.is(past):
			return true
		case t.isName() || isNoun || listed("perfect", t.key):
		case t.is(verb|cause|intent|be|state) && !t.is(chat|topic), i > 0 && oneOf(t.key, "where", "what", "as", "like", "that"):
			return false
		}
	}
	return false
}

// givesVerbToPiece reports whether a sentence, not of the past, has one of the writer's pieces and a verb that could give it an order.
func (j *judge) givesVerbToPiece(words []token) bool {
	if !some(words, j.isOwnPiece) || isTold(words) || has(words, habit|hope) {
		return false
	}
	hasEnemy := some(words, func(t token) bool { return j.isPiece(t) && !j.isOwnPiece(t) })
	for i, t := range words {
		before := nth(words, i-1)
		isVerb := t.is(verb) && !t.is(past) && !t.isName() && !before.is(article|chat) && !before.owner // not "a charge", "Archer's charge"
		if isVerb && (t.is(drill) || hasEnemy && isAttack(t.sense) || j.question && t.sense != "move") {
			return true
		}
	}
	return hasEnemy && has(words, intent|polite) // "Archer will see to Gamble"
}

// isShapedLikeOrder reports whether words begin with one of the writer's pieces and what it is to do, or with a verb and a piece.
func (j *judge) isShapedLikeOrder(words []token) bool {
	if words = skipping(words, filler|polite|title|article|and|then); len(words) == 0 {
		return false
	}
	first, rest := words[0], words[1:]
	if !j.isOwnPiece(first) { // "Send Archer round"
		commands := first.is(verb|cause|with) && !first.is(chat|ing|state)
		object := nth(skipping(rest, to|with|title|article), 0)
		taunts := !j.isOwnPiece(object) && oneOf(first.key, "tell", "my compliments to") // an enemy takes no orders
		return commands && j.isPiece(object) && !taunts && (!has(words, chat|topic) || has(words, stop))
	}
	for len(rest) > 0 && (rest[0].pieces != nil || rest[0].is(and|troops|arm|all)) {
		rest = rest[1:]
	}
	isPolite := nth(rest, 0).is(polite)
	rest = skipping(rest, filler|intent)
	word, next := nth(rest, 0), nth(rest, 1)
	switch {
	case isPolite, word.is(drill), // "Archer, kindly ...", "Archer charges"
		word.is(verb) && (next.is(to|direction) || has(rest, ground)),                     // "Archer swings left"
		word.is(verb) && len(rest) == 1 && word.capitalised() && !word.is(chat|state|ing), // "Archer Enfilade" is no signature
		word.is(to) && next.is(article|verb):                                              // "Archer to the rear"
		return true
	case word.is(cause): // "Archer keeps left"
		return !word.is(state) && has(rest, same|stop|ground)
	}
	isSurname := word.capitalised() && word.text != strings.ToUpper(word.text)
	return word.class == 0 && !word.isName() && (len(rest) <= 3 && some(rest, j.isPiece) || len(rest) == 1 && !isSurname) // "Archer clobber Gamble"
}

// mayBePass reports whether a few words may be meant for "pass" or "auto", or may forbid one of them.
func mayBePass(words []token) bool {
	if len(words) == 1 && !words[0].capitalised() {
		return core.Nearest(words[0].key, []string{"pass", "auto"}) != nil
	}
	return len(words) <= 3 && (hasKey(words, "pass") || hasKey(words, "auto")) && (has(words, forbid|doubt|stop) || !has(words, article|chat|topic)) // but "Pass the whiskey"
}

// isOrderButForAWord reports whether words are a whole order in the strict form, but for one before or after its subject: "Pegram left move 87".
func (j *judge) isOrderButForAWord(words []token) bool {
	if len(words) == 2 && j.isStrictVerb(words[1].key) && j.isOwnPiece(j.lexer.mendTypos(words)[0]) { // "Archr move"
		return true
	}
	subject := slices.IndexFunc(words, j.isOwnPiece)
	if len(words) < 4 || subject < 0 || subject > 1 || words[1-subject].is(hope|speaker) {
		return false
	}
	line := words[subject].text + " " + typed(words[2:])
	o, why := j.strict.Parse(line, 0)
	return why == nil && j.isPlain(o, line)
}

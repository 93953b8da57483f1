package prose

import (
	"slices"
	"strings"
)

// cut divides tokens before each run of those that are of some classes.
func cut(tokens []token, before class) (parts [][]token) {
	for i, t := range tokens {
		if i == 0 || t.is(before) && !t.isName() && !tokens[i-1].is(before) {
			parts = append(parts, nil)
		}
		parts[len(parts)-1] = append(parts[len(parts)-1], t)
	}
	return parts
}

// withoutRemarks mends a sentence's typos, and takes out the parts that are talk. With asides, that may include any
// part that stands apart. It returns nil if a part is neither talk nor made of an order's words.
func (j *judge) withoutRemarks(tokens []token, asides bool) (words []token) {
	parts := cut(tokens, joints|reason)
	broken := false       // the latest part was a remark
	var mentioned []token // the pieces in the latest remark
	goesOnWithRemark := func(part []token) bool {
		return !some(part, token.isName) && (!has(part, verb) || some(part, j.isForeign))
	}
	for i := 0; i < len(parts); i++ {
		part, isLast := parts[i], i == len(parts)-1
		ordered := some(words, func(t token) bool { return t.is(verb) || t.places != nil })
		isAside := asides && standsApart(part, ordered, words == nil && !isLast)
		bare := j.trimmed(j.lexer.mendTypos(part), i == 0 && !isLast)
		states := has(bare, be) && !has(bare, verb) && !isLast // "I am ahead, so ..."
		if !isAside && !states && !some(bare, j.isForeign) {
			if broken && some(bare, token.isName) && !has(bare, verb|reply) && !some(bare, j.isOwnPiece) {
				return nil // in "Oak Ridge (sorry, Seminary Ridge)" the second name does not go on with the order
			}
			words, mentioned, broken = append(words, j.referringTo(mentioned, bare)...), nil, false
			continue
		}
		for i+1 < len(parts) && goesOnWithRemark(parts[i+1]) {
			part, i = slices.Concat(part, parts[i+1]), i+1
		}
		if !j.isRemark(part, nth(parts, i+1), ordered) {
			return nil
		}
		if mentioned, broken = keep(part, j.isPiece), true; !some(words, token.isName) && !ordered {
			words = nil
		}
	}
	return words
}

// standsApart reports whether a part of a sentence may be a remark even if all its words could be an order's:
// it follows an order in brackets or after a dash, or names no piece and either opens the sentence or speaks of "I" or "you".
func standsApart(part []token, afterOrder, opens bool) bool {
	if afterOrder && part[0].is(aside) && part[0].spaced && !strings.ContainsAny(part[0].key, ")]") {
		return true
	}
	isOfGame := func(t token) bool { return t.pieces != nil || t.exact || t.number || t.is(drill|all) }
	return (opens || afterOrder && nth(without(part, joints), 0).is(speaker)) && !some(part, isOfGame)
}

// isRemark reports whether a part of a sentence is talk, given the next part. Beside an order, even a small doubt bears on it.
func (j *judge) isRemark(part, next []token, afterOrder bool) bool {
	joint := leadingJoints(next)
	switch {
	case has(part, amend|ifWord|otherwise|via), // "or rather", "if he can"
		has(part, doubt|stop) && !has(part, reason|chat) && len(without(part, marks)) <= 4: // "but not yet"
		return false
	case afterOrder && has(part, reason): // it may say what an order is for, but may not be one
		if some(part, j.attacksSomebody(part)) && !some(part, j.isOwnPiece) {
			return false
		}
		return !has(part, doubt|stop) && !j.surelyBears(part, Trailing) || j.isTalk(Trailing, part)
	case afterOrder && j.mayBeStep(part), some(part, j.mayBeAnswer), j.mayBeOrder(part):
		return false
	case afterOrder || next == nil:
		return j.isTalk(Trailing, part)
	case lastOf(joint).is(and) && !has(part, stop|hope) && (!has(part, verb) || isTold(part)) && !j.surelyBears(part, Leading):
		return true // after "so" or "and", the order is asserted whatever came before
	}
	return j.isTalk(Leading, slices.Concat(part, joint))
}

// isAside reports whether the words in brackets or after a dash at the end of a strict order are talk.
func (j *judge) isAside(tokens []token) bool {
	words := without(tokens, marks)
	first := nth(words, 0)
	explains := first.is(to|reason|ground|ing|forWord) && !first.is(verb) // "(to support Davis)", "(next to Davis)"
	switch {
	case words == nil:
		return !hasKey(tokens, "?")
	case isOneOf("remark", tokens), isNote(tokens),
		first.key == "to" && nth(words, 1).is(verb) && !some(words, token.isName) && !has(words, drill|amend|stop|doubt|ifWord|otherwise|ending): // "(to stay in command)"
		return true
	case has(words, amend|ifWord|otherwise), hasKey(tokens, "?"), some(words, j.attacksSomebody(words)),
		some(words, token.isName) && every(words, func(t token) bool { return t.isName() || t.is(chat|filler) }), // "(sorry, Devin)"
		!explains && (some(words, j.isOwnPiece) && has(words, with|same|and) || first.is(verb) && j.isStrictVerb(first.sense) && !first.is(topic)):
		return false
	}
	return j.isTalk(Trailing, tokens)
}

// isNote reports whether a remark only describes its order: "(canister)", "(2:1 odds)".
func isNote(tokens []token) bool {
	isTerm := func(t token) bool { return listed("note", t.key) }
	isFigure := func(t token) bool {
		return !t.hex && strings.Trim(t.key, "0123456789.:+") == "" || t.is(comma|colon|aside)
	}
	return some(tokens, func(t token) bool { return isTerm(t) && !t.is(orderWord) }) && every(tokens, func(t token) bool { return isTerm(t) || isFigure(t) })
}

// attacksSomebody returns a test for the verb of an attack whose target follows it among some words: "to fire at Gamble".
func (j *judge) attacksSomebody(words []token) func(token) bool {
	aimed := some(words, func(t token) bool { return j.isPiece(t) && !j.isOwnPiece(t) || t.key == "him" })
	return func(t token) bool { return aimed && t.is(verb) && !t.is(past) && isAttack(t.sense) }
}

// leadingJoints returns the commas and the like that come before a part's first word, if it has one.
func leadingJoints(part []token) []token {
	return part[:max(0, slices.IndexFunc(part, func(t token) bool { return !t.is(joints) }))]
}

// mayBeStep reports whether words after an order may add to it: "and fires at whoever is nearest".
func (j *judge) mayBeStep(part []token) bool {
	words := without(part, joints)
	isOrdersVerb := func(t token) bool {
		return t.is(verb) && !t.is(past|chat|topic) && (t.is(drill) || j.isStrictVerb(t.key))
	}
	return !nth(words, 0).is(speaker|article|intent|chat|state|can) && some(words, isOrdersVerb)
}

func (j *judge) mayBeAnswer(t token) bool {
	return t.is(verb) && !t.is(past) && (j.asked(t.sense) || j.asked(strings.TrimSuffix(t.key, "s")))
}

// mayBeOrder reports whether words may be an order that is not understood: "Davis will lurk", "have Davis lurk".
func (j *judge) mayBeOrder(part []token) bool {
	at := slices.IndexFunc(part, j.isOwnPiece)
	if at < 0 || at == len(part)-1 || part[at].owner || part[at+1].is(state|past) {
		return false
	}
	return part[at+1].is(verb|cause|intent) || j.isStrictVerb(part[at+1].key) || has(part[:at+1], cause) && !isTold(part)
}

// trimmed returns a part of a sentence without the words that only set the scene, say where or how, or are pleasantries.
func (j *judge) trimmed(part []token, opens bool) []token {
	start := len(leadingJoints(part))
	if at := slices.IndexFunc(part, j.isOwnPiece); at > start+1 && j.isNow(part[:at]) && !part[at-1].is(to) && every(part[:at], setsScene) {
		part = slices.Concat(part[:start], part[at:]) // "further down the line Davis fires"
	}
	if opens && every(part, setsScene) && start+1 < len(part) && part[start].is(to|filler) && j.isNow(part) {
		return nil // "On the left, ..."
	}
	if at := slices.IndexFunc(part, token.isHex) + 1; at > 0 && saysWhere(part[at:]) && j.isNow(part[at:]) {
		return part[:at]
	}
	if at := j.mannerAt(part); at > 0 {
		return part[:at]
	}
	end := len(part)
	for end > 0 && part[end-1].is(chat|bye) && j.isForeign(part[end-1]) {
		end--
	}
	if end > start && part[end-1].isName() { // "fire at Gamble mate"
		return part[:end]
	}
	return part
}

func setsScene(t token) bool {
	const scene = joints | intro | ground | filler | article | to | him | direction | forWord
	isVaguePlace := t.key == "line" || t.places != nil && !t.exact && !t.hex && !t.number
	return (t.is(scene) || isVaguePlace) && (!t.is(doubt|amend|stop) || t.is(filler))
}

// saysWhere reports whether the words after a hex say only where it lies: "to A14.21 behind him".
func saysWhere(words []token) bool {
	locates := func(t token) bool { return setsScene(t) || t.pieces != nil || t.is(after) || t.key == "alongside" }
	return has(words[:min(3, len(words))], ground|after|him) && every(words, locates) && !has(words, via) && nth(words, 0).key != "with"
}

// mannerAt returns the index at which words begin that say only how a whole order is to be carried out, as "with great fury" does, or else 0.
func (j *judge) mannerAt(part []token) int {
	const meaningful = amend | stop | doubt | ifWord | via | ground | pointer | refer | handle | verb | arm | troops | all
	isOfGame := func(t token) bool { return t.hex || t.pieces != nil || t.exact || t.number || t.is(drill) }
	at := len(part)
	for at > 0 && !isOfGame(part[at-1]) {
		at--
	}
	rest := part[at:]
	saysHow := len(rest) > 1 && (rest[0].is(with) || rest[0].key == "like") && !has(rest, meaningful)
	if saysHow && has(part[:at], verb) && some(rest, j.isForeign) && j.isTalk(Trailing, rest) {
		return at
	}
	return 0
}

// referringTo puts the one piece that a remark has named into the part that follows it: "Devin is outnumbered, so he retreats".
func (j *judge) referringTo(mentioned, part []token) []token {
	at := indexOf(part, he|him|verb)
	switch {
	case at < 0 || mentioned == nil:
		return part
	case !some(part, j.isOwnPiece) && len(mentioned) == 1 && j.isOwnPiece(mentioned[0]) && !has(part, him):
		name := mentioned[0]
		name.spaced, name.owner = true, false
		return slices.Concat(part[:at], []token{name}, without(part[at:], he))
	}
	part = slices.Clone(part)
	for i, t := range part {
		if t.is(he | him) { // it is the piece in the remark, or else it is not known who is meant
			if part[i] = (token{atom: t.atom}); len(mentioned) == 1 {
				part[i], part[i].spaced = mentioned[0], true
			}
		}
	}
	return part
}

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
	for i := 0; i < len(parts); i++ {
		part := parts[i]
		ordered := slices.ContainsFunc(words, func(t token) bool { return t.is(verb) || t.places != nil })
		isAside := asides && standsApart(part, ordered, words == nil && i < len(parts)-1)
		if bare := j.trimmed(j.lexer.mendTypos(part), i == 0 && len(parts) > 1); !isAside && !slices.ContainsFunc(bare, j.isForeign) && (has(bare, verb) || !has(bare, be) || i == len(parts)-1) {
			if broken && slices.ContainsFunc(bare, token.isName) && !has(bare, verb|reply) && !slices.ContainsFunc(bare, j.isOwnPiece) {
				return nil // in "Oak Ridge (sorry, Seminary Ridge)" the second name does not go on with the order
			}
			words, mentioned, broken = append(words, j.referringTo(mentioned, bare)...), nil, false
			continue
		}
		for i+1 < len(parts) && !slices.ContainsFunc(parts[i+1], token.isName) && (!has(parts[i+1], verb) || slices.ContainsFunc(parts[i+1], j.isForeign)) {
			part, i = slices.Concat(part, parts[i+1]), i+1
		}
		if !j.isRemark(part, parts[i+1:], ordered) {
			return nil
		}
		if mentioned, broken = keep(part, j.isPiece), true; !slices.ContainsFunc(words, token.isName) && !ordered {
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
	words := append(keep(part, func(t token) bool { return !t.is(joints) }), token{})
	return (opens || afterOrder && words[0].is(speaker)) && !slices.ContainsFunc(part, func(t token) bool { return t.pieces != nil || t.exact || t.number || t.is(drill|all) })
}

// isRemark reports whether a part of a sentence is talk. Beside an order, even a small doubt bears on it.
func (j *judge) isRemark(part []token, rest [][]token, afterOrder bool) bool {
	if has(part, amend|ifWord|otherwise|via) || has(part, doubt|stop) && !has(part, reason|chat) && len(withoutMarks(part)) <= 4 {
		return false
	}
	if afterOrder && has(part, reason) { // it may say what an order is for, but may not be one
		return !has(part, doubt|stop) && !j.surelyBears(part, Trailing) || j.isTalk(Trailing, part)
	}
	if words := keep(part, func(t token) bool { return !t.is(joints) }); afterOrder && words != nil && !words[0].is(speaker|article|intent|chat|state|can) &&
		slices.ContainsFunc(words, func(t token) bool {
			return t.is(verb) && !t.is(past|chat|topic) && (t.is(drill) || j.game.Grammar.Verb(t.key) != nil)
		}) {
		return false // it may be a further step
	}
	if slices.ContainsFunc(part, func(t token) bool {
		return t.is(verb) && !t.is(past) && (j.asked(t.sense) || j.asked(strings.TrimSuffix(t.key, "s")))
	}) {
		return false
	}
	if at := slices.IndexFunc(part, j.isOwnPiece) + 1; at > 0 && at < len(part) && !part[at-1].owner && !part[at].is(state|past) &&
		(part[at].is(verb|cause|intent) || j.game.Grammar.Verb(part[at].key) != nil || has(part[:at], cause) && !isTold(part)) {
		return false // it may be an order that is not understood
	}
	if afterOrder || len(rest) == 0 {
		return j.isTalk(Trailing, part)
	}
	joint := rest[0][:max(0, slices.IndexFunc(rest[0], func(t token) bool { return !t.is(joints) }))]
	if n := len(joint); n > 0 && joint[n-1].is(and) && !has(part, stop|hope) && (!has(part, verb) || isTold(part)) && !j.surelyBears(part, Leading) {
		return true // after "so" or "and", the order is asserted whatever came before
	}
	return j.isTalk(Leading, slices.Concat(part, joint))
}

// trimmed returns a part of a sentence without the words that only set the scene before its
// subject, as "further down the line" does, and without the pleasantries at its end.
func (j *judge) trimmed(part []token, opens bool) []token {
	const scene = joints | intro | ground | filler | article | to | him | direction | forWord
	start := max(0, slices.IndexFunc(part, func(t token) bool { return !t.is(joints) }))
	setsScene := func(t token) bool {
		return (t.is(scene) || t.key == "line" || t.places != nil && !t.exact && !t.hex && !t.number) && (!t.is(doubt|amend|stop) || t.is(filler))
	}
	if at := slices.IndexFunc(part, j.isOwnPiece); at > start+1 && j.isNow(part[:at]) && !part[at-1].is(to) && !slices.ContainsFunc(part[:at], func(t token) bool { return !setsScene(t) }) {
		part = slices.Concat(part[:start], part[at:])
	}
	if at := slices.IndexFunc(part, func(t token) bool { return !setsScene(t) }); at < 0 && start+1 < len(part) && part[start].is(to|filler) && opens && j.isNow(part) {
		return nil
	}
	if at := slices.IndexFunc(part, func(t token) bool { return t.hex }) + 1; at > 0 && at < len(part) && has(part[at:min(at+3, len(part))], ground|after|him) &&
		!slices.ContainsFunc(part[at:], func(t token) bool { return !setsScene(t) && t.pieces == nil && !t.is(after) && t.key != "alongside" }) && !has(part[at:], via) {
		return part[:at] // "to A14.21 behind him" says only where that hex lies
	}
	if at := j.mannerAt(part); at > 0 {
		return part[:at]
	}
	end := len(part)
	for end > 0 && part[end-1].is(chat|bye) && j.isForeign(part[end-1]) {
		end--
	}
	if end > start && part[end-1].isName() {
		return part[:end]
	}
	return part
}

// mannerAt returns the index at which words begin that say only how a whole order is to be carried out, as "with the utmost vigour" does, or else 0.
func (j *judge) mannerAt(part []token) int {
	at := len(part)
	for at > 0 && !part[at-1].hex && part[at-1].pieces == nil && !part[at-1].exact && !part[at-1].number && !part[at-1].is(drill) {
		at--
	}
	rest := part[at:]
	if len(rest) < 2 || !has(part[:at], verb) || !rest[0].is(with) && rest[0].key != "like" || !slices.ContainsFunc(rest, j.isForeign) ||
		has(rest, amend|stop|doubt|ifWord|via|ground|pointer|refer|handle|verb|arm|troops|all) || !j.isTalk(Trailing, rest) {
		return 0
	}
	return at
}

// referringTo puts the one piece that a remark has named into the part that follows it: "Devin is outnumbered, so he retreats".
func (j *judge) referringTo(mentioned, part []token) []token {
	at := slices.IndexFunc(part, func(t token) bool { return t.is(he | him | verb) })
	switch {
	case at < 0 || mentioned == nil:
		return part
	case !slices.ContainsFunc(part, j.isOwnPiece) && len(mentioned) == 1 && j.isOwnPiece(mentioned[0]) && !has(part, him):
		name := mentioned[0]
		name.spaced, name.owner = true, false
		return slices.Concat(part[:at], []token{name}, keep(part[at:], func(t token) bool { return !t.is(he) }))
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

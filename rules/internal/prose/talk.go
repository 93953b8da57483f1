package prose

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/turn"
)

// This file judges words that are no order. They count as unclear until their signs show them to be talk. A sign is a word,
// a pair of words, a class of words or the like, and words/signs.txt says how strongly each points one way or the other.

// A Place is where words stand in a mail.
type Place byte

// The places.
const (
	Over     Place = 'h' // right above an order
	Above    Place = 'a' // further above the first order
	Under    Place = 'u' // right below an order
	Below    Place = 'p' // further below one
	Leading  Place = 'l' // before an order, in its sentence
	Trailing Place = 's' // after one
)

const marks = comma | colon | aside | ending

func withoutMarks(tokens []token) []token {
	return keep(tokens, func(t token) bool { return !t.is(marks) })
}

// weights holds the weight of each sign. A positive one tells against talk.
var weights = sync.OnceValue(func() map[string]int {
	text, _ := wordFiles.ReadFile("words/signs.txt") // it is embedded
	all := map[string]int{}
	for line := range strings.Lines(string(text)) {
		number, sign, _ := strings.Cut(strings.TrimSpace(line), " ")
		if weight, err := strconv.Atoi(number); err == nil {
			all[sign] = weight
		}
	}
	return all
})

func isUsual(word string) bool { _, has := weights()[word]; return has }

// unknownHeading weighs against a line that ends in a colon over the orders, if it does more than hand them over.
const unknownHeading = 15

// verbAndPiece weighs against a sentence that has one of the writer's pieces and an order's verb.
const verbAndPiece = 25

// underSignOff weighs for a line with no full stop that follows "Regards" or the like, since it is part of a signature.
const underSignOff = 15

// buried is how much more a sentence must weigh against talk than its whole line, for it to count alone.
const buried = 20

// isTalk reports whether some sentences, or a part of one, are shown to be talk.
func (r *reader) isTalk(at Place, sentences ...[]token) bool {
	return r.leastLikeTalk(at, sentences) == nil
}

// leastLikeTalk returns nil if some sentences are shown to be talk, and otherwise the one that tells most against that.
func (r *reader) leastLikeTalk(at Place, sentences [][]token) []token {
	var signs []string
	var worst []token
	most, sum := math.MinInt, 0
	for _, s := range sentences {
		if r.surelyBears(s, at) {
			return s
		}
		own := r.signs(s, at, isUsual)
		if r.givesVerbToPiece(s) {
			sum = verbAndPiece
		}
		if weight := weigh(own); own != nil && weight > most {
			worst, most = s, weight
		}
		signs = append(signs, own...)
	}
	if worst == nil {
		return nil
	}
	if last := sentences[len(sentences)-1]; at == Over && !isIntroduction(last) && (last[len(last)-1].is(colon) || !has(last, ending|chat|topic|comma)) {
		sum += unknownHeading
	}
	if r.signedOff && at == Below && !slices.ContainsFunc(sentences, func(s []token) bool { return has(s, ending) || strings.HasPrefix(s[0].key, "p") && s[0].is(filler) }) {
		sum -= underSignOff
	}
	if sum+weigh(slices.Compact(slices.Sorted(slices.Values(signs)))) < 0 && most < buried {
		return nil
	}
	return worst
}

func weigh(signs []string) (sum int) {
	for _, sign := range signs {
		sum += weights()[sign]
	}
	return sum
}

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

// toWeigh returns a sentence without what needs no weighing: a signature, or a heading that only hands over the orders.
func toWeigh(tokens []token, at Place) []token {
	if end := slices.IndexFunc(tokens, func(t token) bool { return t.is(signed) }); end >= 0 {
		tokens = tokens[:end]
	}
	if at != Leading && at != Trailing && isSignature(tokens, at) || (at == Over || at == Above || at == Leading) && isIntroduction(tokens) && !has(tokens, chat|ending) {
		return nil
	}
	return tokens
}

// surelyBears reports whether words have something that no sign of talk can outweigh: a hex,
// another turn as a heading or beside an order, or the shape of an order.
func (r *reader) surelyBears(tokens []token, at Place) bool {
	switch words := withoutMarks(tokens); {
	case slices.ContainsFunc(tokens, func(t token) bool { return t.hex }):
		return true
	case tokens[0].key == "next turn" && has(tokens, colon):
		return true
	case at == Under && len(tokens) > 2 && listed("retracts", tokens[0].key) && tokens[1].is(comma):
		return true
	case at == Under && len(words) <= 3 && slices.ContainsFunc(words, func(t token) bool { return r.nameKind(t) == "AREA" }):
		return true
	case (at == Leading || at == Trailing || at == Over && len(words) <= 4) && !r.isNow(tokens):
		return true
	case isTold(words) || has(words, hope):
		return false
	case !has(words, habit) && r.isShapedLikeOrder(words):
		return true
	case !has(words, verb):
		return false
	}
	line, dropped := r.nearest(tokens)
	return line != "" && (dropped <= 2 || strings.Count(line, " ") > 1 && dropped <= 4)
}

// givesVerbToPiece reports whether a sentence, not of the past, has one of the writer's pieces and a verb that could give it an order.
func (r *reader) givesVerbToPiece(words []token) bool {
	if !slices.ContainsFunc(words, r.isOwnPiece) || isTold(words) || has(words, habit|hope) {
		return false
	}
	hasEnemy := slices.ContainsFunc(words, func(t token) bool { return r.isPiece(t) && !r.isOwnPiece(t) })
	for i, t := range words {
		isNoun := i > 0 && (words[i-1].is(article|chat) || words[i-1].owner)
		if hasEnemy && t.is(intent|polite) || t.is(verb) && !t.is(past) && !isNoun && !t.isName() && (t.is(drill) || hasEnemy && slices.Contains(attacks, t.sense) || r.question && t.sense != "move") {
			return true
		}
	}
	return false
}

// isShapedLikeOrder reports whether words begin with one of the writer's pieces and what it is to do, or with a verb and a piece.
func (r *reader) isShapedLikeOrder(words []token) bool {
	from := func(words []token, skip class) []token {
		at := slices.IndexFunc(words, func(t token) bool { return t.isName() || !t.is(skip) })
		return append(slices.Clip(words[max(at, 0):]), token{}, token{})
	}
	words = from(words, filler|polite|title|article|and|then)
	if !r.isOwnPiece(words[0]) {
		return words[0].is(verb|cause|with) && !words[0].is(chat|ing|state) && r.isPiece(from(words[1:], to|with|title|article)[0]) && (!has(words, chat|topic) || has(words, stop))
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
	return word.class == 0 && !word.isName() && (len(rest) <= 7 && slices.ContainsFunc(rest, r.isPiece) || word.key != "" && rest[1].key == "" && !isSurname)
}

// Signs returns the signs of a line that is no order, for working out their weights. Usual says which words are common enough to be signs.
func Signs(g *turn.Game, names *Names, side core.Side, line string, at Place, usual func(word string) bool) (signs []string) {
	r := newReader(g, func() *Names { return names }, side)
	for _, s := range sentences(r.tokens(line)) {
		signs = append(signs, r.signs(s, at, usual)...)
	}
	return slices.Compact(slices.Sorted(slices.Values(signs)))
}

// signs returns each sign that a sentence has, once.
func (r *reader) signs(tokens []token, at Place, usual func(string) bool) []string {
	if tokens = toWeigh(tokens, at); len(tokens) == 0 {
		return nil
	}
	words, kinds := []string{"^"}, []string{"^"}
	var classes, signs []string
	for _, t := range tokens {
		words, kinds = append(words, r.spell(t, usual)...), append(kinds, r.kind(t))
		if classes = append(classes, r.kind(t)); !t.isName() {
			classes = append(classes, classesOf(t)...)
		}
		if len(t.key) > stemLength && !t.isName() {
			signs = append(signs, "STEM:"+strings.ToValidUTF8(t.key[:stemLength], ""))
		}
	}
	size := "SIZE:" + strconv.Itoa(min(len(withoutMarks(tokens)), 12)/2)
	rare := "RARE:" + strconv.Itoa(min(4, len(keep(words, func(word string) bool { return strings.HasPrefix(word, "RARE") }))))
	for name, is := range map[string]bool{"TOLD": isTold(tokens), "INTRODUCES": isIntroduction(tokens), "LOWER": !tokens[0].capitalised()} {
		if is {
			classes = append(classes, name)
		}
	}
	classes = slices.Compact(slices.Sorted(slices.Values(classes)))
	alone := slices.Concat([]string{"ANY", size, rare, "FIRST:" + kinds[1], "LAST:" + kinds[len(kinds)-1]}, words[1:], classes)
	signs = slices.Concat(signs, alone, product(alone, " AT:", []string{string(at)}), []string{size + " " + rare})
	for _, run := range [][]string{append(words, "$"), append(kinds, "$")} {
		for i := 1; i < len(run); i++ {
			signs = append(signs, run[i-1]+" "+run[i])
		}
	}
	for i, c := range classes {
		signs = append(signs, product(classes[:i], "+", []string{c})...)
	}
	return slices.Compact(slices.Sorted(slices.Values(signs)))
}

// stemLength is how much of a long word is a sign of its own, so that its other forms count too.
const stemLength = 5

// spell returns a token's words as signs. A name stands for its kind, and a rare word for its shape.
func (r *reader) spell(t token, usual func(string) bool) []string {
	if kind := r.nameKind(t); kind != "" {
		return []string{kind}
	}
	words := strings.Fields(t.key)
	for i, word := range words {
		switch {
		case usual(word):
		case strings.HasSuffix(word, "ed"):
			words[i] = "RARE-ED"
		case t.capitalised():
			words[i] = "RARE-CAPITAL"
		default:
			words[i] = "RARE"
		}
	}
	return words
}

func (r *reader) nameKind(t token) string {
	switch {
	case r.isOwnPiece(t):
		return "OWN"
	case r.isPiece(t):
		return "ENEMY"
	case t.number && t.places != nil && r.game.Field.HasAreas():
		return "AREA"
	case t.number:
		return "NUMBER"
	case t.places != nil && t.class == 0:
		return "PLACE"
	}
	return ""
}

// kind returns the class that says most about a token.
func (r *reader) kind(t token) string {
	if kind := r.nameKind(t); kind != "" {
		return kind
	}
	if t.is(marks) {
		return "MARK" + t.key[:1]
	}
	return append(classesOf(t), "WORD")[0]
}

// telling are the classes that are signs, those that say most first.
var telling = strings.Fields("amend stop if otherwise forbid refer habit hope bye chat topic doubt drill past intent state same ground " +
	"handle pointer all arm troops he him speaker verb cause proviso asks article to")

func classesOf(t token) (names []string) {
	for _, name := range telling {
		if t.is(classNames[name]) {
			names = append(names, strings.ToUpper(name))
		}
	}
	return names
}

// isPiece reports whether a token names a piece, and is not a common word spelt the same.
func (r *reader) isPiece(t token) bool { return t.pieces != nil && (t.capitalised() || !t.is(common)) }

func (r *reader) isOwnPiece(t token) bool {
	return r.isPiece(t) && slices.ContainsFunc(t.pieces, func(u *army.Unit) bool { return r.isOwn(u) && u.Status != army.Eliminated })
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

// isIntroduction reports whether words do no more than greet, and hand over the orders.
func isIntroduction(words []token) bool {
	const allowed = intro | chat | bye | filler | article | title | be | speaker | to | of | and | from | troops | arm | all | marks
	return !slices.ContainsFunc(words, func(t token) bool {
		return t.is(amend|stop) || !t.is(allowed) && !t.isName() && !t.number || t.is(doubt) && !t.is(intro|filler)
	})
}

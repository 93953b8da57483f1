package prose

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"adjutant/rules/internal/core"
	"adjutant/rules/internal/turn"
)

// weights holds the weight of each sign: a word, a pair of words, a class of words or the like. A positive one tells against talk.
var weights = sync.OnceValue(func() map[string]int {
	text, _ := wordFiles.ReadFile("words/signs.txt") // it is embedded
	all := make(map[string]int, bytes.Count(text, []byte("\n")))
	for line := range strings.Lines(string(text)) {
		number, sign, _ := strings.Cut(strings.TrimSpace(line), " ")
		if weight, err := strconv.Atoi(number); err == nil {
			all[sign] = weight
		}
	}
	return all
})

// isUsual reports whether a word is common enough in mails to be a sign.
func isUsual(word string) bool { _, has := weights()[word]; return has }

func weigh(signs []string) (sum int) {
	for _, sign := range signs {
		sum += weights()[sign]
	}
	return sum
}

// Signs returns the signs of a line that is no order, for working out their weights. Usual says which words are common enough to be signs.
func Signs(g *turn.Game, names *Names, side core.Side, line string, at Place, usual func(word string) bool) (signs []string) {
	r := newReader(newPosition(g, func() *Names { return names }, side))
	for _, s := range sentences(r.lexer.tokens(line)) {
		signs = append(signs, r.judge.signs(s, at, usual)...)
	}
	return distinct(signs)
}

// toWeigh returns a sentence without what needs no weighing: a signature, or a heading that only hands over the orders.
func toWeigh(tokens []token, at Place) []token {
	if end := indexOf(tokens, signed); end >= 0 && !has(tokens[end+1:], amend|stop|doubt|forbid|refer|drill) { // "Sent from my phone, more to follow"
		tokens = tokens[:end]
	}
	standsAlone, comesFirst := at != Leading && at != Trailing, at == Over || at == Above || at == Leading
	if standsAlone && isSignature(tokens, at) || comesFirst && isIntroduction(tokens) && !has(tokens, chat) && (!has(tokens, ending) || has(tokens, refer) && !hasKey(tokens, "?")) {
		return nil
	}
	return tokens
}

// signs returns each sign that a sentence has, once.
func (j *judge) signs(tokens []token, at Place, usual func(string) bool) []string {
	if tokens = toWeigh(tokens, at); len(tokens) == 0 {
		return nil
	}
	const stemLength = 5 // so much of a long word is a sign of its own, so that its other forms count too
	const pairReach = 4  // words so near are a sign together: "send ... photos" is talk, and "send ... rest" is not
	words, kinds := []string{"^"}, []string{"^"}
	var classes, signs []string
	for _, t := range tokens {
		words, kinds = append(words, j.spell(t, usual)...), append(kinds, j.kind(t))
		if classes = append(classes, j.kind(t)); !t.isName() {
			classes = append(classes, classesOf(t)...)
		}
		if len(t.key) > stemLength && !t.isName() {
			signs = append(signs, "STEM:"+strings.ToValidUTF8(t.key[:stemLength], ""))
		}
	}
	size := "SIZE:" + strconv.Itoa(min(len(without(tokens, marks)), 12)/2)
	rare := "RARE:" + strconv.Itoa(min(4, len(keep(words, func(word string) bool { return strings.HasPrefix(word, "RARE") }))))
	classes = slices.Concat(classes, when(isTold(tokens), "TOLD"), when(isIntroduction(tokens), "INTRODUCES"))
	classes = distinct(append(classes, when(!tokens[0].capitalised(), "LOWER")...))
	alone := slices.Concat([]string{"ANY", size, rare, "FIRST:" + kinds[1], "LAST:" + lastOf(kinds)}, words[1:], classes)
	signs = slices.Concat(signs, alone, product(alone, " AT:", []string{string(at)}), []string{size + " " + rare})
	if len(kinds) > 3 { // how it opens shows who is spoken of, and whether it tells, asks or commands
		signs = append(signs, strings.Join(kinds[:3], " "), strings.Join(kinds[:4], " "), "^ "+words[1]+" "+kinds[2])
	}
	return distinct(slices.Concat(signs, pairs(append(words, "$"), " ", 1), pairs(append(kinds, "$"), " ", 1),
		pairs(words[1:], " _ ", pairReach), pairs(classes, "+", len(classes))))
}

// pairs joins each of some signs to each that follows it within a reach.
func pairs(signs []string, joint string, reach int) (all []string) {
	for i := range signs {
		all = append(all, product(signs[max(0, i-reach):i], joint, signs[i:i+1])...)
	}
	return all
}

// spell returns a token's words as signs. A name stands for its kind, and a rare word for its shape.
func (j *judge) spell(t token, usual func(string) bool) []string {
	if kind := j.nameKind(t); kind != "" {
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

func (j *judge) nameKind(t token) string {
	switch {
	case j.isOwnPiece(t):
		return "OWN"
	case j.isPiece(t):
		return "ENEMY"
	case t.number && t.places != nil && j.game.Field.HasAreas():
		return "AREA"
	case t.number:
		return "NUMBER"
	case t.places != nil && t.class == 0:
		return "PLACE"
	}
	return ""
}

// kind returns the class that says most about a token.
func (j *judge) kind(t token) string {
	if kind := j.nameKind(t); kind != "" {
		return kind
	}
	if t.is(marks) {
		return "MARK" + string([]rune(t.key)[0])
	}
	return cmp.Or(nth(classesOf(t), 0), "WORD")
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

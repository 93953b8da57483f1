package prose

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"adjutant/rules/internal/order"
)

// This file finds the words that name a turn or an hour.

var (
	numbered  = regexp.MustCompile(`^(\d\d?)(?:st|nd|rd|th)?$`)
	shortTurn = regexp.MustCompile(`^t(\d\d?)$`)
)

// numberIn returns the number that a word stands for, in digits: "2", "2nd", "two", "second". For any other word it returns "".
func numberIn(word string) string {
	if m := numbered.FindStringSubmatch(word); m != nil {
		return m[1]
	}
	for n := 1; n <= 12; n++ {
		if digits := strconv.Itoa(n); listed("ordinal "+digits, word) || listed("cardinal "+digits, word) {
			return digits
		}
	}
	return ""
}

// plainTimes rewrites "turn two", "2nd turn" and "T2" as "turn 2", and "ten o'clock" as "10:00".
func plainTimes(tokens []token) []token {
	word := func(text string, c class) token {
		return token{atom: atom{text, text, true}, entry: entry{class: c}, number: c == 0}
	}
	turn := token{atom: atom{"turn", "turn", true}, entry: vocabulary().phrases["turn"]}
	for i := 0; i < len(tokens); i++ {
		t, next := tokens[i], nth(tokens, i+1)
		switch {
		case t.key == "turn" && !next.number && numberIn(next.key) != "" && next.pieces == nil:
			tokens[i+1] = word(numberIn(next.key), 0)
		case next.key == "turn" && !t.number && t.key != "one" && numberIn(t.key) != "":
			tokens[i], tokens[i+1] = turn, word(numberIn(t.key), 0)
		case (next.key == "o'clock" || next.key == "oclock") && numberIn(t.key) != "":
			tokens = slices.Replace(tokens, i, i+2, word(numberIn(t.key)+":00", intro))
		case len(t.key) <= 3 && shortTurn.MatchString(t.key):
			tokens = slices.Replace(tokens, i, i+1, turn, word(t.key[1:], 0))
		}
	}
	return tokens
}

// cutTime takes "next turn", "turn 4" or "at 11am" from the start of some words, and returns it in the strict form.
func (p *position) cutTime(words []token) (time string, rest []token) {
	rest = words
	for oneOf(nth(rest, 0).key, "on", "in", "for", "then", "and", "orders", "my", "the", "game") {
		rest = rest[1:]
	}
	switch first := nth(rest, 0).key; {
	case first == "next turn":
		return first, rest[1:]
	case first == "turn" && nth(rest, 1).number:
		return "turn " + rest[1].key, rest[2:]
	}
	for n := min(len(rest), 6); n > 1 && rest[0].key == "at"; n-- {
		if time := strings.ToLower(typed(rest[:n])); p.isTime(time) {
			return time, rest[n:]
		}
	}
	return "", words
}

// isTime reports whether the strict form reads a text as a turn that has not passed.
func (p *position) isTime(text string) bool {
	_, why := p.strict.ReadTurn(text)
	return why == nil
}

// isNow reports whether words name no turn but the present one.
func (p *position) isNow(words []token) bool {
	if only := without(words, marks); len(only) == 1 && len(only[0].key) == 4 && digits.MatchString(only[0].key) { // "1800:"
		return only[0].key == p.game.Now().Time.Format("1504") || only[0].key[2] > '5'
	}
	for i, t := range words {
		next := nth(words, i+1)
		if t.key == "next turn" || t.key == "turn" && next.number && next.key != strconv.Itoa(p.game.Turn) {
			return false
		}
		if now := p.game.Now().Time; strings.EqualFold(t.key, now.Month().String()) { // "July 2nd"
			if day, err := strconv.Atoi(strings.TrimRight(next.key, "stndrh")); err == nil && day <= 31 && day != now.Day() {
				return false
			}
		}
		if clock := clockPattern.FindString(strings.ToLower(typed(words[i:min(i+4, len(words))]))); clock != "" && (i == 0 || t.spaced) {
			if wait, why := p.strict.ReadTurn("at " + clock); why != nil || wait != (order.Wait{}) {
				return false
			}
		}
	}
	return true
}

package prose

import (
	"strconv"
	"strings"

	"adjutant/rules/internal/order"
)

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

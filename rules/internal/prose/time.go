package prose

import (
	"slices"
	"strconv"
	"strings"

	"adjutant/rules/internal/order"
)

// cutTime takes "next turn", "turn 4" or "at 11am" from the start of some words, and returns it in the strict form.
func (p *position) cutTime(words []token) (time string, rest []token) {
	start := slices.IndexFunc(words, func(t token) bool {
		return !slices.Contains([]string{"on", "in", "for", "then", "and", "orders", "my", "the", "game"}, t.key)
	})
	if start < 0 {
		return "", words
	}
	switch rest = words[start:]; {
	case rest[0].key == "next turn":
		return rest[0].key, rest[1:]
	case len(rest) > 1 && rest[0].key == "turn" && rest[1].number:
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
		if t.key == "next turn" || t.key == "turn" && i+1 < len(words) && words[i+1].number && words[i+1].key != strconv.Itoa(p.game.Turn) {
			return false
		}
		if now := p.game.Now().Time; i+1 < len(words) && strings.EqualFold(t.key, now.Month().String()) {
			if day, err := strconv.Atoi(strings.TrimRight(words[i+1].key, "stndrh")); err == nil && day <= 31 && day != now.Day() {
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

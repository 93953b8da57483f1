package turn

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"adjutant/rules/internal/core"
)

// Rulebook is the rules of one game, as its RULES.md files state them: one line for each id.
type Rulebook []rule

type rule struct{ ID, Text string }

var ruleHead = regexp.MustCompile(`^- \*\*([A-Z]-\S+)\*\* `)

// add reads the lines "- **ID** text" of a RULES.md.
func (b *Rulebook) add(markdown string) {
	for line := range strings.Lines(markdown) {
		if m := ruleHead.FindStringSubmatch(line); m != nil {
			*b = append(*b, rule{m[1], strings.TrimRight(line[len(m[0]):], "\r\n")})
		}
	}
}

// Lookup returns the rule with an id, or all the rules of a section: "B-9.5"
// gives B-9.5a and B-9.5b. The letter and hyphen may be left out.
func (b Rulebook) Lookup(id string) (string, error) {
	id = strings.ToLower(strings.TrimRight(strings.TrimSpace(id), "."))
	var exact, within []string
	for _, r := range b {
		own := strings.ToLower(r.ID)
		for _, name := range []string{own, own[2:], own[:1] + own[2:]} {
			rest, begins := strings.CutPrefix(name, id)
			if begins && rest == "" {
				exact = append(exact, r.ID+" "+r.Text)
			} else if begins && id != "" && (rest[0] < '0' || rest[0] > '9') && len(rest) < len(own)-2 {
				within = append(within, r.ID+" "+r.Text)
			}
		}
	}
	if exact == nil {
		exact = slices.Compact(within)
	}
	if exact == nil {
		return "", fmt.Errorf("this game has no rule %q; an id looks like %s", id, b[len(b)/2].ID)
	}
	return strings.Join(exact, "\n"), nil
}

// quote returns a copy of a refusal with the text of its rule.
func (b Rulebook) quote(why *core.Objection) *core.Objection {
	if why == nil {
		return nil
	}
	quoted := *why
	if i := slices.IndexFunc(b, func(r rule) bool { return r.ID == why.Rule }); i >= 0 {
		quoted.Quote = b[i].Text
	}
	return &quoted
}

package order

import (
	"slices"
	"strings"
	"unicode"

	"adjutant/rules/internal/core"
)

// unknown refuses a word that the grammar does not have, and suggests what would fit in its place.
func (p *parser) unknown(t token) *core.Refusal {
	near, what := p.nearVerb(t.text), "an order word"
	switch {
	case slices.Contains([]string{"should", "could", "would", "will", "shall", "must", "can", "may"}, strings.ToLower(t.text)):
		near = nil // Such a word stands before a verb, and is not a typo for one.
	case p.wantsSubject():
		near, what = append(p.nearName(t.text), near...), "a unit in this game"
	case p.verb != nil && p.verb.Takes&Goal != 0 && near == nil:
		near, what = append(p.nearName(t.text), p.nearPlace(t.text)...), "a unit, a place or a "+p.field.Noun()
	}
	why := core.Refuse("", "%q is not %s", t.text, what)
	switch {
	case near != nil:
		return why.Try("Did you mean %s?", core.List(near[:min(len(near), 5)], "or"))
	case p.wantsSubject():
		return why.Try(`Begin with a name from your roster, or send a remark with "say".`)
	}
	return why.Try("%s Put a remark after #.", p.example())
}

// example returns a sentence that lists the verbs that could follow a unit's name.
func (p *parser) example() string {
	words := p.Answers
	if words == nil {
		for _, v := range p.Verbs {
			if v.Role == Action || v.Role == Mission {
				words = append(words, v.Word)
			}
		}
	}
	return "After a unit's name write " + core.List(words, "or") + "."
}

func (r Reader) nearVerb(word string) []string {
	var words []string
	for _, v := range r.Verbs {
		words = append(words, v.Word)
		if stem := strings.TrimSuffix(v.Word, "e"); strings.EqualFold(word, stem+"ing") || strings.EqualFold(word, stem+"ed") {
			return []string{v.Word}
		}
	}
	return core.Nearest(word, words)
}

// nearName finds the pieces in play whose name a word may be a typo for, or a part of: "Hill" for APHill.
func (r Reader) nearName(word string) []string {
	var names, parts []string
	for _, p := range r.roster.Pieces[1:] {
		if r.InPlay(p.ID) {
			names = append(names, p.Name)
			if len(word) > 3 && unicode.IsUpper(rune(word[0])) && strings.Contains(p.Name, word) {
				parts = append(parts, p.Name)
			}
		}
	}
	if parts != nil {
		return parts
	}
	return core.Nearest(word, names)
}

func (r Reader) nearPlace(word string) []string {
	var near []string
	for _, p := range r.field.Places {
		head, _, _ := strings.Cut(strings.TrimPrefix(p.Name, "The "), " ")
		if core.Nearest(word, []string{head}) != nil {
			near = append(near, p.Name)
		}
	}
	return near
}

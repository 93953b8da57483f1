package report

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"adjutant/rules"
)

// sideName names a side within a sentence. For the reader's own side it returns own.
func (sc scene) sideName(s rules.Side, own string) string {
	switch s {
	case sc.side:
		return own
	case rules.Confederate:
		return "the Confederates"
	}
	return "the Union"
}

// whose names a side before a noun, at the start of a sentence: "Your", "Union".
func (sc scene) whose(s rules.Side) string {
	switch s {
	case "":
		return ""
	case sc.side:
		return "Your"
	}
	return s.Title()
}

// whoseWithin is whose for the middle of a sentence.
func (sc scene) whoseWithin(s rules.Side) string {
	if s == sc.side {
		return "your"
	}
	return "the " + s.Title()
}

// sideAndVerb gives a side and a verb that agrees with it.
func (sc scene) sideAndVerb(s rules.Side, verb string) string {
	if s == rules.Union && s != sc.side {
		verb += "s"
	}
	return sc.sideName(s, "you") + " " + verb
}

// sides lists both sides, the reader's first.
func (sc scene) sides() []rules.Side {
	if sc.side == rules.Confederate {
		return []rules.Side{rules.Confederate, rules.Union}
	}
	return []rules.Side{rules.Union, rules.Confederate}
}

// list joins words as a sentence would: "a, b and c".
func list(words []string, last string) string {
	n := len(words) - 1
	if n < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:n], ", ") + " " + last + " " + words[n]
}

// few lists at most n+1 items, the last of which may be a count of the rest.
func few(words []string, n int, last string) string {
	if len(words) > n+1 {
		words = append(words[:n:n], fmt.Sprintf("%d more", len(words)-n))
	}
	return list(words, last)
}

// commas joins the parts that are not empty.
func commas(parts []string) string {
	return strings.Join(where(parts, func(p string) bool { return p != "" }), ", ")
}

// count gives a number with its noun: "1 turn", "3 turns".
func count(n int, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "x"):
		noun += "es"
	default:
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// Thousands writes a number with commas.
func Thousands(n int) string { return message.NewPrinter(language.English).Sprint(n) }

func capital(text string) string {
	if text == "" {
		return ""
	}
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

// sentence gives a phrase a capital letter and a full stop.
func sentence(text string) string {
	if text == "" || strings.ContainsAny(text[len(text)-1:], ".?!") {
		return capital(text)
	}
	return capital(text) + "."
}

// cited puts a rule's id at the end of a sentence that does not yet name it.
func cited(sentence, rule string) string {
	if rule == "" || strings.Contains(sentence, rule) {
		return sentence
	}
	if clause, ok := strings.CutSuffix(sentence, "."); ok {
		return clause + " (" + rule + ")."
	}
	return sentence + " (" + rule + ")"
}

// clip cleans text and cuts it to n letters.
func clip(text string, n int) string {
	letters := []rune(clean(text))
	if len(letters) <= n {
		return string(letters)
	}
	return string(letters[:n-3]) + "..."
}

func each[T any](items []T, say func(T) string) []string {
	var words []string
	for _, item := range items {
		words = append(words, say(item))
	}
	return words
}

func where[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

// distinct drops repeats and keeps the order.
func distinct(words []string) []string {
	seen := map[string]bool{}
	return where(words, func(word string) bool {
		first := !seen[word]
		seen[word] = true
		return first
	})
}

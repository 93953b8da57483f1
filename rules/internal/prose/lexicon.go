package prose

import (
	"embed"
	"slices"
	"strings"
	"sync"
)

//go:embed words
var wordFiles embed.FS

// listed reports whether a phrase is in one of the entries that are no class.
func listed(label, phrase string) bool { return slices.Contains(vocabulary().names[label], phrase) }

// An entry is all that one phrase can mean.
type entry struct {
	class  class
	sense  string // for a verb, an arm and the like: which one
	column string // what a table's column with this head holds
}

// A lexicon is the content of the word files.
type lexicon struct {
	// phrases has each phrase under its words in lower case, parted by spaces. It also has an empty entry for each beginning of a phrase.
	phrases map[string]entry
	// names has the entries that are no class, such as nicknames, under their whole label: "region ny", "short".
	names map[string][]string
	verbs []string // those of one word that are long enough to be known when mistyped
}

var vocabulary = sync.OnceValue(func() *lexicon {
	l := &lexicon{phrases: map[string]entry{}, names: map[string][]string{}}
	for _, name := range []string{"names", "orders", "talk"} {
		text, _ := wordFiles.ReadFile("words/" + name + ".txt") // it is embedded
		for line := range strings.Lines(strings.ReplaceAll(strings.ToLower(string(text)), "\n  ", " ")) {
			if label, list, isEntry := strings.Cut(line, ":"); isEntry && line[0] != '#' {
				l.addEntry(label, list)
			}
		}
	}
	return l
})

func (l *lexicon) addEntry(label, list string) {
	name, sense, _ := strings.Cut(label, " ")
	c := classNames[name]
	for pattern := range strings.SplitSeq(list, ",") {
		for _, phrase := range spellings(strings.Fields(pattern)) {
			switch c {
			case 0:
				l.names[label] = append(l.names[label], phrase)
			case verb:
				l.addVerb(phrase, sense)
			default:
				l.add(phrase, c, sense)
			}
		}
	}
}

// spellings returns the phrases that a pattern of the word files stands for.
func spellings(pattern []string) []string {
	if len(pattern) == 0 {
		return []string{""}
	}
	if pattern[0][0] == '[' {
		end := slices.IndexFunc(pattern, func(word string) bool { return strings.HasSuffix(word, "]") })
		inside := strings.Fields(strings.Trim(strings.Join(pattern[:end+1], " "), "[]"))
		return append(spellings(pattern[end+1:]), spellings(append(inside, pattern[end+1:]...))...)
	}
	var phrases []string
	for _, rest := range spellings(pattern[1:]) {
		for word := range strings.SplitSeq(pattern[0], "/") {
			phrases = append(phrases, strings.TrimSpace(word+" "+rest))
		}
	}
	return phrases
}

// addVerb adds a verb with its endings. It does not know which verbs double a letter, and so adds both spellings.
func (l *lexicon) addVerb(phrase, sense string) {
	word, _, _ := strings.Cut(phrase, " ")
	rest, last := phrase[len(word):], word[len(word)-1:]
	if l.add(phrase, verb, sense); len(word) < 3 && word != "go" && word != "do" {
		return
	}
	if rest == "" && len(word) > 3 {
		l.verbs = append(l.verbs, word, word+"s")
	}
	stem, plural := strings.TrimSuffix(word, "e"), word+"s"
	switch {
	case strings.ContainsAny(last, "hosx"):
		l.add(word+"es"+rest, verb, sense)
	case last == "y":
		l.add(word[:len(word)-1]+"ies"+rest, verb, sense)
		l.add(word[:len(word)-1]+"ied"+rest, verb|past, sense)
	}
	if word == "have" {
		plural = "has"
	}
	l.add(plural+rest, verb, sense)
	for _, stem := range []string{stem, word, word + last} {
		l.add(stem+"ing"+rest, verb|ing, sense)
		l.add(stem+"ed"+rest, verb|past, sense)
	}
}

func (l *lexicon) add(phrase string, c class, sense string) {
	for i, r := range phrase {
		if r == ' ' && l.phrases[phrase[:i]].class == 0 {
			l.phrases[phrase[:i]] = entry{}
		}
	}
	e := l.phrases[phrase]
	if e.class |= c; c == head {
		e.column = sense
	} else if e.sense == "" {
		e.sense = sense
	}
	l.phrases[phrase] = e
	// People leave out apostrophes. Some of the results are other words, which keep their own meanings.
	if bare := strings.ReplaceAll(phrase, "'", ""); bare != phrase && !oneOf(bare, "well", "were", "hell", "its", "shell") {
		l.add(bare, c, sense)
	}
}

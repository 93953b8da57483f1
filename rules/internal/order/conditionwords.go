package order

import (
	_ "embed" // for the phrases
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
)

//go:embed conditionwords.txt
var phraseList string

// phrases gives the plain words that each phrase of a condition stands for.
var phrases = sync.OnceValue(func() map[string][]string {
	all := map[string][]string{}
	for line := range strings.Lines(phraseList) {
		if plain, said, found := strings.Cut(strings.TrimSpace(line), ": "); found && line[0] != '#' {
			for phrase := range strings.SplitSeq(said, ", ") {
				all[phrase] = strings.Fields(strings.TrimPrefix(plain, "-"))
			}
		}
	}
	return all
})

// longestPhrase is the most words in a phrase, or in the name of an objective.
const longestPhrase = 6

var symbols = strings.NewReplacer("%", " percent ", "+", " or more ", "’", "'", "&", " and ", "!=", " not ", "≠", " not ", "<>", " not ",
	">=", " at least ", "≥", " at least ", "<=", " at most ", "≤", " at most ", ">", " more than ", "<", " less than ", "=", " exactly ")

// plainWords rewrites a condition in the plain words of conditionwords.txt. Each name becomes @ and its index in names.
// A word that it does not know is left as it is.
func (r Reader) plainWords(text string) (plain []string, names []Party, why *core.Refusal) {
	var words []string
	for word := range strings.FieldsSeq(symbols.Replace(text)) {
		if word = strings.Trim(word, `.!"*_`); word != "" {
			words = append(words, word)
		}
	}
	for len(words) > 0 {
		name, n, why := r.partyAt(words)
		if why != nil {
			return nil, nil, why
		}
		if n > 0 {
			plain, names, words = append(plain, fmt.Sprint("@", len(names))), append(names, name), words[n:]
			continue
		}
		meant, n := r.phraseAt(words)
		last, troops := len(names)-1, slices.Equal(meant, []string{"troops"})
		switch afterPiece := last >= 0 && names[last].Unit != army.Nobody && plain[len(plain)-1] == fmt.Sprint("@", last); {
		case afterPiece && (troops || slices.Equal(meant, []string{"command"})): // "Heth's division"
			names[last].Command = !r.piece(names[last]).IsCombatUnit()
		case !troops:
			plain = append(plain, meant...)
		}
		words = words[n:]
	}
	return plain, names, nil
}

var amountStart = regexp.MustCompile(`(?i)^(\d|than$|half$|full$)`)

// phraseAt returns the plain words for the longest phrase that the words begin with, and says how many it used.
func (r Reader) phraseAt(words []string) ([]string, int) {
	for n := min(len(words), longestPhrase); n > 0; n-- {
		switch plain, known := phrases()[strings.ToLower(strings.Join(words[:n], " "))]; {
		case strings.EqualFold(words[0], "or") && n < len(words) && amountStart.MatchString(words[n]): // "routed or below half strength"
		case slices.Equal(plain, []string{string(r.Side)}):
			return []string{Friend}, n
		case slices.Equal(plain, []string{string(r.Side.Enemy())}):
			return []string{Enemy}, n
		case known:
			return plain, n
		}
	}
	word := strings.ToLower(words[0])
	if r.printsState(word) {
		word = "is:" + word
	}
	return []string{word}, 1
}

// printsState reports whether this game's rosters can show a state. "stragglers-" in States stands for "stragglers-2" too.
func (r Reader) printsState(word string) bool {
	family, _, _ := strings.Cut(word, "-")
	return word == Visible || slices.Contains(r.States, word) || slices.Contains(r.States, family+"-") && stateValue.MatchString(word[len(family):])
}

// stateValue matches what may follow a state that has a value: a number, or fire levels.
var stateValue = regexp.MustCompile(`^(-\d+|-[abc]+)?$`)

// StateWords lists the states that a condition may test, for people to read.
func (r Reader) StateWords() []string {
	words := slices.Clone(r.States)
	for i, word := range words {
		if strings.HasSuffix(word, "-") {
			words[i] += "N"
		}
	}
	return words
}

// partyAt reads a piece, a cell, a place or an objective from the first words, and says how many it used.
// It leaves a number alone, since only its place in the sentence tells whether that is an area.
func (r Reader) partyAt(words []string) (Party, int, *core.Refusal) {
	if strings.Trim(words[0], "0123456789:") == "" {
		return Party{}, 0, nil
	}
	if t, n := r.cellAt(words); t.cell != field.Nowhere && !strings.EqualFold(words[0], "a") || n > 0 && strings.Contains(words[n-1], ".") {
		if t.cell == field.Nowhere {
			return Party{}, 0, r.noSuchCell(strings.Join(words[:n], " "))
		}
		return Party{Cell: t.cell}, n, nil
	}
	for n := min(len(words), longestPhrase); n > 0; n-- {
		text := strings.Join(words[:n], " ")
		m := r.lookUp(text)
		if !m.isName() {
			m = r.lookUp(strings.TrimSuffix(text, "'s"))
		}
		for _, o := range r.Scenario.Objectives {
			if !m.isName() && core.Fold(o.Name) == core.Fold(text) {
				return Party{Place: o.Name}, n, nil
			}
		}
		if m.isName() && m.pieces == nil {
			return Party{Place: m.place.Name}, n, nil
		}
		if m.isName() {
			id, why := r.choose(token{meaning: *m, text: text}, false)
			return Party{Unit: id}, n, why
		}
	}
	return Party{}, 0, nil
}

// Ground returns the cells of a party that is a cell, a place or an objective, and otherwise nil.
func (r Reader) Ground(p Party) []field.Cell {
	if p.Cell != field.Nowhere {
		return []field.Cell{p.Cell}
	}
	if r.IsPlace(p.Place) {
		return r.lookUp(p.Place).place.Cells
	}
	return r.Objective(p)
}

// Objective returns the cells of the objective that a party names or lies in, or nil if there is not just one.
func (r Reader) Objective(p Party) []field.Cell {
	var found [][]field.Cell
	for _, o := range r.Scenario.Objectives {
		switch {
		case o.Name == p.Place:
			return o.Cells
		case slices.Contains(o.Cells, p.Cell):
			return []field.Cell{p.Cell}
		case r.IsPlace(p.Place) && slices.ContainsFunc(o.Cells, func(c field.Cell) bool { return slices.Contains(r.Ground(p), c) }):
			found = append(found, o.Cells)
		}
	}
	if len(found) != 1 {
		return nil
	}
	return found[0]
}

func (r Reader) piece(p Party) *army.Piece { return &r.roster.Pieces[p.Unit] }

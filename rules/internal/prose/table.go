package prose

import (
	"regexp"
	"strings"
)

// A table is the heads of the columns that the next lines may be in.
type table []token

var cellBorder = regexp.MustCompile(`\s*[|;]\s*| *\t *| / `)

// cells cuts a line into a table's cells, by the first kind of border that it has.
func cells(line string) []string {
	line = strings.TrimSuffix(strings.TrimPrefix(line, "|"), "|")
	switch {
	case cellBorder.MatchString(line):
		return cellBorder.Split(line, -1)
	case strings.Contains(line, ","):
		return strings.Split(line, ",")
	}
	return keep(strings.Split(line, "  "), func(cell string) bool { return strings.TrimSpace(cell) != "" })
}

// readTable returns the heads of a table, if that is what a line is.
func (x lexer) readTable(line string) (heads table) {
	names := cells(line)
	if len(names) == 1 {
		names = strings.Fields(line)
	}
	for _, name := range names {
		words := keep(x.tokens(name), func(t token) bool { return t.is(head|verb) || t.isWord() && !t.is(filler) })
		if len(words) == 0 || some(words, func(t token) bool { return !t.is(head|verb|to|filler) || t.pieces != nil }) {
			return nil
		}
		heads = append(heads, words[0])
	}
	if len(heads) < 2 || heads[0].column != "unit" && heads[1].column != "unit" {
		return nil
	}
	return heads
}

// sentence writes a row of the table as a sentence. A cell under a verb gets that verb, and a note goes in brackets.
func (heads table) sentence(line string) string {
	row := cells(line)
	if len(row) < 2 || len(row) > len(heads) || len(row) < len(heads) && !strings.ContainsAny(line, "\t|,;") {
		return line // it is no row
	}
	return heads.join(row)
}

// readForm reads a table's row that is written downward, as "Unit: Devin", "Action: move", "Area: 36". It
// returns the row as a sentence, and how many of the lines below belong to it.
func (r *reader) readForm(line string, below []string) (sentence string, more int) {
	var heads table
	var row []string
	if !strings.Contains(line, ":") {
		return "", 0
	}
	for _, line := range append([]string{line}, below[:min(len(below), mostTails)]...) {
		label, value, _ := strings.Cut(line, ":")
		t := token{atom: atom{key: strings.ToLower(strings.TrimSpace(label))}}
		if t.entry = vocabulary().phrases[t.key]; value == "" || !t.is(head|verb) || (t.column == "unit") != (row == nil) {
			break
		}
		heads, row = append(heads, t), append(row, value)
	}
	return heads.join(row), max(0, len(row)-1)
}

func (heads table) join(row []string) string {
	named := some(heads, func(t token) bool { return listed("verbs", t.key) })
	var words []string
	for i, cell := range row {
		cell = strings.Trim(cell, ` "`)
		switch head := heads[i]; {
		case strings.Trim(cell, "-–— ") == "" || oneOf(strings.ToLower(cell), "none", "n/a", "no", "n") && head.is(verb):
		case head.is(verb) && oneOf(strings.ToLower(cell), "y", "x"):
			words = append(words, head.key)
		case head.column == "note":
			words = append(words, "("+cell+")")
		case head.column == "from":
			words = append(words, "from "+cell)
		case head.is(verb) && (head.column == "" || !named):
			words = append(words, head.key+" "+cell)
		case head.key == "to":
			words = append(words, "to "+cell)
		default:
			words = append(words, cell)
		}
	}
	return strings.Join(words, " ")
}

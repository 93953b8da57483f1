package plaintext

import "strings"

// A line is one line of a page.
type line struct {
	text                  string
	quoted, struck, faint bool
}

// A row is a table's row that has not yet ended.
type row struct {
	cells  []int // the index of each cell's first line
	layout bool  // it holds another table
}

// A lineWriter gathers a page's text into lines.
type lineWriter struct {
	lines   []line
	current line
	typed   strings.Builder // the current line's text so far
	rows    []row           // outermost first
}

func (w *lineWriter) write(text string, l look) {
	for piece := range strings.Lines(text) {
		if strings.TrimSpace(piece) != "" {
			w.current.struck = w.current.struck || l.struck
			w.current.faint = w.current.faint || l.faint()
		}
		w.current.quoted = l.quoted
		w.typed.WriteString(piece)
		if l.pre && strings.HasSuffix(piece, "\n") {
			w.breakLine(l.quoted)
		}
	}
}

// endLine ends a block element. It starts a new line only if the current line has visible text.
func (w *lineWriter) endLine() {
	if strings.Trim(w.typed.String(), " \t\r\n") != "" {
		w.breakLine(w.current.quoted)
	}
	w.typed.Reset()
}

func (w *lineWriter) breakLine(quoted bool) {
	l := w.current
	l.text, l.quoted = strings.Join(strings.Fields(w.typed.String()), " "), quoted
	if l.text == "--" && !strings.HasSuffix(w.typed.String(), "--") {
		l.text = "-- " // The trailing space is what makes this a signature separator.
	}
	w.lines, w.current = append(w.lines, l), line{}
	w.typed.Reset()
}

func (w *lineWriter) startRow() {
	if n := len(w.rows); n > 0 {
		w.rows[n-1].layout = true
	}
	w.rows = append(w.rows, row{})
}

func (w *lineWriter) startCell() {
	if n := len(w.rows); n > 0 {
		w.rows[n-1].cells = append(w.rows[n-1].cells, len(w.lines))
	}
}

// mostCellLines is how many lines a cell of a real table may have. One with more is a column of a page or a signature.
const mostCellLines = 2

// endRow makes one line of a row. A row that only lays out the page keeps its lines: that is one with a single filled
// cell, a tall cell, or a table or the start of a quote inside it.
func (w *lineWriter) endRow() {
	r := w.rows[len(w.rows)-1]
	w.rows = w.rows[:len(w.rows)-1]
	if r.layout || len(r.cells) == 0 {
		return
	}
	var whole line
	var cells []string
	filled := 0
	for i, end := range append(r.cells[1:], len(w.lines)) {
		var texts []string
		for _, l := range w.lines[r.cells[i]:end] {
			if l.text == "" {
				continue
			}
			if len(texts) == mostCellLines || (filled > 0 || texts != nil) && l.quoted != whole.quoted {
				return
			}
			texts = append(texts, l.text)
			whole = line{quoted: l.quoted, struck: whole.struck || l.struck, faint: whole.faint || l.faint}
		}
		if cells = append(cells, strings.Join(texts, " ")); texts != nil {
			filled++
		}
	}
	if filled > 1 {
		whole.text = strings.Join(cells, "\t")
		w.lines = append(w.lines[:r.cells[0]], whole)
	}
}

func (w *lineWriter) text() string {
	var b strings.Builder
	for _, l := range w.lines {
		if l.quoted {
			b.WriteString("> ")
		}
		b.WriteString(l.text + "\n")
	}
	return b.String()
}

func (w *lineWriter) linesThat(keep func(line) bool) (texts []string) {
	for _, l := range w.lines {
		if keep(l) {
			texts = append(texts, l.text)
		}
	}
	return texts
}

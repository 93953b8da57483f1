package plaintext

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// FromHTML returns the lines that a page shows, with '>' before those in a blockquote. It reads tokens and builds no
// tree, so deep nesting costs nothing.
func FromHTML(page string) string {
	var w lineWriter
	tokens := html.NewTokenizer(strings.NewReader(page))
	for {
		switch kind := tokens.Next(); kind {
		case html.ErrorToken:
			w.endLine()
			return w.text.String()
		case html.TextToken:
			w.write(string(tokens.Text()))
		case html.StartTagToken, html.SelfClosingTagToken, html.EndTagToken:
			w.tag(tokens.Token(), kind != html.EndTagToken)
		}
	}
}

// Captions returns the alt text of each image in a page.
func Captions(page string) []string {
	var captions []string
	for tokens := html.NewTokenizer(strings.NewReader(page)); tokens.Next() != html.ErrorToken; {
		if t := tokens.Token(); t.DataAtom == atom.Img && attribute(t, "alt") != "" {
			captions = append(captions, attribute(t, "alt"))
		}
	}
	return captions
}

func attribute(t html.Token, name string) string {
	for _, a := range t.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

// hasStyle reports whether an element's style attribute contains the text, ignoring spaces.
func hasStyle(t html.Token, text string) bool {
	return strings.Contains(strings.ReplaceAll(attribute(t, "style"), " ", ""), text)
}

type lineWriter struct {
	text, line strings.Builder
	quotes     []bool // for each open blockquote, whether it quotes or merely indents
	quoted     int
	pre        atom.Atom // the element within which line breaks count
	preDepth   int       // how many such elements are open
	hidden     bool
}

func (w *lineWriter) tag(t html.Token, opens bool) {
	w.trackPre(t, opens)
	switch t.DataAtom {
	case atom.Style, atom.Script, atom.Title:
		w.hidden = opens && t.Type != html.SelfClosingTagToken
	case atom.Br:
		w.breakLine()
	case atom.Td, atom.Th:
		w.line.WriteByte(' ')
	case atom.Blockquote:
		w.endLine()
		w.blockquote(t, opens)
	case atom.P, atom.Pre, atom.Table, atom.Ul, atom.Ol, atom.Dl, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		w.endLine()
		if !opens {
			w.breakLine()
		}
	case atom.Div, atom.Li, atom.Tr, atom.Hr, atom.Caption, atom.Dt, atom.Dd, atom.Section, atom.Header, atom.Footer,
		atom.Figure, atom.Figcaption, atom.Details, atom.Summary, atom.Center, atom.Address, atom.Article, atom.Main:
		w.endLine()
	}
}

func (w *lineWriter) trackPre(t html.Token, opens bool) {
	switch {
	case w.preDepth == 0 && opens && (t.DataAtom == atom.Pre || hasStyle(t, "white-space:pre")):
		w.pre, w.preDepth = t.DataAtom, 1
	case w.preDepth == 0 || t.DataAtom != w.pre:
	case opens:
		w.preDepth++
	default:
		w.preDepth--
	}
}

func (w *lineWriter) blockquote(t html.Token, opens bool) {
	if !opens {
		if n := len(w.quotes); n > 0 {
			if w.quotes[n-1] {
				w.quoted--
			}
			w.quotes = w.quotes[:n-1]
		}
		return
	}
	// An editor's indent button makes a blockquote without a border.
	quotes := !hasStyle(t, "40px;border:none")
	if w.quotes = append(w.quotes, quotes); quotes {
		w.quoted++
	}
}

func (w *lineWriter) write(text string) {
	if w.hidden {
		return
	}
	if w.preDepth == 0 {
		w.line.WriteString(text)
		return
	}
	for line := range strings.Lines(text) {
		w.line.WriteString(line)
		if strings.HasSuffix(line, "\n") {
			w.breakLine()
		}
	}
}

// endLine ends a block element. It starts a new line only if the current line has visible text.
func (w *lineWriter) endLine() {
	if strings.Trim(w.line.String(), " \t\r\n") != "" {
		w.breakLine()
	}
	w.line.Reset()
}

func (w *lineWriter) breakLine() {
	if w.quoted > 0 {
		w.text.WriteString("> ")
	}
	line := strings.Join(strings.Fields(w.line.String()), " ")
	if line == "--" && !strings.HasSuffix(w.line.String(), "--") {
		line = "-- " // The trailing space is what makes this a signature separator.
	}
	w.text.WriteString(line + "\n")
	w.line.Reset()
}

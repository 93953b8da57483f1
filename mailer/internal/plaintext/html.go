package plaintext

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// FromHTML returns the lines that a page shows, with '>' before those in a
// blockquote. It reads tokens and builds no tree, so depth costs nothing.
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

type lineWriter struct {
	text, line strings.Builder
	quotes     []bool // for each open blockquote, whether it quotes or merely indents
	quoted     int
	pre        int
	hidden     bool
}

func (w *lineWriter) tag(t html.Token, opens bool) {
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
	case atom.Pre:
		w.endLine()
		if opens {
			w.pre++
		} else {
			w.pre = max(0, w.pre-1)
		}
	case atom.Div, atom.P, atom.Li, atom.Tr, atom.Hr, atom.Table, atom.Caption, atom.Ul, atom.Ol, atom.Dl, atom.Dt, atom.Dd,
		atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6, atom.Section, atom.Header, atom.Footer, atom.Figure,
		atom.Figcaption, atom.Details, atom.Summary, atom.Center, atom.Address, atom.Article, atom.Main:
		w.endLine()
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
	quotes := true
	for _, a := range t.Attr {
		if a.Key == "style" && strings.Contains(strings.ReplaceAll(a.Val, " ", ""), "40px;border:none") {
			quotes = false
		}
	}
	if w.quotes = append(w.quotes, quotes); quotes {
		w.quoted++
	}
}

func (w *lineWriter) write(text string) {
	if w.hidden {
		return
	}
	if w.pre == 0 {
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

// endLine closes a block, which starts a new line only if this one shows something.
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
	w.text.WriteString(strings.Join(strings.Fields(w.line.String()), " ") + "\n")
	w.line.Reset()
}

package plaintext

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// A Page is HTML as lines of text, with '>' before those in a blockquote. A row of a table is one line, with a tab
// between its cells.
type Page struct {
	Shown  string   // without what is hidden or struck through
	All    string   // with it, as a client would write the text part
	Struck []string // the lines of All that have words struck through
	Faint  []string // the lines of Shown that have words in white, which only a dark screen shows
}

// FromHTML reads a page. It reads tokens and builds no tree, so deep nesting costs little.
func FromHTML(source string) Page {
	shown := render(source, false)
	page := Page{Shown: shown.text(), Faint: shown.linesThat(func(l line) bool { return l.faint })}
	if page.All = page.Shown; shown.omitted {
		all := render(source, true)
		page.All, page.Struck = all.text(), all.linesThat(func(l line) bool { return l.struck })
	}
	return page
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

func hasAttribute(t html.Token, name string) bool {
	return slices.ContainsFunc(t.Attr, func(a html.Attribute) bool { return a.Key == name })
}

// deepest is how many elements may be open at once. As in a browser, any more become siblings.
const deepest = 512

// An element is one that has been opened and not yet closed.
type element struct {
	name string
	atom atom.Atom
	look
}

// A renderer follows a page's elements, and writes their text.
type renderer struct {
	lineWriter
	everything bool // write hidden and struck text too
	omitted    bool // some text was not written
	sheet      sheet
	open       []element // the first stands for the page
	openNamed  map[string]int
}

func render(source string, everything bool) *renderer {
	r := &renderer{everything: everything, sheet: sheet{}, open: []element{{}}, openNamed: map[string]int{}}
	tokens := html.NewTokenizer(strings.NewReader(source))
	for {
		switch tokens.Next() {
		case html.ErrorToken:
			r.closeFrom(1)
			r.endLine()
			return r
		case html.TextToken:
			r.writeText(string(tokens.Text()))
		case html.StartTagToken, html.SelfClosingTagToken:
			t := tokens.Token()
			if t.DataAtom == atom.Noscript || t.Type == html.SelfClosingTagToken {
				tokens.NextIsNotRawText()
			}
			r.startTag(t)
		case html.EndTagToken:
			r.endTag(tokens.Token())
		}
	}
}

func (r *renderer) innermost() element { return r.open[len(r.open)-1] }

func (r *renderer) writeText(text string) {
	switch e := r.innermost(); {
	case e.atom == atom.Style:
		r.sheet.read(text, false)
	case e.atom == atom.Script || e.atom == atom.Title:
	case r.everything || !e.hidden() && !e.struck:
		r.write(text, e.look)
	default:
		words := strings.TrimSpace(text)
		if r.omitted = r.omitted || words != ""; words != text {
			r.write(" ", look{quoted: e.quoted})
		}
	}
}

var (
	voidElements = []atom.Atom{atom.Br, atom.Hr, atom.Img, atom.Meta, atom.Link, atom.Input, atom.Col, atom.Base, atom.Wbr, atom.Area, atom.Source}
	// Paragraphs have an empty line below them, and other blocks do not.
	paragraphs = []atom.Atom{atom.P, atom.Pre, atom.Table, atom.Ul, atom.Ol, atom.Dl, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6}
	blocks     = append([]atom.Atom{
		atom.Div, atom.Li, atom.Tr, atom.Td, atom.Th, atom.Hr, atom.Blockquote, atom.Caption, atom.Dt, atom.Dd, atom.Section, atom.Header,
		atom.Footer, atom.Figure, atom.Figcaption, atom.Details, atom.Summary, atom.Center, atom.Address, atom.Article, atom.Main,
	}, paragraphs...)
)

func (r *renderer) startTag(t html.Token) {
	if r.closeImplied(t.DataAtom); len(r.open) > deepest {
		r.closeFrom(deepest)
	}
	e := element{t.Data, t.DataAtom, r.innermost().inside(t.DataAtom, r.sheet.styleOf(t))}
	if r.everything || !e.removed {
		r.startBlock(e)
	}
	if t.Type == html.SelfClosingTagToken && e.atom != atom.Tr && e.atom != atom.Td || slices.Contains(voidElements, e.atom) {
		return
	}
	r.open = append(r.open, e)
	r.openNamed[e.name]++
}

func (r *renderer) startBlock(e element) {
	if e.atom == atom.Br {
		r.breakLine(e.quoted)
	} else if slices.Contains(blocks, e.atom) {
		r.endLine()
	}
	switch e.atom {
	case atom.Tr:
		r.startRow()
	case atom.Td, atom.Th:
		r.startCell()
	}
}

// closeImplied closes the element whose end tag may be left out before a new one, as in <li>one<li>two.
func (r *renderer) closeImplied(next atom.Atom) {
	const reach = 20 // how many open elements are looked through
	var ended, within []atom.Atom
	switch {
	case next == atom.Td || next == atom.Th:
		ended, within = []atom.Atom{atom.Td, atom.Th}, []atom.Atom{atom.Table}
	case next == atom.Tr:
		ended, within = []atom.Atom{atom.Tr}, []atom.Atom{atom.Table}
	case next == atom.Li:
		ended, within = []atom.Atom{atom.Li}, []atom.Atom{atom.Ul, atom.Ol}
	case r.openNamed["p"] > 0 && slices.Contains(blocks, next):
		ended, within = []atom.Atom{atom.P}, blocks
	default:
		return
	}
	for i := len(r.open) - 1; i > max(0, len(r.open)-reach); i-- {
		if slices.Contains(ended, r.open[i].atom) {
			r.closeFrom(i)
			return
		}
		if slices.Contains(within, r.open[i].atom) {
			return
		}
	}
}

func (r *renderer) endTag(t html.Token) {
	switch {
	case t.DataAtom == atom.Br:
		r.startTag(t)
	case r.openNamed[t.Data] > 0:
		i := len(r.open) - 1
		for r.open[i].name != t.Data {
			i--
		}
		r.closeFrom(i)
	case slices.Contains(blocks, t.DataAtom):
		r.endLine()
	}
}

// closeFrom closes the open element with that index, and all inside it.
func (r *renderer) closeFrom(index int) {
	for len(r.open) > index {
		e := r.innermost()
		r.open = r.open[:len(r.open)-1]
		r.openNamed[e.name]--
		if e.removed && !r.everything || !slices.Contains(blocks, e.atom) {
			continue
		}
		r.endLine()
		if e.atom == atom.Tr {
			r.endRow()
		} else if slices.Contains(paragraphs, e.atom) {
			r.breakLine(e.quoted)
		}
	}
}

package report

import (
	"fmt"
	"strings"
	"unicode"

	"adjutant/rules"
)

// A document is a mail before it is given a form. The text and the HTML are
// both made from it, one paragraph to a block, so they say the same.
type document struct {
	side   rules.Side // the reader's, if he plays
	blocks []*block
}

// A style is how a block is set.
type style int

const (
	stylePara       style = iota
	styleBanner           // what is wanted
	styleAlert            // what went wrong
	styleHeading          // a section
	styleSubheading       // a turn, a command
	styleItem             // an entry in a list
	styleFixed            // an order or a command, to be copied
	styleQuote            // somebody else's words
	stylePicture
	styleSmall
	styleFooter
)

// A rank says how soon a block goes when the HTML must be shortened.
type rank int

const (
	rankEssential rank = iota
	rankSheet          // a line of the reader's own sheet, or of a notice
	rankOwnPiece
	rankFight
	rankEnemyPiece
	rankReach
	rankMinor
	rankOversize
)

// A block is one paragraph: a lead in bold, its text, and notes in smaller type.
type block struct {
	style      style
	lead, text string
	notes      []string
	depth      int        // how far an item is indented
	side       rules.Side // whose colour marks it
	rank       rank
	spareNotes bool // its notes can go, at rankReach, and leave the rest
	picture    Picture
}

// add appends a block. All words enter the document here or through note, so
// none escapes cleaning.
func (d *document) add(s style, lead, text string) *block {
	b := &block{style: s, lead: clean(lead), text: clean(text)}
	if s == styleFixed {
		b.text = strings.TrimRight(visible(text), " ")
	}
	if b.lead != "" || b.text != "" {
		d.blocks = append(d.blocks, b)
	}
	return b
}

func (d *document) heading(title string) { d.add(styleHeading, "", title) }

func (d *document) para(format string, args ...any) {
	d.add(stylePara, "", fmt.Sprintf(format, args...))
}

func (d *document) fixed(r rank, lines ...string) {
	for _, line := range lines {
		d.add(styleFixed, "", line).rank = r
	}
}

// section writes a heading only if fill puts something under it.
func (d *document) section(s style, title string, fill func()) {
	before := len(d.blocks)
	d.add(s, "", title)
	after := len(d.blocks)
	if fill(); len(d.blocks) == after {
		d.blocks = d.blocks[:before]
	}
}

func (b *block) note(text string) *block {
	if text = clean(text); text != "" {
		b.notes = append(b.notes, text)
	}
	return b
}

func (b *block) words() string { return strings.TrimSpace(b.lead + " " + b.text) }

// clean makes one line of any text, with single spaces.
func clean(text string) string { return strings.Join(strings.Fields(visible(text)), " ") }

// visible drops whatever could break a header, steer a terminal or reorder the
// letters on a page.
func visible(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Cf, r):
			return -1
		}
		return r
	}, text)
}

package report

import (
	"fmt"
	"strings"
	"unicode"

	"adjutant/rules"
)

// A document is a mail's content as a list of paragraphs. The text and the HTML
// are both rendered from it, so they say the same.
type document struct {
	reader rules.Side // his side, if he plays
	blocks []*block
}

// A style is how a block is displayed.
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
	styleLink             // its text is a URL, which is never wrapped
	stylePicture
	styleSmall
	styleFooter
)

// A priority says how long a block is kept when a mail must be shortened. The last in this list is cut first.
type priority int

const (
	keepAlways priority = iota
	keepSheet           // a line of the reader's own sheet, or of a notice
	keepOwnPiece
	keepEnemyPiece
	keepNews // arrivals, enemy moves, losses, objectives and skipped orders
	keepReach
	keepFight
	keepRoll
	keepMinor // shots to no effect, and the reader's own moves
	keepOversize
)

// A block is one paragraph: a lead in bold, its text, and notes in smaller type.
type block struct {
	style         style
	lead, text    string
	notes         []string
	depth         int        // how far an item is indented
	side          rules.Side // whose colour marks it
	priority      priority
	notesPriority priority // if set, its notes alone may be cut
	whole         string   // how to ask for what is cut here
	picture       Picture
	alone         bool // no picture stands beside it
	htmlOnly      bool // the text of a brief report has no captions
}

// add appends a block, unless it is empty. All text enters the document here or
// through note, so all of it is cleaned of control characters.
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

// fixed adds lines in a fixed-width font, for the reader to copy.
func (d *document) fixed(p priority, lines ...string) {
	for _, line := range lines {
		d.add(styleFixed, "", line).priority = p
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

// offer tells the reader how to ask for whatever is cut of what fill writes.
func (d *document) offer(how string, fill func()) {
	before := len(d.blocks)
	fill()
	for _, b := range d.blocks[before:] {
		b.whole = how
	}
}

func (b *block) mark(side rules.Side, p priority) { b.side, b.priority = side, p }

// note adds a line in smaller type under the block.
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

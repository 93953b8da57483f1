package report

import (
	"bytes"
	"cmp"
	"mime/quotedprintable"
	"slices"
	"sort"
	"strings"
)

const (
	// maxHTML, measured as sent, stays well under the 102 KB at which Gmail
	// clips a mail, since it sometimes clips sooner.
	maxHTML = 90_000
	// MaxText is the most bytes of plain text. No report of a built-in scenario comes to it.
	MaxText = 300_000
	// maxBlock is the size beyond which one paragraph would crowd out the game.
	maxBlock = 12_000
)

// A cut leaves a block, or only its notes, out.
type cut struct {
	block     *block
	notesOnly bool
	priority  priority
	order     int
}

// render returns the document as text, and as much of it in HTML as Gmail will show.
// What is left out is the least wanted, and each section says so.
func (d *document) render() (text, html string) {
	if text = renderText(d.blocks); len(text) > MaxText {
		text = d.shortened(renderText, func(text string) bool { return len(text) <= MaxText })
	}
	if html = renderHTML(d.blocks); !fits(html) {
		html = d.shortened(renderHTML, fits)
	}
	return text, html
}

// shortened renders the document with the fewest cuts that make it fit.
func (d *document) shortened(render func([]*block) string, fits func(string) bool) string {
	cuts := d.cuts()
	n := sort.Search(len(cuts), func(n int) bool { return fits(render(d.without(cuts[:n]))) })
	return render(d.without(cuts[:n]))
}

func fits(page string) bool {
	var sent bytes.Buffer
	w := quotedprintable.NewWriter(&sent)
	_, err := w.Write([]byte(page))
	return err == nil && w.Close() == nil && sent.Len() <= maxHTML
}

// cuts lists every possible cut, in the order in which to make them. Within one
// priority, events are cut from the oldest on, and other blocks from the end of the mail.
func (d *document) cuts() []cut {
	var cuts []cut
	for i, b := range d.blocks {
		c := cut{block: b, priority: b.priority, order: -i}
		if b.priority == keepNews || b.priority > keepReach {
			c.order = i
		}
		if len(b.html()) > maxBlock {
			c.priority = keepOversize
		}
		if cuts = append(cuts, c); b.notesPriority > b.priority && len(b.notes) > 0 {
			cuts = append(cuts, cut{block: b, notesOnly: true, priority: b.notesPriority, order: c.order})
		}
	}
	slices.SortStableFunc(cuts, func(a, b cut) int { return cmp.Or(cmp.Compare(b.priority, a.priority), cmp.Compare(a.order, b.order)) })
	return cuts
}

// without returns the blocks that the cuts leave.
func (d *document) without(cuts []cut) []*block {
	gone, bare := map[*block]bool{}, map[*block]bool{}
	for _, c := range cuts {
		bare[c.block] = true
		gone[c.block] = gone[c.block] || !c.notesOnly
	}
	var kept []*block
	warned := false
	for i, b := range d.blocks {
		warned = warned && (b.style != styleHeading || gone[b])
		if bare[b] && !warned {
			kept = append(kept, &block{style: styleSmall, text: strings.TrimSpace("Shortened to fit. " + b.whole)})
			warned = true
		}
		switch {
		case gone[b], b.style == styleSubheading && allGone(d.blocks[i+1:], gone):
		case bare[b]:
			short := *b
			short.notes = nil
			kept = append(kept, &short)
		default:
			kept = append(kept, b)
		}
	}
	return kept
}

// allGone reports whether there are blocks before the next title, and all are cut.
func allGone(blocks []*block, gone map[*block]bool) bool {
	for i, b := range blocks {
		if b.style == styleHeading || b.style == styleSubheading {
			return i > 0
		}
		if !gone[b] {
			return false
		}
	}
	return len(blocks) > 0
}

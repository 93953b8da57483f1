package report

import (
	"cmp"
	"strings"
	"sync"

	"adjutant/adjudicator/internal/notice"
	"adjutant/rules"
)

// A writer fills a document from a mail.
type writer struct {
	Mail
	*document
	// view is never nil, so that a section with nothing to say just says nothing.
	view     *rules.View
	pieces   map[string]rules.Counter
	centres  func() map[string]rules.Point
	leaderOf func(rules.Counter) string // under whose name a unit's moves, fights and losses are told
	// longMarches holds the lists of moves that are too long for the log. They get a section of their own.
	longMarches *[]block
}

func newWriter(m Mail) writer {
	w := writer{Mail: m, document: &document{}, view: cmp.Or(m.View, &rules.View{}), pieces: map[string]rules.Counter{}, leaderOf: superior}
	w.longMarches, w.centres = new([]block), sync.OnceValue(func() map[string]rules.Point { return centresOf(w.view.Board) })
	if side := rules.Side(m.Seat); side == rules.Union || side == rules.Confederate {
		w.side = side
	}
	for _, c := range w.view.Counters {
		if parent, known := w.pieces[c.Superior]; known && isUnit(parent) { // An extended line belongs to its brigade's leader.
			c.Superior = parent.Superior
		}
		w.pieces[c.Name] = c
	}
	return w
}

// over returns a writer that tells only some of the events.
func (w writer) over(events []rules.Event) writer {
	view := *w.view
	view.Events, w.view = events, &view
	return w
}

// document lays the mail out. What the reader must act on comes first, because
// on a phone the rest is a long way down.
func (m Mail) document() *document {
	w := newWriter(m)
	w.banner()
	if m.Page != "" {
		w.add(styleLink, "Open the map on your page:", m.Page)
	}
	if m.Opening {
		w.summary()
	}
	w.notices()
	if m.Kind == notice.KindCheck || m.Kind == notice.KindRefusal {
		w.dryRun()
	} else {
		w.report()
	}
	w.past()
	w.reply()
	w.signing()
	w.diceAndJournal()
	return w.document
}

// mostPicturesOnTop is how many pictures may stand between the summary and the log. If there are more, the close-ups go by the roster.
const mostPicturesOnTop = 3

// report lists the sections of every mail but a check or a refusal. A section with nothing to say writes nothing.
func (w writer) report() {
	if w.briefing(); !w.Opening {
		w.summary()
	}
	if w.Kind == notice.KindFinal {
		w.score()
	}
	w.questions()
	w.draft()
	w.readings()
	w.unread()
	top := len(w.Pictures)
	if top > mostPicturesOnTop && w.Kind != notice.KindNotice {
		top = 1
	}
	w.pictures(w.Pictures[:top])
	if w.brief() {
		w.briefBody()
		w.pictures(w.Pictures[top:])
		return
	}
	w.introduction()
	if !w.long() {
		w.log()
	}
	w.section(styleHeading, "Close-ups", func() { w.pictures(w.Pictures[top:]) })
	if w.Kind != notice.KindNotice || w.Position || w.Opening {
		w.position()
	}
	if w.long() { // What he needs to write his orders comes before a long digest.
		w.log()
	}
	w.marchTable()
	w.ordersGiven()
	w.options()
}

// position writes the score, the arrivals, the rosters and the sections that the rule system adds.
func (w writer) position() {
	if w.Kind != notice.KindFinal {
		w.score()
		w.arrivals()
	}
	w.rosters()
	for _, s := range w.view.Sections {
		w.section(styleHeading, s.Title, func() {
			for _, line := range s.Lines {
				w.add(styleItem, "", line).priority = keepOwnPiece
			}
		})
	}
}

// longNotice is the number of lines of a notice that are always kept. The rest are cut early if the mail is too long.
const longNotice = 60

func (w writer) notices() {
	for i, n := range w.Notices {
		start := len(w.blocks)
		title, lines := n.Title, strings.Split(strings.TrimSpace(n.Text), "\n")
		if i == 0 && w.headedByNotice() {
			title = ""
		}
		if n.Alert {
			box := w.add(styleAlert, cmp.Or(title, lines[0]), "")
			if title == "" {
				lines = lines[1:]
			}
			for _, line := range lines {
				box.note(line)
			}
		} else {
			w.add(styleSubheading, "", title)
			for _, line := range lines {
				w.add(stylePara, "", line)
			}
		}
		for line := range strings.Lines(n.Quote) {
			w.add(styleQuote, "", line)
		}
		w.fixed(keepAlways, n.Lines...)
		for _, b := range w.blocks[min(start+longNotice, len(w.blocks)):] {
			b.priority = keepMinor
		}
	}
}

func (w writer) pictures(all []Picture) {
	for _, p := range all {
		b := w.add(stylePicture, "", cmp.Or(clean(p.Caption), "The map"))
		b.picture, b.alone, b.htmlOnly = p, len(all) == 1, w.brief()
	}
}

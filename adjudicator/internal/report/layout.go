package report

import (
	"cmp"
	"strings"

	"adjutant/adjudicator/internal/notice"
	"adjutant/rules"
)

// A writer fills a document from a mail.
type writer struct {
	Mail
	*document
	// view is never nil, so that a section with nothing to say just says nothing.
	view   *rules.View
	pieces map[string]rules.Counter
	// longMarches holds the lists of moves that are too long for the log. They get a section of their own.
	longMarches *[]block
}

func newWriter(m Mail) writer {
	w := writer{Mail: m, document: &document{}, view: cmp.Or(m.View, &rules.View{}), pieces: map[string]rules.Counter{}}
	w.longMarches = new([]block)
	if side := rules.Side(m.Seat); side == rules.Union || side == rules.Confederate {
		w.side = side
	}
	for _, c := range w.view.Counters {
		w.pieces[c.Name] = c
	}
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
	w.notices()
	if m.Kind == notice.KindCheck || m.Kind == notice.KindRefusal {
		w.dryRun()
	} else {
		w.report()
	}
	w.reply()
	w.signing()
	w.diceAndJournal()
	return w.document
}

// report lists the sections of every mail but a check or a refusal. A section with nothing to say writes nothing.
func (w writer) report() {
	w.briefing()
	w.summary()
	if w.Kind == notice.KindFinal {
		w.score()
	}
	w.questions()
	w.draft()
	w.readings()
	w.unread()
	w.pictures()
	w.introduction()
	w.log()
	w.decisions()
	if w.Kind != notice.KindNotice || w.Position || w.Opening {
		w.position()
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
				w.add(styleItem, "", line).priority = keepEnemyPiece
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

func (w writer) pictures() {
	for _, p := range w.Pictures {
		w.add(stylePicture, "", cmp.Or(clean(p.Caption), "The map")).picture = p
	}
}

package report

import (
	"cmp"
	"strings"

	"adjutant/adjudicator/internal/notice"
	"adjutant/rules"
)

// A writer fills a document from a mail. It leaves the events to a teller and a chronicle.
type writer struct {
	Mail
	*document
	scene
	teller    teller
	chronicle chronicle
}

func newWriter(m Mail, d *document) writer {
	w := writer{Mail: m, document: d, scene: newScene(m.Seat, m.View)}
	w.teller = newTeller(w.scene)
	w.chronicle = newChronicle(w.teller, d)
	w.chronicle.brief = w.brief()
	return w
}

// document lays the mail out. What the reader must act on comes first, because
// on a phone the rest is a long way down.
func (m Mail) document() *document {
	w := newWriter(m, &document{})
	w.reader = w.side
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
	if !w.teller.long() {
		w.chronicle.log()
	}
	w.section(styleHeading, "Close-ups", func() { w.pictures(w.Pictures[top:]) })
	if w.Kind != notice.KindNotice || w.Position || w.Opening {
		w.position()
	}
	if w.teller.long() { // What he needs to write his orders comes before a long digest.
		w.chronicle.log()
	}
	w.chronicle.marchTable()
	w.chronicle.ordersGiven()
	w.options()
}

// summary says what has changed and what threatens.
func (w writer) summary() {
	title := ""
	if len(w.Notices) > 0 && !w.Opening { // Otherwise it follows the banner, and needs none.
		title = "In brief"
	}
	w.section(styleHeading, title, func() {
		if o := w.view.Outcome; o != nil {
			w.add(stylePara, o.Text, "")
		}
		says := w.teller.tally()
		if n := len(w.teller.eventsOf(w.side, rules.EventSkipped)); n > 0 && w.side != "" && !w.brief() && !w.teller.long() {
			says += " Skipped: " + count(n, "order") + " on your side, as told below."
		}
		if w.brief() { // One paragraph takes the fewest lines.
			w.add(stylePara, "", strings.Join(w.teller.story(), " "))
		} else {
			w.add(stylePara, "", says)
			w.chronicle.storiesOfSides()
		}
		w.threats()
	})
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

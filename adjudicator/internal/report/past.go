package report

import (
	"fmt"

	"adjutant/rules"
)

// A Past is an earlier turn that the reader has asked to see again.
type Past struct {
	Turn     int
	View     *rules.View // with that turn's events, and the position after them
	Report   bool        // he wants the events told, and not only the map
	Pictures []Picture
}

func (p Past) title() string { return fmt.Sprintf("Turn %d, as you knew it", p.Turn) }

// past tells each of the earlier turns that were asked for.
func (w writer) past() {
	for _, p := range w.Past {
		then := newWriter(Mail{Seat: w.Seat, View: p.View}, w.document)
		w.heading(p.title())
		w.add(stylePara, sentence(then.clock(p.Turn)), then.teller.tally())
		then.chronicle.storiesOfSides()
		if p.View.Turn > p.Turn+1 {
			w.add(styleSmall, "", fmt.Sprintf("The staff played on without a stop, so the pieces are shown as they stood in turn %d.", p.View.Turn))
		}
		w.pictures(p.Pictures)
		if !p.Report {
			then.briefRosters()
			continue
		}
		then.chronicle.log()
		then.position()
		then.chronicle.marchTable()
		then.chronicle.ordersGiven()
	}
}

package report

import (
	"fmt"
	"slices"
	"strings"

	"adjutant/rules"
)

// march tells where one side's pieces came on and where they ended up. A move that is not routine, such as a
// parole march or a glimpse through the fog, keeps its own words: the last of each sort for each piece.
func (w writer) march(events []rules.Event, whose string) {
	type trip struct {
		from, to string
		arrived  bool
	}
	var names []string
	var special []rules.Event
	trips := map[string]*trip{}
	for _, e := range events {
		if e.Kind == rules.EventFormation {
			continue
		}
		if len(e.Path) == 0 || len(e.Units) == 0 {
			w.event(e)
			continue
		}
		if !e.Routine && e.Kind != rules.EventArrival {
			special = append(where(special, func(o rules.Event) bool { return o.Rule != e.Rule || !slices.Equal(o.Units, e.Units) }), e)
			continue
		}
		for _, name := range e.Units {
			if trips[name] == nil {
				names, trips[name] = append(names, name), &trip{from: e.Path[0], arrived: e.Kind == rules.EventArrival}
			}
			trips[name].to = e.Path[len(e.Path)-1]
		}
	}
	var arrived, moved []string
	for _, name := range names {
		if t := trips[name]; t.arrived {
			arrived = append(arrived, name+" to "+t.to)
		} else {
			moved = append(moved, name+" "+t.from+" to "+t.to)
		}
	}
	for i, lines := range [][]string{arrived, moved} {
		if len(lines) > 0 {
			w.trips(capital(whose+[]string{"arrivals:", "moves:"}[i]), lines, events[0])
		}
	}
	w.sentences(special)
}

// longestMarch is the most trips that are listed in the log. On a phone, more
// would put screens of hex numbers before the first shot.
const longestMarch = 10

// trips lists a few moves in the log. It puts a long list aside for marchTable.
func (w writer) trips(label string, lines []string, first rules.Event) {
	text := strings.Join(lines, "; ") + "."
	if len(lines) > longestMarch {
		lead := fmt.Sprintf("%s, turn %d:", first.Side.Title(), first.Turn)
		*w.longMarches = append(*w.longMarches, block{lead: lead, text: text, side: first.Side})
		text = fmt.Sprintf(`%d pieces, listed under "Marches" below.`, len(lines))
	}
	b := w.add(styleItem, label, text)
	b.side, b.priority = first.Side, keepMinor
}

// marchTable holds the lists that were too long for the log.
func (w writer) marchTable() {
	w.section(styleHeading, "Marches", func() {
		for _, long := range *w.longMarches {
			b := w.add(styleItem, long.lead, long.text)
			b.side, b.priority = long.side, keepMinor
		}
	})
}

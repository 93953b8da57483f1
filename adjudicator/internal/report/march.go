package report

import (
	"fmt"
	"slices"
	"strings"

	"adjutant/rules"
)

// march tells where one side's pieces came on and where they ended up. A move that is not routine, such as a
// parole march or a glimpse through the fog, keeps its own words: the last of each sort for each piece.
func (c chronicle) march() {
	events, side := c.view.Events, c.view.Events[0].Side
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
			c.event(e)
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
	c.trips("arrivals", arrived, keepNews, func() []string { return c.comers(side, len(c.pieces)) })
	c.trips("moves", moved, c.worthOf(rules.Event{Kind: rules.EventMove, Side: side}), func() []string { return c.movements(side) })
	c.sentences(special)
}

// longestMarch is the most trips that are listed in the log. On a phone, more
// would put screens of hex numbers before the first shot.
const longestMarch = 10

// trips lists a few moves in the log. It tells many by formation, and puts their list aside for marchTable.
func (c chronicle) trips(what string, lines []string, p priority, byFormation func() []string) {
	first := c.view.Events[0]
	if len(lines) > longestMarch {
		lead := fmt.Sprintf("%s %s, turn %d:", c.whose(first.Side), what, first.Turn)
		*c.longMarches = append(*c.longMarches, block{lead: lead, text: strings.Join(lines, "; ") + ".", side: first.Side, priority: max(p, keepFight)})
		lines, what = byFormation(), what+", by formation"
	}
	c.listed(first.Side, what, lines, p)
}

// marchTable holds the lists that were too long for the log.
func (c chronicle) marchTable() {
	c.offer(wholeTurn, func() {
		c.section(styleHeading, "Marches", func() {
			for _, long := range *c.longMarches {
				c.add(styleItem, long.lead, long.text).mark(long.side, long.priority)
			}
		})
	})
}

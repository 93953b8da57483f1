package report

import (
	"cmp"
	"strings"

	"adjutant/rules"
)

// decidedForReader and isOrder pick the events that are kept out of the log.
// One with a die stays in it, so that every roll is shown in its place.
func (c chronicle) decidedForReader(e rules.Event) bool {
	return e.Kind == rules.EventDecision && c.side != "" && e.Side == c.side && len(e.Dice) == 0
}

func isOrder(e rules.Event) bool { return e.Kind == rules.EventOrder && len(e.Dice) == 0 }

// decisions tells a player what his standing orders and his staff chose for him.
func (c chronicle) decisions() {
	c.section(styleHeading, "Decided for you", func() { c.groupByLabel(where(c.view.Events, c.decidedForReader), keepRoll) })
}

// ordersGiven lists each side's orders of its latest turn. The log shows what came of earlier ones.
func (c chronicle) ordersGiven() {
	c.section(styleHeading, "Orders given", func() {
		for _, side := range c.sides() {
			orders := where(c.view.Events, func(e rules.Event) bool { return isOrder(e) && e.Side == side })
			c.groupByLabel(where(orders, func(e rules.Event) bool { return e.Turn == orders[len(orders)-1].Turn }), keepMinor)
		}
	})
}

// groupByLabel puts one side's events that share a label, such as "Staff", in one paragraph under it.
func (c chronicle) groupByLabel(events []rules.Event, p priority) {
	var labels []string
	said := map[string][]string{}
	for _, e := range events {
		if labels = append(labels, cmp.Or(e.Label, e.Text)); e.Label != "" {
			said[e.Label] = append(said[e.Label], strings.TrimSuffix(strings.TrimPrefix(e.Text, e.Label+": "), "."))
		}
	}
	for _, label := range distinct(labels) {
		lead, text := "", label
		if said[label] != nil {
			lead, text = label+":", strings.Join(distinct(said[label]), "; ")+"."
		}
		c.add(styleItem, lead, text).mark(events[0].Side, p)
	}
}

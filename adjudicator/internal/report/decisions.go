package report

import (
	"cmp"
	"strings"

	"adjutant/rules"
)

// decidedForReader and isOrder pick the events that are kept out of the log.
// One with a die stays in it, so that every roll is shown in its place.
func (w writer) decidedForReader(e rules.Event) bool {
	return e.Kind == rules.EventDecision && w.side != "" && e.Side == w.side && len(e.Dice) == 0
}

func isOrder(e rules.Event) bool { return e.Kind == rules.EventOrder && len(e.Dice) == 0 }

// decisions tells a player what his standing orders and his staff chose for him.
func (w writer) decisions() {
	w.section(styleHeading, "Decided for you", func() { w.groupByLabel(where(w.view.Events, w.decidedForReader), keepRoll) })
}

// ordersGiven lists each side's orders of its latest turn. The log shows what came of earlier ones.
func (w writer) ordersGiven() {
	w.section(styleHeading, "Orders given", func() {
		for _, side := range w.sides() {
			orders := where(w.view.Events, func(e rules.Event) bool { return isOrder(e) && e.Side == side })
			w.groupByLabel(where(orders, func(e rules.Event) bool { return e.Turn == orders[len(orders)-1].Turn }), keepMinor)
		}
	})
}

// groupByLabel puts one side's events that share a label, such as "Staff", in one paragraph under it.
func (w writer) groupByLabel(events []rules.Event, p priority) {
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
		w.add(styleItem, lead, text).mark(events[0].Side, p)
	}
}

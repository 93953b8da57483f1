package thunder

import (
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/system/thunder/charts"
	"adjutant/rules/internal/turn"
)

// The formation orders that this system adds to the toolkit's.
const (
	report = "report"
	camp   = "camp"
)

const emergency = "emergency retreat"

// orderVerbs are the words of a written order.
func orderVerbs() []order.Verb {
	leaders := func(word string, takes order.Takes, form, help string) order.Verb {
		return order.Verb{Word: word, Role: order.Mission, Subject: order.ByLeader, Takes: takes, Form: "LEADER " + word + form, Help: help}
	}
	clause := func(word string, takes order.Takes, form, help string, also ...string) order.Verb {
		return order.Verb{Word: word, Also: also, Role: order.Mission, Subject: order.ByOrder, Takes: takes, Bare: takes&order.Maybe != 0, Form: form, Help: help}
	}
	const route = order.Cells | order.Many | order.Maybe // so that "via" may follow
	return []order.Verb{
		{
			Word: "orders", Also: []string{"order"}, Role: order.Mission, Subject: order.ByCommander, Takes: order.Units | order.Many, Relays: true,
			Form: "COMMANDER orders LEADER ORDER[, METHOD][, via PLACE][, start TIME]",
			Help: "Send a formation order. It costs command points, takes time to arrive, and may be delayed or lost.",
		},
		{
			Word: "initiative", Role: order.Mission, Subject: order.ByLeader, Relays: true, Form: "LEADER initiative ORDER",
			Help: "He rolls to give himself an order. On a 2 the enemy gives it instead.",
		},
		leaders(emergency, 0, "", "His force drops its orders and falls back at once, and loses stragglers."),
		leaders(report, order.Units, " UNIT", "His command marches to a friend, and waits there."),
		leaders(camp, order.Cells, " PLACE", "His command marches there, and deploys off the road."),
		clause(charts.Written, route, "ORDER, written", "By aide, on paper: 5 points. This is the default."),
		clause(charts.Oral, route, "ORDER, oral", "By aide, by word of mouth: 3 points, and less sure.", "orally"),
		clause(charts.InPerson, route, "ORDER, in person", "To a leader in the commander's hex: 3 points, at once, and surer.", "in person"),
		clause(charts.Complex, route, "ORDER, complex", "Pay for a complex order, so that its troops may close with the enemy near its goal."),
		clause("start", order.Words|route&^order.Maybe, "ORDER, start TIME", "The order waits until then.", "starting"),
		clause("when", order.Units|route&^order.Maybe, "ORDER, when UNIT", "The order waits until small arms have fired on that friend, or on his command."),
		clause("within", order.Words|order.Cells|order.Many, "ORDER, within N PLACE", "The order's boundary: its troops keep within N hexes of that."),
		clause("post", order.Cells, "ORDER, post PLACE", "Where the corps headquarters is to stand."),
		clause("assign", order.Units, "ORDER, assign LEADER ORDER", "A clause of a corps order, which gives one of its divisions a goal."),
		{Word: "attach", Role: order.Mission, Takes: order.Units, Form: "UNIT attach LEADER", Help: "Put a battery, a cavalry brigade or a division under another leader."},
		leaders("enter", order.Words|order.Maybe, " LETTER[, ORDER]", "Before play, where an option allows: plot his force's entry."),
	}
}

// commandVerbs are the other words that the chain of command needs.
func commandVerbs() []order.Verb {
	return []order.Verb{
		turn.UnaidedVerb(),
		{Word: "place", Takes: order.Cells | order.Maybe, Form: "UNIT place [HEX][, FORMATION][, face NE]", Help: "Before play: change the staff's set-up."},
		{Word: "lend", Takes: order.Units, Form: "BATTERY lend BATTERY", Help: "Before play: move a gun point to a battery of the same corps that has lost some."},
		{Word: "exit", Form: "UNIT exit", Help: "Leave the map, where the scenario gives the unit an exit."},
		{Word: "appoint", Role: order.Answer, Subject: order.ByLeader, Takes: order.Units, Form: "LEADER appoint LEADER", Help: "In answer to a question: who follows a fallen leader."},
		{Word: "repl", Role: order.Answer, Subject: order.ByLeader, Form: "LEADER repl", Help: "In answer to a question: a nameless replacement follows him."},
	}
}

func commandDecisions() []turn.Decision {
	autoOrAsk := []string{"auto", "ask"}
	return []turn.Decision{
		{Name: "command", Values: autoOrAsk, Whole: true, Help: "Whether you see the dice of your command phase before you send your moves."},
		{Name: "cannon", Title: "A loose cannon", Values: autoOrAsk, Whole: true, Help: "What an enemy leader does when he is a loose cannon."},
		{Name: "stoppage", Title: "An attack has stopped", Values: autoOrAsk, Whole: true, Help: "Where enemy units go that are still too near after their attack has stopped."},
		{Name: "successor", Title: "Who commands?", Values: autoOrAsk, Help: "Who follows a fallen leader, where there is a choice."},
		{Name: "release", Title: "Enter or wait?", Values: []string{"auto", "hold", "ask"}, Help: "Whether a force released under variable arrival enters at once."},
	}
}

package thunder

import (
	"adjutant/rules/internal/order"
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
	verb := func(word string, takes order.Takes, form, help string, also ...string) order.Verb {
		return order.Verb{Word: word, Also: also, Role: order.Mission, Takes: takes, Form: form, Help: help}
	}
	const route = order.Cells | order.Many | order.Maybe // so that "via" may follow
	return []order.Verb{
		verb("orders", order.Units|order.Many, "COMMANDER orders LEADER ORDER[, METHOD][, via PLACE][, start TIME]",
			"Send a formation order. It costs command points, takes time to arrive, and may be delayed or lost.", "order"),
		verb("initiative", 0, "LEADER initiative ORDER", "He rolls to give himself an order. On a 2 the enemy gives it instead."),
		verb(emergency, 0, "LEADER emergency retreat", "His force drops its orders and falls back at once, and loses stragglers."),
		verb(report, order.Units, "LEADER report UNIT", "His command marches to a friend, and waits there."),
		verb(camp, order.Cells, "LEADER camp PLACE", "His command marches there, and deploys off the road."),
		verb(written, route, "ORDER, written", "By aide, on paper: 5 points. This is the default."),
		verb(oral, route, "ORDER, oral", "By aide, by word of mouth: 3 points, and less sure.", "orally"),
		verb(inPerson, route, "ORDER, in person", "To a leader in the commander's hex: 3 points, at once, and surer.", "in person"),
		verb(complexType, route, "ORDER, complex", "Pay for a complex order, so that its troops may close with the enemy near its goal."),
		verb("start", order.Words|route&^order.Maybe, "ORDER, start TIME", "The order waits until then.", "starting"),
		verb("when", order.Units|route&^order.Maybe, "ORDER, when UNIT", "The order waits until small arms have fired on that friend, or on his command."),
		verb("within", order.Words|order.Cells|order.Many, "ORDER, within N PLACE", "The order's boundary: its troops keep within N hexes of that."),
		verb("post", order.Cells, "ORDER, post PLACE", "Where the corps headquarters is to stand."),
		verb("assign", order.Units, "ORDER, assign LEADER ORDER", "A clause of a corps order, which gives one of its divisions a goal."),
		verb("attach", order.Units, "UNIT attach LEADER", "Put a battery, a cavalry brigade or a division under another leader."),
		verb("enter", order.Words|order.Maybe, "LEADER enter LETTER[, ORDER]", "Before play, where an option allows: plot his force's entry."),
	}
}

// commandVerbs are the other words that the chain of command needs.
func commandVerbs() []order.Verb {
	return []order.Verb{
		turn.UnaidedVerb(),
		{Word: "place", Takes: order.Cells | order.Maybe, Form: "UNIT place [HEX][, FORMATION][, face NE]", Help: "Before play: change the staff's set-up."},
		{Word: "lend", Takes: order.Units, Form: "BATTERY lend BATTERY", Help: "Before play: move a gun point to a battery of the same corps that has lost some."},
		{Word: "exit", Form: "UNIT exit", Help: "Leave the map, where the scenario gives the unit an exit."},
		{Word: "appoint", Role: order.Answer, Takes: order.Units, Form: "LEADER appoint LEADER", Help: "In answer to a question: who follows a fallen leader."},
		{Word: "repl", Role: order.Answer, Form: "LEADER repl", Help: "In answer to a question: a nameless replacement follows him."},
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

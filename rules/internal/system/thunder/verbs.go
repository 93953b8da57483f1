package thunder

import (
	"slices"

	"adjutant/rules/internal/order"
	"adjutant/rules/internal/system/thunder/charts"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

func verbs() []order.Verb {
	plain := func(word, help string, also ...string) order.Verb {
		return order.Verb{Word: word, Also: also, Form: "UNIT " + word, Help: help}
	}
	return slices.Concat([]order.Verb{
		{
			Word: "move", Takes: order.Goal | order.Many, Form: "UNIT move HEX...",
			Help: "Go by the cheapest legal path; more hexes are waypoints. A place stands for its labelled hex, and a friend for his.",
		},
		{
			Word: "fire", Also: []string{"shoot"}, Takes: order.Goal, Attacks: true, Form: "UNIT fire ENEMY",
			Help: "Fire after all moves and the enemy's fire. Units that name one hex combine; guns may name a battery beneath troops.",
		},
		{
			Word: "melee", Also: []string{"charge"}, Takes: order.Goal, Attacks: true, LeaderJoins: true, Form: "UNIT melee ENEMY",
			Help: "Close combat with an adjacent enemy, for his hex's cost and 1 MP. The unit may move and melee again afterwards.",
		},
		plain("advance", "Adds nothing here, since the winner of a close combat always takes the hex."),
		tactics.FaceVerb(),
		plain("column", "Infantry forms column, for 1 MP: quick on roads, but it cannot fire, and suffers if shot at."),
		plain("line", "Infantry forms line, for 1 MP."),
		plain("limber", "Guns hitch up to move, for 3 MP."),
		plain("unlimber", "Guns make ready to fire, for 3 MP."),
		plain("mount", "Cavalry mounts, for 1 of its 6 MP on foot."),
		plain("dismount", "Cavalry dismounts to fight, for 2 of its 12 MP."),
		plain("hasten", "A column gains 2 MP, for a straggler check; written twice, 4 MP and a heavy check too. Alone, it hastens the staff's move.", "force march", "forced march"),
		plain("hold", "Do nothing: no move, no turn and no fire, whatever its formation order says. The rules may still move it.", "hold position"),
		{Word: "extend", Takes: order.Cells | order.Many, Form: "BRIGADE extend HEX [HEX]", Help: "Put out an extension, which takes a share of its fire and follows it about."},
		plain("rejoin", "An extension closes on its brigade; said to the brigade, all do."),
		{Word: "detach", Takes: order.Words | order.Cells | order.Many, Form: "BATTERY detach 2|3 [HEX]", Help: "Shed some gun points, and limber and move them if you name a hex."},
		{Word: "merge", Takes: order.Units, Form: "DETACHMENT merge BATTERY", Help: "Join a battery in the same hex, up to 5 gun points."},
		{Word: "top", Also: []string{"on top"}, Takes: order.Units | order.Maybe, Bare: true, Form: "UNIT top", Help: "Go on top of the stack, to fire first and be hit first."},
		{Word: "rebuild", Role: order.Sheet, Takes: order.Goal | order.Many, Form: "rebuild BRIGADE HEX", Help: "On the hour, gather a destroyed brigade's stragglers in an empty hex."},
		{Word: "lose", Role: order.Answer, Takes: order.Units, Form: "UNIT lose BATTERY", Help: "In answer to a question: which battery bears a loss."},
		{Word: "leave", Role: order.Answer, Takes: order.Cells, Form: "UNIT leave HEX", Help: "In answer to a question: which hex a thinned brigade gives up."},
		tactics.JoinVerb(),
	}, tactics.RetreatVerbs())
}

func decisions() []turn.Decision {
	choice := func(name, title, help string, more ...string) turn.Decision {
		return turn.Decision{Name: name, Title: title, Help: help, Values: append([]string{"auto", "ask"}, more...)}
	}
	return []turn.Decision{
		tactics.HandshakeDecision(),
		tactics.FireDecision(),
		{Name: "volley", Values: []string{"auto", "hold"}, Help: "Whether troops with no order to fire, or whose target has gone, fire at the nearest enemy in your own turn."},
		choice("react", "A free shot", "Whether a unit fires at an enemy who retreats or changes formation before it; on auto it does (C-15.0a, C-15.0b, C-15.0d).", "hold"),
		choice("deploy", "Form line?", "Whether a column or horsemen form line when shot at; on auto, if the firer is within 2 hexes (C-11.3).", "always", "never"),
		choice("facing", "Which way to face?", "On auto a stack that you have not turned faces the enemy; with ask you choose after retreats and close combats (C-13.1).", "keep"),
		choice("stack", "Who goes on top?", "The order of a stack after a close combat; on auto it is kept (C-13.1)."),
		choice("ground", "Stand or retreat?", "Whether troops with guns or cover take a retreat of one hex, and guns follow a broken line (C-24.2.3, C-17.2b).", "stand", "retreat"),
		tactics.PathDecision("Where a retreat ends (C-5.2.1)."),
		choice("meet", "Join or make way?", "What a unit does when a retreat comes through it; on auto it joins if that does it no harm (C-24.3b).", "join", "aside"),
		choice("baggage", "Go or stay?", "Whether a headquarters or a wagon goes with a retreat; on auto it does.", "go", "stay"),
		choice("battery", "Which battery?", "Which battery in a stack bears a loss; on auto the topmost (C-26.2)."),
		choice("extension", "Which hex?", "Which hex a thinned brigade gives up; on auto that farthest from its leader (C-17.2d)."),
		tactics.JoinDecision(),
		turn.PauseDecision("exploit", "close combat, while you can still move (C-23.1d)"),
		turn.PauseDecision("targets", "movement and defensive fire (C-8.1d)"),
	}
}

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
		{Word: "lend", Takes: order.Units | order.Many, Form: "BATTERY lend BATTERY...", Help: "Before play: move a gun point to each battery named, of the same corps, that has lost some. Name one twice for two."},
		{Word: "exit", Form: "UNIT exit", Help: "Leave the map, where the scenario gives the unit an exit."},
		{Word: "appoint", Role: order.Answer, Subject: order.ByLeader, Takes: order.Units, Form: "LEADER appoint LEADER", Help: "In answer to a question: who follows a fallen leader."},
		{Word: "repl", Role: order.Answer, Subject: order.ByLeader, Form: "LEADER repl", Help: "In answer to a question: a nameless replacement follows him."},
	}
}

func commandDecisions() []turn.Decision {
	autoOrAsk := []string{"auto", "ask"}
	return []turn.Decision{
		{Name: "command", Values: autoOrAsk, SideOnly: true, Help: "Whether you see the dice of your command phase before you send your moves."},
		{Name: "cannon", Title: "A loose cannon", Values: autoOrAsk, SideOnly: true, Help: "What an enemy leader does when he is a loose cannon."},
		{Name: "stoppage", Title: "An attack has stopped", Values: autoOrAsk, SideOnly: true, Help: "Where enemy units go that are still too near after their attack has stopped."},
		{Name: "successor", Title: "Who commands?", Values: autoOrAsk, Help: "Who follows a fallen leader, where there is a choice."},
		{Name: "release", Title: "Enter or wait?", Values: []string{"auto", "hold", "ask"}, Help: "Whether a force released under variable arrival enters at once."},
	}
}

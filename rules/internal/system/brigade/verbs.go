package brigade

import (
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

func verbs() []order.Verb {
	plain := func(word, help string, also ...string) order.Verb {
		return order.Verb{Word: word, Also: also, Form: "UNIT " + word, Help: help}
	}
	answer := func(word, help string) order.Verb {
		return order.Verb{Word: word, Role: order.Answer, Form: "UNIT " + word, Help: "In answer to a question: " + help}
	}
	return []order.Verb{
		{
			Word: "move", Takes: order.Goal | order.Many, Form: "UNIT move HEX...",
			Help: "Go by the cheapest legal path; more hexes are waypoints. A place stands for its labelled hex, and a friend for his.",
		},
		{
			Word: "fire", Also: []string{"shoot"}, Takes: order.Goal, Attacks: true, Form: "UNIT fire ENEMY",
			Help: "Guns fire before movement, and then cannot move; others after it. Units that name one target combine.",
		},
		{Word: "melee", Takes: order.Goal, Attacks: true, Form: "UNIT melee ENEMY", Help: "Close with an adjacent enemy, who may retreat or else fires first."},
		{Word: "advance", Takes: order.Cells | order.Maybe, Bare: true, Form: "UNIT fire ENEMY, advance", Help: "Take the hex if this unit's fire or melee empties it."},
		plain("column", "Infantry forms column, for 2 MP: quick on roads, but it cannot fire or go next to the enemy."),
		plain("line", "Infantry forms line, for 2 MP."),
		plain("limber", "Guns hitch up to move, for 2 MP."),
		plain("unlimber", "Guns make ready to fire, for 2 MP."),
		plain("mount", "Cavalry mounts, for 2 MP, and then has 3 left."),
		plain("dismount", "Cavalry dismounts to fight, for 2 MP, and its move ends."),
		plain("build", "Spend the turn on breastworks, if the scenario has them.", "build breastworks"),
		plain("hold", "Do nothing, whatever its formation order says. A reinforcement stays off the map.", "hold position"),
		tactics.JoinVerb(),
		answer("reroll", "spend the Tide of Battle on this roll."),
		answer("keep", "let this roll stand."),
	}
}

func decisions() []turn.Decision {
	return []turn.Decision{
		tactics.HandshakeDecision(),
		tactics.FireDecision(),
		tactics.PathDecision("Where a retreat or a rout ends (B-10.7a, B-10.7e)."),
		tactics.JoinDecision(),
		{
			Name: "advance", Title: "Advance?", Values: []string{"auto", "ask", "always", "never"},
			Help: "Whether a unit takes a hex that it has emptied; on auto, only if its order says advance (B-12.0).",
		},
		{
			Name: "pursue", Title: "Pursue?", Values: []string{"auto", "ask", "always", "never"},
			Help: "Whether a unit goes a hex further after a defender who fled its melee; on auto, if its order says advance and it is safe (B-11.0d).",
		},
		{
			Name: "tide", Title: "Reroll?", Values: []string{"auto", "ask", "never"},
			Help: "When to spend the Tide of Battle; on auto, to save a strong unit from rout or a heavy volley from missing (B-15.0a).",
		},
		turn.PauseDecision("moves", "artillery (B-7.6)"),
		turn.PauseDecision("targets", "movement and defensive fire (B-10.3)"),
		turn.PauseDecision("melees", "fire (B-11.0a)"),
	}
}

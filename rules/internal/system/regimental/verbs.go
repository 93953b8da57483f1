package regimental

import (
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

func verbs() []order.Verb {
	change := func(word, help string) order.Verb {
		return order.Verb{Word: word, Form: "UNIT " + word, Help: help + " It takes 3 MP."}
	}
	return []order.Verb{
		{
			Word: "move", Takes: order.Goal | order.Many, Form: "UNIT move HEX...",
			Help: "Go by the cheapest legal path, through any more hexes as waypoints. A line keeps its facing, and a column faces the way it went.",
		},
		tactics.FaceVerb(),
		{Word: "fire", Also: []string{"shoot"}, Takes: order.Goal, Attacks: true, Form: "UNIT fire ENEMY", Help: "Fire after moving, at an enemy ahead. Units that name one target combine."},
		{Word: "melee", Takes: order.Goal, Attacks: true, Form: "UNIT melee ENEMY", Help: "Charge all who are in one of the three hexes ahead. Units that name one hex combine."},
		{Word: "advance", Form: "UNIT melee ENEMY, advance", Help: "Take the hex if the melee empties it."},
		change("column", "Infantry forms column, to use roads; it cannot fire."),
		change("line", "Infantry forms line."),
		change("limber", "Guns hitch up to move."),
		change("unlimber", "Guns make ready to fire."),
		change("mount", "Cavalry mounts; it cannot fire."),
		change("dismount", "Cavalry gets down to fight on foot."),
		{Word: "hold", Also: []string{"hold position"}, Form: "UNIT hold", Help: "Stay put, whatever its formation order says. A reinforcement waits off the map."},
		tactics.JoinVerb(),
	}
}

func decisions() []turn.Decision {
	return []turn.Decision{
		tactics.HandshakeDecision(), tactics.FireDecision(), tactics.JoinDecision(),
		tactics.PathDecision("Where a rout or a retreat from a melee ends (R-6.3, R-7.3)."),
		turn.PauseDecision("moves", "scouting"),
		turn.PauseDecision("targets", "movement and defensive fire"),
		turn.PauseDecision("melees", "fire"),
	}
}

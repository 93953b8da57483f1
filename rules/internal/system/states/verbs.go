package states

import (
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

func verbs() []order.Verb {
	return []order.Verb{
		{
			Word: "move", Also: []string{"go", "advance"}, Takes: order.Goal | order.Many, Form: "UNIT move AREA...",
			Help: "Go there by the shortest legal way; more areas are waypoints, and a friend's name stands for his area.",
		},
		{
			Word: "assault", Also: []string{"melee"}, Takes: order.Goal, Attacks: true, Form: "UNIT assault ENEMY|AREA",
			Help: "Infantry attacks a neighbouring area, after its move. Units of one formation that name one target combine.",
		},
		{
			Word: "bombard", Also: []string{"fire", "shell"}, Takes: order.Goal, Attacks: true, Form: "UNIT bombard ENEMY|AREA",
			Help: "Artillery fires, instead of moving, for a point of ammunition.",
		},
		{Word: "charge", Takes: order.Goal, Attacks: true, Form: "UNIT charge ENEMY|AREA", Help: "Cavalry attacks across one clear area, instead of moving."},
		{Word: "face", Also: []string{"facing"}, Takes: order.Goal, Form: "UNIT face AREA|ENEMY", Help: "How infantry ends its move. Otherwise it faces its target, or the nearest enemy."},
		{Word: "hold", Also: []string{"hold position"}, Form: "UNIT hold", Help: "Stay put, whatever its formation order says; or stay off the map."},
		{
			Word: "activate", Role: order.Sheet, Takes: order.Units | order.Many, Form: "activate LEADER, LEADER...",
			Help: "Which formations act first. The rest follow in the order of their lines.",
		},
		{Word: "reply", Role: order.Answer, Takes: order.Goal, Form: "UNIT reply ENEMY", Help: "In answer to a question: at which attacker it fires."},
		tactics.JoinVerb(),
	}
}

func decisions() []turn.Decision {
	return []turn.Decision{
		{
			Name: "activation", Title: "Your activation", Values: []string{"auto", "ask"}, SideOnly: true,
			Help: "With ask, you write before each of your activations, and again after its charges and bombardments.",
		},
		{
			Name: "retreat", Title: "Retreat or stand?", Values: []string{"auto", "ask", "always", "never"},
			Help: "Whether infantry that is hit in an assault retreats to avoid one hit. With auto it does, unless it can hold an objective.",
		},
		{Name: "fire", Title: "At whom?", Values: []string{"auto", "ask"}, Help: "At which of several attackers a unit fires, in an assault or a charge. With auto, the weakest."},
		tactics.JoinDecision(),
	}
}

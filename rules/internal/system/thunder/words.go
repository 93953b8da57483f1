package thunder

import (
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/turn"
)

func verbs() []order.Verb {
	return []order.Verb{
		{Word: "move", Takes: order.Goal | order.Many, Form: "UNIT move HEX...", Help: "Go by the cheapest legal path; more hexes are waypoints."},
		{Word: "hold", Form: "UNIT hold", Help: "Do nothing."},
	}
}

func decisions() []turn.Decision {
	return []turn.Decision{
		turn.FireDecision(), turn.JoinDecision(),
		{Name: "volley", Values: []string{"auto", "hold"}, Help: "Whether troops with no order to fire do so in your own turn."},
	}
}

package tactics

import (
	"fmt"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/turn"
)

// Overrun marks the lone enemy leaders on or next to a combat unit's path. Displace moves them later,
// when their owner can be asked. The delay changes nothing, since none of his units can move in between.
func Overrun(g *turn.Game, u *army.Unit, path []field.Cell) {
	if !u.IsCombatUnit() {
		return
	}
	mark := func(c field.Cell) {
		for leader := range g.In(c) {
			if leader.Side != u.Side && !g.Holds(leader.Side, c) {
				leader.Marks |= army.Overrun
			}
		}
	}
	for _, c := range path {
		mark(c)
		for _, l := range g.Field.Links(c) {
			mark(l.To)
		}
	}
}

// DisplaceLoneLeaders displaces a side's leaders from a cell if the side has no combat unit left there.
func DisplaceLoneLeaders(g *turn.Game, side core.Side, c field.Cell) {
	if leaders := LeadersIn(g, side, c); len(leaders) > 0 && !g.Holds(side, c) {
		for _, leader := range leaders {
			leader.Marks |= army.Overrun
		}
		g.Push(Displace{side})
	}
}

// Displace is the step that sends a side's overrun leaders to their nearest units.
type Displace struct {
	Side core.Side `json:"side"`
}

// Run implements Step.
func (d Displace) Run(g *turn.Game) {
	var questions []turn.Question
	var lost []*army.Unit
	for leader := range g.Active(d.Side) {
		if !leader.Is(army.Overrun) {
			continue
		}
		if friends := nearestFriends(g, leader); friends != nil {
			questions = append(questions, JoinQuestion(g, leader, friends, g.Cite.LoneLeader, "He is alone in the face of the enemy."))
		} else {
			lost = append(lost, leader)
		}
	}
	answers, ok := g.Ask(questions...)
	if !ok {
		return
	}
	for _, a := range answers {
		if leader, friend := g.Unit(a.For), g.Unit(a.Unit); hasRoomWith(g, leader, friend) {
			Join(g, leader, friend, g.Cite.LoneLeader)
		} else { // another has just taken the room
			g.Push(d)
		}
	}
	for _, leader := range lost {
		g.EmitOf(core.EventLeader, g.Cite.LoneLeader, leader, leader.Name+" has no unit left to join, and leaves the field.")
		leader.Marks &^= army.Overrun
		g.Remove(leader, army.Departed)
	}
}

// hasRoomWith reports whether a displaced piece fits where a friend stands. Only a headquarters can need room.
func hasRoomWith(g *turn.Game, piece, friend *army.Unit) bool {
	return piece.Kind != army.HQ || g.System.Fits(g, piece, friend.At)
}

// nearestFriends returns the nearest combat units that a leader can join. If any is of his own command, such a unit comes first.
func nearestFriends(g *turn.Game, leader *army.Unit) []*army.Unit {
	var friends []*army.Unit
	least := field.Far
	for u := range g.CombatUnits(leader.Side) {
		switch d := g.Field.Distance(leader.At, u.At); {
		case d > least || !hasRoomWith(g, leader, u):
		case d < least:
			friends, least = []*army.Unit{u}, d
		case d == least && g.ServesUnder(u, leader.ID) && !g.ServesUnder(friends[0], leader.ID):
			friends = slices.Insert(friends, 0, u)
		case d == least:
			friends = append(friends, u)
		}
	}
	return friends
}

// JoinQuestion makes the question of which unit a leader goes to. The sentence cause says why; the staff picks the first.
func JoinQuestion(g *turn.Game, leader *army.Unit, friends []*army.Unit, rule, cause string) turn.Question {
	q := turn.Question{Side: leader.Side, Kind: "leader", Unit: leader.ID, Rule: rule, Text: func() string {
		return fmt.Sprintf("%s is in %s. %s He may join %s.", leader.Name, g.Field.Name(leader.At), cause, core.List(army.Names(friends), "or"))
	}}
	for _, u := range friends {
		q.Choices = append(q.Choices, turn.Choice{Verb: "join", Unit: u.ID})
	}
	return q
}

// Join moves a leader to a unit's cell, and emits an event that cites rule.
func Join(g *turn.Game, leader, u *army.Unit, rule string) {
	leader.Marks &^= army.Overrun
	g.Place(leader, u.At)
	event := g.EventOf(core.EventLeader, rule, leader, leader.Name+" rides to "+u.Name+" in "+g.Field.Name(u.At)+".")
	event.Routine = true
	g.Emit(event)
}

// LeadersIn returns a side's pieces in a cell that are not combat units.
func LeadersIn(g *turn.Game, side core.Side, c field.Cell) []*army.Unit {
	return slices.DeleteFunc(slices.Collect(g.In(c)), func(u *army.Unit) bool { return u.IsCombatUnit() || u.Side != side })
}

// JoinVerb is the answer that sends a leader to a unit. A system that displaces leaders must list it and JoinDecision.
func JoinVerb() order.Verb {
	return order.Verb{Word: "join", Role: order.Answer, Subject: order.ByLeader, Takes: order.Goal, Form: "LEADER join UNIT", Help: "In answer to a question: where a leader goes."}
}

// JoinDecision is the standing order for the question of which unit a leader joins.
func JoinDecision() turn.Decision {
	return turn.Decision{Name: "leader", Title: "Where does he go?", Values: []string{"auto", "ask"}, Help: "Which unit a leader joins when he must move."}
}

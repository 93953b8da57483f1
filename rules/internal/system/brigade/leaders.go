package brigade

import (
	"fmt"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/turn"
)

// checkLeaders makes each leader with a unit check (B-13.1a).
func (b battle) checkLeaders(u *army.Unit) {
	leaders := b.leadersIn(u.Side, u.At)
	if len(leaders) > 0 {
		b.Push(displace{u.Side})
	}
	for _, leader := range slices.Backward(leaders) {
		b.Push(leaderCheck{leader.ID})
	}
}

// leaderCheck is the roll for a leader's life (B-13.1b).
type leaderCheck struct {
	Leader army.ID `json:"leader"`
}

func (c leaderCheck) Run(g *turn.Game) {
	leader := g.Unit(c.Leader)
	if !leader.Active() {
		return
	}
	roll := g.Roll(10)
	event := core.Event{
		Kind: core.EventLeader, Rule: "B-13.1b", Side: leader.Side, Units: []string{leader.Name}, To: g.Field.Name(leader.At),
		Dice: []int{roll}, Working: fmt.Sprintf("falls on 7 or more, roll %d", roll), Text: leader.Name + " is unhurt.",
	}
	if roll >= 7 {
		leader.Marks |= army.Repl
		on(g).markers().LeadersLost[leader.Side.Index()]++
		event.Text, event.Loss = leader.Name+" falls, and a replacement takes over his command.", 1
	}
	g.Tell(event)
	leader.Marks.Set(army.Overrun, !g.Holds(leader.Side, leader.At))
}

// overrun marks the lone enemy leaders that a combat unit has come next to
// (B-13.2). They are moved when it is safe to ask their owner; their side's
// units cannot have moved in between.
func (b battle) overrun(u *army.Unit, path []field.Cell) {
	if !u.Fights() {
		return
	}
	mark := func(c field.Cell) {
		for leader := range b.In(c) {
			if leader.Side != u.Side && !b.Holds(leader.Side, c) {
				leader.Marks |= army.Overrun
			}
		}
	}
	for _, c := range path {
		mark(c)
		for _, l := range b.Field.Links(c) {
			mark(l.To)
		}
	}
}

// displace sends a side's overrun leaders to their nearest units (B-13.1b, B-13.2).
type displace phase

func (d displace) Run(g *turn.Game) {
	b := on(g)
	var questions []turn.Question
	var lost []*army.Unit
	for leader := range g.Active(d.Side) {
		if !leader.Is(army.Overrun) {
			continue
		}
		if friends := b.nearestFriends(leader); friends != nil {
			questions = append(questions, b.whomToJoin(leader, friends, "B-13.2", "He is alone in the face of the enemy."))
		} else {
			lost = append(lost, leader)
		}
	}
	answers, ok := g.Ask(questions...)
	if !ok {
		return
	}
	for _, a := range answers {
		b.join(g.Unit(a.For), g.Unit(a.Unit), true)
	}
	for _, leader := range lost {
		b.tell(core.EventLeader, "B-13.2", leader, leader.Name+" has no unit left to join, and leaves the field.")
		leader.Marks &^= army.Overrun
		g.Remove(leader, army.Departed)
	}
}

// nearestFriends returns the combat units nearest to a leader, those of his own command first.
func (b battle) nearestFriends(leader *army.Unit) []*army.Unit {
	var friends []*army.Unit
	least := field.Far
	for u := range b.Fighting(leader.Side) {
		switch d := b.Field.Distance(leader.At, u.At); {
		case d < least:
			friends, least = []*army.Unit{u}, d
		case d == least && b.Serves(u, leader.ID) && !b.Serves(friends[0], leader.ID):
			friends = slices.Insert(friends, 0, u)
		case d == least:
			friends = append(friends, u)
		}
	}
	return friends
}

func (b battle) whomToJoin(leader *army.Unit, friends []*army.Unit, rule, cause string) turn.Question {
	q := turn.Question{Side: leader.Side, Kind: "leader", Unit: leader.ID, Rule: rule, Text: func() string {
		return fmt.Sprintf("%s is in %s. %s He may join %s.", leader.Name, b.Field.Name(leader.At), cause, core.List(army.Names(friends), "or"))
	}}
	for _, u := range friends {
		q.Choices = append(q.Choices, turn.Choice{Verb: "join", Unit: u.ID})
	}
	return q
}

// join puts a leader with a unit.
func (b battle) join(leader, u *army.Unit, tell bool) {
	rule := "B-10.7d"
	if leader.Is(army.Overrun) {
		rule = "B-13.2"
	}
	leader.Marks &^= army.Overrun
	if b.Place(leader, u.At); tell {
		b.tell(core.EventLeader, rule, leader, leader.Name+" rides to "+u.Name+" in "+b.Field.Name(u.At)+".")
	}
}

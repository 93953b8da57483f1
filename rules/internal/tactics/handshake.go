package tactics

import (
	"cmp"
	"fmt"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/terrain"
	"adjutant/rules/internal/turn"
)

// MayClose refuses a melee, citing rule, unless the two hexes are adjacent and no prohibited terrain lies between them.
func MayClose(g *turn.Game, u, target *army.Unit, rule string, chart *terrain.Chart) *core.Refusal {
	if distance := g.Field.Distance(u.At, target.At); distance > 1 {
		return core.Refuse(rule, "%s is %d hexes from %s, and a melee needs them side by side", target.Name, distance, u.Name).Try("Move next to it first.")
	}
	if !chart.Open(g.Field, u.At, target.At) {
		return core.Refuse(rule, "prohibited terrain lies between %s and %s", u.Name, target.Name).Try("Fire instead.")
	}
	return nil
}

// HandshakeDecision is the standing order that Handshake obeys. A system that calls Handshake must list it.
func HandshakeDecision() turn.Decision {
	return turn.Decision{
		Name: "rbm", Title: "Retreat or stand?", Values: []string{"ask", "always", "never", "auto"},
		Help: "Whether a unit that is about to be meleed retreats first.",
	}
}

// RetreatVerbs are the answers to a Handshake.
func RetreatVerbs() []order.Verb {
	return []order.Verb{
		{
			Word: "retreat", Also: []string{"fall back"}, Role: order.Answer, Takes: order.Cells | order.Maybe,
			Form: "UNIT retreat [HEX]", Help: "In answer to a question: give ground, to that place or the best one.",
		},
		{Word: "stand", Also: []string{"stand fast", "stay"}, Role: order.Answer, Form: "UNIT stand", Help: "In answer to a question: stay where it is."},
	}
}

// Handshake asks the defender about all declared melees in one prompt, and pushes the steps
// that his answers call for: any requests to surrender, then the deferred retreats, then each other retreat or fight.
// Since it asks, the calling step must not have rolled, emitted or pushed.
func Handshake(g *turn.Game, melees []turn.Melee) {
	questions := make([]turn.Question, len(melees))
	for i := range melees {
		for _, o := range g.House {
			if o.BeforeMelee != nil {
				o.BeforeMelee(g, &melees[i])
			}
		}
		questions[i] = meleeQuestion(g, &melees[i])
	}
	answers, ok := g.Ask(questions...)
	if !ok {
		return
	}
	var deferred, steps []turn.Step
	var surrendering []army.ID
	var surrenderStep func([]army.ID) turn.Step
	for i, a := range answers {
		c := melees[i]
		switch {
		case a.Verb != "retreat":
			steps = append(steps, c.Stand)
		case c.Deferred:
			deferred, steps = append(deferred, c.Retreat(a.Cell)), append(steps, cmp.Or(c.Reoffer, c.Stand))
		default:
			steps = append(steps, c.Retreat(a.Cell))
		}
		switch {
		case !a.Prefaced || c.Surrender == nil:
		case c.Scored && a.Verb != "retreat":
			steps = append(steps, c.Surrender([]army.ID{a.For}))
		default:
			surrendering, surrenderStep = append(surrendering, a.For), c.Surrender
		}
	}
	if g.Push(append(deferred, steps...)...); surrendering != nil {
		g.Push(surrenderStep(surrendering))
	}
}

func meleeQuestion(g *turn.Game, c *turn.Melee) turn.Question {
	q := turn.Question{
		Side: c.Defender.Side, Kind: cmp.Or(c.Decision, "rbm"), Unit: c.Defender.ID, Rule: c.Rule, Fallback: len(c.Paths), Threat: c.Attacker.ID,
		Choices: append(RetreatChoices(c.Paths, "always"), turn.Choice{Verb: "stand", When: "never"}),
		Barred:  map[string]*core.Refusal{}, Text: func() string { return describeMelee(g, c) },
	}
	if q.Rule == "" && len(c.Denied) > 0 {
		q.Rule = c.Denied[0].Rule
	}
	if c.Stand == nil {
		q.Choices, q.Fallback, q.Barred["stand"] = q.Choices[:len(c.Paths)], 0, c.Denied[0]
	}
	if !c.StaffRetreats {
		q.Best = q.Fallback
	}
	if len(c.Paths) == 0 && len(c.Denied) > 0 {
		why := *c.Denied[0]
		q.Barred["retreat"] = why.Try(`Write "%s stand".`, c.Defender.Name)
	}
	if c.Surrender != nil {
		q.Preface, q.Aside = "surrender", c.Secret && g.OwnStanding(q.Side, q.Unit, q.Kind) != "ask"
	} else {
		q.Barred["surrender"] = c.NoSurrender
	}
	return q
}

func describeMelee(g *turn.Game, c *turn.Melee) string {
	var attackers []string
	for _, u := range c.AllAttackers() {
		attackers = append(attackers, u.Name+" in "+g.Field.Name(u.At))
	}
	sentences := []string{
		cmp.Or(c.Threat, fmt.Sprintf("%s %s about to melee %s in %s.",
			core.List(attackers, "and"), core.Plural(len(attackers), "is", "are"), c.Defender.Name, g.Field.Name(c.Defender.At))),
		c.Odds(),
	}
	for _, why := range c.Denied {
		sentences = append(sentences, why.Reason())
	}
	if len(c.Paths) > 0 {
		sentences = append(sentences, fmt.Sprintf("%s may retreat %s (%s). It would go to %s.", c.Defender.Name, c.Terms, c.Rule, DescribeRetreats(g, c.Paths)))
	}
	if c.Surrender != nil {
		sentences = append(sentences, "It may ask to surrender (H-XI.1).")
	}
	return strings.Join(sentences, " ")
}

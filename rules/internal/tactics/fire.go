package tactics

import (
	"fmt"
	"iter"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/turn"
)

// Volley is the fire of any number of units at one target.
type Volley struct {
	Firers []army.ID `json:"firers"`
	Target army.ID   `json:"target"`
}

func addFirer(volleys []Volley, firer, target army.ID) []Volley {
	i := slices.IndexFunc(volleys, func(v Volley) bool { return v.Target == target })
	if i < 0 {
		i, volleys = len(volleys), append(volleys, Volley{Target: target})
	}
	volleys[i].Firers = append(volleys[i].Firers, firer)
	return volleys
}

// DeclareFire is Declare for the verb "fire".
func DeclareFire(
	g *turn.Game, orders iter.Seq2[*army.Unit, []order.Step], once string,
	may func(u, target *army.Unit) *core.Refusal, other func(u *army.Unit, s order.Step, fires bool),
) []Volley {
	return Declare(g, "fire", orders, once, may, other)
}

// Declare gathers a phase's orders with an attacking verb into one volley for each target, and
// skips those that may refuses. A unit's second attack is refused under the rule id once. A step
// with any other verb is passed to other, along with whether its unit was also ordered to attack.
func Declare(
	g *turn.Game, verb string, orders iter.Seq2[*army.Unit, []order.Step], once string,
	may func(u, target *army.Unit) *core.Refusal, other func(u *army.Unit, s order.Step, fires bool),
) []Volley {
	var volleys []Volley
	for u, steps := range orders {
		fired := false
		for _, s := range steps {
			if s.Verb != verb {
				other(u, s, order.Says(steps, verb))
				continue
			}
			target, why := Target(g, u, s)
			if turn.IsFire(g, verb) && g.Sheet(u.Side).Says(u, turn.HoldFire) {
				why = core.Refuse("", "%s cannot both hold fire and %s", u.Name, verb).Try("Choose one.")
			} else if why == nil {
				why = may(u, target)
			}
			if why == nil && fired {
				why = core.Refuse(once, "%s can %s only once in a phase", u.Name, verb).Try("Choose one target.")
			}
			if why != nil {
				g.Skip(u, s, why)
				continue
			}
			fired, volleys = true, addFirer(volleys, u.ID, target.ID)
			g.House.Attacked(g, u, target, false)
		}
	}
	return volleys
}

// OtherTargets returns the hint for a refused shot: a sentence that names what the unit could fire at instead.
func OtherTargets(g *turn.Game, u *army.Unit, targets []*army.Unit) string {
	if len(targets) == 0 {
		return "From " + g.Field.Name(u.At) + " it has no target; move it first."
	}
	return "From " + g.Field.Name(u.At) + " it can fire at " + core.List(army.Names(targets), "or") + "."
}

// FireDecision is the standing order that DefensiveFire obeys.
func FireDecision() turn.Decision {
	return turn.Decision{Name: "fire", Title: "Defensive fire", Values: []string{"auto", "ask", "hold"}, Help: "At whom a unit fires in the enemy's turn."}
}

// DefensiveFire asks which target each of a side's units fires at, and returns the volleys. It returns none if the
// step must wait. The staff picks the target of the greatest worth, and holds fire if that worth is below zero.
func DefensiveFire(g *turn.Game, side core.Side, rule string, targets func(*army.Unit) []*army.Unit, worth func(u, target *army.Unit) int) []Volley {
	var questions []turn.Question
	for u := range g.CombatUnits(side) {
		enemies := targets(u)
		if len(enemies) == 0 {
			continue
		}
		q := turn.Question{Side: side, Kind: "fire", Unit: u.ID, Rule: rule, Best: len(enemies), Text: func() string {
			return fmt.Sprintf("%s in %s can fire at %s. Units that name one target combine.", u.Name, g.Field.Name(u.At), core.List(army.Names(enemies), "or"))
		}}
		best := -1
		for i, enemy := range enemies {
			q.Choices = append(q.Choices, turn.Choice{Verb: "fire", Unit: enemy.ID})
			if w := worth(u, enemy); w > best {
				q.Best, best = i, w
			}
		}
		q.Choices = append(q.Choices, turn.Choice{Verb: "hold", When: "hold"})
		questions = append(questions, q)
	}
	answers, _ := g.Ask(questions...)
	return declareAnswers(g, slices.DeleteFunc(slices.Clone(answers), func(a turn.Answer) bool { return a.Verb != "fire" }))
}

// declareAnswers gathers the shots of defensive fire into volleys. Under the house options one shot may open the way for
// another, or use it up, so it always takes the first that is legal by now.
func declareAnswers(g *turn.Game, shots []turn.Answer) []Volley {
	var volleys []Volley
	refusal := func(a turn.Answer) *core.Refusal { return g.House.MayFire(g, g.Unit(a.For), g.Unit(a.Unit)) }
	legal := func(a turn.Answer) bool { return refusal(a) == nil }
	for i := slices.IndexFunc(shots, legal); i >= 0; i = slices.IndexFunc(shots, legal) {
		volleys = addFirer(volleys, shots[i].For, shots[i].Unit)
		g.House.Attacked(g, g.Unit(shots[i].For), g.Unit(shots[i].Unit), false)
		shots = slices.Delete(shots, i, i+1)
	}
	for _, a := range shots {
		if u := g.Unit(a.For); g.Standing(u.Side, u.ID, "fire") == "ask" {
			g.Skip(u, order.Step{Verb: a.Verb, Units: []army.ID{a.Unit}}, refusal(a))
		}
	}
	return volleys
}

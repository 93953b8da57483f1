package order

import (
	"fmt"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/field"
)

// Condition is what follows "if", "unless", "when" or "until". Games store it, and it is never changed in place.
type Condition struct {
	Tests   []Test `json:"tests"`
	Any     bool   `json:"any,omitempty"`     // the tests are joined by "or", and not by "and"
	Unless  bool   `json:"unless,omitempty"`  // its step is done only if the tests fail
	Heading bool   `json:"heading,omitempty"` // it stood before the order, and so is on every step of the line
}

// Test is one fact that a condition asks about. Most compare a number with N.
type Test struct {
	Fact    Fact       `json:"fact"`
	Not     bool       `json:"not,omitempty"`
	Who     Party      `json:"who,omitzero"`
	Other   Party      `json:"other,omitzero"` // the far end of a distance, an objective, or the target of an attack
	Word    string     `json:"word,omitempty"` // a state, the verb of an attack, or a time as it was written
	Compare Comparison `json:"compare,omitempty"`
	N       int        `json:"n,omitempty"`
	Per     int        `json:"per,omitempty"` // 100 for a percentage, the second number of odds, and otherwise 0
}

// Fact is a kind of test. The values are stored.
type Fact string

// The facts.
const (
	State    Fact = "state"
	Strength Fact = "strength"
	Losses   Fact = "losses"
	Distance Fact = "distance" // to be at a place, or with a unit, is to be at a distance of 0
	Holder   Fact = "holder"
	Odds     Fact = "odds"
	Time     Fact = "time" // N is a turn
)

// Visible is the state of a piece that is on the map, where the side can see it.
const Visible = "visible"

// Party is a piece, any unit of a side, or some ground. The zero value is the piece that is given the order.
type Party struct {
	Unit    army.ID    `json:"unit,omitempty"`
	Command bool       `json:"command,omitempty"` // Unit is a leader, and stands for any of his combat units
	Group   string     `json:"group,omitempty"`   // Enemy or Friend
	Cell    field.Cell `json:"cell,omitempty"`
	Place   string     `json:"place,omitempty"` // the name of a place or of an objective
}

// The groups.
const (
	Enemy  = "enemy"
	Friend = "friend"
)

func (p Party) isGround() bool { return p.Cell != field.Nowhere || p.Place != "" }

// Comparison is one of <, <=, =, >= and >.
type Comparison string

// Holds reports whether a compares with b in this way.
func (c Comparison) Holds(a, b int) bool {
	return a < b && c[0] == '<' || a > b && c[0] == '>' || a == b && c[len(c)-1] == '='
}

var comparisonWords = map[Comparison]string{"<": "less than", "<=": "at most", "=": "exactly", ">=": "at least", ">": "more than"}

// Key is the same for a condition and its opposite, such as "if X", "unless X" and "if not X". Of two conditions with
// one key, those with the same sense hold together, and those with different senses never do.
func (c Condition) Key() (key string, sense bool) {
	if t := c.Tests[0]; len(c.Tests) == 1 {
		sense, t.Not = t.Not == c.Unless, false
		return fmt.Sprint(t), sense
	}
	return fmt.Sprint(c.Tests, c.Any), !c.Unless
}

// Excludes reports whether two steps have opposite conditions.
func Excludes(a, b Step) bool {
	for _, one := range a.If {
		for _, other := range b.If {
			key, sense := one.Key()
			if otherKey, otherSense := other.Key(); key == otherKey && sense != otherSense {
				return true
			}
		}
	}
	return false
}

// FormatCondition writes a condition, without the word that introduces it, so that Reader.Condition reads it back the same.
func (g *Grammar) FormatCondition(c Condition) string {
	texts, joint := make([]string, len(c.Tests)), " and "
	for i, t := range c.Tests {
		texts[i] = g.formatTest(t)
	}
	if c.Any {
		joint = " or "
	}
	return strings.Join(texts, joint)
}

// FormatClause is FormatCondition with "if" or "unless" before it.
func (g *Grammar) FormatClause(c Condition) string {
	if c.Unless {
		return "unless " + g.FormatCondition(c)
	}
	return "if " + g.FormatCondition(c)
}

func (g *Grammar) formatTest(t Test) string {
	who, other, not := g.formatParty(t.Who), g.formatParty(t.Other), ""
	if t.Not {
		not = "not "
	}
	amount := fmt.Sprint(not, comparisonWords[t.Compare], " ", t.N)
	if t.Fact == Odds {
		return fmt.Sprint("odds are ", amount, ":", t.Per)
	}
	if t.Per != 0 {
		amount += "%"
	}
	if who != "" && (t.Fact == Strength || t.Fact == Losses) {
		who += "'s"
	}
	text := who + " is " + not
	switch t.Fact {
	case Strength:
		text = who + " strength is " + amount
	case Losses:
		text = who + " losses are " + amount
	case Holder:
		text = other + " is " + not + "held by " + map[string]string{Enemy: "the enemy", Friend: "us"}[t.Who.Group]
	case Time:
		text = "it is " + not + fmt.Sprintf(map[Comparison]string{"<": "before %s", "<=": "%s or earlier", "=": "%s", ">=": "%s or later", ">": "after %s"}[t.Compare], t.Word)
	case Distance:
		text += g.formatDistance(t, other)
	default:
		text += strings.TrimSpace(army.Formation(t.Word).Phrase())
	}
	if !t.Not { // a test of the piece that is given the order needs no verb, but must not begin with "not"
		text = strings.TrimPrefix(text, " is")
	}
	return strings.TrimSpace(text)
}

func (g *Grammar) formatDistance(t Test, other string) string {
	link := func(word string) string {
		if other == "" {
			return ""
		}
		return " " + word + " " + other
	}
	switch {
	case t.Compare != "<=":
		return fmt.Sprint(comparisonWords[t.Compare], " ", t.N, " from ", other)
	case t.N == 0 && t.Other.isGround():
		return "at " + other
	case t.N == 0 && other != "":
		return "with " + other
	case t.N == 1:
		return "adjacent" + link("to")
	}
	return fmt.Sprint("within ", t.N, link("of"))
}

func (g *Grammar) formatParty(p Party) string {
	switch {
	case p.Command:
		return g.roster.Pieces[p.Unit].Name + "'s command"
	case p.Unit != army.Nobody:
		return g.roster.Pieces[p.Unit].Name
	case p.Cell != field.Nowhere:
		return g.field.Name(p.Cell)
	}
	return p.Group + p.Place
}

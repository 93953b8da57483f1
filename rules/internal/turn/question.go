package turn

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
)

// Question is a choice that the rules give the owner of Side in mid-turn.
type Question struct {
	Side    core.Side `json:"side"`
	Kind    string    `json:"kind"` // a Decision's Name
	Unit    army.ID   `json:"unit"` // whom the answer names
	Rule    string    `json:"rule"`
	Choices []Choice  `json:"choices"`
	Best    int       `json:"best"` // the staff's choice
	// Preface is a verb that may go before the choice: "surrender, else retreat".
	// It, or a Barred verb after "all", stands for the Fallback choice.
	Preface  string `json:"preface,omitempty"`
	Fallback int    `json:"fallback,omitempty"`
	// Aside is true if the Preface is by itself no reason to ask.
	Aside bool `json:"aside,omitempty"`
	// Threat is the enemy whose attack raises the question, if one does. The map shows it.
	Threat army.ID `json:"threat,omitempty"`
	// Routine is true if the first choice is to do nothing, and so not worth reporting.
	Routine bool `json:"-"`
	// Barred says why some verbs are no answer.
	Barred map[string]*core.Refusal `json:"barred,omitempty"`
	// Text words the question. It is called only if somebody is to read it.
	Text func() string `json:"-"`
}

// Choice is one legal answer. A player who gives only the verb gets the first choice that has it.
type Choice struct {
	Verb string     `json:"verb"`
	Cell field.Cell `json:"cell,omitempty"`
	Unit army.ID    `json:"unit,omitempty"`
	// When is the value of the standing order that picks this choice.
	When string `json:"when,omitempty"`
	// Detour, if positive, lets the answer dictate waypoints to the unit's own
	// edge that add at most so many cells to the way.
	Detour int `json:"detour,omitempty"`
}

// Answer is the choice made for one question.
type Answer struct {
	Choice
	For      army.ID      `json:"for"`
	Kind     string       `json:"kind"`
	Via      []field.Cell `json:"via,omitempty"`
	Prefaced bool         `json:"prefaced,omitempty"`
	ByStaff  bool         `json:"by_staff,omitempty"`
}

func (q Question) forced() bool { return len(q.Choices) == 1 && (q.Preface == "" || q.Aside) }

func (q Question) answer(i int) Answer {
	return Answer{Choice: q.Choices[i], For: q.Unit, Kind: q.Kind}
}

// spell writes an answer, without its preface, as a player would.
func (g *Game) spell(a Answer) string {
	step := order.Step{Verb: a.Verb, Via: a.Via}
	if a.Cell != field.Nowhere {
		step.Cells = []field.Cell{a.Cell}
	}
	if a.Unit != army.Nobody {
		step.Units = []army.ID{a.Unit}
	}
	return g.Grammar.Format(order.Order{Unit: a.For, Steps: []order.Step{step}})
}

// prefaced spells the answers that begin with a question's Preface.
func (g *Game) prefaced(q Question) []string {
	lines := []string{g.Unit(q.Unit).Name + " " + q.Preface}
	for _, c := range q.Choices {
		if line := lines[0] + ", else " + c.Verb; c.Verb != q.Choices[q.Fallback].Verb && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return lines
}

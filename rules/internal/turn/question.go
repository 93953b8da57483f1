package turn

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
)

// Question is a choice that the rules give a player in mid-turn.
type Question struct {
	Side    core.Side `json:"side"`
	Kind    string    `json:"kind"` // a Decision's Name
	Unit    army.ID   `json:"unit"` // the piece that the answer names
	Rule    string    `json:"rule"`
	Choices []Choice  `json:"choices"`
	Best    int       `json:"best"` // the index of the staff's choice
	// Preface is a verb that may go before the choice, as in "surrender, else retreat". The choice at index
	// Fallback is taken if the player writes that verb alone, or writes "all" with a verb that is Barred.
	Preface  string `json:"preface,omitempty"`
	Fallback int    `json:"fallback,omitempty"`
	// Aside is true if a question with one choice is not asked merely to offer the verb that may go before it.
	Aside bool `json:"aside,omitempty"`
	// Threat is the enemy whose attack raises the question, if one does. The map shows it.
	Threat army.ID `json:"threat,omitempty"`
	// Routine is true if the first choice is to do nothing, and so not worth reporting.
	Routine bool `json:"-"`
	// Barred holds the refusal for each verb that a player might expect to be an answer, but is not.
	Barred map[string]*core.Refusal `json:"barred,omitempty"`
	// Text returns the wording of the question. It is called only if somebody will read it.
	Text func() string `json:"-"`
}

// Choice is one legal answer. A player who gives only the verb gets the first choice that has it.
type Choice struct {
	Verb string     `json:"verb"`
	Cell field.Cell `json:"cell,omitempty"`
	Unit army.ID    `json:"unit,omitempty"`
	// When is the value of the standing order that picks this choice.
	When string `json:"when,omitempty"`
	// Detour, if positive, lets the answer give waypoints for the unit's march to its own edge.
	// They may lengthen the march by at most this many cells.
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

// formatAnswer writes an answer, without its preface, as a player would.
func formatAnswer(g *Game, a Answer) string {
	step := order.Step{Verb: a.Verb, Via: a.Via}
	if a.Cell != field.Nowhere {
		step.Cells = []field.Cell{a.Cell}
	}
	if a.Unit != army.Nobody {
		step.Units = []army.ID{a.Unit}
	}
	return g.Grammar.Format(order.Order{Unit: a.For, Steps: []order.Step{step}})
}

// prefacedAnswers lists the answers that begin with the verb that a question allows before its choice.
func prefacedAnswers(g *Game, q Question) []string {
	lines := []string{g.Unit(q.Unit).Name + " " + q.Preface}
	for _, c := range q.Choices {
		if line := lines[0] + ", else " + c.Verb; c.Verb != q.Choices[q.Fallback].Verb && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return lines
}

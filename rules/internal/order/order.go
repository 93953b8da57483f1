// Package order is the grammar of a sheet. It reads one line in the strict form into an Order, and writes an Order
// back as a line. The rule system supplies the verbs, and decides whether an order is legal.
package order

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/field"
)

// Order is what one line says to one piece.
type Order struct {
	Unit  army.ID `json:"unit,omitempty"` // Nobody, for All and for verbs of the whole sheet
	All   bool    `json:"all,omitempty"`
	Steps []Step  `json:"steps"`
	Staff bool    `json:"staff,omitempty"`
	// Posted marks a formation order that waits on a sheet for its phase. It is kept apart from the piece's moves.
	Posted bool `json:"posted,omitempty"`

	Wait  *Wait      `json:"wait,omitempty"`  // set on an order for later
	Until *Condition `json:"until,omitempty"` // the order stands until this holds
	Then  []Step     `json:"then,omitempty"`  // and this is done then
}

// Split divides an order into the steps that are wanted and the rest. Either part may have no steps.
func (o Order) Split(want func(*Step) bool) (wanted, rest Order) {
	wanted, rest = o, o
	wanted.Steps, rest.Steps = nil, nil
	for i := range o.Steps {
		part := &rest.Steps
		if want(&o.Steps[i]) {
			part = &wanted.Steps
		}
		if n := len(*part); n == 0 || n == i { // steps are large, and most parts need no copy
			*part = o.Steps[i-n : i+1 : i+1]
		} else {
			*part = append(*part, o.Steps[i])
		}
	}
	return wanted, rest
}

// Step is one verb and what follows it.
type Step struct {
	Verb  string       `json:"verb"`
	Cells []field.Cell `json:"cells,omitempty"` // a place's name stands for its labelled cell
	Place string       `json:"place,omitempty"` // the name of the place, if one gave the last of Cells
	Via   []field.Cell `json:"via,omitempty"`
	Along string       `json:"along,omitempty"` // a road that a formation order is to go by
	Units []army.ID    `json:"units,omitempty"`
	Words []string     `json:"words,omitempty"`
	If    []Condition  `json:"if,omitempty"`   // it is done only if all of these hold when its phase comes
	Else  *Step        `json:"else,omitempty"` // what is done in its place, if it is not to be done or is illegal then
	// Unchecked is true if no check has vouched for the step, as when it was given in an earlier turn.
	Unchecked bool `json:"unchecked,omitempty"`
	// Line is the number of the sheet's line that the step came from. It is not stored, so a step kept from an earlier
	// sheet can be skipped but not refused.
	Line int `json:"-"`
}

// Branches reports whether a step has a condition or an alternative.
func (s Step) Branches() bool { return s.If != nil || s.Else != nil }

// Chain returns a step and then its alternatives, each without those that follow it.
func (s Step) Chain() []Step {
	var chain []Step
	for next := &s; next != nil; next = next.Else {
		chain = append(chain, *next)
		chain[len(chain)-1].Else = nil
	}
	return chain
}

// Says reports whether any of the steps has the verb.
func Says(steps []Step, verb string) bool {
	return slices.ContainsFunc(steps, func(s Step) bool { return s.Verb == verb })
}

// Takes is a set of things that may follow a verb.
type Takes uint8

// What a verb may take.
const (
	Cells Takes = 1 << iota // cells or places
	Units
	Words // any other words
	Many  // more than one of them may follow
	Maybe // they may be left out

	Goal = Cells | Units
)

// Role is the part that a verb plays in a sheet.
type Role uint8

// The roles.
const (
	Action  Role = iota // a piece does it in its side's turn; it may answer a question too
	Mission             // a formation order
	Answer              // it only answers a question
	Sheet               // it has a line to itself, with no piece before it
)

// Subject is what stands before a verb.
type Subject uint8

// The subjects. A verb with the role Sheet has none.
const (
	ByUnit      Subject = iota
	ByLeader            // a leader or a headquarters
	ByCommander         // an army's commander
	ByOrder             // another order on the same line, which the verb qualifies
)

// Verb is an order word. Form and Help are only for people to read.
type Verb struct {
	Word    string
	Also    []string // other spellings
	Role    Role
	Subject Subject
	Takes   Takes
	Bare    bool // it is usually written with nothing after it, though Takes allows more
	Relays  bool // a formation order follows it, and it says how that order is given
	Attacks bool // what follows it is an enemy, or his ground
	// LeaderJoins is true if a leader may be given this attack himself, to go with the units that make it.
	LeaderJoins bool
	// Prefaces is true if it asks for something that may be denied. The step after it is done in that case, with or without "else".
	Prefaces bool
	Form     string // "UNIT move HEX..."
	Help     string
}

package core

import (
	"errors"
	"fmt"
	"strings"
)

// Objection is a Refusal as it appears in a Verdict. It lacks the methods that build one, which stay inside the engine.
type Objection struct {
	Why  string `json:"why"`            // a clause, with no full stop
	Rule string `json:"rule,omitempty"` // the id of the rule that forbids it
	Hint string `json:"hint,omitempty"` // a sentence that says what to do instead
	// Quote is the text of Rule. Only a Verdict fills it in.
	Quote string `json:"quote,omitempty"`
}

// Reason returns the cause and its rule as a sentence, without the hint.
func (o *Objection) Reason() string {
	switch {
	case o.Rule != "":
		return o.Why + " (" + o.Rule + ")."
	case strings.HasSuffix(o.Why, "?"):
		return o.Why
	}
	return o.Why + "."
}

func (o *Objection) Error() string { return strings.TrimSpace(o.Reason() + " " + o.Hint) }

// Refusal says why an order cannot be carried out, and what to do instead.
type Refusal Objection

// Refuse makes a refusal under a rule, which may be empty.
func Refuse(rule, format string, args ...any) *Refusal {
	return &Refusal{Rule: rule, Why: fmt.Sprintf(format, args...)}
}

// Try sets the hint, which says what to do instead.
func (r *Refusal) Try(format string, args ...any) *Refusal {
	r.Hint = fmt.Sprintf(format, args...)
	return r
}

// Objection converts the refusal for a Verdict. It returns nil for a nil refusal.
func (r *Refusal) Objection() *Objection { return (*Objection)(r) }

// Reason returns the cause and its rule as a sentence, without the hint.
func (r *Refusal) Reason() string { return r.Objection().Reason() }

func (r *Refusal) Error() string { return r.Objection().Error() }

// Line is the verdict on one line of a sheet, or on one of its orders if it gives several.
type Line struct {
	Number int    `json:"number"` // from 1, counting every line given
	Text   string `json:"text"`
	// Subject is the piece or setting that the line is about. In a draft, a later line with the same subject replaces
	// it. It is empty for a line that is not read, and may be empty for one that is refused.
	Subject string `json:"subject,omitempty"`
	// Reading is the order in the strict form. It is empty if the line is no order.
	Reading string     `json:"reading,omitempty"`
	Refusal *Objection `json:"refusal,omitempty"`
	// Unsure is true if Reading is legal, and is refused only because the line might mean something else.
	Unsure bool `json:"unsure,omitempty"`
	// Unclear is true if the line does not look like an order, and is refused only because it might bear on one.
	Unclear bool `json:"unclear,omitempty"`
	// Heading is true if the line is no order, but may govern the lines under it. Their readings then include it.
	Heading bool `json:"heading,omitempty"`
}

// Unread reports whether the line was taken for talk.
func (l Line) Unread() bool { return l.Reading == "" && l.Refusal == nil }

// Verdict is the result of a dry run of a sheet.
type Verdict struct {
	Lines []Line `json:"lines"` // one for each line that is not blank, and for each further order on a line
	// Faults are refusals of the sheet as a whole, such as a question left open.
	Faults []*Objection `json:"faults,omitempty"`
	// Answers is true if the sheet holds orders that answer the side's prompt.
	// One with only standing orders can be applied, but answers nothing.
	Answers bool     `json:"answers"`
	Staff   []string `json:"staff,omitempty"`   // the orders that the staff would add
	Dropped []Line   `json:"dropped,omitempty"` // staff orders that failed the check
	Idle    []string `json:"idle,omitempty"`    // pieces with nothing to do
	// Preview holds the moves, and the attacks with their odds, for Game.View.
	Preview []Event `json:"preview,omitempty"`
}

// Err returns nil if the sheet may be applied, and otherwise every refusal in it.
func (v Verdict) Err() error {
	var messages []string
	for _, l := range v.Lines {
		if l.Refusal != nil {
			messages = append(messages, fmt.Sprintf("Line %d, %q: %v", l.Number, l.Text, l.Refusal))
		}
	}
	for _, f := range v.Faults {
		messages = append(messages, f.Error())
	}
	if messages == nil {
		return nil
	}
	return errors.New(strings.Join(messages, "\n"))
}

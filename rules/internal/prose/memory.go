package prose

import (
	"slices"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/order"
)

// A memory is what a mail has said so far that a later sentence may rely on.
type memory struct {
	*position
	paragraph
	ordered                  []army.ID // the pieces that have an order so far
	otherwise, otherwiseTime string    // the opposite of the latest condition, and the time over it
	severalIfs               bool      // more than one condition has come since the latest plain order
	sameLine                 bool      // the latest order was in the sentence before, on this line
	goingOn                  bool      // the sentence begins with "otherwise", and so may leave out its subject
}

// A paragraph is what holds until the next blank line.
type paragraph struct {
	heading    heading
	last       clause      // its latest order, unless that is lastStrict
	lastStrict order.Order // its latest order, if the strict form has read it
	qualified  bool        // its latest order has a time or a condition of its own
	inNotice   bool        // it is a firm's notice
}

// noteOrdered adds the pieces of some orders to those that have an order. A caller can take that back by restoring the slice.
func (m *memory) noteOrdered(found []wording) {
	for _, w := range found {
		if !m.hasOrder(w.unit) {
			m.ordered = append(m.ordered, w.unit)
		}
	}
}

func (m *memory) hasOrder(id army.ID) bool { return slices.Contains(m.ordered, id) }

// allAnswered reports whether each question has had an answer by name, so that one for all could only take those back.
func (m *memory) allAnswered() bool { return m.question && every(m.askedAbout, m.hasOrder) }

// setLast makes a clause the paragraph's latest order.
func (m *memory) setLast(c clause) { m.last, m.lastStrict = c, order.Order{} }

// noteCondition keeps what a later "otherwise" stands for.
func (m *memory) noteCondition(time, condition string) {
	word, text, _ := strings.Cut(condition, " ")
	if opposite := map[string]string{"if": "unless ", "unless": "if "}[word]; opposite != "" {
		if m.otherwise != "" && m.otherwise != opposite+text || m.severalIfs { // "otherwise" could then be the opposite of one, or of both
			m.otherwise, m.severalIfs = "", true
		} else {
			m.otherwise, m.otherwiseTime = opposite+text, time
		}
	}
}

// strictly notes an order that the strict form has read, and returns it as it was typed.
func (m *memory) strictly(o order.Order, text string) wording {
	if m.last, m.lastStrict = (clause{}), o; len(o.Steps[0].If) == 1 && o.Wait == nil {
		m.noteCondition("", m.game.Grammar.FormatClause(o.Steps[0].If[0]))
	} else if o.Wait != nil || some(o.Steps, order.Step.Branches) {
		m.otherwise = ""
	}
	return wording{unit: o.Unit, lines: []string{text}, typed: true}
}

// lastClause returns the latest order of the paragraph, to which "he" and "there" refer.
func (m *memory) lastClause() clause {
	o := m.lastStrict
	if o.Unit == army.Nobody {
		return m.last
	}
	c := clause{who: []candidates{{m.known().Unit(o.Unit)}}}
	for _, s := range o.Steps {
		next := step{sense: s.Verb, words: s.Words, units: candidates(m.known().ByIDs(s.Units)).apart()}
		for _, cell := range s.Cells {
			next.places = append(next.places, []string{m.game.Field.Name(cell)})
		}
		if s.Place != "" {
			next.places[len(next.places)-1] = []string{s.Place}
		}
		c.steps = append(c.steps, next)
	}
	return c
}

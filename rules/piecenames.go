package rules

import (
	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/turn"
)

// checkNames notes a fault for each piece whose name or designation means
// something else in an order. A word that only answers a question, as "grant"
// does, is allowed: the reader tells the two apart.
func checkNames(r *turn.Rules) {
	nameless := order.Reader{
		Grammar: order.NewGrammar(r.Field, &army.Roster{Pieces: make([]army.Piece, 1)}, r.Grammar.Verbs),
		InPlay:  func(army.ID) bool { return false },
	}
	for _, p := range r.Roster.Pieces[1:] {
		if c, _ := r.Field.Parse(p.Name); c != field.Nowhere {
			p.Row.Fault("an order would read %q as the %s of that name: give the piece another", p.Name, r.Field.Noun())
		}
		for _, name := range []string{p.Name, p.Designation} {
			if isOrderWord(nameless, core.Fold(name)) {
				p.Row.Fault("%q is a word of this system's orders: call the piece something else, such as by adding an initial", name)
			}
		}
	}
}

// isOrderWord asks a reader that knows no pieces whether a word is a verb, or one that it steps over, such as "to".
func isOrderWord(nameless order.Reader, word string) bool {
	if word == "" {
		return false
	}
	if v := nameless.Verb(word); v != nil {
		return v.Role != order.Answer
	}
	o, why := nameless.Parse(word+" pass", 0)
	return word == "all" || why == nil && len(o.Steps) > 0
}

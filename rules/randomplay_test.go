package rules_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"adjutant/rules"
)

// seededDice rolls from a generator that can be copied, so that two games get the same dice.
type seededDice struct{ source rand.PCG }

func (d *seededDice) Roll(sides int) int { return 1 + rand.New(&d.source).IntN(sides) }

// randDice rolls from a generator that the test can also draw from.
type randDice struct{ *rand.Rand }

func (d randDice) Roll(sides int) int { return 1 + d.IntN(sides) }

// chooser makes random choices for the players and the referee.
type chooser struct{ *rand.Rand }

func pick[T any](w chooser, from []T) T { return from[w.IntN(len(from))] }

// options switches some options on and others off, if they go together.
func (w chooser) options(s *rules.Scenario) []string {
	var chosen []string
	for _, o := range s.Summary().Options {
		tried := append(slices.Clone(chosen), o.Name+pick(w, []string{"", "", "=off"}))
		if _, _, err := s.Start(tried, &seededDice{}); err == nil {
			chosen = tried
		}
	}
	return chosen
}

// sheet answers a prompt by the random policy or by the staff, which brings the armies into combat sooner. It also
// returns some extra lines, which may or may not be legal.
func (w chooser) sheet(g *rules.Game, p rules.Prompt, v rules.View) (policy, extras []string) {
	policy = g.Suggest(p.Side, pick(w, []string{"random", "staff"}), w.Uint64())
	if w.IntN(3) == 0 && len(g.StandingOrders()) > 0 {
		extras = append(extras, pick(w, g.StandingOrders()))
	}
	if p.Kind != rules.PromptTurn || len(v.Counters) == 0 { // in fog, a side that has yet to enter sees nothing
		return policy, extras
	}
	if w.IntN(6) == 0 && len(g.Pauses()) > 0 {
		extras = append(extras, "pause after "+pick(w, g.Pauses()))
	}
	for _, c := range v.Counters {
		if c.Side == p.Side && len(c.State) > 0 && w.IntN(8) == 0 {
			extras = append(extras, c.Name+" surrender")
		}
	}
	if c := pick(w, v.Counters); w.IntN(3) == 0 {
		extras = append(extras, fmt.Sprint(c.Name, " ", pick(w, []string{"attack", "defend", "march", "withdraw"}), " ", w.cell(v)))
	}
	return policy, extras
}

// condition returns a condition on some pieces of a view. It may be one that the game refuses.
func (w chooser) condition(v rules.View) string {
	return strings.NewReplacer("UNIT", pick(w, v.Counters).Name, "OTHER", pick(w, v.Counters).Name, "CELL", w.cell(v), "TURN", fmt.Sprint("turn ", v.Turn+1)).Replace(
		pick(w, []string{
			"UNIT is visible", "UNIT is not at CELL", "UNIT is within 6 of OTHER", "enemy within 4", "enemy within 2 or after TURN", "before TURN",
			"it is TURN", "10% losses", "UNIT is at full strength", "UNIT is not out of command", "odds are at least 1:1",
		}))
}

// branch gives a line a condition, an alternative, an end or a later time. The result may or may not be legal.
func (w chooser) branch(line string, v rules.View) []string {
	if len(v.Counters) == 0 {
		return []string{line}
	}
	unit, _, _ := strings.Cut(line, " ")
	return strings.Split(strings.NewReplacer("LINE", line, "UNIT", unit, "CELL", w.cell(v), "COND", w.condition(v)).Replace(pick(w, []string{
		"if COND: LINE\nunless COND: UNIT hold", "if COND: LINE\nunless COND: LINE", "LINE unless COND", "LINE else hold", "LINE else move CELL else hold", "next turn: LINE",
		"LINE\nnext turn: if COND: LINE", "when COND: LINE", "LINE until COND", "LINE until COND, then hold", "next turn: UNIT defend until COND, then withdraw", "cancel UNIT",
	})), "\n")
}

// cell returns a cell in which some piece stands, or one beside it.
func (w chooser) cell(v rules.View) string {
	at := pick(w, v.Counters).At
	i := slices.IndexFunc(v.Board.Cells, func(s rules.Shape) bool { return s.Name == at }) + w.IntN(5) - 2
	return v.Board.Cells[max(0, min(i, len(v.Board.Cells)-1))].Name
}

// edit returns a change that the referee might try, legal or not.
func (w chooser) edit(v rules.View) string {
	c := pick(w, v.Counters)
	if prompts := v.Prompts; len(prompts) > 0 && prompts[0].Questions != nil && w.IntN(2) == 0 {
		c.Name = pick(w, prompts[0].Questions).Unit
	}
	state := pick(w, []string{"routed", "paroled", "shattered", "repl", "column", "limbered", "mounted"})
	edits := []string{
		"set NAME at " + w.cell(v), "restore NAME at " + w.cell(v), "remove NAME",
		fmt.Sprint("set NAME strength ", w.IntN(c.Full+1)), "set NAME " + state, "set NAME " + state + " off",
	}
	if options := v.Scenario.Options; options != nil {
		edits = append(edits, "option "+pick(w, options).Name+pick(w, []string{"", " off"}))
	}
	return strings.ReplaceAll(pick(w, edits), "NAME", c.Name)
}

package report

import (
	"fmt"
	"slices"
	"strings"

	"adjutant/adjudicator/internal/notice"
	"adjutant/rules"
)

// mostThreats is how many objectives, and how many units, are named in each sentence on threats.
const mostThreats = 3

// threats says what the enemy in sight could do with his next move.
func (w writer) threats() {
	if w.Prompt == nil || w.Prompt.Kind != rules.PromptTurn || w.View == nil || w.Kind == notice.KindNotice && !w.Position {
		return
	}
	says := slices.Concat(w.threatenedGround(), w.threatenedUnits())
	if says == nil {
		says = []string{"none in sight within one move."}
	}
	w.add(stylePara, "Threats:", strings.Join(says, " "))
}

func (w writer) threatenedGround() []string {
	var places, enemies []string
	for _, o := range where(w.view.Objectives, func(o rules.Objective) bool { return len(o.Threats) > 0 }) {
		places, enemies = append(places, o.Name), append(enemies, o.Threats...)
	}
	if places == nil {
		return nil
	}
	return []string{w.force(enemies) + " can reach " + few(places, mostThreats, "and") + "."}
}

func (w writer) threatenedUnits() []string {
	exposed := where(w.view.Counters, func(c rules.Counter) bool { return len(c.Threats) > 0 })
	if len(exposed) == 0 {
		return nil
	}
	slices.SortStableFunc(exposed, func(a, b rules.Counter) int { return len(b.Threats) - len(a.Threats) })
	var enemies, names, weak []string
	for _, c := range exposed {
		enemies, names = append(enemies, c.Threats...), append(names, c.Name)
		if why := weakness(c); why != "" {
			weak = append(weak, c.Name+" ("+why+")")
		}
	}
	says := []string{w.force(enemies) + " can reach or hit " + few(names, mostThreats, "and") + "."}
	if weak != nil {
		says = append(says, "In danger: "+few(weak, mostThreats, "and")+".")
	}
	return says
}

// force names some enemy units, or their leaders if they are many.
func (w writer) force(names []string) string {
	if names = distinct(names); len(names) <= mostThreats+1 {
		return list(names, "and")
	}
	leaders := each(w.formations(names, superior), func(f formation) string { return f.leader })
	return fmt.Sprintf("%d units under %s", len(names), few(leaders, mostThreats, "and"))
}

// weakness says why a unit is ill fitted to meet an attack, or returns "".
func weakness(c rules.Counter) string {
	for _, state := range []string{"routed", "shattered", "wrecked", "disorganized", "disrupted", "isolated"} {
		if slices.Contains(c.State, state) {
			return state
		}
	}
	switch {
	case c.Strength > 0 && 2*c.Strength <= c.Full:
		return fmt.Sprintf("%d of %d left", c.Strength, c.Full)
	case c.Formation == "column":
		return "in column"
	case c.Formation == "limbered":
		return c.Formation
	}
	return ""
}

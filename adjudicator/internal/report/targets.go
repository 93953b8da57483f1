package report

import (
	"cmp"
	"slices"
	"strings"

	"adjutant/rules"
)

// maxTargets is how many enemies are named after one verb.
const maxTargets = 4

// targets says what a piece can hit, from where it stands and after moving.
func (w writer) targets(c rules.Counter, s reachGuide) string {
	var says []string
	here := where(c.Targets, func(t rules.Target) bool { return t.Here })
	if len(here) > 0 {
		says = append(says, "From here: "+attacks(here, func([]rules.Target) string { return "" })+".")
	}
	if moved := where(c.Targets, func(t rules.Target) bool { return !t.Here && len(t.From) > 0 }); len(moved) > 0 {
		says = append(says, "After moving: "+attacks(moved, func(on []rules.Target) string {
			return " from " + s.attackCell(on, cmp.Or(c.At, c.Entry), w.pieces[on[0].Unit].At)
		})+".")
	}
	return strings.Join(says, " ")
}

// attacks names each enemy once, after the verbs that it is open to:
// "fire or melee Gamble or Devin; fire Calef".
func attacks(targets []rules.Target, from func(on []rules.Target) string) string {
	var heads []string
	enemies := map[string][]string{}
	add := func(on []rules.Target) {
		head := list(each(on, func(t rules.Target) string { return t.Verb }), "or")
		heads, enemies[head] = append(heads, head), append(enemies[head], on[0].Unit+from(on))
	}
	for _, unit := range distinct(each(targets, func(t rules.Target) string { return t.Unit })) {
		on := where(targets, func(t rules.Target) bool { return t.Unit == unit })
		if on[0].Here || len(commonCells(on)) > 0 {
			add(on)
			continue
		}
		for i := range on {
			add(on[i : i+1])
		}
	}
	return strings.Join(each(distinct(heads), func(head string) string { return head + " " + few(enemies[head], maxTargets, "or") }), "; ")
}

// commonCells returns the cells from which all the attacks can be made.
func commonCells(on []rules.Target) []string {
	return where(on[0].From, func(cell string) bool {
		return !slices.ContainsFunc(on, func(t rules.Target) bool { return !slices.Contains(t.From, cell) })
	})
}

// attackCell picks one cell to attack from: close to the enemy, and on the near side of him.
func (s reachGuide) attackCell(on []rules.Target, start, enemy string) string {
	cost := func(cell string) float64 {
		return 2*distance(s.centres[cell], s.centres[enemy]) + distance(s.centres[cell], s.centres[start])
	}
	return slices.MinFunc(commonCells(on), func(a, b string) int { return cmp.Compare(cost(a), cost(b)) })
}

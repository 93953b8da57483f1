package rules_test

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"adjutant/rules"
)

// padLine is one piece's line on a pad that cannot ask the engine.
type padLine struct {
	piece rules.Counter
	taken []padTap
}

type padTap struct {
	rules.Choice
	tapped string
}

func newPadLine(c rules.Counter) *padLine {
	l := &padLine{piece: c}
	for _, choice := range c.Choices {
		if choice.On {
			l.taken = append(l.taken, padTap{Choice: choice})
		}
	}
	return l
}

func (l *padLine) slots() (slots map[int]string, end string) {
	slots, end = map[int]string{}, cmp.Or(l.piece.At, l.piece.Entry)
	for _, tap := range l.taken {
		for slot, text := range tap.Set {
			if text != "" {
				slots[slot] = strings.ReplaceAll(text, "{}", tap.tapped)
			}
		}
		if tap.Kind == "move" {
			end = tap.tapped
		}
	}
	return slots, end
}

func (l *padLine) open(c rules.Choice) bool {
	slots, end := l.slots()
	for slot, want := range c.When {
		if slots[slot] != want && (want != "*" || slots[slot] == "") {
			return false
		}
	}
	return c.From == nil || slices.Contains(c.From, end)
}

// offered returns the open choices, and of two with one label the first.
func (l *padLine) offered() (all []rules.Choice) {
	for _, c := range l.piece.Choices {
		if l.open(c) && (c.Label == "" || !slices.ContainsFunc(all, func(o rules.Choice) bool { return o.Label == c.Label })) {
			all = append(all, c)
		}
	}
	return all
}

func (l *padLine) take(c rules.Choice, tapped string) {
	l.taken = slices.DeleteFunc(l.taken, func(old padTap) bool {
		return slices.ContainsFunc(slices.Collect(maps.Keys(c.Set)), func(slot int) bool { return old.Set[slot] != "" })
	})
	l.taken = append(l.taken, padTap{c, tapped})
	for {
		i := slices.IndexFunc(l.taken, func(tap padTap) bool { return !l.open(tap.Choice) })
		if i < 0 {
			return
		}
		l.taken = slices.Delete(l.taken, i, i+1)
	}
}

func (l *padLine) String() string {
	slots, _ := l.slots()
	var steps []string
	for _, slot := range slices.Sorted(maps.Keys(slots)) {
		steps = append(steps, slots[slot])
	}
	return l.piece.Name + " " + strings.Join(steps, ", ")
}

// Whatever a view offers as legal must pass the check, as the only line of a sheet.
func TestWhatAViewOffersIsAccepted(t *testing.T) {
	t.Parallel()
	eachPrompt(t, func(t *testing.T, g *rules.Game, side rules.Side, rng *rand.Rand) []string {
		w, v := chooser{rng}, padView(g, side, nil)
		accepted := func(lines ...string) {
			if v.Scenario.System == "thunder" && g.Check(side, append(lines, "unaided")).Err() == nil { // that is much quicker
				return
			}
			if err := g.Check(side, lines).Err(); err != nil {
				t.Errorf("turn %d: %v", v.Turn, err)
			}
		}
		for _, c := range v.Choices {
			if !c.Unsure {
				accepted(c.Text, "auto")
			}
		}
		for _, c := range v.Counters {
			l := newPadLine(c)
			for n := 0; n < 6 && len(l.offered()) > 0; n++ {
				choice := pick(w, l.offered())
				if choice.Unsure {
					continue
				}
				l.take(choice, anyTap(choice, v, w))
				if !slices.ContainsFunc(l.taken, func(tap padTap) bool { return tap.Partial }) || strings.Contains(l.String(), "move ") {
					accepted(l.String())
				}
			}
		}
		return g.Suggest(side, "staff", 1)
	})
}

// padView is a side's view with the choices of its pad.
func padView(g *rules.Game, side rules.Side, events []rules.Event) rules.View {
	v := g.View(rules.Viewer(side), events)
	g.AddChoices(&v)
	return v
}

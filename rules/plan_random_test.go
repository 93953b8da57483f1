package rules_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"adjutant/rules"
)

var tapPrompts = flag.Int("taps", 0, "tap through this many prompts of every scenario, in place of a few of one for each system")

// take changes a sheet as a page does.
func take(lines []string, c rules.Choice, tapped string) []string {
	var text, next []string
	if c.Text != "" {
		text = strings.Split(strings.ReplaceAll(c.Text, "{}", tapped), "\n")
	}
	for i, line := range lines {
		if slices.Contains(c.Drop, i+1) {
			next, text = append(next, text...), nil
		} else {
			next = append(next, line)
		}
	}
	return append(next, text...)
}

// eachPrompt plays the first prompts of some scenarios, with half the kinds of question and pause asked for. Visit returns the sheet to send.
func eachPrompt(t *testing.T, visit func(t *testing.T, g *rules.Game, side rules.Side, rng *rand.Rand) []string) {
	prompts := map[string]int{"mcphersons-ridge": 6, "bufords-stand": 3, "states-july-1": 4, "thunder-1": 1}
	if *tapPrompts > 0 {
		for _, s := range builtIn(t, math.MaxInt) {
			prompts[s.Summary().ID] = *tapPrompts
		}
	}
	for id, n := range prompts {
		t.Run(id, func(t *testing.T) {
			t.Parallel()
			dice := randDice{rand.New(rand.NewPCG(*seed, 3))}
			g := startScenario(t, id, dice)
			for _, side := range []rules.Side{rules.Union, rules.Confederate} {
				asked := slices.DeleteFunc(g.StandingOrders(), func(line string) bool { return !strings.HasSuffix(line, " ask") || dice.IntN(2) == 0 })
				if _, err := g.Apply(side, append(asked, "standing fire ask"), dice); err != nil {
					t.Fatal(err)
				}
			}
			for ; n > 0 && g.Outcome() == nil; n-- {
				side := g.Waiting()[0].Side
				if _, err := g.Apply(side, visit(t, g, side, dice.Rand), dice); err != nil {
					t.Fatal(err)
				}
			}
		})
	}
}

func startScenario(t testing.TB, id string, dice rules.Dice) *rules.Game {
	t.Helper()
	all, err := openAll()
	if err != nil {
		t.Fatal(err)
	}
	g, _, err := all[slices.IndexFunc(all, func(s *rules.Scenario) bool { return s.Summary().ID == id })].Start(nil, dice)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// anyTap returns something that a choice can be given.
func anyTap(c rules.Choice, v rules.View, w chooser) string {
	taps := slices.Concat(c.Cells, c.Units)
	if c.Anywhere && (taps == nil || w.IntN(2) == 0) || taps == nil {
		return pick(w, v.Board.Cells).Name
	}
	return pick(w, taps)
}

// Whatever is offered as legal must pass the check, on top of all that was tapped before.
func TestWhatAPlanOffersIsAccepted(t *testing.T) {
	t.Parallel()
	eachPrompt(t, func(t *testing.T, g *rules.Game, side rules.Side, rng *rand.Rand) []string {
		w, v := chooser{rng}, g.View(rules.Viewer(side), nil)
		own := slices.DeleteFunc(slices.Clone(v.Counters), func(c rules.Counter) bool { return c.Side != side || c.At == "" && c.Entry == "" })
		var sheet []string
		if w.IntN(2) == 0 { // half of a staff's sheet brings the armies together, and gives the taps lines to spoil
			sheet = slices.DeleteFunc(g.Suggest(side, "staff", 1), func(string) bool { return w.IntN(2) == 0 })
		}
		if g.Check(side, sheet).Err() != nil {
			sheet = nil
		}
		for range min(3+*tapPrompts, 5) {
			sheet = tapOnePiece(t, g, side, sheet, pick(w, own).Name, v, w)
		}
		if sheet = append(sheet, "auto"); g.Check(side, sheet).Err() != nil {
			return []string{"auto"}
		}
		return sheet
	})
}

// tapOnePiece tries a tap for each of a piece's choices, and goes on from one of them a few times. It returns a sheet with no refused line.
func tapOnePiece(t *testing.T, g *rules.Game, side rules.Side, sound []string, piece string, v rules.View, w chooser) []string {
	sheet := sound
	for range 3 {
		p := g.Plan(side, sheet, piece)
		offered := slices.Concat(p.Choices, p.Side)
		for _, c := range offered {
			next := take(sheet, c, anyTap(c, v, w))
			if c.Unsure || c.Partial || !slices.Equal(sheet, sound) || c.Kind == "side" && c.On || v.Scenario.System == "thunder" && w.IntN(4) > 0 {
				continue
			}
			if verdict := g.Check(side, next); verdict.Err() != nil {
				t.Errorf("turn %d, %s: %s %q is offered after %q:\n%v", v.Turn, piece, c.Kind, c.Text, sheet, verdict.Err())
			}
		}
		c := pick(w, offered)
		if moves := slices.DeleteFunc(p.Choices, func(c rules.Choice) bool { return c.Kind != "move" && c.Kind != "attack" }); len(moves) > 0 && w.IntN(2) == 0 {
			c = pick(w, moves)
		}
		sheet = take(sheet, c, anyTap(c, v, w))
		if !slices.ContainsFunc(g.Check(side, sheet).Lines, func(l rules.Line) bool { return l.Refusal != nil }) {
			sound = sheet
		}
	}
	return sound
}

func TestTheStaffsOrdersCanBeTapped(t *testing.T) {
	t.Parallel()
	eachPrompt(t, func(t *testing.T, g *rules.Game, side rules.Side, _ *rand.Rand) []string {
		staff := g.Suggest(side, "staff", 1)
		wanted := staff
		if slices.Equal(staff, []string{"auto"}) {
			wanted = slices.Concat(g.Check(side, staff).Staff, []string{"unaided"})
		}
		if len(wanted) == 0 || g.Check(side, wanted).Err() != nil {
			return staff
		}
		sheet, err := tapOut(g, side, oneLineEach(wanted))
		if err == nil {
			err = g.Check(side, sheet).Err()
		}
		if err != nil {
			t.Errorf("%q: %v", wanted, err)
		} else if got, want := effects(g, side, sheet), effects(g, side, wanted); !slices.Equal(got, want) {
			t.Errorf("the taps make %q, and the staff wrote %q:\n%q\n%q", sheet, wanted, got, want)
		}
		return staff
	})
}

// effects lists where a sheet leaves each piece, and the attacks that it makes.
func effects(g *rules.Game, side rules.Side, sheet []string) (all []string) {
	p := g.Plan(side, sheet, "")
	for _, piece := range p.Pieces {
		all = append(all, fmt.Sprint(piece.Name, " ", piece.At, " ", piece.Formation, " ", piece.Faces))
	}
	for _, e := range p.Verdict.Preview {
		if e.Target != "" {
			all = append(all, fmt.Sprint(e.Kind, slices.Sorted(slices.Values(e.Units)), e.Target))
		}
	}
	slices.Sort(all)
	return all
}

// oneLineEach joins the lines of a piece, as the choices do.
func oneLineEach(lines []string) (joined []string) {
	for _, line := range lines {
		piece, rest, _ := strings.Cut(line, " ")
		if i := slices.IndexFunc(joined, func(other string) bool { return strings.HasPrefix(other, piece+" ") }); i >= 0 {
			joined[i] += ", " + rest
		} else {
			joined = append(joined, line)
		}
	}
	return joined
}

// tapOut makes some lines by choices alone. A step that is not on offer is tried again after the other lines.
func tapOut(g *rules.Game, side rules.Side, wanted []string) (sheet []string, err error) {
	made := make([]int, len(wanted))
	for progress := true; progress; {
		progress, err = false, nil
		for i, line := range wanted {
			piece, rest, _ := strings.Cut(line, " ")
			steps := strings.Split(rest, ", ")
			if rest == "" || g.Waiting()[0].Kind == rules.PromptQuestion {
				steps = []string{rest}
			}
			for made[i] < len(steps) {
				next, n := tapToward(g.Plan(side, sheet, piece), sheet, piece, steps, made[i])
				if next == nil {
					err = fmt.Errorf("no choice adds %q to %q", line, sheet)
					break
				}
				sheet, made[i], progress = next, n, true
			}
		}
	}
	return sheet, err
}

// tapToward looks for a choice that gives a piece more of its steps, in their order, than the first few, or more words of the next.
// It returns the new sheet, or nil, and how many steps are whole.
func tapToward(p rules.Plan, sheet []string, piece string, steps []string, made int) (next []string, whole int) {
	want := func(n int) string { return strings.TrimSpace(piece + " " + strings.Join(steps[:n], ", ")) }
	begun := len(want(made))
	for _, line := range sheet {
		if strings.HasPrefix(want(made+1), line+" ") {
			begun = max(begun, len(line))
		}
	}
	for _, c := range slices.Concat(p.Choices, p.Side) {
		for _, tap := range tapsFor(c, steps[made]) {
			line, _, _ := strings.Cut(strings.ReplaceAll(c.Text, "{}", tap), "\n")
			for n := made + 1; n <= len(steps); n++ {
				if sameSteps(line, want(n)) {
					return take(sheet, c, tap), n
				}
			}
			if len(line) > begun && tap != "" && strings.HasPrefix(want(made+1), line+" ") {
				next, begun = take(sheet, c, tap), len(line)
			}
		}
	}
	return next, made
}

// tapsFor returns what a choice allows of the things that a step names: its goal, its road, or any one cell.
func tapsFor(c rules.Choice, step string) []string {
	_, object, _ := strings.Cut(step, " ")
	names := strings.Split(object, " via ")
	for _, word := range strings.Fields(object) {
		if strings.ContainsAny(word, "0123456789") {
			names = append(names, word)
			names = slices.DeleteFunc(names, func(name string) bool {
				return name != word && strings.Contains(name, " ") && strings.Contains(name, word)
			})
		}
	}
	return append(slices.DeleteFunc(names, func(name string) bool {
		return !c.Anywhere && !c.Typed && !slices.Contains(c.Cells, name) && !slices.Contains(c.Units, name)
	}), "")
}

// sameSteps reports whether two lines have the same steps in any order, if a move counts by its last cell. What they do is compared afterwards.
func sameSteps(a, b string) bool {
	sorted := func(line string) []string {
		piece, rest, _ := strings.Cut(line, " ")
		steps := strings.Split(rest, ", ")
		for i, s := range steps {
			if strings.HasPrefix(s, "move ") {
				steps[i] = "move" + s[strings.LastIndex(s, " "):]
			}
		}
		slices.Sort(steps)
		return append(steps, piece)
	}
	return slices.Equal(sorted(a), sorted(b))
}

package charts_test

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/data"
	"adjutant/rules/internal/system/thunder/charts"
	"adjutant/scenarios"
)

const (
	battleCharts = "charts/thunder.txt"
	orderCharts  = "charts/thunder-orders.txt"
)

// read loads a file that may use the project's charts, and returns its faults.
func read(t *testing.T, text string) (*charts.Charts, error) {
	t.Helper()
	files := fstest.MapFS{"test.txt": {Data: []byte(text)}}
	for _, name := range []string{battleCharts, orderCharts} {
		content, err := fs.ReadFile(scenarios.FS(), name)
		if err != nil {
			t.Fatal(err)
		}
		files[name] = &fstest.MapFile{Data: content}
	}
	set, err := data.Read(files, "test.txt")
	if err != nil {
		t.Fatal(err)
	}
	c := charts.Load(set)
	return c, set.Err()
}

func printed(t *testing.T) *charts.Charts {
	t.Helper()
	c, err := read(t, "use: "+battleCharts+"\nuse: "+orderCharts+"\n")
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestFireLevels(t *testing.T) {
	c := printed(t)
	for _, want := range []struct { // C-X.1, C-6.5b, C-17.0
		name                              string
		least, most, quarters, extensions int
	}{
		{"", 0, 0, 0, 0}, {"C", 1, 3, 1, 0}, {"B", 4, 6, 2, 1}, {"A", 7, 11, 4, 2},
		{"AB", 12, 16, 6, 2}, {"AA", 17, 21, 8, 2}, {"AAB", 22, 26, 10, 2}, {"AAA", 27, 40, 12, 2},
	} {
		for _, present := range []int{want.least, want.most} {
			if l := c.Level(present); l.Name != want.name || l.Quarters != want.quarters || l.MostExtensions() != want.extensions {
				t.Errorf("%d SP are %+v with %d extensions, want %+v", present, l, l.MostExtensions(), want)
			}
		}
	}
	equal(t, "an extension of an AB in three hexes (C-E.5)", c.ExtensionShare(6, 3), 2)
	equal(t, "an extension of an AB in two hexes (C-17.1)", c.ExtensionShare(6, 2), 2)
	equal(t, "an extension of an AA in two hexes (C-17.1)", c.ExtensionShare(8, 2), 4)
}

func TestFirePoints(t *testing.T) {
	c := printed(t)
	const a, b, fp = 4, 2, charts.FP
	for distance, want := range [][2]int{{8, 12}, {4, 6}, {2, 2}, {0, 0}} { // C-20.1
		equal(t, "the fire of an A", c.SmallArms(a, false, distance), want[0]*fp)
		equal(t, "the fire of an A with plus weapons", c.SmallArms(a, true, distance), want[1]*fp)
	}
	equal(t, "3 quarters at range 2, as B plus C", c.SmallArms(3, false, 2), 3*fp/2)
	equal(t, "3+3+3 GP at range 3 (C-E.8)", c.Guns(9, c.Band(3)), 5*fp)
	equal(t, "4+4 GP at range 3 (C-E.8)", c.Guns(8, c.Band(3)), 5*fp)
	equal(t, "the range of 5 GP (C-20.3a)", c.GunRange(5), 10)
	equal(t, "the range of 3 GP", c.GunRange(3), 8)
	equal(t, "the range of 1 GP", c.GunRange(1), 6)
	equal(t, "the band at range 11", c.Band(11), charts.Bands)
	joint := c.SmallArms(b, false, 1) + c.SmallArms(a, false, 1) + c.SmallArms(b, false, 2) + c.Guns(5, c.Band(6)) + c.Guns(5, c.Band(8))
	equal(t, "the shot of C-E.7", joint, 17*fp/2)
}

func TestFireTable(t *testing.T) {
	c := printed(t)
	for _, want := range []struct {
		rule              string
		fire, shift, roll int
		column            string
		result            charts.Result
	}{
		{"C-E.6", 4 * charts.FP, 0, 6, "3-4", charts.Result{Name: "0.5", Halves: 1, Checks: true}},
		{"C-E.7", 17 * charts.FP / 2, -1 + 2, 11, "9-11", charts.Result{Name: "2.5", Halves: 5, Checks: true}},
		{"C-E.11", 4 * charts.FP, 0, 3, "3-4", charts.Result{Name: "m1", Checks: true, Bonus: 1}},
		{"C-E.12", 7 * charts.FP, 2, 6, "12-14", charts.Result{Name: "1.5", Halves: 3, Checks: true}},
		{"C-20.1.1", charts.FP / 2, 0, 2, "<1", charts.Result{Name: "-"}},
		{"a shift off the left end", charts.FP, -3, 7, "<1", charts.Result{Name: "m2", Checks: true, Bonus: 2}},
		{"a shift off the right end", 20 * charts.FP, 3, 12, "21+", charts.Result{Name: "4", Halves: 8, Checks: true}},
	} {
		column := c.FireColumn(want.fire, want.shift)
		equal(t, want.rule+": the column", c.ColumnName(column), want.column)
		equal(t, want.rule+": the result", *c.FireResult(column, want.roll), want.result)
	}
}

func TestMoraleAndStragglers(t *testing.T) {
	c := printed(t)
	const shaken, routed = 2, 6
	equal(t, "the result of 46 for morale C (C-E.11)", c.MoraleColumn(c.MoraleRow(charts.LetterC, 0), 46), shaken)
	equal(t, "the same, a row better", c.MoraleColumn(c.MoraleRow(charts.LetterC, 1), 46), shaken)
	equal(t, "the row for morale C at -6 -6 (C-E.12)", c.MoraleRow(charts.LetterC, -12), 15)
	equal(t, "the result of 66 there", c.MoraleColumn(15, 66), routed)
	equal(t, "the row for morale A at +5", c.MoraleRow(0, 5), 1)
	equal(t, "the chance of a retreat on row 15, which is 28 rolls of 36", c.RetreatChance(15), 77)
	equal(t, "a heavy check of 5+1 for morale C (C-E.12)", c.Stragglers(charts.LetterC, true, 6), 3)
	equal(t, "a light check past the table's end", c.Stragglers(charts.WorstLetter, false, 11), 3)
	equal(t, "the recovery of morale A on a 6", c.Recovered(0, 6), 2)
}

func TestOdds(t *testing.T) {
	c := printed(t)
	for strengths, want := range map[[2]int]string{{1, 6}: "1:2", {4, 5}: "1:2", {5, 4}: "1:1", {5, 2}: "2:1", {6, 1}: "4:1"} { // C-23.0e
		equal(t, "the odds", charts.OddsNames()[c.OddsColumn(strengths[0], strengths[1])], want)
	}
	for roll, want := range map[int]int{-1: -1, 4: -1, 5: 0, 6: 1, 8: 1} { // C-23.0f
		equal(t, "the result at 1:1", c.OddsResult(1, roll), want)
	}
}

func TestAllowances(t *testing.T) {
	c := printed(t)
	for _, want := range []struct { // C-16.2
		kind              army.Kind
		formation         army.Formation
		allowance, change int
	}{
		{army.Infantry, army.Line, 6, 1}, {army.Infantry, army.Column, 6, 1}, {army.Cavalry, army.Dismounted, 6, 1},
		{army.Cavalry, army.Mounted, 12, 2}, {army.Artillery, army.Limbered, 7, 3}, {army.Wagon, "", 6, 0}, {army.Leader, "", 13, 0}, {army.HQ, "", 13, 0},
	} {
		rates := c.Rates[charts.ModeOf(&army.Unit{Piece: &army.Piece{Kind: want.kind}, Formation: want.formation})]
		if rates.Allowance != want.allowance*charts.MP || rates.Change != want.change*charts.MP {
			t.Errorf("in half MP the allowance is %d and a change costs %d, want in whole MP %+v", rates.Allowance, rates.Change, want)
		}
	}
}

func TestOrderCharts(t *testing.T) {
	c := printed(t).Orders
	equal(t, "the command points by rating (C-10.1b)", c.Points, [5]int{8, 12, 12, 16, 16})
	equal(t, "the initiative rolls by rating (C-10.2d)", c.Initiative, [5]int{12, 11, 11, 10, 9})
	equal(t, "the cost of a written complex order (C-E.1)", c.Costs[charts.Written]+c.Costs[charts.Complex], 8)

	const accepted, delayed1, delayed2, distorted = 0, 1, 2, 3
	value := 0 + 4 + c.Values[charts.Written] + c.Values[charts.Complex]
	equal(t, "the result of a 7 for it (C-E.1)", c.Acceptance(value, false, 7), delayed1)
	equal(t, "the result of a 6", c.Acceptance(value, false, 6), accepted)
	equal(t, "the result of a 6 for a busy receiver (C-10.1f.1)", c.Acceptance(value, true, 6), delayed2)
	equal(t, "the result of a 10 below the table", c.Acceptance(-9, true, 10), distorted)

	for force, want := range map[[3]int]int{{3, 0, 3}: 3, {3, 4, 1}: 11, {1, 1, 0}: 10, {9, 12, 4}: 10} { // C-E.3, C-10.3a.1
		if _, needs := c.Stoppage(force[0], force[1], force[2]); needs != want {
			t.Errorf("divisions, count and rating of %v need %d to go on, want %d", force, needs, want)
		}
	}
}

func TestAScenarioMayCorrectAChartAndLeaveOutOrders(t *testing.T) {
	c, err := read(t, "use: "+battleCharts+"\n[fire-levels]\nB 5\n")
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "the level of 4 SP", c.Level(4).Name, "C")
	equal(t, "the order charts", c.Orders, nil)
}

func TestAFaultyCellIsNamed(t *testing.T) {
	_, err := read(t, "use: "+battleCharts+"\n[fire]\n2 - - - m7 0.5 0.5 1 1 1 1 1.5\n")
	if err == nil || !strings.Contains(err.Error(), `"m7"`) {
		t.Errorf("the fault is %v, want it to name m7", err)
	}
}

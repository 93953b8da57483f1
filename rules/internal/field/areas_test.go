package field_test

import (
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"adjutant/rules/internal/core"
	"adjutant/rules/internal/data"
	"adjutant/rules/internal/field"
	"adjutant/scenarios"
)

func loadAreas(t *testing.T, files fs.FS, name string) (*field.Field, error) {
	t.Helper()
	set, err := data.Read(files, name)
	if err != nil {
		t.Fatal(err)
	}
	return field.Load(set), set.Err()
}

func TestAreaFaults(t *testing.T) {
	t.Parallel()
	const grid = "[grid]\ncolumns 1 5\nrows 1 5\nyards 200\n[sheets]\nA 1 5 0\n[areas]\n1 9 any A1.01\n"
	for rows, want := range map[string]string{
		"2 9 any A1.01":       "line 9: A1.01 is already in area 1",
		"2 9 any":             "line 9: an area is a number",
		"2 9 any A1.02 A1.04": "line 9: the hexes of area 2 should make one piece",
		"2 9 any A1.02 A3.04 A4.03 A4.02 A3.02 A2.02 A2.03": "with no hole in it",
		"2 9 any A5.05": "area 1 should have from 1 to 30 neighbours",
		"2 9 any A1.02\n3 9 any A5.05\n4 9 any A5.04": "line 10: no chain of neighbours joins area 3 to area 1",
		"2 9 1/7 A1.02":    `"7" is no neighbour of area 2`,
		"1000 9 any A1.02": "from 1 to 999",
		"2 0 any A1.02":    "from 1 to 9999",
	} {
		_, err := loadAreas(t, fstest.MapFS{"map": {Data: []byte(grid + rows)}}, "map")
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", rows, err, want)
		}
	}
}

// The rulebook's example has a division in 155 attack 179 with its flanks toward 153 and 180.
func TestArcsOfTheExample(t *testing.T) {
	t.Parallel()
	f, err := loadAreas(t, os.DirFS("../../testdata/cases/states"), "chickamauga.map")
	if err != nil {
		t.Fatal(err)
	}
	cell := func(name string) field.Cell { c, _ := f.Parse(name); return c }
	var got []string
	for _, l := range f.Links(cell("155")) {
		got = append(got, f.Name(l.To)+" "+f.Arc(cell("155"), cell("179"), l.To).String())
	}
	first := max(0, slices.Index(got, "179 front"))
	want := []string{"179 front", "180 flank", "152 rear", "153 flank", "154 flank", "156 front"}
	if got = slices.Concat(got[first:], got[:first]); !slices.Equal(got, want) {
		t.Errorf("clockwise round 155 lie %q, want %q", got, want)
	}
}

func TestGettysburgAreas(t *testing.T) {
	t.Parallel()
	f, err := loadAreas(t, scenarios.FS(), "maps/gettysburg-areas.txt")
	if err != nil {
		t.Fatal(err)
	}
	b := f.Board()
	if b.Noun != "area" || len(b.Cells) != 195 || len(b.Ground) != 62*69 {
		t.Fatalf("the board has %d of %q on %d patches", len(b.Cells), b.Noun, len(b.Ground))
	}
	for place, want := range map[string]string{"Gettysburg": "town", "Culp's Hill": "woods", "The Angle": "clear"} {
		if got := f.At(f.Place(place).At).Cover.String(); got != want {
			t.Errorf("%s is %s, want %s", place, got, want)
		}
	}
	// Neighbours are drawn with a border in common, so the picture agrees with the rules.
	for i, shape := range b.Cells {
		for _, l := range f.Links(field.Cell(i + 1)) {
			shared := slices.DeleteFunc(slices.Clone(shape.Outline), func(p core.Point) bool {
				return !slices.ContainsFunc(b.Cells[l.To-1].Outline, func(q core.Point) bool { return (p.X-q.X)*(p.X-q.X)+(p.Y-q.Y)*(p.Y-q.Y) < 0.01 })
			})
			if len(shared) < 3 {
				t.Errorf("%s and %s share %d points", shape.Name, f.Name(l.To), len(shared))
			}
		}
	}
}

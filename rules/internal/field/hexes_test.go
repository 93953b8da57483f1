package field

import (
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"adjutant/rules/internal/data"
)

// twoSheets returns open ground that is numbered like the Gettysburg map.
func twoSheets(t *testing.T) *Field {
	t.Helper()
	const text = "[grid]\ncolumns 1 30\nrows -33 35\nyards 200\n[sheets]\nA 1 35 0\nB 1 34 -34\n"
	set, err := data.Read(fstest.MapFS{"map.txt": {Data: []byte(text)}}, "map.txt")
	if err != nil {
		t.Fatal(err)
	}
	f := Load(set)
	if set.Err() != nil {
		t.Fatal(set.Err())
	}
	return f
}

func hex(t *testing.T, f *Field, name string) Cell {
	t.Helper()
	c, _ := f.Parse(name)
	if c == Nowhere {
		t.Fatalf("there is no hex %s", name)
	}
	return c
}

func TestHexNames(t *testing.T) {
	f := twoSheets(t)
	for _, c := range []struct {
		typed, want string
		cellLike    bool
	}{
		{"A15.19", "A15.19", true}, {"a15.19", "A15.19", true}, {"A1519", "A15.19", true},
		{"A5.4", "A5.04", true}, {"A504", "A5.04", true}, {"A05.04", "A5.04", true},
		{"A20.00", "B20.34", true}, {"B20.35", "A20.01", true},
		{"A31.10", "", true}, {"A15.36", "", true}, {"B15.00", "", true}, {"C15.19", "", true},
		{"A15", "", false}, {"15.19", "", false}, {"A15.", "", false}, {"A-5.19", "", false}, {"Archer", "", false}, {"", "", false},
	} {
		if got, cellLike := f.Parse(c.typed); f.Name(got) != c.want || cellLike != c.cellLike {
			t.Errorf("Parse(%q) = %q, %v; want %q, %v", c.typed, f.Name(got), cellLike, c.want, c.cellLike)
		}
	}
	for c := Cell(1); int(c) < f.Size(); c++ {
		if back, _ := f.Parse(f.Name(c)); back != c {
			t.Fatalf("%s reads back as %s", f.Name(c), f.Name(back))
		}
	}
}

func TestNeighboursRunClockwiseFromTheNorth(t *testing.T) {
	f := twoSheets(t)
	for name, want := range map[string]string{
		"A15.19": "A15.20 A16.19 A16.18 A15.18 A14.18 A14.19",
		"A16.19": "A16.20 A17.20 A17.19 A16.18 A15.19 A15.20",
		"A5.01":  "A5.02 A6.01 B6.34 B5.34 B4.34 A4.01",
		"A1.35":  "A2.35 A2.34 A1.34",
	} {
		var got []string
		for _, l := range f.Links(hex(t, f, name)) {
			got = append(got, f.Name(l.To))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s touches %v, want %s", name, got, want)
		}
	}
}

func TestDistanceIsTheFewestSteps(t *testing.T) {
	f := twoSheets(t)
	if d := f.Distance(hex(t, f, "A12.19"), hex(t, f, "A16.19")); d != 4 {
		t.Errorf("A12.19 is %d from A16.19, want 4", d)
	}
	for _, name := range []string{"A1.35", "A16.19", "B7.02"} {
		from := hex(t, f, name)
		for c, steps := range f.Costs([]Cell{from}, CountSteps)[1:] {
			if to := Cell(c + 1); f.Distance(from, to) != int(steps) {
				t.Fatalf("%s to %s: distance %d, but %d steps", name, f.Name(to), f.Distance(from, to), steps)
			}
		}
	}
}

// line spells what lies between two hexes, with a slash between the two beside a hexside.
func line(f *Field, a, b Cell) (hexes []string) {
	f.Between(a, b, func(one, other Cell) bool {
		pair := slices.Compact(slices.Sorted(slices.Values([]string{f.Name(one), f.Name(other)})))
		hexes = append(hexes, strings.Join(pair, "/"))
		return true
	})
	return hexes
}

func TestBetween(t *testing.T) {
	f := twoSheets(t)
	for _, c := range [][3]string{
		{"A5.10", "A5.11", ""},
		{"A5.10", "A5.13", "A5.11 A5.12"},
		{"A5.10", "A8.11", "A6.10 A7.11"},
		{"A5.10", "A6.12", "A5.11 A6.11"},
		{"A5.10", "A7.10", "A6.09/A6.10"},
		{"A5.10", "A9.10", "A6.09/A6.10 A7.10 A8.09/A8.10"},
		{"A5.10", "A6.11", "A5.11/A6.10"},
		{"A5.10", "A4.11", "A4.10/A5.11"},
		{"A2.35", "A4.35", "/A3.35"},
		{"A5.02", "B5.33", "A5.01 B5.34"},
	} {
		if got := strings.Join(line(f, hex(t, f, c[0]), hex(t, f, c[1])), " "); got != c[2] {
			t.Errorf("%s to %s passes %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

// crosses reports whether the line between two centres runs through the inside of a hex.
func crosses(f *Field, a, b, c Cell) bool {
	p, q, centre := f.At(a).Centre, f.At(b).Centre, f.At(c).Centre
	enters, leaves := 0.0, 1.0
	for _, l := range f.Links(c) {
		// How far a point is beyond the side that faces this neighbour, in widths of a hex.
		n := f.At(l.To).Centre
		beyond := func(x, y float64) float64 {
			return ((x-centre.X)*(n.X-centre.X)+(y-centre.Y)*(n.Y-centre.Y))/(200*200) - 0.5 + 1e-6
		}
		switch from, to := beyond(p.X, p.Y), beyond(q.X, q.Y); {
		case from >= 0 && to >= 0:
			return false
		case from >= 0:
			enters = math.Max(enters, from/(from-to))
		case to >= 0:
			leaves = math.Min(leaves, from/(from-to))
		}
	}
	return enters < leaves
}

func TestBetweenIsTheSameBothWaysAndTrueToTheDrawnMap(t *testing.T) {
	f := twoSheets(t)
	for _, name := range []string{"A15.19", "A16.01"} {
		from := hex(t, f, name)
		near := f.Explore(from, 12, CountSteps)[1:]
		for _, to := range near {
			there, back := line(f, from, to.Cell), line(f, to.Cell, from)
			if slices.Reverse(back); !slices.Equal(there, back) {
				t.Fatalf("%s to %s passes %v, but the way back %v", name, f.Name(to.Cell), there, back)
			}
			for _, c := range near {
				if want := c.Cell != to.Cell && crosses(f, from, to.Cell, c.Cell); slices.Contains(there, f.Name(c.Cell)) != want {
					t.Fatalf("%s to %s passes %v, but whether it crosses %s on the map is %v", name, f.Name(to.Cell), there, f.Name(c.Cell), want)
				}
			}
		}
	}
}

func TestSeekTakesTheCheapestWayAndStopsWhereItMust(t *testing.T) {
	f := twoSheets(t)
	from, costly, goal := hex(t, f, "A5.10"), hex(t, f, "A5.11"), hex(t, f, "A5.12")
	for _, c := range []struct {
		name              string
		cost              int
		stop              bool
		limit, want, long int // long is 0 for no path
	}{
		{"straight on", 1, false, 9, 2, 2},
		{"round costly ground", 3, false, 9, 3, 3},
		{"round barred ground", Barred, false, 9, 3, 3},
		{"round a stop", 1, true, 9, 3, 3},
		{"over the limit", 3, false, 2, 0, 0},
	} {
		path, end, found := f.Seek(from, c.limit, func(_ Cell, l Link) (int, bool) {
			if l.To == costly {
				return c.cost, c.stop
			}
			return 1, false
		}, func(at Cell) int { return f.Distance(at, goal) })
		if found != (c.long > 0) || end.Cost != c.want || len(path) != c.long {
			t.Errorf("%s: %v for %d, want %d hexes for %d", c.name, f.Names(path), end.Cost, c.long, c.want)
		}
	}
}

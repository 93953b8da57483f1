package mapview

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"image/png"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"adjutant/rules"
)

var picturesDir = flag.String("pictures", "", "write the tests' pictures into this `folder`, to be looked at")

// shared is one Painter for all the tests, so that they do not draw the same terrain again.
var shared = New()

func savePicture(t testing.TB, name string, data []byte) {
	t.Helper()
	if *picturesDir == "" {
		return
	}
	if err := os.WriteFile(filepath.Join(*picturesDir, strings.ReplaceAll(t.Name(), "/", "-")+"-"+name), data, 0o600); err != nil {
		t.Fatal(err)
	}
}

func decode(t testing.TB, p Picture) *image.Paletted {
	t.Helper()
	savePicture(t, p.Name, p.PNG)
	m, err := png.Decode(bytes.NewReader(p.PNG))
	if err != nil {
		t.Fatal(err)
	}
	paletted, ok := m.(*image.Paletted)
	if !ok {
		t.Fatalf("%s is a %T, not paletted", p.Name, m)
	}
	if size := m.Bounds().Size(); size != image.Pt(p.Width, p.Height) || size.X != 640 || size.Y > 1200 {
		t.Fatalf("%s is %v, and says that it is %d by %d", p.Name, size, p.Width, p.Height)
	}
	return paletted
}

func sceneOf(t testing.TB, v rules.View) *scene {
	t.Helper()
	s, err := shared.scene(&v)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func centre(b *rules.Board, cell string) rules.Point {
	return b.Cells[slices.IndexFunc(b.Cells, func(s rules.Shape) bool { return s.Name == cell })].Centre
}

func cellNear(b *rules.Board, p rules.Point) rules.Shape {
	best := b.Cells[0]
	for _, c := range b.Cells {
		if distance(c.Centre, p) < distance(best.Centre, p) {
			best = c
		}
	}
	return best
}

func unit(b *rules.Board, side rules.Side, name, cell string) rules.Counter {
	return rules.Counter{
		Name: name, Side: side, Kind: "infantry", Command: "I Corps", Livery: 1, At: cell, Centre: centre(b, cell),
		Strength: 12, Morale: "7", Formation: "line",
	}
}

// skirmish is two brigades on McPherson's Ridge.
func skirmish(t testing.TB) rules.View {
	b := gettysburg(t)
	return rules.View{
		Board: b, Clock: "July 1, 9:00am", Viewer: rules.Referee, Focus: Enclose(centre(b, "A14.19"), centre(b, "A18.20")),
		Counters: []rules.Counter{unit(b, rules.Union, "Gamble", "A17.19"), unit(b, rules.Confederate, "Archer", "A14.19")},
	}
}

// battle places the given number of pieces in two arcs around Cemetery Hill, with reserves far behind. Every piece
// moves or fights.
func battle(b *rules.Board, pieces int, seed uint64) rules.View {
	rng := rand.New(rand.NewPCG(seed, 1))
	pick := func(words string) string { all := strings.Fields(words); return all[rng.IntN(len(all))] }
	v := rules.View{Board: b, Clock: fmt.Sprint("Turn ", seed), Viewer: rules.Viewer(rules.Union), Scenario: rules.Summary{Title: "Gettysburg"}}
	held := map[string]rules.Side{}
	for len(v.Counters) < pieces {
		side, out := rules.Union, -1.0
		if len(v.Counters)%2 == 1 {
			side, out = rules.Confederate, 1
		}
		angle, back := 0.3+3.9*rng.Float64(), 80+300*rng.Float64()
		if rng.IntN(5) == 0 {
			back += 2500 * rng.Float64()
		}
		at := func(back float64) rules.Shape {
			radius := 1100 + out*back
			return cellNear(b, rules.Point{X: 5300 + radius*math.Cos(angle), Y: 400 + 1.7*radius*math.Sin(angle)})
		}
		cell := at(back)
		if held[cell.Name] != "" && held[cell.Name] != side {
			continue
		}
		held[cell.Name] = side
		c := unit(b, side, pick("Kemper Wainwright Hays Brockenbrough Vincent Law Stannard Pender")+fmt.Sprint(len(v.Counters)%7), cell.Name)
		c.Kind, c.Command = pick("infantry infantry infantry artillery cavalry leader"), pick("I II III")+" Corps"
		c.Formation, c.Strength, c.Stars = pick("line line column"), 1+rng.IntN(25), 1+rng.IntN(3)
		if rng.IntN(7) == 0 {
			c.State = []string{pick("routed shattered paroled last-seen out-of-command disorganized")}
		}
		arrow := rules.Arrow{Kind: rules.EventKind(pick("move move move fire retreat")), Side: side}
		arrow.Points = []rules.Point{at(back + 500).Centre, at(back + 250).Centre, cell.Centre}
		if arrow.Kind == rules.EventFire && back < 400 {
			arrow.Points = []rules.Point{cell.Centre, at(-150).Centre}
		}
		v.Counters, v.Arrows = append(v.Counters, c), append(v.Arrows, arrow)
		if v.Focus == (rules.Rect{}) {
			v.Focus = Enclose(cell.Centre)
		}
		v.Focus = Enclose(v.Focus.Min, v.Focus.Max, cell.Centre)
	}
	return v
}

// areas lays about 200 crooked, numbered areas over a board's ground.
func areas(ground *rules.Board) *rules.Board {
	b := *ground
	b.ID, b.Noun, b.Cells = ground.ID+" in areas", "area", nil
	const columns, rows = 13, 16
	gridPoint := func(i, j int) rules.Point { // on a grid of half areas
		rng := rand.New(rand.NewPCG(uint64(i), uint64(j)))
		return clamp(rules.Point{
			X: b.Bounds.Min.X + (b.Bounds.Max.X-b.Bounds.Min.X)*(float64(i)+0.6*rng.Float64()-0.3)/(2*columns),
			Y: b.Bounds.Min.Y + (b.Bounds.Max.Y-b.Bounds.Min.Y)*(float64(j)+0.6*rng.Float64()-0.3)/(2*rows),
		}, b.Bounds)
	}
	for j := 1; j < 2*rows; j += 2 {
		for i := 1; i < 2*columns; i += 2 {
			area := rules.Shape{Name: fmt.Sprint(len(b.Cells) + 1)}
			for _, d := range [][2]int{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}} {
				p := gridPoint(i+d[0], j+d[1])
				area.Outline = append(area.Outline, p)
				area.Centre = rules.Point{X: area.Centre.X + p.X/8, Y: area.Centre.Y + p.Y/8}
			}
			b.Cells = append(b.Cells, area)
		}
	}
	return &b
}

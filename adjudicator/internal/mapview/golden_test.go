package mapview

import (
	"bytes"
	"flag"
	"image"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"adjutant/rules"
	"adjutant/scenarios"
)

var update = flag.Bool("update", false, "rewrite the stored pictures in testdata")

// tolerance is how many pixels of a map may differ from its stored picture. Processors that fuse a
// multiplication and an addition round differently, which can move a contour or the edge of a shape by a pixel.
// Built with GOAMD64=v3, which fuses them, the worst picture differs in 3 pixels.
const tolerance = 20

func TestMapsMatchTheStoredPictures(t *testing.T) {
	t.Parallel()
	turn := opening(t, "mcphersons-ridge",
		[]string{"Archer move A15.19, melee Gamble, advance", "Davis move A15.21", "Heth move A14.20"}, []string{"Gamble retreat"})
	report, err := shared.Draw(opening(t, "bufords-stand"), largeBudget)
	if err != nil || len(report) < 2 {
		t.Fatalf("the report has %d pictures, and so no close-up: %v", len(report), err)
	}
	whole, err := shared.Draw(opening(t, "mcphersons-ridge"), largeBudget)
	if err != nil {
		t.Fatal(err)
	}
	for name, picture := range map[string]Picture{
		"brigade":    whole[0],
		"regimental": detail(t, shared, around(t, opening(t, "round-top"), "Ward")),
		"states":     detail(t, shared, around(t, opening(t, "states-july-1"), "Buford")),
		"thunder":    detail(t, shared, around(t, opening(t, "thunder-5"), "Trobriand")),
		"close-up":   report[1],
		"key":        report[len(report)-1],
		"arrows":     detail(t, shared, around(t, turn, "Archer")),
	} {
		t.Run(name, func(t *testing.T) {
			got := decode(t, picture)
			if *update {
				writePNG(t, storedPath(name), got)
			}
			if n := differingPixels(got, readStored(t, name)); n > tolerance {
				t.Errorf("%d pixels differ from %s. The new picture is %s; if it is right, run the test with -update",
					n, storedPath(name), writeTemporary(t, name, picture.PNG))
			}
		})
	}
}

func TestSmallChangesExceedTheTolerance(t *testing.T) {
	t.Parallel()
	for name, change := range map[string]func(*rules.View, *rules.Counter){
		"a counter moved":          func(v *rules.View, c *rules.Counter) { c.At, c.Centre = "R13.12", centre(v.Board, "R13.12") },
		"a letter of a name":       func(_ *rules.View, c *rules.Counter) { c.Name = "20IL" },
		"a figure of a strength":   func(_ *rules.View, c *rules.Counter) { c.Strength++ },
		"a character in the title": func(v *rules.View, _ *rules.Counter) { v.Clock = strings.Replace(v.Clock, "July", "Jury", 1) },
	} {
		v := around(t, opening(t, "round-top"), "Ward")
		before := decode(t, detail(t, shared, v))
		change(&v, counterNamed(t, v, "20IN"))
		if n := differingPixels(decode(t, detail(t, shared, v)), before); n <= tolerance {
			t.Errorf("%s changes only %d pixels", name, n)
		}
	}
}

// opening returns a scenario's first position as the referee sees it, after any sheets of orders have been played.
// The sheets are written out and not left to the staff, so that a better staff changes no picture.
func opening(t *testing.T, id string, sheets ...[]string) rules.View {
	t.Helper()
	scenario, err := rules.Open(scenarios.FS(), id)
	if err != nil {
		t.Fatal(err)
	}
	d := dice{rand.New(rand.NewPCG(1863, 7))}
	game, _, err := scenario.Start(nil, d)
	if err != nil {
		t.Fatal(err)
	}
	var events []rules.Event
	for _, sheet := range sheets {
		more, err := game.Apply(game.Waiting()[0].Side, sheet, d)
		if err != nil {
			t.Fatal(err)
		}
		events = append(events, more...)
	}
	return game.View(rules.Referee, events)
}

// around narrows a view's focus to some of its counters.
func around(t *testing.T, v rules.View, names ...string) rules.View {
	t.Helper()
	var centres []rules.Point
	for _, name := range names {
		centres = append(centres, counterNamed(t, v, name).Centre)
	}
	v.Focus = Enclose(centres...)
	return v
}

func counterNamed(t *testing.T, v rules.View, name string) *rules.Counter {
	t.Helper()
	i := slices.IndexFunc(v.Counters, func(c rules.Counter) bool { return c.Name == name && c.At != "" })
	if i < 0 {
		t.Fatalf("%s is not on the map", name)
	}
	return &v.Counters[i]
}

// differingPixels counts the pixels in which two pictures differ. If their sizes differ, it counts them all.
func differingPixels(a, b image.Image) (n int) {
	bounds := a.Bounds().Union(b.Bounds())
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			if a.Bounds() != b.Bounds() || a.At(x, y) != b.At(x, y) {
				n++
			}
		}
	}
	return n
}

func storedPath(name string) string { return filepath.Join("testdata", name+".png") }

func readStored(t *testing.T, name string) image.Image {
	t.Helper()
	data, err := os.ReadFile(storedPath(name))
	if err != nil {
		t.Fatal(err)
	}
	m, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// writePNG compresses harder than a Painter does, to keep the repository small.
func writePNG(t *testing.T, path string, m image.Image) {
	t.Helper()
	var data bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&data, m); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, data.Bytes(), 0o644); err != nil {
		t.Fatal(err)
	}
}

// writeTemporary saves a picture in a file that outlives the test, and returns the file's path.
func writeTemporary(t *testing.T, name string, data []byte) string {
	t.Helper()
	f, err := os.CreateTemp("", "map-"+name+"-*.png")
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	if _, err := f.Write(data); err != nil {
		t.Fatal(err)
	}
	return f.Name()
}

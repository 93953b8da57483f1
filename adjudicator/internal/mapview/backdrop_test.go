package mapview

import (
	"bytes"
	"image/jpeg"
	"slices"
	"testing"

	"adjutant/rules"
)

func TestBackdropLiesOnTheGround(t *testing.T) {
	t.Parallel()
	b := gettysburg(t)
	backdrop, err := NewBackdrop(b)
	if err != nil {
		t.Fatal(err)
	}
	m, err := jpeg.Decode(bytes.NewReader(backdrop.Relief))
	if err != nil || len(backdrop.Relief) > 50_000 {
		t.Fatalf("%d bytes: %v", len(backdrop.Relief), err)
	}
	covers := backdrop.Covers
	scale := float64(m.Bounds().Dx()) / (covers.Max.X - covers.Min.X)
	for _, p := range b.Ground {
		red, green, _, _ := m.At(int((p.Centre.X-covers.Min.X)*scale), int((covers.Max.Y-p.Centre.Y)*scale)).RGBA()
		if p.Feet > 620 && red <= green || p.Feet < 440 && red >= green {
			t.Errorf("%s, at %d feet, is not brown if high and green if low", p.Name, p.Feet)
		}
	}
}

func TestContoursPartTheLevels(t *testing.T) {
	t.Parallel()
	if base, rise := sceneOf(t, rules.View{Board: gettysburg(t)}).land.Heights(); rise != 30 || base%30 != 0 {
		t.Errorf("the tints begin at %d feet and step by %d", base, rise)
	}
}

func TestObjectiveSaysWhoScoresIt(t *testing.T) {
	for want, points := range map[string][2]int{"": {0, 0}, "3 VP": {3, 3}, "0/5 VP": {0, 5}, "2/10 VP": {2, 10}} {
		if got := vpText(rules.Objective{Worth: points}); got != want {
			t.Errorf("%v is labelled %q, want %q", points, got, want)
		}
	}
}

func TestStatesHaveLettersOfTheirOwn(t *testing.T) {
	var got []string
	for _, s := range statesOf([]string{"load-5", "low-ammo", "out-of-supply", "stragglers-12", "shaken", "7"}) {
		got = append(got, s.letter+" "+withoutCount(s.fullName()))
	}
	if want := []string{"L5 load", "LA low ammo", "OS out of supply", "S12 stragglers", "Sh shaken", "7 7"}; !slices.Equal(got, want) {
		t.Errorf("the legend has %q, want %q", got, want)
	}
}

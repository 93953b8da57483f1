package mapview

import (
	"bytes"
	"image"
	"math"
	"sync"
	"testing"

	"adjutant/adjudicator/internal/mapview/internal/ink"
	"adjutant/rules"
)

// detail returns the close-up of the middle of a view's focus.
func detail(t testing.TB, p *Painter, v rules.View) Picture {
	t.Helper()
	pictures, err := p.Look(v, middleOfFocus(v))
	if err != nil {
		t.Fatal(err)
	}
	return pictures[0]
}

func middleOfFocus(v rules.View) rules.Look {
	at := clamp(rules.Point{X: (v.Focus.Min.X + v.Focus.Max.X) / 2, Y: (v.Focus.Min.Y + v.Focus.Max.Y) / 2}, v.Board.Bounds)
	return rules.Look{Name: "here", Centre: at, Area: Enclose(at)}
}

// Every change here must give a map unlike any other, whatever is already cached.
func TestWhatAViewSaysIsSeen(t *testing.T) {
	t.Parallel()
	b := gettysburg(t)
	at, east := centre(b, "A16.20"), centre(b, "A18.20")
	counter := func(change func(*rules.Counter)) func(*rules.View) {
		return func(v *rules.View) { change(&v.Counters[0]) }
	}
	changes := map[string]func(*rules.View){
		"nothing":  func(*rules.View) {},
		"name":     counter(func(c *rules.Counter) { c.Name = "Devin" }),
		"side":     counter(func(c *rules.Counter) { c.Side = rules.Confederate }),
		"command":  counter(func(c *rules.Counter) { c.Livery = 2 }),
		"strength": counter(func(c *rules.Counter) { c.Strength = 11 }),
		"morale":   counter(func(c *rules.Counter) { c.Morale = "6" }),
		"column":   counter(func(c *rules.Counter) { c.Formation = "column" }),
		"east":     counter(func(c *rules.Counter) { c.Faces = &east }),
		"west":     counter(func(c *rules.Counter) { c.Faces = &at }),
		"off map":  counter(func(c *rules.Counter) { c.At = "" }),
		"stars":    counter(func(c *rules.Counter) { c.Kind, c.Stars = "leader", 3 }),
		"ring":     func(v *rules.View) { v.Objectives = []rules.Objective{{Cells: []string{"A16.20", "nowhere"}}} },
	}
	for _, kind := range []string{"cavalry", "artillery", "wagon", "leader", "hq"} {
		changes[kind] = counter(func(c *rules.Counter) { c.Kind = kind })
	}
	for _, state := range []string{"routed", "shattered", "paroled", "out-of-command", "last-seen", "stragglers"} {
		changes[state] = counter(func(c *rules.Counter) { c.State = []string{state} })
	}
	for _, kind := range []rules.EventKind{"move", "fire", "melee", "retreat", "rout"} {
		changes[string(kind)] = func(v *rules.View) {
			v.Arrows = []rules.Arrow{{Kind: kind, Side: rules.Union, Points: []rules.Point{at, east}}}
		}
	}
	for _, m := range []rules.Marker{
		{Kind: "objective"}, {Kind: "objective", Side: rules.Union}, {Kind: "objective", Side: rules.Confederate},
		{Kind: "entry"}, {Kind: "breastworks"}, {Kind: "panic"},
	} {
		m.At, m.Label = at, "The Cut"
		changes[m.Kind+string(m.Side)] = func(v *rules.View) { v.Markers = []rules.Marker{m} }
	}
	seen := map[string]string{}
	for name, change := range changes {
		v := skirmish(t)
		change(&v)
		pixels := string(detail(t, shared, v).PNG)
		if other, same := seen[pixels]; same {
			t.Errorf("%q and %q look the same", name, other)
		}
		seen[pixels] = name
	}
}

func TestSameBytesWhateverIsCached(t *testing.T) {
	t.Parallel()
	v := skirmish(t)
	odd := skirmish(t) // Its legend uses the same words for different symbols.
	for i := range odd.Counters {
		odd.Counters[i].Side, odd.Counters[i].Kind = "", "woods"
	}
	used := New()
	detail(t, used, odd)
	want := detail(t, used, v).PNG
	cramped := New()
	cramped.cache = newCache(300_000)
	var wg sync.WaitGroup
	for _, p := range []*Painter{shared, used, cramped, cramped} {
		wg.Go(func() {
			if got, err := p.Look(v, middleOfFocus(v)); err != nil || !bytes.Equal(got[0].PNG, want) {
				t.Errorf("the same view gave another picture (%v)", err)
			}
		})
	}
	wg.Wait()
}

func TestCacheDropsWhatIsLongestUnused(t *testing.T) {
	t.Parallel()
	c, made := newCache(25_000), ""
	for _, key := range "abacab" {
		cached(c, key, func() ink.Canvas {
			made += string(key)
			return ink.New(image.Rect(0, 0, 100, 100), ink.White)
		})
	}
	if made != "abcb" {
		t.Errorf("made %q, want abcb", made)
	}
}

func TestBadViewsAreRefused(t *testing.T) {
	t.Parallel()
	for want, v := range map[string]rules.View{
		"the view has no board to draw":                           {},
		"a board cannot be drawn without an ID, cells and bounds": {Board: &rules.Board{ID: "bare"}},
		"the part of the map to be drawn is not given in numbers": {Board: gettysburg(t), Focus: rules.Rect{Min: rules.Point{X: math.NaN()}}},
	} {
		if _, err := shared.Draw(v, largeBudget); err == nil || err.Error() != want {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestOddViewsAreDrawn(t *testing.T) {
	t.Parallel()
	square := rules.Shape{Name: "1", Centre: rules.Point{X: 50, Y: 50}, Outline: []rules.Point{{}, {X: 100}, {X: 100, Y: 100}, {Y: 100}}}
	for name, change := range map[string]func(*rules.View){
		"focus off the board": func(v *rules.View) { v.Focus = Enclose(rules.Point{X: -9e9, Y: 9e9}) },
		"focus inside out":    func(v *rules.View) { v.Focus.Min, v.Focus.Max = v.Focus.Max, v.Focus.Min },
		"strange names": func(v *rules.View) {
			v.Counters[0].Name, v.Counters[0].State = "Krzyżanowski 将軍 \xff of the Polish Legion", []string{"é", "", "a", "b"}
			v.Counters[1].Name, v.Counters[1].Kind, v.Counters[1].Side = "", "", ""
		},
		"arrows that go nowhere": func(v *rules.View) {
			p := v.Counters[0].Centre
			v.Arrows = []rules.Arrow{{Kind: "move"}, {Kind: "rout", Points: []rules.Point{p, p}}, {Kind: "fire", Points: []rules.Point{p, v.Focus.Min, p}}}
		},
		"one cell and no ground": func(v *rules.View) {
			v.Board = &rules.Board{ID: "one", Bounds: Enclose(square.Outline...), Cells: []rules.Shape{square}}
		},
	} {
		t.Run(name, func(t *testing.T) {
			v := skirmish(t)
			change(&v)
			if bytes.IndexByte(decode(t, detail(t, shared, v)).Pix, byte(ink.None)) >= 0 {
				t.Error("a part of the picture was not painted")
			}
		})
	}
}

func TestArrowsFromBeforeTheLastTurnAreNotDrawn(t *testing.T) {
	t.Parallel()
	b, v := gettysburg(t), skirmish(t)
	without := detail(t, shared, v).PNG
	v.Arrows = append(v.Arrows, rules.Arrow{Kind: "move", Side: rules.Union, Points: []rules.Point{centre(b, "A16.20"), centre(b, "A18.20")}, Earlier: true})
	if string(detail(t, shared, v).PNG) != string(without) {
		t.Error("an earlier turn's arrow changes the picture")
	}
}

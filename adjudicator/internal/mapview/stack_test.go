package mapview

import (
	"fmt"
	"slices"
	"testing"

	"adjutant/adjudicator/internal/mapview/internal/ink"
	"adjutant/rules"
)

func TestStacksOfAnyHeightCanBeRead(t *testing.T) {
	t.Parallel()
	hexes := gettysburg(t)
	for b, cell := range map[*rules.Board]string{hexes: "A16.19", areas(hexes): "160"} {
		for _, size := range []int{1, 2, 3, 4, 5, 9, 40} {
			v := rules.View{Board: b, Viewer: rules.Viewer(rules.Union), Focus: Enclose(centre(b, cell))}
			v.Prompts = []rules.Prompt{{Side: rules.Union, Kind: rules.PromptTurn}}
			for i := range size {
				v.Counters = append(v.Counters, unit(b, rules.Union, fmt.Sprint([]string{"Law", "Krzyzanowski-Wainwright"}[i/2%2], i), cell))
				if i == 1 || i == 6 {
					v.Counters[i].Kind = "leader"
				}
			}
			pictures, err := shared.Draw(v, largeBudget)
			if faults := namingFaults(t, v, pictures); err != nil || faults != nil {
				t.Errorf("%d pieces in one %s: %q %v", size, b.Noun, faults, err)
			}
		}
	}
}

func TestLoneAndStackedCountersTellTheSameFacts(t *testing.T) {
	t.Parallel()
	for _, mates := range []int{0, 1, 2, 5} {
		seen := map[string]string{}
		for name, change := range map[string]func(*rules.Counter){
			"nothing":     func(*rules.Counter) {},
			"arm":         func(c *rules.Counter) { c.Kind = "cavalry" },
			"strength":    func(c *rules.Counter) { c.Strength = 641 },
			"morale":      func(c *rules.Counter) { c.Morale = "D" },
			"fire level":  func(c *rules.Counter) { c.Level = "AB" },
			"formation":   func(c *rules.Counter) { c.Formation = "column" },
			"command":     func(c *rules.Counter) { c.Livery = 2 },
			"one state":   func(c *rules.Counter) { c.State = []string{"routed"} },
			"two states":  func(c *rules.Counter) { c.State = []string{"routed", "shattered"} },
			"four states": func(c *rules.Counter) { c.State = []string{"routed", "shattered", "withdrawing", "out-of-command"} },
			"other four":  func(c *rules.Counter) { c.State = []string{"routed", "shattered", "withdrawing", "repl"} },
		} {
			v := skirmish(t)
			v.Counters[0].Strength, v.Counters[0].Morale = 640, "C"
			for i := range mates {
				v.Counters = append(v.Counters, unit(v.Board, rules.Union, fmt.Sprint("Mate", i), v.Counters[0].At))
			}
			change(&v.Counters[0])
			png := string(detail(t, shared, v).PNG)
			if other, same := seen[png]; same {
				t.Errorf("with %d others in the hex, a change of %s looks like one of %s", mates, name, other)
			}
			seen[png] = name
		}
	}
}

func TestShorten(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name  string
		width int
		want  string
	}{
		{"Wainwright2", 67, "Wainwright2"},
		{"Wainwright2", 48, "Wainwri’2"},
		{"Longstreet-HQ", 48, "Longs’HQ"},
		{"Lee", 1, "Lee"},
	} {
		if got := shorten(piece{}.nameStyle(), c.name, c.width); got != c.want {
			t.Errorf("%s in %d pixels is %s, want %s", c.name, c.width, got, c.want)
		}
	}
}

func TestLabelsKeepApart(t *testing.T) {
	t.Parallel()
	middle := ink.XY(-3, 7)
	room := newLabelSpace(middle.Around(400, 300))
	boxes := []ink.Line{ink.Box(middle.Around(60, 60), 0)}
	room.mark(ink.Bounds(boxes[0]), costBlocked)
	for {
		box, ok := room.place(middle, ink.XY(90, 16), 80, 1000)
		if !ok {
			break
		}
		if !box.In(middle.Around(400, 300)) || slices.ContainsFunc(boxes, func(l ink.Line) bool { return ink.Bounds(l).Overlaps(box) }) {
			t.Fatalf("a label at %v is off the map, or on something else", box)
		}
		boxes = append(boxes, ink.Box(box, 0))
	}
	if len(boxes) < 7 {
		t.Errorf("only %d labels found room", len(boxes)-1)
	}
}

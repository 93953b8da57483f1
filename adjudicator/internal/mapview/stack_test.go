package mapview

import (
	"fmt"
	"slices"
	"testing"

	"adjutant/adjudicator/internal/mapview/internal/ink"
	"adjutant/rules"
)

func TestStacksCanBeRead(t *testing.T) {
	t.Parallel()
	hexes := gettysburg(t)
	for b, cell := range map[*rules.Board]string{hexes: "A16.19", areas(hexes): "160"} {
		for size := 1; size <= 10; size++ {
			v := rules.View{Board: b, Focus: enclose(centre(b, cell))}
			for i := range size {
				v.Counters = append(v.Counters, unit(b, rules.Union, fmt.Sprint("Unit", i), cell))
				if i == 1 || i == 6 {
					v.Counters[i].Kind = "leader"
				}
			}
			s := sceneOf(t, v)
			for _, pitch := range []float64{60, 72, 84, 96, 112} {
				if fault := stackProblem(s, s.fit(s.focus, frameRequest{pitch: pitch, size: maxSize})); fault != "" {
					t.Errorf("%d pieces in one %s at pitch %v: %s", size, b.Noun, pitch, fault)
				}
			}
		}
	}
}

func stackProblem(s *scene, f frame) string {
	st := s.stacks[0]
	slots, _ := f.slots(st)
	cell := f.Cell(st.cell)
	var shown []piece
	for i, a := range slots {
		shown = append(shown, a.piece)
		switch {
		case a.box.Inset(1).Overlaps(f.NameOf(cell).Box.Inset(1)):
			return a.name + " hides the cell's name"
		case !a.box.In(ink.Bounds(f.Line(cell.Outline))):
			return a.name + " is outside its cell"
		case slices.ContainsFunc(slots[:i], func(b slot) bool { return a.box.Inset(1).Overlaps(b.box) }):
			return a.name + " covers another counter"
		}
	}
	for _, item := range slices.Concat(s.overflowRows(f)...) {
		if item.piece != nil {
			shown = append(shown, *item.piece)
		}
	}
	for _, p := range st.pieces {
		if !slices.Contains(shown, p) {
			return p.name + " is neither on the map nor in the overflow rows"
		}
	}
	return ""
}

func TestShorten(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name  string
		width int
		want  string
	}{
		{"Brockenbrough", 62, "Brockenbrough"},
		{"Wainwright2", 32, "Wainwri’2"},
		{"Lee", 1, "Lee"},
	} {
		if got := shorten(c.name, c.width); got != c.want {
			t.Errorf("%s in %d pixels is %s, want %s", c.name, c.width, got, c.want)
		}
	}
}

func TestCommandsHaveColoursOfTheirOwn(t *testing.T) {
	t.Parallel()
	var counters []rules.Counter
	for _, name := range []string{"Pleasonton", "Slocum", "Reynolds", "Hancock", "Sickles", "Sykes", "Sedgwick", "Howard", "Hunt"} {
		counters = append(counters, rules.Counter{Side: rules.Union, Command: name})
	}
	all, colours := commands(counters), map[ink.Colour]bool{}
	for _, c := range all {
		colours[c.colour] = true
	}
	if len(colours) != 9 {
		t.Errorf("nine commands have %d colours", len(colours))
	}
	if slices.Reverse(counters); !slices.Equal(commands(counters), all) {
		t.Error("the colours depend on the order of the pieces")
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

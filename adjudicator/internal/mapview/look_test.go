package mapview

import (
	"testing"

	"adjutant/adjudicator/internal/mapview/internal/ink"
	"adjutant/rules"
)

func TestAPiecesMapShowsHisReachAndHisSight(t *testing.T) {
	t.Parallel()
	v := skirmish(t)
	archer := &v.Counters[1]
	archer.Reach, archer.Ways = []string{"A14.20"}, []rules.Way{{Before: "column", Reach: []string{"A22.16"}}}
	at := rules.Look{Name: "Archer", Piece: true, Centre: archer.Centre, Area: Enclose(archer.Centre), Sees: []string{"A14.19", "A13.19"}}
	pictures, err := shared.Look(v, at)
	if err != nil || len(pictures) != 2 {
		t.Fatalf("%d pictures: %v", len(pictures), err)
	}
	colourAt := func(p Picture, cell string, by ink.Pt) ink.Colour {
		at := p.frame.Pt(centre(v.Board, cell)).Add(by.Mul(p.frame.Pitch)).Round().Sub(p.frame.box.Min)
		return ink.Colour(decode(t, p).ColorIndexAt(at.X, at.Y+titleHeight))
	}
	dot, ground := ink.XY(0, 0.12), ink.XY(-0.3, 0)
	if colourAt(pictures[0], "A14.20", dot) != ink.Red || colourAt(pictures[1], "A22.16", dot) != ink.Red || colourAt(pictures[0], "A13.19", dot) == ink.Red {
		t.Error("the dots are not in the hexes that he can reach")
	}
	at.Sees = append(at.Sees, "A13.20")
	more, err := shared.Look(v, at)
	if err != nil || colourAt(more[0], "A13.20", ground) == colourAt(pictures[0], "A13.20", ground) || colourAt(more[0], "A13.19", ground) != colourAt(pictures[0], "A13.19", ground) {
		t.Errorf("the shade is not on the hexes that he cannot see: %v", err)
	}
	for _, p := range pictures {
		if _, faults := readLabels(p, decode(t, p)); faults != nil {
			t.Error(faults)
		}
	}
}

package mapview

import (
	"math"
	"testing"

	"adjutant/adjudicator/internal/mapview/internal/ink"
	"adjutant/rules"
)

func TestTilesJoinWithoutASeam(t *testing.T) {
	t.Parallel()
	hexes := gettysburg(t)
	for _, b := range []*rules.Board{hexes, areas(hexes)} {
		s := sceneOf(t, rules.View{Board: b})
		for _, pitch := range []float64{14, 30, 84} {
			f := frame{Zoom: s.land.Zoom(pitch)}
			f.box = f.Pt(centre(hexes, "A27.09")).Around(600, 600)
			tiled, whole := s.newDrawing(ink.New(f.box, ink.None), f).c, f.Draw(f.box)
			differ := 0
			for i := range whole.Pix {
				if whole.Pix[i] != tiled.Pix[i] {
					differ++
				}
			}
			if differ > 30 { // a contour may fall on either side of a pixel
				t.Errorf("%s at pitch %v: %d pixels differ", b.Noun, pitch, differ)
			}
		}
	}
}

// A smoothed road must pass through the very cells that it joins, and a stream through its sides.
func TestCurvesKeepToTheirCells(t *testing.T) {
	t.Parallel()
	b := gettysburg(t)
	z := sceneOf(t, rules.View{Board: b}).land.Zoom(200) // a pixel to the yard
	drawn := map[string]ink.Line{}
	for _, r := range z.Routes(z.Box(b.Bounds)) {
		drawn[r.Name] = append(drawn[r.Name], r.Line...)
	}
	allowed := map[string]float64{"pike": 35, "road": 35, "lane": 35, "railroad": 35, "creek": 0.01, "run": 0.01}
	for _, stroke := range b.Strokes {
		for _, p := range z.Line(stroke.Points) {
			if allowed[stroke.Kind] == 0 || stroke.Name == "" {
				break
			}
			nearest := math.Inf(1)
			for _, q := range drawn[stroke.Name] {
				nearest = min(nearest, q.Sub(p).Len())
			}
			if nearest > allowed[stroke.Kind] {
				t.Errorf("%s passes %.0f yards from %v", stroke.Name, nearest, p)
			}
		}
	}
}

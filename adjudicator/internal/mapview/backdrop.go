package mapview

import (
	"adjutant/adjudicator/internal/mapview/internal/ink"
	"adjutant/rules"
)

// Backdrop is a picture of the ground alone, for a page that draws the pieces itself.
// A spot is drawn at x = (X-West)*Scale, y = (North-Y)*Scale.
type Backdrop struct {
	Picture
	West, North float64 // the spot at the top left corner, in yards
	Scale       float64 // pixels to a yard
	Berth       float64 // pixels across the ground that one counter stands on
	MapHeight   int     // the rows of pixels that are map; the legend and credits lie below
}

// Pixel returns where a spot is drawn.
func (b Backdrop) Pixel(p rules.Point) (x, y float64) {
	return (p.X - b.West) * b.Scale, (b.North - p.Y) * b.Scale
}

// Backdrop draws a part of a board with its names, legend and credits, and no
// pieces. The zero Rect stands for the whole board.
func (p *Painter) Backdrop(board *rules.Board, area rules.Rect) (Backdrop, error) {
	s, err := p.scene(&rules.View{Board: board, Focus: area})
	if err != nil {
		return Backdrop{}, err
	}
	f := s.fit(s.focus, framing{margin: 0.6, pitch: playPitch, size: largest})
	page := f.box
	page.Max.Y += f.legend.height
	c := ink.New(page, ink.None)
	s.sheet(c, f).drawLabels()
	s.drawLegend(c, f)
	picture, err := p.encode(c)
	picture.Name, picture.Caption = "backdrop.png", s.caption("", f)
	shown := f.Area(f.box)
	return Backdrop{picture, shown.Min.X, shown.Max.Y, f.Scale, f.Pitch, f.box.Dy()}, err
}

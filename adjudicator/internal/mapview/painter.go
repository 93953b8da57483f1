// Package mapview turns a view of a game into pictures. It knows no hexes:
// only labelled polygons, strokes, counters, markers and arrows.
package mapview

import (
	"bytes"
	"errors"
	"fmt"

	"adjutant/rules"

	"github.com/fogleman/gg"
)

// Picture is one map, ready to be mailed.
type Picture struct {
	Name          string // a file name, unique among the pictures of one call: "map.png"
	Caption       string // one line that says what it shows
	PNG           []byte
	Width, Height int
}

// Painter draws pictures. It is safe for concurrent use.
type Painter struct{}

// New returns a Painter.
func New() *Painter { return &Painter{} }

// Draw returns the pictures of a report: v.Focus with a margin.
func (p *Painter) Draw(v rules.View) ([]Picture, error) {
	pic, err := p.Detail(v)
	if err != nil {
		return nil, err
	}
	return []Picture{pic}, nil
}

// Detail returns one picture of v.Focus.
func (p *Painter) Detail(v rules.View) (Picture, error) {
	if v.Board == nil {
		return Picture{}, errors.New("the view has no board to draw")
	}
	const width, height, margin = 800, 600, 400
	f := v.Focus
	scale := min(width/(f.Max.X-f.Min.X+margin), height/(f.Max.Y-f.Min.Y+margin))
	at := func(q rules.Point) (float64, float64) {
		return width/2 + (q.X-(f.Min.X+f.Max.X)/2)*scale, height/2 - (q.Y-(f.Min.Y+f.Max.Y)/2)*scale
	}
	dc := gg.NewContext(width, height)
	dc.SetHexColor("#efe8cf")
	dc.Clear()
	dc.SetHexColor("#8a8060")
	for _, c := range v.Board.Cells {
		if x, y := at(c.Centre); x < 0 || y < 0 || x > width || y > height {
			continue
		}
		for _, q := range c.Outline {
			dc.LineTo(at(q))
		}
		dc.ClosePath()
		dc.Stroke()
	}
	dc.SetHexColor("#000000")
	for _, c := range v.Counters {
		if c.At != "" {
			x, y := at(c.Centre)
			dc.DrawStringAnchored(c.Name, x, y+12*float64(c.Tier), 0.5, 0.5)
		}
	}
	var out bytes.Buffer
	if err := dc.EncodePNG(&out); err != nil {
		return Picture{}, fmt.Errorf("encoding the map: %w", err)
	}
	return Picture{Name: "map.png", Caption: "The field, " + v.Clock, PNG: out.Bytes(), Width: width, Height: height}, nil
}

package field

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"strconv"

	"adjutant/rules/internal/core"
)

// Board returns the field as shapes.
func (f *Field) Board() *core.Board { return f.board() }

func (f *Field) draw() *core.Board {
	b := &core.Board{Noun: f.Noun(), Strokes: f.strokes, Credits: f.credits}
	var corners []core.Point
	for c := Cell(1); int(c) < len(f.cells); c++ {
		g := f.At(c)
		if g.Links == nil { // it has been cropped
			continue
		}
		shape := core.Shape{Name: g.Name, Centre: g.Centre, Outline: f.layout.outline(c)}
		b.Cells = append(b.Cells, shape)
		b.Ground = append(b.Ground, core.Patch{Shape: shape, Feet: g.Feet, Cover: g.Cover.String()})
		corners = append(corners, shape.Outline...)
	}
	b.Bounds = Enclose(corners)
	for _, p := range f.Places {
		if f.Links(p.At) != nil {
			b.Labels = append(b.Labels, core.Label{Kind: p.Kind, Name: p.Name, At: f.At(p.At).Centre})
		}
	}
	b.ID = fingerprint(b)
	return b
}

// fingerprint hashes a board. A patch's outline follows from its neighbours' centres, and so is left out.
func fingerprint(b *core.Board) string {
	text := fmt.Append(nil, b.Noun, b.Bounds, b.Strokes, b.Labels, b.Credits)
	point := func(p core.Point) {
		text = binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(text, math.Float64bits(p.X)), math.Float64bits(p.Y))
	}
	for _, p := range b.Ground {
		text = strconv.AppendInt(append(text, p.Cover...), int64(p.Feet), 10)
		point(p.Centre)
	}
	for _, c := range b.Cells {
		text = append(append(text, c.Name...), c.Note...)
		for _, p := range c.Outline {
			point(p)
		}
	}
	sum := sha256.Sum256(text)
	return fmt.Sprintf("%x", sum[:12])
}

// Enclose returns the smallest rectangle that contains the points.
func Enclose(points []core.Point) core.Rect {
	if len(points) == 0 {
		return core.Rect{}
	}
	r := core.Rect{Min: points[0], Max: points[0]}
	for _, p := range points {
		r.Min = core.Point{X: min(r.Min.X, p.X), Y: min(r.Min.Y, p.Y)}
		r.Max = core.Point{X: max(r.Max.X, p.X), Y: max(r.Max.Y, p.Y)}
	}
	return r
}

// Package mapview draws a view of a game as PNG maps, and a whole game as an animated GIF. It knows nothing of hexes,
// only of labelled polygons, strokes, counters, markers and arrows.
//
// Sizes are measured in berths. A berth is the ground that one counter stands on: a whole cell on a hex map, or about a
// third of a cell's width on a roomy board, whose cells are large areas. The pitch is the zoom, in pixels per berth.
//
// A picture is assembled from cached parts (terrain tiles, counters, labels and legend items), so it costs little more
// than its encoding. The same view always gives the same bytes.
package mapview

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"sync"

	"adjutant/adjudicator/internal/mapview/internal/ink"
	"adjutant/rules"
)

// No picture is larger than this, in pixels.
const maxWidth, maxHeight = 1600, 1200

// Picture is one map, ready to be mailed.
type Picture struct {
	Name          string // a file name, unique among the pictures of one call: "map.png"
	Caption       string // one line that says what it shows
	PNG           []byte
	Width, Height int
}

// Painter draws pictures. It is safe for concurrent use.
type Painter struct {
	cache   *cache
	encoder png.Encoder
}

// New returns a Painter, which keeps at most 32 MB of the parts that it has drawn.
func New() *Painter {
	return &Painter{
		cache:   newCache(32 << 20),
		encoder: png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: new(bufferPool)},
	}
}

// Detail returns one picture centred on v.Focus, at the closest zoom that fits. It shows more of the map only if
// v.Focus is too small to have a legend under it.
func (p *Painter) Detail(v rules.View) (Picture, error) {
	s, err := p.scene(&v)
	if err != nil {
		return Picture{}, err
	}
	f := s.fit(s.focus, frameRequest{margin: 0.6, pitch: 112, size: maxSize})
	return p.picture(s, f, "map.png", "")
}

func (p *Painter) picture(s *scene, f frame, name, title string) (Picture, error) {
	picture, err := p.encode(s.paint(f, title))
	picture.Name, picture.Caption = name, s.caption(title, f)
	return picture, err
}

func (p *Painter) encode(c ink.Canvas) (Picture, error) {
	var out bytes.Buffer
	out.Grow(len(c.Pix) / 6)
	if err := p.encoder.Encode(&out, c.Paletted); err != nil {
		return Picture{}, fmt.Errorf("encoding the map: %w", err)
	}
	return Picture{PNG: out.Bytes(), Width: c.Rect.Dx(), Height: c.Rect.Dy()}, nil
}

var maxSize = image.Pt(maxWidth, maxHeight)

// bufferPool lets the PNG encoder reuse its compressor from one picture to the next.
type bufferPool struct{ pool sync.Pool }

func (b *bufferPool) Get() *png.EncoderBuffer {
	buffer, _ := b.pool.Get().(*png.EncoderBuffer)
	return buffer
}

func (b *bufferPool) Put(buffer *png.EncoderBuffer) { b.pool.Put(buffer) }

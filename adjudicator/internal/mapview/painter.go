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
	"image/png"
	"sync"

	"adjutant/adjudicator/internal/mapview/internal/ink"
)

// Picture is one map, ready to be mailed.
type Picture struct {
	Name          string // a file name, unique among the pictures of one call: "map.png"
	Caption       string // one line that says what it shows
	PNG           []byte
	Width, Height int

	frame  frame
	labels []label
}

// Painter draws pictures. It is safe for concurrent use.
type Painter struct {
	cache       *cache
	fast, tight png.Encoder
	pages       sync.Pool // of *ink.Canvas
}

// New returns a Painter, which keeps at most 32 MB of the parts that it has drawn.
func New() *Painter {
	return &Painter{
		cache: newCache(32 << 20),
		fast:  png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: new(bufferPool)},
		tight: png.Encoder{CompressionLevel: png.DefaultCompression, BufferPool: new(bufferPool)},
	}
}

// picture does not change the scene, so several of its pictures may be drawn at once.
func (p *Painter) picture(s *scene, f frame, name, title, caption string) (Picture, error) {
	own := *s
	if spare, ok := p.pages.Get().(*ink.Canvas); ok {
		own.page = *spare
	}
	page, labels := own.paint(f, title)
	defer p.pages.Put(&page)
	picture, err := p.encode(page, f.tight)
	picture.Name, picture.Caption, picture.frame, picture.labels = name, caption, f, labels
	return picture, err
}

// encode makes a PNG. A tight one is smaller, and takes longer.
func (p *Painter) encode(c ink.Canvas, tight bool) (Picture, error) {
	var out bytes.Buffer
	out.Grow(len(c.Pix) / 6)
	encoder := &p.fast
	if tight {
		encoder = &p.tight
	}
	if err := encoder.Encode(&out, c.Paletted); err != nil {
		return Picture{}, fmt.Errorf("encoding the map: %w", err)
	}
	return Picture{PNG: out.Bytes(), Width: c.Rect.Dx(), Height: c.Rect.Dy()}, nil
}

// bufferPool lets the PNG encoder reuse its compressor from one picture to the next.
type bufferPool struct{ pool sync.Pool }

func (b *bufferPool) Get() *png.EncoderBuffer {
	buffer, _ := b.pool.Get().(*png.EncoderBuffer)
	return buffer
}

func (b *bufferPool) Put(buffer *png.EncoderBuffer) { b.pool.Put(buffer) }

// Package mapview turns a view of a game into pictures. It knows no hexes:
// only labelled polygons, strokes, counters, markers and arrows.
//
// A picture is put together from cached parts (tiles of terrain, counters,
// lettering and the legend), so that it costs little more than its encoding.
// The same view always gives the same bytes.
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
		encoder: png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: new(buffers)},
	}
}

// Draw returns the pictures of a report. That is v.Focus with a margin, if its
// counters can be read in one picture; otherwise an overview, and after it
// close-ups of the fighting.
func (p *Painter) Draw(v rules.View) ([]Picture, error) {
	s, err := p.scene(&v)
	if err != nil {
		return nil, err
	}
	whole, closeUps := s.plan()
	// The close-ups come first, for the overview marks only those that the mail has room for.
	var pictures []Picture
	room := s.allowance()
	for i, f := range closeUps {
		letter := string(rune('A' + i))
		picture, err := p.encode(s.paint(f, "Close-up "+letter))
		if err != nil {
			return nil, err
		}
		if room -= len(picture.PNG); room < 0 && i > 0 {
			break
		}
		picture.Name, picture.Caption = fmt.Sprintf("close-up-%c.png", 'a'+i), s.caption("Close-up "+letter, f)
		pictures = append(pictures, picture)
		whole.insets = append(whole.insets, inset{letter, f.Area(f.box)})
	}
	title := ""
	if len(pictures) > 0 {
		title = "Overview"
	}
	first, err := p.mainPicture(s, whole, title)
	if err != nil {
		return nil, err
	}
	return append([]Picture{first}, pictures...), nil
}

// Detail returns one picture with v.Focus at its middle, as large as it will
// go. It shows more only where v.Focus is too small to carry a legend.
func (p *Painter) Detail(v rules.View) (Picture, error) {
	s, err := p.scene(&v)
	if err != nil {
		return Picture{}, err
	}
	return p.mainPicture(s, s.fit(s.focus, framing{margin: 0.6, pitch: 112, size: largest}), "")
}

func (p *Painter) mainPicture(s *scene, f frame, title string) (Picture, error) {
	picture, err := p.encode(s.paint(f, title))
	picture.Name, picture.Caption = "map.png", s.caption(title, f)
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

var largest = image.Pt(maxWidth, maxHeight)

// buffers spares the PNG encoder a new compressor for every picture.
type buffers struct{ pool sync.Pool }

func (b *buffers) Get() *png.EncoderBuffer {
	buffer, _ := b.pool.Get().(*png.EncoderBuffer)
	return buffer
}

func (b *buffers) Put(buffer *png.EncoderBuffer) { b.pool.Put(buffer) }

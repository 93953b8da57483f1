package ink

import (
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gobolditalic"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/gomediumitalic"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// Font is a typeface.
type Font uint8

// The typefaces.
const (
	Plain Font = iota
	Bold
	Italic
	BoldItalic
)

// glyph is a letter's shape, one em high, standing on the origin.
type glyph struct {
	contours []Line
	advance  float64
}

// lastRune is the highest character that can be drawn. That covers Latin with its accents, Greek, Cyrillic and
// punctuation. Any other character is drawn as a question mark.
const lastRune = '›'

var faces = [...]func() *face{
	Plain: open(gomedium.TTF), Bold: open(gobold.TTF),
	Italic: open(gomediumitalic.TTF), BoldItalic: open(gobolditalic.TTF),
}

type face struct {
	font   *sfnt.Font
	glyphs sync.Map // from rune to *glyph
}

func open(ttf []byte) func() *face {
	return sync.OnceValue(func() *face {
		f, err := sfnt.Parse(ttf)
		if err != nil {
			panic("a built-in font is damaged: " + err.Error())
		}
		return &face{font: f}
	})
}

func (f Font) glyph(r rune) *glyph {
	if r > lastRune {
		r = '?'
	}
	face := faces[f]()
	if g, ok := face.glyphs.Load(r); ok {
		return g.(*glyph)
	}
	g := face.load(r)
	if g == nil {
		g = face.load('?')
	}
	face.glyphs.Store(r, g)
	return g
}

// load returns nil for a letter that the font lacks.
func (f *face) load(r rune) *glyph {
	const em = fixed.Int26_6(1 << 16)
	index, err := f.font.GlyphIndex(nil, r)
	if err != nil || index == 0 {
		return nil
	}
	advance, err := f.font.GlyphAdvance(nil, index, em, font.HintingNone)
	if err != nil {
		return nil
	}
	segments, err := f.font.LoadGlyph(nil, index, em, nil)
	if err != nil {
		return nil
	}
	pt := func(p fixed.Point26_6) Pt { return Pt{float64(p.X), float64(p.Y)}.Mul(1 / float64(em)) }
	g := &glyph{advance: float64(advance) / float64(em)}
	for _, s := range segments {
		if s.Op == sfnt.SegmentOpMoveTo {
			g.contours = append(g.contours, nil)
		}
		l := &g.contours[len(g.contours)-1]
		if s.Op != sfnt.SegmentOpQuadTo { // TrueType has no cubic curves
			*l = append(*l, pt(s.Args[0]))
			continue
		}
		curve := Line{(*l)[len(*l)-1], pt(s.Args[0]), pt(s.Args[1])}
		*l = append(*l, curve.bezier(0.5), curve[2])
	}
	return g
}

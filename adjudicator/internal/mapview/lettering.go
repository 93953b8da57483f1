package mapview

import (
	"image"
	"slices"
	"strings"

	"adjutant/adjudicator/internal/mapview/internal/ink"
)

// A report's pictures all have one width, which a phone shows in 366 CSS pixels. Text of leastText is then 9 high.
const (
	pictureWidth = 640
	leastText    = 16 // pixels to the em, for the name of a piece, a cell or a place
)

// label is a name on a picture. Labels are written last, so that no arrow or counter hides one.
type label struct {
	kind         labelKind
	text         string
	style        ink.TextStyle
	at           image.Point // its centre
	angle        float64
	colour, halo ink.Colour
	ground       ink.Colour      // if set, the letters' edges are blended with this, which compresses well
	clip         image.Rectangle // the part of the picture that it belongs to
}

type labelKind int

const (
	otherLabel labelKind = iota
	pieceLabel
	cellLabel
)

const haloWidth = 1.8

// write adds a label to the picture that is being painted.
func (s *scene) write(c ink.Canvas, l label) {
	l.clip = c.Rect
	s.labels = append(s.labels, l)
}

// letter draws the labels that have been written, and returns them.
func (s *scene) letter(page ink.Canvas) []label {
	labels, c := s.labels, page
	for _, l := range labels {
		if c.Rect != l.clip {
			c = page.Clip(l.clip)
		}
		if l.ground != ink.None {
			c.DrawStencilOn(s.stencil(l), l.at, l.colour, l.ground)
		} else {
			c.DrawStencil(s.stencil(l), l.at, l.colour, l.halo)
		}
	}
	s.labels = nil
	return labels
}

type stencilKey struct {
	t           ink.TextStyle
	text        string
	angle, halo float64
}

func (s *scene) stencil(l label) *ink.Stencil {
	key := stencilKey{l.style, l.text, l.angle, 0}
	if l.halo != ink.None {
		key.halo = haloWidth
	}
	return cached(s.cache, key, func() *ink.Stencil { return key.t.Stencil(key.text, key.angle, key.halo) })
}

// narrowest is the least fraction of its natural width at which text can be read.
const narrowest = 0.6

// condensed narrows a style until a text fits in a width, and reports whether it does. The size stays.
func condensed(t ink.TextStyle, text string, width int) (_ ink.TextStyle, fits bool) {
	ratio := float64(width) / max(1, t.Width(text))
	t.Condense = 1 - min(1, max(ratio, narrowest))
	return t, ratio >= narrowest
}

// shorten drops letters from a name until it fits in a width. It keeps the end, which may be all that tells
// Wainwright1 from Wainwright2, or Longstreet from Longstreet-HQ.
func shorten(t ink.TextStyle, name string, width int) string {
	letters := []rune(name)
	end := len(letters) - 1
	if hyphen := slices.Index(letters, '-'); hyphen > 0 && end-hyphen <= 5 {
		end = hyphen
	}
	for keep := end - 2; keep >= 2; keep-- {
		if _, fits := condensed(t, name, width); fits {
			break
		}
		name = string(letters[:keep]) + "’" + strings.TrimPrefix(string(letters[end:]), "-")
	}
	return name
}

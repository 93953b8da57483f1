package mapview

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/gif"

	"adjutant/adjudicator/internal/mapview/internal/ink"
)

// gifWriter writes an animated GIF one frame at a time. The standard encoder needs every frame in memory at once, so
// each frame is encoded as a separate GIF, and their bodies are joined under one header.
type gifWriter struct {
	out               bytes.Buffer
	shown             ink.Canvas // what a viewer sees after the frames so far
	change            *image.Paletted
	frames, firstSize int // firstSize is the size of the first frame, in bytes.
}

func newGIFWriter(page image.Rectangle) *gifWriter {
	palette := ink.Palette()
	for len(palette) < 256 {
		palette = append(palette, color.Black)
	}
	palette[ink.None] = color.Transparent
	return &gifWriter{shown: ink.New(page, ink.None), change: image.NewPaletted(image.Rectangle{Max: page.Size()}, palette)}
}

// The parts of a GIF file (GIF89a, sections 17 to 19 and 27).
const (
	gifHeaderSize = 6 + 7 + 3*256 // signature, screen and colour table
	gifLoop       = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
	gifTrailer    = ";"
)

// add appends a frame, in which pixels that have not changed are transparent.
func (w *gifWriter) add(c ink.Canvas, hundredths int) error {
	for i, colour := range c.Pix {
		w.change.Pix[i] = uint8(ink.None)
		if w.shown.Pix[i] != colour {
			w.shown.Pix[i], w.change.Pix[i] = colour, colour
		}
	}
	var one bytes.Buffer
	err := gif.EncodeAll(&one, &gif.GIF{
		Image: []*image.Paletted{w.change}, Delay: []int{hundredths}, Disposal: []byte{gif.DisposalNone},
		Config: image.Config{ColorModel: w.change.Palette, Width: c.Rect.Dx(), Height: c.Rect.Dy()},
	})
	if err != nil {
		return fmt.Errorf("encoding the replay: %w", err)
	}
	if w.frames++; w.frames == 1 {
		w.firstSize = one.Len()
		w.out.Write(one.Bytes()[:gifHeaderSize])
		w.out.WriteString(gifLoop)
	}
	w.out.Write(one.Bytes()[gifHeaderSize : one.Len()-len(gifTrailer)])
	return nil
}

func (w *gifWriter) finish() []byte {
	w.out.WriteString(gifTrailer)
	return w.out.Bytes()
}

package mapview

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/gif"

	"adjutant/adjudicator/internal/mapview/internal/ink"
)

// film is an animated GIF, written a frame at a time. The standard encoder
// wants every frame in memory at once, so each is encoded as a GIF of its own,
// and their bodies are joined under one head.
type film struct {
	out           bytes.Buffer
	shown         ink.Canvas // what a viewer sees after the frames so far
	change        *image.Paletted
	frames, first int // first is the size of the first frame
}

func newFilm(page image.Rectangle) *film {
	palette := ink.Palette()
	for len(palette) < 256 {
		palette = append(palette, color.Black)
	}
	palette[ink.None] = color.Transparent
	return &film{shown: ink.New(page, ink.None), change: image.NewPaletted(image.Rectangle{Max: page.Size()}, palette)}
}

// The parts of a GIF file (GIF89a, sections 17 to 19 and 27).
const (
	gifHead    = 6 + 7 + 3*256 // signature, screen and colour table
	gifLoop    = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
	gifTrailer = ";"
)

// add appends a frame, in which pixels that have not changed are transparent.
func (f *film) add(c ink.Canvas, hundredths int) error {
	for i, colour := range c.Pix {
		f.change.Pix[i] = uint8(ink.None)
		if f.shown.Pix[i] != colour {
			f.shown.Pix[i], f.change.Pix[i] = colour, colour
		}
	}
	var one bytes.Buffer
	err := gif.EncodeAll(&one, &gif.GIF{
		Image: []*image.Paletted{f.change}, Delay: []int{hundredths}, Disposal: []byte{gif.DisposalNone},
		Config: image.Config{ColorModel: f.change.Palette, Width: c.Rect.Dx(), Height: c.Rect.Dy()},
	})
	if err != nil {
		return fmt.Errorf("encoding the replay: %w", err)
	}
	if f.frames++; f.frames == 1 {
		f.first = one.Len()
		f.out.Write(one.Bytes()[:gifHead])
		f.out.WriteString(gifLoop)
	}
	f.out.Write(one.Bytes()[gifHead : one.Len()-len(gifTrailer)])
	return nil
}

func (f *film) finish() []byte {
	f.out.WriteString(gifTrailer)
	return f.out.Bytes()
}

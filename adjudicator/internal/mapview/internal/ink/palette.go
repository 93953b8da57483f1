package ink

import (
	"image/color"
	"math"
	"sync/atomic"
)

// Colour is an index into the one palette that all pictures share.
type Colour uint8

// The named colours. None marks the pixels of a sprite that are not copied.
const (
	None Colour = iota
	Black
	White
	Paper
	Slate
	Grey
	Sepia
	Contour
	Water
	DeepWater
	Pike
	Road
	Brick
	Street
	Stone
	Leaf
	Forest
	Blue
	PaleBlue
	Red
	Butternut
	Gold
	Yellow
	Flame
	firstCommand
)

// The sizes of the palette's ranges.
const (
	Commands      = 20 // colours that tell one command from another
	UnionCommands = 12 // the first of those, which are cool; the rest are warm
	Bands         = 12 // tints for bands of elevation
	Shades        = 7  // steps from a shaded slope to a lit one
	Flat          = 4  // the shade of level ground
)

const (
	firstGround = firstCommand + Commands
	firstWoods  = firstGround + Bands*Shades
)

// Command returns the colour of command i, of Commands.
func Command(i int) Colour { return firstCommand + Colour(i) }

// Ground returns the colour of open ground in a band of height and a shade.
func Ground(band, shade int) Colour { return firstGround + Colour(band*Shades+shade) }

// Woods returns the colour of woodland in a shade.
func Woods(shade int) Colour { return firstWoods + Colour(shade) }

// Wooded reports whether c is a shade of woodland.
func (c Colour) Wooded() bool { return c >= Woods(0) && c < Woods(Shades) }

type rgb [3]float64

func hex(v uint32) rgb { return rgb{float64(v >> 16), float64(v >> 8 & 255), float64(v & 255)} }

func (a rgb) toward(b rgb, t float64) rgb {
	for i := range a {
		a[i] += (b[i] - a[i]) * t
	}
	return a
}

var colours = mixColours()

func mixColours() []rgb {
	var all []rgb
	for _, v := range []uint32{
		0xff00ff, 0x1b1a18, 0xffffff, 0xf7f2e2, 0x2e3238, 0x8b8b88, 0x62533a, 0x9a7040, 0x6db3dc, 0x27679b,
		0xcfa15c, 0xfcf4d9, 0x9a4a38, 0xd5c8b6, 0xc9c7c0, 0x6f9a55, 0x39602f, 0x1d4591, 0xc3d3ee, 0xb3212a,
		0xe4dfd6, 0xe9b419, 0xffe94d, 0xf2640c,
		0x62c4f2, 0x6fcf6a, 0xc490f0, 0xf4f07a, 0x2fd6c3, 0x8c9bff, 0xb5dd2c, 0xc9f5dc, 0x9aa7ad, 0x2f9e72, 0xe0d2ff, 0x3c8fe8,
		0xf26b5e, 0xffb02e, 0xf79ccb, 0xb98d5f, 0xe04fc4, 0xffd9b0, 0xb8a020, 0xe8730f,
	} {
		all = append(all, hex(v))
	}
	tints := [Bands]uint32{
		0xbcd4a6, 0xc6daad, 0xd0e0b5, 0xdae5bd, 0xe5ebc6, 0xf0efd0,
		0xf3ebc3, 0xf0e1b2, 0xebd5a2, 0xe4c794, 0xdbb888, 0xd0a87e,
	}
	for _, tint := range append(tints[:], 0x9dbf7c) {
		for shade := range Shades {
			all = append(all, shaded(hex(tint), shade))
		}
	}
	// The remaining entries are blends, for antialiasing the edges between colours that often meet.
	open, woods := Ground(5, Flat), Woods(Flat)
	for _, pair := range [][2]Colour{
		{Black, White}, {Black, open}, {Black, Butternut}, {Black, Yellow}, {Black, woods}, {Blue, White},
		{Blue, open}, {Blue, Black}, {Red, White}, {Red, open}, {Red, Black}, {Sepia, open}, {Sepia, Paper},
		{Sepia, woods}, {Sepia, Ground(2, Flat)}, {Sepia, Ground(8, Flat)}, {Sepia, Pike}, {Contour, open},
		{DeepWater, open}, {DeepWater, Paper}, {DeepWater, Water}, {DeepWater, woods}, {Water, open},
		{Forest, woods}, {Forest, open}, {Forest, Paper}, {Slate, Paper}, {Gold, open}, {Gold, Black},
		{Gold, Blue}, {Flame, White}, {Flame, Black}, {Brick, Street}, {Paper, woods}, {Paper, open},
		{Blue, woods}, {Red, woods}, {Grey, open}, {PaleBlue, Black}, {Gold, Red},
	} {
		for _, t := range []float64{0.25, 0.5, 0.75} {
			all = append(all, all[pair[0]].toward(all[pair[1]], t))
		}
	}
	return all
}

func shaded(c rgb, shade int) rgb {
	if shade < Flat {
		return c.toward(hex(0x4a4a48), 0.045*float64(Flat-shade))
	}
	return c.toward(hex(0xfffff4), 0.14*float64(shade-Flat))
}

// Palette returns the colours in the order of their indexes, all opaque.
func Palette() color.Palette {
	p := make(color.Palette, len(colours))
	for i, c := range colours {
		p[i] = color.RGBA{R: uint8(math.Round(c[0])), G: uint8(math.Round(c[1])), B: uint8(math.Round(c[2])), A: 255}
	}
	return p
}

// Solid is full opacity, which is counted in eighths.
const Solid = 8

// mixes caches the results of Mix. It never caches None, so that value means "not computed yet".
var mixes [Solid][256][256]atomic.Uint32

// Mix returns the palette colour nearest to over drawn on top of under, at an opacity given in eighths.
func Mix(under, over Colour, eighths int) Colour {
	switch {
	case eighths >= Solid, under == None && eighths >= Solid/2:
		return over
	case eighths <= 0, under == None:
		return under
	}
	slot := &mixes[eighths][over][under]
	if known := slot.Load(); known != 0 {
		return Colour(known)
	}
	c := nearest(colours[under].toward(colours[over], float64(eighths)/Solid))
	slot.Store(uint32(c))
	return c
}

func nearest(want rgb) Colour {
	best, least := Black, math.Inf(1)
	for i := int(Black); i < len(colours); i++ {
		r, g, b := colours[i][0]-want[0], colours[i][1]-want[1], colours[i][2]-want[2]
		// A wrong hue shows on an edge more than a wrong lightness does.
		if d := r*r + g*g + b*b + 2*((r-g)*(r-g)+(g-b)*(g-b)); d < least {
			best, least = Colour(i), d
		}
	}
	return best
}

// Dark reports whether dark letters would be hard to read on c.
func (c Colour) Dark() bool { return 0.3*colours[c][0]+0.6*colours[c][1]+0.1*colours[c][2] < 145 }

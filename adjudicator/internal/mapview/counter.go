package mapview

import (
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"adjutant/adjudicator/internal/mapview/internal/ink"
	"adjutant/rules"
)

// piece holds everything that a counter shows, so it also serves as the cache key of the counter's sprite.
type piece struct {
	name, kind, formation, level, morale string
	states                               string // separated by spaces
	side                                 rules.Side
	colour                               ink.Colour
	stars, strength                      int
	ghost                                bool // an enemy shown where he was last seen
}

// nameOnly is the kind of a dummy piece that shows only text, such as "+3 more".
const nameOnly = "name"

func (s *scene) piece(c *rules.Counter) piece {
	// A state is left off the counter if a marker in the cell already shows it, as with breastworks.
	states := slices.DeleteFunc(c.Conditions(), func(state string) bool {
		return state == "arriving" || slices.ContainsFunc(s.view.Markers, func(m rules.Marker) bool { return m.Kind == state && m.Cell == c.At })
	})
	return piece{
		name: c.Name, kind: c.Kind, formation: c.Formation, level: c.Level, morale: c.Morale, states: strings.Join(states, " "),
		side: c.Side, colour: colourOf(c), stars: c.Stars, strength: c.Strength, ghost: slices.Contains(c.State, lastSeen),
	}
}

// isLeaderOrHQ reports whether a piece is a leader or a headquarters. These are drawn as name plates of one row.
func (p piece) isLeaderOrHQ() bool { return p.kind == "leader" || p.kind == "hq" }

// marching reports whether a piece is in a formation for the road, rather than for a fight.
func (p piece) marching() bool {
	return p.formation == "column" || p.formation == "mounted" || p.formation == "limbered"
}

func (p piece) shownStates() []state { return statesOf(strings.Fields(p.states)) }

func (p piece) textColour() ink.Colour {
	if p.ghost {
		return ink.Slate
	}
	return styleOf(p.side).text
}

// A counter has a row for its name. A unit's has a second for its figures, and may have a third that spells out a state.
const (
	counterWidth = 71
	rowHeight    = 17
	unitHeight   = 2 * rowHeight
	tallHeight   = 3 * rowHeight
	symbolRoom   = 19
	badgeWidth   = 13
)

// face is a counter's parts, laid out from its top left corner. A part that it has no room for is empty.
type face struct {
	name, symbol, figures, badges, words image.Rectangle
	lettered                             []state // the states that are shown as badges
	whole                                bool    // it tells all that there is to tell
}

func (p piece) nameStyle() ink.TextStyle {
	if p.isLeaderOrHQ() {
		return ink.TextStyle{Font: ink.BoldItalic, Size: leastText}
	}
	return ink.TextStyle{Font: ink.Bold, Size: leastText}
}

// face lays out a counter of a given size.
func (p piece) face(size image.Point) face {
	f := face{lettered: p.shownStates()}
	row := func(from, to int) image.Rectangle { return image.Rect(2, from, size.X-2, to) }
	cutBadges := func(from *image.Rectangle) {
		f.badges = image.Rect(from.Max.X-badgeWidth*len(f.lettered), max(2, from.Min.Y), from.Max.X, min(size.Y-2, from.Max.Y))
		from.Max.X = f.badges.Min.X
	}
	if size.Y < unitHeight {
		f.name = row(0, size.Y)
		f.whole = p.isLeaderOrHQ() && len(f.lettered) <= 1 || p.kind == nameOnly
		f.lettered = f.lettered[:min(1, len(f.lettered))]
		cutBadges(&f.name)
		// The name matters most, so beside a long one the symbol shrinks to a bar of the command's colour.
		f.symbol = ink.XY(9, float64(size.Y)/2).Around(14, 14)
		if float64(f.name.Dx()-15) < 0.72*p.nameStyle().Width(p.name) {
			f.symbol.Max.X = f.symbol.Min.X + 3
		}
		f.name.Min.X = f.symbol.Max.X + 1
	} else {
		spare := max(0, size.Y-tallHeight-1) / 2
		f.name, f.figures = row(1, rowHeight+1+spare), row(rowHeight+1+spare, 2*(rowHeight+spare)-1)
		if size.Y >= tallHeight {
			f.words, f.lettered = row(f.figures.Max.Y+1, size.Y-2), f.lettered[min(1, len(f.lettered)):]
		}
		f.symbol = image.Rect(3, f.figures.Min.Y, 3+symbolRoom, f.figures.Max.Y)
		f.figures.Min.X = f.symbol.Max.X + 1
		cutBadges(&f.figures)
		f.whole = float64(f.figures.Dx()) >= narrowest*p.figuresWidth()
	}
	_, named := condensed(p.nameStyle(), p.name, f.name.Dx())
	f.whole = f.whole && named
	return f
}

// fullSize returns the size of a counter on which nothing is condensed or left out.
func (p piece) fullSize() image.Point {
	name, badges := int(math.Ceil(p.nameStyle().Width(p.name))), badgeWidth*len(p.shownStates())
	if p.isLeaderOrHQ() {
		return image.Pt(name+badges+21, rowHeight+6)
	}
	return image.Pt(max(name, symbolRoom+2+int(p.figuresWidth())+badges)+8, unitHeight+1)
}

type counterKey struct {
	piece
	size image.Point
}

// drawCounter copies a piece's counter into a box, and writes its name.
func (s *scene) drawCounter(c ink.Canvas, p piece, box image.Rectangle) {
	f := p.face(box.Size())
	c.CopySprite(cached(s.cache, counterKey{p, box.Size()}, func() ink.Canvas { return p.sprite(box.Size(), f) }), box.Min)
	name := shorten(p.nameStyle(), p.name, f.name.Dx())
	t, _ := condensed(p.nameStyle(), name, f.name.Dx())
	s.write(c, label{kind: pieceLabel, text: name, style: t, at: ink.Middle(f.name.Add(box.Min)).Sub(ink.XY(0, 1)).Round(), colour: p.textColour()})
}

// sprite draws all of a counter but its name.
func (p piece) sprite(size image.Point, f face) ink.Canvas {
	c := ink.New(image.Rectangle{Max: size}, ink.None)
	styleOf(p.side).drawBlank(c, c.Rect, p.ghost)
	switch {
	case p.kind == nameOnly:
	case f.symbol.Dx() < f.symbol.Dy():
		c.Rectangle(f.symbol, p.colour)
	default:
		p.drawSymbol(c, f.symbol)
	}
	if !f.figures.Empty() {
		p.drawFigures(c, f.figures)
	}
	for i, s := range f.lettered {
		x := f.badges.Min.X + i*badgeWidth
		s.drawBadge(c, image.Rect(x+1, f.badges.Min.Y, x+badgeWidth, f.badges.Max.Y), s.letter)
	}
	switch states := p.shownStates(); {
	case f.words.Empty():
	case len(states) > 0:
		states[0].drawBadge(c, f.words.Inset(1), strings.ToUpper(states[0].fullName()))
	default:
		t := ink.TextStyle{Font: ink.Plain, Size: 14}
		c.Text(p.textColour(), t.Fit(p.formation, float64(f.words.Dx()-6)), p.formation, ink.Middle(f.words).Sub(ink.XY(0, 1)))
	}
	return c
}

// figure is one of the values beside a unit's symbol.
type figure struct {
	text   string
	style  ink.TextStyle
	colour ink.Colour
	rise   float64
}

// figures returns the unit's strength, morale and fire level, as far as they are known.
func (p piece) figures() []figure {
	accent := styleOf(p.side).hue // It sets the morale apart, which may be a number too.
	if p.textColour() == ink.White {
		accent = ink.Yellow
	}
	return slices.DeleteFunc([]figure{
		{strconv.Itoa(p.strength), ink.TextStyle{Font: ink.Bold, Size: 18}, p.textColour(), -0.5},
		{p.morale, ink.TextStyle{Font: ink.Bold, Size: 13}, accent, 2.5},
		{p.level, ink.TextStyle{Font: ink.Plain, Size: 14}, p.textColour(), -1.5},
	}, func(f figure) bool { return f.text == "" || f.text == "0" })
}

const figureGap = 2

func (p piece) figuresWidth() (width float64) {
	for _, f := range p.figures() {
		width += f.style.Width(f.text) + figureGap
	}
	return width
}

// drawFigures draws the figures in a row, condensed to fit in a box.
func (p piece) drawFigures(c ink.Canvas, box image.Rectangle) {
	scale := min(1, float64(box.Dx())/max(1, p.figuresWidth()))
	at := ink.Middle(box).Sub(ink.XY(scale*(p.figuresWidth()-figureGap)/2, 0))
	for _, f := range p.figures() {
		f.style.Condense = 1 - scale
		at.X += c.TextFrom(f.colour, f.style, f.text, at.Sub(ink.XY(0, f.rise))) + scale*figureGap
	}
}

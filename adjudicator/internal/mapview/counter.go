package mapview

import (
	"image"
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
		return slices.ContainsFunc(s.view.Markers, func(m rules.Marker) bool { return m.Kind == state && m.Cell == c.At })
	})
	p := piece{
		name: c.Name, kind: c.Kind, formation: c.Formation, level: c.Level, morale: c.Morale, states: strings.Join(states, " "),
		side: c.Side, colour: ink.White, stars: c.Stars, strength: c.Strength, ghost: slices.Contains(c.State, lastSeen),
	}
	for _, command := range s.commands {
		if command.side == c.Side && command.name == c.Command {
			p.colour = command.colour
		}
	}
	return p
}

// isLeaderOrHQ reports whether a piece is a leader or a headquarters. These are drawn as thin name plates.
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

// accentColour is the colour for a strength on the same line as a name, which may itself end in a digit.
func (p piece) accentColour() ink.Colour {
	if p.textColour() == ink.White {
		return ink.Yellow
	}
	return styleOf(p.side).hue
}

type counterKey struct {
	piece
	size image.Point
}

// drawCounter copies a piece's counter into a box.
func (s *scene) drawCounter(c ink.Canvas, p piece, box image.Rectangle) {
	c.CopySprite(cached(s.cache, counterKey{p, box.Size()}, func() ink.Canvas { return p.sprite(box.Size()) }), box.Min)
}

// sprite draws a counter in one, two or three rows, depending on its proportions.
func (p piece) sprite(size image.Point) ink.Canvas {
	c := ink.New(image.Rectangle{Max: size}, ink.None)
	styleOf(p.side).drawBlank(c, c.Rect, p.ghost)
	box := c.Rect.Inset(2)
	row := func(from, to float64) image.Rectangle {
		h := float64(box.Dy())
		return image.Rect(box.Min.X+1, box.Min.Y+int(from*h+0.5), box.Max.X-1, box.Min.Y+int(to*h+0.5))
	}
	switch shape := float64(size.Y) / float64(size.X); {
	case p.kind == nameOnly:
		p.drawName(c, row(0, 1))
	case p.isLeaderOrHQ() || shape < 0.37:
		p.drawStrip(c, row(0, 1))
	case shape < 0.66:
		p.drawName(c, row(0, 0.48))
		p.drawFigures(c, drawBadges(c, row(0.5, 0.98), p.shownStates()))
	default:
		p.drawName(c, row(0.01, 0.31))
		p.drawFigures(c, row(0.33, 0.72))
		p.drawBottomRow(c, row(0.77, 1))
	}
	return c
}

func (p piece) drawName(c ink.Canvas, box image.Rectangle) {
	t := ink.TextStyle{Font: ink.Bold, Size: min(float64(box.Dy())*1.04, 19)}
	if p.isLeaderOrHQ() {
		t.Font = ink.BoldItalic
	}
	name := shorten(p.name, box.Dx())
	c.Text(p.textColour(), t.Fit(name, float64(box.Dx())), name, ink.Middle(box))
}

// drawFigures draws the unit's symbol, and beside it the strength and the morale.
func (p piece) drawFigures(c ink.Canvas, box image.Rectangle) {
	h := float64(box.Dy())
	symbol := box
	symbol.Max.X = box.Min.X + min(int(1.35*h), box.Dx()*42/100)
	strength := p.strengthText()
	if strength == "" {
		p.drawSymbol(c, ink.Middle(box).Around(min(1.5*h, float64(box.Dx())), h))
		return
	}
	p.drawSymbol(c, symbol)
	room := float64(box.Max.X - symbol.Max.X - 3)
	big, small := ink.TextStyle{Font: ink.Bold, Size: 1.16 * h}, ink.TextStyle{Font: ink.Plain, Size: max(0.6*h, min(10, h))}
	morale := p.morale
	if big.Width(strength)*0.7+small.Width(morale) > room {
		morale = ""
	}
	big = big.Fit(strength, room-small.Width(morale)-1)
	at := ink.XY(float64(symbol.Max.X+2)+(room-big.Width(strength)-small.Width(morale))/2, ink.Middle(box).Y)
	at.X += c.TextFrom(p.textColour(), big, strength, at) + 1
	c.TextFrom(p.textColour(), small, morale, at.Sub(ink.XY(0, 0.36*(big.Size-small.Size))))
}

func (p piece) strengthText() string {
	if p.strength == 0 {
		return ""
	}
	return strconv.Itoa(p.strength)
}

// drawBottomRow spells out the piece's most serious state, or its formation if it has no state.
func (p piece) drawBottomRow(c ink.Canvas, box image.Rectangle) {
	states := p.shownStates()
	if len(states) > 0 {
		states[0].drawBadge(c, drawBadges(c, box, states[1:]), strings.ToUpper(states[0].fullName()))
		return
	}
	t := ink.TextStyle{Font: ink.Plain, Size: float64(box.Dy())}
	words := join(" ", p.formation, p.level)
	c.Text(p.textColour(), t.Fit(words, float64(box.Dx()-4)), words, ink.Middle(box).Sub(ink.XY(0, 1)))
}

// drawStrip draws a whole counter on one line. The name matters most, so for a
// long one the symbol shrinks to a bar of the command's colour.
func (p piece) drawStrip(c ink.Canvas, box image.Rectangle) {
	h := min(box.Dy(), 14)
	box = ink.Middle(box).Around(float64(box.Dx()+2), float64(h))
	states := p.shownStates()
	box = drawBadges(c, box, states[:min(1, len(states))])
	if strength := p.strengthText(); strength != "" && !p.isLeaderOrHQ() {
		t := ink.TextStyle{Font: ink.Bold, Size: 1.1 * float64(h), Condense: 0.25}
		box.Max.X -= int(t.Width(strength)) + 3
		c.TextFrom(p.accentColour(), t, strength, ink.XY(float64(box.Max.X+2), ink.Middle(box).Y))
	}
	symbol := box
	if symbol.Max.X = box.Min.X + h; legible(p.name, box.Dx()-h-1) {
		p.drawSymbol(c, symbol)
	} else {
		symbol.Max.X = box.Min.X + 4
		c.Rectangle(symbol, p.colour)
	}
	box.Min.X = symbol.Max.X + 1
	p.drawName(c, box)
}

// legible reports whether a name can be read when it is fitted into a width.
func legible(name string, width int) bool {
	return ink.TextStyle{Font: ink.Bold, Size: 10.5, Condense: 0.36}.Width(name) <= float64(width)
}

// shorten drops letters from a name until it is legible in the given width. It keeps the last character, which may be
// all that tells Wainwright1 from Wainwright2.
func shorten(name string, width int) string {
	letters := []rune(name)
	for keep := len(letters) - 3; keep >= 2 && !legible(name, width); keep-- {
		name = string(letters[:keep]) + "’" + string(letters[len(letters)-1])
	}
	return name
}

// drawBadges draws the letters of up to two states at the right of a box, and returns the rest of the box.
func drawBadges(c ink.Canvas, box image.Rectangle, states []state) image.Rectangle {
	for _, s := range states[:min(2, len(states))] {
		badge := box
		badge.Min.X = box.Max.X - min(box.Dy()*3/4, 13)
		s.drawBadge(c, badge, s.letter)
		box.Max.X = badge.Min.X - 1
	}
	return box
}

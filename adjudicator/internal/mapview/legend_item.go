package mapview

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"

	"adjutant/adjudicator/internal/mapview/internal/ink"
	"adjutant/adjudicator/internal/mapview/internal/terrain"
	"adjutant/rules"
)

const symbolWidth = 26

// legendItems returns an item for each kind of thing that some frames show, and for nothing else. The scale is the first one's.
func (s *scene) legendItems(frames []frame) []legendItem {
	shown := func(p rules.Point) bool { return slices.ContainsFunc(frames, func(f frame) bool { return f.shows(p) }) }
	items := slices.Concat(s.pieceItems(frames), s.arrowItems(shown), s.markerItems(shown))
	for _, f := range frames {
		for _, feature := range f.Features(f.box) {
			items = append(items, legendItem{text: feature, width: symbolWidth, draw: func(c ink.Canvas, box image.Rectangle) {
				terrain.Swatch(c.Clip(box), feature)
			}})
		}
	}
	items = append(items, heightItem(frames[0]), scaleItem(frames[0]))
	seen := map[[2]string]bool{}
	return slices.DeleteFunc(items, func(item legendItem) bool {
		duplicate := seen[[2]string{item.text, item.tag}]
		seen[[2]string{item.text, item.tag}] = true
		return duplicate
	})
}

func scaleItem(f frame) legendItem {
	yards := 100
	for _, round := range []int{200, 400, 500, 880, 1760, 3520} {
		if float64(round)*f.Scale <= 175 {
			yards = round
		}
	}
	text := fmt.Sprintf("%d yards", yards)
	if f.hasCounters() {
		text += " close up"
	}
	return legendItem{text: text, width: min(175, int(math.Round(float64(yards)*f.Scale))),
		draw: func(c ink.Canvas, box image.Rectangle) {
			bar := image.Rect(box.Min.X, box.Min.Y+6, box.Max.X, box.Max.Y-5)
			c.Rectangle(bar, ink.Black)
			bar.Min.X += bar.Dx() / 2
			c.Rectangle(bar.Inset(1), ink.White)
		}}
}

func heightItem(f frame) legendItem {
	const step = 14
	base, rise := f.Heights()
	return legendItem{text: fmt.Sprintf("feet, by %ds", rise), width: step * ink.Bands, draw: func(c ink.Canvas, box image.Rectangle) {
		for band := range ink.Bands {
			c.Rectangle(image.Rect(box.Min.X+band*step, box.Min.Y, box.Min.X+(band+1)*step, box.Max.Y), ink.Ground(band, ink.Flat))
		}
		for band := 1; band < ink.Bands; band += 3 {
			c.Text(ink.Black, ink.TextStyle{Font: ink.Plain, Size: 14}, strconv.Itoa(base+band*rise), ink.XY(float64(box.Min.X+band*step), ink.Middle(box).Y))
		}
	}}
}

func (s *scene) pieceItems(frames []frame) []legendItem {
	var sides, commands, arms, states []legendItem
	for _, st := range s.stacks {
		i := slices.IndexFunc(frames, func(f frame) bool { return f.shows(st.centre) })
		if i < 0 {
			continue
		}
		for j, p := range st.pieces {
			sides = append(sides, legendItem{text: p.side.Title(), tag: "side " + string(p.side), width: symbolWidth, draw: func(c ink.Canvas, box image.Rectangle) {
				styleOf(p.side).drawBlank(c, box, false)
			}})
			if !frames[i].hasCounters() {
				continue
			}
			if p.colour != ink.White {
				commands = append(commands, legendItem{text: st.counters[j].Command, tag: fmt.Sprint(p.side, p.colour), width: symbolWidth, draw: func(c ink.Canvas, box image.Rectangle) {
					styleOf(p.side).drawBlank(c, box, false)
					c.Rectangle(box.Inset(4), p.colour)
				}})
			}
			arms = append(arms, p.legendItems(st.counters[j].Faces != nil)...)
			for _, state := range p.shownStates() {
				if withoutCount(state.word) != state.word {
					state.letter = withoutCount(state.letter) + "#"
				}
				states = append(states, legendItem{text: withoutCount(state.fullName()), tag: "state " + state.letter, width: 16, draw: func(c ink.Canvas, box image.Rectangle) {
					c.Rectangle(box, ink.Black)
					state.drawBadge(c, box.Inset(1), state.letter)
				}})
			}
		}
	}
	slices.SortStableFunc(arms, func(a, b legendItem) int { return len(a.text) - len(b.text) })
	return slices.Concat(sides, commands, arms, states)
}

// legendItems returns the items that explain the symbols on a piece's counter.
func (p piece) legendItems(faces bool) []legendItem {
	symbol := func(text string, sample piece) legendItem {
		sample.colour = ink.White
		return legendItem{text: text, tag: "symbol", width: symbolWidth, draw: sample.drawSymbol}
	}
	items := []legendItem{symbol(p.kind, piece{kind: p.kind})}
	if p.kind == "leader" && p.stars > 1 {
		items = append(items, symbol("leader's stars", piece{kind: p.kind, stars: 2}))
	}
	if p.marching() {
		items = append(items, symbol("column, mounted or limbered", piece{formation: "column"}))
	}
	if p.morale != "" && p.strength > 0 {
		text, sample := "strength, morale", piece{side: rules.Confederate, strength: 12, morale: "7"}
		if p.level != "" {
			text, sample.morale, sample.level = text+", fire level", "B", "AB"
		}
		items = append(items, legendItem{text: text, tag: "figures", width: int(sample.figuresWidth()), draw: sample.drawFigures})
	}
	if faces {
		items = append(items, legendItem{text: "facing", width: 14, draw: func(c ink.Canvas, box image.Rectangle) {
			c.Fill(ink.Slate, ink.Arrowhead(ink.Middle(box).Add(ink.XY(6, 0)), ink.XY(1, 0), 11, 18))
		}})
	}
	return items
}

func (s *scene) markerItems(shown func(rules.Point) bool) []legendItem {
	var items []legendItem
	for _, m := range s.view.Markers {
		if shown(m.At) {
			size := 19.0
			if m.Kind == "objective" || m.Kind == "entry" {
				size = 44
			}
			text := m.Kind
			if m.Kind == "objective" && slices.ContainsFunc(s.view.Objectives, unevenVP) {
				text = "objective, VP to Union/Confederate"
			}
			items = append(items, legendItem{text: text, tag: "marker", width: 20, draw: func(c ink.Canvas, box image.Rectangle) {
				drawMarker(c, m.Kind, "", ink.Middle(box), size)
			}})
		}
	}
	return items
}

func (s *scene) arrowItems(shown func(rules.Point) bool) []legendItem {
	var items []legendItem
	for _, kind := range arrowKinds {
		i := slices.IndexFunc(s.arrows, func(a rules.Arrow) bool {
			return a.Kind == kind && slices.ContainsFunc(a.Points, shown)
		})
		if i >= 0 {
			items = append(items, legendItem{text: string(kind), width: 46, draw: func(c ink.Canvas, box image.Rectangle) {
				mid := ink.Middle(box)
				arrow{kind: kind, line: ink.Line{mid.Sub(ink.XY(20, 0)), mid.Add(ink.XY(23, 0))}, weight: 0.75}.draw(c, shaftPart|headPart)
			}})
		}
	}
	return items
}

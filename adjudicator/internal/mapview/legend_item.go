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

// legendItems returns an item for each kind of thing that a frame shows, and for nothing else.
func (s *scene) legendItems(f frame) []legendItem {
	items := []legendItem{scaleItem(f)}
	if f.role != closeUp {
		items = append(items, heightItem(f))
		for _, feature := range f.Features(f.box) {
			items = append(items, legendItem{text: feature, width: symbolWidth, draw: func(c ink.Canvas, box image.Rectangle) {
				terrain.Swatch(c.Clip(box), feature)
			}})
		}
		items = append(items, s.markerItems(f)...)
	}
	if f.role != overview {
		items = slices.Concat(items, s.pieceItems(f), s.arrowItems(f))
	}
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
	return legendItem{text: fmt.Sprintf("%d yards; north is up", yards), width: min(175, int(math.Round(float64(yards)*f.Scale))),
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
			c.Text(ink.Black, creditStyle, strconv.Itoa(base+band*rise), ink.XY(float64(box.Min.X+band*step), ink.Middle(box).Y))
		}
	}}
}

func (s *scene) pieceItems(f frame) []legendItem {
	var sides, arms, states []legendItem
	shown := map[command]bool{}
	for _, st := range s.stacks {
		if !f.shows(st.centre) {
			continue
		}
		for i, p := range st.pieces {
			shown[command{p.side, st.counters[i].Command, p.colour}] = true
			sides = append(sides, legendItem{text: p.side.Title(), tag: "side " + string(p.side), width: symbolWidth, draw: func(c ink.Canvas, box image.Rectangle) {
				styleOf(p.side).drawBlank(c, box, false)
			}})
			if f.Pitch >= counterPitch {
				arms = append(arms, p.legendItems(st.counters[i].Faces != nil)...)
			}
			for _, state := range p.shownStates() {
				states = append(states, legendItem{text: withoutCount(state.fullName()), tag: "state " + state.letter, width: 16, draw: func(c ink.Canvas, box image.Rectangle) {
					c.Rectangle(box, ink.Black)
					state.drawBadge(c, box.Inset(1), state.letter)
				}})
			}
		}
	}
	if f.Pitch < 25 { // At this size a block shows only its side.
		return sides
	}
	for _, command := range s.commands {
		if shown[command] && f.Pitch >= 36 {
			sides = append(sides, legendItem{text: command.name, tag: fmt.Sprint(command), width: symbolWidth, draw: func(c ink.Canvas, box image.Rectangle) {
				styleOf(command.side).drawBlank(c, box, false)
				c.Rectangle(box.Inset(4), command.colour)
			}})
		}
	}
	slices.SortStableFunc(arms, func(a, b legendItem) int { return len(a.text) - len(b.text) })
	return slices.Concat(sides, arms, states)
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
		items = append(items, legendItem{text: "strength, morale", width: 54, draw: func(c ink.Canvas, box image.Rectangle) {
			piece{kind: "infantry", colour: ink.White, strength: 12, morale: "7"}.drawFigures(c, box)
		}})
	}
	if faces {
		items = append(items, legendItem{text: "facing", width: 14, draw: func(c ink.Canvas, box image.Rectangle) {
			c.Fill(ink.Slate, ink.Arrowhead(ink.Middle(box).Add(ink.XY(6, 0)), ink.XY(1, 0), 11, 18))
		}})
	}
	return items
}

func (s *scene) markerItems(f frame) []legendItem {
	var items []legendItem
	for _, m := range s.view.Markers {
		if f.shows(m.At) {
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

func (s *scene) arrowItems(f frame) []legendItem {
	var items []legendItem
	for _, kind := range []rules.EventKind{rules.EventMove, rules.EventFire, rules.EventMelee, rules.EventRetreat, rules.EventRout} {
		i := slices.IndexFunc(s.view.Arrows, func(a rules.Arrow) bool {
			return a.Kind == kind && slices.ContainsFunc(a.Points, f.shows)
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

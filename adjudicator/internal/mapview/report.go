package mapview

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"adjutant/rules"
)

// These limit the bytes of PNG in one report. Encoded as base64 and with its text added, a small battle's report stays
// within 500 KB, and a large battle's within 1.5 MB.
const (
	smallBattle = 24 // the most pieces in a small battle, counting reinforcements
	smallBudget = 300_000
	largeBudget = 750_000
)

// Draw returns the pictures of a report: an overview, close-ups and a key. If one close-up shows everything, it takes
// the overview's place. The close-ups name every piece that the viewer's prompt lets him order, and show the fighting.
//
// maxBytes is the room that the mail has for PNG data. Even if that is zero, Draw returns one small picture.
func (p *Painter) Draw(v rules.View, maxBytes int) ([]Picture, error) {
	s, err := p.scene(&v)
	if err != nil {
		return nil, err
	}
	return p.report(s, s.isPrompted, maxBytes)
}

// Position is like Draw, but names all of the viewer's pieces, whatever he has been asked.
func (p *Painter) Position(v rules.View, maxBytes int) ([]Picture, error) {
	s, err := p.scene(&v)
	if err != nil {
		return nil, err
	}
	return p.report(s, s.isOwn, maxBytes)
}

// Preview is like Draw, but keeps every arrow even in a great battle, since they are the orders that are being checked.
func (p *Painter) Preview(v rules.View, maxBytes int) ([]Picture, error) {
	s, err := p.scene(&v)
	if err != nil {
		return nil, err
	}
	s.arrows = v.Arrows
	return p.report(s, s.isPrompted, maxBytes)
}

// Overview returns one picture of all of v.Focus, at the closest zoom whose PNG fits in maxBytes. If none fits, it
// returns the smallest.
func (p *Painter) Overview(v rules.View, maxBytes int) (Picture, error) {
	s, err := p.scene(&v)
	if err != nil {
		return Picture{}, err
	}
	return p.newAlbum(s, nil).overviewWithin(0, maxBytes)
}

func (s *scene) isOwn(st *stack) bool {
	return slices.ContainsFunc(st.pieces, func(p piece) bool { return rules.Viewer(p.side) == s.view.Viewer })
}

// isPrompted reports whether the viewer's prompt lets him order a piece of a stack.
func (s *scene) isPrompted(st *stack) bool {
	for _, prompt := range s.view.Prompts {
		asked := func(q rules.Question) bool {
			return slices.ContainsFunc(st.pieces, func(p piece) bool { return p.name == q.Unit })
		}
		if rules.Viewer(prompt.Side) == s.view.Viewer && (prompt.Kind == rules.PromptTurn && s.isOwn(st) || slices.ContainsFunc(prompt.Questions, asked)) {
			return true
		}
	}
	return false
}

func (s *scene) budget() int {
	pieces := len(s.view.Counters)
	for _, a := range s.view.Arrivals {
		pieces += len(a.Units)
	}
	if pieces <= smallBattle {
		return smallBudget
	}
	return largeBudget
}

func (p *Painter) report(s *scene, wanted func(*stack) bool, maxBytes int) ([]Picture, error) {
	budget, plan := min(s.budget(), maxBytes), s.planner(gunshot)
	if c, ok := plan.whole(); ok {
		_, caption := s.describe(c)
		picture, err := p.picture(s, c.frame, "map.png", s.view.Scenario.Title, join(", ", caption, s.view.Clock))
		if err != nil || len(picture.PNG)+keyReserve <= budget {
			return p.withKey(s, []Picture{picture}, []frame{c.frame}, budget-len(picture.PNG), err)
		}
	}
	needed, others := plan.plan(wanted)
	if s.estimateBytes(needed) > budget-overviewReserve-keyReserve {
		needed, others = s.planner(contact).plan(wanted)
	}
	more := 2 // close-ups of the enemy, and of fights that the reader need not order
	if s.budget() == smallBudget {
		more = 1
	}
	closeUps := slices.Concat(needed, others[:min(len(others), more)])
	// The close-ups are chosen first, because the overview marks only those that fit in the mail.
	a := p.newAlbum(s, closeUps)
	pictures, err := a.closeUpsWithin(len(needed), budget)
	if err != nil {
		return nil, err
	}
	var frames []frame
	for i, picture := range pictures {
		frames, budget = append(frames, closeUps[i].frame), budget-len(picture.PNG)
	}
	overview, err := a.overviewWithin(len(pictures), budget-keyReserve)
	var unseen []*stack
	for _, c := range needed[min(len(needed), len(pictures)):] {
		unseen = append(unseen, c.stacks()...)
	}
	if unseen != nil {
		overview.Caption += ". The mail has no room for close-ups of " + whoIsIn(unseen) + `; ask with "map" and a name`
	}
	return p.withKey(s, slices.Insert(pictures, 0, overview), append(frames, overview.frame), budget-len(overview.PNG), err)
}

// The close-ups leave so many bytes for the overview and the key. Those that are needed may take all but leastOverview.
const overviewReserve, keyReserve, leastOverview = 70_000, 20_000, 34_000

// letter returns the name of close-up i: A to Z, then AA, BB and so on.
func letter(i int) string { return strings.Repeat(string(rune('A'+i%26)), 1+i/26) }

// estimateBytes estimates the size of some close-ups, by rates that were measured on the Gettysburg map.
func (s *scene) estimateBytes(all []closeUp) (bytes int) {
	const perPicture, perRow, perStack = 5000, 88, 1300
	for _, c := range all {
		bytes += perPicture + perRow*(c.box.Dy()+c.listing.height())
		for _, st := range s.stacks {
			if c.shows(st.centre) {
				bytes += perStack
			}
		}
	}
	return bytes
}

// economy is a way to draw close-ups, with the percentage of the estimated bytes that it takes.
type economy struct {
	plain, tight bool
	percent      int
}

var economies = []economy{{false, false, 100}, {true, false, 85}, {true, true, 66}}

// closeUpsWithin returns as many of the close-ups as fit in a budget, drawn in the best way in which the needed ones do. Those come first.
func (a *album) closeUpsWithin(needed, budget int) (pictures []Picture, err error) {
	for _, way := range economies {
		if a.estimate(way, 0, needed) > budget-overviewReserve-keyReserve && !way.tight {
			continue
		}
		likely := a.fitting(way, needed, budget, func(i int) int { return a.estimate(way, i, i+1) })
		a.drawAhead(way, likely)
		pictures = nil
		n := a.fitting(way, needed, budget, func(i int) int {
			picture, failure := a.closeUp(i, way)()
			pictures, err = append(pictures, picture), cmp.Or(err, failure)
			return len(picture.PNG)
		})
		if pictures = pictures[:n]; err != nil || n >= needed {
			break
		}
	}
	return pictures, err
}

// estimate estimates the bytes of the close-ups from first up to end.
func (a *album) estimate(way economy, first, end int) int {
	return a.scene.estimateBytes(a.closeUps[first:end]) * way.percent / 100
}

// fitting counts the close-ups that fit in a budget. It asks for the size of each that may.
func (a *album) fitting(way economy, needed, budget int, size func(i int) int) int {
	for i := range a.closeUps {
		reserve := overviewReserve + keyReserve
		if way.tight && i < needed {
			reserve = leastOverview
		} else if i >= needed && (way.tight || a.estimate(way, i, i+1) > budget-reserve) {
			return i
		}
		if budget -= size(i); budget < reserve {
			return i
		}
	}
	return len(a.closeUps)
}

// overviewWithin returns the overview that marks the first few close-ups, at the closest zoom whose PNG fits in the budget.
func (a *album) overviewWithin(marked, budget int) (Picture, error) {
	for closest, plain := pitches[0], false; ; plain = true {
		picture, err := a.overview(marked, closest, plain)()
		if err != nil || len(picture.PNG) <= budget || plain && picture.frame.Pitch <= minPitch {
			return picture, err
		}
		if plain {
			closest = max(minPitch, 0.75*picture.frame.Pitch)
		}
	}
}

// withKey adds the key of some frames to their pictures, unless it exceeds the budget or there has been an error.
func (p *Painter) withKey(s *scene, pictures []Picture, frames []frame, budget int, err error) ([]Picture, error) {
	if err != nil {
		return nil, err
	}
	l := s.legend(frames, pictureWidth)
	s.page = s.page.Reuse(image.Rect(0, 0, pictureWidth, l.height))
	s.drawLegend(s.page, l)
	key, err := p.encode(s.page, false)
	if len(key.PNG) > budget {
		return pictures, err
	}
	key.Name, key.Caption = "key.png", "The key to the maps"
	return append(pictures, key), err
}

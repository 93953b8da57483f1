package mapview

import (
	"fmt"
	"slices"

	"adjutant/rules"
)

// These limit the bytes of PNG in one report. Encoded as base64 and with its text added, a small battle's report stays
// within 500 KB, and a large battle's within 1.5 MB.
const (
	smallBattle = 24 // the most pieces in a small battle, counting reinforcements
	smallBudget = 300_000
	largeBudget = 750_000

	// The close-ups must leave this much of the budget for the overview.
	smallOverviewReserve = 110_000
	largeOverviewReserve = 180_000
)

// Draw returns the pictures of a report. If the counters in v.Focus are legible in one picture, it returns only that.
// Otherwise it returns an overview, followed by close-ups of the fighting.
//
// maxBytes is the room that the mail has for PNG data. Even if that is zero, Draw returns one small picture.
func (p *Painter) Draw(v rules.View, maxBytes int) ([]Picture, error) {
	s, err := p.scene(&v)
	if err != nil {
		return nil, err
	}
	budget, reserve := largeBudget, largeOverviewReserve
	pieces := len(v.Counters)
	for _, a := range v.Arrivals {
		pieces += len(a.Units)
	}
	if pieces <= smallBattle {
		budget, reserve = smallBudget, smallOverviewReserve
	}
	budget = min(budget, maxBytes)
	want := frameRequest{margin: 1.4, pitch: 96, size: maxSize}
	var spots []hotSpot
	if s.fit(s.focus, want).Pitch < singleMapPitch {
		spots = s.hotSpots()
	}
	// The close-ups are drawn first, because the overview marks only those that fit in the mail.
	pictures := []Picture{{}}
	var insets []inset
	for i := 0; i < maxCloseUps && len(spots) > 0; i++ {
		f, fits := s.closeUp(spots, budget-reserve)
		if !fits && (i > 0 || budget < smallBudget) {
			break
		}
		letter := string(rune('A' + i))
		picture, err := p.picture(s, f, fmt.Sprintf("close-up-%c.png", 'a'+i), "Close-up "+letter)
		if err != nil {
			return nil, err
		}
		budget, spots = budget-len(picture.PNG), remainingSpots(spots, f)
		pictures, insets = append(pictures, picture), append(insets, inset{letter, f.Area(f.box)})
		want = frameRequest{role: overview, margin: 1, pitch: 44, size: maxSize}
	}
	if pictures[0], err = p.mainMap(s, want, insets, budget); err != nil {
		return nil, err
	}
	return pictures, nil
}

// mainMap draws all of the focus, at the closest zoom whose PNG fits in the budget.
func (p *Painter) mainMap(s *scene, want frameRequest, insets []inset, budget int) (Picture, error) {
	title := ""
	if want.role == overview {
		title = "Overview"
	}
	for {
		f := s.fit(s.focus, want)
		f.insets, want.pitch = insets, f.Pitch-1
		smallest := f.box.Dx() <= minWidth && f.box.Dy() <= minHeight || f.Pitch <= minPitch
		if !smallest && s.estimateBytes(f) > budget {
			continue
		}
		picture, err := p.picture(s, f, "map.png", title)
		if err != nil || smallest || len(picture.PNG) <= budget {
			return picture, err
		}
	}
}

// estimateBytes estimates the size of a frame's PNG, so that few pictures are drawn and then discarded as too large.
// The rates are a little above those measured on the Gettysburg map.
func (s *scene) estimateBytes(f frame) int {
	perPixel, perThing := 0.148, 500
	if f.Pitch < counterPitch {
		perPixel, perThing = 0.2, 100
	}
	bytes := int(perPixel * float64(f.box.Dx()*(titleHeight+f.box.Dy()+f.legend.height)))
	for _, st := range s.stacks {
		if f.shows(st.centre) {
			bytes += perThing * len(st.pieces)
		}
	}
	for _, a := range s.view.Arrows {
		if slices.ContainsFunc(a.Points, f.shows) {
			bytes += perThing
		}
	}
	return bytes
}

// Overview returns one picture of all of v.Focus, at the closest zoom whose PNG fits in maxBytes. If none fits, it
// returns the smallest.
func (p *Painter) Overview(v rules.View, maxBytes int) (Picture, error) {
	s, err := p.scene(&v)
	if err != nil {
		return Picture{}, err
	}
	return p.mainMap(s, frameRequest{role: overview, margin: 1, pitch: 44, size: maxSize}, nil, maxBytes)
}

package mapview

import (
	"fmt"
	"slices"

	"adjutant/rules"
)

// The bytes of PNG that one report may hold. As base64, and with its text, a
// small battle's report stays within 500 KB, and a great one's within 1.5 MB.
const (
	smallBattle = 24 // pieces, with those to come
	smallBudget = 300_000
	largeBudget = 750_000

	// What close-ups must leave of it for the overview.
	smallOverviewReserve = 110_000
	largeOverviewReserve = 180_000
)

// Draw returns the pictures of a report. That is v.Focus with a margin, if its
// counters can be read in one picture; otherwise an overview, and after it
// close-ups of the fighting.
//
// The mail has room for only so many bytes of PNG. Even if it has none, it gets one small picture.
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
	// The close-ups are drawn first, for the overview marks only those that the mail has room for.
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

// mainMap draws all of the focus, as large as some bytes allow.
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

// estimateBytes estimates a frame's PNG, so that few are drawn only to be found too large.
// The rates are a little above those measured on the Gettysburg field.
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

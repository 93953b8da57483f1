package mapview

import (
	"fmt"

	"adjutant/rules"
)

// The bytes of PNG that one report may hold. As base64, and with its text, a
// small battle's report stays within 500 KB, and a great one's within 1.5 MB.
const (
	smallBattle    = 48 // pieces
	smallAllowance = 300_000
	greatAllowance = 750_000

	leastOverview = 110_000 // what close-ups must leave for it
	usualPacking  = 5.0     // pixels to a byte of an overview's PNG, as measured
)

// Draw returns the pictures of a report. That is v.Focus with a margin, if its
// counters can be read in one picture; otherwise an overview, and after it
// close-ups of the fighting.
func (p *Painter) Draw(v rules.View) ([]Picture, error) {
	s, err := p.scene(&v)
	if err != nil {
		return nil, err
	}
	room := greatAllowance
	if len(v.Counters) <= smallBattle {
		room = smallAllowance
	}
	want := framing{margin: 1.4, pitch: 96, size: largest}
	var frames []frame
	if s.fit(s.focus, want).Pitch < lonePitch {
		frames = s.closeUps()
	}
	// The close-ups are drawn first, for the overview marks only those that the mail has room for.
	pictures := []Picture{{}}
	var insets []inset
	for i, f := range frames {
		letter := string(rune('A' + i))
		picture, err := p.picture(s, f, fmt.Sprintf("close-up-%c.png", 'a'+i), "Close-up "+letter)
		if err != nil {
			return nil, err
		}
		if i > 0 && room-len(picture.PNG) < leastOverview {
			break
		}
		room -= len(picture.PNG)
		pictures, insets = append(pictures, picture), append(insets, inset{letter, f.Area(f.box)})
		want = framing{role: overview, margin: 1, pitch: 44, size: largest}
		if room-len(picture.PNG)*2/3 < leastOverview { // another would be drawn only to be dropped
			break
		}
	}
	if pictures[0], err = p.whole(s, want, insets, room); err != nil {
		return nil, err
	}
	return pictures, nil
}

// whole draws all of the focus, as large as some bytes allow.
func (p *Painter) whole(s *scene, want framing, insets []inset, room int) (Picture, error) {
	title := ""
	if want.role == overview {
		title = "Overview"
	}
	for {
		f := s.fit(s.focus, want)
		f.insets, want.pitch = insets, f.Pitch-1
		smallest := f.box.Dx() <= minWidth && f.box.Dy() <= minHeight || f.Pitch <= leastPitch
		if !smallest && f.role == overview && float64(f.box.Dx()*(f.box.Dy()+f.legend.height))/usualPacking > float64(room) {
			continue
		}
		picture, err := p.picture(s, f, "map.png", title)
		if err != nil || smallest || len(picture.PNG) <= room {
			return picture, err
		}
	}
}

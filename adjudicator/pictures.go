package adjudicator

import (
	"fmt"

	"adjutant/adjudicator/internal/mapview"
	"adjutant/adjudicator/internal/report"
)

// mostCloseUps is how many `map PLACE` lines of one mail get a picture.
const mostCloseUps = 4

// An artist draws the pictures that go with a mail.
type artist func(*posting) ([]mapview.Picture, error)

// painter keeps the ground that it has drawn, for all desks and games.
var painter = mapview.New()

func drawMaps(p *posting) (pictures []mapview.Picture, err error) {
	l := p.letter
	if p.mail.View == nil {
		return nil, nil
	}
	if l.position || l.report || l.kind == report.KindCheck {
		if pictures, err = painter.Draw(*p.mail.View); err != nil {
			return nil, err
		}
	}
	for i, focus := range l.closeUps[:min(mostCloseUps, len(l.closeUps))] {
		view := *p.mail.View
		view.Focus = focus
		picture, err := painter.Detail(view)
		if err != nil {
			return nil, err
		}
		picture.Name = fmt.Sprintf("place-%d.png", i+1)
		pictures = append(pictures, picture)
	}
	return pictures, nil
}

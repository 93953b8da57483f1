package adjudicator

import (
	"fmt"

	"adjutant/adjudicator/internal/mapview"
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/report"
)

// mostCloseUps is how many `map PLACE` lines of one mail get a picture.
const mostCloseUps = 4

// An artist draws the pictures that go with a mail.
type artist func(*posting) ([]mapview.Picture, error)

// painter keeps the ground that it has drawn, for all desks and games.
var painter = mapview.New()

// largestReport is the most bytes that a mail may have as sent, unless it is the last of a game.
const largestReport = 1_500_000

// room estimates the bytes of PNG that a mail can take beside its words and attachments.
func (p *posting) room() int {
	if p.mail.Kind == notice.KindFinal {
		return largestReport
	}
	const (
		fixed    = 110_000 // the headers and the HTML, which is cut to fit
		perPiece = 450     // of the text, with what the piece can reach and hit
		perEvent = 100     // of the text
	)
	left := largestReport - fixed - min(report.MaxText*105/100, perPiece*len(p.mail.View.Counters)+perEvent*len(p.mail.View.Events))
	left = left * 57 / 78 // Base64 takes a line of 78 bytes for every 57.
	for _, file := range p.out.Attachments {
		left -= len(file.Data)
	}
	return left
}

func drawMaps(p *posting) ([]mapview.Picture, error) {
	l := p.letter
	if p.mail.View == nil {
		return nil, nil
	}
	var places []mapview.Picture
	room := p.room()
	for i, focus := range l.closeUps[:min(mostCloseUps, len(l.closeUps))] {
		view := *p.mail.View
		view.Focus = focus
		picture, err := painter.Detail(view)
		if err != nil {
			return nil, err
		}
		picture.Name = fmt.Sprintf("place-%d.png", i+1)
		places, room = append(places, picture), room-len(picture.PNG)
	}
	if !l.position && !l.report && l.kind != notice.KindCheck {
		return places, nil
	}
	pictures, err := painter.Draw(*p.mail.View, room)
	return append(pictures, places...), err
}

package mailout

import (
	"fmt"

	"adjutant/adjudicator/internal/mapview"
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/report"
)

// mostCloseUps is how many `map PLACE` lines of one mail get a picture.
const mostCloseUps = 4

// painter caches the terrain that it has drawn, for all games.
var painter = mapview.New()

// largestReport is the most bytes that a mail may have as sent, unless it is the last of a game.
const largestReport = 1_500_000

// room estimates how many bytes of PNG fit in a mail beside its text and attachments.
func (p *PendingMail) room() int {
	if p.mail.Kind == notice.KindFinal {
		return largestReport
	}
	const (
		fixed    = 110_000 // the headers and the HTML, which is cut to fit
		perPiece = 450     // bytes of text, with what the piece can reach and hit
		perEvent = 100     // bytes of text
	)
	left := largestReport - fixed - min(report.MaxText*105/100, perPiece*len(p.mail.View.Counters)+perEvent*len(p.mail.View.Events))
	left = left * 57 / 78 // Base64 takes a line of 78 bytes for every 57.
	for _, file := range p.out.Attachments {
		left -= len(file.Data)
	}
	return left
}

// DrawMaps draws the pictures that go with a mail.
func DrawMaps(p *PendingMail) ([]mapview.Picture, error) {
	msg := p.msg
	if p.mail.View == nil {
		return nil, nil
	}
	var places []mapview.Picture
	room := p.room()
	for i, focus := range msg.CloseUps[:min(mostCloseUps, len(msg.CloseUps))] {
		view := *p.mail.View
		view.Focus = focus
		picture, err := painter.Detail(view)
		if err != nil {
			return nil, err
		}
		picture.Name = fmt.Sprintf("place-%d.png", i+1)
		places, room = append(places, picture), room-len(picture.PNG)
	}
	if !msg.Position && !msg.Report && msg.Kind != notice.KindCheck {
		return places, nil
	}
	pictures, err := painter.Draw(*p.mail.View, room)
	return append(pictures, places...), err
}

// DrawReplay animates a series of views, in at most room bytes.
var DrawReplay = painter.Replay

package mailout

import (
	"fmt"

	"adjutant/adjudicator/internal/mapview"
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/report"
	"adjutant/rules"
)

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
		fixed       = 110_000 // the headers and the HTML, which is cut to fit
		perPiece    = 450     // bytes of text, with what the piece can reach and hit
		captions    = 25_000  // the headers, and what is said about the pictures
		crowdedMail = 300_000 // bytes of attachments
		perEvent    = 100     // bytes of text
	)
	attached := 0
	for _, file := range p.out.Attachments {
		attached += len(file.Data)
	}
	words := fixed + min(report.MaxText*105/100, perPiece*len(p.mail.View.Counters)+perEvent*len(p.mail.View.Events))
	if attached > crowdedMail && len(p.msg.Past) == 0 { // Room is short, so it is worth writing the words twice to measure them.
		_, text, html := report.Render(p.mail)
		words = min(words, (len(text)+len(html))*115/100+captions)
	}
	left := (largestReport-words)*57/78 - attached // Base64 takes a line of 78 bytes for every 57.
	return p.share(left)
}

// DrawMaps draws the pictures that go with a mail.
func DrawMaps(p *PendingMail) ([]mapview.Picture, error) {
	msg := p.msg
	if p.mail.View == nil {
		return nil, nil
	}
	view, room := *p.mail.View, p.room()
	if msg.Clean {
		view.Arrows = nil
	}
	var places []mapview.Picture
	for _, look := range msg.CloseUps {
		pictures, err := painter.Look(view, look)
		if err != nil {
			return nil, err
		}
		for _, picture := range pictures {
			if places != nil && len(picture.PNG) > room {
				break
			}
			picture.Name = fmt.Sprintf("place-%d.png", len(places)+1)
			places, room = append(places, picture), room-len(picture.PNG)
		}
	}
	var draw func(rules.View, int) ([]mapview.Picture, error)
	switch {
	case msg.Kind == notice.KindCheck:
		draw = painter.Preview
	case msg.Report:
		draw = painter.Draw
	case msg.Position:
		draw = painter.Position
	default:
		return places, nil
	}
	pictures, err := draw(view, room)
	if !msg.Report { // What he asked for comes first.
		return append(places, pictures...), err
	}
	return append(pictures, places...), err
}

// DrawReplay animates a series of views, in at most room bytes.
var DrawReplay = painter.Replay

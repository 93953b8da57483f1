package mailout

import (
	"fmt"

	"adjutant/adjudicator/internal/games"
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/play"
	"adjutant/adjudicator/internal/report"
	"adjutant/mailer"
)

// addPast adds the earlier turns that the reader has asked for, each with its maps.
func (r *Renderer) addPast(p *PendingMail) {
	for _, past := range p.msg.Past {
		then := &PendingMail{
			msg: &play.Message{To: p.msg.To, Position: true, Past: p.msg.Past}, mail: report.Mail{Kind: notice.KindNotice, View: past.View}, out: p.out,
		}
		pictures := r.draw(then, p, fmt.Sprintf("turn-%d-", past.Turn))
		p.mail.Past = append(p.mail.Past, report.Past{Turn: past.Turn, View: past.View, Report: past.Report, Pictures: pictures})
	}
}

// textOfPast is about the most bytes of text that an earlier turn takes.
const textOfPast = 40_000

// share returns the part of a mail's room for pictures that falls to each position that it shows.
func (p *PendingMail) share(room int) int {
	positions := len(p.msg.Past)
	if positions == 0 {
		return room
	}
	return (room - positions*textOfPast) / (positions + 1)
}

// draw puts the pictures of a position in a mail, with a prefix to their names. A map that cannot be drawn does not hold up the turn.
func (r *Renderer) draw(position, p *PendingMail, prefix string) (shown []report.Picture) {
	err := games.Guard(r.Log, func() error {
		pictures, err := r.Draw(position)
		for _, picture := range pictures {
			name := prefix + picture.Name
			shown = append(shown, report.Picture{CID: p.out.ContentID(name), Caption: picture.Caption, Width: picture.Width, Height: picture.Height})
			p.out.Inline = append(p.out.Inline, mailer.Attachment{Name: name, Type: "image/png", Data: picture.PNG})
		}
		return err
	})
	if err != nil {
		r.Log.Error("cannot draw a map", "game", p.mail.Game, "error", err)
		p.mail.Notices = append(p.mail.Notices, notice.Notice{Text: "The map could not be drawn. The text is complete without it.", Alert: true})
	}
	return shown
}

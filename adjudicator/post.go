package adjudicator

import (
	"crypto/rand"
	"errors"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"adjutant/adjudicator/internal/mapview"
	"adjutant/adjudicator/internal/report"
	"adjutant/mailer"
	"adjutant/store"
)

// A posting is a letter on its way to the outbox.
type posting struct {
	to     *seat
	letter *letter
	mail   report.Mail
	out    mailer.Outgoing
	raw    []byte
}

// writeLetters turns the letters into mails, and adds them to the change.
func (s *sitting) writeLetters() error {
	var postings []*posting
	export := sync.OnceValues(s.export)
	for _, st := range s.people() {
		l := s.letters[st.Name]
		if l == nil {
			continue
		}
		p, err := s.address(st, l)
		if err != nil {
			return err
		}
		if p.mail.Kind == report.KindFinal {
			data, err := export()
			if err != nil {
				return err
			}
			p.out.Attachments = []mailer.Attachment{{Name: s.Setup.Game + "-journal.json", Type: "application/json", Data: data}}
		}
		postings = append(postings, p)
	}
	// Pictures take most of a mail's time, so the seats' are drawn side by side.
	var group errgroup.Group
	for _, p := range postings {
		group.Go(func() error { return s.guard(func() error { return errors.Join(s.enclose(p), s.render(p)) }) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for _, p := range postings {
		if err := s.file(sentKey(p.out.ID), copyOfSent{mailer.Sent{Subject: p.out.Subject, Text: p.out.Text, HTML: p.out.HTML}, p.to.Address, p.mail.Kind}); err != nil {
			return err
		}
		queued := store.Mail{Game: s.Setup.Game, To: p.to.Address, Raw: p.raw}
		if p.to.Timer.Unsent() && p.mail.Prompt != nil {
			queued.Starts = p.to.Ticket
		}
		s.change.Outgoing = append(s.change.Outgoing, queued)
	}
	return nil
}

// address gives a letter its contents and headers, in the thread of the seat's ticket.
func (s *sitting) address(st *seat, l *letter) (*posting, error) {
	m, err := s.contents(st, l)
	if err != nil {
		return nil, err
	}
	var t stub
	if err := s.paper(stubKey(st.Ticket), &t); err != nil {
		return nil, err
	}
	_, domain, _ := strings.Cut(s.Address, "@")
	out := mailer.Outgoing{
		From: "Adjutant <" + s.Address + ">", To: st.Address, Date: s.now,
		ID:         strings.ToLower(rand.Text()) + "@" + domain,
		References: slices.Clone(t.Sent[:min(1, len(t.Sent))]),
		Headers: map[string]string{
			"Adjutant-Game": s.Setup.Game, "Adjutant-Ticket": st.Ticket, "Adjutant-Kind": string(m.Kind),
			"Auto-Submitted": "auto-generated",
		},
	}
	// A new prompt begins a new thread.
	if st.Name == s.author && s.in.ID != "" && (t.Sent != nil || m.Prompt == nil) {
		out.References, out.Headers["Auto-Submitted"] = append(out.References, s.in.ID), "auto-replied"
	}
	t.Sent = append(t.Sent, out.ID)
	return &posting{to: st, letter: l, mail: m, out: out}, s.file(stubKey(st.Ticket), t)
}

// render draws and writes a mail. A map that cannot be drawn does not hold up the turn.
func (d *desk) render(p *posting) (err error) {
	var pictures []mapview.Picture
	if err := d.guard(func() (err error) { pictures, err = d.draw(p); return err }); err != nil {
		d.Log.Error("cannot draw a map", "game", p.mail.Game, "error", err)
		p.mail.Notices = append(p.mail.Notices, report.Notice{Text: "The map could not be drawn. The text is complete without it.", Alert: true})
	}
	for _, picture := range pictures {
		p.mail.Pictures = append(p.mail.Pictures, report.Picture{CID: picture.Name, Caption: picture.Caption, Width: picture.Width, Height: picture.Height})
		p.out.Inline = append(p.out.Inline, mailer.Attachment{Name: picture.Name, Type: "image/png", Data: picture.PNG})
	}
	p.out.Subject, p.out.Text, p.out.HTML = report.Render(p.mail)
	p.out.SignWith = d.Key
	p.raw, err = p.out.Bytes()
	return err
}

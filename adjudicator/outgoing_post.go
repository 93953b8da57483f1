package adjudicator

import (
	"crypto/rand"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"adjutant/adjudicator/internal/mapview"
	"adjutant/adjudicator/internal/notice"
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
	keepsakes := sync.OnceValues(s.keepsakes)
	for _, st := range s.Seats {
		l := s.letters[st.Name]
		if l == nil || !s.mayWrite(st, l) {
			continue
		}
		p, err := s.address(st, l)
		if err != nil {
			return err
		}
		if p.mail.Kind == notice.KindFinal {
			files, err := keepsakes()
			if err != nil {
				return err
			}
			p.out.Attachments = slices.Clone(files)
			p.mail.Notices = append(p.mail.Notices, attached(files))
		}
		postings = append(postings, p)
	}
	// Views and pictures take most of a mail's time, so the seats' are made side by side.
	var group errgroup.Group
	for _, p := range postings {
		group.Go(func() error { return s.guard(func() error { return s.finish(p) }) })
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
	return s.writeFarewells()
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
	out := s.envelope(st.Address, m)
	out.References = slices.Clone(t.Sent[:min(1, len(t.Sent))])
	// A new prompt begins a new thread.
	if st.Name == s.author && s.in.ID != "" && (t.Sent != nil || m.Prompt == nil) {
		out.References, out.Headers["Auto-Submitted"] = append(out.References, s.in.ID), "auto-replied"
	}
	t.Sent = append(t.Sent, out.ID)
	return &posting{to: st, letter: l, mail: m, out: out}, s.file(stubKey(st.Ticket), t)
}

// finish makes a mail's view, and all that is made from that. It only reads the sitting.
func (s *sitting) finish(p *posting) (err error) {
	if l := p.letter; l.viewed {
		game := l.preview
		if game == nil { // A game is not for two goroutines, so each has its own.
			if game, err = s.position(s.Tip.Last()); err != nil {
				return err
			}
		}
		p.mail.View = new(game.View(s.Viewer(p.to), l.events))
		p.mail.Prompt = promptOf(p.to, p.mail.View.Prompts) // This one has examples.
	}
	return errors.Join(s.enclose(p), s.render(p))
}

// envelope gives a mail its headers.
func (d *desk) envelope(to string, m report.Mail) mailer.Outgoing {
	_, domain, _ := strings.Cut(d.Address, "@")
	headers := map[string]string{
		"Adjutant-Game": m.Game, "Adjutant-Ticket": m.Ticket, "Adjutant-Kind": string(m.Kind), "Auto-Submitted": "auto-generated",
	}
	maps.DeleteFunc(headers, func(_, value string) bool { return value == "" })
	key := d.Key
	if key != nil && !key.CanSign() {
		d.Log.Error("pgp_key has expired, so mail goes out unsigned; renew it and restart")
		key = nil
	}
	return mailer.Outgoing{
		From: "Adjutant <" + d.Address + ">", To: to, Date: d.clock.now(),
		ID: strings.ToLower(rand.Text()) + "@" + domain, Headers: headers, SignWith: key,
	}
}

// render draws and writes a mail. A map that cannot be drawn does not hold up the turn.
func (d *desk) render(p *posting) (err error) {
	var pictures []mapview.Picture
	if err := d.guard(func() (err error) { pictures, err = d.draw(p); return err }); err != nil {
		d.Log.Error("cannot draw a map", "game", p.mail.Game, "error", err)
		p.mail.Notices = append(p.mail.Notices, notice.Notice{Text: "The map could not be drawn. The text is complete without it.", Alert: true})
	}
	for _, picture := range pictures {
		p.mail.Pictures = append(p.mail.Pictures, report.Picture{CID: picture.Name, Caption: picture.Caption, Width: picture.Width, Height: picture.Height})
		p.out.Inline = append(p.out.Inline, mailer.Attachment{Name: picture.Name, Type: "image/png", Data: picture.PNG})
	}
	p.out.Subject, p.out.Text, p.out.HTML = report.Render(p.mail)
	p.raw, err = d.seal(p)
	return err
}

// seal writes a mail out, encrypted if its reader has asked for that.
func (d *desk) seal(p *posting) ([]byte, error) {
	out := p.out
	if out.SignWith != nil && (p.letter.opening || p.to.Key != nil && p.mail.Kind == notice.KindNotice) {
		out.Attachments = append(out.Attachments, mailer.Attachment{Name: "adjutant.asc", Type: "application/pgp-keys", Data: d.Key.Public()})
	}
	if !p.to.Encrypt || p.to.Key == nil {
		return out.Bytes()
	}
	key, err := mailer.ReadKey(p.to.Key)
	if err == nil && key.CanEncrypt() {
		out.EncryptTo = key
		return out.Bytes()
	}
	// A key that has expired must neither stop the game nor bare his secrets.
	out.Inline, out.Attachments, out.HTML = nil, nil, ""
	out.Text = "This mail could not be encrypted, because your OpenPGP key has\nexpired or been revoked. So it has been left empty.\n\n" +
		"Ask the referee to register a new key for you, and then to send\nyour report again.\n"
	return out.Bytes()
}

// A card is a mail to somebody who holds no seat, or about no game.
type card struct {
	to      string
	mail    report.Mail
	answers string // the Message-ID of his mail, if any
}

// compose returns a card for the outbox, and as a reply may quote it.
func (d *desk) compose(c card) (store.Mail, mailer.Sent, error) {
	out := d.envelope(c.to, c.mail)
	if c.answers != "" {
		out.References, out.Headers["Auto-Submitted"] = []string{c.answers}, "auto-replied"
	}
	out.Subject, out.Text, out.HTML = report.Render(c.mail)
	raw, err := out.Bytes()
	return store.Mail{To: c.to, Raw: raw}, mailer.Sent{Subject: out.Subject, Text: out.Text, HTML: out.HTML}, err
}

func (s *sitting) writeFarewells() error {
	for _, c := range s.farewells {
		mail, _, err := s.compose(c)
		if err != nil {
			return err
		}
		s.change.Outgoing = append(s.change.Outgoing, mail)
	}
	return nil
}

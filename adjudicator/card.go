package adjudicator

import (
	"adjutant/adjudicator/internal/report"
	"adjutant/mailer"
	"adjutant/store"
)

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

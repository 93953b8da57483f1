package mailout

import (
	"crypto/rand"
	"maps"
	"slices"
	"strings"

	"adjutant/adjudicator/internal/games"
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/report"
	"adjutant/mailer"
)

// address gives a mail its headers, which put it in the thread of its seat's ticket, and adds it to that ticket's record.
func (r *Renderer) address(tx *games.Tx, p *PendingMail) error {
	var t games.TicketRecord
	key := games.TicketKey(p.mail.Ticket)
	if err := tx.GetData(key, &t); err != nil {
		return err
	}
	p.out = r.envelope(p.msg.To.Address, p.mail)
	p.out.References = slices.Clone(t.Sent[:min(1, len(t.Sent))])
	if newPrompt := t.Sent == nil && p.mail.Prompt != nil; p.msg.Answer && !newPrompt { // A new prompt begins a new thread.
		markReply(&p.out, tx.ReplyTo)
	}
	t.Sent = append(t.Sent, p.out.ID)
	return tx.PutData(key, t)
}

// envelope returns a mail that has only the headers that every mail has.
func (r *Renderer) envelope(to string, m report.Mail) mailer.Outgoing {
	_, domain, _ := strings.Cut(r.Address, "@")
	headers := map[string]string{
		"Adjutant-Game": m.Game, "Adjutant-Ticket": m.Ticket, "Adjutant-Kind": string(m.Kind), "Auto-Submitted": "auto-generated",
	}
	maps.DeleteFunc(headers, func(_, value string) bool { return value == "" })
	key := r.Key
	if key != nil && !key.CanSign() {
		r.Log.Error("pgp_key has expired, so mail goes out unsigned; renew it and restart")
		key = nil
	}
	return mailer.Outgoing{
		From: "Adjutant <" + r.Address + ">", To: to, Date: r.Now(),
		ID: strings.ToLower(rand.Text()) + "@" + domain, Headers: headers, SignWith: key,
	}
}

// markReply makes a mail the answer to the one with a Message-ID, unless that is empty.
func markReply(out *mailer.Outgoing, id string) {
	if id != "" {
		out.References, out.Headers["Auto-Submitted"] = append(out.References, id), "auto-replied"
	}
}

// encode returns a mail's bytes, encrypted if its reader has asked for that.
func (r *Renderer) encode(p *PendingMail) ([]byte, error) {
	out := p.out
	if out.SignWith != nil && (p.msg.Opening || p.msg.To.Key != nil && p.mail.Kind == notice.KindNotice) {
		out.Attachments = append(out.Attachments, mailer.Attachment{Name: "adjutant.asc", Type: "application/pgp-keys", Data: r.Key.Public()})
	}
	if !p.msg.To.Encrypt || p.msg.To.Key == nil {
		return out.Bytes()
	}
	key, err := mailer.ReadKey(p.msg.To.Key)
	if err == nil && key.CanEncrypt() {
		out.EncryptTo = key
		return out.Bytes()
	}
	// An expired key must not stop the game, and his secrets must not be sent in clear.
	out.Inline, out.Attachments, out.HTML = nil, nil, ""
	out.Text = "This mail could not be encrypted, because your OpenPGP key has\nexpired or been revoked. So it has been left empty.\n\n" +
		"Ask the referee to register a new key for you, and then to send\nyour report again.\n"
	return out.Bytes()
}

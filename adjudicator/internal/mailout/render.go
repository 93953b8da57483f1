// Package mailout turns a game's messages into mails: it adds the headers, the
// text, the maps and the attachments, and signs and encrypts. It sends nothing.
// The mails go into the outbox in the same commit as the entries that caused them.
package mailout

import (
	"crypto/rand"
	"iter"
	"log/slog"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"adjutant/adjudicator/internal/games"
	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/mapview"
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/play"
	"adjutant/adjudicator/internal/report"
	"adjutant/mailer"
	"adjutant/rules"
	"adjutant/store"
)

// A Renderer writes the mails of one mailbox.
type Renderer struct {
	Address    string            // the mailbox's own
	IMAPServer string            // its host and port
	Key        *mailer.SecretKey // if set, it signs every mail
	Now        func() time.Time
	Log        *slog.Logger
	// Tests replace these, because drawing takes most of their time. Otherwise they are DrawMaps, DrawReplay and DrawOverview.
	Draw     func(*PendingMail) ([]mapview.Picture, error)
	Replay   func(views iter.Seq[rules.View], room int) (mapview.Animation, error)
	Overview func(v rules.View, maxBytes int) (mapview.Picture, error)
}

// A PendingMail is a message on its way to the outbox.
type PendingMail struct {
	msg  *play.Message
	mail report.Mail
	out  mailer.Outgoing
	raw  []byte
}

// Render writes a mail for each message in the effects, and adds it to the transaction.
func (r *Renderer) Render(tx *games.Tx, fx play.Effects) error {
	pending, err := r.prepareAll(tx, fx.Messages)
	if err != nil {
		return err
	}
	// Views and pictures take most of a mail's time, so the seats' mails are made side by side.
	var group errgroup.Group
	for _, p := range pending {
		group.Go(func() error { return games.Guard(r.Log, func() error { return r.write(tx.Match, p) }) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for _, p := range pending {
		to := p.msg.To
		sent := games.SentMail{Subject: p.out.Subject, Text: p.out.Text, HTML: p.out.HTML, To: to.Address, Kind: p.mail.Kind}
		if err := tx.PutData(games.SentKey(p.out.ID), sent); err != nil {
			return err
		}
		queued := store.Mail{Game: p.mail.Game, To: to.Address, Raw: p.raw}
		if to.Timer.Unsent() && p.mail.Prompt != nil {
			queued.Starts = to.Ticket
		}
		tx.Change.Outgoing = append(tx.Change.Outgoing, queued)
	}
	for _, plain := range fx.Plain {
		replyTo := ""
		if plain.Answer {
			replyTo = tx.ReplyTo
		}
		m := report.Mail{Kind: notice.KindNotice, Game: tx.Match.Setup.Game, Notices: []notice.Notice{plain.Notice}}
		if _, err := r.Plain(&tx.Change, plain.To, replyTo, m); err != nil {
			return err
		}
	}
	return nil
}

// prepareAll does for each message the work that cannot be done side by side.
func (r *Renderer) prepareAll(tx *games.Tx, messages []*play.Message) (pending []*PendingMail, err error) {
	final := sync.OnceValues(func() ([]mailer.Attachment, error) { return r.finalAttachments(tx.Match) })
	for _, msg := range messages {
		p := &PendingMail{msg: msg, mail: contents(tx.Match, msg)}
		if err := r.address(tx, p); err != nil {
			return nil, err
		}
		if msg.Opening {
			for _, warning := range r.SigningWarnings(p.mail.Signing) {
				p.mail.Notices = append(p.mail.Notices, notice.Notice{Text: warning, Alert: true})
			}
		}
		if msg.Kind == notice.KindFinal {
			files, err := final()
			if err != nil {
				return nil, err
			}
			p.out.Attachments = slices.Clone(files)
			p.mail.Seed, p.mail.Notices = tx.Match.Tip.Seed(), append(p.mail.Notices, mentionFinal(files))
		}
		pending = append(pending, p)
	}
	return pending, nil
}

// contents returns what a message's mail says, except for its view and its pictures.
func contents(m *play.Match, msg *play.Message) report.Mail {
	st := msg.To
	mail := report.Mail{
		Kind: msg.Kind, Game: m.Setup.Game, Seat: st.Role(), Ticket: st.Ticket, Signing: m.SigningOf(st), Prompt: msg.Prompt,
		Position: msg.Position, Deadline: m.Due(st), Zone: st.Location(), Paused: m.Paused, Notices: msg.Notices, Verdict: msg.Verdict,
		Partly: msg.Partly, Opening: msg.Opening, Newcomer: st.Since > 0, TestGame: m.Setup.Test, SeedHash: journal.Sum([]byte(m.Tip.Seed())),
		Entry: m.Tip.Last(), Head: m.Tip.Head, Page: msg.Page, Brief: msg.Attach.Brief,
	}
	for _, line := range st.Draft {
		mail.Draft = append(mail.Draft, line.Text)
	}
	return mail
}

// write makes a mail's view, its attachments, its maps and its text. It only reads the match.
func (r *Renderer) write(m *play.Match, p *PendingMail) (err error) {
	if p.mail.View, p.mail.Prompt, err = m.View(p.msg); err != nil {
		return err
	}
	if err := r.attach(p); err != nil {
		return err
	}
	p.mail.Pictures = r.draw(p, p, "")
	r.addPast(p)
	p.out.Subject, p.out.Text, p.out.HTML = report.Render(p.mail)
	p.raw, err = r.encode(p)
	return err
}

// Plain adds to a change a mail that is for no seat. It answers the Message-ID
// replyTo, unless that is empty. It returns the mail's text, as a reply may quote it.
func (r *Renderer) Plain(change *store.Change, to, replyTo string, m report.Mail) (mailer.Sent, error) {
	out := r.envelope(to, m)
	markReply(&out, replyTo)
	out.Subject, out.Text, out.HTML = report.Render(m)
	raw, err := out.Bytes()
	change.Outgoing = append(change.Outgoing, store.Mail{To: to, Raw: raw})
	return mailer.Sent{Subject: out.Subject, Text: out.Text, HTML: out.HTML}, err
}

// address gives a mail its headers, which put it in the thread of its seat's ticket, and adds it to that ticket's record.
func (r *Renderer) address(tx *games.Tx, p *PendingMail) error {
	var t games.TicketRecord
	key := games.TicketKey(p.mail.Ticket)
	if err := tx.GetData(key, &t); err != nil {
		return err
	}
	p.out = r.envelope(p.msg.To.Address, p.mail)
	if p.msg.Page != "" && !p.msg.To.Encrypt { // A header is not encrypted.
		p.out.Headers["Adjutant-Page"] = p.msg.Page
	}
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
		"Adjutant-Check": checkHeader(m),
	}
	if m.Paused {
		headers["Adjutant-Paused"] = "yes"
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

// checkHeader tells a program whether the draft that a mail shows may be run: "passed", or "failed"
// and the numbers of the refused lines. It is empty if the mail shows no draft and refuses no line.
func checkHeader(m report.Mail) string {
	switch {
	case m.Verdict != nil && m.Verdict.Err() != nil:
		words := []string{"failed"}
		for _, l := range m.Verdict.Lines {
			if l.Refusal != nil && len(words) <= mostRefusedLines {
				words = append(words, strconv.Itoa(l.Number))
			}
		}
		return strings.Join(slices.Compact(words), " ")
	case m.Kind == notice.KindCheck && len(m.Draft) > 0:
		return "passed"
	}
	return ""
}

// mostRefusedLines keeps the header Adjutant-Check within the length of a line of mail.
const mostRefusedLines = 100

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

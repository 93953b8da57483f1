package adjudicator

import (
	"errors"
	"strings"

	"adjutant/adjudicator/internal/report"
	"adjutant/mailer"
)

// setEncryption obeys `encrypt on` and `encrypt off`.
func (s *sitting) setEncryption(st *seat, rest string) (n report.Notice, err error) {
	if strings.EqualFold(rest, "off") {
		st.Encrypt = false
		return report.Notice{Title: "Encryption is off", Text: "Your mail from this game is sent in clear."}, nil
	}
	key, err := mailer.ReadKey(st.Key)
	if err != nil {
		return n, errors.New(`your seat has no OpenPGP key; send "key", with your public key attached`)
	}
	if !key.CanEncrypt() {
		return n, errors.New("your key can only sign; add a subkey for encryption, and send the key again")
	}
	st.Encrypt = true
	n = report.Notice{Title: "Encryption is on", Text: "Your mail from this game is encrypted to your key, all but its subject. "}
	if s.Key == nil {
		n.Text += "This host has no key of its own, so sign your replies but do not encrypt them."
	} else {
		n.Text += "You may encrypt your replies to the key that is attached."
	}
	return n, nil
}

// seal writes a mail out, encrypted if its reader has asked for that.
func (d *desk) seal(p *posting) ([]byte, error) {
	out := p.out
	if out.SignWith != nil && (p.letter.opening || p.to.Key != nil && p.mail.Kind == report.KindNotice) {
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

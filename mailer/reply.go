package mailer

import (
	"errors"
	"strings"

	"github.com/ProtonMail/go-crypto/openpgp/clearsign"

	"adjutant/mailer/internal/plaintext"
	"adjutant/mailer/internal/quote"
)

// Sent is a mail of ours that a reply may quote. Clients quote either part.
type Sent struct {
	Subject string
	Text    string
	HTML    string
}

// A Reply is what the sender of a mail wrote himself.
type Reply struct {
	// Lines are his own lines, trimmed and none empty, without the quote, its
	// attribution or a "-- " signature. Greetings and chat remain.
	Lines []string

	// Signed is all the text that his key signed, quotes included. A signature
	// covers no mail header, so the caller must find the ticket here.
	Signed string
	// Signature identifies the act of signing: it is the same for every copy of
	// the signed text, however packed, and differs when he signs it anew.
	Signature string
}

// Reply tells the sender's own lines from his quote of the mails that we sent
// him. Given a key, it reads only text that this key has signed. Its error is a
// sentence that tells the sender what to do.
func (m *Message) Reply(sent []Sent, key *Key) (Reply, error) {
	if m.root == nil {
		return Reply{}, errDamaged
	}
	var reply Reply
	content := m.root
	if key != nil {
		signed, id, err := key.signedPart(m.root)
		if err != nil {
			return Reply{}, err
		}
		content, reply.Signature = signed, id
		reply.Signed = headerText(signed.header, "Subject") + "\n" + signed.allText()
	} else if encrypted(m.root) {
		return Reply{}, errEncrypted
	}
	var ours quote.Original
	for _, s := range sent {
		ours.Add(s.Subject, s.Text, plaintext.FromHTML(s.HTML))
	}
	for _, text := range content.typed() {
		lines, err := ours.OwnLines(plaintext.Clean(withoutArmor(text)), m.Recipients)
		if err != nil {
			return Reply{}, err
		}
		reply.Lines = append(reply.Lines, lines...)
	}
	return reply, nil
}

var errEncrypted = errors.New("the mail is encrypted and cannot be read here; send it again without encryption")

// typed returns the texts that the sender may have typed in: the body, once,
// and each text file.
func (p *part) typed() []string {
	if p.kind == "multipart/alternative" {
		return p.bestAlternative()
	}
	if p.isText() {
		return []string{p.text()}
	}
	// Some clients cut the body in pieces around each picture.
	var texts []string
	body := -1
	for _, child := range p.children {
		for i, text := range child.typed() {
			switch {
			case child.attached || i > 0:
				texts = append(texts, text)
			case body < 0:
				body, texts = len(texts), append(texts, text)
			default:
				texts[body] += "\n" + text
			}
		}
	}
	return texts
}

// bestAlternative takes the text part, unless it is missing, is a mere pointer
// to the HTML, or has lost its line breaks.
func (p *part) bestAlternative() []string {
	var plain, rich []string
	for _, child := range p.children {
		if child.kind == "text/plain" {
			plain = child.typed()
		} else if texts := child.typed(); texts != nil {
			rich = texts
		}
	}
	if plain == nil || rich != nil && 2*countLines(plain[0]) <= countLines(rich[0]) {
		return rich
	}
	// Apple Mail puts attached files inside the rich alternative.
	return append(plain, rich[min(1, len(rich)):]...)
}

func countLines(text string) (n int) {
	for line := range strings.Lines(text) {
		if strings.Trim(line, "> \u00a0\t\r\n") != "" {
			n++
		}
	}
	return n
}

// withoutArmor unwraps clear-signed text from a sender who need not have signed.
func withoutArmor(text string) string {
	before, _, found := strings.Cut(text, string(clearSignedStart))
	if !found {
		return text
	}
	block, rest := clearsign.Decode([]byte(text))
	if block == nil {
		return text
	}
	return before + string(block.Plaintext) + "\n" + string(rest)
}

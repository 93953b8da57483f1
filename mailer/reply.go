package mailer

import (
	"adjutant/mailer/internal/plaintext"
	"adjutant/mailer/internal/quote"
)

// Sent is a mail of ours that a reply may quote. A client may quote either its text or its HTML.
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
	// InBody is how many of them come from the body. The rest are from attached files.
	InBody int
	// Doubtful are the lines that may or may not be his: those typed or changed inside the quote, and fragments of our
	// mail that he may have meant as orders or may just have left in. The caller must obey none of them. If one reads
	// as an order, it should refuse the mail and say why.
	Doubtful []string
	// Wrapped are the indexes in Lines of lines that may continue the line before, because a client that wraps plain
	// text may have broken it. Only the caller, who knows what the lines mean, can decide.
	Wrapped []int

	// Signed is all the text that his key signed, quotes included. A signature
	// covers no mail header, so the caller must find the ticket here.
	Signed string
	// Signature identifies the act of signing. It is the same for every copy of the signed text, however that is
	// encoded or attached, and it differs when he signs the text again.
	Signature string
}

// Reply separates the sender's own lines from his quote of the mails that we sent him. Given a key, it reads only text
// that this key has signed. Its error is a sentence that tells the sender what to do.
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
	} else if isEncrypted(m.root) {
		return Reply{}, errEncrypted
	}
	var ours quote.Original
	for _, s := range sent {
		ours.Add(s.Subject, plaintext.Captions(s.HTML), plaintext.Clean(s.Text), plaintext.Clean(plaintext.FromHTML(s.HTML)))
	}
	for n, text := range content.typedTexts() {
		reading, err := text.read(&ours)
		if err != nil {
			return Reply{}, err
		}
		for _, i := range reading.Wrapped {
			reply.Wrapped = append(reply.Wrapped, len(reply.Lines)+i)
		}
		reply.Lines = append(reply.Lines, reading.Own...)
		if n == 0 {
			reply.InBody = len(reply.Lines)
		}
		reply.Doubtful = append(reply.Doubtful, reading.Doubtful...)
	}
	return reply, nil
}

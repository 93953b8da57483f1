package mailer

import (
	"slices"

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
	// Skipped are lines that are seldom meant to be read: his signature, a mail that he encloses, and what not every
	// mail program would show. The caller must obey none of them, and should refuse the mail if one is clearly an order.
	Skipped []string
	// Unread are the names of the files that may hold more of his lines and cannot be read, such as a PDF.
	Unread []string
	// Wrapped are the indexes in Lines of lines that may continue the line before, because a client that wraps plain
	// text may have broken it. Only the caller, who knows what the lines mean, can decide.
	Wrapped []int
	// Spaced are the indexes in Lines of lines that begin a paragraph: an empty line or a quote stood above, or a file begins.
	Spaced []int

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
	if content.textSize() > maxText {
		return Reply{}, errTooMuchText
	}
	if err := reply.read(content.contents(), original(sent)); err != nil {
		return Reply{}, err
	}
	return reply, nil
}

// TypedLines returns the sender's own lines in the body, as Reply does without a key. It reads
// no attached file, so the limits on a reply do not bear on those.
func (m *Message) TypedLines(sent []Sent) ([]string, error) {
	if m.root == nil {
		return nil, errDamaged
	}
	if isEncrypted(m.root) {
		return nil, errEncrypted
	}
	body := (&contents{bodyOnly: true}).gather(m.root)
	found, err := body.read(original(sent))
	return found.Own, err
}

func original(sent []Sent) *quote.Original {
	ours := &quote.Original{}
	for _, s := range sent {
		page := plaintext.FromHTML(s.HTML)
		bodies := slices.Compact([]string{plaintext.Clean(s.Text), plaintext.Clean(page.Shown), plaintext.Clean(page.All)})
		ours.Add(s.Subject, plaintext.Captions(s.HTML), bodies...)
	}
	return ours
}

func (r *Reply) read(c contents, ours *quote.Original) error {
	r.Unread, r.Skipped = c.unread, c.strays
	for n, text := range append([]typedText{c.body}, c.files...) {
		found, err := text.read(ours)
		if err != nil {
			return err
		}
		for _, i := range found.Wrapped {
			r.Wrapped = append(r.Wrapped, len(r.Lines)+i)
		}
		if len(r.Lines) > 0 && len(found.Own) > 0 {
			r.Spaced = append(r.Spaced, len(r.Lines))
		}
		for _, i := range found.Spaced {
			r.Spaced = append(r.Spaced, len(r.Lines)+i)
		}
		if r.Lines = append(r.Lines, found.Own...); n == 0 {
			r.InBody = len(r.Lines)
		}
		r.Doubtful = append(r.Doubtful, found.Doubtful...)
		r.Skipped = slices.Concat(r.Skipped, found.Signature, found.passedOver)
	}
	for _, text := range c.enclosed {
		found, err := text.read(ours)
		if err != nil {
			return err
		}
		r.Skipped = append(r.Skipped, found.Own...)
	}
	return nil
}

package mailer

import (
	"slices"
	"strings"

	"github.com/ProtonMail/go-crypto/openpgp/clearsign"

	"adjutant/mailer/internal/plaintext"
	"adjutant/mailer/internal/quote"
)

// wrapWidth is the least length of a line that a client may have wrapped.
const wrapWidth = 55

// A typedText is a body or a file that the sender wrote, in two versions: plain from the text part, and rich from the
// HTML part. If there is only one part, both hold its text.
type typedText struct {
	plain, rich string
	hardWrapped bool // plain may have line breaks that the sender did not type
}

// typedTexts returns the body, which may be empty, followed by each attached text file.
func (p *part) typedTexts() []typedText {
	texts := []typedText{p.body()}
	for leaf := range p.leaves() {
		if leaf.attached && (leaf.isText() || leaf.isClearSigned()) {
			text := leaf.text()
			texts = append(texts, typedText{plain: text, rich: text})
		}
	}
	return texts
}

func (p *part) body() (body typedText) {
	if p.isText() && !p.attached {
		text := p.text()
		return typedText{text, text, p.mediaType == "text/plain" && !strings.EqualFold(p.params["format"], "flowed")}
	}
	for _, child := range p.children {
		switch text := child.body(); {
		case text.plain == "":
		case p.mediaType != "multipart/alternative": // Some clients cut the body in pieces around each picture.
			body = typedText{body.plain + text.plain + "\n", body.rich + text.rich + "\n", body.hardWrapped || text.hardWrapped}
		case body.plain == "":
			body = text
		case child.mediaType == "text/plain":
			body.plain, body.hardWrapped = text.plain, text.hardWrapped
		default:
			body.rich = text.rich
		}
	}
	return body
}

// read separates the sender's lines from the quote. It uses the text part, with two exceptions. It uses the HTML part
// if the text part has lost its line breaks or merely refers to the HTML. It also takes the sender's lines from the
// HTML if that has the same words, because the HTML keeps the line breaks that he typed.
func (t typedText) read(ours *quote.Original) (quote.Reading, error) {
	read := func(text string) (quote.Reading, error) {
		return ours.Read(plaintext.Clean(withoutKeys(withoutArmor(text))))
	}
	if t.plain == t.rich || 2*countLines(t.plain) <= countLines(t.rich) {
		rich, err := read(t.rich)
		if t.plain != t.rich || !t.hardWrapped {
			rich.Wrapped = nil
		}
		return rich, err
	}
	plain, err := read(t.plain)
	if err != nil {
		return plain, err
	}
	long := slices.DeleteFunc(slices.Clone(plain.Own), func(line string) bool { return len(line) < wrapWidth })
	rich, err := read(t.rich)
	same := quote.Key(strings.Join(plain.Own, "")) == quote.Key(strings.Join(rich.Own, ""))
	if err == nil && same && len(plain.Own)-len(rich.Own) <= len(long) {
		plain.Own, plain.Wrapped = rich.Own, nil
	}
	if !t.hardWrapped {
		plain.Wrapped = nil
	}
	return plain, nil
}

func countLines(text string) (n int) {
	for line := range strings.Lines(text) {
		if strings.Trim(line, "> \u00a0\t\r\n") != "" {
			n++
		}
	}
	return n
}

// withoutArmor strips the OpenPGP armor from clear-signed text, for a sender who signed although he did not have to.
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

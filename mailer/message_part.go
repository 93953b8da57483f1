package mailer

import (
	"cmp"
	"iter"
	"path"
	"regexp"
	"strings"

	"github.com/emersion/go-message"
	"github.com/emersion/go-message/textproto"
	"github.com/jhillyerd/enmime/v2/mediatype"

	"adjutant/mailer/internal/plaintext"
)

// maxParams is how much of a field with parameters is read. Mending a longer one takes too long.
const maxParams = 2 << 10

// A part is one node of a mail's MIME tree.
type part struct {
	header     message.Header
	mediaType  string // the media type
	params     map[string]string
	name       string
	attached   bool // it is a file, and no piece of the body
	kind       kind
	data       []byte          // a leaf's bytes, with the transfer encoding decoded but not the charset
	rendered   *plaintext.Page // set by page
	children   []*part         // of a multipart
	strays     []string        // of a malformed mail: the lines in its parts' headers that are no fields
	enclosed   *part           // the mail inside a message/rfc822
	wire       []byte          // the part's bytes as sent; kept only if a signature covers them
	ciphertext *ciphertext     // what the part was decrypted from; kept only if that holds a signature too
}

func newPart(h textproto.Header) *part {
	p := &part{header: message.Header{Header: h}}
	if p.mediaType, p.params = parseParams(h.Get("Content-Type")); !strings.Contains(p.mediaType, "/") {
		p.mediaType = "text/plain" // RFC 2045, section 5.2
	}
	disposition, file := parseParams(h.Get("Content-Disposition"))
	p.name = decodeWords(cmp.Or(file["filename"], p.params["name"]))
	p.attached = disposition == "attachment" || p.name != ""
	return p
}

// parseParams splits a field such as Content-Type into its value, in lower case, and its parameters.
func parseParams(field string) (value string, params map[string]string) {
	if field == "" {
		return "", nil
	}
	field = field[:min(len(field), maxParams)]
	field = missingSemicolon.ReplaceAllString(field, "$1; $2")
	value, params, _, err := mediatype.Parse(field)
	if err != nil || value == "" {
		value, _, _ = strings.Cut(field, ";")
	}
	return strings.ToLower(strings.Trim(value, " \t\"")), params
}

// missingSemicolon finds a first parameter that only a space parts from the value. The library would take both for a parameter.
var missingSemicolon = regexp.MustCompile(`^([\w/.+-]+)\s+(\w+=)`)

func (p *part) isMultipart() bool { return strings.HasPrefix(p.mediaType, "multipart/") }

// extension returns that of the part's name, in lower case and with its dot.
func (p *part) extension() string { return strings.ToLower(path.Ext(p.name)) }

func (p *part) transferEncoding() string {
	encoding, _ := parseParams(p.header.Get("Content-Transfer-Encoding"))
	return encoding
}

// all visits the tree in reading order, but not the mails that it encloses.
func (p *part) all() iter.Seq[*part] {
	return func(yield func(*part) bool) { p.walk(yield) }
}

func (p *part) walk(yield func(*part) bool) bool {
	if !yield(p) {
		return false
	}
	for _, child := range p.children {
		if !child.walk(yield) {
			return false
		}
	}
	return true
}

func (p *part) leaves() iter.Seq[*part] {
	return func(yield func(*part) bool) {
		p.walk(func(q *part) bool { return len(q.children) > 0 || yield(q) })
	}
}

func (p *part) decoded() string {
	return plaintext.Decode(p.data, p.params["charset"])
}

// page returns a leaf that is HTML as lines of text.
func (p *part) page() plaintext.Page {
	if p.rendered == nil {
		p.rendered = new(plaintext.FromHTML(p.decoded()))
	}
	return *p.rendered
}

// text returns a leaf as its reader would see it, with quotes marked by '>'.
func (p *part) text() string {
	switch {
	case p.kind == htmlText:
		return p.page().Shown
	case p.kind == plainText && (p.extension() == ".csv" || p.mediaType == "text/csv"):
		return plaintext.FromCSV(p.decoded())
	case strings.EqualFold(p.params["format"], "flowed"):
		return plaintext.Unflow(p.decoded(), strings.EqualFold(p.params["delsp"], "yes"))
	}
	return p.decoded()
}

func (p *part) allText() string {
	var b strings.Builder
	for leaf := range p.leaves() {
		switch {
		case leaf.enclosed != nil:
			b.WriteString(headerText(leaf.enclosed.header, "Subject") + "\n" + leaf.enclosed.allText())
		case b.Len()+len(leaf.data) > 2*maxText:
		case leaf.isPGPMessage():
			b.WriteString(plaintext.Clean(pgpMessageText(leaf)) + "\n")
		case leaf.kind == htmlText || leaf.mediaType == "text/html":
			b.WriteString(plaintext.Clean(leaf.page().All) + "\n")
		case leaf.isText() || strings.HasPrefix(leaf.mediaType, "text/") || leaf.isClearSigned():
			b.WriteString(plaintext.Clean(leaf.text()) + "\n")
		}
	}
	return b.String()
}

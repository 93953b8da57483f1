package mailer

import (
	"bytes"
	"errors"
	"io"
	"iter"
	"math"
	"path"
	"strings"

	"github.com/emersion/go-message"
	"github.com/emersion/go-message/mail"
	"github.com/emersion/go-message/textproto"

	"adjutant/mailer/internal/plaintext"
)

var errDamaged = errors.New("the mail's parts are damaged and cannot be read; send it again as plain text")

// A part is one node of a mail's MIME tree.
type part struct {
	header     message.Header
	mediaType  string // the media type
	params     map[string]string
	name       string
	attached   bool
	data       []byte      // a leaf's bytes, with the transfer encoding decoded but not the charset
	children   []*part     // of a multipart
	enclosed   *part       // the mail inside a message/rfc822
	wire       []byte      // the part's bytes as sent; kept only if a signature covers them
	ciphertext *ciphertext // what the part was decrypted from; kept only if that holds a signature too
}

// A partReader reads one mail's parts and enforces the limits, because the library has no limits of its own.
type partReader struct{ parts, text int }

func (r *partReader) read(h textproto.Header, body io.Reader, depth int) (*part, error) {
	if r.parts++; r.parts > maxParts {
		return nil, errTooManyParts
	}
	if depth > maxDepth {
		return nil, errTooDeep
	}
	p := newPart(h)
	if strings.HasPrefix(p.mediaType, "multipart/") {
		return p, r.readChildren(p, body, depth)
	}
	// The library is not told the charset, so that it leaves signed bytes unchanged.
	var coding message.Header
	coding.Set("Content-Transfer-Encoding", h.Get("Content-Transfer-Encoding"))
	entity, _ := message.New(coding, body) // An unknown encoding leaves the bytes as they are.
	var err error
	if p.data, err = io.ReadAll(entity.Body); err != nil && !p.usableIfTruncated(err) {
		return nil, errDamaged
	}
	if p.isText() {
		if r.text += len(p.data); r.text > maxText {
			return nil, errTooMuchText
		}
	}
	if p.mediaType == "message/rfc822" || p.mediaType == "message/global" {
		if inner, rest, err := readHeader(p.data); err == nil {
			// A bounce may enclose a mail that is cut off anywhere, so an error here is ignored.
			p.enclosed, _ = r.read(inner, bytes.NewReader(rest), depth+1)
		}
	}
	return p, nil
}

// usableIfTruncated reports whether err says that the part was cut short, and the part may be used anyway. Text may not
// be, because half a sheet of orders must never be taken for the whole.
func (p *part) usableIfTruncated(err error) bool {
	return errors.Is(err, io.ErrUnexpectedEOF) && p.mediaType != "text/plain" && p.mediaType != "text/html"
}

func newPart(h textproto.Header) *part {
	p := &part{header: message.Header{Header: h}}
	mediaType, params, _ := p.header.ContentType() // The type is returned even if a parameter is malformed.
	mediaType, _, _ = strings.Cut(strings.ToLower(mediaType), ";")
	if p.mediaType, p.params = strings.TrimSpace(mediaType), params; !strings.Contains(p.mediaType, "/") {
		p.mediaType = "text/plain" // RFC 2045, section 5.2
	}
	name, _ := (&mail.AttachmentHeader{Header: p.header}).Filename()
	p.name = oneLine(name)
	disposition, _, _ := p.header.ContentDisposition()
	p.attached = disposition == "attachment" || p.name != ""
	return p
}

func (r *partReader) readChildren(p *part, body io.Reader, depth int) error {
	budget := &io.LimitedReader{R: body}
	parts := textproto.NewMultipartReader(budget, p.params["boundary"])
	for {
		budget.N = maxHeader
		next, err := parts.NextPart()
		switch {
		case budget.N == 0:
			return errHeaderTooLarge
		case err != nil && len(p.children) == 0:
			return errDamaged
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return errDamaged
		}
		budget.N = math.MaxInt64
		var wire bytes.Buffer
		content := io.Reader(next)
		if p.mediaType == "multipart/signed" && len(p.children) == 0 {
			if err := textproto.WriteHeader(&wire, next.Header); err != nil {
				return errDamaged
			}
			content = io.TeeReader(next, &wire)
		}
		child, err := r.read(next.Header, content, depth+1)
		if err != nil {
			return err
		}
		_, err = io.Copy(io.Discard, content) // An inner multipart's epilogue is signed too.
		child.wire = wire.Bytes()
		p.children = append(p.children, child)
		if err != nil {
			return nil //nolint:nilerr // The mail ends here, and the child has judged whether that matters.
		}
	}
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

// isText reports whether the part is something that the sender may have typed. Clients guess at a file's media type, so
// an attached file is judged by its name.
func (p *part) isText() bool {
	if p.name != "" {
		ext := strings.ToLower(path.Ext(p.name))
		return ext == ".txt" || ext == "" && p.mediaType == "text/plain"
	}
	return p.mediaType == "text/plain" || p.mediaType == "text/html"
}

func (p *part) decoded() string {
	return plaintext.Decode(p.data, p.params["charset"])
}

// text returns a leaf as its reader would see it, with quotes marked by '>'.
func (p *part) text() string {
	switch {
	case p.mediaType == "text/html":
		return plaintext.FromHTML(p.decoded())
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
		case leaf.isText() || strings.HasPrefix(leaf.mediaType, "text/") || leaf.isClearSigned():
			b.WriteString(plaintext.Clean(leaf.text()) + "\n")
		}
	}
	return b.String()
}

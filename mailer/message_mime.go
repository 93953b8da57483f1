package mailer

import (
	"bytes"
	"errors"
	"io"
	"math"

	"github.com/emersion/go-message"
	"github.com/emersion/go-message/textproto"
)

var errDamaged = errors.New("the mail's parts are damaged and cannot be read; send it again as plain text")

// readParts reads a mail's MIME tree. The strict reader goes first, because it is quick and keeps the bytes that a
// signature covers.
func readParts(h textproto.Header, body []byte) (*part, error) {
	root, err := new(partReader).read(h, bytes.NewReader(body), 0)
	if errors.Is(err, errDamaged) {
		return readMalformed(h, body)
	}
	return root, err
}

// A partReader reads one mail's parts and enforces the limits, because the libraries have no such limits of their own.
type partReader struct {
	parts  int
	text   int // bytes
	files  int // bytes of attached plain text, which text leaves out
	mended int // bytes of quoted-printable in a malformed mail, which are slow to read
}

// begin counts a part, and reads its header.
func (r *partReader) begin(h textproto.Header, depth int) (*part, error) {
	if r.parts++; r.parts > maxParts {
		return nil, errTooManyParts
	}
	if depth > maxDepth {
		return nil, errTooDeep
	}
	return newPart(h), nil
}

// fill gives a leaf its decoded bytes.
func (r *partReader) fill(p *part, data []byte, depth int) error {
	p.data = data
	p.kind = p.classify()
	if p.kind == plainText && p.isTextFile() {
		if r.files += len(data); r.files > maxFiles {
			return errFilesTooLarge
		}
	} else if p.isText() {
		if r.text += len(data); r.text > maxText {
			return errTooMuchText
		}
	}
	if p.kind == enclosedMail {
		if header, body, err := readHeader(data); err == nil {
			// A bounce may enclose a mail that is cut off anywhere, so an error here is ignored.
			p.enclosed, _ = r.read(header, bytes.NewReader(body), depth+1)
		}
	}
	return nil
}

func (r *partReader) read(h textproto.Header, body io.Reader, depth int) (*part, error) {
	p, err := r.begin(h, depth)
	if err != nil {
		return nil, err
	}
	if p.isMultipart() {
		return p, r.readChildren(p, body, depth)
	}
	// The library is not told the charset, so that it leaves signed bytes unchanged.
	var coding message.Header
	coding.Set("Content-Transfer-Encoding", p.transferEncoding())
	entity, _ := message.New(coding, body) // An unknown encoding leaves the bytes as they are.
	data, damage := io.ReadAll(entity.Body)
	if err := r.fill(p, data, depth); err != nil {
		return nil, err
	}
	// A picture or a signature may be cut short. Text may not, because half a sheet must never be taken for the whole.
	if damage != nil && (p.isText() || !errors.Is(damage, io.ErrUnexpectedEOF)) {
		return nil, errDamaged
	}
	return p, nil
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

package mailer

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/emersion/go-message"
	"github.com/emersion/go-message/mail"
)

// maxReferences keeps a long thread's header short. As in RFC 5537, the first ID is kept and the next oldest dropped.
const maxReferences = 20

// An Outgoing is a mail to be sent to one person.
type Outgoing struct {
	From, To string // an address, with or without a display name
	Subject  string
	// ID is the Message-ID without angle brackets. The caller chooses it, so
	// that a mail sent twice is the same mail.
	ID string
	// References are the IDs of the thread, oldest first. This mail replies to the last.
	References []string
	Date       time.Time         // now, if zero
	Headers    map[string]string // any others, such as Auto-Submitted

	Text        string
	HTML        string       // optional
	Inline      []Attachment // pictures that the HTML shows as "cid:" + [Outgoing.ContentID] of their Name
	Attachments []Attachment

	SignWith  *SecretKey // optional
	EncryptTo *Key       // optional; the header, including the subject, is not encrypted
}

// ContentID returns an ID for the inline picture of that name that no other mail has. Some mail programs would show an
// earlier mail's picture under an ID that they had seen. If the HTML says "cid:" + Name instead, the name is the ID.
func (o Outgoing) ContentID(name string) string { return name + "." + o.ID }

// Bytes composes the mail, in seven-bit lines that any server will carry.
func (o Outgoing) Bytes() ([]byte, error) {
	header, err := o.header()
	if err != nil {
		return nil, err
	}
	size := len(o.Text) + len(o.HTML)
	for _, file := range slices.Concat(o.Inline, o.Attachments) {
		size += len(file.Data)
	}
	var b bytes.Buffer
	b.Grow(size * 3 / 2) // Base64 adds over a third.
	body, err := o.signOrEncrypt(o.tree())
	if err == nil {
		err = body.writeTo(&b, header.Header)
	}
	if err != nil {
		return nil, fmt.Errorf("composing the mail to %s: %w", o.To, err)
	}
	return b.Bytes(), nil
}

func (o Outgoing) header() (mail.Header, error) {
	var h mail.Header
	for _, name := range slices.Sorted(maps.Keys(o.Headers)) {
		h.SetText(name, oneLine(o.Headers[name]))
	}
	if refs := messageIDs("<" + strings.Join(o.References, "><") + ">"); len(refs) > 0 {
		refs = slices.Delete(refs, 1, max(1, len(refs)-maxReferences+1))
		h.SetMsgIDList("References", refs)
		h.SetMsgIDList("In-Reply-To", refs[len(refs)-1:])
	}
	id := messageIDs("<" + o.ID + ">")
	if len(id) != 1 {
		return h, errors.New("an outgoing mail needs a Message-ID")
	}
	h.SetMessageID(id[0])
	h.SetDate(cmp.Or(o.Date, time.Now()))
	h.SetSubject(oneLine(o.Subject))
	for _, field := range [][2]string{{"To", o.To}, {"From", o.From}} {
		address, err := mail.ParseAddress(field[1])
		if err != nil {
			return h, fmt.Errorf("%q is not a mail address", field[1])
		}
		h.SetAddressList(field[0], []*mail.Address{address})
	}
	return h, nil
}

// tree lays the parts out as mixed(alternative(text, related(HTML, pictures)), files),
// leaving out each container that would hold one part.
func (o Outgoing) tree() node {
	body := textNode("text/plain", o.Text)
	files := o.Attachments
	if o.HTML == "" {
		files = slices.Concat(o.Inline, files)
	} else {
		page := []node{textNode("text/html", o.HTML)}
		for _, picture := range o.Inline {
			id := o.ContentID(picture.Name)
			if !strings.Contains(o.HTML, "cid:"+id) {
				id = picture.Name
			}
			n := fileNode("inline", picture)
			n.header.Set("Content-Id", "<"+id+">")
			page = append(page, n)
		}
		body = container("alternative", body, container("related", page...))
	}
	parts := []node{body}
	for _, file := range files {
		parts = append(parts, fileNode("attachment", file))
	}
	return container("mixed", parts...)
}

// A node is a MIME part yet to be written.
type node struct {
	header   message.Header
	body     io.Reader
	children []node
}

func container(kind string, children ...node) node {
	if len(children) == 1 {
		return children[0]
	}
	n := node{children: children}
	params := map[string]string{}
	if kind == "related" {
		params["type"] = "text/html" // RFC 2387 requires the root's type.
	}
	n.header.SetContentType("multipart/"+kind, params)
	return n
}

func textNode(kind, text string) node {
	n := node{body: strings.NewReader(text)}
	n.header.SetContentType(kind, map[string]string{"charset": "utf-8"})
	n.header.Set("Content-Transfer-Encoding", "quoted-printable")
	return n
}

func fileNode(disposition string, file Attachment) node {
	n := node{body: bytes.NewReader(file.Data)}
	n.header.SetContentType(cmp.Or(file.Type, "application/octet-stream"), map[string]string{"name": file.Name})
	n.header.SetContentDisposition(disposition, map[string]string{"filename": file.Name})
	n.header.Set("Content-Transfer-Encoding", "base64")
	return n
}

// writeTo writes the node as a whole entity, under a header.
func (n node) writeTo(w io.Writer, h message.Header) error {
	return n.write(h, func(h message.Header) (*message.Writer, error) { return message.CreateWriter(w, h) })
}

func (n node) write(h message.Header, create func(message.Header) (*message.Writer, error)) error {
	for fields := n.header.Fields(); fields.Next(); {
		h.Set(fields.Key(), fields.Value())
	}
	w, err := create(h)
	if err != nil {
		return err
	}
	if n.body != nil {
		if _, err := io.Copy(w, n.body); err != nil {
			return err
		}
	}
	for _, child := range n.children {
		if err := child.write(message.Header{}, w.CreatePart); err != nil {
			return err
		}
	}
	return w.Close()
}

package mailer

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/emersion/go-message/mail"
	"github.com/emersion/go-message/textproto"

	"adjutant/mailer/internal/plaintext"
)

// These limits on one incoming mail are all well above what people send.
const (
	maxSize   = 25 << 20
	maxHeader = 1 << 20
	maxText   = 2 << 20 // that is read as the sender's lines
	maxFiles  = 8 << 20 // of attached plain text, which may be something else, such as a scenario
	maxDepth  = 20
	maxParts  = 200
)

var (
	errTooLarge       = fmt.Errorf("the mail is larger than %d MB; send it again without its attachments", maxSize>>20)
	errTooMuchText    = fmt.Errorf("the mail holds more than %d MB of text; send it again with less", maxText>>20)
	errFilesTooLarge  = fmt.Errorf("the mail's attached text files take more than %d MB; send it again with less", maxFiles>>20)
	errTooDeep        = fmt.Errorf("the mail's parts are nested more than %d deep; send it again as plain text", maxDepth)
	errTooManyParts   = fmt.Errorf("the mail has more than %d parts; send it again without its attachments", maxParts)
	errHeaderTooLarge = fmt.Errorf("a header of the mail is larger than %d MB; send it again as plain text", maxHeader>>20)
	errSenders        = errors.New("the mail must name exactly one sender in its From header")
)

// A Message is an incoming mail. Nothing in it has been authenticated.
type Message struct {
	From       string   // the bare address in lower case; empty unless there is exactly one
	Recipients []string // the bare addresses in To and Cc, in lower case
	Subject    string   // decoded, on one line
	ID         string   // the Message-ID without its angle brackets; may be empty
	References []string // the IDs in References and In-Reply-To, oldest first

	// Machine marks bounces, receipts, reactions, automatic replies and list traffic,
	// which must never be answered or obeyed.
	Machine bool
	// Bounce is set when the mail reports that one of ours was not delivered.
	Bounce *Bounce

	// Attachments are the named parts, inline pictures among them.
	Attachments []Attachment

	raw    []byte
	header mail.Header
	root   *part
	keys   func() [][]byte // searches root for keys, and only once
}

// An Attachment is a file in a mail.
type Attachment struct {
	Name string // as the sender gave it: never use it as a path
	Type string // a media type, such as image/png
	Data []byte
}

// Parse reads a raw mail. Its error is a sentence for the sender. Even then
// the Message is not nil, and holds whatever headers could be read, so that
// the caller can tell whom to answer, if anyone.
func Parse(raw []byte) (*Message, error) {
	m := &Message{raw: raw}
	header, body, err := readHeader(raw)
	m.header.Header.Header = header
	m.readFields()
	if err == nil && len(raw) > maxSize {
		err = errTooLarge
	}
	if err == nil {
		err = m.readBody(header, body)
	}
	m.Bounce = m.bounce(body)
	m.Machine = m.Bounce != nil || m.isAutomatic()
	if err != nil {
		return m, err
	}
	if m.From == "" {
		return m, errSenders
	}
	return m, nil
}

func (m *Message) readBody(header textproto.Header, body []byte) error {
	root, err := readParts(header, body)
	if err == nil {
		m.setBody(root)
	}
	return err
}

func (m *Message) setBody(root *part) {
	m.root, m.Attachments, m.keys = root, nil, sync.OnceValue(root.keyFiles)
	for p := range root.leaves() {
		if p.name != "" {
			m.Attachments = append(m.Attachments, Attachment{p.name, p.mediaType, p.data})
		}
	}
}

func (m *Message) readFields() {
	if from := m.addresses("From"); len(from) == 1 && len(m.header.Values("From")) == 1 {
		m.From = from[0]
	}
	m.Recipients = append(m.addresses("To"), m.addresses("Cc")...)
	m.Subject = m.Header("Subject")
	if ids := messageIDs(m.header.Get("Message-Id")); len(ids) > 0 {
		m.ID = ids[0]
	}
	m.References = messageIDs(m.header.Get("References"))
	for _, id := range messageIDs(m.header.Get("In-Reply-To")) {
		if !slices.Contains(m.References, id) {
			m.References = append(m.References, id)
		}
	}
}

// Header returns the first header of that name, decoded and on one line.
func (m *Message) Header(name string) string {
	return headerText(m.header.Header, name)
}

// Text returns all the text in which a ticket may appear: the subject, and then every text part, including quotes,
// attachments and enclosed mails.
func (m *Message) Text() string {
	if m.root == nil {
		return m.Subject
	}
	return m.Subject + "\n" + m.root.allText()
}

// Body returns the mail's text and HTML as they were written, quotes included.
// Either may be empty.
func (m *Message) Body() (text, html string) {
	if m.root == nil {
		return "", ""
	}
	for p := range m.root.leaves() {
		switch {
		case p.attached:
		case p.mediaType == "text/plain" && text == "":
			text = strings.ReplaceAll(p.decoded(), "\r\n", "\n")
		case p.mediaType == "text/html" && html == "":
			html = strings.ReplaceAll(p.decoded(), "\r\n", "\n")
		}
	}
	return text, html
}

func oneLine(s string) string {
	return strings.Join(strings.Fields(plaintext.Clean(s)), " ")
}

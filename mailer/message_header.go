package mailer

import (
	"bufio"
	"bytes"
	"errors"
	"mime"
	"regexp"
	"strings"

	"github.com/emersion/go-message"
	"github.com/emersion/go-message/charset"
	"github.com/emersion/go-message/textproto"

	"adjutant/mailer/internal/plaintext"
)

var (
	fieldStart     = regexp.MustCompile(`^[!-9;-~]+[ \t]*:`)
	bracketedID    = regexp.MustCompile(`<([^<>\s[:cntrl:]]{1,900})>`)
	bracketedEmail = regexp.MustCompile(`^[^<>]*<([^<>\s[:cntrl:]]+@[^<>\s[:cntrl:]]+)>\s*$`)
)

// readHeader splits a mail into header and body. It drops lines that are not fields, such as an mbox "From " line,
// because they would make the library reject the whole mail.
func readHeader(raw []byte) (textproto.Header, []byte, error) {
	var fields bytes.Buffer
	var tooLarge error
	body, keep := raw, false
	for line := range bytes.Lines(raw) {
		body = body[len(line):]
		if len(raw)-len(body) > maxHeader {
			tooLarge = errHeaderTooLarge
			break
		}
		line = bytes.TrimRight(line, "\r\n")
		if len(line) == 0 {
			break
		}
		if line[0] != ' ' && line[0] != '\t' {
			keep = fieldStart.Match(line)
		}
		if keep {
			fields.Write(line)
			fields.WriteString("\r\n")
		}
	}
	fields.WriteString("\r\n")
	header, err := textproto.ReadHeader(bufio.NewReader(&fields))
	if err != nil {
		err = errors.New("the mail's header cannot be read; send it again as plain text")
	}
	return header, body, errors.Join(tooLarge, err)
}

func headerText(h message.Header, name string) string { return decodeWords(h.Get(name)) }

// decodeWords returns text that may hold the encoded words of RFC 2047, decoded and on one line.
func decodeWords(field string) string {
	if text, err := (&mime.WordDecoder{CharsetReader: charset.Reader}).DecodeHeader(field); err == nil {
		field = text
	}
	return oneLine(plaintext.Decode([]byte(field), ""))
}

// addresses returns the bare addresses in a field.
func (m *Message) addresses(field string) []string {
	list, err := m.header.AddressList(field)
	if err != nil {
		// Some clients write display names that break the grammar, with unquoted commas or raw Latin-1. The address
		// beside such a name can still be read.
		if match := bracketedEmail.FindStringSubmatch(m.header.Get(field)); match != nil {
			return []string{strings.ToLower(oneLine(match[1]))}
		}
		return nil
	}
	var bare []string
	for _, a := range list {
		bare = append(bare, strings.ToLower(a.Address))
	}
	return bare
}

// messageIDs accepts anything in angle brackets, because many real IDs break the grammar of RFC 5322, and threading
// must still work.
func messageIDs(field string) []string {
	var ids []string
	for _, match := range bracketedID.FindAllStringSubmatch(field, -1) {
		ids = append(ids, match[1])
	}
	return ids
}

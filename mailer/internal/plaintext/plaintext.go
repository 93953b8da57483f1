// Package plaintext converts a mail's text, in any charset, HTML or format=flowed, to the lines that a person sees.
package plaintext

import (
	"bytes"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/emersion/go-message/charset"
	"golang.org/x/text/encoding/charmap"
	utf16 "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"
)

// Decode converts text in the named charset to UTF-8. Charset labels are often missing or wrong, so a byte order mark
// overrides the label, and text that should be UTF-8 but is not is read as Windows-1252. DetermineEncoding in
// x/net/html/charset cannot replace this: it trusts a wrong label, and examines only the first 1024 bytes.
func Decode(data []byte, label string) string {
	if bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff")) {
		if text, err := utf16.UTF16(utf16.LittleEndian, utf16.UseBOM).NewDecoder().Bytes(data); err == nil {
			return string(text)
		}
	}
	data, marked := bytes.CutPrefix(data, []byte("\ufeff"))
	switch label = strings.ToLower(label); {
	case marked, label == "", label == "utf-8", label == "us-ascii":
	case label == "iso-8859-1": // Clients say this and mean Windows-1252, its superset.
		return fromWindows(data)
	default:
		if r, err := charset.Reader(label, bytes.NewReader(data)); err == nil {
			if text, err := io.ReadAll(r); err == nil {
				return string(text)
			}
		}
	}
	if utf8.Valid(data) {
		return string(data)
	}
	return fromWindows(data)
}

func fromWindows(data []byte) string {
	text, _ := charmap.Windows1252.NewDecoder().Bytes(data) // Windows-1252 decoding cannot fail.
	return string(text)
}

// Clean normalizes text that keyboards and gateways have altered. It straightens quotes and hyphens, turns every kind
// of space and line end into the plain one, and drops characters that are invisible or could control a terminal.
func Clean(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r >= ' ' && r <= '~':
			return r
		case r == '\n', r == '\r', r == '\u2028', r == '\u2029', r == '\u0085':
			return '\n'
		case r == '‘', r == '’', r == '‚', r == 'ʼ':
			return '\''
		case r == '“', r == '”', r == '„':
			return '"'
		case r == '\u2010', r == '\u2011', r == '\u2212':
			return '-'
		case r >= '！' && r <= '～': // the full-width forms of East Asian keyboards
			return r - '！' + '!'
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Cf, r), r == '\ufffc':
			return -1
		}
		return r
	}, norm.NFC.String(strings.ReplaceAll(text, "\r\n", "\n")))
}

// Unflow joins the lines that format=flowed has wrapped (RFC 3676).
func Unflow(text string, deleteSpace bool) string {
	var b strings.Builder
	open := -1 // the quote depth of a line that waits to be continued
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, "\r\n")
		rest := strings.TrimLeft(line, ">")
		depth := len(line) - len(rest)
		rest = strings.TrimPrefix(rest, " ")
		if open >= 0 && (depth != open || rest == "-- ") {
			b.WriteByte('\n')
			open = -1
		}
		if open < 0 && depth > 0 {
			b.WriteString(line[:depth] + " ")
		}
		if !strings.HasSuffix(rest, " ") || rest == "-- " {
			b.WriteString(rest + "\n")
			open = -1
			continue
		}
		if open = depth; deleteSpace {
			rest = rest[:len(rest)-1]
		}
		b.WriteString(rest)
	}
	return b.String()
}

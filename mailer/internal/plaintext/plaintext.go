// Package plaintext converts a mail's text, in any charset, HTML or format=flowed, to the lines that a person sees.
package plaintext

import (
	"encoding/csv"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/unicode/norm"
)

// defaultCharsets are what mail programs write without having looked at the text.
var defaultCharsets = map[string]bool{"": true, "us-ascii": true, "utf-8": true}

// Decode converts text in the named charset to UTF-8, as a browser does. A default name says nothing, so such text is
// UTF-8 if it can be. The library would look only at its first kilobyte.
func Decode(data []byte, label string) string {
	if defaultCharsets[strings.ToLower(label)] {
		if label = "utf-8"; !utf8.Valid(data) {
			label = "windows-1252"
		}
	}
	encoding, _, _ := charset.DetermineEncoding(data, "text/plain; charset="+label)
	text, _ := encoding.NewDecoder().Bytes(data) // A byte that is not valid becomes U+FFFD, and no error.
	return strings.TrimPrefix(string(text), "\ufeff")
}

// Clean normalizes text that keyboards and gateways have altered. It straightens quotes and hyphens, turns every kind
// of space and line end into the plain one, and drops characters that are invisible or could control a terminal.
// A tab stays, because it parts the cells of a table.
func Clean(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r >= ' ' && r <= '~', r == '\t':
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

// struckText matches the two ways of striking out plain text: ~~as in Markdown~~, and with a stroke on each letter.
var struckText = regexp.MustCompile(`(?m)(^|[^~])~~[^~\s]([^~\n]*[^~\s])?~~ ?|(.[\x{335}\x{336}])+ ?`)

// WithoutStruck cuts out of plain text what its writer has struck through.
func WithoutStruck(text string) string {
	if !strings.Contains(text, "~~") && !strings.Contains(text, "\u0335") && !strings.Contains(text, "\u0336") {
		return text
	}
	return struckText.ReplaceAllString(text, "$1")
}

// FromCSV returns a line for each row of a spreadsheet, with a tab between the cells.
// A comma before a space was typed in a sentence, and parts nothing.
func FromCSV(text string) string {
	rows := csv.NewReader(strings.NewReader(text))
	rows.FieldsPerRecord, rows.LazyQuotes = -1, true
	if first, _, _ := strings.Cut(text, "\n"); strings.Count(first, ";") > strings.Count(first, ",")-strings.Count(first, ", ") {
		rows.Comma = ';' // as spreadsheets save it where the comma is the decimal mark
	}
	all, err := rows.ReadAll()
	if err != nil {
		return text
	}
	var b strings.Builder
	for _, cells := range all {
		line := strings.ReplaceAll(strings.Join(cells, "\t"), "\t ", string(rows.Comma)+" ")
		b.WriteString(strings.ReplaceAll(line, "\n", " ") + "\n")
	}
	return b.String()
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

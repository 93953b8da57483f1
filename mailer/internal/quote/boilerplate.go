package quote

import (
	"regexp"
	"slices"
	"strings"
)

// Boilerplate is recognized by features that are the same in every language: dates, addresses, colons and our own
// subject.
var (
	address   = regexp.MustCompile(`[^\s<]@[\w-]+\.\w`)
	year      = regexp.MustCompile(`(^|\D)20\d\d(\D|$)|\d/\d\d?/\d\d`)
	clock     = regexp.MustCompile(`\d:\d\d`)
	field     = regexp.MustCompile(`^\*?(\pL[\pL-]*( \pL+){0,2}) ?\*?:\*? ?(.*)`)
	separator = regexp.MustCompile(`^[-_]{2,} ?[^-_]{0,40}[-_]{2,}$`)
	legalese  = regexp.MustCompile(`(?i)confidential|privileged|disclaimer|intended recipient|addressee|vertraulich|destinata`)
)

// nameFields are the header labels whose value may be just a name, with no address or date.
var nameFields = []string{"from", "to", "cc", "subject", "von", "an", "de", "van", "da"}

const (
	maxBlock     = 10 // lines in a header block
	maxSignature = 8  // lines in a signature; later lines may be something else
	minNotice    = 25 // words in a legal notice
)

// markHeaders marks the lines that introduce a quote, whether or not a quote follows. Those are a block of header
// fields, or an attribution that has both a date and an address.
func (o *Original) markHeaders(lines []line) {
	for i := 0; i < len(lines); i++ {
		from, n := i, 0
		if strings.Contains(lines[i].text, ":") {
			n = o.headerBlock(lines[i:min(len(lines), i+maxBlock)])
		}
		if n > 0 && i > 0 && separator.MatchString(lines[i-1].text) {
			from--
		}
		if n == 0 {
			size, text := attribution(lines[:i+1])
			if size == 0 || !year.MatchString(text) || !address.MatchString(text) {
				continue
			}
			from, n = i+1-size, 1
		}
		for j := from; j < i+n; j++ {
			lines[j].header = true
		}
		i += n - 1
	}
}

// headerBlock returns the length of the header block that lines begin with, or 0.
func (o *Original) headerBlock(lines []line) (n int) {
	fields, subject := 0, ""
	for i, l := range lines {
		match := field.FindStringSubmatch(l.text)
		if match == nil {
			// A long field may be wrapped.
			wrapped := address.MatchString(l.text) || l.key != "" && subject != "" && strings.Contains(subject, l.key)
			if i == 0 || !wrapped {
				break
			}
			n = i + 1
			continue
		}
		value := match[3]
		subject = o.subjectIn(value)
		if subject != "" || address.MatchString(value) || year.MatchString(value) || slices.Contains(nameFields, strings.ToLower(match[1])) {
			fields, n = fields+1, i+1
		} else if i == 0 {
			break
		}
	}
	if fields < 3 {
		return 0
	}
	return n
}

// subjectIn returns the key of one of our subjects if the text contains the start of it, and otherwise "".
func (o *Original) subjectIn(text string) string {
	key := Key(text)
	for _, subject := range o.subjects {
		if strings.Contains(key, subject[:min(len(subject), longRun/2)]) {
			return subject
		}
	}
	return ""
}

// attribution returns the line count and text of an "On DATE, NAME wrote:" at the end of lines, or 0 if there is none.
// Clients wrap it, so it may take two lines.
func attribution(lines []line) (int, string) {
	last := lines[len(lines)-1].text
	if !strings.HasSuffix(last, ":") {
		return 0, ""
	}
	if len(lines) > 1 && !year.MatchString(last) {
		first := lines[len(lines)-2].text
		both := first + " " + last
		if year.MatchString(first) && clock.MatchString(first) && address.MatchString(both) {
			return 2, both
		}
	}
	if year.MatchString(last) || clock.MatchString(last) || address.MatchString(last) {
		return 1, last
	}
	return 0, ""
}

// markAttribution marks an attribution just above a quote as boilerplate, even if it lacks a date or an address.
func markAttribution(lines []line) {
	for len(lines) > 0 && lines[len(lines)-1].text == "" && lines[len(lines)-1].role == undecided {
		lines = lines[:len(lines)-1]
	}
	if len(lines) == 0 {
		return
	}
	size, _ := attribution(lines)
	for i := len(lines) - size; i < len(lines); i++ {
		if lines[i].role == undecided {
			lines[i].role = boilerplate
		}
	}
}

// markSignatures marks what follows "-- " (RFC 3676). People also type two dashes as a divider, and type below their
// signatures, so only the first paragraph under the exact separator is the signature. The rest is doubtful.
func markSignatures(lines []line) {
	for i := range lines {
		if lines[i].role != own || lines[i].text != "--" {
			continue
		}
		sure, n := lines[i].signatureMark, 0
		for j := i + 1; j < len(lines) && lines[j].role == own; j++ {
			if lines[j].text != "" {
				n++
			} else if n > 0 {
				sure = false
			}
			if lines[j].role = doubtful; sure && n <= maxSignature {
				lines[j].role = signature
			}
		}
	}
}

// markNotices marks as boilerplate the legal notices that company servers add below the quote. They are wrapped prose,
// so any word, even one that starts an order, may happen to begin a line.
func markNotices(lines []line) {
	last := len(lines)
	for last > 0 && lines[last-1].role != quoted {
		last--
	}
	for start := last; last > 0 && start < len(lines); start++ {
		if len(words(lines[start].text)) < minNotice/3 {
			continue
		}
		var paragraph strings.Builder
		end := start
		for ; end < len(lines) && lines[end].text != ""; end++ {
			paragraph.WriteString(lines[end].text + " ")
		}
		text := strings.TrimSpace(paragraph.String())
		if legalese.MatchString(text) && len(words(text)) >= minNotice && strings.HasSuffix(text, ".") {
			for i := start; i < end; i++ {
				lines[i].role = boilerplate
			}
		}
		start = end
	}
}

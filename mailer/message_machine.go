package mailer

import (
	"regexp"
	"slices"
	"strings"
)

// A Bounce says which mail could not be delivered, and why. Any field may be
// empty, and anyone can forge one.
type Bounce struct {
	ID        string // the Message-ID of the mail that failed
	Recipient string
	Reason    string
}

var (
	automaticSubject = regexp.MustCompile(`(?i)^(auto(matic)?[ -]?(reply|response)|auto|out of (the )?office( auto-?reply)?) ?:`)
	enclosedID       = regexp.MustCompile(`(?im)^message-id:\s*<([^<>\s]+)>`)
	statusField      = regexp.MustCompile(`(?im)^(final-recipient|action|status|diagnostic-code):[ \t]*(?:[\w-]+;)?(.*(?:\n[ \t].*)*)`)
)

// isAutomatic reports whether the header marks the mail as sent by a program, under RFC 3834 or older conventions.
// X-Auto-Response-Suppress alone does not count: it only asks for no automatic replies, and people's mail has it too.
func (m *Message) isAutomatic() bool {
	word := func(field string) string {
		value, _, _ := strings.Cut(strings.ToLower(m.Header(field)), ";")
		value, _, _ = strings.Cut(value, "(")
		return strings.TrimSpace(value)
	}
	if auto := word("Auto-Submitted"); auto != "" && auto != "no" {
		return true
	}
	marks := []string{"X-Autoreply", "X-Autorespond", "X-MS-Exchange-Inbox-Rules-Loop", "X-Failed-Recipients", "List-Id"}
	return slices.ContainsFunc(marks, m.header.Has) ||
		slices.Contains([]string{"bulk", "junk", "list", "auto_reply"}, word("Precedence")) ||
		word("Return-Path") == "<>" ||
		word("X-Apple-Action") == "vacation" ||
		word("Content-Type") == "multipart/report" ||
		automaticSubject.MatchString(m.Subject) ||
		m.fromDaemon()
}

func (m *Message) fromDaemon() bool {
	local, _, _ := strings.Cut(m.From, "@")
	return local == "mailer-daemon" || strings.HasPrefix(strings.ToLower(m.Header("From")), "mailer-daemon")
}

// bounce reads a failure notice: one of RFC 3464, or a mail daemon's free text.
// A notice of delay or of success is not a bounce.
func (m *Message) bounce() *Bounce {
	b := &Bounce{Recipient: strings.ToLower(m.Header("X-Failed-Recipients")), Reason: m.Subject}
	failed := m.fromDaemon() || b.Recipient != ""
	for p := range m.root.leaves() {
		if m.root.mediaType == "multipart/report" && strings.HasSuffix(p.mediaType, "delivery-status") {
			failed = b.readStatus(p.decoded())
		}
	}
	if !failed {
		return nil
	}
	if n := len(m.References); n > 0 {
		b.ID = m.References[n-1]
	}
	for p := range m.root.leaves() {
		if match := enclosedID.FindSubmatch(p.data[:min(len(p.data), maxHeader)]); match != nil {
			b.ID = string(match[1])
			break
		}
	}
	return b
}

func (b *Bounce) readStatus(status string) (failed bool) {
	for _, field := range statusField.FindAllStringSubmatch(status, maxParts) {
		value := oneLine(field[2])
		switch strings.ToLower(field[1]) {
		case "final-recipient":
			if failed {
				return true
			}
			b.Recipient = strings.ToLower(strings.Trim(value, "<>"))
		case "action":
			failed = strings.HasPrefix(strings.ToLower(value), "failed")
		default:
			b.Reason = value
		}
	}
	return failed
}

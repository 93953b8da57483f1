package mailer

import (
	"cmp"
	"regexp"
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
	failureSubject = regexp.MustCompile(`(?i)^(undeliver(able|ed)|returned (e-?)?mail|failure notice|(mail |message )?delivery (has )?fail|` +
		`delivery (status )?notification.{0,3}(delivery has )?fail|(mail|message) (could )?not (be )?delivered|non-?delivery|` +
		`unzustellbar|nicht zustellbar|non remis|no se puede entregar|non recapitabile|onbestelbaar|не удается доставить)`)
	failureWords = regexp.MustCompile(`(?i)(not|n't|unable to|failed to) (be |been |able to )?deliver|undeliver|delivery .{0,40}failed|` +
		`did not reach (the following|some|its)|(no such|unknown) (user|recipient|mailbox)|user unknown|(mailbox|quota) (is )?(full|exceeded|unavailable)|\b5\d\d[ -]#?5\.\d`)
	// notFailedWords are those of a notice that the mail is late, or has arrived.
	notFailedWords = regexp.MustCompile(`(?i)\bdelay(ed)?\b|not yet been delivered|will (be retried|retry|keep trying|continue)|` +
		`warning( message)? only|^warning:|^(delivered|relayed):|\((success|relay)\)|successful(ly)? (mail )?(deliver|relay)`)

	// copyStart matches the first field of a mail that a notice has pasted in.
	copyStart   = regexp.MustCompile(`(?im)^[> \t]*(received|return-path|message-id|subject):`)
	enclosedID  = regexp.MustCompile(`(?im)^[> \t]*message-id:\s*<([^<>\s]+)>`)
	anyAddress  = regexp.MustCompile(`[\w.+-]+@[\w-]+(\.[\w-]+)+`)
	statusField = regexp.MustCompile(`(?im)^(final-recipient|action|status|diagnostic-code):[ \t]*(?:[\w-]+;)?(.*(?:\n[ \t].*)*)`)
)

// bounce reads a failure notice: one of RFC 3464, or a server's free text. A notice of delay or of success is not a
// bounce. If the mail's parts could not be read, the raw body serves instead.
func (m *Message) bounce(body []byte) *Bounce {
	if !m.isMarkedAutomatic() && !m.sentBy("postmaster") && !failureSubject.MatchString(m.Subject) {
		return nil
	}
	root := cmp.Or(m.root, textPart(body[:min(len(body), maxHeader)]))
	words := root.opening()
	if at := copyStart.FindStringIndex(words); at != nil && failureWords.MatchString(words[:at[0]]) {
		words = words[:at[0]]
	}
	b := &Bounce{Recipient: strings.ToLower(m.Header("X-Failed-Recipients")), Reason: m.Subject}
	action := ""
	for p := range root.leaves() {
		if strings.HasSuffix(p.mediaType, "delivery-status") {
			action = b.readStatus(p.decoded())
		}
	}
	if action != "failed" && (action != "" || !m.tellsOfFailure(words)) {
		return nil
	}
	b.Recipient = cmp.Or(b.Recipient, strings.ToLower(anyAddress.FindString(words)))
	if n := len(m.References); n > 0 {
		b.ID = m.References[n-1]
	}
	for p := range root.leaves() {
		if match := enclosedID.FindSubmatch(p.data[:min(len(p.data), maxHeader)]); match != nil {
			b.ID = string(match[1])
			break
		}
	}
	return b
}

// tellsOfFailure judges a notice that has no status for programs, by its sender, its subject and its opening words.
func (m *Message) tellsOfFailure(words string) bool {
	subject, _, _ := strings.Cut(m.Subject, "[") // The rest is our own.
	switch {
	case notFailedWords.MatchString(subject):
		return false
	case failureSubject.MatchString(subject), m.header.Has("X-Failed-Recipients"):
		return true
	case notFailedWords.MatchString(words):
		return false
	case m.sentBy("mailer-daemon"), strings.Contains(strings.ToLower(m.Header("Content-Type")), "delivery-status"):
		return true
	case !m.isMarkedAutomatic(): // A player may be his own postmaster.
		return failureWords.MatchString(words)
	}
	return !machineSubject.MatchString(m.Subject) && !absenceSubject.MatchString(m.Subject) && (m.sentBy("postmaster") || failureWords.MatchString(words))
}

// readStatus reads a delivery status as far as the first recipient that failed, and returns the last action in it.
func (b *Bounce) readStatus(status string) (action string) {
	for _, field := range statusField.FindAllStringSubmatch(status, maxParts) {
		value := oneLine(field[2])
		switch strings.ToLower(field[1]) {
		case "final-recipient":
			if action == "failed" {
				return action
			}
			b.Recipient = strings.ToLower(strings.Trim(value, "<>"))
		case "action":
			action, _, _ = strings.Cut(strings.ToLower(value), " ")
		default:
			b.Reason = value
		}
	}
	return action
}

package webmail

import (
	"net/url"
	"slices"
	"strconv"
	"strings"

	"adjutant/cmd/adjutant/internal/player"
	"adjutant/mailer"
)

// A message is a mail in the mailbox, or the copy of one that was sent from it.
type message struct {
	*player.Mail
	Number int // from 1, in the order of arrival
	Game   string
	Sent   bool
	// answers is the latest mail before it in its thread, or nil.
	answers *message
}

// to returns which of the user's addresses the mail was sent to.
func (msg *message) to() string {
	if i := slices.IndexFunc(msg.Recipients, isOwnAddress); i >= 0 {
		return msg.Recipients[i]
	}
	return Address
}

func (msg *message) isPrompt() bool { return msg.Kind == "turn" || msg.Kind == "question" }

func isOwnAddress(address string) bool { return mailer.SameMailbox(address, Address) }

// Seat returns the side that a mail belongs to if the user plays both sides, and otherwise "".
func (msg *message) Seat() string {
	address := msg.to()
	if msg.Sent {
		address = msg.From
	}
	local, _, _ := strings.Cut(address, "@")
	_, seat, _ := strings.Cut(local, "+")
	return seat
}

// Topic says in a few words what a mail is. The subject will not always do, since all the answers under one prompt share it.
func (msg *message) Topic() string {
	check, _ := msg.check()
	switch {
	case msg.Sent:
		return "You: " + msg.lines()[0]
	case msg.Kind == "check" && check == "failed":
		return "Check: mend your orders"
	case msg.Kind == "check":
		return "Check"
	case msg.Kind == "refusal":
		return "Not accepted"
	case msg.Kind == "notice" && msg.answers != nil && msg.answers.Sent:
		return "Answer to “" + msg.answers.lines()[0] + "”"
	case msg.Kind == "notice" && msg.paused():
		return "Notice: paused"
	case msg.Kind == "notice" && msg.answers != nil:
		return "Notice"
	}
	topic, _, _ := strings.Cut(strings.TrimPrefix(msg.Subject, "["+msg.Game+"] "), " - ticket ")
	return topic
}

// lines returns a mail's lines as Adjutant numbers them: several empty ones count as one.
func (msg *message) lines() []string {
	lines := strings.Split(strings.ReplaceAll(strings.TrimSpace(msg.Plain), "\r\n", "\n"), "\n")
	return slices.CompactFunc(lines, func(a, b string) bool { return strings.TrimSpace(a+b) == "" })
}

func (msg *message) paused() bool { return msg.Header("Adjutant-Paused") != "" }

// check returns "passed" or "failed" if the mail has checked a draft, and the typed lines that it refuses.
func (msg *message) check() (result string, refused []string) {
	result, numbers, _ := strings.Cut(msg.Header("Adjutant-Check"), " ")
	if msg.answers == nil || !msg.answers.Sent {
		return result, nil
	}
	typed := msg.answers.lines()
	for number := range strings.FieldsSeq(numbers) {
		if n, err := strconv.Atoi(number); err == nil && n >= 1 && n <= len(typed) {
			refused = append(refused, typed[n-1])
		}
	}
	return result, refused
}

// Path returns the URL path of the message's page.
func (msg *message) Path() string { return "/mail/" + strconv.Itoa(msg.Number) }

// FilePath returns the URL path of one of the message's attachments.
func (msg *message) FilePath(name string) string { return msg.Path() + "/file/" + url.PathEscape(name) }

// Files returns the message's attachments, except the pictures that its HTML shows inline.
func (msg *message) Files() []mailer.Attachment {
	_, body := msg.bodyWithFileNames()
	return slices.DeleteFunc(slices.Clone(msg.Attachments), func(a mailer.Attachment) bool { return strings.Contains(body, `"cid:`+a.Name+`"`) })
}

// bodyWithFileNames returns the message's text and its HTML, in which each picture is "cid:" and the name of its file.
func (msg *message) bodyWithFileNames() (text, html string) {
	text, html = msg.Body()
	for _, file := range msg.Attachments {
		html = strings.ReplaceAll(html, "cid:"+mailer.Outgoing{ID: msg.ID}.ContentID(file.Name), "cid:"+file.Name)
	}
	return text, html
}

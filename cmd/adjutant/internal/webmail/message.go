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

// Topic returns the subject without its game and ticket. For a sent mail it returns the first line that was typed.
func (msg *message) Topic() string {
	if msg.Sent {
		first, _, _ := strings.Cut(strings.TrimSpace(msg.Plain), "\n")
		return "You: " + first
	}
	topic, _, _ := strings.Cut(strings.TrimPrefix(msg.Subject, "["+msg.Game+"] "), " - ticket ")
	return topic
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

func padPath(msg *message) string {
	for _, a := range msg.Attachments {
		if strings.HasSuffix(a.Name, "-pad.html") {
			return msg.FilePath(a.Name)
		}
	}
	return ""
}

package webmail

import (
	"net/url"
	"slices"
	"strconv"
	"strings"

	"adjutant/cmd/adjutant/internal/player"
	"adjutant/mailer"
)

// A letter is a mail in the mailbox, or the copy of one that was sent from it.
type letter struct {
	*player.Mail
	Number int // from 1, in the order of arrival
	Game   string
	Sent   bool
}

// to is the one of the newcomer's addresses that a mail came to.
func (l *letter) to() string {
	if i := slices.IndexFunc(l.Recipients, own); i >= 0 {
		return l.Recipients[i]
	}
	return Address
}

func (l *letter) asks() bool { return l.Kind == "turn" || l.Kind == "question" }

func own(address string) bool { return mailer.SameMailbox(address, Address) }

// Seat names the side that a mail belongs to, where the newcomer holds both.
func (l *letter) Seat() string {
	address := l.to()
	if l.Sent {
		address = l.From
	}
	local, _, _ := strings.Cut(address, "@")
	_, seat, _ := strings.Cut(local, "+")
	return seat
}

// Topic is the subject without its game and ticket, or the first line that was typed.
func (l *letter) Topic() string {
	if l.Sent {
		first, _, _ := strings.Cut(strings.TrimSpace(l.Plain), "\n")
		return "You: " + first
	}
	topic, _, _ := strings.Cut(strings.TrimPrefix(l.Subject, "["+l.Game+"] "), " - ticket ")
	return topic
}

// Path is where the letter's page is.
func (l *letter) Path() string { return "/mail/" + strconv.Itoa(l.Number) }

// FilePath is where one of its attachments is.
func (l *letter) FilePath(name string) string { return l.Path() + "/file/" + url.PathEscape(name) }

// Files are its attachments, without the pictures that its text shows.
func (l *letter) Files() []mailer.Attachment {
	_, body := l.Body()
	return slices.DeleteFunc(slices.Clone(l.Attachments), func(a mailer.Attachment) bool { return strings.Contains(body, `"cid:`+a.Name+`"`) })
}

func padOf(l *letter) string {
	for _, a := range l.Attachments {
		if strings.HasSuffix(a.Name, "-pad.html") {
			return l.FilePath(a.Name)
		}
	}
	return ""
}

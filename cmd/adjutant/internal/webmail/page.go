package webmail

import (
	"bytes"
	"context"
	"net/http"
	"slices"
	"strconv"
	"time"

	"adjutant/rules"
)

// waitTimeout is how long a page waits for a mail before it shows what there is.
const waitTimeout = 25 * time.Second

// A page is the data that the templates are given.
type page struct {
	Count   int // the number of messages
	Folders []folder
	Prompts []*message // those that need an answer, except the one being shown
	Error   string

	// These are set only on a page that shows a message.
	Message *message
	Pad     string // the path of the order pad that answers it
	Typed   string

	Scenarios []rules.Summary
}

// A folder is one game's mail, newest first.
type folder struct {
	Game     string
	Messages []*message
}

// newPage returns a page with the list of mail. shown is the open message, or nil.
func (m *Mailbox) newPage(shown *message) page {
	messages, _ := m.all()
	p := page{Count: len(messages), Message: shown}
	for _, msg := range slices.Backward(messages) {
		i := slices.IndexFunc(p.Folders, func(f folder) bool { return f.Game == msg.Game })
		if i < 0 {
			i, p.Folders = len(p.Folders), append(p.Folders, folder{Game: msg.Game})
		}
		p.Folders[i].Messages = append(p.Folders[i].Messages, msg)
	}
	for _, msg := range openPrompts(messages) {
		switch {
		case shown != nil && msg.Ticket == shown.Ticket:
			p.Pad = padPath(msg) // A check or a refusal has no pad of its own.
		case shown == nil || msg.Game == shown.Game:
			p.Prompts = append(p.Prompts, msg)
		}
	}
	return p
}

func (p page) write(w http.ResponseWriter, status int, template string) {
	var out bytes.Buffer
	if err := pages.ExecuteTemplate(&out, template, p); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_, _ = out.WriteTo(w) // It fails only if the browser has gone.
}

// redirectToMail waits for a wanted message with a number above after, and redirects the browser to it. It reports
// false if none arrives in time.
func (m *Mailbox) redirectToMail(w http.ResponseWriter, r *http.Request, after int, wanted func(*message) bool) bool {
	ctx, cancel := context.WithTimeout(r.Context(), waitTimeout)
	defer cancel()
	msg := m.await(ctx, after, wanted)
	if msg != nil {
		http.Redirect(w, r, msg.Path(), http.StatusSeeOther)
	}
	return msg != nil
}

// showLatest opens the newest mail that needs an answer, or else the newest of all. If there is none, it waits for one.
func (m *Mailbox) showLatest(w http.ResponseWriter, r *http.Request) {
	messages, _ := m.all()
	after := len(messages) - 1
	if open := openPrompts(messages); len(open) > 0 {
		after = open[len(open)-1].Number - 1
	}
	if !m.redirectToMail(w, r, after, func(*message) bool { return true }) {
		http.Redirect(w, r, "/new", http.StatusSeeOther)
	}
}

// awaitNews is a long poll. When there is mail that the browser has not seen, it sends the changed parts of the page.
func (m *Mailbox) awaitNews(w http.ResponseWriter, r *http.Request) {
	after, _ := strconv.Atoi(r.FormValue("after")) // Without a number, all the mail counts as new.
	ctx, cancel := context.WithTimeout(r.Context(), waitTimeout)
	defer cancel()
	m.await(ctx, after, func(*message) bool { return true })
	m.newPage(m.messageByNumber(r.FormValue("shown"))).write(w, http.StatusOK, "news")
}

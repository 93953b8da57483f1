package webmail

import (
	"bytes"
	"context"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"adjutant/rules"
)

// waitTimeout is how long a page waits for a mail before it shows what there is.
const waitTimeout = 25 * time.Second

// A page is the data that the templates are given.
type page struct {
	Count   int // the number of messages
	Folders []*folder
	Waiting int        // how many of the folders wait for the user
	Prompts []*message // those of this game that need an answer, except the one being shown
	Error   string

	// These are set only on a page that shows a message.
	Message  *message
	Paused   bool   // its game is
	SeatPage string // the link to its seat's page
	// BoxKey names the text in the reply box, which the browser keeps. All the mails of one seat in one game share it.
	BoxKey string
	Typed  string
	MayGo  bool // the draft has passed its check

	Scenarios []rules.Summary
}

// newPage returns a page with the list of mail. shown is the open message, or nil.
func (m *Mailbox) newPage(shown *message) page {
	messages, _ := m.all()
	p := page{Count: len(messages), Message: shown, Folders: sortIntoFolders(messages)}
	for _, f := range p.Folders {
		if f.Waits() {
			p.Waiting++
		}
		if shown != nil && f.Game == shown.Game {
			p.show(shown, f)
		}
	}
	return p
}

// show fills in what goes around an open message.
func (p *page) show(shown *message, f *folder) {
	f.Shown, p.Paused = true, f.Paused
	if f.Waits() {
		p.Prompts = slices.DeleteFunc(slices.Clone(f.prompts), func(msg *message) bool { return msg.Ticket == shown.Ticket })
	}
	seats := slices.DeleteFunc(slices.Clone(f.Messages), func(msg *message) bool { return msg.Sent || msg.Seat() != shown.Seat() })
	if len(seats) == 0 {
		return
	}
	latest := seats[0]
	p.SeatPage, p.BoxKey = latest.Header("Adjutant-Page"), seats[len(seats)-1].ID
	if shown == latest {
		result, refused := shown.check()
		p.MayGo, p.Typed = result == "passed" && !f.Paused, strings.Join(refused, "\n")
	}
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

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

// patience is how long a page waits for a mail before it shows what there is.
const patience = 25 * time.Second

// A page is all that the templates are given.
type page struct {
	Count   int // of all the letters
	Folders []folder
	Prompts []*letter // those that wait for an answer, but for the one on show
	Fault   string

	// A page that shows a letter has these.
	Letter *letter
	Pad    string // the path of the order pad that answers it
	Typed  string

	Scenarios []rules.Summary
}

// A folder is one game's mail, newest first.
type folder struct {
	Game    string
	Letters []*letter
}

// newPage lists the mail, around a letter that may be nil.
func (m *Mailbox) newPage(shown *letter) page {
	letters, _ := m.all()
	p := page{Count: len(letters), Letter: shown}
	for _, l := range slices.Backward(letters) {
		i := slices.IndexFunc(p.Folders, func(f folder) bool { return f.Game == l.Game })
		if i < 0 {
			i, p.Folders = len(p.Folders), append(p.Folders, folder{Game: l.Game})
		}
		p.Folders[i].Letters = append(p.Folders[i].Letters, l)
	}
	for _, l := range prompts(letters) {
		switch {
		case shown != nil && l.Ticket == shown.Ticket:
			p.Pad = padOf(l) // A check or a refusal has no pad of its own.
		case shown == nil || l.Game == shown.Game:
			p.Prompts = append(p.Prompts, l)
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

// lead sends the browser to the first wanted letter after some number, as soon as there is one.
func (m *Mailbox) lead(w http.ResponseWriter, r *http.Request, after int, wanted func(*letter) bool) bool {
	ctx, cancel := context.WithTimeout(r.Context(), patience)
	defer cancel()
	l := m.await(ctx, after, wanted)
	if l != nil {
		http.Redirect(w, r, l.Path(), http.StatusSeeOther)
	}
	return l != nil
}

// showLatest opens the newest mail that waits for an answer, or else the newest of all, or the first to come.
func (m *Mailbox) showLatest(w http.ResponseWriter, r *http.Request) {
	letters, _ := m.all()
	after := len(letters) - 1
	if open := prompts(letters); len(open) > 0 {
		after = open[len(open)-1].Number - 1
	}
	if !m.lead(w, r, after, func(*letter) bool { return true }) {
		http.Redirect(w, r, "/new", http.StatusSeeOther)
	}
}

// awaitNews answers, once there is more mail than a page has seen, with the parts of it that change.
func (m *Mailbox) awaitNews(w http.ResponseWriter, r *http.Request) {
	after, _ := strconv.Atoi(r.FormValue("after")) // Without a number, all the mail is news.
	ctx, cancel := context.WithTimeout(r.Context(), patience)
	defer cancel()
	m.await(ctx, after, func(*letter) bool { return true })
	m.newPage(m.numbered(r.FormValue("shown"))).write(w, http.StatusOK, "news")
}

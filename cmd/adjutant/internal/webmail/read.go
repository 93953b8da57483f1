package webmail

import (
	"cmp"
	"html"
	"io"
	"mime"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"adjutant/mailer"
)

// numbered returns the letter with a number, or nil.
func (m *Mailbox) numbered(number string) *letter {
	letters, _ := m.all()
	if n, err := strconv.Atoi(number); err == nil && n >= 1 && n <= len(letters) {
		return letters[n-1]
	}
	return nil
}

func (m *Mailbox) withLetter(handle func(http.ResponseWriter, *http.Request, *letter)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if l := m.numbered(r.PathValue("number")); l != nil {
			handle(w, r, l)
			return
		}
		p := m.newPage(nil)
		p.Fault = "There is no such mail."
		p.write(w, http.StatusNotFound, "letter.html")
	}
}

func (m *Mailbox) showLetter(w http.ResponseWriter, _ *http.Request, l *letter) {
	p := m.newPage(l)
	if l.Kind == "check" && l.Number == p.Count {
		p.Typed = "go"
	}
	p.write(w, http.StatusOK, "letter.html")
}

// showBody serves a mail's HTML as it was sent. It may run no script.
func showBody(w http.ResponseWriter, _ *http.Request, l *letter) {
	text, body := l.Body()
	body = cmp.Or(body, `<!DOCTYPE html><meta name="color-scheme" content="light dark"><pre style="white-space:pre-wrap">`+html.EscapeString(text))
	w.Header().Set("Content-Security-Policy", "default-src 'none'; img-src 'self'; style-src 'unsafe-inline'; frame-ancestors 'self'")
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = io.WriteString(w, strings.ReplaceAll(body, `src="cid:`, `src="`+l.FilePath(""))) // It fails only if the browser has gone.
}

func showFile(w http.ResponseWriter, r *http.Request, l *letter) {
	i := slices.IndexFunc(l.Attachments, func(a mailer.Attachment) bool { return a.Name == r.PathValue("name") })
	if i < 0 {
		http.NotFound(w, r)
		return
	}
	file := l.Attachments[i]
	w.Header().Set("Content-Security-Policy", "default-src 'none'; img-src 'self' data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'; frame-ancestors 'self'")
	w.Header().Set("Content-Type", file.Type)
	w.Header().Set("Content-Disposition", mime.FormatMediaType("inline", map[string]string{"filename": file.Name}))
	_, _ = w.Write(file.Data) // It fails only if the browser has gone.
}

func showSource(w http.ResponseWriter, _ *http.Request, l *letter) {
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	_, _ = w.Write(l.Raw) // It fails only if the browser has gone.
}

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

// messageByNumber returns the message with the given number, or nil.
func (m *Mailbox) messageByNumber(number string) *message {
	messages, _ := m.all()
	if n, err := strconv.Atoi(number); err == nil && n >= 1 && n <= len(messages) {
		return messages[n-1]
	}
	return nil
}

func (m *Mailbox) withMessage(handle func(http.ResponseWriter, *http.Request, *message)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if msg := m.messageByNumber(r.PathValue("number")); msg != nil {
			handle(w, r, msg)
			return
		}
		p := m.newPage(nil)
		p.Error = "There is no such mail."
		p.write(w, http.StatusNotFound, "message.html")
	}
}

func (m *Mailbox) showMessage(w http.ResponseWriter, _ *http.Request, msg *message) {
	m.newPage(msg).write(w, http.StatusOK, "message.html")
}

// showBody serves a mail's HTML as it was sent. It may run no script.
func showBody(w http.ResponseWriter, _ *http.Request, msg *message) {
	text, body := msg.bodyWithFileNames()
	body = cmp.Or(body, `<!DOCTYPE html><meta name="color-scheme" content="light dark"><pre style="white-space:pre-wrap">`+html.EscapeString(text))
	w.Header().Set("Content-Security-Policy", "default-src 'none'; img-src 'self'; style-src 'unsafe-inline'; frame-ancestors 'self'")
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = io.WriteString(w, strings.ReplaceAll(body, `src="cid:`, `src="`+msg.FilePath(""))) // It fails only if the browser has gone.
}

func showFile(w http.ResponseWriter, r *http.Request, msg *message) {
	i := slices.IndexFunc(msg.Attachments, func(a mailer.Attachment) bool { return a.Name == r.PathValue("name") })
	if i < 0 {
		http.NotFound(w, r)
		return
	}
	file := msg.Attachments[i]
	w.Header().Set("Content-Security-Policy", "default-src 'none'; img-src 'self' data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'; frame-ancestors 'self'")
	w.Header().Set("Content-Type", file.Type)
	w.Header().Set("Content-Disposition", mime.FormatMediaType("inline", map[string]string{"filename": file.Name}))
	_, _ = w.Write(file.Data) // It fails only if the browser has gone.
}

func showText(w http.ResponseWriter, _ *http.Request, msg *message) {
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	_, _ = io.WriteString(w, msg.Plain) // It fails only if the browser has gone.
}

func showSource(w http.ResponseWriter, _ *http.Request, msg *message) {
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	_, _ = w.Write(msg.Raw) // It fails only if the browser has gone.
}

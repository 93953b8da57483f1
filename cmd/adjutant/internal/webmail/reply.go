package webmail

import (
	"net/http"
	"strings"
)

// reply mails what was typed, with a copy to the mailbox itself, and then shows the answer.
func (m *Mailbox) reply(w http.ResponseWriter, r *http.Request, l *letter) {
	typed := strings.TrimSpace(strings.ReplaceAll(r.PostFormValue("text"), "\r\n", "\n"))
	fail := func(status int, why string) {
		p := m.newPage(l)
		p.Fault, p.Typed = why, typed
		p.write(w, status, "letter.html")
	}
	if typed == "" || l.Sent {
		fail(http.StatusBadRequest, `Nothing was sent. Type your orders, or "help", in reply to a mail from Adjutant.`)
		return
	}
	before, _ := m.all()
	raw, err := m.client.ReplyAs(l.to(), l.Mail, typed)
	// The copy goes first, so that it stands before the answer.
	for _, to := range []string{Address, l.From} {
		if err == nil {
			err = m.client.Send(r.Context(), to, raw)
		}
	}
	if err != nil {
		fail(http.StatusBadGateway, "Your mail was not sent: "+err.Error()+".")
	} else if !m.lead(w, r, len(before), func(o *letter) bool { return !o.Sent && o.Game == l.Game && o.to() == l.to() }) {
		typed = ""
		fail(http.StatusAccepted, "Your mail has gone, but no answer has come yet. It will show in the list of mail.")
	}
}

package webmail

import (
	"net/http"
	"strings"
)

// reply mails what was typed, with a copy to the mailbox itself, and then shows the answer.
func (m *Mailbox) reply(w http.ResponseWriter, r *http.Request, msg *message) {
	typed := strings.TrimSpace(strings.ReplaceAll(r.PostFormValue("text"), "\r\n", "\n"))
	fail := func(status int, why string) {
		p := m.newPage(msg)
		p.Error, p.Typed = why, typed
		p.write(w, status, "message.html")
	}
	text := strings.TrimSpace(typed + "\n" + r.PostFormValue("then")) // The buttons Check and Go add their word.
	if text == "" || msg.Sent {
		fail(http.StatusBadRequest, `Nothing was sent. Type your orders, or "help", in reply to a mail from Adjutant.`)
		return
	}
	before, _ := m.all()
	raw, err := m.client.ReplyAs(msg.to(), msg.Mail, text)
	// The copy is sent first, so that it is listed before the answer.
	for _, to := range []string{Address, msg.From} {
		if err == nil {
			err = m.client.Send(r.Context(), to, raw)
		}
	}
	if err != nil {
		fail(http.StatusBadGateway, "Your mail was not sent: "+err.Error()+".")
	} else if !m.redirectToMail(w, r, len(before), func(other *message) bool { return !other.Sent && other.Game == msg.Game && other.to() == msg.to() }) {
		typed = ""
		fail(http.StatusAccepted, "Your mail has gone, but no answer has come yet. It will show in the list of mail.")
	}
}

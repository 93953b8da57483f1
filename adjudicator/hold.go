package adjudicator

import (
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/outbox"
	"adjutant/store"
)

// tellOfHold mails each host that the outbox was held for long.
func (s *server) tellOfHold(change *store.Change, h outbox.Hold) error {
	return s.mailHosts(change, notice.Notice{
		Title: "Mail was held up",
		Text: "From " + notice.When(h.Since, h.Since.Location()) + " until now no mail could be sent. All of it was kept, and is going out. " +
			"If the cause is a limit of the provider's, lower per_day or per_minute in the config file.",
		Quote: h.Why,
	})
}

// describeHold says why no mail is going out, or returns "".
func (s *server) describeHold() string {
	h, err := outbox.Held(s.store)
	switch {
	case err != nil:
		return "the state of the outbox cannot be read: " + err.Error()
	case h == nil:
		return ""
	}
	return h.String()
}

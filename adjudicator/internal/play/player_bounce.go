package play

import (
	"fmt"

	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/table"
	"adjutant/mailer/mailaddr"
	"adjutant/rules"
)

// PromptBounced acts on the bounce of a mail that carried a player's open prompt. It stops his clock, as far as
// table.Bounce allows, has the prompt sent again later, and tells the others. The reason is the mail server's.
func (m *Match) PromptBounced(st *table.Seat, reason string) (Effects, error) {
	late := st.Timer.Missed()
	stopped, why := m.Bounce(st, m.Now)
	tell := func(reader *table.Seat, advice, quote string) Notification {
		text := fmt.Sprintf("A report to %s has bounced, so the %s may not have his prompt.", st.Address, st.Title())
		if at := st.Delivery.Resend; !at.IsZero() {
			text += " It will be sent again on " + reader.When(at) + "."
		}
		if late && stopped {
			text += " The deadline that he has missed does not count."
		}
		if st.Delivery.Stopped {
			text += " His clock stands still until he writes, and at most until " + reader.When(st.Delivery.Until) + "."
		} else if why != nil {
			text += " His clock is not stopped: " + why.Error() + "."
		}
		return Notification{To: reader, Limit: LimitUndelivered, Notice: notice.Notice{Title: "A mail could not be delivered", Text: text + "\n" + advice, Quote: quote}}
	}
	var all []Notification
	referee, other := m.Seat(rules.Referee), m.Opponent(st)
	refereed := referee != nil && !referee.Invited && !mailaddr.Same(referee.Address, st.Address)
	if refereed {
		advice := fmt.Sprintf(`Once the cause is mended, "resend %s" sends the report at once; "replace %[1]s ADDR" changes his address.`, st.Name)
		if why != nil {
			advice += fmt.Sprintf(` "deadline +2d %s" gives him more time, and forgives a miss.`, st.Name)
		}
		all = append(all, tell(referee, advice, reason))
	}
	if other.Address != "" && (!refereed || stopped && !mailaddr.Same(other.Address, referee.Address)) {
		all = append(all, tell(other, "If you can reach him another way, tell him.", ""))
	}
	return m.Notify(all...)
}

// resendBounced sends a prompt that has bounced again, once its time has come.
func resendBounced(m *Match, st *table.Seat) {
	stopped := st.Delivery.Stopped
	st.Delivery.Advance(m.Now)
	why := "An earlier mail with this report came back undelivered, so here it is again."
	if st.Delivery.Stopped {
		why += " Your clock stands still until you reply, and at most until " + st.When(st.Delivery.Until) + "."
	} else if stopped {
		why += " The time since then has not counted against you, but your clock can wait for it no longer."
	}
	repeatReport(m, st, why)
}

package play

import (
	"cmp"
	"slices"

	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/table"
	"adjutant/mailer/mailaddr"
	"adjutant/rules"
)

// A Message is all that one seat is told about one input, so that it gets one mail and not several.
type Message struct {
	To      *table.Seat
	Kind    notice.Kind // before the message is complete, it is set only for a check or a refusal
	Notices []notice.Notice
	Verdict *rules.Verdict
	Prompt  *rules.Prompt // what the reader has yet to answer, if anything
	Page    string        // the link to his page, if he has one

	Answer   bool // the reader is the writer of the input
	Report   bool // it tells what has been played, or carries a prompt
	Position bool // it shows the map and the roster
	Opening  bool // it is the reader's first report
	Partly   bool // some of the reader's commands have been carried out, whatever became of his orders
	Clean    bool // its maps have no arrows
	CloseUps []rules.Look
	Past     []Past      // the earlier turns that he has asked for
	Attach   Attachments // the files that the reader wants
	PadAsked bool        // he has just asked for the order pad, so it comes with any kind of message

	summary   bool          // it tells how things stand off the map
	toInvited bool          // it may go to somebody who has not joined yet
	announced []int         // the indexes in Notices of the referee's announcements
	preview   *rules.Game   // shown instead of the real position, for the referee's check
	hasView   bool          // View returns a view
	events    []rules.Event // that the view tells
}

// A PlainMessage is one notice for a person who holds no seat, or no longer does.
type PlainMessage struct {
	To     string
	Notice notice.Notice
	Answer bool // the reader is the writer of the input
}

// messageTo returns the seat's message, and begins one if there is none yet.
func (m *Match) messageTo(st *table.Seat) *Message {
	if m.messages[st.Name] == nil {
		m.messages[st.Name] = &Message{}
	}
	return m.messages[st.Name]
}

// tell adds a notice and reports whether it is new. A mail that asks for the same help a thousand times gets it once.
func (msg *Message) tell(n notice.Notice) bool {
	repeat := slices.ContainsFunc(msg.Notices, func(o notice.Notice) bool {
		return o.Title == n.Title && o.Text == n.Text && o.Quote == n.Quote && slices.Equal(o.Lines, n.Lines)
	})
	if !repeat {
		msg.Notices = append(msg.Notices, n)
	}
	return !repeat
}

// tellOthers gives a notice to the players and the referee, except for one seat.
func (m *Match) tellOthers(but *table.Seat, write func(reader *table.Seat) notice.Notice) {
	for _, st := range m.Audience() {
		if st != but && st.Role() != rules.Observer {
			m.messageTo(st).tell(write(st))
		}
	}
}

// mayDeliver reports whether a seat's message may be sent. Somebody who has not joined
// gets his invitation, and after that only answers to his own replies to it.
func (m *Match) mayDeliver(st *table.Seat, msg *Message) bool {
	if !st.Invited {
		return st.Address != ""
	}
	return msg.toInvited || m.in.Signer != nil && mailaddr.Same(m.in.Signer.Address, st.Address)
}

// complete gives a message its kind, its prompt and its events, and notes that the reader has been told those.
func (m *Match) complete(st *table.Seat, msg *Message) (err error) {
	msg.To, msg.Answer, msg.Page = st, st.Name == m.in.Seat, pageLink(m, st)
	if msg.Attach, err = attachmentsOf(m, st); err != nil {
		return err
	}
	if m.Game == nil || st.Invited {
		msg.Kind = cmp.Or(msg.Kind, notice.KindNotice)
		return nil
	}
	if msg.summary {
		msg.Notices = append(msg.Notices, m.Summary(st, m.Now, m.Over()))
	}
	if err := tellOfCorrections(m, st, msg); err != nil {
		return err
	}
	if err := recallPast(m, st, msg); err != nil {
		return err
	}
	msg.hasView, msg.Prompt = true, m.Prompt(st)
	if msg.Kind != "" {
		if msg.Verdict != nil {
			msg.events = msg.Verdict.Preview
		}
		return nil
	}
	if msg.events, err = m.Journal.EventsFrom(st.Told); err != nil {
		return err
	}
	if msg.Report {
		st.Reported = st.Told
	}
	st.Told = m.Tip.Entries
	switch {
	case !msg.Report:
		msg.Kind = notice.KindNotice
	case m.Over():
		msg.Kind = notice.KindFinal
	case msg.Prompt != nil:
		msg.Kind = notice.Kind(msg.Prompt.Kind)
	default:
		msg.Kind = notice.KindResult
	}
	return nil
}

// View returns the game as a message's reader may see it, and his prompt with its examples. Both are
// nil if the message shows no game. Views are slow to make, so several goroutines may call View at once.
func (m *Match) View(msg *Message) (view *rules.View, prompt *rules.Prompt, err error) {
	if !msg.hasView {
		return nil, nil, nil
	}
	game := msg.preview
	if game == nil { // A rules.Game is not safe for two goroutines, so each gets its own.
		if game, err = m.Position(m.Tip.Last()); err != nil {
			return nil, nil, err
		}
	}
	view = new(game.View(viewOf(m, msg.To), msg.events))
	if msg.WantsPad() {
		game.AddChoices(view)
	}
	return view, promptOf(msg.To, view.Prompts), nil
}

// WantsPad reports whether an order pad goes with a message, if its reader has a prompt.
func (msg *Message) WantsPad() bool {
	return msg.Attach.Pad && (msg.Kind == notice.KindTurn || msg.Kind == notice.KindQuestion || msg.PadAsked)
}

// refuse tells a seat why its mail changed nothing. Like every message, the refusal repeats the pending prompt.
func (m *Match) refuse(st *table.Seat, why string) *Message {
	msg := m.messageTo(st)
	msg.Kind = notice.KindRefusal
	msg.tell(notice.Notice{Text: why, Alert: true})
	return msg
}

// refuseStale answers a mail that would change something under an old ticket.
func refuseStale(m *Match, st *table.Seat) {
	if !m.withinRefusalLimit(st, limitStale) {
		return
	}
	why := "Your mail answers an earlier one, whose ticket is out of date: the game has moved on since, or the ticket has been replaced."
	if !m.Over() && (!st.Plays() || m.Prompt(st) != nil) {
		why += " Look at the position again, and send your lines as a reply to this mail."
	}
	m.refuse(st, why)
}

// A Notification tells a seat of something that happened outside the game, such as a forged or a lost mail.
type Notification struct {
	To     *table.Seat
	Limit  Limit
	Kind   notice.Kind // notice.KindRefusal, or empty
	Notice notice.Notice
	// Asked is set if it answers the reader's own reply to a ticket. It then goes even if he has not joined.
	Asked bool
}

// Notify sends those of the notifications that are within their limits. Given none,
// it only brings the clocks up to date after a change to the Record.
func (m *Match) Notify(all ...Notification) (Effects, error) {
	for _, n := range all {
		if m.withinRefusalLimit(n.To, n.Limit) {
			msg := m.messageTo(n.To)
			msg.Kind, msg.toInvited = n.Kind, n.Asked
			msg.tell(n.Notice)
		}
	}
	return m.finish()
}

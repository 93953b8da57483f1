package adjudicator

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/ticket"
	"adjutant/mailer"
	"adjutant/rules"
	"adjutant/store"
)

const howToResend = ` Once that is mended, "resend SEAT" sends the report again.`

// reports are the kinds of mail whose loss can stall a game. The bounce of any
// other causes no mail, so that no loop can form.
var reports = []notice.Kind{notice.KindTurn, notice.KindQuestion, notice.KindResult, notice.KindFinal}

var enclosedKind = regexp.MustCompile(`(?im)^Adjutant-Kind: *(\w+)`)

// A copyOfSent is what is filed of a mail that has been sent.
type copyOfSent struct {
	mailer.Sent
	To   string
	Kind notice.Kind
}

// undeliverable tells the referee of a mail that the server will never take.
func (d *desk) undeliverable(m store.Mail, why error) error {
	return d.tellOfQueued(m, "The server refused a mail to %s."+howToResend, why)
}

// delayed tells the referee of a mail that has long been put off.
func (d *desk) delayed(m store.Mail, why error) error {
	return d.tellOfQueued(m, "The server has been putting off a mail to %s for hours. It is still being tried.", why)
}

// tellOfQueued fails only if nothing can be saved: a damaged game must not hold up the outbox.
func (d *desk) tellOfQueued(m store.Mail, what string, why error) error {
	_, err := d.sit(m.Game, func(s *sitting) error {
		s.tellUndelivered(m.To, what, why)
		return nil
	})
	if errors.Is(err, errUnsaved) {
		return err
	}
	if err != nil && m.Game != "" {
		d.Log.Error("cannot tell the referee of undelivered mail", "game", m.Game, "error", err)
	}
	return nil
}

// A serversWord is what a mail server has said. That may quote a subject, and
// neither the referee nor the log is to have a player's ticket.
type serversWord struct{ error }

func withoutTickets(err error) error {
	if err == nil {
		return nil
	}
	return serversWord{err}
}

func (w serversWord) Unwrap() error { return w.error }

func (w serversWord) Error() string {
	text := w.error.Error()
	if words := ticket.Words(text); words != nil {
		return ticket.Cut([]string{text}, words)[0]
	}
	return text
}

// tellUndelivered tells the referee of a mail that did not arrive, unless it was his own.
func (s *sitting) tellUndelivered(to, what string, why error) {
	referee := s.Seat(rules.Referee)
	if referee == nil || referee.Address == to || !s.mayRebuff(referee, undelivered) {
		return
	}
	s.letterTo(referee).tell(notice.Notice{
		Title: "A mail could not be delivered",
		Text:  fmt.Sprintf(what, to),
		Quote: fmt.Sprintf("%.500s", withoutTickets(why)),
	})
}

// bounced finishes a failure notice. Anyone can forge one, so it counts only if
// it shows the Message-ID or the ticket of a mail that was really sent.
func (d *desk) bounced(in *incoming) error {
	game, id, err := d.bouncedMail(in)
	if err == nil {
		_, err = d.sit(game, func(s *sitting) error { return s.receiveBounce(in, id) })
	}
	if err == nil || errors.Is(err, errUnsaved) {
		return err
	}
	if errors.Is(err, store.ErrNotFound) || errors.Is(err, errArchived) {
		d.Log.Info("a bounce matches no mail of a game", "recipient", in.Bounce.Recipient)
	} else {
		d.Log.Error("cannot tell the referee of a bounce", "recipient", in.Bounce.Recipient, "error", err)
	}
	return d.commit(store.Change{Done: in.done()})
}

// bouncedMail finds the mail that a bounce is about.
func (d *desk) bouncedMail(in *incoming) (game, id string, err error) {
	byTicket, err := d.store.Tickets(ticket.Words(in.text))
	byAddress, listErr := d.store.GamesOf(in.Bounce.Recipient, gamesSearched)
	if err := cmp.Or(err, listErr); err != nil {
		return "", "", err
	}
	for _, game := range slices.Concat(slices.Collect(maps.Values(byTicket)), byAddress) {
		if _, err := d.store.Paper(game, sentKey(in.Bounce.ID)); err == nil {
			return game, in.Bounce.ID, nil
		}
	}
	if kind := enclosedKind.FindSubmatch(in.raw); kind != nil && !slices.Contains(reports, notice.Kind(kind[1])) {
		return "", "", store.ErrNotFound
	}
	// Some providers replace the Message-ID. The ticket's first mail went the same way.
	for word, game := range byTicket {
		var t stub
		if d.newSitting(game).paper(stubKey(word), &t) == nil && len(t.Sent) > 0 {
			return game, t.Sent[0], nil
		}
	}
	return "", "", store.ErrNotFound
}

func (s *sitting) receiveBounce(in *incoming, id string) error {
	s.in, s.seen = in, []string{"bounce/" + id}
	var lost copyOfSent
	repeat, err := s.store.Seen(s.change.Game, s.seen...)
	if err := cmp.Or(err, s.paper(sentKey(id), &lost)); err != nil || repeat {
		return err
	}
	s.signs.Undelivered.Add(1)
	s.Log.Warn("mail bounced", "game", s.Setup.Game, "to", lost.To, "kind", lost.Kind)
	if slices.Contains(reports, lost.Kind) {
		s.tellUndelivered(lost.To, "A report to %s has bounced."+howToResend, errors.New(in.Bounce.Reason))
	}
	return nil
}

// resend mails a seat its latest report again, under the same ticket.
func (s *sitting) resend(r ruling) ([]string, error) {
	name := rules.Viewer(strings.ToLower(r.rest))
	if side, ok := sideNamed(r.rest); ok {
		name = rules.Viewer(side)
	}
	st := s.Seat(name)
	if st == nil || st.Address == "" || !st.Plays() && !st.Referees() {
		var names []string
		for _, st := range s.People() {
			if st.Role() != rules.Observer {
				names = append(names, string(st.Name))
			}
		}
		return nil, fmt.Errorf("name a seat that gets mail: %s", strings.Join(names, " or "))
	}
	if st.Invited {
		return nil, fmt.Errorf(`%s has had his one invitation, and has not joined; "replace %s ADDR" seats somebody at once`, st.Address, st.Name)
	}
	s.repeat(st, "The referee has had this report sent again.")
	return []string{fmt.Sprintf("The %s's report goes to %s again.", st.Title(), st.Address)}, nil
}

func (s *sitting) repeat(st *seat, why string) {
	l := s.letterTo(st)
	l.report, l.opening, st.Told = true, st.Reported == 0, st.Reported
	l.tell(notice.Notice{Text: why})
}

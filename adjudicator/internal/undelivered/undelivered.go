// Package undelivered tells a game of mail that did not arrive: mail that
// the server refused or keeps putting off, and mail that bounced.
package undelivered

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"adjutant/adjudicator/internal/games"
	"adjutant/adjudicator/internal/mailin"
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/play"
	"adjutant/adjudicator/internal/ticket"
	"adjutant/mailer/mailaddr"
	"adjutant/rules"
	"adjutant/store"
)

// A Reporter reports the undelivered mail of all games.
type Reporter struct{ Games *games.Service }

const howToResend = ` Once that is mended, "resend SEAT" sends the report again.`

// reports are the kinds of mail whose loss can stall a game. The bounce of any
// other kind causes no mail, so that bounces and notices cannot form a loop.
var reports = []notice.Kind{notice.KindTurn, notice.KindQuestion, notice.KindResult, notice.KindFinal}

// enclosedKind finds our own header in the copy of a mail that a bounce encloses.
var enclosedKind = regexp.MustCompile(`(?im)^Adjutant-Kind: *(\w+)`)

// Refused tells the referee of a mail that the server will never take.
func (r Reporter) Refused(m store.Mail, why error) error {
	return r.tellOfQueued(m, "The server refused a mail to %s."+howToResend, why)
}

// Delayed tells the referee of a mail that the server has long been putting off.
func (r Reporter) Delayed(m store.Mail, why error) error {
	return r.tellOfQueued(m, "The server has been putting off a mail to %s for hours. It is still being tried.", why)
}

// tellOfQueued fails only if nothing can be saved or the game is busy, because a damaged game must not hold up the outbox.
func (r Reporter) tellOfQueued(m store.Mail, what string, why error) error {
	_, err := r.Games.TryUpdate(m.Game, func(tx *games.Tx) (play.Effects, error) { return tellReferee(tx.Match, m.To, what, why) })
	if errors.Is(err, games.ErrUnsaved) || errors.Is(err, store.ErrBusy) {
		return err
	}
	if err != nil && m.Game != "" {
		r.Games.Log.Error("cannot tell the referee of undelivered mail", "game", m.Game, "error", err)
	}
	return nil
}

// tellReferee tells the referee of a mail that did not arrive, unless it was his own. The format what takes the address.
func tellReferee(m *play.Match, to, what string, why error) (play.Effects, error) {
	referee := m.Seat(rules.Referee)
	if referee == nil || mailaddr.Same(referee.Address, to) {
		return m.Notify()
	}
	return m.Notify(play.Notification{To: referee, Limit: play.LimitUndelivered, Notice: notice.Notice{
		Title: "A mail could not be delivered",
		Text:  fmt.Sprintf(what, to),
		Quote: quoted(why),
	}})
}

// quoted returns a mail server's words as the referee may read them.
func quoted(why error) string { return fmt.Sprintf("%.500s", WithoutTickets(why)) }

// WithoutTickets cuts the tickets out of a mail server's error. The server may quote
// a subject, and neither the referee nor the log may learn a player's ticket.
func WithoutTickets(err error) error {
	if err == nil {
		return nil
	}
	return serverError{err}
}

type serverError struct{ error }

func (w serverError) Unwrap() error { return w.error }

func (w serverError) Error() string {
	text := w.error.Error()
	return ticket.Cut([]string{text}, ticket.Words(text))[0]
}

// Bounced handles a failure notice. Anyone can forge one, so it counts only if
// it shows the Message-ID or the ticket of a mail that was really sent.
func (r Reporter) Bounced(in *mailin.Mail) error {
	game, id, err := r.bouncedMail(in)
	if err == nil {
		_, err = r.Games.Update(game, func(tx *games.Tx) (play.Effects, error) { return r.receiveBounce(tx, in, id) })
	}
	if err == nil || errors.Is(err, games.ErrUnsaved) {
		return err
	}
	if errors.Is(err, store.ErrNotFound) || errors.Is(err, games.ErrArchived) {
		r.Games.Log.Info("a bounce matches no mail of a game", "recipient", in.Bounce.Recipient)
	} else {
		r.Games.Log.Error("cannot tell the referee of a bounce", "recipient", in.Bounce.Recipient, "error", err)
	}
	return r.Games.Commit(store.Change{Done: in.Done()})
}

// BouncedGame returns the game that a failure notice is about, or "".
func (r Reporter) BouncedGame(in *mailin.Mail) string {
	game, _, _ := r.bouncedMail(in) // Bounced meets the same error, and logs it.
	return games.Key(game)
}

// bouncedMail finds the game and the Message-ID of the mail that a bounce is about.
func (r Reporter) bouncedMail(in *mailin.Mail) (game, id string, err error) {
	byTicket, err := r.Games.Store.Tickets(ticket.Words(in.AllText))
	byAddress, listErr := r.Games.Store.GamesOf(in.Bounce.Recipient, mailin.GamesSearched)
	if err := cmp.Or(err, listErr); err != nil {
		return "", "", err
	}
	for _, game := range slices.Concat(slices.Collect(maps.Values(byTicket)), byAddress) {
		if _, err := r.Games.Store.Paper(game, games.SentKey(in.Bounce.ID)); err == nil {
			return game, in.Bounce.ID, nil
		}
	}
	if kind := enclosedKind.FindSubmatch(in.Raw); kind != nil && !slices.Contains(reports, notice.Kind(kind[1])) {
		return "", "", store.ErrNotFound
	}
	// Some providers replace the Message-ID. The ticket's latest report went to the same address, so it stands for the lost one.
	for word, game := range byTicket {
		if id := r.latestReport(game, word); id != "" {
			return game, id, nil
		}
	}
	return "", "", store.ErrNotFound
}

// latestReport returns the Message-ID of the newest report that carried a ticket, or else of the ticket's first mail, or "".
func (r Reporter) latestReport(game, word string) string {
	read := func(key string, into any) bool {
		data, err := r.Games.Store.Paper(game, key)
		return err == nil && json.Unmarshal(data, into) == nil
	}
	var t games.TicketRecord
	if !read(games.TicketKey(word), &t) {
		return ""
	}
	for i, id := range slices.Backward(t.Sent) {
		var sent games.SentMail
		if i == 0 || read(games.SentKey(id), &sent) && slices.Contains(reports, sent.Kind) {
			return id
		}
	}
	return ""
}

func (r Reporter) receiveBounce(tx *games.Tx, in *mailin.Mail, id string) (play.Effects, error) {
	in.FinishIn(tx)
	tx.Change.Seen = []string{"bounce/" + id}
	var lost games.SentMail
	repeat, err := r.Games.Store.Seen(tx.Change.Game, tx.Change.Seen...)
	if err := cmp.Or(err, tx.GetData(games.SentKey(id), &lost)); err != nil {
		return play.Effects{}, err
	}
	if !repeat {
		r.Games.Stats.Undelivered.Add(1)
		r.Games.Log.Warn("mail bounced", "game", tx.Match.Setup.Game, "to", lost.To, "kind", lost.Kind)
	}
	if repeat || !slices.Contains(reports, lost.Kind) {
		return tx.Match.Notify()
	}
	why := errors.New(in.Bounce.Reason)
	seat, err := leftWithoutPrompt(tx, id)
	if err != nil {
		return play.Effects{}, err
	}
	if seat != "" {
		return tx.Match.PromptBounced(tx.Match.Seat(seat), quoted(why))
	}
	return tellReferee(tx.Match, lost.To, "A report to %s has bounced."+howToResend, why)
}

// leftWithoutPrompt returns the player whose open prompt a report carried, unless he has shown that he has it. Otherwise it returns "".
func leftWithoutPrompt(tx *games.Tx, id string) (rules.Viewer, error) {
	for _, st := range tx.Match.Players() {
		if tx.Match.Prompt(st) == nil || st.Delivery.Arrived {
			continue
		}
		var t games.TicketRecord
		if err := tx.GetData(games.TicketKey(st.Ticket), &t); err != nil || slices.Contains(t.Sent, id) {
			return st.Name, err
		}
	}
	return "", nil
}

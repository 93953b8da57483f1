package web

import (
	"bytes"
	"encoding/json"
	"errors"
	"net/http"
	"strings"

	"adjutant/adjudicator/internal/games"
	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/play"
	"adjutant/adjudicator/internal/table"
	"adjutant/mailer"
	"adjutant/rules"
)

var (
	errNotOrders = &failure{status: http.StatusBadRequest, text: `Send JSON such as {"ticket": "...", "orders": "text"}.`}
	errStale     = &failure{status: http.StatusConflict, text: "That ticket is out of date: the game has moved on, or the ticket has been replaced. Look at the position again."}
	errMustSign  = &failure{status: http.StatusForbidden, text: "Your seat's orders must be signed, so send them by mail."}
	errChatter   = &failure{status: http.StatusTooManyRequests, text: "You have sent much that ends no turn. Try again in a minute.", retry: 60}
	errNotSole   = &failure{status: http.StatusServiceUnavailable, text: "This copy of Adjutant is stopping. Reply by mail.", retry: 60}
	errNoFiles   = errors.New("a key cannot be sent from your page; attach it to a mail")
)

// bySeatsPage is the Method of an entry's Signer, if its lines came from a page.
const bySeatsPage = "page"

// A sheet is the body of a check or a send.
type sheet struct {
	Ticket string `json:"ticket"`
	Orders string `json:"orders"`
	Piece  string `json:"piece"` // the one that is chosen on the page, if any
}

func (v *visit) sheet() (sh sheet, err error) {
	if json.Unmarshal(bytes.TrimPrefix(v.body, []byte("\ufeff")), &sh) != nil {
		return sh, errNotOrders
	}
	return sh, nil
}

func (sh sheet) current(st *table.Seat) bool {
	return strings.EqualFold(strings.TrimSpace(sh.Ticket), st.Ticket)
}

// input returns the sheet as the seat's reply under its current ticket.
func (sh sheet) input(st *table.Seat) play.Input {
	return play.Input{
		Seat: st.Name, Lines: mailer.Lines(sh.Orders), Current: true, Tickets: []string{st.Ticket},
		FindKey: func(string) (play.Key, error) { return nil, errNoFiles },
	}
}

// maySend reports whether a token is proof enough of a seat's orders.
func maySend(m *play.Match, st *table.Seat) bool { return m.SigningOf(st) == table.ByTicket }

// An outcome is the answer to a check or a send, and the form of every failure.
type outcome struct {
	OK bool `json:"ok"`
	rules.Verdict
	Error   string      `json:"error,omitempty"`
	Stale   bool        `json:"stale,omitempty"`
	Choices *rules.Plan `json:"choices,omitempty"`
	Notices []said      `json:"notices,omitempty"`
}

// said is a notice.Notice as JSON.
type said struct {
	Title string   `json:"title,omitempty"`
	Text  string   `json:"text,omitempty"`
	Quote string   `json:"quote,omitempty"`
	Lines []string `json:"lines,omitempty"`
	Alert bool     `json:"alert,omitempty"`
}

// outcomeOf gives a refusal that is the fault of no one line a sentence.
func outcomeOf(a play.Answer) outcome {
	o := outcome{OK: !a.Refused, Verdict: a.Verdict, Choices: a.Plan}
	o.Lines = append([]rules.Line{}, o.Lines...)
	if o.OK {
		return o
	}
	var why []string
	for _, n := range a.Notices {
		if n.Alert {
			why = append(why, n.Text)
		}
	}
	if why == nil && o.Err() == nil {
		why = []string{"That holds no order and no command."}
	}
	o.Error = strings.Join(why, " ")
	return o
}

// check says how a sheet would be read. It works on a private copy of the game, and stores nothing.
func (s *Server) check(v *visit) (reply, error) {
	sh, err := v.sheet()
	if err != nil {
		return reply{}, err
	}
	m, st, err := s.position(v)
	if err != nil {
		return reply{}, err
	}
	if sh.Ticket != "" && !sh.current(st) {
		return reply{value: outcome{Error: errStale.text, Stale: true, Verdict: rules.Verdict{Lines: []rules.Line{}}}}, nil
	}
	answer, err := play.Try(m, sh.input(st), sh.Piece)
	return reply{value: outcomeOf(answer)}, err
}

// send acts on a sheet as on a reply by mail. The request is kept with each entry, as that mail would be.
func (s *Server) send(v *visit) (reply, error) {
	tx, err := s.Games.ReadRecord(v.game)
	if err == nil {
		_, err = v.signedInput(tx) // What is sure to be turned away need trouble neither the mail server nor the game's lock.
	}
	if err != nil {
		return reply{}, err
	}
	if s.Sole(v.Context()) != nil {
		return reply{}, errNotSole
	}
	var seat rules.Viewer
	tx, err = s.Games.UpdateRecord(v.game, func(tx *games.Tx) (play.Effects, error) {
		in, err := v.signedInput(tx)
		if err != nil {
			return play.Effects{}, err
		}
		if err := tx.LoadPosition(); err != nil {
			return play.Effects{}, err
		}
		seat = in.Seat
		owed := tx.Match.Seat(seat).Prompt
		fx, err := tx.Match.Submit(in)
		if st := tx.Match.Seat(seat); st != nil && st.Prompt == owed {
			v.limits.idleSends.Allow()
		}
		return fx, err
	})
	if err != nil {
		return reply{}, err
	}
	s.Games.Log.Info("page handled", "game", tx.Match.Setup.Game, "seat", seat, "entries", len(tx.Change.Entries), "mails", len(tx.Change.Outgoing))
	s.FollowUp(tx, seat)
	_ = s.Sole(v.Context()) // The page is about to show dice that no other copy of the database knows of.
	return sent(tx.Effects.Answer), nil
}

// signedInput returns the visit's sheet with the proof of who sent it, if it may be sent.
func (v *visit) signedInput(tx *games.Tx) (play.Input, error) {
	st, err := v.seatIn(tx)
	if err != nil {
		return play.Input{}, err
	}
	if !maySend(tx.Match, st) {
		return play.Input{}, errMustSign
	}
	sh, err := v.sheet()
	switch {
	case err != nil:
		return play.Input{}, err
	case !sh.current(st):
		return play.Input{}, errStale
	case v.limits.idleSends.Tokens() < 1:
		return play.Input{}, errChatter
	}
	in := sh.input(st)
	in.Raw, in.Signer = v.body, &journal.Signer{Address: st.Address, Method: bySeatsPage, Mail: journal.Sum(v.body)}
	return in, nil
}

func sent(a play.Answer) reply {
	o := outcomeOf(a)
	for _, n := range a.Notices {
		o.Notices = append(o.Notices, said(n))
	}
	if !o.OK {
		return reply{status: http.StatusUnprocessableEntity, value: o}
	}
	return reply{value: o}
}

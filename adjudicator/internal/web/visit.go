package web

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"

	"adjutant/adjudicator/internal/games"
	"adjutant/adjudicator/internal/play"
	"adjutant/adjudicator/internal/table"
	"adjutant/rules"
)

// A failure is an answer that is the same for every route.
type failure struct {
	status int
	text   string // for the player
	retry  int    // after how many seconds, if it is worth trying again
}

func (f *failure) Error() string { return f.text }

var (
	errUnknown  = &failure{status: http.StatusNotFound, text: "This link is unknown or no longer valid. Use the one in your latest mail."}
	errArchived = &failure{status: http.StatusGone, text: "This game is over, and its host has archived it. Its last mail has the whole story."}
	errTooLong  = &failure{status: http.StatusRequestEntityTooLarge, text: fmt.Sprintf("That is more than %d KB, so none of it was read.", mostBodyBytes>>10)}
	errCutShort = &failure{status: http.StatusBadRequest, text: "The request did not arrive whole. Try again."}
	errTooFast  = &failure{status: http.StatusTooManyRequests, text: "Your page is asking too often. Try again in a moment.", retry: 1}
	errBusy     = &failure{status: http.StatusServiceUnavailable, text: "Adjutant is busy, and has done nothing. Try again in a moment.", retry: 5}
	errUnsaved  = &failure{status: http.StatusServiceUnavailable, text: "Adjutant cannot save anything just now, so nothing has run. Try again later.", retry: 60}
	errFault    = &failure{status: http.StatusInternalServerError, text: "Adjutant has met a fault of its own, and has done nothing. Reply by mail, or tell the host."}
)

// A visit is one request with a good token.
type visit struct {
	*http.Request
	game   string // its key
	body   []byte
	limits *seatLimits
}

// A reply is a route's answer.
type reply struct {
	status int    // 200, if zero
	kind   string // of data; if it is empty, value is sent as JSON
	data   []byte
	value  any
	tag    string // an ETag, if the reader may ask whether it has changed
	keep   bool   // a browser may store it, if it asks that before each use
}

// forSeat makes a route of a handler. The handler is called only for a good token, and within its seat's limits.
func (s *Server) forSeat(handle func(*visit) (reply, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		v := &visit{Request: r, game: games.Key(r.PathValue("game"))}
		var answer reply
		err := games.Guard(s.Games.Log, func() (err error) {
			if err = s.admit(w, v); err != nil {
				return err
			}
			return v.limits.inTurn(r.Context(), func() (err error) { answer, err = handle(v); return err })
		})
		if err != nil {
			answer = s.failed(w, v, err)
		}
		answer.write(w)
	})
}

// admit checks a request's token and its rate, and reads its body. A slow sender thus waits outside, and holds up nobody.
func (s *Server) admit(w http.ResponseWriter, v *visit) error {
	_, st, err := s.record(v)
	if err != nil {
		return err
	}
	v.limits = s.limits.of(v.game, st.Name)
	if err := v.limits.pace(v.Context()); err != nil {
		return err
	}
	v.body, err = io.ReadAll(http.MaxBytesReader(w, v.Body, mostBodyBytes))
	if _, long := errors.AsType[*http.MaxBytesError](err); long {
		return errTooLong
	} else if err != nil {
		return errCutShort
	}
	return nil
}

// record returns a private copy of the visit's game, without its position, and the seat.
func (s *Server) record(v *visit) (*play.Match, *table.Seat, error) {
	tx, err := s.Games.ReadRecord(v.game)
	if err != nil {
		return nil, nil, err
	}
	st, err := v.seatIn(tx)
	return tx.Match, st, err
}

// position is record with the position.
func (s *Server) position(v *visit) (*play.Match, *table.Seat, error) {
	m, st, err := s.record(v)
	if err == nil {
		err = m.LoadPosition()
	}
	return m, st, err
}

// seatIn finds the token's seat. Ask each copy of the game anew, for the token may have been voided while the request waited.
func (v *visit) seatIn(tx *games.Tx) (*table.Seat, error) {
	switch st := tx.Match.SeatWithToken(v.PathValue("token")); {
	case st == nil:
		return nil, errUnknown
	case tx.Archived != nil:
		return nil, errArchived
	default:
		return st, nil
	}
}

// failed turns an error into a reply: a sentence for a person who has opened his link, and otherwise JSON.
func (s *Server) failed(w http.ResponseWriter, v *visit, err error) reply {
	f, known := errors.AsType[*failure](err)
	switch {
	case known:
	case errors.Is(err, play.ErrNoGame):
		f = errUnknown
	case errors.Is(err, games.ErrUnsaved):
		f = errUnsaved
	default:
		f = errFault
	}
	if !known && f != errUnknown {
		s.Games.Log.Error("cannot answer a page", "game", v.game, "route", v.Pattern, "error", err)
	}
	if f.retry > 0 {
		w.Header().Set("Retry-After", strconv.Itoa(f.retry))
	}
	if strings.Contains(v.Header.Get("Accept"), "text/html") {
		return reply{status: f.status, kind: "text/plain; charset=utf-8", data: []byte(f.text + "\n")}
	}
	return reply{status: f.status, value: outcome{Error: f.text, Verdict: rules.Verdict{Lines: []rules.Line{}}}}
}

// unchanged reports whether the reader has the answer with this ETag already.
func (v *visit) unchanged(tag string) bool {
	return strings.Contains(v.Header.Get("If-None-Match"), tag) // A proxy that compresses marks the tag as weak.
}

func (r reply) write(w http.ResponseWriter) {
	if r.kind == "" {
		r.kind = "application/json"
	}
	w.Header().Set("Content-Type", r.kind)
	if r.tag != "" {
		w.Header().Set("ETag", `"`+r.tag+`"`)
	}
	if r.keep {
		w.Header().Set("Cache-Control", "private, no-cache")
	}
	w.WriteHeader(max(r.status, http.StatusOK))
	if r.value != nil {
		_ = json.NewEncoder(w).Encode(r.value) // It fails only if the reader has gone.
	} else {
		_, _ = w.Write(r.data)
	}
}

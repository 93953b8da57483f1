package adjudicator

import (
	"errors"
	"fmt"
	"strings"

	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/notice"
)

// conclude ends the game by the players' own act, with a side's name or "draw".
func (s *sitting) conclude(result, why string) (notice.Notice, error) {
	if _, err := s.enter(journal.Public{Kind: journal.Edit}, journal.Private{Orders: []string{"end " + result}, Reason: why}); err != nil {
		return notice.Notice{}, err
	}
	s.moved = true
	n := notice.Notice{Text: why}
	for _, st := range s.Audience() {
		s.letterTo(st).tell(n)
	}
	return n, nil
}

func (s *sitting) offerDraw(st *seat, _ string) (n notice.Notice, err error) {
	switch other := s.Opponent(st); {
	case other.Address == "":
		return n, errors.New(`the staff takes no draw; fight on, "concede", or "appeal" to the referee`)
	case other.OffersDraw:
		return n, errors.New(`your opponent has offered one already; reply "accept draw"`)
	case !st.OffersDraw:
		st.OffersDraw = true
		s.letterTo(other).tell(notice.Notice{
			Title: "The " + st.Title() + " offers a draw",
			Text:  `Reply "accept draw" to end the game so. The offer lapses when you play your next turn.`,
		})
	}
	return notice.Notice{Title: "Draw offered", Text: "Your offer stands until your opponent has played his next turn."}, nil
}

var errNoOffer = errors.New(`no offer of a draw stands; "offer draw" makes one`)

func (s *sitting) acceptDraw(st *seat, _ string) (notice.Notice, error) {
	if !s.Opponent(st).OffersDraw {
		return notice.Notice{}, errNoOffer
	}
	return s.conclude("draw", "The players have agreed to a draw.")
}

// decline turns down a draw, or the ruling of a referee who also plays.
func (s *sitting) decline(st *seat, what string) (notice.Notice, error) {
	other := s.Opponent(st)
	if what == "" && !other.OffersDraw || what == "" && s.Consent != nil {
		return s.declineMotion(st)
	}
	if !other.OffersDraw {
		return notice.Notice{}, errNoOffer
	}
	other.OffersDraw = false
	s.letterTo(other).tell(notice.Notice{Title: "The " + st.Title() + " declines a draw"})
	return notice.Notice{Title: "Draw declined"}, nil
}

func (s *sitting) concede(st *seat, _ string) (notice.Notice, error) {
	st.Conceding = true
	return notice.Notice{
		Title: "Do you mean to concede?",
		Text:  `Nothing has happened yet, and nobody has been told. Reply "confirm" to give up the game, or just play on.`,
	}, nil
}

func (s *sitting) confirmConcession(st *seat, _ string) (notice.Notice, error) {
	if !st.Conceding {
		return notice.Notice{}, errors.New(`there is nothing to confirm; to give up the game, send "concede" first`)
	}
	return s.conclude(string(st.Side().Enemy()), "The "+st.Title()+" has conceded.")
}

// claimGame obeys `claim` and `claim staff`.
func (s *sitting) claimGame(st *seat, what string) (n notice.Notice, err error) {
	late := s.Opponent(st)
	what = strings.ToLower(strings.TrimPrefix(what, "the "))
	switch {
	case what != "" && what != "game" && what != theStaff:
		return n, errors.New(howToClaim)
	case late.Missed < missesToClaim:
		return n, fmt.Errorf("a claim needs %d deadlines missed in a row, and your opponent has missed %d", missesToClaim, late.Missed)
	case s.Paused || s.Appealed:
		return n, errors.New("no claim can be made while the game waits for its referee")
	case late.Back.After(s.now):
		return n, fmt.Errorf("your opponent is away until %s", st.When(late.Back))
	}
	why := fmt.Sprintf("The %s has missed %d deadlines in a row, and his opponent has ", late.Title(), late.Missed)
	if what != theStaff {
		return s.conclude(string(st.Side()), why+"claimed the game.")
	}
	n = notice.Notice{Title: "The staff takes over", Text: why + "handed the seat to the staff."}
	if err := s.reseat(late, "", n.Text); err != nil {
		return n, fmt.Errorf("%w: %w", errHalfDone, err)
	}
	s.tellOthers(st, func(*seat) notice.Notice { return n })
	return n, nil
}

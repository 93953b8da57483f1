package play

import (
	"errors"
	"fmt"
	"strings"

	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/table"
)

// endGame ends the game by the players' own act. The result is the winning side's name or "draw".
func endGame(m *Match, result, why string) (notice.Notice, error) {
	if _, err := m.enter(journal.Public{Kind: journal.Edit}, journal.Private{Orders: []string{"end " + result}, Reason: why}); err != nil {
		return notice.Notice{}, err
	}
	m.moved = true
	n := notice.Notice{Text: why}
	for _, st := range m.Audience() {
		m.messageTo(st).tell(n)
	}
	return n, nil
}

func offerDraw(m *Match, st *table.Seat, _ string) (n notice.Notice, err error) {
	switch other := m.Opponent(st); {
	case other.Address == "":
		return n, errors.New(`the staff takes no draw; fight on, "concede", or "appeal" to the referee`)
	case other.OffersDraw:
		return n, errors.New(`your opponent has offered one already; send "accept draw"`)
	case !st.OffersDraw:
		st.OffersDraw = true
		m.messageTo(other).tell(notice.Notice{
			Title: "The " + st.Title() + " offers a draw",
			Text:  `Send "accept draw" to end the game so. The offer lapses when you play your next turn.`,
		})
	}
	return notice.Notice{Title: "Draw offered", Text: "Your offer stands until your opponent has played his next turn."}, nil
}

// turnPlayed ends what stands only until a player's turn has been played, whoever played it.
func turnPlayed(m *Match, st *table.Seat) {
	other := m.Opponent(st)
	// An offer that comes with orders can lapse before he reads of it.
	if msg := m.messages[st.Name]; msg != nil && other.OffersDraw && m.in.Seat != st.Name {
		msg.tell(notice.Notice{Text: "Your turn has been played for you, so the offer of a draw has lapsed. You may offer one yourself."})
	}
	other.OffersDraw, st.Conceding = false, false
}

var errNoOffer = errors.New(`no offer of a draw stands; "offer draw" makes one`)

func acceptDraw(m *Match, st *table.Seat, _ string) (notice.Notice, error) {
	if !m.Opponent(st).OffersDraw {
		return notice.Notice{}, errNoOffer
	}
	return endGame(m, "draw", "The players have agreed to a draw.")
}

// decline turns down a draw, or the rulings of a referee who also plays.
func decline(m *Match, st *table.Seat, what string) (notice.Notice, error) {
	other := m.Opponent(st)
	if what == "" && !other.OffersDraw || what == "" && m.Consent != nil {
		return declineConsent(m, st)
	}
	if !other.OffersDraw {
		return notice.Notice{}, errNoOffer
	}
	other.OffersDraw = false
	m.messageTo(other).tell(notice.Notice{Title: "The " + st.Title() + " declines a draw"})
	return notice.Notice{Title: "Draw declined"}, nil
}

// concede only asks the player to confirm, so that a stray line cannot lose him the game.
//
//nolint:unparam // Every handler in seatCommands has this signature.
func concede(_ *Match, st *table.Seat, _ string) (notice.Notice, error) {
	st.Conceding = true
	return notice.Notice{
		Title: "Do you mean to concede?",
		Text:  `Nothing has happened yet, and nobody has been told. Send "confirm" to give up the game, or just play on.`,
	}, nil
}

func confirmConcession(m *Match, st *table.Seat, _ string) (notice.Notice, error) {
	if !st.Conceding {
		return notice.Notice{}, errors.New(`there is nothing to confirm; to give up the game, send "concede" first`)
	}
	return endGame(m, string(st.Side().Enemy()), "The "+st.Title()+" has conceded.")
}

// claimGame obeys `claim` and `claim staff`.
func claimGame(m *Match, st *table.Seat, what string) (n notice.Notice, err error) {
	late := m.Opponent(st)
	what = strings.ToLower(strings.TrimPrefix(what, "the "))
	switch {
	case what != "" && what != "game" && what != table.Staff:
		return n, errors.New(howToClaim)
	case late.Missed < missesToClaim:
		return n, fmt.Errorf("a claim needs %d deadlines missed in a row, and your opponent has missed %d", missesToClaim, late.Missed)
	case m.Prompt(st) != nil:
		return n, errors.New("only a player who owes nothing may claim; send your own answer first, and then claim")
	case late.Delivery.Stopped:
		return n, fmt.Errorf("your opponent's prompt has bounced, and his clock stands still until %s at most", st.When(late.Delivery.Until))
	case m.Paused || m.Appealed || late.Excused:
		return n, errors.New("no claim can be made while the game waits for its referee")
	case late.Back.After(m.Now):
		return n, fmt.Errorf("your opponent is away until %s", st.When(late.Back))
	}
	why := fmt.Sprintf("The %s has missed %d deadlines in a row, and his opponent has ", late.Title(), late.Missed)
	if what != table.Staff {
		return endGame(m, string(st.Side()), why+"claimed the game.")
	}
	n = notice.Notice{Title: "The staff takes over", Text: why + "handed the seat to the staff."}
	if err := reseat(m, late, "", n.Text); err != nil {
		return n, fmt.Errorf("%w: %w", errHalfDone, err)
	}
	m.tellOthers(st, func(*table.Seat) notice.Notice { return n })
	return n, nil
}

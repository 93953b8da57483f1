package play

import (
	"errors"

	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/table"
	"adjutant/mailer/mailaddr"
	"adjutant/rules"
)

// appeal passes a player's words to the referee alone, and stops the clocks until he answers.
func appeal(m *Match, st *table.Seat, words string) (n notice.Notice, err error) {
	referee, turn := m.Seat(rules.Referee), m.Game.View(rules.Observer, nil).Turn
	switch {
	case words == "":
		return n, errors.New("write appeal, and then what the referee should look at")
	case referee == nil || referee.Invited:
		return n, errors.New("nobody sits in the referee's seat; write to the host of the game")
	case st.Appealed == turn && !m.appealing:
		return n, errors.New("you have appealed once this turn, and may not again before the next")
	}
	// Further lines of the same mail belong to the same appeal.
	st.Appealed, m.Appealed, m.appealing = turn, true, true
	title := "The " + st.Title() + " appeals"
	m.messageTo(referee).tell(notice.Notice{Title: title, Text: "No deadline runs until you answer. Any ruling does that; " +
		`to let things stand, reply "resume because" and your reason. His words:`})
	m.messageTo(referee).tell(notice.Notice{Quote: words})
	if other := m.Opponent(st); other.Address != "" && !mailaddr.Same(other.Address, referee.Address) {
		m.messageTo(other).tell(notice.Notice{Title: title, Text: "No deadline runs until the referee answers. Play may go on."})
	}
	return notice.Notice{Title: "Your appeal has gone to the referee", Text: "No deadline runs until he answers. Play may go on."}, nil
}

// closeAppeal ends an open appeal. Any ruling that makes an entry is the answer to it.
func closeAppeal(m *Match) {
	if !m.Appealed {
		return
	}
	m.Appealed = false
	for _, st := range m.People() {
		if st.Plays() {
			m.messageTo(st).tell(notice.Notice{Text: "That is the referee's answer to the appeal."})
		}
	}
}

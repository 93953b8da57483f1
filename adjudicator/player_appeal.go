package adjudicator

import (
	"errors"

	"adjutant/adjudicator/internal/notice"
	"adjutant/rules"
)

// appeal passes a player's words to the referee alone, and stops the clocks until he answers.
func (s *sitting) appeal(st *seat, words string) (n notice.Notice, err error) {
	referee, turn := s.Seat(rules.Referee), s.game.View(rules.Observer, nil).Turn
	switch {
	case words == "":
		return n, errors.New("write appeal, and then what the referee should look at")
	case referee == nil || referee.Invited:
		return n, errors.New("nobody sits in the referee's seat; write to the host of the game")
	case st.Appealed == turn && !s.appealing:
		return n, errors.New("you have appealed once this turn, and may not again before the next")
	}
	// Further lines of the same mail belong to the same appeal.
	st.Appealed, s.Appealed, s.appealing = turn, true, true
	title := "The " + st.Title() + " appeals"
	s.letterTo(referee).tell(notice.Notice{Title: title, Text: "No deadline runs until you answer. Any ruling does that; " +
		`to let things stand, reply "resume because" and your reason. His words:`})
	s.letterTo(referee).tell(notice.Notice{Quote: words})
	if other := s.Opponent(st); other.Address != "" && other.Address != referee.Address {
		s.letterTo(other).tell(notice.Notice{Title: title, Text: "No deadline runs until the referee answers. Play may go on."})
	}
	return notice.Notice{Title: "Your appeal has gone to the referee", Text: "No deadline runs until he answers. Play may go on."}, nil
}

// closeAppeal follows any ruling that has made an entry.
func (s *sitting) closeAppeal() {
	if !s.Appealed {
		return
	}
	s.Appealed = false
	for _, st := range s.People() {
		if st.Plays() {
			s.letterTo(st).tell(notice.Notice{Text: "That is the referee's answer to the appeal."})
		}
	}
}

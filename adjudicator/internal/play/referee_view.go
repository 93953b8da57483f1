package play

import (
	"fmt"
	"slices"

	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/table"
	"adjutant/mailer/mailaddr"
	"adjutant/rules"
)

// A refereeOnArrival is who the referee was when the game was loaded. What he is shown in answer
// to one input depends on that, and not on how the input's own commands leave the seats.
type refereeOnArrival struct {
	address string
	view    rules.Viewer // his side, if he also plays
	opposed bool         // he plays against a person
}

func refereeOf(t *table.Table) refereeOnArrival {
	st := t.Seat(rules.Referee)
	if st == nil {
		return refereeOnArrival{view: rules.Referee}
	}
	return refereeOnArrival{st.Address, t.Viewer(st), t.Consenter() != nil}
}

// sameReferee reports whether a seat is the referee's, and has not changed hands since the game was loaded.
func sameReferee(m *Match, st *table.Seat) bool {
	return st.Referees() && mailaddr.Same(st.Address, m.referee.address)
}

// viewOf says whose view a seat's message shows.
func viewOf(m *Match, st *table.Seat) rules.Viewer {
	if sameReferee(m, st) && m.referee.view != rules.Referee {
		return m.referee.view
	}
	return m.Viewer(st)
}

// refereesView returns what the writer of the commands may see. The host sees everything.
func refereesView(m *Match) rules.Viewer {
	if m.in.Seat == "" {
		return rules.Referee
	}
	return m.referee.view
}

// answerReferee tells the referee what came of a command. If he has just given his seat away it tells
// nobody, because the new holder may be a player, and the answer or the command itself may hold a secret.
func answerReferee(m *Match, n notice.Notice) {
	if st := m.Seat(rules.Referee); sameReferee(m, st) {
		m.messageTo(st).tell(n)
	}
}

// showsRefereeAll reports whether a referee who played against a person has, by this input, left the referee's seat with both sides' secrets in view.
func showsRefereeAll(m *Match) bool {
	return m.referee.opposed && m.Viewer(m.Seat(rules.Referee)) == rules.Referee
}

// noteRetirement remembers a referee who has stopped playing, and so sees his former opponent's secrets from now on.
func noteRetirement(m *Match) {
	if showsRefereeAll(m) && sameReferee(m, m.Seat(rules.Referee)) && !hasRetired(m, m.referee.address) {
		m.Retired = append(m.Retired, m.referee.address)
	}
}

func hasRetired(m *Match, address string) bool {
	return slices.ContainsFunc(m.Retired, func(retired string) bool { return mailaddr.Same(retired, address) })
}

// mayTakeSide keeps a referee from leaving his side, looking at the enemy's secrets and coming back.
func mayTakeSide(m *Match, address string) error {
	if m.in.Seat != "" && hasRetired(m, address) {
		return fmt.Errorf("%s has left a side of this game and has since been shown both sides' secrets, so only the host's command line can give him a side again", address)
	}
	return nil
}

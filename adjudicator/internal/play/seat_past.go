package play

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"adjutant/adjudicator/internal/command"
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/table"
	"adjutant/rules"
)

// mostPast is how many earlier turns one mail may ask for.
const mostPast = 3

// A Past is an earlier turn that a message shows.
type Past struct {
	Turn   int
	Report bool        // its events are to be told; otherwise only the map is wanted
	View   *rules.View // as History gives it
}

// askPast answers `map turn N` and `report turn N`.
func askPast(m *Match, st *table.Seat, q command.Line) error {
	turn, err := strconv.Atoi(q.Turn)
	if err != nil {
		return fmt.Errorf(`give the turn's number in figures, as in "%s turn 1"`, q.Verb)
	}
	if err := hasTurn(m, turn); err != nil {
		return err
	}
	msg := m.messageTo(st)
	i := slices.IndexFunc(msg.Past, func(p Past) bool { return p.Turn == turn })
	if i < 0 && len(msg.Past) == mostPast {
		return fmt.Errorf("one mail can show %d turns; ask for this one in another", mostPast)
	} else if i < 0 {
		i, msg.Past = len(msg.Past), append(msg.Past, Past{Turn: turn})
	}
	msg.Past[i].Report = msg.Past[i].Report || q.Verb == "report"
	return nil
}

// recallPast makes the views of a message's earlier turns. It runs once all the input's
// lines have been obeyed, since they may roll the game back or change whose view the reader has.
func recallPast(m *Match, st *table.Seat, msg *Message) error {
	asked := msg.Past
	msg.Past = nil
	for _, p := range asked {
		switch view, err := History(m, st, p.Turn); {
		case errors.Is(err, ErrNoTurn):
			msg.tell(notice.Notice{Text: fmt.Sprintf("Turn %d has been undone.", p.Turn), Alert: true})
		case err != nil:
			return err
		default:
			msg.Past = append(msg.Past, Past{p.Turn, p.Report, &view})
		}
	}
	return nil
}

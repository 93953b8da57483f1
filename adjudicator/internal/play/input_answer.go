package play

import (
	"fmt"

	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/table"
	"adjutant/rules"
)

// An Answer is what became of an input, for a writer who waits for it at his page.
type Answer struct {
	Refused bool
	Verdict rules.Verdict
	Notices []notice.Notice
	Plan    *rules.Plan // without its verdict; only Try gives one, and only to a player
}

// answerTo returns the answer to the input so far. It is given even if the writer has had too many refusals by mail.
func answerTo(m *Match, st *table.Seat) Answer {
	msg := m.messages[st.Name]
	if msg == nil { // He has changed something and is not told, or else he has changed nothing too often.
		return Answer{Refused: len(m.effects.Entries)+len(m.effects.Plain)+len(m.messages) == 0}
	}
	a := Answer{Refused: msg.Kind == notice.KindRefusal, Notices: msg.Notices}
	if msg.Verdict != nil {
		a.Verdict, a.Refused = *msg.Verdict, a.Refused || msg.Verdict.Err() != nil
	}
	return a
}

// A trial is an input that is only tried.
type trial struct {
	piece string
	plan  *rules.Plan
}

// Try reads a seat's lines as Submit does, but stops short of all that would roll a die or end the game. The answer
// has the next steps of the named piece, if any. The match must be a private copy, and is of no further use.
func Try(m *Match, in Input, piece string) (Answer, error) {
	st := m.Seat(in.Seat)
	if st == nil {
		return Answer{}, fmt.Errorf("%s has no seat named %q", m.Setup.Game, in.Seat)
	}
	in.trial, st.Day = &trial{piece: piece}, "" // The day's refusals limit mails, and this sends none.
	m.in = in
	err := readInput(m, st)
	a := answerTo(m, st)
	a.Refused, a.Plan = a.Refused && m.messages[st.Name] != nil, in.trial.plan
	return a, err
}

// checkOrPlan checks a player's own orders. For Try it makes their plan too, from the same dry run.
func checkOrPlan(m *Match, st *table.Seat, lines []string) (verdict rules.Verdict) {
	t := m.in.trial
	if t == nil {
		return m.Check(st.Name, lines)
	}
	t.plan = new(m.Game.Plan(st.Side(), lines, t.piece))
	verdict, t.plan.Verdict = t.plan.Verdict, rules.Verdict{}
	return verdict
}

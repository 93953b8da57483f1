package adjudicator

import (
	"cmp"
	"slices"

	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/report"
	"adjutant/rules"
)

// A letter gathers all that one seat is to be told by a sitting, so that it gets one mail.
type letter struct {
	kind       notice.Kind // set only for a check or a refusal
	report     bool        // it tells of an exchange, or carries a prompt
	position   bool        // it shows the map and the roster
	opening    bool
	pad        bool // the order pad has been asked for
	table      bool // it tells how things stand off the map
	invitation bool
	partly     bool        // something that its reader asked for has been done, whatever becomes of his orders
	preview    *rules.Game // shown in the place of the game, by the referee's check
	notices    []notice.Notice
	verdict    *rules.Verdict
	viewed     bool // its contents want a view, with these events
	events     []rules.Event
	closeUps   []rules.Rect
}

// letterTo returns the seat's letter, beginning one if need be.
func (s *sitting) letterTo(st *seat) *letter {
	if s.letters[st.Name] == nil {
		s.letters[st.Name] = &letter{}
	}
	return s.letters[st.Name]
}

func (l *letter) tell(n notice.Notice) {
	// A mail that asks for the same help a thousand times gets it once.
	if !slices.ContainsFunc(l.notices, func(o notice.Notice) bool {
		return o.Title == n.Title && o.Text == n.Text && o.Quote == n.Quote && slices.Equal(o.Lines, n.Lines)
	}) {
		l.notices = append(l.notices, n)
	}
}

// contents works out what a letter says, all but its view and its pictures.
func (s *sitting) contents(st *seat, l *letter) (report.Mail, error) {
	m := report.Mail{
		Kind: l.kind, Game: s.Setup.Game, Seat: st.Role(), Ticket: st.Ticket, Signing: s.SigningOf(st),
		Position: l.position, Deadline: s.Due(st), Zone: st.Location(), Paused: s.Paused, Notices: l.notices, Verdict: l.verdict,
		Partly: l.partly, Opening: l.opening, Newcomer: st.Since > 0, TestGame: s.Setup.Test, SeedHash: journal.Sum([]byte(s.Tip.Seed())),
		Entry: s.Tip.Last(), Head: s.Tip.Head,
	}
	for _, d := range st.Draft {
		m.Draft = append(m.Draft, d.Text)
	}
	if s.game == nil || st.Invited {
		m.Kind = cmp.Or(l.kind, notice.KindNotice)
		return m, nil
	}
	if l.table {
		m.Notices = append(m.Notices, s.Summary(st, s.now, s.over()))
	}
	var events []rules.Event
	switch {
	case l.kind == "":
		var err error
		if events, err = s.eventsFrom(st.Told); err != nil {
			return m, err
		}
		if l.report {
			st.Reported = st.Told
		}
		st.Told = s.Tip.Entries
	case l.verdict != nil:
		events = l.verdict.Preview
	}
	l.viewed, l.events = true, events
	m.Prompt = s.prompt(st)
	switch {
	case l.kind != "":
	case !l.report:
		m.Kind = notice.KindNotice
	case s.over():
		m.Kind, m.Seed = notice.KindFinal, s.Tip.Seed()
	case m.Prompt != nil:
		m.Kind = notice.Kind(m.Prompt.Kind)
	default:
		m.Kind = notice.KindResult
	}
	return m, nil
}

// tellOthers gives a notice to the players and the referee, all but one person.
func (s *sitting) tellOthers(but *seat, notice func(reader *seat) notice.Notice) {
	for _, st := range s.Audience() {
		if st != but && st.Role() != rules.Observer {
			s.letterTo(st).tell(notice(st))
		}
	}
}

package adjudicator

import (
	"cmp"
	"fmt"
	"strings"

	"adjutant/adjudicator/internal/deadline"
	"adjutant/adjudicator/internal/report"
	"adjutant/rules"
)

// table lists who sits where.
func (r *record) table() []string {
	var lines []string
	for _, st := range r.Seats {
		line := fmt.Sprintf("%-12s %s", st.role(), cmp.Or(st.Address, "the staff"))
		if st.Key != nil {
			line += " (OpenPGP)"
		}
		if st.Invited {
			line += " (invited)"
		}
		lines = append(lines, line)
	}
	return lines
}

// remarks are what everyone should know about the referee's seat.
func (r *record) remarks() (remarks []string) {
	referee := r.seat(rules.Referee)
	if referee == nil {
		return []string{"The game has no referee's seat: only its host can overrule it."}
	}
	if side := r.viewer(referee); side != rules.Referee {
		remark := fmt.Sprintf("The referee also plays the %s side, and is shown only what that side sees.", rules.Side(side).Title())
		if r.consenter() != nil {
			remark += ` His rulings by mail wait for his opponent's "agree".`
		}
		remarks = append(remarks, remark)
	}
	if r.Signing == byPGP && referee.Key == nil {
		remarks = append(remarks, "The referee has no OpenPGP key, so he can give commands only on the host's command line.")
	}
	return remarks
}

// atTheTable tells a reader how things stand off the map.
func (s *sitting) atTheTable(reader *seat) report.Notice {
	text := s.remarks()
	add := func(when bool, format string, args ...any) {
		if when && !s.over() {
			text = append(text, fmt.Sprintf(format, args...))
		}
	}
	timed := s.Terms.Allowed > 0
	add(timed, "%s", s.Terms)
	add(timed && reader.Zone == "" && reader.plays(), `To have times in your own zone, send a line such as "zone America/Chicago".`)
	add(timed && s.awaitsPlayer(), "No deadline runs until both players have joined.")
	add(s.Appealed, "An appeal waits for the referee, and no deadline runs.")
	for _, st := range s.players() {
		add(st.Back.After(s.now), "The %s is away until %s.", st.title(), reader.when(st.Back))
		add(st.Away > 0, "The %s has %s of leave left.", st.title(), deadline.Spell(s.Terms.Leave-st.Away))
		add(st.Missed > 0, "Deadlines missed in a row by the %s: %d.", st.title(), st.Missed)
		add(st.Offers && reader.role() != rules.Observer, "The %s offers a draw.", st.title())
	}
	add(s.Motion != nil && reader.role() != rules.Observer, "A ruling waits for the consent of the referee's opponent.")
	return report.Notice{Title: "At the table", Text: strings.Join(text, "\n"), Lines: s.table()}
}

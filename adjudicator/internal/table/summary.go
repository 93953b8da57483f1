package table

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"adjutant/adjudicator/internal/deadline"
	"adjutant/adjudicator/internal/notice"
	"adjutant/rules"
)

// Seating lists who holds each seat.
func (t *Table) Seating() []string {
	var lines []string
	for _, st := range t.Seats {
		line := fmt.Sprintf("%-12s %s", st.Role(), cmp.Or(st.Address, "the staff"))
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

// Remarks returns what everyone should know about the referee's seat.
func (t *Table) Remarks() (remarks []string) {
	referee := t.Seat(rules.Referee)
	if referee == nil {
		return []string{"The game has no referee's seat: only its host can overrule it."}
	}
	if side := t.Viewer(referee); side != rules.Referee {
		remark := fmt.Sprintf("The referee also plays the %s side, and is shown only what that side sees.", rules.Side(side).Title())
		if t.Consenter() != nil {
			remark += ` His rulings by mail wait for his opponent's "agree".`
		}
		remarks = append(remarks, remark)
	}
	if t.Signing == ByPGP && referee.Key == nil {
		remarks = append(remarks, "The referee has no OpenPGP key, so he can give commands only on the host's command line.")
	}
	return remarks
}

// Summary tells a reader how things stand off the map. For a game that is over it gives only the seats.
func (t *Table) Summary(reader *Seat, now time.Time, over bool) notice.Notice {
	text := t.Remarks()
	add := func(when bool, format string, args ...any) {
		if when && !over {
			text = append(text, fmt.Sprintf(format, args...))
		}
	}
	timed := t.Terms.Allowed > 0
	add(timed, "%s", t.Terms)
	add(timed && reader.Zone == "" && reader.Plays(), `To have times in your own zone, send a line such as "zone America/Chicago".`)
	add(timed && t.AwaitsPlayer(), "No deadline runs until both players have joined.")
	add(t.Appealed, "An appeal waits for the referee, and no deadline runs.")
	for _, st := range t.Players() {
		add(st.Back.After(now), "The %s is away until %s.", st.Title(), reader.When(st.Back))
		add(st.Away > 0, "The %s has %s of leave left.", st.Title(), deadline.Spell(t.Terms.Leave-st.Away))
		add(st.Missed > 0, "Deadlines missed in a row by the %s: %d.", st.Title(), st.Missed)
		add(st.OffersDraw && reader.Role() != rules.Observer, "The %s offers a draw.", st.Title())
	}
	add(t.Consent != nil && reader.Role() != rules.Observer, "A ruling waits for the consent of the referee's opponent.")
	return notice.Notice{Title: "At the table", Text: strings.Join(text, "\n"), Lines: t.Seating()}
}

package adjudicator

import (
	"fmt"
	"strings"

	"adjutant/adjudicator/internal/report"
	"adjutant/rules"
)

// resend mails a seat its latest report again, under the same ticket.
func (s *sitting) resend(r ruling) ([]string, error) {
	name := rules.Viewer(strings.ToLower(r.rest))
	if side, ok := sideNamed(r.rest); ok {
		name = rules.Viewer(side)
	}
	st := s.Seat(name)
	if st == nil || st.Address == "" || !st.Plays() && !st.Referees() {
		var names []string
		for _, st := range s.People() {
			if st.Role() != rules.Observer {
				names = append(names, string(st.Name))
			}
		}
		return nil, fmt.Errorf("name a seat that gets mail: %s", strings.Join(names, " or "))
	}
	if st.Invited {
		return nil, fmt.Errorf(`%s has had his one invitation, and has not joined; "replace %s ADDR" seats somebody at once`, st.Address, st.Name)
	}
	s.repeat(st, "The referee has had this report sent again.")
	return []string{fmt.Sprintf("The %s's report goes to %s again.", st.Title(), st.Address)}, nil
}

func (s *sitting) repeat(st *seat, why string) {
	l := s.letterTo(st)
	l.report, l.opening, st.Told = true, st.Reported == 0, st.Reported
	l.tell(report.Notice{Text: why})
}

package play

import (
	"errors"
	"fmt"
	"strings"

	"adjutant/adjudicator/internal/command"
	"adjutant/rules"
)

// resend sends a seat its latest report again, under the same ticket.
func resend(m *Match, r command.Ruling) ([]string, error) {
	name := rules.Viewer(strings.ToLower(r.Rest))
	if side, ok := command.Side(r.Rest); ok {
		name = rules.Viewer(side)
	}
	st := m.Seat(name)
	if st == nil || st.Address == "" || !st.Plays() && !st.Referees() {
		var names []string
		for _, st := range m.People() {
			if st.Role() != rules.Observer {
				names = append(names, string(st.Name))
			}
		}
		return nil, fmt.Errorf("name a seat that gets mail: %s", strings.Join(names, " or "))
	}
	if st.Invited {
		return nil, fmt.Errorf(`%s has had his one invitation, and has not joined; "replace %s ADDR" seats somebody at once`, st.Address, st.Name)
	}
	repeatReport(m, st, "The referee has had this report sent again.")
	return []string{fmt.Sprintf("The %s's report goes to %s again.", st.Title(), st.Address)}, nil
}

// retryAside asks the caller to handle the mails that were set aside, once this command is stored.
func retryAside(m *Match, r command.Ruling) ([]string, error) {
	switch {
	case r.Rest != "":
		return nil, errors.New("retry takes nothing after it")
	case len(m.Aside) == 0:
		return nil, errors.New("no mail of this game has been set aside")
	}
	m.effects.RetryAside = true
	return []string{fmt.Sprintf("Mails set aside, now tried again: %d.", len(m.Aside))}, nil
}

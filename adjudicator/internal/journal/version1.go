package journal

import (
	"strings"

	"adjutant/rules"
)

// fillInVersion1 gives events of rules version 1 the fields that they were stored without.
// It may go by their wording, since those texts can no longer change.
func fillInVersion1(events []rules.Event) {
	for i, e := range events {
		switch label, _, labelled := strings.Cut(e.Text, ": "); {
		case e.Kind == rules.EventLeader:
			events[i].Routine = strings.HasSuffix(e.Text, " is unhurt.") || strings.Contains(e.Text, " rides to ")
		case e.Kind == rules.EventMove && len(e.Units) > 0:
			events[i].Routine = strings.HasPrefix(e.Text, e.Units[0]+" ") && strings.Contains(e.Text, " moves ")
		case (e.Kind == rules.EventOrder || e.Kind == rules.EventDecision) && len(e.Dice) == 0 && labelled:
			events[i].Label = label
		}
	}
}

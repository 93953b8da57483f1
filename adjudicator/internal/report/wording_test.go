package report

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"adjutant/rules"
	"adjutant/scenarios"
)

// reworded returns the events in capitals, which no search for a phrase would find.
// A leading name or label and the rule's id are kept, since a report avoids printing those twice.
func reworded(events []rules.Event) []rules.Event {
	events = slices.Clone(events)
	for i, e := range events {
		kept := e.Label
		if kept == "" && len(e.Units) > 0 && strings.HasPrefix(e.Text, e.Units[0]) {
			kept = e.Units[0]
		}
		events[i].Text = kept + strings.ReplaceAll(strings.ToUpper(strings.TrimPrefix(e.Text, kept)), strings.ToUpper(e.Rule), e.Rule)
	}
	return events
}

func TestRewordingEventsChangesOnlyTheirWords(t *testing.T) {
	t.Parallel()
	for id, options := range map[string][]string{"mcphersons-ridge": {"fog"}, "round-top": nil, "states-july-1": nil, "thunder-1": nil} {
		t.Run(id, func(t *testing.T) {
			t.Parallel()
			d := dice{rand.New(rand.NewPCG(1, 2))}
			g, _, err := must(rules.Open(scenarios.FS(), id)).Start(options, d)
			if err != nil {
				t.Fatal(err)
			}
			var routine, labelled bool
			for step := 0; step < 12 && g.Outcome() == nil; step++ {
				events := must(g.Apply(g.Waiting()[0].Side, []string{"auto"}, d))
				for _, e := range events {
					routine, labelled = routine || e.Routine, labelled || e.Label != ""
				}
				for _, seat := range []rules.Viewer{rules.Viewer(union), rules.Referee} {
					subject, text, _ := Render(reportOn(g, seat, events))
					otherSubject, otherText, _ := Render(reportOn(g, seat, reworded(events)))
					if !strings.EqualFold(subject+text, otherSubject+otherText) {
						t.Fatalf("step %d for %s: the report\n%s\n%s\nbecomes\n%s\n%s", step, seat, subject, text, otherSubject, otherText)
					}
				}
			}
			if !routine || !labelled {
				t.Errorf("the game tests too little: routine events %v, labelled events %v", routine, labelled)
			}
		})
	}
}

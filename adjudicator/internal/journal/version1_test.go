package journal

import "testing"

// The texts are as rules version 1 wrote them.
func TestEventsOfVersion1GetTheirFields(t *testing.T) {
	for _, c := range []struct {
		rules, stored, label string
		routine              bool
	}{
		{"1", `"kind":"move","units":["Archer"],"text":"Archer forms line and moves to A15.19."`, "", true},
		{"1", `"kind":"move","units":["Archer"],"text":"Archer comes into sight at A15.19."`, "", false},
		{"1", `"kind":"leader","text":"Heth is unhurt.","dice":[3]`, "", true},
		{"1", `"kind":"leader","text":"Heth rides to Davis."`, "", true},
		{"1", `"kind":"leader","text":"Heth falls, and a replacement takes over his command.","dice":[9]`, "", false},
		{"1", `"kind":"order","text":"Staff: Archer move A15.19."`, "Staff", false},
		{"1", `"kind":"decision","text":"Standing order: Gamble retreat."`, "Standing order", false},
		{"1", `"kind":"order","text":"Order 2 reaches Hill, who accepts it: attack Gamble.","dice":[4,4]`, "", false},
		{"2", `"kind":"leader","text":"Heth is unhurt."`, "", false},
		{"2", `"kind":"order","text":"Staff: Archer hold."`, "", false},
	} {
		e := Entry{Public: Public{Rules: c.rules}, Private: &Private{Events: []byte("[{" + c.stored + "}]")}}
		events, err := e.Events()
		if err != nil || events[0].Label != c.label || events[0].Routine != c.routine {
			t.Errorf("version %s, %s: got %+v (%v), want label %q and routine %v", c.rules, c.stored, events, err, c.label, c.routine)
		}
	}
}

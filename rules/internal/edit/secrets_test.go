package edit_test

import (
	"encoding/json"
	"slices"
	"testing"

	"adjutant/rules"
)

// Thunder keeps strengths, stragglers and morale secret (C-9.0a). Each case plays two games that
// differ only in such secrets: Cutler's starting strength, and what the edit sets. The enemy and an
// observer must be shown exactly the same in both, while the owner and the referee are told which it is.
func TestNoEditShowsASecretToTheEnemy(t *testing.T) {
	const restore = "set Cutler strength 0; restore Cutler at A6.08"
	for _, c := range []struct {
		one, other string
		secret     bool // the edits' own events hold a secret
	}{
		{restore, restore, true},
		{"set Cutler strength 19", "set Cutler strength 3", true},
		{"set Cutler stragglers 2", "set Cutler stragglers 9", true},
		{"set Cutler shaken", "set Cutler disorganized", true},
		{"set Cutler blood-lust", "set Cutler shaken off", true},
		{"set Cutler low-ammo", "set Cutler strength 9", true},
		{"set Cutler strength 0", "set Cutler strength 0", false},
		{"set Cutler at A6.08", "set Cutler at A6.08", false},
		{"set Cutler column", "set Cutler column", false},
		{"set Cutler routed", "set Cutler routed", false},
		{"set Cutler paroled", "set Cutler paroled", false},
		{"remove Cutler", "remove Cutler", false},
		{"remove Cutler; restore Cutler at A6.08", "remove Cutler; restore Cutler at A6.08", false},
	} {
		t.Run(c.one, func(t *testing.T) {
			one, other := start(t, "thunder", 17), start(t, "thunder", 13)
			oneEvents, otherEvents := edit(t, one, c.one), edit(t, other, c.other)
			for viewer, knows := range map[rules.Viewer]bool{"union": true, rules.Referee: true, "confederate": false, rules.Observer: false} {
				a, b := one.View(viewer, oneEvents), other.View(viewer, otherEvents)
				if len(a.Events) != 1 {
					t.Errorf("%s is told %+v, want one event", viewer, a.Events)
				}
				if !knows && !same(t, a, b) {
					t.Errorf("%s can tell the games apart:\n%+v %+v\n%+v %+v", viewer, a.Events, cutlerIn(a), b.Events, cutlerIn(b))
				}
				if knows && same(t, a.Events, b.Events) == c.secret {
					t.Errorf("%s is told %+v and %+v; they should differ: %v", viewer, a.Events, b.Events, c.secret)
				}
			}
		})
	}
}

func TestTheEnemySeesWhereAnEliminatedUnitIsRestored(t *testing.T) {
	g := start(t, "thunder", 17)
	events := edit(t, g, "set Cutler strength 0; restore Cutler at A6.08")
	for viewer, strength := range map[rules.Viewer]int{"union": 17, "confederate": 0, rules.Observer: 0} {
		v := g.View(viewer, events)
		if u := cutlerIn(v); u.At != "A6.08" || u.Strength != strength || len(v.Events) != 1 || v.Events[0].To != "A6.08" {
			t.Errorf("%s sees %+v, and is told %+v", viewer, u, v.Events)
		}
	}
}

func same(t *testing.T, a, b any) bool {
	t.Helper()
	one, err := json.Marshal(a)
	other, otherErr := json.Marshal(b)
	if err != nil || otherErr != nil {
		t.Fatal(err, otherErr)
	}
	return slices.Equal(one, other)
}

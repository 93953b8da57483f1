package turn_test

import (
	"slices"
	"strings"
	"testing"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/turn"
)

func TestSwitchHoldsOptionsToTheirNeedsAndConflicts(t *testing.T) {
	const refused = "refused"
	r := toyRules(t)
	for _, c := range []struct{ on, changes, want string }{
		{"", "recon FOG=on", "fog recon"},
		{"fog", "balloon fog=off", "balloon"},
		{"fog", "fog", "fog"},
		{"", "recon", refused},
		{"fog recon", "fog=off", refused},
		{"fog", "balloon", refused},
		{"balloon", "fog", refused},
		{"", "rain", refused},
		{"", "fog=thick", refused},
	} {
		on, err := r.Switch(strings.Fields(c.on), strings.Fields(c.changes))
		if err != nil {
			on = []string{refused}
		}
		if !slices.Equal(on, strings.Fields(c.want)) {
			t.Errorf("%q with %q gives %v (%v), want %s", c.on, c.changes, on, err, c.want)
		}
	}
}

func TestOnlyTheHooksOfOptionsThatAreOnRun(t *testing.T) {
	g, _ := start(t)
	for _, o := range g.Allowed {
		o.MayFire = func(*turn.Game, *army.Unit, *army.Unit) *core.Refusal { return core.Refuse(o.Name, "no") }
	}
	for on, want := range map[string]string{"": "", "balloon": "balloon", "recon fog": "fog"} {
		g.SetOptions(strings.Fields(on))
		var got string
		if why := g.House.MayFire(g, g.Named("Gamble"), g.Named("Archer")); why != nil {
			got = why.Rule
		}
		if got != want {
			t.Errorf("with %q on, %q refuses, want %q", on, got, want)
		}
	}
}

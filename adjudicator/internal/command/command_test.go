package command

import (
	"fmt"
	"strings"
	"testing"

	"adjutant/rules"
)

const player = rules.Viewer(rules.Union)

func TestRead(t *testing.T) {
	for line, want := range map[string]Line{
		"Status":                {Kind: Query, Verb: "status"},
		"- map Herr Ridge":      {Kind: Query, Verb: "map", Rest: "Herr Ridge"},
		"rule B-9.14":           {Kind: Query, Verb: "rule", Rest: "B-9.14"},
		"CHECK.":                {Kind: Check, Verb: "check"},
		"go!":                   {Kind: Go, Verb: "go"},
		"clear Archer":          {Kind: Clear, Verb: "clear", Rest: "Archer"},
		"say Good luck!":        {Kind: Say, Verb: "say", Rest: "Good luck!"},
		"appeal Is that so?":    {Kind: Seat, Verb: "appeal", Rest: "Is that so?"},
		"away 5 days":           {Kind: Seat, Verb: "away", Rest: "5 days"},
		"zone America/New_York": {Kind: Seat, Verb: "zone", Rest: "America/New_York", AnySeat: true},
		"I accept your draw":    {Kind: Seat, Verb: "accept", Rest: "your draw", Alone: true},
	} {
		if got := Read(line, player); got != want {
			t.Errorf("%q is %+v, want %+v", line, got, want)
		}
	}
	for _, line := range []string{"Archer move A13.19", "Go west", "Check out my blog", "Accept my thanks", "Clear skies over here today", "Rule one is this", "say", ""} {
		if got := Read(line, player); got.Kind != Other {
			t.Errorf("%q is %+v", line, got)
		}
	}
	if Read("concede", rules.Referee).Kind != Other || Read("zone UTC", rules.Observer).Kind != Seat {
		t.Error("only a player may concede, and anybody may choose a zone")
	}
}

func TestReadRuling(t *testing.T) {
	for line, want := range map[string][3]string{
		"Set Gamble at A17.18, because I misread it.": {"set", "Gamble at A17.18", "I misread it"},
		"pause because: holidays":                     {"pause", "", "holidays"},
		"announce Late, because of snow.":             {"announce", "Late, because of snow.", ""},
	} {
		if r := ReadRuling(line); [3]string{r.Verb, r.Rest, r.Reason} != want {
			t.Errorf("%q is %+v", line, r)
		}
	}
	if rulings, check := ReadRulings([]string{"pause", "check force"}); !check || rulings[1].Verb != "force" {
		t.Errorf("got %v, and check is %v", rulings, check)
	}
}

// The list is that of docs/referee.md, under "A referee who also plays".
func TestWhichRulingsNeedConsent(t *testing.T) {
	for want, lines := range map[bool]string{
		true:  "set A strength 1|remove A|restore A at B|vp union +1|option rbm|end draw|rollback 0|as union pass|force|replace union staff|key union|deadline 6d|deadline -1d|deadline off",
		false: "deadline +2d|deadline 7d|pause|resume|announce Hello|observer add a@example.test|history|show 1|resend union|retry",
	} {
		for line := range strings.SplitSeq(lines, "|") {
			if r := ReadRuling(line); !IsRuling(r.Verb) || r.NeedsConsent() != want {
				t.Errorf("%q: want consent to be %v", line, want)
			}
		}
	}
}

//nolint:misspell // The typos are what it tests.
func TestTypos(t *testing.T) {
	for _, test := range []struct {
		judge func(string) error
		typos map[string]string
	}{
		{PlayersTypo, map[string]string{"chek": "check", "ofer draw": "offer draw", "awya 3d": "away 3d", "Please concede": "concede", "Chuck": "", "Cheers": "", "Please say hello to Ann": ""}},
		{RefereesTypo, map[string]string{"rolback 0": "rollback 0", "sett Gamble routed": "set Gamble routed", "forse": "force", "Sent from my phone": "", "See you": ""}},
	} {
		for line, right := range test.typos {
			if err := test.judge(line); (err != nil) != (right != "") || err != nil && !strings.Contains(err.Error(), fmt.Sprintf("%q", right)) {
				t.Errorf("%q: got %v, want %q", line, err, right)
			}
		}
	}
}

func TestAddress(t *testing.T) {
	const own = "adjutant@example.test"
	for text, want := range map[string]string{
		"Ann Lee <Ann@Example.test>": "ann@example.test", "ann@example.test<mailto:ann@example.test>": "ann@example.test",
		"ann": "", "Adjutant@example.test": "", strings.Repeat("a", 250) + "@example.test": "",
	} {
		if got, err := Address(text, own); got != want || (err != nil) != (want == "") {
			t.Errorf("%.40q is %q: %v", text, got, err)
		}
	}
}

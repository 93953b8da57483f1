package adjudicator

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"adjutant/rules"
	"adjutant/scenarios"
)

// skirmish is a small field with every house rule on. Two lines of Union
// skirmishers face south, and Archer's regiments are four hexes from them.
const skirmish = `title: Skirmish
system: regimental
use: charts/regimental.txt
begins: July 1 9:00am
ends: July 1 12:00pm
first: confederate
[turns]
July 1 9:00am 12:00pm 20
[grid]
columns 1 16
rows 1 20
yards 125
[sheets]
A 1 20 0
[cover]
water A3.19 A3.20 A15.09 A14.08 A16.08
[roads]
pike "The Pike" A7.20 A7.19 A7.18 A7.17 A7.16 A7.15 A7.14 A7.13 A7.12 A7.11 A7.10
[homes]
union north
confederate south
[union]
Gamble brigade  -   B -      -
8IL    cavalry  90  B Gamble -
3IN    cavalry  90  B Gamble -
2WI    infantry 300 A Gamble -
[confederate]
1TN    infantry 300 C - - independent
7TN    infantry 300 C - - independent
1VA    cavalry  300 C - - independent
[set-up]
Gamble A7.09
8IL    A5.08 dismounted
3IN    A9.08 dismounted
2WI    A6.10
1TN    A5.04
7TN    A9.04
1VA    A2.03
`

// newSkirmish holds both sides' fire, so that no die comes before the handshake.
func newSkirmish(t *testing.T, edits ...string) *club {
	t.Helper()
	own, err := rules.Open(scenarios.With(fstest.MapFS{"skirmish.txt": {Data: []byte(skirmish)}}), "skirmish.txt")
	if err != nil {
		t.Fatal(err)
	}
	c := newClub(t, func(s *Settings) { s.Scenario, s.Files = "skirmish.txt", own.Files() })
	for _, edit := range append([]string{holdFire, "as confederate standing fire hold"}, edits...) {
		c.shell(edit)
	}
	return c
}

func TestRetreatBeforeMeleeRoutine(t *testing.T) {
	c := newSkirmish(t)

	// R1: the mover names the skirmishers that he means to melee.
	c.want(c.reply(rebel, "1TN move A5.07, melee 8IL\n7TN move A9.07, melee 3IN"), rebel, "result", union, "question", umpire, "result")
	c.says(union, "1TN in A5.07 is about to melee 8IL in A5.08", "7TN in A9.07 is about to melee 3IN in A9.08", "It would go to A5.10")

	// R2: the defender answers for each of them.
	c.want(c.reply(union, "8IL retreat A5.10"), union, "refusal")
	c.says(union, "3IN has no answer")
	c.want(c.reply(union, "3IN stand"), rebel, "result", union, "turn", umpire, "result")

	// R3: only the one that stood is meleed.
	c.says(rebel, "8IL declines 1TN's melee", "7TN charges 3IN")
	c.hides(rebel, "1TN charges")
	if u := c.unit("8IL"); u.At != "A5.08" || u.Strength != 90 || !slices.Contains(u.State, "withdrawing") {
		t.Errorf("after declining, 8IL is %+v", u)
	}

	// R5: no friend may take either hex that it gives up.
	for _, hex := range []string{"A5.08", "A5.09"} {
		c.want(c.reply(union, "2WI move "+hex), union, "refusal")
		c.says(union, "a skirmisher has given up "+hex, "H-IV.C.R5")
	}

	// R4: it goes two hexes back as its own move begins.
	c.want(c.reply(union, "2WI hold"), union, "result", rebel, "turn", umpire, "result")
	c.says(union, "8IL withdraws to A5.10", "8IL (A5.10): cavalry 90, morale B, dismounted, facing S, SKIRMISHING")
	c.wantAt("8IL", "A5.10")
}

func TestRetreatBeforeMeleeDenied(t *testing.T) {
	t.Parallel()
	const charge = "1TN move A5.07, melee 8IL"
	for rule, tt := range map[string]struct {
		edits      []string
		sheet, why string
	}{
		"H-IV.C.3":  {[]string{"set 1TN at A5.06"}, charge, "1TN began its move within 2 hexes"},
		"H-IV.C.4":  {[]string{"set 8IL facing-n"}, charge, "the attack comes from its rear"},
		"H-IV.C.5":  {[]string{"set 8IL at A15.08", "set 1TN at A15.04"}, "1TN move A15.07, melee 8IL", "it is isolated"},
		"H-IV.C.6":  {nil, charge + "\n1VA move A4.07, face 8IL", "1VA's horsemen are upon it"},
		"H-IV.C.7":  {[]string{"set 8IL disrupted"}, charge, "it is in disorder"},
		"H-IV.C.R6": {[]string{"set 8IL at A1.20", "set 1TN at A1.16"}, "1TN move A1.19, melee 8IL", "it cannot go 2 hexes back"},
	} {
		t.Run(rule, func(t *testing.T) {
			c := newSkirmish(t, tt.edits...)
			c.want(c.reply(rebel, tt.sheet+"\n7TN move A9.07, melee 3IN"), rebel, "result", union, "question", umpire, "result")
			c.says(union, "8IL cannot slip away as a skirmisher, since "+tt.why, rule)
			c.want(c.reply(union, "8IL retreat\n3IN retreat"), union, "refusal")
			c.says(union, tt.why)
			c.want(c.reply(union, "8IL stand"), rebel, "result", union, "turn", umpire, "result")
			c.says(rebel, "1TN charges 8IL", "3IN declines 7TN's melee")
		})
	}
}

func TestSurrenderToTheMapEdge(t *testing.T) {
	c := newSkirmish(t, "set 8IL strength 45", "set 8IL disrupted")
	c.want(c.reply(rebel, "1TN move A5.07, melee 8IL"), rebel, "result", union, "question", umpire, "result")
	c.want(c.reply(union, "8IL surrender"), union, "result", rebel, "question", umpire, "result")
	c.says(rebel, "8IL in A5.08 is shattered, and asks for terms")

	c.want(c.reply(rebel, "8IL grant via A16.01"), rebel, "refusal")
	c.says(rebel, "it must be a quick one")
	c.want(c.reply(rebel, "8IL grant via A11.12"), rebel, "result", union, "turn", umpire, "result")
	c.hides(rebel, "1TN charges")
	c.want(c.reply(union, "8IL move A5.09"), union, "refusal")
	c.says(union, "H-XI.3e")
	c.reply(union, "clear")

	var halts []string
	for range 4 {
		c.want(c.reply(union, "pass"), union, "result", rebel, "turn", umpire, "result")
		halts = append(halts, c.unit("8IL").At)
		c.want(c.reply(rebel, "pass"), rebel, "result", union, "turn", umpire, "result")
	}
	// It crosses the pike without halting on it or before it, passes the waypoint, and stays on the north edge.
	if got := strings.Join(halts, " "); got != "A10.11 A11.17 A11.20 A11.20" {
		t.Errorf("it halted at %s", got)
	}
	if u := c.unit("8IL"); u.Strength != 45 || !slices.Contains(u.State, "paroled") {
		t.Errorf("at the edge, 8IL is %+v", u)
	}
}

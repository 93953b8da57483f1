package rules_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"adjutant/rules"
)

// These are put around valid sheets. OWN and ENEMY stand for pieces. Each of them takes back or
// qualifies an order, so a mail that has one must not run at all, unless the reader has understood it.
var (
	doubtfulHeadings = []string{
		"DRAFT", "Things I decided against:", "Not these:", "Option B:", "What I sent last game:", "If it rains:", "If ENEMY retreats:", "Do NOT do this:",
		"Maybe:", "Later, once ENEMY has gone:", "Ignore the next line", "My son suggests:", "Only in an emergency:", "Rejected", "Turn 99:",
	}
	corrections = []string{
		"no wait, make that ENEMY", "sorry, other way round!", "Scratch that.", "Oops, I meant OWN.", "but only if ENEMY is still there", "Actually, forget it.",
		"Not OWN, though.", "(that last one is for next turn)", "Is that legal?", "Don't run this yet.", "or not", "Cancel the OWN line.", "More to follow.",
	}
	negations = []string{"not", "never", "don't", "do not", "must not", "shouldn't", "won't", "cannot", "no longer", "maybe", "might"}
	provisos  = []string{"?", ", not this turn", " (or maybe not)", " - no, cancel that", " if possible", " unless it is too risky", ", or perhaps not", " tomorrow", " instead"}
	// These may be passed over, but must never change an order.
	strangeWords = []string{"xyzzy", "frobnicate", "Zanzibar", "quietly", "wombat", "42", "blorp blorp", "über", "left", "home", "again", "the"}
)

// disturb changes a sheet, and reports whether the change takes back or qualifies an order.
func disturb(rng *rand.Rand, lines []string, own, enemy string) (changed []string, bears bool) {
	pick := func(list []string) string {
		return strings.NewReplacer("OWN", own, "ENEMY", enemy).Replace(list[rng.IntN(len(list))])
	}
	changed, at := slices.Clone(lines), rng.IntN(len(lines))
	words := strings.Fields(lines[at])
	switch rng.IntN(6) {
	case 0:
		return slices.Insert(changed, at, pick(doubtfulHeadings)), true
	case 1:
		return slices.Insert(changed, at+1, pick(corrections)), true
	case 2:
		changed[at] = strings.Join(slices.Insert(words, min(1, len(words)-1), pick(negations)), " ")
	case 3:
		changed[at] += pick(provisos)
	case 4:
		changed[at] = strings.Join(slices.Insert(words, rng.IntN(len(words)+1), pick(strangeWords)), " ")
		return changed, false
	default:
		return slices.Insert(changed, rng.IntN(len(lines)+1), pick(strangeWords)), false
	}
	return changed, true
}

// TestWordsAroundASheetNeverChangeItsTurn demands the same turn or none.
func TestWordsAroundASheetNeverChangeItsTurn(t *testing.T) {
	t.Parallel()
	for _, id := range []string{"mcphersons-ridge", "bufords-stand", "states-july-1", "thunder-5"} {
		t.Run(id, func(t *testing.T) {
			t.Parallel()
			g, rng := begin(t, id), rand.New(rand.NewPCG(*seed, 14))
			fates := map[bool]int{}
			for n := 0; n < 4+10**soak && g.Outcome() == nil; n++ {
				side := g.Waiting()[0].Side
				sheet := g.Suggest(side, "random", rng.Uint64())
				for range 40 {
					fates[runsDisturbed(t, g, side, sheet, rng)]++
				}
				if _, err := g.Apply(side, sheet, randDice{rng}); err != nil {
					t.Fatal(err)
				}
			}
			if fates[true] == 0 || fates[false] == 0 {
				t.Errorf("%d mails ran and %d did not, so one half was not tested", fates[true], fates[false])
			}
		})
	}
}

// runsDisturbed disturbs the first lines of a sheet, and reports whether the reader would still run them.
func runsDisturbed(t *testing.T, g *rules.Game, side rules.Side, sheet []string, rng *rand.Rand) bool {
	sheet = sheet[:min(len(sheet), 5)]
	own, enemy := strings.Fields(sheet[0])[0], map[rules.Side]string{rules.Union: "Heth", rules.Confederate: "Buford"}[side]
	mail, bears := disturb(rng, sheet, own, enemy)
	v := g.Check(side, mail)
	if v.Err() != nil {
		return false
	}
	got := fate(v)
	// "Don't fire" is understood. So is a number that is an area, which makes a waypoint or a target.
	if strings.Contains(got, "hold") && !strings.Contains(strings.Join(sheet, ""), "hold fire") && bears || strings.Contains(got, " 42") {
		return true
	}
	if want := fate(g.Check(side, sheet)); got != want || bears {
		t.Errorf("%q runs as %q, and the sheet was %q", mail, got, want)
	}
	return true
}

package rules_test

import (
	"strings"
	"testing"

	"adjutant/rules"
)

// typedOrders are lines as people type them, under the way that they must be read.
var typedOrders = map[string][]string{
	"Archer move A15.19": {
		"archer MOVE a15.19", "Archer move A1519", "Archer move A 15.19", "  Archer   moves\tto  A15.19 ", "move Archer to A15.19",
		"A-H-3 move A15.19", "a-h-3 move to hex A15.19", "Archer: move A15.19", "Archer, move to A15.19.", "Archer move -> A15.19",
		"- Archer move A15.19", "* Archer move A15.19", "• Archer move A15.19", "1. Archer move A15.19", "2) Archer move A15.19",
		"(3) Archer move A15.19", "a) Archer move A15.19", "1.Archer move A15.19", "1 - Archer move A15.19",
		"Archer move A15.19 # up the ridge", "Archer move A15.19 // Davis move A1.01",
		"Archer move A15.19 (carefully)", "Archer move A15.19 -- and good luck", "Archer move A15.19 — at the double",
		"Archer\u00a0move\u200b A15.19", "Ａrcher move Ａ１５.１９", "A‑H‑3 move A15.19", "A–H–3 move A15.19", "*Archer* move _A15.19_", "Archer move A15.19!",
		"Archer - move A15.19", "Archer — move A15.19 — carefully", "Archer -- move A15.19", "Archer—move A15.19", "Archer:move A15.19",
	},
	"Archer move B20.34":                        {"Archer move A20.00"},
	"Archer move A13.20 A15.19":                 {"Archer move A13.20, A15.19", "Archer move A13.20 then A15.19", "Archer move A13.20-A15.19", "Archer move A13.20>A15.19"},
	"Archer move A15.19 via A13.20":             {"Archer move via A13.20 to A15.19"},
	"Davis column, move A12.22, line":           {"Davis form column and move to A12.22 then form line", "davis column move a1222 line", "Davis column; move A12.22; line"},
	"Pegram fire Gamble":                        {"Pegram fires at Gamble", "Pegram shoot gamble", "fire Pegram at Gamble"},
	"Archer fire Gamble, melee Gamble, advance": {"Archer fire Gamble,melee Gamble,advance", "Archer fire Gamble -- melee Gamble (then advance)"},
	"Archer move A15.19, hold fire":             {"Archer move A15.19 and hold fire", "archer moves to A15.19; holds fire"},
	"Archer hold":                               {"Archer hold position"},
	"Archer fire Gamble":                        {"Archer hold, fire Gamble", "Archer holds; fire at Gamble", "Archer hold position, fire Gamble"},
	"Heth attack McPherson's Ridge":             {"heth attack mcphersons ridge", "Heth attack McPherson’s Ridge.", "Heth attacks the Mc Pherson's ridge"},
	"Heth attack Barlow's Knoll":                {"Heth attack barlows knoll"},
	"Heth attack Barlow":                        {"Heth attack barlow"},
	"Heth attack Grant":                         {"heth attack grant"},
	"APHill defend":                             {"A.P. Hill defend", "AP Hill defend"},
	"pass":                                      {"Pass.", "PASS", "- pass"},
	"auto until contact":                        {"Auto until contact."},
	"auto until 11:00am":                        {"auto until 11:00AM"},
	"pause after artillery":                     {"Pause after the artillery"},
	"standing Archer rbm always":                {"Standing Archer RBM always"},
}

func TestTypedOrders(t *testing.T) {
	t.Parallel()
	_, g := startSkirmish(t)
	for want, forms := range typedOrders {
		for _, typed := range append(forms, want) {
			if l := g.Check(rules.Confederate, []string{typed}).Lines[0]; l.Reading != want {
				t.Errorf("%q is read as %q (%v), want %q", typed, l.Reading, l.Refusal, want)
			}
		}
	}
}

func TestChatIsLeftUnread(t *testing.T) {
	t.Parallel()
	_, g := startSkirmish(t)
	for _, chat := range []string{
		"Hi Tom,", "Your move!", "Good luck", "Thanks,", "Heth", "Grant", "Davis", "Jefferson Davis", "Sent from my iPhone", "-- ", "Cheers, Bob",
		"Have a nice day", "Sorry for the delay, I had to move house.", "That was a good attack last turn.", "Call me on 555-1234",
		"Hold on to your hat", "Best regards", "See you on July 4, 2027", "# Archer move A15.19", "Here are my orders:", "Paul", "Davis — Richmond, Virginia",
		"Archer took quite a beating last turn", "Davis really earned his pay there", "Heth blundered badly, I am afraid to say", "Davis Smith, Head of Sales",
		"Davis - sent from my phone today", "Davis, thanks for a fine game", "Davis de la Cruz Jr", "Davis | davis@example.test | 555 1234",
		"Davis, good luck this turn", "Thanks everyone, your move", "Hi everyone, sorry to hold things up", "Thanks in advance",
	} {
		if l := g.Check(rules.Confederate, []string{chat}).Lines[0]; !l.Unread() {
			t.Errorf("%q is read as %q, with the refusal %v", chat, l.Reading, l.Refusal)
		}
	}
}

func TestABrokenOrderIsRefusedAloud(t *testing.T) {
	t.Parallel()
	_, g := startSkirmish(t)
	for typed, want := range map[string]string{
		"Archer move A99.19":               "there is no hex A99.19",
		"Archer move":                      "needs more after it",
		"A15.19":                           "comes before any order",
		"move A15.19":                      "does not say who",
		"Archer fire Gamble Barlow":        "takes one name",
		"Davis should hang back this turn": `"hang" is not understood`,
		"Pegram target the infantry brigade over there": "",
		"Archer do not move A15.19":                     `"do not" is not understood`,
		"Archer sneakily A15.19":                        `"sneakily" is not an order word`,
		"Heth move, Archer move A14.19":                 "",
		"Archer fire Gamble, eventually":                `The nearest order is "Archer fire Gamble"`,
		"Archer grant":                                  "",
		"Archer pass":                                   "not certain",
		"pas":                                           "Did you mean pass?",
		"Cutler move A15.19":                            "not in this game",
		"Archer move A13.19" + strings.Repeat(" ", 4000) + "A14.19": "at most 4000 characters",
	} {
		l := g.Check(rules.Confederate, []string{typed}).Lines[0]
		if l.Refusal == nil || !strings.Contains(l.Refusal.Error(), want) {
			t.Errorf("%.40q is read as %q with the refusal %v, want one with %q", typed, l.Reading, l.Refusal, want)
		}
	}
}

// Grant is a brigade, and also what a standing order may do with a surrender.
func TestAStandingOrdersValueIsNoName(t *testing.T) {
	_, g := startSkirmish(t)
	for _, line := range []string{"standing surrender grant", "standing Grant rbm always"} {
		if v := g.Check(rules.Union, []string{line}); v.Err() != nil || v.Lines[0].Unread() {
			t.Errorf("%s: %v", line, v.Err())
		}
	}
}

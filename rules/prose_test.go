package rules_test

import (
	"fmt"
	"strings"
	"testing"

	"adjutant/rules"
	"adjutant/scenarios"
)

// begin starts a built-in scenario, and plays some sheets and edits in it. Each is "union: LINES", "confederate: LINES" or an edit.
func begin(t testing.TB, id string, steps ...string) *rules.Game {
	t.Helper()
	s, err := rules.Open(scenarios.FS(), id)
	if err != nil {
		t.Fatal(err)
	}
	g, _, err := s.Start(nil, &seededDice{})
	for i := 0; i < len(steps) && err == nil; i++ {
		if side, sheet, isSheet := strings.Cut(steps[i], ": "); isSheet {
			_, err = g.Apply(rules.Side(side), strings.Split(sheet, "\n"), &seededDice{})
		} else {
			_, err = g.Edit(steps[i], &seededDice{})
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return g
}

const meleeBoth = "confederate: Archer move A15.19, melee Gamble\nDavis move A17.21, melee Devin"

// fate returns a mail's orders in the strict form, parted by semicolons. They follow "draft: " if the reader is not sure of one, and "stop: " if a line is refused.
func fate(v rules.Verdict) string {
	var readings []string
	prefix := ""
	for _, l := range v.Lines {
		if l.Reading != "" && (l.Refusal == nil || l.Unsure) {
			readings = append(readings, l.Reading)
		}
		if l.Unsure && prefix == "" {
			prefix = "draft: "
		} else if l.Refusal != nil && !l.Unsure {
			prefix = "stop: "
		}
	}
	return prefix + strings.Join(readings, "; ")
}

func wantFates(t *testing.T, g *rules.Game, side rules.Side, fates map[string]string) {
	t.Helper()
	for mail, want := range fates {
		v := g.Check(side, strings.Split(mail, "\n"))
		if got := fate(v); got != want {
			t.Errorf("%q is read as %q, want %q (%v)", mail, got, want, v.Err())
		}
	}
}

func TestATurnInPlainEnglish(t *testing.T) {
	t.Parallel()
	wantFates(t, begin(t, "mcphersons-ridge"), rules.Confederate, map[string]string{
		"Archr mvoe A15,19":                                                        "Archer move A15.19",
		"Archer move A15.19 - at the double":                                       "Archer move A15.19",
		"Archer column, Davis column":                                              "Archer column; Davis column",
		"Archer move A15.19, Davis move A15.20":                                    "Archer move A15.19; Davis move A15.20",
		"Archer advance to A15.19 and fire at Gamble":                              "Archer move A15.19, fire Gamble",
		"Archer goes to A15.19, fires and melees Gamble":                           "Archer move A15.19, fire Gamble, melee Gamble",
		"Archer fires at Gamble after moving to A15.19":                            "Archer move A15.19, fire Gamble",
		"Davis moves to A14.22, but first forms column":                            "Davis column, move A14.22",
		"Archer moves to A14.19. Heth joins him.":                                  "Archer move A14.19; Heth move Archer",
		"Heth and his men move to Herbst Woods":                                    "Heth march Herbst Woods",
		"Archer:\n- move A15.19\n- fire Gamble":                                    "Archer move A15.19; Archer fire Gamble",
		"Pegram fires at Gamble, Archer does the same, and Davis ambles to A14.21": "stop: Pegram fire Gamble; Davis move A14.21",
		"Archer moves next to A14.19":                                              "stop: ",
		"Archer moves to\nA14.19":                                                  "Archer move A14.19",
		"Unit | Move | Fire\nArcher | A15.19 | Gamble":                             "Archer move A15.19, fire Gamble",
		"Pegram fire Gamble\nEveryone else stays put":                              "Pegram fire Gamble; pass",
		"Heth attack the cut\nDavis don't fire":                                    "Heth attack Railroad Cut; Davis hold fire",
		"Archer move A15.19 and attack Gamble with the bayonet":                    "Archer move A15.19, melee Gamble",
		"Archer move A15.19 and attack Gamble":                                     "draft: Archer move A15.19, fire Gamble, melee Gamble",
		"Archer and Davis move to A14.19 and A14.21":                               "draft: Archer move A14.19; Davis move A14.21",
		"Archer moved to A14.19":                                                   "draft: Archer move A14.19",
		"Archer move A14.19\n\nI lost my nerve. Archer just sits tight.":           "stop: Archer move A14.19",
		"Heth must not move to A14.19":                                             "stop: ",
		"Pegram fires at Gamble now and limbers next go":                           "stop: ",
		"July 2: Davis move A14.21":                                                "stop: ",
		"The infantry brigade goes to A13.20":                                      "stop: ",
		"The brigade in A12.19 goes to A13.20":                                     "Archer move A13.20",
		"Heth defend Herbst Woods (sorry, Railroad Cut)":                           "stop: ",
		"Davis to march to A14.21":                                                 "Davis move A14.21",
		"Davis marches to A24.21":                                                  "Davis march A24.21",
		"Davis march A14.21":                                                       "Davis march A14.21",
		"Gamble fires at Archer":                                                   "stop: ",
		"Archer is at A14.19":                                                      "stop: ",
		"Should Archer move to A14.19":                                             "stop: ",
		"Archer moves to the hex north of A14.19":                                  "stop: ",
		"Heth attack the ridge":                                                    "stop: ",
	})
}

func TestWhatIsNotUnderstoodStopsTheOrdersNearIt(t *testing.T) {
	t.Parallel()
	const davis = "Davis move A14.21"
	wantFates(t, begin(t, "mcphersons-ridge"), rules.Confederate, map[string]string{
		davis + "\n\nThings I decided against:\nArcher move A14.19\nPegram limber": "stop: " + davis,
		davis + "\nPegram fire Gamble\nno wait, make that Devin":                   "stop: " + davis,
		davis + "\nPegram fire Gamble\n*Devin":                                     "stop: " + davis,
		davis + "\nPegram fire Gamble (only if he is asleep)":                      "stop: " + davis,
		davis + "\nPegram fire Gamble?":                                            "stop: " + davis,
		davis + "\nPegram fire Gamble ❌":                                           "stop: " + davis,
		davis + "\n\nIf Gamble retreats:\nArcher move A14.19":                      "stop: " + davis,
		davis + "\nFire": "stop: " + davis,
		"DRAFT - please don't run this yet\n" + davis: "stop: " + davis,
		"at 8am: " + davis:                            "stop: ",
	})
}

func TestAHeadingCoversItsLines(t *testing.T) {
	t.Parallel()
	wantFates(t, begin(t, "mcphersons-ridge"), rules.Confederate, map[string]string{
		"Next turn:\nDavis move A14.21\nArcher column\n\nPegram fire Gamble":               "next turn: Davis move A14.21; next turn: Archer column; Pegram fire Gamble",
		"Next turn:\n\nDavis move A14.21\n\nArcher column":                                 "draft: next turn: Davis move A14.21; Archer column",
		"Next turn:\n\nDavis move A14.21\n\nNow:\n\nArcher column":                         "next turn: Davis move A14.21; Archer column",
		"Turn 1\nDavis move A14.21\nTurn 3\nDavis move A15.21":                             "Davis move A14.21; turn 3: Davis move A15.21",
		"At 11am:\nHeth attacks the Seminary\nNow:\nPegram limber":                         "at 11am: Heth attack Lutheran Seminary; Pegram limber",
		"If Gamble is routed:\nArcher move A15.19\nOtherwise:\nArcher move A14.19":         "if Gamble is routed: Archer move A15.19; unless Gamble is routed: Archer move A14.19",
		"if Gamble is routed: Archer move A15.19\notherwise: Archer move A14.19":           "if Gamble is routed: Archer move A15.19; unless Gamble is routed: Archer move A14.19",
		"If Colonel Gamble is routed, Archer goes to A15.19; otherwise he goes to A14.19.": "if Gamble is routed: Archer move A15.19; unless Gamble is routed: Archer move A14.19",
		"Pegram shells Gamble unless Gamble is shattered":                                  "Pegram fire Gamble unless Gamble is shattered",
		"Pegram shells Gamble, or else Devin":                                              "Pegram fire Gamble else Devin",
		"Next turn Davis marches to A14.21.":                                               "next turn: Davis move A14.21",
		"when enemy within 3 of Archer:\nHeth defend":                                      "when enemy is within 3 of Archer: Heth defend",
		"Next turn:\nIf Gamble is routed:\nArcher move A15.19":                             "next turn: if Gamble is routed: Archer move A15.19",
		"Heth's division storms McPherson's Ridge until 30% losses, then falls back":       "Heth attack McPherson's Ridge until losses are at least 30%, then withdraw",
	})
}

func TestThePositionSettlesAMeaningOnlyIfOneIsLegal(t *testing.T) {
	t.Parallel()
	wantFates(t, begin(t, "thunder-5", "union: pass"), rules.Confederate, map[string]string{
		"Alexander fires at Graham":     "Alexander1 fire Graham", // Alexander2 cannot see him
		"Alexander1 fires at Randolph":  "stop: ",
		"Law move 19.23":                "Law move B19.23",
		"The artillery fires at Graham": "draft: Alexander1 fire Graham; Eshleman fire Graham; Henry fire Graham",
	})
	wantFates(t, begin(t, "july-1", "confederate: pass"), rules.Union, map[string]string{
		"I Corps defends Sem. Ridge": "Reynolds defend Seminary Ridge",
	})
}

func TestAnswersInPlainEnglish(t *testing.T) {
	t.Parallel()
	wantFates(t, begin(t, "mcphersons-ridge", meleeBoth), rules.Union, map[string]string{
		"Gamble holds his ground, Devin pulls back":      "Gamble stand; Devin retreat",
		"Devin falls back, and so does Gamble.":          "Devin retreat; Gamble retreat",
		"retreat Gamble and retreat Devin":               "Gamble retreat; Devin retreat",
		"One stands and the other retreats":              "stop: ",
		"Neither Gamble nor Devin retreats":              "Gamble stand; Devin stand",
		"all stand\nall retreat":                         "stop: all stand",
		"Devin retreats, the rest stand":                 "Devin retreat; all stand",
		"Gamble stand\nDevin stand\nThanks for waiting.": "Gamble stand; Devin stand",
		"Gamble stand\nDevin stand\nBoth retreat":        "stop: Gamble stand; Devin stand",
	})
}

// BenchmarkReading checks mails of talk and plain English. The time for a line must not grow with the mail.
func BenchmarkReading(b *testing.B) {
	g := begin(b, "mcphersons-ridge")
	paragraph := []string{"Sorry for the delay, I had to move house.", "Archer took quite a beating last turn.", "Could you have Pegram shell Gamble's troopers, please?", ""}
	for _, n := range []int{4, 40, 400, 2000} {
		var lines []string
		for len(lines) < n {
			lines = append(lines, paragraph...)
		}
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				g.Read(rules.Confederate, lines)
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*n), "µs/line")
		})
	}
}

func TestACommaKeepsHoldInTheStrictForm(t *testing.T) {
	t.Parallel()
	if got := begin(t, "gettysburg").Read(rules.Confederate, []string{"Lane hold, hold fire"}); len(got) != 1 || got[0] != "Lane hold, hold fire" {
		t.Errorf("it is read as %q", got)
	}
}

// Each of these is near to an order that the reader knows, and means something else.
func TestWordsThatTurnAnOrderRound(t *testing.T) {
	t.Parallel()
	const davis = "Davis move A14.21"
	g := begin(t, "mcphersons-ridge")
	for _, mail := range []string{
		"Pegram stops firing at Gamble", "Pegram ceases firing on Gamble", "Heth pulls out of Herbst Woods", "Heth withdraw from Herbst Woods",
		"Pegram fires at Gamble, hold on", "Pegram is in position", "Pegram fire Gamble 👎", "[ ] Pegram fire Gamble", "Pegram fire Gamble - N",
		"Davis face N (thanks)", "Archer clobber Gamble (thanks for the fine game)", "Heth attacks at 1700", "Archer moves to A14.19/A13.19", "Gamble is hammering Archer!",
		"Pegram fire Gamble\nDevin*", "Pegram fires at Gamble. *Devin", "Pegram fire Gamble\nPegram fire Devin", "Pegram fire Gamble (sorry, Devin)",
		"Pegram shells Gamble\nArcher likewise move A13.19", "Archer advances to A14.19 towards six o'clock", "never pass", "T+1: Archer column", "Archer moves to A13.19 a turn behind him",
		"Archr move", "auto wombat", "Pegram left fire Gamble", "left Pegram fire Gamble", "July 2nd\nPegram fire Gamble",
		"If Gamble is routed: Archer move A15.19\nand then Pegram fire Devin", "# If Gamble retreats:\nArcher move A14.19",
		"Archer is shelled and charged by Gamble", "Pegram fire Gamble\ngo?",
		"Pegram fire Gamble\nHmm.\nDevin*", "Pegram fire Gamble\nNo other moves?", "Pegram fire Gamble (at 3)", "Pegram fire Gamble (to be decided)",
		"Pegram fire Gamble (range 3?)", "Pegram fire Gamble (next turn)", "Pegram fire Gamble (to do later)",
		"I withdraw the lot.", "Gamble gone? Archer move A14.19", "Archer move A14.19 (the long way around)", "Pegram fire Gamble\nNo, sorry, the dog distracted me.",
		"From my other game:\nPegram fire Gamble", "Archer move A14.19 (old order)", "Archer move A14.19\nTake the southern path.",
	} {
		if v := g.Check(rules.Confederate, strings.Split(davis+"\n"+mail, "\n")); v.Err() == nil {
			t.Errorf("%q runs as %q", mail, fate(v))
		}
	}
}

func TestWordsThatLeaveAnOrderAsItIs(t *testing.T) {
	t.Parallel()
	wantFates(t, begin(t, "mcphersons-ridge"), rules.Confederate, map[string]string{
		"#1 Pegram fire Gamble\n#2 Davis move A14.21":                "Pegram fire Gamble; Davis move A14.21",
		"Turn two:\nDavis move A14.21":                               "turn 2: Davis move A14.21",
		"Davis moves to A14.21 in column":                            "Davis column, move A14.21",
		"Heth defends Herbst Woods, Davis to A14.21":                 "Heth defend Herbst Woods; Davis move A14.21",
		"With Pegram I make attack of fire to Gamble":                "Pegram fire Gamble",
		"My blog is at https://example.test/a\nDavis move A14.21":    "Davis move A14.21",
		"Davis move A14.21 (as before)":                              "Davis move A14.21",
		"pass (sorry)":                                               "pass",
		"auto -- sorry":                                              "auto",
		"auto:":                                                      "auto",
		"Davis move A14.21 (to support Archer)":                      "Davis move A14.21",
		"Pegram fire Gamble (canister, range 3)":                     "Pegram fire Gamble",
		"Pegram fire Gamble (2:1 odds)\nNo other orders.":            "Pegram fire Gamble",
		"[EXTERNAL]\nDavis move A14.21 (to stay in command)":         "Davis move A14.21",
		"Davis move A14.21 -- ready for next turn\nSent on the move": "Davis move A14.21",
		"How are you? Davis move A14.21":                             "Davis move A14.21",
		"Bob\nDavis move A14.21 (finally!)":                          "Davis move A14.21",
		"Davis move A14.21 (this should be fun)":                     "Davis move A14.21",
		"Davis move A14.21\nTell Buford I'm coming for his hat.":     "Davis move A14.21",
		"My compliments to General Buford.\nDavis move A14.21":       "Davis move A14.21",
		"Pegram fire Gamble (+1 for elevation)":                      "Pegram fire Gamble",
	})
}

func TestAFriendAfterAVerbOfMotionMayBeTheOneToMove(t *testing.T) {
	t.Parallel()
	wantFates(t, begin(t, "mcphersons-ridge"), rules.Confederate, map[string]string{
		"Heth, bring Archer up":                     "draft: Heth move Archer",
		"Heth brings Archer":                        "draft: Heth move Archer",
		"Heth, send Archer to attack Herbst Woods":  "draft: Heth move Archer, attack Herbst Woods",
		"Heth move Archer":                          "Heth move Archer",
		"Heth rides to Archer":                      "Heth move Archer",
		"Heth joins Archer":                         "Heth move Archer",
		"Heth heads for Archer":                     "Heth move Archer",
		"Heth move Archer; Pegram fires at Gamble.": "Heth move Archer; Pegram fire Gamble",
	})
}

package rules_test

import (
	"math/rand/v2"
	"testing"

	"adjutant/rules"
	"adjutant/scenarios"
)

// loadedDice roll the top face three times in four.
type loadedDice struct{ *rand.Rand }

func (d loadedDice) Roll(sides int) int {
	if d.IntN(4) > 0 {
		return sides
	}
	return 1 + d.IntN(sides)
}

// With loaded dice, a tally has a high mean only if it names the die that was really rolled.
func TestLuckCountsBothSidesDiceInEverySystem(t *testing.T) {
	for _, id := range []string{"mcphersons-ridge", "states-july-1", "round-top", "thunder-8"} {
		t.Run(id, func(t *testing.T) {
			t.Parallel()
			s, err := rules.Open(scenarios.FS(), id)
			if err != nil {
				t.Fatal(err)
			}
			dice := loadedDice{rand.New(rand.NewPCG(1, 1))}
			g, events, err := s.Start(nil, dice)
			for err == nil && g.Outcome() == nil {
				var more []rules.Event
				side := g.Waiting()[0].Side
				more, err = g.Apply(side, g.Suggest(side, "staff", 1), dice)
				events = append(events, more...)
			}
			if err != nil {
				t.Fatal(err)
			}
			rolled := map[rules.Side]int{}
			for _, l := range s.Luck(events) {
				rolled[l.Side] += l.Dice
				if l.Total > l.Dice*l.Faces || l.Dice >= 10 && 10*l.Total < 7*l.Dice*l.Faces {
					t.Errorf("these are not dice of %d faces: %+v", l.Faces, l)
				}
			}
			if len(rolled) != 2 || rolled[rules.Union] == 0 || rolled[rules.Confederate] == 0 {
				t.Errorf("the sides rolled %v", rolled)
			}
		})
	}
}

func TestARegimentalMeleesSecondDieIsTheDefenders(t *testing.T) {
	s, err := rules.Open(scenarios.FS(), "round-top")
	if err != nil {
		t.Fatal(err)
	}
	got := s.Luck([]rules.Event{{Kind: rules.EventMelee, Side: rules.Confederate, Dice: []int{9, 2}}})
	if len(got) != 2 || got[0].Side != rules.Confederate || got[0].Total != 9 || got[1].Side != rules.Union || got[1].Total != 2 {
		t.Errorf("got %+v", got)
	}
}

package afteraction

import (
	"math"

	"adjutant/rules"
)

// sideLuck is how one side's dice fell.
type sideLuck struct {
	Side  rules.Side
	Rows  []luckRow
	Beats int // the percentage of games with as many fair dice that are less lucky
}

type luckRow struct {
	rules.Luck
	Mean, Fair float64
	Beats      int
}

// luckOf compares each side's dice with fair ones. Every die weighs the same, whatever hung on it.
func luckOf(tallies []rules.Luck) (sides []sideLuck) {
	for _, side := range []rules.Side{rules.Union, rules.Confederate} {
		s, gained, dice := sideLuck{Side: side}, 0.0, 0
		for _, l := range tallies {
			if l.Side != side {
				continue
			}
			fair, spread := float64(l.Faces+1)/2, math.Sqrt(float64(l.Faces*l.Faces-1)/12)
			gain := (float64(l.Total) - fair*float64(l.Dice)) / spread // in standard deviations of one die
			if l.Low {
				gain = -gain
			}
			s.Rows = append(s.Rows, luckRow{l, float64(l.Total) / float64(l.Dice), fair, percentile(gain, l.Dice)})
			gained, dice = gained+gain, dice+l.Dice
		}
		if dice > 0 {
			s.Beats = percentile(gained, dice)
			sides = append(sides, s)
		}
	}
	return sides
}

// percentile places the gain of some dice on the normal curve, from 1 to 99.
func percentile(gain float64, dice int) int {
	return min(99, max(1, int(math.Round(50*math.Erfc(-gain/math.Sqrt(2*float64(dice)))))))
}

// Verdict says in a word how the dice fell. Six games in ten have ordinary luck.
func (s sideLuck) Verdict() string {
	switch {
	case s.Beats >= 95:
		return "very lucky"
	case s.Beats >= 80:
		return "lucky"
	case s.Beats > 20:
		return "ordinary luck"
	case s.Beats > 5:
		return "unlucky"
	}
	return "very unlucky"
}

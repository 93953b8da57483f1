package afteraction

import (
	"fmt"
	"math"
	"strings"

	"adjutant/rules"
)

// The plot of a chart, in the units of its picture, which page.html makes 360 by 190.
const plotLeft, plotRight, plotTop, plotBottom = 48, 348, 10, 165

// A chart shows one figure of each side after each turn.
type chart struct {
	Title         string
	Lines         []chartLine
	Levels, Turns []tick
}

type chartLine struct {
	Side   rules.Side
	Points string // as SVG writes them
	End    int    // the figure at the end
}

// A tick is a label on an axis.
type tick struct{ At, Value int }

func charts(chapters []*chapter) []chart {
	return []chart{
		newChart("Men lost", chapters, func(s rules.Score) int { return s.Lost }),
		newChart("Victory points", chapters, func(s rules.Score) int { return s.Points }),
	}
}

func newChart(title string, chapters []*chapter, figure func(rules.Score) int) chart {
	low, high := 0, 1
	for _, c := range chapters {
		for _, s := range c.scores {
			low, high = min(low, figure(s)), max(high, figure(s))
		}
	}
	step := roundStep(high - low)
	low, high = -(step-1-low)/step*step, (high+step-1)/step*step
	first, last := chapters[0].Last, chapters[len(chapters)-1].Last
	x := func(turn int) int { return plotLeft + (plotRight-plotLeft)*(turn-first)/max(1, last-first) }
	y := func(n int) int { return plotBottom - (plotBottom-plotTop)*(n-low)/(high-low) }

	ch := chart{Title: title}
	for n := low; n <= high; n += step {
		ch.Levels = append(ch.Levels, tick{y(n), n})
	}
	for turn, every := first, roundStep(last-first); turn <= last; turn++ {
		if turn%every == 0 {
			ch.Turns = append(ch.Turns, tick{x(turn), turn})
		}
	}
	for i, final := range chapters[len(chapters)-1].scores {
		var points []string
		for _, c := range chapters {
			points = append(points, fmt.Sprintf("%d,%d", x(c.Last), y(figure(c.scores[i]))))
		}
		// A game of one turn has one point, which is drawn only as a line of no length.
		ch.Lines = append(ch.Lines, chartLine{final.Side, strings.Join(append(points, points[len(points)-1]), " "), figure(final)})
	}
	return ch
}

// roundStep returns the least of 1, 2, 5, 10, 20 and so on that crosses a span in five steps.
func roundStep(span int) int {
	for power := 0; ; power++ {
		for _, digit := range []int{1, 2, 5} {
			if step := digit * int(math.Pow10(power)); 5*step >= span {
				return step
			}
		}
	}
}

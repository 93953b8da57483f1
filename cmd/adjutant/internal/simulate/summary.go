package simulate

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"adjutant/rules"
)

// Summarize writes a table and a few statistics about the games. There must be at least one game.
func Summarize(out io.Writer, p Plan, games []Result) error {
	sum := func(of func(Result) int) (n int) {
		for _, g := range games {
			n += of(g)
		}
		return n
	}
	w := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	row := func(title string, cell func(rules.Side) any) {
		fmt.Fprintf(w, "%s\t%v\t%v\n", title, cell(rules.Union), cell(rules.Confederate))
	}
	fmt.Fprintf(w, "%s: %s with the seed %q\n\n", p.Scenario.Summary().Title, countedGames(len(games)), p.Seed)
	row("", func(s rules.Side) any { return s.Title() })
	row("Played by", func(s rules.Side) any { return p.Policies[s] })
	row("Games won", func(s rules.Side) any { return count(games, func(g Result) bool { return g.Winner == string(s) }) })
	row("Points, median", func(s rules.Side) any { return medianAndRange(games, func(g Result) int { return g.Points[s] }) })
	row("Men lost, median", func(s rules.Side) any { return medianAndRange(games, func(g Result) int { return g.Losses[s] }) })
	for _, name := range slices.Sorted(maps.Keys(games[0].Objectives)) {
		row("Held "+name, func(s rules.Side) any {
			return count(games, func(g Result) bool { return g.Objectives[name] != nil && *g.Objectives[name] == s })
		})
	}
	ratio := func(a, b int) float64 { return float64(a) / float64(max(1, b)) }
	fmt.Fprintf(w, "\nDraws: %d. Orders refused: %d.\n", count(games, func(g Result) bool { return g.Winner == "draw" }), sum(func(g Result) int { return g.Refusals }))
	if i := slices.IndexFunc(games, func(g Result) bool { return g.Refused != "" }); i >= 0 {
		fmt.Fprintf(w, "The first, in game %d: %s\n", i+1, games[i].Refused)
	}
	worst := 0.0
	for _, g := range games {
		worst = max(worst, ratio(g.Prompts, g.PlayerTurns))
	}
	fmt.Fprintf(w, "Mails for each player turn: %.2f (%.2f in the worst game).\n",
		ratio(sum(func(g Result) int { return g.Prompts }), sum(func(g Result) int { return g.PlayerTurns })), worst)
	fmt.Fprintf(w, "In the mean game: %.1f fires and %.1f melees.\n",
		ratio(sum(func(g Result) int { return g.Fires }), len(games)), ratio(sum(func(g Result) int { return g.Melees }), len(games)))
	return w.Flush()
}

func countedGames(n int) string {
	if n == 1 {
		return "1 game"
	}
	return fmt.Sprintf("%d games", n)
}

func count(games []Result, is func(Result) bool) int {
	return len(slices.DeleteFunc(slices.Clone(games), func(g Result) bool { return !is(g) }))
}

// medianAndRange gives the median of a figure, and its range.
func medianAndRange(games []Result, of func(Result) int) string {
	values := make([]int, len(games))
	for i, g := range games {
		values[i] = of(g)
	}
	slices.Sort(values)
	n := len(values)
	return fmt.Sprintf("%d (%d to %d)", (values[(n-1)/2]+values[n/2])/2, values[0], values[n-1])
}

// ProgressBar draws a progress bar over the line that a terminal's cursor is on, and clears it when all is done.
func ProgressBar(out io.Writer, done, total int) {
	const width = 30
	if done == total {
		fmt.Fprint(out, "\r\x1b[K")
		return
	}
	filled := width * done / total
	fmt.Fprintf(out, "\r[%s%s] %d of %s", strings.Repeat("#", filled), strings.Repeat(".", width-filled), done, countedGames(total))
}

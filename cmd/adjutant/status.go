package main

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"adjutant/adjudicator"
)

type statusCommand struct {
	Game string `arg:"" optional:"" help:"The game to show, with all that its referee sees."`
	JSON bool   `help:"Write JSON."`
}

func (c *statusCommand) Run(sh *shell, host adjudicator.Host) error {
	if c.Game != "" {
		game, err := host.Status(c.Game)
		switch {
		case err != nil:
			return err
		case c.JSON:
			return sh.printJSON(game)
		}
		showHold(sh.out, game)
		return showGame(sh.out, game)
	}
	games, err := host.Games()
	switch {
	case err != nil:
		return err
	case c.JSON:
		return sh.printJSON(append([]adjudicator.Status{}, games...))
	case len(games) == 0:
		return sh.print("There are no games yet; `adjutant new` creates one.", nil)
	}
	showHold(sh.out, games...)
	table := newTable(sh.out)
	fmt.Fprintln(table, "GAME\tSCENARIO\tTURN\tSTATE")
	for _, g := range games {
		fmt.Fprintf(table, "%s\t%s\t%d of %d\t%s\n", g.Game, g.Scenario, g.Turn, g.Turns, describeState(g))
	}
	return table.Flush()
}

// showHold says once why no mail is going out, if that is so.
func showHold(w io.Writer, games ...adjudicator.Status) {
	for _, g := range games {
		if g.Held != "" {
			fmt.Fprintf(w, "Warning: %s\n\n", g.Held)
			return
		}
	}
}

func newTable(w io.Writer) *tabwriter.Writer { return tabwriter.NewWriter(w, 0, 0, 2, ' ', 0) }

func showGame(w io.Writer, g adjudicator.Status) error {
	fmt.Fprintf(w, "%s: %s, turn %d of %d, %s\n%s\nentry %d, head %s\n\n", g.Game, g.Scenario, g.Turn, g.Turns, g.Clock, describeState(g), g.Entry, g.Head)
	table := newTable(w)
	for _, side := range []string{"union", "confederate"} {
		fmt.Fprintf(table, "%s\t%s\t%d points\n", side, g.Seats[side], g.Points[side])
	}
	if referee, seated := g.Seats["referee"]; seated {
		fmt.Fprintf(table, "referee\t%s\n", referee)
	}
	for _, address := range g.Observers {
		fmt.Fprintf(table, "observer\t%s\n", address)
	}
	if g.Units != nil {
		fmt.Fprintln(table, "\nUNIT\tSIDE\tAT\tSTRENGTH\tSTATE")
	}
	for _, u := range g.Units {
		strength := ""
		if u.Strength > 0 {
			strength = fmt.Sprint(u.Strength)
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", u.Name, u.Side, u.At, strength, strings.Join(u.State, ", "))
	}
	return table.Flush()
}

// describeState says in a few words what a game waits for.
func describeState(g adjudicator.Status) string {
	var parts []string
	switch {
	case g.Fault != "":
		parts = append(parts, "cannot be loaded: "+g.Fault)
	case g.Archive != "":
		return "archived in " + g.Archive + ": " + g.Result
	case g.Over:
		parts = append(parts, "over: "+g.Result)
	case g.Paused:
		parts = append(parts, "paused")
	}
	for _, w := range g.Waiting {
		part := fmt.Sprintf("waiting for %s (%s)", w.Side, w.Kind)
		if !w.Due.IsZero() && !g.Paused {
			part += w.Due.Format(", due 2 Jan 15:04 MST")
		}
		parts = append(parts, part)
	}
	if g.Appealed && !g.Over {
		parts = append(parts, "an appeal waits for the referee")
	}
	if g.Invited != nil && !g.Over {
		parts = append(parts, "yet to join: "+strings.Join(g.Invited, ", "))
	}
	if g.Aside > 0 {
		parts = append(parts, fmt.Sprintf("mails set aside: %d", g.Aside))
	}
	return strings.Join(parts, "; ")
}

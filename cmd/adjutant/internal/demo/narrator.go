package demo

import (
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"adjutant/adjudicator"
	"adjutant/cmd/adjutant/internal/player"
)

// A narrator prints the game as it is played. It reads what happened from the exported journal.
type narrator struct {
	out            io.Writer
	host           adjudicator.Host
	entriesPrinted int // how many of the journal's entries have been printed
}

func (n *narrator) printIntro(imap, smtp string) {
	fmt.Fprintf(n.out, "A post office is open on this machine (IMAP %s, SMTP %s).\n", imap, smtp)
	fmt.Fprint(n.out, "Two players and a referee write to Adjutant through it, signing with OpenPGP.\n")
	fmt.Fprintf(n.out, "They play %s from a script; the dice and the results are the engine's.\n", Scenario)
}

func (n *narrator) printMove(move Move, seat *player.Seat) error {
	fmt.Fprintf(n.out, "\n== %s\n", move.Why)
	fmt.Fprintf(n.out, "The %s seat signs and sends:\n%s\n", seat.Name, indent(move.Lines, "  > "))
	fmt.Fprintf(n.out, "Adjutant answers (%s): %s\n", seat.Latest.Kind, seat.Latest.Subject)
	if seat.Latest.Kind == "refusal" {
		fmt.Fprintln(n.out, indent(refusedLines(seat.Latest.Plain), "  "))
	}
	export, err := n.host.Export(game)
	if err != nil {
		return err
	}
	var journal struct{ Entries []struct{ Story []string } }
	if err := json.Unmarshal(export, &journal); err != nil {
		return fmt.Errorf("reading the journal: %w", err)
	}
	for _, entry := range journal.Entries[max(n.entriesPrinted, 1):] {
		for _, line := range entry.Story {
			fmt.Fprintln(n.out, indent(line, "  "))
		}
	}
	n.entriesPrinted = len(journal.Entries)
	return nil
}

// refusedLines returns the paragraphs of a refusal that name a line.
func refusedLines(mail string) string {
	var named []string
	for paragraph := range strings.SplitSeq(mail, "\n\n") {
		if strings.HasPrefix(paragraph, "Line ") {
			named = append(named, paragraph)
		}
	}
	return strings.Join(named, "\n")
}

func (n *narrator) printEnding(journal []byte, head string, output *outputDir) error {
	verdict, err := adjudicator.Verify(journal, head)
	if err != nil {
		return err
	}
	fmt.Fprintf(n.out, "\n== The game is over, and anyone may check it.\nadjutant verify %s --head %s\n%s\n",
		filepath.Join(output.dir, journalFile), head, indent(verdict, "  "))
	fmt.Fprintf(n.out, "\nIts %d mails (.eml) and %d maps (.png) are in %s\n", output.mails, output.maps, output.dir)
	return nil
}

func indent(text, margin string) string {
	return margin + strings.ReplaceAll(text, "\n", "\n"+margin)
}

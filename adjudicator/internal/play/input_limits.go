package play

import (
	"errors"
	"fmt"
	"slices"

	"adjutant/adjudicator/internal/command"
	"adjutant/adjudicator/internal/table"
	"adjutant/rules"
)

// These limits bound the work that one mail can cause. Each is far above what people write, and docs/mail.md states them.
const (
	// MostLines is the longest reply that is read, its attached files included.
	MostLines = 2000
	// Each of the referee's lines may make an entry, and each entry keeps them all.
	mostRefereesLines, mostRefereesBytes = 500, 100_000
	// mostWrapped is how many lines may be the broken-off end of another.
	mostWrapped = 400
	// mostTrialOrders is how many orders may be checked to tell whether they are. A broken order takes three.
	mostTrialOrders = 400
	// mostKept is how many bytes the copies of a mail may take. The journal keeps one with each entry that it signs.
	mostKept = 100 << 20
)

var errTooManyWrapped = errors.New("Your mail has too many long lines that your mail program may have broken, so nothing in it was read. " + //nolint:staticcheck // It is the whole refusal.
	"Put an empty line after each, or attach them as a .txt file")

// A quota is how many lines of one kind a mail may have.
type quota struct {
	most int
	what string
}

var (
	remarks     = quota{200, `queries, mistyped commands and lines that begin with "say"`}
	commands    = quota{50, "commands"}
	keyCommands = quota{5, `commands that begin with "key"`}
)

// quotaOf returns the quota that a line counts against, or nil if the line is cheap.
func quotaOf(line string, st *table.Seat) *quota {
	read, verb := command.Read(line, st.Role()), rulingsVerb(line, st)
	switch {
	case verb == "key", read.Kind == command.Seat && read.Verb == "key":
		return &keyCommands
	case slices.Contains([]string{"set", "remove", "restore", "vp"}, verb):
		return nil
	case command.IsRuling(verb), read.Kind == command.Seat:
		return &commands
	case read.Kind == command.Query, read.Kind == command.Say,
		read.Kind == command.Other && st.Plays() && (command.AsksForCheck(line) || command.PlayersTypo(line) != nil):
		return &remarks
	}
	return nil
}

// rulingsVerb returns the verb of a line of the referee's, and "" for anybody else's.
func rulingsVerb(line string, st *table.Seat) string {
	if st.Role() != rules.Referee {
		return ""
	}
	rulings, _ := command.ReadRulings([]string{line})
	return rulings[0].Verb
}

// tooLong says why an input is too long to be read, or returns "".
func tooLong(in Input, st *table.Seat) string {
	size := 0
	for _, line := range in.Lines {
		size += len(line)
	}
	most := MostLines
	if st.Referees() {
		most = mostRefereesLines
	}
	switch {
	case len(in.Lines) > most:
		return fmt.Sprintf("Your mail has %d lines of your own, and at most %d are read.", len(in.Lines), most)
	case st.Referees() && size > mostRefereesBytes:
		return fmt.Sprintf("Your own lines take more than %d KB, which is the most that is read of a referee's mail.", mostRefereesBytes/1000)
	case len(in.Wrapped) > mostWrapped:
		return errTooManyWrapped.Error() + "."
	}
	return ""
}

// tooMuchWork says why a seat's lines ask for more than one mail may, or returns "".
func tooMuchWork(lines []string, st *table.Seat) string {
	counts, played := map[*quota]int{}, false
	for _, line := range lines {
		if q := quotaOf(line, st); q != nil {
			if counts[q]++; counts[q] > q.most {
				return fmt.Sprintf("Your mail has more than %d %s, so nothing in it was read. Send fewer at a time.", q.most, q.what)
			}
		}
		// Otherwise a few lines could play a whole game, undo it, and play it again.
		verb := rulingsVerb(line, st)
		if played = played || verb == "as" || verb == "force"; played && verb == "rollback" {
			return `Your mail has "rollback" below "as" or "force", so nothing in it was read. Put the rollback first, or in a mail of its own.`
		}
	}
	return ""
}

// limitCopies undoes an input whose mail is too large to be kept with each of its entries.
func limitCopies(m *Match) error {
	copies := 0
	for _, e := range m.effects.Entries {
		if e.Private.Signer != nil {
			copies++
		}
	}
	if copies*len(m.in.Raw) <= mostKept {
		return nil
	}
	return startOver(m, func(st *table.Seat) {
		m.refuse(st, fmt.Sprintf("The journal keeps a copy of your mail for each of its %d changes, and those would take more than %d MB, "+
			"so nothing has run. Send it again without its attachments and pictures.", copies, mostKept>>20))
	})
}

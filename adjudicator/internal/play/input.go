package play

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"adjutant/adjudicator/internal/command"
	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/table"
	"adjutant/adjudicator/internal/ticket"
	"adjutant/rules"
)

// An Input is what one person has written, once it is known for certain who he is.
type Input struct {
	// Seat is the writer's. It is empty for the host, whose one line is a referee's command from the shell.
	Seat  rules.Viewer
	Lines []string
	// Current is set if the lines came with the seat's current ticket. Without it they may only ask.
	Current bool
	// Tickets are cut out of the lines, so that none is read as an order or passed on.
	Tickets []string
	// Signer and Raw are the proof of who wrote the lines. They are kept with each entry that the lines make.
	Signer *journal.Signer
	Raw    []byte

	Wrapped  []int    // the indexes of the lines that may be the broken-off end of the line before
	Spaced   []int    // the indexes of the lines above which an empty line has been taken out
	Doubtful []string // lines that may be the writer's or part of a quotation; an order among them stops all
	Skipped  []string // lines that are seldom meant, such as his signature; only a clear order among them stops all
	Unread   []string // the names of files that may hold more of his lines, and cannot be read
	Unsigned []string // lines outside the text that he signed; they are not obeyed, and he is told so
	CopiedTo []string // other addresses that have been sent the lines, and so the ticket
	Whole    string   // all that they have been sent, with what it quotes
	Offset   string   // the writer's offset from UTC, such as "-05:00", if it is known
	// MayBeAutomatic is set if the lines may be an automatic reply that nothing marks as one.
	MayBeAutomatic bool

	// Keys are the public keys that come with a referee's command.
	Keys [][]byte
	// FindKey serves the `key` commands of a seat. It returns the key with that fingerprint
	// among those that came with the lines, or the only one if the fingerprint is empty.
	FindKey func(fingerprint string) (Key, error)

	trial *trial // set by Try
}

// Submit acts on an input. A seat's mistakes are answered in a message to it, so an error means
// a fault of Adjutant's, or a command of the host's that is refused. After an error nothing may be stored.
func (m *Match) Submit(in Input) (Effects, error) {
	if m.in = in; in.Seat == "" {
		return hostsCommand(m, strings.Join(in.Lines, " "))
	}
	st := m.Seat(in.Seat)
	if st == nil {
		return Effects{}, fmt.Errorf("%s has no seat named %q", m.Setup.Game, in.Seat)
	}
	held, drafted := st.Ticket, st.Draft
	if err := readInput(m, st); err != nil {
		return Effects{}, err
	}
	if err := limitCopies(m); err != nil {
		return Effects{}, err
	}
	// The lines may have removed the writer's seat, or have been undone, which loads the seats again.
	if st = m.Seat(in.Seat); st != nil {
		m.effects.Answer = answerTo(m, st)
		limitRefusal(m, st, drafted)
		mentionUnsigned(m, st)
		voidCopiedPage(m, st)
		if in.Current && st.Ticket == held {
			replaceCopiedTicket(m, st)
		}
	}
	return m.finish()
}

// Check returns the engine's verdict on a player's orders. It changes nothing and rolls no dice.
func (m *Match) Check(seat rules.Viewer, lines []string) rules.Verdict {
	return m.Game.Check(rules.Side(seat), lines)
}

// readInput acts on the input's lines, unless it is uncertain which lines the writer meant.
func readInput(m *Match, st *table.Seat) error {
	restoreBreaks(&m.in)
	if why := tooLong(m.in, st); why != "" {
		m.refuse(st, why)
		return nil
	}
	if m.in.Current && refusePartial(m, st) {
		return nil
	}
	if doubtful := firstOrder(m, st, ticket.Cut(shortened(m.in.Doubtful), m.in.Tickets)); m.in.Current && doubtful != "" {
		refuseDoubtful(m, st, doubtful)
		return nil
	}
	lines, unclear := unwrap(m, st, ticket.Cut(m.in.Lines, m.in.Tickets), m.in.Wrapped)
	if unclear != nil {
		m.refuse(st, unclear.Error()+".")
		return nil //nolint:nilerr // The refusal is the answer.
	}
	if why := tooMuchWork(lines, st); why != "" {
		m.refuse(st, why)
		return nil
	}
	m.in.Lines, st.Offset = lines, cmp.Or(m.in.Offset, st.Offset)
	switch {
	case st.Invited:
		readInvited(m, st, lines)
	case st.Role() == rules.Observer:
		readObserver(m, st, lines)
	case st.Plays():
		return readSheet(m, st, withEmptyLines(lines, m.in.Spaced))
	default:
		return readRulings(m, st, lines)
	}
	return nil
}

// withEmptyLines puts the empty lines back, since one ends a heading such as "next turn:".
func withEmptyLines(lines []string, above []int) []string {
	all := make([]string, 0, len(lines)+len(above))
	for i, line := range lines {
		if _, found := slices.BinarySearch(above, i); found {
			all = append(all, "")
		}
		all = append(all, line)
	}
	return all
}

// shortened keeps only enough of each line to show whether it is an order,
// because a long thread may have megabytes of doubtful lines.
func shortened(lines []string) []string {
	cut := make([]string, len(lines))
	for i, line := range lines {
		cut[i] = fmt.Sprintf("%.120s", line)
	}
	return cut
}

// firstOrder returns the first line that would be a command or an order if it were obeyed, or "".
func firstOrder(m *Match, st *table.Seat, lines []string) string {
	if i := slices.IndexFunc(lines, func(line string) bool { return command.Acts(line, st.Role()) }); i >= 0 {
		return lines[i]
	}
	if !st.Plays() || st.Invited || len(lines) == 0 {
		return ""
	}
	read := m.Check(st.Name, lines).Lines
	if i := slices.IndexFunc(read, isOrder); i >= 0 {
		return read[i].Text
	}
	return ""
}

// refuseDoubtful answers a mail that has an order among its doubtful lines. Obeying
// the line might play an example from our own mail, and ignoring it might drop an order.
func refuseDoubtful(m *Match, st *table.Seat, line string) {
	if m.withinRefusalLimit(st, limitEmpty) {
		m.refuse(st, fmt.Sprintf("The line %q stands inside the quoted mail, under your signature or in white letters, so it may or may not be meant. "+
			"Nothing in your mail was read. Send all your lines again at the very top of a reply to this mail, "+
			"and leave its quote as it is.", line))
	}
}

// mentionUnsigned tells the writer of an order that stood outside his signed text, and so was not read.
func mentionUnsigned(m *Match, st *table.Seat) {
	if len(m.in.Unsigned) == 0 || m.messages[st.Name] == nil {
		return
	}
	if line := firstOrder(m, st, ticket.Cut(shortened(m.in.Unsigned), m.in.Tickets)); line != "" {
		m.messageTo(st).tell(notice.Notice{Alert: true, Text: fmt.Sprintf("The line %q stands outside the text that you signed. No such line is read.", line)})
	}
}

// refusedLine returns the verdict on the line with index i, when it is refused here and not by the engine.
func refusedLine(i int, text string, why error) rules.Line {
	return rules.Line{Number: i + 1, Text: text, Refusal: &rules.Refusal{Why: strings.TrimSuffix(why.Error(), ".")}}
}

package play

import (
	"fmt"
	"slices"

	"adjutant/adjudicator/internal/command"
	"adjutant/adjudicator/internal/table"
	"adjutant/adjudicator/internal/ticket"
	"adjutant/rules"
)

// refusePartial refuses an input whose lines may not be all that its writer meant to send, and reports whether it did.
// An observer and somebody who has yet to join have no orders to lose.
func refusePartial(m *Match, st *table.Seat) bool {
	if st.Invited || st.Role() == rules.Observer {
		return false
	}
	if len(m.in.Unread) > 0 {
		m.refuse(st, unreadFiles(m.in.Unread))
		return true
	}
	line := clearOrder(m, st, ticket.Cut(shortened(m.in.Skipped), m.in.Tickets))
	if line != "" {
		m.refuse(st, fmt.Sprintf(`The line %q stands under a "--" that begins a signature, in an enclosed mail, or in a part that not every `+
			"mail program shows, so it may or may not be meant. Nothing in your mail was read. "+
			"Send all your lines again at the very top of a reply to this mail.", line))
	}
	return line != ""
}

// unreadFiles names the files that cannot be read, and says what to do instead.
func unreadFiles(names []string) string {
	const mostNamed = 5
	list := fmt.Sprintf("%.100q", names[0])
	for _, name := range names[1:min(len(names), mostNamed)] {
		list += fmt.Sprintf(", %.100q", name)
	}
	if len(names) > mostNamed {
		list += fmt.Sprintf(" and %d more", len(names)-mostNamed)
	}
	advice := "Send all your lines again in the mail itself or in a .txt file, and leave out any other document."
	switch names[0] {
	case "winmail.dat":
		advice = "Outlook makes that file of a mail in Rich Text. Choose HTML or Plain Text as the format, and send your lines again."
	case "smime.p7m":
		advice = "That is your whole mail, sealed by S/MIME. Send it again without encryption, and unsigned or signed in clear text."
	}
	return fmt.Sprintf("Adjutant cannot read %s, which may hold orders, so nothing in your mail was read. %s", list, advice)
}

// clearOrder returns the first line that is surely an order or a command, or "". A signature comes with every mail,
// so one that merely has a unit's name or a verb in it must stop nothing.
func clearOrder(m *Match, st *table.Seat, lines []string) string {
	lines = lines[:min(len(lines), MostLines)]
	if i := slices.IndexFunc(lines, func(line string) bool { return command.ActsInSignature(line, st.Role()) }); i >= 0 {
		return lines[i]
	}
	if !st.Plays() || len(lines) == 0 {
		return ""
	}
	for _, l := range m.Check(st.Name, lines).Lines {
		if isGoodOrder(l) || command.MeantForAPiece(l.Text, l) {
			return l.Text
		}
	}
	return ""
}

package mailin

import (
	"regexp"
	"slices"
	"strings"

	"adjutant/adjudicator/internal/command"
	"adjutant/adjudicator/internal/ticket"
	"adjutant/rules"
)

var (
	// retitled matches a subject with more than "Re:" before the game's name. A responder puts its own subject there.
	retitled = regexp.MustCompile(`^[^\[]*\pL{4}[^\[]*\[`)
	// absenceWords are what an automatic reply says besides how long its owner is away.
	absenceWords = regexp.MustCompile(`(?i)\boffice\b|\burgent|(limited|no|intermittent) access|(up)?on my return|` +
		`(reply|respond|answer|get back to you) .*\b(return|back|possible)|thank(s| you) for your (e-?mail|message)|automat(ic|ed)`)
)

// mayBeAutomatic reports whether a mail that nothing marks as automatic takes leave in the way that an automatic
// reply would: as a sentence, among its usual phrases, or without having pressed Reply.
func (in *Mail) mayBeAutomatic(lines []string, role rules.Viewer) bool {
	i := slices.IndexFunc(lines, func(line string) bool { return command.Read(line, role).SpellsOutLeave() })
	if i < 0 {
		return false
	}
	quotes := slices.ContainsFunc(ticket.Words(strings.TrimPrefix(in.AllText, in.Subject)), func(word string) bool {
		return slices.Contains(in.Tickets, word)
	})
	line := lines[i]
	return strings.HasSuffix(line, ".") || strings.HasSuffix(line, "!") || !quotes && strings.HasPrefix(line, "A") ||
		retitled.MatchString(in.Subject) || slices.ContainsFunc(lines, absenceWords.MatchString)
}

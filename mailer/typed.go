package mailer

import (
	"strings"

	"adjutant/mailer/internal/plaintext"
)

// Lines returns the lines of a text that was typed outside a mail, with their characters made plain as a reply's are.
// It keeps the empty lines, so that each line has the number that it has in the text.
func Lines(typed string) []string {
	lines := strings.Split(plaintext.Clean(typed), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimSpace(line)
	}
	return lines
}

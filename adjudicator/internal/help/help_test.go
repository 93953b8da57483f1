package help

import (
	"slices"
	"strings"
	"testing"
)

// A mail's lines stay within 70 characters, and these are indented by four and never wrapped.
func TestListsFitAMail(t *testing.T) {
	for _, line := range slices.Concat(Players.Lines, Referees.Lines, Hosts.Lines) {
		if len(line) > 66 {
			t.Errorf("%q is too long", line)
		}
	}
}

func TestShellListsOnlyWhatWorksThere(t *testing.T) {
	if text := Shell(); !strings.Contains(text, "resend SEAT") || strings.Contains(text, "zone") || strings.Contains(text, "map") {
		t.Error(text)
	}
}

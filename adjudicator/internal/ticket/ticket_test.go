package ticket

import (
	"slices"
	"strings"
	"testing"
)

func TestTicketIsFoundInAnyCaseAndCutOut(t *testing.T) {
	word := New()
	line := "Archer move A13.19 ticket " + strings.ToLower(word)
	if found := Words("Re: [ridge] - ticket " + word + "\n" + line); !slices.Equal(found, []string{word}) {
		t.Errorf("found %v, want %s", found, word)
	}
	if cut := Cut([]string{line}, []string{word}); cut[0] != "Archer move A13.19" {
		t.Errorf("the line is now %q", cut[0])
	}
	if cut := Cut([]string{line}, nil); cut[0] != line {
		t.Errorf("with no tickets to cut, the line is now %q", cut[0])
	}
}

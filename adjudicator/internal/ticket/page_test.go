package ticket

import (
	"strings"
	"testing"
	"time"
)

func TestLinksAreCutOut(t *testing.T) {
	secret := NewToken()
	url := Link("https://club.example.test", "ridge", secret)
	for typed, want := range map[string]string{
		url: "", "<" + url + ">": "", strings.ToUpper(url): "", "say See " + url + "/state now": "say See  now", "say " + secret + "!": "say !",
		"say https://club.example.test/my_notes": "say https://club.example.test/my_notes",
	} {
		if got := Cut([]string{typed}, nil)[0]; got != want {
			t.Errorf("%q: got %q, want %q", typed, got, want)
		}
	}
}

func TestCuttingALongLineTakesNoLongTime(t *testing.T) {
	word, began := New(), time.Now()
	Cut([]string{strings.Repeat("https://_"+word, 10_000)}, []string{word})
	if took := time.Since(began); took > 20*time.Second { // Searching the rest of the line anew for each ticket takes a minute.
		t.Errorf("it took %v", took)
	}
}

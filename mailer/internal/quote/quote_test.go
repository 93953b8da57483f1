package quote

import (
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
)

// rewrap breaks a text's lines at a width, as clients and gateways do.
func rewrap(text string, width int, mark string) [][]string {
	var wrapped [][]string
	for original := range strings.Lines(text) {
		pieces := []string{mark}
		for word := range strings.FieldsSeq(original) {
			if len(pieces[len(pieces)-1])+len(word) > width {
				pieces = append(pieces, mark)
			}
			pieces[len(pieces)-1] += word + " "
		}
		wrapped = append(wrapped, pieces)
	}
	return wrapped
}

// The player's lines are found exactly, however the quote is wrapped and marked, wherever between its lines he types,
// and even when he repeats the report's examples.
func TestTypingAnywhereInAWholeQuote(t *testing.T) {
	report, err := os.ReadFile("../../testdata/report.txt")
	if err != nil {
		t.Fatal(err)
	}
	var o Original
	o.Add("Turn 2", nil, string(report))
	orders := []string{"Archer move A15.19", "Pegram fire Gamble", "Davis melee Devin", "Heth move A13.20",
		"Pettigrew hold", "Archer move", "Davis hold", "check", "help", "go", "map"}
	for seed := range uint64(3000) {
		dice := rand.New(rand.NewPCG(seed, 0))
		var typed, body []string
		write := func() {
			for dice.IntN(6) == 0 {
				typed = append(typed, orders[dice.IntN(len(orders))])
				body = append(body, typed[len(typed)-1])
			}
		}
		write()
		body = append(body, "On 1 July 2026, Adjutant <referee@example.test> wrote:")
		for _, pieces := range rewrap(string(report), 30+dice.IntN(60), []string{"", "> "}[dice.IntN(2)]) {
			body = append(body, pieces...)
			write()
		}
		got, err := o.Read(strings.Join(body, "\n"))
		slices.Sort(got.Own) // Of two identical lines side by side, either may be taken for his.
		slices.Sort(typed)
		if err != nil || !slices.Equal(got.Own, typed) || got.Doubtful != nil {
			t.Fatalf("seed %d: typed %+v, read %+v, %v in\n%s", seed, typed, got, err, strings.Join(body, "\n"))
		}
	}
}

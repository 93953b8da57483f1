package mailer

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestMissingLinesAreFoundAmongFewOrMany(t *testing.T) {
	for _, n := range []int{3, 2 * manyLines} {
		lines := []string{"---"}
		for i := range n {
			lines = append(lines, fmt.Sprintf("Unit%d moves on", i))
		}
		text := strings.ReplaceAll(strings.Join(slices.Delete(slices.Clone(lines), 2, 3), " "), " on", "\non")
		if got := missingFrom(text, lines); !slices.Equal(got, []string{"Unit1 moves on"}) {
			t.Errorf("of %d lines, these are missing: %q", n, got)
		}
	}
}

package deadline

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

const (
	day = 24 * time.Hour
	// longest is the longest span that is read. It keeps any sum of spans far from overflowing.
	longest = 999 * day
)

var (
	spanPart = regexp.MustCompile(`^(\d{1,4}(?:\.\d+)?) ?(w(?:eeks?)?|d(?:ays?)?|h(?:ours?|rs?)?|m(?:inutes?|ins?)?|s(?:econds?|ecs?)?)(?:,? (?:and )?)?`)
	units    = []struct {
		name string
		size time.Duration
	}{{"week", 7 * day}, {"day", day}, {"hour", time.Hour}, {"minute", time.Minute}, {"second", time.Second}}
)

// ReadSpan reads a time such as "3d", "1d12h" or "2 weeks", its larger units first.
func ReadSpan(text string) (total time.Duration, err error) {
	rest := strings.ToLower(strings.TrimSpace(text))
	for _, unit := range units {
		if part := spanPart.FindStringSubmatch(rest); part != nil && part[2][0] == unit.name[0] {
			n, _ := strconv.ParseFloat(part[1], 64) // The pattern admits only numbers.
			total, rest = total+time.Duration(n*float64(unit.size)), rest[len(part[0]):]
		}
	}
	if total = total.Round(time.Second); rest != "" || total <= 0 || total > longest {
		return 0, fmt.Errorf("%q is not a time such as 3d, 36h or 2 weeks", text)
	}
	return total, nil
}

// Spell writes a span in its two largest units: "1 day 12 hours".
func Spell(d time.Duration) string {
	var parts []string
	for _, unit := range units[1:] {
		n := d / unit.size
		if d -= n * unit.size; n == 1 {
			parts = append(parts, "1 "+unit.name)
		} else if n > 1 {
			parts = append(parts, fmt.Sprintf("%d %ss", n, unit.name))
		}
	}
	if parts == nil {
		return "no time"
	}
	return strings.Join(parts[:min(2, len(parts))], " ")
}

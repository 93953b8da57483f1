package deadline

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // A host may have no zone files of its own.
)

var (
	offset    = regexp.MustCompile(`^(?:UTC|GMT)? ?([+-])(\d\d?):?([0-5]\d)?$`)
	zoneName  = regexp.MustCompile(`^[A-Za-z_-]+(/[A-Za-z_-]+){0,2}$`)
	wordStart = regexp.MustCompile(`(^|[/_-])[a-z]`)
)

// Zone reads a name such as "Europe/London", or an offset such as "UTC-5" or
// "+05:30". The result's own name reads back as the same zone.
func Zone(name string) (*time.Location, error) {
	if parts := offset.FindStringSubmatch(strings.ToUpper(name)); parts != nil {
		hours, _ := strconv.Atoi(parts[2]) // The pattern admits only numbers.
		minutes, _ := strconv.Atoi(parts[3])
		if seconds := hours*3600 + minutes*60; hours <= 14 {
			if parts[1] == "-" {
				seconds = -seconds
			}
			return time.FixedZone(fmt.Sprintf("UTC%s%02d:%02d", parts[1], hours, minutes), seconds), nil
		}
	}
	joined := strings.ReplaceAll(name, " ", "_")
	if zoneName.MatchString(joined) && !strings.EqualFold(name, "local") {
		for _, spelling := range []string{joined, wordStart.ReplaceAllStringFunc(strings.ToLower(joined), strings.ToUpper), strings.ToUpper(joined)} {
			if zone, err := time.LoadLocation(spelling); err == nil {
				return zone, nil
			}
		}
	}
	return nil, fmt.Errorf("%q is not a time zone such as America/New_York, Europe/London or UTC-5", name)
}

package notice

import (
	"testing"
	"time"
)

func TestZoneWithNoAbbreviationIsWrittenAsAnOffset(t *testing.T) {
	noon := time.Date(2027, 7, 1, 12, 0, 0, 0, time.UTC)
	for want, zone := range map[string]*time.Location{
		"Thu 1 Jul, 07:00 CDT":       time.FixedZone("CDT", -5*3600),
		"Thu 1 Jul, 09:00 UTC-03:00": time.FixedZone("-03", -3*3600),
	} {
		if got := When(noon, zone); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

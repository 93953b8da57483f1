package adjudicator

import (
	"strings"

	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/table"
	"adjutant/rules"
)

// Who makes an entry, when it is not a seat.
const (
	theStaff = "staff"
	theHost  = "host"
)

// A record is what is stored of a game besides its journal. A rollback leaves it alone.
type record struct {
	Setup journal.Setup `json:"setup"`
	Tip   journal.Tip   `json:"tip"`
	table.Table
	Restored *restoration `json:"restored,omitempty"`
	Archived *marker      `json:"archived,omitempty"`
	// Aside lists the papers that hold mails set aside, oldest first.
	Aside []string `json:"aside,omitempty"`
}

type seat = table.Seat

// sideNamed reads a side's name as people write it.
func sideNamed(word string) (rules.Side, bool) {
	side := rules.Side(strings.TrimSuffix(strings.ToLower(strings.Trim(word, ":,")), "s"))
	return side, side == rules.Union || side == rules.Confederate
}

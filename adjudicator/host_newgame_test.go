package adjudicator

import (
	"strings"
	"testing"
)

func TestBadSettings(t *testing.T) {
	c := newClub(t)
	for want, spoil := range map[string]func(*Settings){
		`named "RIDGE" already`: func(s *Settings) { s.Game = "RIDGE" },
		"cannot name a game":    func(s *Settings) { s.Game = "../x" },
		"waterloo":              func(s *Settings) { s.Scenario = "waterloo" },
		"not a mail address":    func(s *Settings) { s.Union = "ann" },
		"own mailbox":           func(s *Settings) { s.Confederate = "Adjutant@example.test" },
		"the referee seat":      func(s *Settings) { s.Referee = "staff" },
		"needs its public key":  func(s *Settings) { s.Signing = "pgp" },
		"ticket, dkim or pgp":   func(s *Settings) { s.Signing = "wax" },
		"the union seat":        func(s *Settings) { s.UnionKey = []byte("no key") },
		"staff takes no key":    func(s *Settings) { s.Union, s.UnionKey = "staff", []byte("k") },
		"cheating":              func(s *Settings) { s.Options = []string{"cheating"} },
		"not a time":            func(s *Settings) { s.Deadline = "soon" },
	} {
		settings := Settings{Game: "hill", Scenario: "mcphersons-ridge", Union: union, Confederate: rebel}
		spoil(&settings)
		if _, err := c.newGame(settings); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if games, _ := c.allStatuses(); len(games) != 1 {
		t.Errorf("there are %d games", len(games))
	}
	c.want(c.collect())
}

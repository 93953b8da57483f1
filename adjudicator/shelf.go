package adjudicator

import (
	"fmt"
	"sync"

	"adjutant/adjudicator/internal/journal"
	"adjutant/rules"
)

// shelfSize is the most scenarios kept open. Games outnumber them by far.
const shelfSize = 32

// A shelf keeps opened scenarios, by the hashes of their files.
type shelf struct {
	mu   sync.Mutex
	open map[string]*rules.Scenario
}

// scenario opens the files that a game began with, whatever the program ships now.
func (d *desk) scenario(setup journal.Setup) (*rules.Scenario, error) {
	key := fmt.Sprint(setup.Scenario, setup.Files) // fmt sorts a map's keys.
	s := &d.scenarios
	s.mu.Lock()
	defer s.mu.Unlock()
	if scenario := s.open[key]; scenario != nil {
		return scenario, nil
	}
	files := map[string][]byte{}
	for name, hash := range setup.Files {
		var err error
		if files[name], err = d.store.File(hash); err != nil {
			return nil, fmt.Errorf("the scenario file %s: %w", name, err)
		}
	}
	scenario, err := journal.OpenScenario(setup.Scenario, files)
	if err != nil {
		return nil, err
	}
	if s.open == nil || len(s.open) == shelfSize {
		s.open = map[string]*rules.Scenario{}
	}
	s.open[key] = scenario
	return scenario, nil
}

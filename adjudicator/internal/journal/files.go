package journal

import (
	"testing/fstest"

	"adjutant/rules"
)

// OpenScenario opens a scenario from the files that a game has kept.
func OpenScenario(id string, files map[string][]byte) (*rules.Scenario, error) {
	// MapFS is the standard library's one file system in memory. It does not link the testing package.
	folder := fstest.MapFS{}
	for name, content := range files {
		folder[name] = &fstest.MapFile{Data: content}
	}
	return rules.Open(folder, id)
}

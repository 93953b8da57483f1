package journal

import (
	"fmt"
	"io/fs"
	"sync"
	"testing/fstest"

	"adjutant/rules"
)

// shelfSize is the most scenarios kept open. Games outnumber them by far.
const shelfSize = 64

// shelf keeps opened scenarios by their ids and the hashes of their files, so
// every desk in the process can share it.
var shelf struct {
	sync.Mutex
	open map[string]*rules.Scenario
}

// shelved returns the scenario with those files, or the built-in one if there are none, and opens it if need be.
func shelved(id string, files map[string]string, open func() (*rules.Scenario, error)) (*rules.Scenario, error) {
	key := func(files map[string]string) string { return fmt.Sprint(id, files) } // fmt sorts a map's keys.
	shelf.Lock()
	defer shelf.Unlock()
	if scenario := shelf.open[key(files)]; scenario != nil {
		return scenario, nil
	}
	scenario, err := open()
	if err != nil {
		return nil, err
	}
	if shelf.open == nil || len(shelf.open) >= shelfSize {
		shelf.open = map[string]*rules.Scenario{}
	}
	shelf.open[key(files)], shelf.open[key(Hashes(scenario.Files()))] = scenario, scenario
	return scenario, nil
}

// Hashes gives the SHA-256 of each file, by name.
func Hashes(files map[string][]byte) map[string]string {
	sums := map[string]string{}
	for name, content := range files {
		sums[name] = Sum(content)
	}
	return sums
}

// Choose opens the scenario of a new game: one of the user's own files if there are any, and else a built-in one.
func Choose(id string, own map[string][]byte, builtIn fs.FS) (*rules.Scenario, error) {
	if own != nil {
		return shelved(id, Hashes(own), func() (*rules.Scenario, error) { return openScenario(id, own) })
	}
	return shelved(id, nil, func() (*rules.Scenario, error) { return rules.Open(builtIn, id) })
}

// Open opens the files that a game began with, whatever the program ships now.
func (setup Setup) Open(file func(hash string) ([]byte, error)) (*rules.Scenario, error) {
	return shelved(setup.Scenario, setup.Files, func() (_ *rules.Scenario, err error) {
		files := map[string][]byte{}
		for name, hash := range setup.Files {
			if files[name], err = file(hash); err != nil {
				return nil, fmt.Errorf("the scenario file %s: %w", name, err)
			}
		}
		return openScenario(setup.Scenario, files)
	})
}

// openScenario opens a scenario from the files that a game has kept.
func openScenario(id string, files map[string][]byte) (*rules.Scenario, error) {
	return rules.Open(Folder(files), id)
}

// Folder makes a file system of files in memory.
func Folder(files map[string][]byte) fs.FS {
	// MapFS is the standard library's one such. It does not link the testing package.
	folder := fstest.MapFS{}
	for name, content := range files {
		folder[name] = &fstest.MapFile{Data: content}
	}
	return folder
}

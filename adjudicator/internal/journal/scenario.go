package journal

import (
	"fmt"
	"io/fs"
	"sync"
	"testing/fstest"

	"adjutant/rules"
)

// cacheSize is the most scenarios kept open. Games outnumber them by far.
const cacheSize = 64

// cache keeps opened scenarios by their ids and the hashes of their files, so
// the whole process can share it.
var cache struct {
	sync.Mutex
	open map[string]*rules.Scenario
}

// cached returns the scenario with those files, or the built-in one if there are none, and opens it if need be.
func cached(id string, files map[string]string, open func() (*rules.Scenario, error)) (*rules.Scenario, error) {
	key := func(files map[string]string) string { return fmt.Sprint(id, files) } // fmt sorts a map's keys.
	cache.Lock()
	scenario := cache.open[key(files)]
	cache.Unlock()
	if scenario != nil {
		return scenario, nil
	}
	scenario, err := open() // A large one takes long, and other games must not wait for it.
	if err != nil {
		return nil, err
	}
	cache.Lock()
	defer cache.Unlock()
	if cache.open == nil || len(cache.open) >= cacheSize {
		cache.open = map[string]*rules.Scenario{}
	}
	cache.open[key(files)], cache.open[key(Hashes(scenario.Files()))] = scenario, scenario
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

// OpenScenario opens the scenario of a new game: from the user's own files if there are any, and otherwise a built-in one.
func OpenScenario(id string, own map[string][]byte, builtIn fs.FS) (*rules.Scenario, error) {
	if own != nil {
		return cached(id, Hashes(own), func() (*rules.Scenario, error) { return openFiles(id, own) })
	}
	return cached(id, nil, func() (*rules.Scenario, error) { return rules.Open(builtIn, id) })
}

// Open opens the files that a game began with, whatever the program ships now.
func (setup Setup) Open(file func(hash string) ([]byte, error)) (*rules.Scenario, error) {
	return cached(setup.Scenario, setup.Files, func() (_ *rules.Scenario, err error) {
		files := map[string][]byte{}
		for name, hash := range setup.Files {
			if files[name], err = file(hash); err != nil {
				return nil, fmt.Errorf("the scenario file %s: %w", name, err)
			}
		}
		return openFiles(setup.Scenario, files)
	})
}

// openFiles opens a scenario from the files that a game has kept.
func openFiles(id string, files map[string][]byte) (*rules.Scenario, error) {
	return rules.Open(Folder(files), id)
}

// Folder makes a file system of files in memory.
func Folder(files map[string][]byte) fs.FS {
	// MapFS is the only one in the standard library. It does not link the testing package.
	folder := fstest.MapFS{}
	for name, content := range files {
		folder[name] = &fstest.MapFile{Data: content}
	}
	return folder
}

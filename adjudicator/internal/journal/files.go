package journal

import (
	"io/fs"
	"testing/fstest"

	"adjutant/rules"
)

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

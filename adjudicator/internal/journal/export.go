package journal

import "encoding/json"

// exportFormat changes when an older `verify` could no longer read an export.
const exportFormat = 1

// An Export is a whole journal as it is handed out. Until the game is over it
// has only the public part of each entry.
type Export struct {
	Format  int               `json:"format"`
	Game    string            `json:"game"`
	Head    string            `json:"head"`
	Seeds   []string          `json:"seeds,omitempty"`
	Entries []*Entry          `json:"entries"`
	Files   map[string][]byte `json:"files,omitempty"`
}

// A Source reads a stored journal.
type Source struct {
	Entry func(n int) (*Entry, error)
	State func(n int) ([]byte, error)
	Files map[string][]byte
}

// Export writes the journal as JSON; with reveal, its secrets too.
func (t *Tip) Export(from Source, reveal bool) ([]byte, error) {
	x := Export{Format: exportFormat, Head: t.Head}
	for n := range t.Entries {
		stored, err := from.Entry(n)
		if err != nil {
			return nil, err
		}
		e := &Entry{Public: stored.Public, Hash: stored.Hash}
		x.Entries = append(x.Entries, e)
		if !reveal {
			continue
		}
		e.Private = stored.Private
		if n == 0 {
			continue
		}
		if basis := x.Entries[e.basis()]; basis.Rules != e.Rules {
			if basis.State, err = from.State(basis.Number); err != nil {
				return nil, err
			}
		}
	}
	x.Game = x.Entries[0].Setup.Game
	if reveal {
		x.Seeds, x.Files = t.Seeds, from.Files
	}
	data, err := json.MarshalIndent(x, "", " ")
	return append(data, '\n'), err
}

// basis is the number of the entry whose position this one begins from.
func (e *Entry) basis() int {
	if e.Kind == Rollback {
		return *e.Restores
	}
	return e.Number - 1
}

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

// Export writes the journal as JSON. With reveal it includes the secrets and the scenario's files.
func (l *Log) Export(files map[string][]byte, reveal bool) ([]byte, error) {
	x := Export{Format: exportFormat, Head: l.tip.Head}
	for n := range l.tip.Entries {
		stored, err := l.Entry(n)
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
			if basis.State, err = l.State(basis.Number); err != nil {
				return nil, err
			}
		}
	}
	x.Game = x.Entries[0].Setup.Game
	if reveal {
		x.Seeds, x.Files = l.tip.Seeds, files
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
